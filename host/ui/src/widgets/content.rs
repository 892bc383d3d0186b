//! What a widget shows besides its box, and how much room that takes.

use glam::{DVec2, dvec2};
use neap_core::assets::AssetId;
use neap_core::visual::{Filter, Rect, Text};
use taffy::{AvailableSpace, Size};

use super::Surroundings;

/// In ems. A text that wraps can be made this narrow even if a word is longer, as all of a Chinese text is.
const NARROWEST_TEXT: f64 = 10.0;
/// In screen units. A text still fits a box that rounding has made this much too narrow.
pub const SLACK: f64 = 0.05;

/// Some of an image's pixels.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Picture {
    /// An asset of kind image.
    pub image: AssetId,
    /// In its pixels.
    pub region: Rect,
    /// The empty pixels that were cut off the left, top, right and bottom of the region.
    pub trim: [f64; 4],
    /// How it is sampled.
    pub filter: Filter,
}

impl Picture {
    /// With what was trimmed.
    pub(super) fn size(&self) -> DVec2 {
        let [left, top, right, bottom] = self.trim;
        (self.region.size + dvec2(left + right, top + bottom)).max(DVec2::ZERO)
    }
}

/// How a picture fills a box of another shape.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    /// All of it shows, as large as fits.
    Contain,
    /// It fills the box, and its ends are cut off.
    Cover,
    /// It takes the box's shape.
    Stretch,
}

/// A picture that is stretched over a box, but for its corners.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Skin {
    /// What is drawn.
    pub picture: Picture,
    /// How many of its pixels are the left, top, right and bottom edge.
    pub borders: [f64; 4],
    /// Screen units for each of those.
    pub scale: f64,
}

pub enum Content {
    Text { text: Text, wraps: bool },
    Image { picture: Picture, fit: Fit },
}

impl Surroundings<'_> {
    /// The size of `text` within `width`, if that is given. A text that cannot be laid out has none; the renderer
    /// says why.
    pub(super) fn measure(&mut self, text: &Text, width: Option<f64>) -> DVec2 {
        let narrowed = width.map(|width| Text { width: Some(width.max(SLACK)), ..text.clone() });
        self.painter.measure(narrowed.as_ref().unwrap_or(text), self.assets).unwrap_or_default()
    }
}

impl Content {
    pub fn image_size(&self) -> Option<DVec2> {
        if let Self::Image { picture, .. } = self { Some(picture.size()) } else { None }
    }

    /// The size that it wants in `room`, of whose sides some may be `fixed`.
    pub fn measure(&self, fixed: Size<Option<f64>>, room: AvailableSpace, with: &mut Surroundings) -> DVec2 {
        match self {
            Self::Image { picture, .. } => {
                let size = picture.size();
                let scale = fixed.width.map(|width| width / size.x).or(fixed.height.map(|height| height / size.y));
                size * scale.filter(|scale| scale.is_finite()).unwrap_or(1.0)
            }
            Self::Text { text, wraps } => {
                let natural = with.measure(text, None);
                let width = match room {
                    _ if !wraps => return natural,
                    AvailableSpace::Definite(width) => f64::from(width),
                    AvailableSpace::MinContent => return natural.with_x(narrowest(text, natural.x, with)),
                    AvailableSpace::MaxContent => return natural,
                };
                if natural.x <= width + SLACK { natural } else { with.measure(text, Some(width)) }
            }
        }
    }
}

/// About the width of the longest word; of the ellipsis, for a text that may be cut short.
fn narrowest(text: &Text, natural: f64, with: &mut Surroundings) -> f64 {
    if text.extras.as_ref().is_some_and(|extras| extras.max_lines.is_some()) {
        return natural.min(text.size);
    }
    let word = text.text.split_whitespace().max_by_key(|word| word.chars().count()).unwrap_or_default();
    let is_all = word.len() == text.text.len();
    let width = if is_all { natural } else { with.measure(&Text { text: word.into(), ..text.clone() }, None).x };
    width.min(natural).min(NARROWEST_TEXT * text.size)
}
