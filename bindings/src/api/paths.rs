//! Grids for path-finding. A wall's cost is infinite.

use glam::ivec2;
use neap_core::tiles::{Cells, Span};
use neap_maps::{MAX_COST, MIN_COST, PathGrid, Search, Terrain, Topology};

use super::maps::{Opened, tiles_of};
use crate::Host;
use crate::declare::kept::{Kept, Lent, Shown};
use crate::declare::plain::Plain;
use crate::declare::{Refusal, Reply};

fn narrow(cost: f64) -> Reply<f32> {
    if !(MIN_COST..=MAX_COST).contains(&cost) && cost != f64::INFINITY {
        refuse!("a cell's cost must be from {MIN_COST} to {MAX_COST}, or false for a wall, not {cost}");
    }
    Ok(cost as f32)
}

/// A node that is gone counts as an empty layer.
fn layers_of(host: &mut Host, nodes: &[usize]) -> Vec<Cells> {
    let mut cells = |node: usize| Some(tiles_of(host, host.world.scene.slot(node)?).ok()?.cells.clone());
    nodes.iter().map(|&node| cells(node).unwrap_or_default()).collect()
}

natives!(
    /// A grid over `{ column, row, columns, rows }`, with the neighbours of a map and the costs that were set on an
    /// `older` grid, if those are given.
    fn new(
        _host: &mut Host,
        area: Plain<[f64; 4]>,
        cost: f64,
        map: Option<Shown<Opened>>,
        layer_count: u8,
        older: Option<Lent<Terrain>>,
    ) -> Reply<Kept<Terrain>> {
        let ([column, row, columns, rows], cost) = (area.0, narrow(cost)?);
        let last = ivec2((column + columns - 1.0) as i32, (row + rows - 1.0) as i32);
        let topology = map.map(|opened| Topology::of(&opened.0.map.lattice)).unwrap_or_default();
        let grid = PathGrid::new(Span { first: ivec2(column as i32, row as i32), last }, topology, cost);
        let mut terrain = Terrain::new(grid.map_err(Refusal)?, cost, layer_count.into());
        older.iter().for_each(|older| terrain.inherit(&older.0));
        Ok(Kept(terrain))
    }

    /// What it costs to enter a cell.
    fn cost(_host: &mut Host, terrain: Lent<Terrain>, column: f64, row: f64) -> Reply<f64> {
        // By way of its shortest spelling, so that 0.1 reads back as 0.1.
        Ok(terrain.0.grid.cost(ivec2(column as i32, row as i32)).to_string().parse()?)
    }

    /// Gives a cell a cost of its own, or takes that away.
    fn set_cost(_host: &mut Host, terrain: Lent<Terrain>, column: i32, row: i32, cost: Option<f64>) -> Reply {
        let mut terrain = terrain;
        terrain.0.set_cost(ivec2(column, row), cost.map(narrow).transpose()?);
        Ok(())
    }

    /// The tiles of these nodes' layers whose costs the grid does not know.
    fn new_tiles(host: &mut Host, terrain: Lent<Terrain>, nodes: Vec<usize>) -> Reply<Vec<u32>> {
        Ok(terrain.0.new_tiles(&layers_of(host, &nodes)).into_iter().collect())
    }

    /// Takes on these nodes' layers, and the costs of `tiles`.
    fn follow(host: &mut Host, terrain: Lent<Terrain>, nodes: Vec<usize>, tiles: Vec<u32>, costs: Vec<f64>) -> Reply {
        host.pulse.excuse();
        let (mut terrain, costs) = (terrain, costs.into_iter().map(narrow).collect::<Reply<Vec<_>>>()?);
        terrain.0.follow(layers_of(host, &nodes), tiles.into_iter().zip(costs));
        Ok(())
    }

    /// The columns and rows of the cheapest way between `{ column, row, column, row }`, and its cost; or why not.
    fn find(
        _host: &mut Host,
        terrain: Lent<Terrain>,
        ends: Plain<[f64; 4]>,
        search: Plain<Search>,
    ) -> Reply<(Option<Vec<i32>>, f64, Option<String>)> {
        let [a, b, c, d] = ends.0.map(|number| number as i32);
        Ok(match terrain.0.grid.find(ivec2(a, b), ivec2(c, d), search.0) {
            Ok((cells, cost)) => (Some(cells.iter().flat_map(|cell| cell.to_array()).collect()), cost, None),
            Err(why) => (None, 0.0, Some(why.into())),
        })
    }

    /// Whether no wall lies between two cells.
    fn line_of_sight(_host: &mut Host, terrain: Lent<Terrain>, a: f64, b: f64, c: f64, d: f64) -> Reply<bool> {
        Ok(terrain.0.grid.line_of_sight(ivec2(a as i32, b as i32), ivec2(c as i32, d as i32)))
    }
);
