//! Pictures of glyphs, drawn at the size that they have on screen and kept in the atlas.

use std::collections::hash_map::Entry;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use cosmic_text::{CacheKey, CacheKeyFlags, FontSystem, SwashCache, SwashContent};
use glam::{DVec2, dvec2};
use neap_core::assets::AssetId;
use neap_core::color::Color;
use neap_core::visual::{Blend, Filter, Rect, Span, Text};
use rustc_hash::FxHashMap;

use super::Face;
use super::raster::{rasterize, with_border};
use crate::atlas::{Atlas, Patch};
use crate::frame::{Look, Table};

/// In pixels to the em. Larger text is stretched from this size.
const LARGEST_EM: f64 = 512.0;
/// In pixels to the em. Smaller text is not drawn.
const SMALLEST_EM: f64 = 0.5;
/// Above this many pixels to the em, glyphs start on whole pixels, and so need one picture, not four.
const LARGEST_SUBPIXEL_EM: f64 = 48.0;
/// In ems. A wider outline is drawn at this width.
const WIDEST_OUTLINE: f64 = 0.5;
/// The cache is emptied between frames when it has this many pixels, and twice what one frame took.
const USUAL_PIXELS: usize = 1 << 21;
/// A frame that needs more pixels than this leaves text out.
const MAX_PIXELS: usize = 1 << 25;
/// What an entry counts as besides its picture, so that blank glyphs are bounded too.
const ENTRY_PIXELS: usize = 32;

struct Picture {
    patch: Patch,
    /// In pixels from the glyph's origin.
    area: Rect,
    has_color: bool,
}

#[derive(Default)]
pub struct Glyphs {
    rasterizer: Option<SwashCache>,
    /// By font, glyph, and the bits of the width of its outline in pixels, which is 0 for the glyph itself.
    pictures: FxHashMap<(Option<AssetId>, CacheKey, u32), Option<Picture>>,
    pixels: usize,
    /// What the first frame since the cache was emptied put in it.
    first_frame_pixels: Option<usize>,
}

impl Glyphs {
    pub fn is_crowded(&self) -> bool {
        self.pixels > USUAL_PIXELS.max(2 * self.first_frame_pixels.unwrap_or(0)).min(MAX_PIXELS)
    }

    pub fn end_frame(&mut self) {
        self.first_frame_pixels.get_or_insert(self.pixels);
    }

    pub fn clear(&mut self, atlas: &mut Atlas) {
        self.pictures.drain().filter_map(|(_, picture)| picture).for_each(|picture| atlas.remove(picture.patch));
        (self.pixels, self.first_frame_pixels) = (0, None);
    }

    /// Adds a look for each glyph of `text`, whose pixels match the window's at `scale` pixels to the unit.
    pub fn add_looks(
        &mut self,
        face: &mut Face,
        text: &Text,
        scale: f32,
        atlas: &mut Atlas,
        looks: &mut Table<Look>,
    ) -> Result<Range<u32>, String> {
        let (first, em) = (looks.len(), text.size * f64::from(scale));
        if !(SMALLEST_EM..f64::INFINITY).contains(&em) {
            return Ok(first..first);
        }
        let (layout, em) = (face.layout(text)?, em.min(LARGEST_EM));
        let (unit, size) = (text.size / em, cached_size(em as f32));
        let box_origin = (-layout.size(text) * text.pivot / unit).round();
        let (spans, outline) =
            text.extras.as_ref().map_or((&[][..], None), |extras| (&extras.spans[..], extras.outline));
        let outline = outline.map(|outline| {
            (cached_size(((outline.width / text.size).min(WIDEST_OUTLINE) * em) as f32), Some(outline.color))
        });
        // Every outline lies under every glyph, so that none covers its neighbour.
        for (spread, tint) in outline.filter(|&(spread, _)| spread > 0.0).into_iter().chain([(0.0, None)]) {
            for glyph in &layout.glyphs {
                let exact = glyph.origin.as_dvec2() * em;
                let x = if em > LARGEST_SUBPIXEL_EM { exact.x.round() } else { exact.x };
                let fraction = ((x - x.floor()) as f32, 0.0);
                let (key, carry, _) =
                    CacheKey::new(glyph.font, glyph.id, size, fraction, face.weight, CacheKeyFlags::empty());
                let font = face.asset_of(glyph.font);
                let Some(picture) = self.picture(font, key, spread, &mut face.system, atlas)? else { continue };
                let from = box_origin + dvec2(x.floor() + f64::from(carry), exact.y.round()) + picture.area.origin;
                let source = Rect { origin: DVec2::ZERO, size: picture.area.size };
                let corners = [from * unit, (from + source.size) * unit];
                let own =
                    if picture.has_color { Some(Color::WHITE) } else { tint.or_else(|| color_at(spans, glyph.byte)) };
                let color = own.map_or(text.color, |Color([red, green, blue, alpha])| {
                    Color([red, green, blue, alpha * text.color.0[3]])
                });
                let look = Look::image(corners, &picture.patch, source, Filter::Linear);
                looks.push(look.painted(color, Blend::Normal).snapped());
            }
        }
        Ok(first..looks.len())
    }

    fn picture(
        &mut self,
        font: Option<AssetId>,
        key: CacheKey,
        spread: f32,
        system: &mut FontSystem,
        atlas: &mut Atlas,
    ) -> Result<&Option<Picture>, String> {
        let new = match self.pictures.entry((font, key, spread.to_bits())) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(new) => new,
        };
        if self.pixels > MAX_PIXELS {
            return Err(format!("the different glyphs of one frame take more than {MAX_PIXELS} pixels"));
        }
        let rasterizer = self.rasterizer.get_or_insert_with(SwashCache::new);
        // Hinting runs programs from the font, and a damaged font must not end the game.
        let drawn = catch_unwind(AssertUnwindSafe(|| rasterize(rasterizer, system, key, spread))).unwrap_or_default();
        self.pixels += ENTRY_PIXELS;
        Ok(new.insert(drawn.map(|drawn| {
            let image = with_border(&drawn);
            self.pixels += image.rgba.len() / 4;
            let origin = dvec2(drawn.placement.left.into(), -f64::from(drawn.placement.top)) - 1.0;
            let area = Rect { origin, size: dvec2(image.width.into(), image.height.into()) };
            Picture { patch: atlas.add(Arc::new(image)), area, has_color: drawn.content == SwashContent::Color }
        })))
    }
}

fn color_at(spans: &[Span], byte: u32) -> Option<Color> {
    let span = spans.get(spans.partition_point(|span| span.bytes.end <= byte as usize))?;
    span.bytes.contains(&(byte as usize)).then_some(span.color)
}

/// Sizes are rounded to six bits, so that text which grows smoothly can use a picture more than once.
fn cached_size(em: f32) -> f32 {
    const DROPPED_BITS: u32 = f32::MANTISSA_DIGITS - 6;
    f32::from_bits((em.to_bits() + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS << DROPPED_BITS)
}
