//! Pictures of glyphs, drawn at the size that they have on screen and kept in the atlas.

use std::collections::hash_map::Entry;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use cosmic_text::{CacheKey, CacheKeyFlags, Command, FontSystem, SwashCache, SwashContent, SwashImage};
use glam::{DVec2, dvec2};
use neap_core::assets::{AssetId, Image};
use neap_core::color::Color;
use neap_core::visual::{Blend, Filter, Rect, Text};
use rustc_hash::FxHashMap;

use super::Face;
use crate::atlas::{Atlas, Patch};
use crate::frame::{Look, Table};

/// In pixels to the em. Larger text is stretched from this size.
const LARGEST_EM: f64 = 512.0;
/// In pixels to the em. Smaller text is not drawn.
const SMALLEST_EM: f64 = 0.5;
/// Above this many pixels to the em, glyphs start on whole pixels, and so need one picture, not four.
const LARGEST_SUBPIXEL_EM: f64 = 48.0;
/// In pixels from its origin. A glyph that reaches further comes from a damaged font.
const FURTHEST_INK: f32 = 4096.0;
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
    pictures: FxHashMap<(Option<AssetId>, CacheKey), Option<Picture>>,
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
        for glyph in &layout.glyphs {
            let exact = glyph.origin.as_dvec2() * em;
            let x = if em > LARGEST_SUBPIXEL_EM { exact.x.round() } else { exact.x };
            let fraction = ((x - x.floor()) as f32, 0.0);
            let (key, carry, _) =
                CacheKey::new(glyph.font, glyph.id, size, fraction, face.weight, CacheKeyFlags::empty());
            let Some(picture) = self.picture(text.font, key, &mut face.system, atlas)? else { continue };
            let from = box_origin + dvec2(x.floor() + f64::from(carry), exact.y.round()) + picture.area.origin;
            let source = Rect { origin: DVec2::ZERO, size: picture.area.size };
            let look = Look::image([from * unit, (from + source.size) * unit], &picture.patch, source, Filter::Linear);
            let color = if picture.has_color { Color([1.0, 1.0, 1.0, text.color.0[3]]) } else { text.color };
            looks.push(look.painted(color, Blend::Normal).snapped());
        }
        Ok(first..looks.len())
    }

    fn picture(
        &mut self,
        font: Option<AssetId>,
        key: CacheKey,
        system: &mut FontSystem,
        atlas: &mut Atlas,
    ) -> Result<&Option<Picture>, String> {
        let new = match self.pictures.entry((font, key)) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(new) => new,
        };
        if self.pixels > MAX_PIXELS {
            return Err(format!("the different glyphs of one frame take more than {MAX_PIXELS} pixels"));
        }
        let rasterizer = self.rasterizer.get_or_insert_with(SwashCache::new);
        // Hinting runs programs from the font, and a damaged font must not end the game.
        let drawn = catch_unwind(AssertUnwindSafe(|| rasterize(rasterizer, system, key))).unwrap_or_default();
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

/// Sizes are rounded to six bits, so that text which grows smoothly can use a picture more than once.
fn cached_size(em: f32) -> f32 {
    const DROPPED_BITS: u32 = f32::MANTISSA_DIGITS - 6;
    f32::from_bits((em.to_bits() + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS << DROPPED_BITS)
}

fn rasterize(rasterizer: &mut SwashCache, system: &mut FontSystem, key: CacheKey) -> Option<SwashImage> {
    let outline = rasterizer.get_outline_commands_uncached(system, key).unwrap_or_default();
    let mut points = outline.iter().flat_map(|&command| match command {
        Command::MoveTo(to) | Command::LineTo(to) => [to; 3],
        Command::QuadTo(control, to) => [control, to, to],
        Command::CurveTo(first, second, to) => [first, second, to],
        Command::Close => Default::default(),
    });
    if points.any(|point| point.length() > FURTHEST_INK) {
        return None;
    }
    rasterizer.get_image_uncached(system, key).filter(|drawn| drawn.placement.width > 0 && drawn.placement.height > 0)
}

/// The glyph inside one clear pixel, which keeps its edges smooth when it is turned.
fn with_border(drawn: &SwashImage) -> Image {
    let (width, height) = (drawn.placement.width as usize, drawn.placement.height as usize);
    let mut pixels = vec![[0; 4]; (width + 2) * (height + 2)];
    let inside = pixels.chunks_mut(width + 2).skip(1).take(height).flat_map(|row| &mut row[1..=width]);
    match drawn.content {
        SwashContent::Mask => inside.zip(&drawn.data).for_each(|(pixel, &alpha)| *pixel = [255, 255, 255, alpha]),
        _ => inside.zip(drawn.data.as_chunks().0).for_each(|(pixel, &color)| *pixel = color),
    }
    Image { width: width as u32 + 2, height: height as u32 + 2, rgba: pixels.into_flattened() }
}
