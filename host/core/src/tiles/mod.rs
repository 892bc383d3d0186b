//! Layers of tiles as plain data: which tile is in each cell, where the cells lie, and what the tiles look like.

mod cells;
mod lattice;
mod palette;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::BVec2;

pub use cells::{CHUNK_SIDE, Cell, Cells, MAX_CELL_INDEX, Span};
pub use lattice::{Lattice, Orientation, Stagger};
pub use palette::{Palette, TileArt};

use crate::assets::AssetId;
use crate::color::Color;
use crate::scene::Slot;
use crate::visual::{Blend, Filter};

/// By the node in whose space, and at whose depth, each is drawn.
pub type Tilings = BTreeMap<Slot, Tiling>;

/// A layer that may be far larger than any view, and of which only the part in sight is drawn.
#[derive(Debug, Clone)]
pub struct Tiling {
    /// What it shows.
    pub pattern: Pattern,
    /// Multiplies the images.
    pub color: Color,
    /// How it is combined with what lies under it.
    pub blend: Blend,
    /// How its images are sampled.
    pub filter: Filter,
}

/// What a [`Tiling`] shows.
#[derive(Debug, Clone)]
pub enum Pattern {
    /// Tiles in cells.
    Tiles(TileLayer),
    /// An image with its top left corner on the origin, repeated without end along the axes that are true.
    Repeated(AssetId, BVec2),
}

/// Tiles in cells.
#[derive(Debug, Clone)]
pub struct TileLayer {
    /// Where the cells lie.
    pub lattice: Lattice,
    /// What is in them.
    pub cells: Cells,
    /// What each tile looks like.
    pub palette: Arc<Palette>,
    /// What [`TileArt::image`] counts in.
    pub images: Arc<[AssetId]>,
    /// How many seconds its animations have run.
    pub time: f64,
}
