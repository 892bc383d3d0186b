//! Where the glyphs of a text go. A layout is in ems, so it serves every size.

use cosmic_text::{Attrs, Buffer, FontSystem, Metrics, Shaping, Wrap, fontdb};
use glam::{DVec2, Vec2, vec2};
use neap_core::visual::{Align, Text};

/// The size at which text is shaped.
const EM: f32 = 64.0;
/// In ems. With it, a text still fits on its line when given its own measured width.
const WRAP_SLACK: f32 = 1e-3;
/// In ems: how far the ink of a glyph is taken to reach from its origin.
const GLYPH_REACH: f64 = 3.0;
/// Unicode ends a paragraph at these as it does at a line feed. The shaper expects none within a line.
const SEPARATORS: [char; 6] = ['\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2028}', '\u{2029}'];

pub struct Glyph {
    pub font: fontdb::ID,
    pub id: u16,
    /// On its baseline, from the top left of the box.
    pub origin: Vec2,
}

pub struct Layout {
    size: Vec2,
    /// The corners of a rectangle around the glyphs' origins.
    bounds: [Vec2; 2],
    pub(super) glyphs: Box<[Glyph]>,
}

/// In ems.
pub fn wrap_width(text: &Text) -> Option<f32> {
    text.width.map(|width| (width / text.size).min(f64::from(f32::MAX / (2.0 * EM))) as f32)
}

impl Layout {
    pub(super) fn new(system: &mut FontSystem, attributes: &Attrs, line_height: f32, text: &Text) -> Layout {
        let wrap = wrap_width(text);
        let mut buffer = Buffer::new_empty(Metrics::new(EM, line_height * EM));
        buffer.set_wrap(if wrap.is_some() { Wrap::WordOrGlyph } else { Wrap::None });
        buffer.set_size(wrap.map(|width| (width + WRAP_SLACK) * EM), None);
        let characters = text.text.replace(SEPARATORS, "\n");
        buffer.set_text(&characters, attributes, Shaping::Advanced, Some(cosmic_text::Align::Left));
        buffer.shape_until_scroll(system, false);

        let width = wrap.map_or_else(|| buffer.layout_runs().map(|line| line.line_w).fold(0.0, f32::max), |w| w * EM);
        let share_of_slack = match text.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let (mut glyphs, mut lines) = (Vec::new(), 0u32);
        for line in buffer.layout_runs() {
            let left = line.glyphs.iter().map(|glyph| glyph.x).fold(f32::INFINITY, f32::min);
            let shift = (width - line.line_w) * share_of_slack - left;
            let is_control =
                |start| line.text.get(start..).is_some_and(|rest: &str| rest.starts_with(char::is_control));
            glyphs.extend(line.glyphs.iter().filter(|glyph| !is_control(glyph.start)).map(|glyph| Glyph {
                font: glyph.font_id,
                id: glyph.glyph_id,
                origin: vec2(glyph.x + shift, line.line_y + glyph.y) / EM + vec2(glyph.x_offset, -glyph.y_offset),
            }));
            lines += 1;
        }
        let origins = || glyphs.iter().map(|glyph| glyph.origin);
        let bounds = [Vec2::min, Vec2::max].map(|extreme| origins().reduce(extreme).unwrap_or_default());
        Layout { size: vec2(width / EM, lines.max(1) as f32 * line_height), bounds, glyphs: glyphs.into() }
    }

    /// The size of the box of `text`, whose layout this is.
    pub fn size(&self, text: &Text) -> DVec2 {
        let size = self.size.as_dvec2() * text.size;
        size.with_x(text.width.unwrap_or(size.x))
    }

    /// The radius about the origin of `text` that holds all of it.
    pub fn reach(&self, text: &Text) -> f32 {
        let [from, to] = self.bounds.map(|corner| (corner.as_dvec2() * text.size - self.size(text) * text.pivot).abs());
        (from.max(to).length() + GLYPH_REACH * text.size) as f32
    }
}
