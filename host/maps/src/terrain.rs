//! A grid whose costs follow the tiles of some layers.

use std::collections::BTreeSet;

use glam::IVec2;
use neap_core::tiles::{Cell, Cells};
use rustc_hash::FxHashMap;

use crate::paths::PathGrid;

/// A grid, and where its costs come from. One with no layers has only the costs that are set.
pub struct Terrain {
    /// What is searched.
    pub grid: PathGrid,
    /// What a cell without tiles costs.
    empty: f32,
    /// As they were last followed.
    layers: Vec<Cells>,
    tile_costs: FxHashMap<u32, f32>,
    /// The costs that go before those of the tiles.
    pinned: FxHashMap<IVec2, f32>,
}

impl Terrain {
    /// The cells of `grid` all cost `empty`.
    pub fn new(grid: PathGrid, empty: f32, layer_count: usize) -> Self {
        let (tile_costs, pinned) = Default::default();
        Self { grid, empty, layers: vec![Cells::default(); layer_count], tile_costs, pinned }
    }

    /// Sets the costs that were set on `older`.
    pub fn inherit(&mut self, older: &Terrain) {
        older.pinned.iter().for_each(|(&at, &cost)| self.set_cost(at, Some(cost)));
    }

    /// Gives a cell a cost of its own, or the one that its tiles give it.
    pub fn set_cost(&mut self, at: IVec2, cost: Option<f32>) {
        match cost {
            Some(cost) if !self.layers.is_empty() => self.pinned.insert(at, cost),
            _ => self.pinned.remove(&at),
        };
        self.grid.set_cost(at, cost.unwrap_or_else(|| self.cost_of_tiles(at)));
    }

    /// The dearest of them.
    fn cost_of_tiles(&self, at: IVec2) -> f32 {
        let tiles = self.layers.iter().map(|layer| layer.get(at)).filter(|&cell| cell != Cell::EMPTY);
        let costs = tiles.map(|cell| self.tile_costs.get(&cell.tile()).copied().unwrap_or(f32::INFINITY));
        costs.reduce(f32::max).unwrap_or(self.empty)
    }

    /// The tiles whose costs [`follow`](Self::follow) needs to be told.
    pub fn new_tiles(&self, layers: &[Cells]) -> BTreeSet<u32> {
        let mut tiles = BTreeSet::new();
        self.layers
            .iter()
            .zip(layers)
            .for_each(|(old, new)| old.compare(new, |_, _, cell| _ = tiles.insert(cell.tile())));
        tiles.retain(|tile| *tile != 0 && !self.tile_costs.contains_key(tile));
        tiles
    }

    /// Takes on the layers as they are now.
    pub fn follow(&mut self, layers: Vec<Cells>, tile_costs: impl Iterator<Item = (u32, f32)>) {
        self.tile_costs.extend(tile_costs);
        for (old, new) in std::mem::replace(&mut self.layers, layers.clone()).iter().zip(&layers) {
            old.compare(new, |at, _, _| {
                if !self.pinned.contains_key(&at) {
                    self.grid.set_cost(at, self.cost_of_tiles(at));
                }
            });
        }
    }
}
