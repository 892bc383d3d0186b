//! What is in the cells of a layer.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec2, ivec2};

/// Cells are kept in squares of this side, and a square with no tile takes no memory.
pub const CHUNK_SIDE: i32 = 16;
/// Columns and rows count this far from 0, either way.
pub const MAX_CELL_INDEX: i32 = 1_000_000;

/// A tile's number in its map, or 0 for none, under the flags that Tiled stores with it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Cell(pub u32);

impl Cell {
    /// No tile.
    pub const EMPTY: Cell = Cell(0);
    /// Mirrored left to right.
    pub const FLIP_X: u32 = 1 << 31;
    /// Mirrored top to bottom.
    pub const FLIP_Y: u32 = 1 << 30;
    /// Its x and y are swapped before it is mirrored. A hexagon is turned by 60 degrees instead.
    pub const FLIP_DIAGONAL: u32 = 1 << 29;
    /// A hexagon is turned by 120 degrees.
    pub const TURN_120: u32 = 1 << 28;
    /// The bits of the tile's number.
    pub const TILE_MASK: u32 = Self::TURN_120 - 1;

    /// The tile's number.
    pub fn tile(self) -> u32 {
        self.0 & Self::TILE_MASK
    }

    /// Whether `flag` is set.
    pub fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }

    /// Another tile, with the same flags.
    pub fn with_tile(self, tile: u32) -> Cell {
        Cell(self.0 & !Self::TILE_MASK | tile)
    }
}

/// The cells from `first` to `last`, both included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    /// The least column and row.
    pub first: IVec2,
    /// The greatest.
    pub last: IVec2,
}

impl Span {
    /// Every cell that can be.
    pub const ALL: Span = Span { first: IVec2::splat(-MAX_CELL_INDEX), last: IVec2::splat(MAX_CELL_INDEX) };

    /// One cell.
    pub fn of(at: IVec2) -> Span {
        Span { first: at, last: at }
    }

    /// The least span that holds both.
    pub fn union(self, other: Span) -> Span {
        Span { first: self.first.min(other.first), last: self.last.max(other.last) }
    }

    /// Whether the cell `at` is one of them.
    pub fn contains(self, at: IVec2) -> bool {
        at.cmpge(self.first).all() && at.cmple(self.last).all()
    }

    /// How many columns and rows.
    pub fn size(self) -> IVec2 {
        self.last - self.first + 1
    }
}

type Chunk = [[Cell; CHUNK_SIDE as usize]; CHUNK_SIDE as usize];

/// Cells without bounds. A clone shares each chunk until one of the two changes it.
#[derive(Debug, Clone, Default)]
pub struct Cells {
    /// By row, then column, counted in chunks.
    chunks: BTreeMap<(i32, i32), Arc<Chunk>>,
}

fn locate(at: IVec2) -> ((i32, i32), usize, usize) {
    let (x, y) = (at.x.rem_euclid(CHUNK_SIDE), at.y.rem_euclid(CHUNK_SIDE));
    ((at.y.div_euclid(CHUNK_SIDE), at.x.div_euclid(CHUNK_SIDE)), y as usize, x as usize)
}

impl Cells {
    /// What is in a cell.
    pub fn get(&self, at: IVec2) -> Cell {
        let (key, row, column) = locate(at);
        self.chunks.get(&key).map_or(Cell::EMPTY, |chunk| chunk[row][column])
    }

    /// Changes a cell, and gives what was in it.
    pub fn set(&mut self, at: IVec2, cell: Cell) -> Cell {
        let (key, row, column) = locate(at);
        if cell == Cell::EMPTY && !self.chunks.contains_key(&key) {
            return cell;
        }
        std::mem::replace(&mut Arc::make_mut(self.chunks.entry(key).or_default())[row][column], cell)
    }

    /// How many cells it keeps in memory.
    pub fn capacity(&self) -> usize {
        self.chunks.len() * (CHUNK_SIDE * CHUNK_SIDE) as usize
    }

    /// The least span that holds all tiles.
    pub fn extent(&self) -> Option<Span> {
        let mut extent = None::<Span>;
        self.visit(Span::ALL, |at, _| extent = Some(extent.map_or(Span::of(at), |span| span.union(Span::of(at)))));
        extent
    }

    /// Visits each cell that differs in `newer`, with what is in it here and there. Shared chunks are passed over.
    pub fn compare(&self, newer: &Cells, mut visit: impl FnMut(IVec2, Cell, Cell)) {
        let blank = Arc::<Chunk>::default();
        for &(band, column) in
            self.chunks.keys().chain(newer.chunks.keys().filter(|key| !self.chunks.contains_key(key)))
        {
            let [old, new] = [self, newer].map(|cells| cells.chunks.get(&(band, column)).unwrap_or(&blank));
            if Arc::ptr_eq(old, new) {
                continue;
            }
            for (index, (&old, &new)) in (0..).zip(old.as_flattened().iter().zip(new.as_flattened())) {
                if old != new {
                    visit(ivec2(column, band) * CHUNK_SIDE + ivec2(index % CHUNK_SIDE, index / CHUNK_SIDE), old, new);
                }
            }
        }
    }

    /// Visits the tiles in `span` row by row. It looks only at the chunks there.
    pub fn visit(&self, span: Span, mut visit: impl FnMut(IVec2, Cell)) {
        let (((mut band, left), ..), ((bottom, right), ..)) = (locate(span.first), locate(span.last));
        while left <= right
            && let Some((&(found, _), _)) = self.chunks.range((band, left)..).next()
            && found <= bottom
        {
            let chunks: Vec<_> = self.chunks.range((found, left)..=(found, right)).collect();
            let within = |chunk: i32, first: i32, last: i32| {
                (chunk * CHUNK_SIDE).max(first)..(chunk * CHUNK_SIDE + CHUNK_SIDE - 1).min(last) + 1
            };
            for y in within(found, span.first.y, span.last.y) {
                for &(&(_, column), chunk) in &chunks {
                    let row = &chunk[y.rem_euclid(CHUNK_SIDE) as usize];
                    for x in within(column, span.first.x, span.last.x) {
                        let cell = row[x.rem_euclid(CHUNK_SIDE) as usize];
                        if cell != Cell::EMPTY {
                            visit(ivec2(x, y), cell);
                        }
                    }
                }
            }
            band = found + 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn visits_a_span_row_by_row_across_chunks_and_leaves_a_clone_alone() {
        let mut cells = Cells::default();
        for at in [ivec2(20, 1), ivec2(-3, 2), ivec2(-3, -40), ivec2(0, 1), ivec2(21, 1), ivec2(0, 900_000)] {
            cells.set(at, Cell(7));
        }
        assert_eq!(cells.clone().set(ivec2(0, 1), Cell::EMPTY), Cell(7));
        let mut seen = Vec::new();
        cells.visit(Span { first: ivec2(-3, -40), last: ivec2(20, 2) }, |at, _| seen.push(at.to_array()));
        assert_eq!(seen, [[-3, -40], [0, 1], [20, 1], [-3, 2]]);
        assert_eq!(cells.extent(), Some(Span { first: ivec2(-3, -40), last: ivec2(21, 900_000) }));
    }
}
