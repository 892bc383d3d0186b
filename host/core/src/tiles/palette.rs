//! What tiles look like, and how one is set into its cell.

use std::f64::consts::FRAC_PI_3;

use glam::{DAffine2, DMat2, DVec2, DVec3, dvec2};
use rustc_hash::FxHashMap;

use super::{Cell, Lattice};
use crate::visual::Rect;

/// The picture of one tile.
#[derive(Debug, Clone, PartialEq)]
pub struct TileArt {
    /// Which of its map's images.
    pub image: usize,
    /// The part of that image, in pixels. Never empty.
    pub region: Rect,
    /// Shifts the picture, in its own pixels.
    pub offset: DVec2,
    /// Whether it is scaled to the size of a cell.
    pub fits_cell: bool,
    /// Whether scaling leaves its proportions as they are.
    pub keeps_aspect: bool,
    /// The tiles that it shows in turn, each with the second at which it ends. Empty unless it is animated.
    pub frames: Vec<(u32, f64)>,
}

impl TileArt {
    /// From the picture's pixels to a box of `size` that has its bottom left corner on the origin.
    pub fn stretched(&self, cell: Cell, size: DVec2, is_hexagon: bool) -> DAffine2 {
        let scale = size / self.region.size;
        let scale = if self.keeps_aspect { DVec2::splat(scale.min_element()) } else { scale };
        let sign = |flag| if cell.has(flag) { -1.0 } else { 1.0 };
        let mut center = self.offset * scale + dvec2(size.x, -size.y) / 2.0;
        let mut turn = DMat2::from_diagonal(dvec2(sign(Cell::FLIP_X), sign(Cell::FLIP_Y)));
        if is_hexagon {
            let sixths = u8::from(cell.has(Cell::FLIP_DIAGONAL)) + 2 * u8::from(cell.has(Cell::TURN_120));
            turn = if sixths == 3 { -turn } else { DMat2::from_angle(f64::from(sixths) * FRAC_PI_3) * turn };
        } else if cell.has(Cell::FLIP_DIAGONAL) {
            turn *= DMat2::from_cols(DVec2::Y, DVec2::X);
            center += (size.y - size.x) / 2.0;
        }
        let axes = turn * DMat2::from_diagonal(scale);
        DAffine2::from_mat2_translation(axes, center - axes * self.region.size / 2.0)
    }

    /// How large it is drawn in a cell.
    pub fn size_in(&self, lattice: &Lattice) -> DVec2 {
        if self.fits_cell { lattice.cell_size } else { self.region.size }
    }
}

/// The tiles of a map.
#[derive(Debug, Clone, Default)]
pub struct Palette {
    tiles: FxHashMap<u32, TileArt>,
    /// The longest side of any picture, the longest offset, and the longest one in cells of those that are scaled.
    longest: DVec3,
}

impl Palette {
    /// Gives the number `tile` a picture.
    pub fn insert(&mut self, tile: u32, art: TileArt) {
        let (side, offset) = (art.region.size.max_element(), art.offset.abs().max_element());
        let scaled_offset = if art.fits_cell { offset / art.region.size.min_element() } else { 0.0 };
        self.longest = self.longest.max(DVec3::new(side, offset, scaled_offset));
        self.tiles.insert(tile, art);
    }

    /// A tile's own picture.
    pub fn get(&self, tile: u32) -> Option<&TileArt> {
        self.tiles.get(&tile)
    }

    /// The tile whose picture `tile` shows after `time` seconds.
    pub fn frame(&self, tile: u32, time: f64) -> u32 {
        let frames = self.get(tile).map_or(&[][..], |art| &art.frames);
        // Sums of frame times fall a little short of the round figures that they stand for.
        let time = frames.last().map_or(0.0, |&(_, length)| (time + 1e-9) % length);
        frames.get(frames.partition_point(|&(_, end)| end <= time)).map_or(tile, |&(frame, _)| frame)
    }

    /// How far a picture may reach from the bottom left corner of its cell's box, along either axis.
    pub fn reach(&self, lattice: &Lattice) -> f64 {
        let ([side, offset, scaled_offset], cell) = (self.longest.to_array(), lattice.cell_size.max_element());
        // A hexagon that is turned sticks out of its box.
        side.max(cell) * if lattice.is_hexagonal() { 1.25 } else { 1.0 } + offset.max(scaled_offset * cell)
    }
}
