//! The rows of a frame's tables. gpu/quads.wgsl declares the same layouts and bits.
//!
//! They hold plain arrays, since the alignment of glam's types depends on its features.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Mat2, Vec2};
use neap_core::color::Color;
use neap_core::scene::Placement;
use neap_core::visual::{Blend, Filter, Rect};

use crate::atlas::{Patch, TextureId};

/// One thing to draw: a look, in a stance. Both are indices.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct Quad {
    pub stance: u32,
    pub look: u32,
}

/// A [`Placement`] for the GPU.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct Stance {
    /// The bits of [`split`], but for the lowest byte of the last, which is the alpha.
    origin: [u32; 4],
    axes: [f32; 4],
}

/// A point as the nearest floats and what they miss. The shader subtracts the camera's from each
/// half apart, so that things far from the world's origin stay steady.
#[inline]
pub fn split(point: DVec2) -> [f32; 4] {
    let coarse = point.as_vec2();
    let fine = (point - coarse.as_dvec2()).as_vec2();
    [coarse.x, coarse.y, fine.x, fine.y]
}

impl From<&Placement> for Stance {
    #[inline]
    fn from(placement: &Placement) -> Self {
        let mut origin = split(placement.origin).map(f32::to_bits);
        // Adding this rounds to a whole number, and leaves that number in the low bits.
        const ROUNDER: f32 = (1 << 23) as f32;
        origin[3] = origin[3] & !0xff | (placement.alpha * 255.0 + ROUNDER).to_bits() & 0xff;
        Self { origin, axes: placement.axes.to_cols_array() }
    }
}

impl Stance {
    #[inline]
    pub fn axes(&self) -> Mat2 {
        Mat2::from_cols_array(&self.axes)
    }
}

/// What a quad shows, in the space of its stance.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct Look {
    /// Two opposite corners; of a triangle, its first two.
    corners: [f32; 4],
    /// Depends on the kind: see the constructors.
    numbers: [f32; 4],
    /// Likewise.
    words: [u32; 2],
    /// With straight alpha.
    color: [u8; 4],
    mode: u32,
}

const IMAGE: u32 = 0;
const BOX: u32 = 1;
const TRIANGLE: u32 = 2;
const KIND_MASK: u32 = 3;
const NEAREST: u32 = 1 << 2;
const SNAPPED: u32 = 1 << 3;
const BLEND_SHIFT: u32 = 4;
const BLENDS: [Blend; 4] = [Blend::Normal, Blend::Add, Blend::Multiply, Blend::Screen];
const SIDES_SHIFT: u32 = 6;
const PAGE_SHIFT: u32 = 16;
/// The longest [`Corner::outward`] that is kept in full. It is stored in signed bytes, as 32nds.
const LONGEST_OUTWARD: f32 = 127.0 / 32.0;

/// A corner of a triangle. In a stroke it lies on one of the two edges, which are drawn smooth.
#[derive(Debug, Clone, Copy)]
pub struct Corner {
    pub point: Vec2,
    /// How it moves when the stroke's edge moves out by one. Zero in a fill.
    pub outward: Vec2,
    /// Which edge it is on.
    pub on_left: bool,
}

impl Look {
    /// The pixels `source` of `patch`, stretched between two corners. Nothing outside them is sampled.
    pub fn image([from, to]: [DVec2; 2], patch: &Patch, source: Rect, filter: Filter) -> Self {
        // The numbers count from the first pixel, so that they round alike wherever the patch lies.
        let first = source.origin.floor();
        let (start, pixel) = (source.origin - first, patch.origin + first.as_uvec2());
        let nearest = if filter == Filter::Nearest { NEAREST } else { 0 };
        Self {
            corners: pair(from, to),
            numbers: pair(start, start + source.size),
            words: [pixel.x | pixel.y << 16, patch.texture.0],
            mode: IMAGE | nearest | patch.page << PAGE_SHIFT,
            ..Self::zeroed()
        }
    }

    /// A rectangle with round corners, which may be a circle, or a stroke along its outline.
    pub fn rounded_box(area: Rect, radius: f64, stroke: Option<f64>) -> Self {
        let half_stroke = stroke.map_or(0.0, |width| width / 2.0);
        let radius = radius.min(area.size.min_element() / 2.0);
        let outer_radius = if radius > 0.0 { radius + half_stroke } else { 0.0 };
        let hole = stroke.map_or(DVec2::ZERO, |_| (area.size / 2.0 - half_stroke).max(DVec2::ZERO));
        Self {
            corners: pair(area.origin - half_stroke, area.origin + area.size + half_stroke),
            numbers: pair(hole, DVec2::new((radius - half_stroke).max(0.0), outer_radius)),
            mode: BOX,
            ..Self::zeroed()
        }
    }

    /// A triangle of a fill, or of a stroke that is `stroke` wide.
    pub fn triangle(corners: [Corner; 3], stroke: Option<f32>) -> Self {
        let [a, b, c] = corners.map(|corner| corner.point);
        let [p, q, r] = corners.map(|corner| corner.outward.clamp_length_max(LONGEST_OUTWARD));
        let outward = [p.x, p.y, q.x, q.y, r.x, r.y, 0.0, 0.0].map(|n| (n * 127.0 / LONGEST_OUTWARD).round() as i8);
        let sides = corners.iter().rfold(0, |sides, corner| sides << 1 | u32::from(corner.on_left));
        Self {
            corners: [a.x, a.y, b.x, b.y],
            numbers: [c.x, c.y, stroke.map_or(0.0, |width| width / 2.0), 0.0],
            words: bytemuck::cast(outward),
            mode: TRIANGLE | sides << SIDES_SHIFT,
            ..Self::zeroed()
        }
    }

    /// Gives a new look its colour, without which it is invisible.
    pub fn painted(self, color: Color, blend: Blend) -> Self {
        let blend = BLENDS.iter().position(|&known| known == blend).unwrap_or_default() as u32;
        Self { color: color.to_bytes(), mode: self.mode | blend << BLEND_SHIFT, ..self }
    }

    /// As [`Look::painted`] with normal blending, for a colour that many looks share.
    #[inline]
    pub fn colored(self, color: [u8; 4]) -> Self {
        Self { color, ..self }
    }

    /// Stretches an image between two other corners.
    #[inline]
    pub fn between(self, from: DVec2, to: DVec2) -> Self {
        Self { corners: pair(from, to), ..self }
    }

    /// From an image's first corner to its second.
    pub fn size(&self) -> DVec2 {
        (Vec2::from_slice(&self.corners[2..]) - Vec2::from_slice(&self.corners)).as_dvec2()
    }

    /// Moves the stance's origin to the nearest pixel corner, unless it is drawn at a slant.
    pub fn snapped(self) -> Self {
        Self { mode: self.mode | SNAPPED, ..self }
    }

    #[inline]
    pub fn is_batched_as(&self, other: &Look) -> bool {
        (self.texture(), self.blend()) == (other.texture(), other.blend())
    }

    /// It means nothing unless both are images.
    #[inline]
    pub fn has_texture_of(&self, other: &Look) -> bool {
        self.words[1] == other.words[1]
    }

    #[inline]
    pub fn blend(&self) -> Blend {
        BLENDS[(self.mode >> BLEND_SHIFT) as usize % BLENDS.len()]
    }

    #[inline]
    pub fn texture(&self) -> Option<TextureId> {
        (self.mode & KIND_MASK == IMAGE).then_some(TextureId(self.words[1]))
    }
}

#[inline]
fn pair(a: DVec2, b: DVec2) -> [f32; 4] {
    [a.x, a.y, b.x, b.y].map(|number| number as f32)
}
