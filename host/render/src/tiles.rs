//! Drawing the part of a map's layer that is in sight.
//!
//! The tiles of a layer share one stance, and each has a look with its own corners. Two neighbours so get the very
//! same numbers for the edge between them, and no crack opens at any zoom.

use glam::{BVec2, DAffine2, DMat2, DVec2, IVec2, Vec2Swizzles};
use neap_core::assets::AssetId;
use neap_core::scene::Placement;
use neap_core::tiles::{Cell, Pattern, TileLayer, Tiling};
use neap_core::visual::{Rect, Sprite};
use rustc_hash::FxHashMap;

use crate::frame::{Frame, Look, Quad, Stance, Table};
use crate::stage::Supplies;

/// Draws `tiling` in the space that `space` places, through the lens at that index.
pub fn draw(tiling: &Tiling, space: &Placement, lens: usize, with: &mut Supplies, frame: &mut Frame) {
    let (sight, inverse) = (frame.lenses[lens].sight(), space.axes.as_dmat2().inverse());
    let (center, reach) = (inverse * (sight.center - space.origin), inverse.abs() * sight.reach);
    if !center.is_finite() || !reach.is_finite() || space.alpha == 0.0 {
        return;
    }
    let mut brush = Brush { tiling, space, anchor: center.round(), with, frame, quads: Vec::new() };
    let sight = Rect { origin: center - reach, size: reach * 2.0 };
    match &tiling.pattern {
        Pattern::Tiles(layer) => brush.paint_tiles(layer, sight),
        Pattern::Repeated(image, repeats) => brush.paint_repeated(*image, *repeats, sight),
    }
    brush.frame.draw(lens, brush.quads.into_iter());
}

/// How all cells with the same tile and flags are drawn.
#[derive(Clone, Copy)]
struct Stamp {
    look: Look,
    /// From the picture's pixels to the bottom left corner of its cell's box.
    place: DAffine2,
    size: DVec2,
}

struct Brush<'a, 'b> {
    tiling: &'a Tiling,
    space: &'a Placement,
    /// Corners count from this point near the view, since they have only the precision of `f32`.
    anchor: DVec2,
    with: &'a mut Supplies<'b>,
    frame: &'a mut Frame,
    quads: Vec<Quad>,
}

impl Brush<'_, '_> {
    fn paint_tiles(&mut self, layer: &TileLayer, sight: Rect) {
        let (lattice, reach) = (&layer.lattice, layer.palette.reach(&layer.lattice));
        let near = Rect { origin: sight.origin - reach, size: sight.size + 2.0 * reach };
        let mut cells: Vec<(IVec2, Cell)> = Vec::new();
        layer.cells.visit(lattice.cells_near(near), |at, cell| cells.push((at, cell)));
        cells.sort_unstable_by_key(|&(at, _)| lattice.rank(at));

        let upright = self.stance(self.anchor, DMat2::IDENTITY);
        let swapped = self.stance(self.anchor, DMat2::from_cols(DVec2::Y, DVec2::X));
        let mut stamps = FxHashMap::default();
        for (at, cell) in cells {
            let Some(Stamp { look, place, size }) = *stamps.entry(cell).or_insert_with(|| self.stamp(layer, cell))
            else {
                continue;
            };
            let cell_box = lattice.cell_box(at);
            let start = cell_box.origin + cell_box.size * DVec2::Y + place.translation;
            let end = start + place.matrix2 * size;
            let (middle, reach) = (start.midpoint(end), place.matrix2.abs() * size / 2.0);
            if (middle - sight.center()).abs().cmpgt(reach + sight.size / 2.0).any() {
                continue;
            }
            let (from, to) = (start - self.anchor, end - self.anchor);
            let (stance, look) = match place.matrix2.x_axis {
                DVec2 { y: 0.0, .. } => (upright, look.between(from, to)),
                DVec2 { x: 0.0, .. } => (swapped, look.between(from.yx(), to.yx())),
                _ => (self.stance(start, place.matrix2), look),
            };
            if !self.add(stance, look) {
                return;
            }
        }
    }

    fn paint_repeated(&mut self, image: AssetId, repeats: BVec2, sight: Rect) {
        let Some(look) = self.look(image, None) else { return };
        let (size, stance) = (look.size(), self.stance(self.anchor, DMat2::IDENTITY));
        let index = |point: DVec2| DVec2::select(repeats, (point / size).floor(), DVec2::ZERO).as_i64vec2();
        let (first, last) = (index(sight.origin), index(sight.origin + sight.size));
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let from = DVec2::new(x as f64, y as f64) * size - self.anchor;
                if !self.add(stance, look.between(from, from + size)) {
                    return;
                }
            }
        }
    }

    fn stamp(&mut self, layer: &TileLayer, cell: Cell) -> Option<Stamp> {
        let (lattice, art) = (&layer.lattice, layer.palette.get(layer.palette.frame(cell.tile(), layer.time))?);
        // Every frame of an animation takes the size of the tile that it stands in for.
        let place = art.stretched(cell, layer.palette.get(cell.tile())?.size_in(lattice), lattice.is_hexagonal());
        Some(Stamp { look: self.look(*layer.images.get(art.image)?, Some(art.region))?, place, size: art.region.size })
    }

    /// With its top left corner on the origin.
    fn look(&mut self, image: AssetId, region: Option<Rect>) -> Option<Look> {
        let (Tiling { color, blend, filter, .. }, mut looks) = (self.tiling, Table::default());
        let sprite = Sprite { region, pivot: DVec2::ZERO, color: *color, blend: *blend, ..Sprite::new(image, *filter) };
        self.with.figures.add_sprite(&sprite, self.with.assets, &mut looks);
        looks.rows().first().copied()
    }

    fn stance(&mut self, origin: DVec2, axes: DMat2) -> u32 {
        let space = self.space;
        let (origin, axes) = (space.origin + space.axes.as_dmat2() * origin, space.axes * axes.as_mat2());
        self.frame.stances.push(Stance::from(&Placement { origin, axes, ..*space }))
    }

    /// False once the frame is full.
    #[inline]
    fn add(&mut self, stance: u32, look: Look) -> bool {
        self.quads.push(Quad { stance, look: self.frame.looks.push(look) });
        self.with.figures.has_room(self.frame.looks.len())
    }
}
