//! Pictures of glyphs, drawn at the size that they have on screen and kept in the atlas.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use cosmic_text::fontdb::Weight;
use cosmic_text::{CacheKey, CacheKeyFlags, SwashCache, SwashContent};
use glam::{DVec2, DVec4, Vec2Swizzles, Vec4Swizzles, dvec2};
use neap_core::assets::AssetId;
use neap_core::color::Color;
use neap_core::visual::{Filter, Rect, Span, Text};
use rustc_hash::FxHashMap;

use super::face::{Face, Inkwell};
use super::layout::Glyph;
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
/// Room for the glyphs of ASCII at each quarter of a pixel, with their outlines.
const AT_HAND: usize = 1024;

#[derive(Clone, Copy)]
pub(super) struct Picture {
    patch: Patch,
    /// Shows all of the patch.
    pub look: Look,
    /// Left, top, right and bottom, in pixels from the glyph's origin.
    pub edges: DVec4,
    pub has_color: bool,
}

/// How large a text is on screen.
pub(super) struct Sizing {
    /// Pixels to the em, and units to the pixel.
    pub em: f64,
    pub unit: f64,
    /// The em of its pictures.
    pub size: f32,
}

impl Sizing {
    /// At `scale` pixels to the unit, unless it is then too small to be drawn.
    #[inline(always)]
    pub fn of(text: &Text, scale: f32) -> Option<Sizing> {
        let em = Some(text.size * f64::from(scale)).filter(|em| (SMALLEST_EM..f64::INFINITY).contains(em))?;
        let em = em.min(LARGEST_EM);
        Some(Sizing { em, unit: text.size / em, size: cached_size(em as f32) })
    }
}

/// How the glyphs of a text are drawn. Both are in pixels.
#[derive(Clone, Copy)]
pub(super) struct Brush {
    pub em: f32,
    /// The width of the outline, or 0 for the glyphs themselves.
    pub spread: f32,
}

/// All that a picture depends on, in two words, since one is looked up for each glyph that is drawn.
type Key = (u64, u64);

/// What the keys of a font's glyphs share.
#[inline(always)]
pub(super) fn family_key((asset, weight): (Option<AssetId>, Weight), brush: Brush) -> Key {
    (
        u64::from(asset.map_or(u32::MAX, |asset| asset.index())) << 32 | u64::from(weight.0) << 16,
        u64::from(brush.spread.to_bits()) << 32 | u64::from(brush.em.to_bits()),
    )
}

/// The key of a picture, and its place among those at hand. The low bits of a cached size are clear.
#[inline(always)]
pub(super) fn key_and_place(family: Key, id: u16, quarter: u8) -> (Key, usize) {
    let place = usize::from(id) * 8 + usize::from(quarter) + usize::from(family.1 >> 32 != 0) * 4;
    ((family.0 | u64::from(id), family.1 | u64::from(quarter)), place % AT_HAND)
}

/// The pixel in which a glyph starts that is `x` ems along its line, and how many quarters of a pixel to the right.
#[inline(always)]
pub(super) fn pixel_and_quarter(x: f32, em: f64) -> (f64, u8) {
    /// Adding this leaves a whole number in the low bits.
    const SHIFTER: f64 = (3u64 << 51) as f64;
    let exact = f64::from(x) * em;
    let quarters = if em > LARGEST_SUBPIXEL_EM { exact.round() * 4.0 } else { (exact * 4.0 + 0.5).floor() };
    ((quarters / 4.0).floor(), (quarters + SHIFTER).to_bits() as u8 % 4)
}

#[derive(Default)]
pub struct Glyphs {
    rasterizer: Option<SwashCache>,
    pictures: FxHashMap<Key, Option<Picture>>,
    /// Copies of those that were drawn last, each at a place that its glyph gives. No picture has the default key.
    at_hand: Vec<(Key, Option<Picture>)>,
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
        self.at_hand.clear();
        (self.pixels, self.first_frame_pixels) = (0, None);
    }

    #[inline(always)]
    pub(super) fn at_hand(&self) -> Option<&[(Key, Option<Picture>); AT_HAND]> {
        self.at_hand.first_chunk()
    }

    #[cold]
    pub(super) fn known(&self, key: Key) -> Option<&Option<Picture>> {
        self.pictures.get(&key)
    }

    /// Adds a look for each glyph of `text`, whose pixels match the window's at `scale` pixels to the unit.
    #[inline(always)]
    pub fn add_looks(
        &mut self,
        face: &mut Face,
        text: &Text,
        scale: f32,
        atlas: &mut Atlas,
        looks: &mut Table<Look>,
    ) -> Result<Range<u32>, String> {
        let first = looks.len();
        let Some(Sizing { em, unit, size }) = Sizing::of(text, scale) else { return Ok(first..first) };
        let (layout, mut inkwell) = face.layout_and_fonts(text)?;
        if self.at_hand.is_empty() {
            self.at_hand = vec![(Key::default(), None); AT_HAND];
        }
        let box_origin = (-layout.size(text) * text.pivot / unit).map(f64::round);
        let (spans, outline) =
            text.extras.as_ref().map_or((&[][..], None), |extras| (&extras.spans[..], extras.outline));
        let outline = outline.map(|outline| {
            (cached_size(((outline.width / text.size).min(WIDEST_OUTLINE) * em) as f32), Some(outline.color))
        });
        let faded = |own: Option<Color>| {
            own.map_or(text.color, |Color([red, green, blue, alpha])| {
                Color([red, green, blue, alpha * text.color.0[3]])
            })
        };
        // Every outline lies under every glyph, so that none covers its neighbour.
        for (spread, tint) in outline.filter(|&(spread, _)| spread > 0.0).into_iter().chain([(0.0, None)]) {
            let (brush, usual) = (Brush { em: size, spread }, faded(tint).to_bytes());
            for glyph in &layout.glyphs {
                let (x, quarter) = pixel_and_quarter(glyph.origin.x, em);
                let family = family_key((inkwell.asset_of(glyph.font), inkwell.weight), brush);
                let (key, place) = key_and_place(family, glyph.id, quarter);
                if self.at_hand[place].0 != key {
                    self.at_hand[place] = match self.pictures.get(&key) {
                        Some(&known) => (key, known),
                        None => (key, self.add_picture(key, glyph, quarter, brush, &mut inkwell, atlas)?),
                    };
                }
                let picture = &self.at_hand[place].1;
                let Some(picture) = picture else { continue };
                let origin = box_origin + dvec2(x, (f64::from(glyph.origin.y) * em).round());
                let edges = (origin.xyxy() + picture.edges) * unit;
                let color = match tint {
                    _ if picture.has_color => faded(Some(Color::WHITE)).to_bytes(),
                    None if !spans.is_empty() => faded(color_at(spans, glyph.byte)).to_bytes(),
                    _ => usual,
                };
                looks.push(picture.look.between(edges.xy(), edges.zw()).colored(color));
            }
        }
        Ok(first..looks.len())
    }

    #[cold]
    fn add_picture(
        &mut self,
        key: Key,
        glyph: &Glyph,
        quarter: u8,
        brush: Brush,
        inkwell: &mut Inkwell,
        atlas: &mut Atlas,
    ) -> Result<Option<Picture>, String> {
        if self.pixels > MAX_PIXELS {
            return Err(format!("the different glyphs of one frame take more than {MAX_PIXELS} pixels"));
        }
        let (shift, flags) = ((f32::from(quarter) / 4.0, 0.0), CacheKeyFlags::empty());
        let (wanted, ..) = CacheKey::new(glyph.font, glyph.id, brush.em, shift, inkwell.weight, flags);
        let rasterizer = self.rasterizer.get_or_insert_with(SwashCache::new);
        // Hinting runs programs from the font, and a damaged font must not end the game.
        let drawn = catch_unwind(AssertUnwindSafe(|| rasterize(rasterizer, inkwell.system, wanted, brush.spread)));
        self.pixels += ENTRY_PIXELS;
        let picture = drawn.unwrap_or_default().map(|drawn| {
            let image = with_border(&drawn);
            self.pixels += image.rgba.len() / 4;
            let origin = dvec2(drawn.placement.left.into(), -f64::from(drawn.placement.top)) - 1.0;
            let size = dvec2(image.width.into(), image.height.into());
            let (patch, source) = (atlas.add(Arc::new(image)), Rect { origin: DVec2::ZERO, size });
            let look = Look::image([DVec2::ZERO; 2], &patch, source, Filter::Linear).snapped();
            Picture {
                patch,
                look,
                edges: (origin, origin + size).into(),
                has_color: drawn.content == SwashContent::Color,
            }
        });
        self.pictures.insert(key, picture);
        Ok(picture)
    }
}

fn color_at(spans: &[Span], byte: u32) -> Option<Color> {
    let span = spans.get(spans.partition_point(|span| span.bytes.end <= byte as usize))?;
    span.bytes.contains(&(byte as usize)).then_some(span.color)
}

/// Sizes are rounded to six bits, so that text which grows smoothly can use a picture more than once.
#[inline]
fn cached_size(em: f32) -> f32 {
    const DROPPED_BITS: u32 = f32::MANTISSA_DIGITS - 6;
    f32::from_bits((em.to_bits() + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS << DROPPED_BITS)
}
