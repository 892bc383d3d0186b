//! A frame as the GPU takes it: three tables, and the batches that draw runs of quads from them.

mod likeness;
mod records;
mod table;

use std::ops::Range;

use glam::UVec2;
use neap_core::color::Color;
use neap_core::visual::Blend;

pub use likeness::Likeness;
pub use records::{Corner, Look, Quad, Stance, split};
pub use table::Table;

use crate::atlas::TextureId;
use crate::lens::Lens;

/// A run of quads that the GPU can draw without changing its state.
#[derive(Debug, Clone, PartialEq)]
pub struct Batch {
    pub quads: Range<u32>,
    /// Index into [`Frame::lenses`].
    pub lens: usize,
    /// Never `Add`, which is `Normal` with an alpha of zero.
    pub blend: Blend,
    /// Absent if it holds only shapes.
    pub texture: Option<TextureId>,
    /// Without shapes, a cheaper shader does.
    pub has_shapes: bool,
}

/// Each table starts with rows that last from frame to frame, and ends with this frame's own.
pub struct Frame {
    /// In pixels. Never zero.
    pub size: UVec2,
    pub background: Color,
    pub lenses: Vec<Lens>,
    pub stances: Table<Stance>,
    pub looks: Table<Look>,
    /// In draw order.
    pub quads: Table<Quad>,
    pub batches: Vec<Batch>,
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            size: UVec2::ONE,
            background: Color::BLACK,
            lenses: Vec::new(),
            stances: Table::default(),
            looks: Table::default(),
            quads: Table::default(),
            batches: Vec::new(),
        }
    }
}

impl Frame {
    /// Draws `quads` through `lens`, over all that came before, in as few batches as their order allows.
    #[inline]
    pub fn draw(&mut self, lens: usize, quads: impl Iterator<Item = Quad>) {
        let first = self.quads.len();
        self.quads.extend(quads);
        let mut last_look = None;
        for (index, quad) in (first..).zip(&self.quads.rows()[first as usize..]) {
            if last_look.replace(quad.look) != Some(quad.look) {
                join_batch(&mut self.batches, lens, index, &self.looks.rows()[quad.look as usize]);
            }
        }
        if let Some(batch) = self.batches.last_mut() {
            batch.quads.end = self.quads.len();
        }
    }

    /// As [`Frame::draw`], for quads whose looks differ only in colour. It reads just the first.
    #[inline]
    pub fn draw_alike(&mut self, lens: usize, mut quads: impl Iterator<Item = Quad>) {
        self.draw(lens, quads.next().into_iter());
        self.quads.extend(quads);
        self.draw(lens, std::iter::empty());
    }

    /// Draws `looks`, which share the stance at index `stance`.
    pub fn draw_looks(&mut self, lens: usize, stance: u32, looks: Range<u32>) {
        self.draw(lens, looks.map(|look| Quad { stance, look }));
    }
}

/// Lets the last batch take the quad at `index` if it can, and otherwise ends it there and starts another.
#[inline]
fn join_batch(batches: &mut Vec<Batch>, lens: usize, index: u32, look: &Look) {
    let texture = look.texture();
    let blend = if look.blend() == Blend::Add { Blend::Normal } else { look.blend() };
    if let Some(batch) = batches.last_mut() {
        let texture_fits = texture.is_none() || batch.texture.is_none() || batch.texture == texture;
        if batch.lens == lens && batch.blend == blend && texture_fits {
            batch.texture = batch.texture.or(texture);
            batch.has_shapes |= texture.is_none();
            return;
        }
        batch.quads.end = index;
    }
    batches.push(Batch { quads: index..index, lens, blend, texture, has_shapes: texture.is_none() });
}
