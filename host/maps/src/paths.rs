//! The cheapest way across a grid of costs, and what can be seen on it.
//!
//! Searches run on straight axes, along which a cell's neighbours are always the same steps away. Rows that
//! interlock are turned into those first: diamonds become squares, and hexagons get axial coordinates.

use std::f64::consts::SQRT_2;

use glam::{DVec2, IVec2, ivec2};
use neap_core::tiles::{Lattice, Orientation, Span, Stagger};
use pathfinding::directed::astar::astar;

/// The most cells in a grid, which then takes 64 MiB.
pub const MAX_GRID_CELLS: usize = 1 << 24;
/// The least that a cell can cost.
pub const MIN_COST: f64 = 0.001;
/// The most.
pub const MAX_COST: f64 = 1e6;
/// A search adds whole numbers, this many to a cost of 1, so that equal ways are exactly equal.
const UNITS: f64 = 65_536.0;

const SIDES: [IVec2; 4] = [ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1)];
/// The first two are a hexagon's other sides.
const CORNERS: [IVec2; 4] = [ivec2(1, -1), ivec2(-1, 1), ivec2(1, 1), ivec2(-1, -1)];

/// Which cells are neighbours.
#[derive(Debug, Clone, Copy, Default)]
pub struct Topology(Option<Stagger>);

impl Topology {
    /// That of a map. The default is squares.
    pub fn of(lattice: &Lattice) -> Self {
        Self(if let Orientation::Staggered(stagger) = lattice.orientation { Some(stagger) } else { None })
    }

    fn is_hexagonal(self) -> bool {
        self.0.is_some_and(|stagger| stagger.hexagon_side.is_some())
    }

    fn straighten(self, cell: IVec2) -> IVec2 {
        let Some(stagger) = self.0 else { return cell };
        let IVec2 { x, y } = stagger.as_rows(cell);
        let halves = 2 * x + i32::from(stagger.shifts(y)) - i32::from(stagger.shifts_even);
        ivec2(y + halves, y - halves) / 2
    }

    fn cell(self, straight: IVec2) -> IVec2 {
        let Some(stagger) = self.0 else { return straight };
        let (y, halves) = (straight.x + straight.y, straight.x - straight.y + i32::from(stagger.shifts_even));
        stagger.as_rows(ivec2(halves.div_euclid(2), y))
    }
}

/// How to search.
#[derive(Debug, Clone, Copy, serde::Deserialize)]
pub struct Search {
    /// Whether a step may go to a cell that only shares a corner.
    pub diagonal: bool,
    /// Whether to leave out the cells that can be passed by in a straight line.
    pub smooth: bool,
    /// Give up after looking at this many cells.
    pub limit: Option<usize>,
}

/// What it costs to enter each cell. A wall, like all outside the grid, costs infinitely much.
pub struct PathGrid {
    span: Span,
    topology: Topology,
    costs: Vec<f32>,
    /// No cell costs less, which keeps a search's guess from being too high.
    cheapest: f32,
}

impl PathGrid {
    /// A grid whose cells all have one cost.
    pub fn new(span: Span, topology: Topology, cost: f32) -> Result<Self, String> {
        if !Span::ALL.contains(span.first) || !Span::ALL.contains(span.last) || span.size().min_element() < 1 {
            return Err(format!("a grid has at least one cell, and lies within {} of cell 0, 0", Span::ALL.last.x));
        }
        let [columns, rows] = span.size().as_usizevec2().to_array();
        if columns * rows > MAX_GRID_CELLS {
            return Err(format!("a grid has at most {MAX_GRID_CELLS} cells, and this one would be {columns}x{rows}"));
        }
        Ok(Self { span, topology, costs: vec![cost; columns * rows], cheapest: cost })
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        let Span { first, last } = self.span;
        self.span.contains(cell).then(|| ((cell.y - first.y) * (last.x - first.x + 1) + cell.x - first.x) as usize)
    }

    /// What it costs to enter a cell.
    pub fn cost(&self, cell: IVec2) -> f32 {
        self.index(cell).map_or(f32::INFINITY, |index| self.costs[index])
    }

    /// Changes a cell's cost, unless it is outside.
    pub fn set_cost(&mut self, cell: IVec2, cost: f32) {
        if let Some(index) = self.index(cell) {
            self.costs[index] = cost;
            self.cheapest = self.cheapest.min(cost);
        }
    }

    fn cost_along(&self, straight: IVec2) -> f32 {
        self.cost(self.topology.cell(straight))
    }

    /// The cells of the cheapest way, both ends included, and its cost. It may start in a wall.
    pub fn find(&self, from: IVec2, to: IVec2, search: Search) -> Result<(Vec<IVec2>, f64), &'static str> {
        if !self.span.contains(from) || !self.span.contains(to) {
            return Err("an end is outside the grid");
        }
        if self.cost(to).is_infinite() {
            return Err("the goal is a wall");
        }
        let (start, goal) = (self.topology.straighten(from), self.topology.straighten(to));
        let is_hexagonal = self.topology.is_hexagonal();
        let corners = &CORNERS[..if is_hexagonal { 2 } else { 4 * usize::from(search.diagonal) }];
        let slant = if is_hexagonal { 1.0 } else { SQRT_2 };
        let units = |cost: f32, length: f64| (f64::from(cost) * length * UNITS).round() as u64;
        let steps = |&at: &IVec2| {
            let is_open = move |step: IVec2| self.cost_along(at + step).is_finite();
            let is_clear =
                move |step: &&IVec2| is_hexagonal || is_open(**step * IVec2::X) && is_open(**step * IVec2::Y);
            let steps =
                SIDES.iter().map(|step| (*step, 1.0)).chain(corners.iter().filter(is_clear).map(|step| (*step, slant)));
            steps
                .filter(move |(step, _)| is_open(*step))
                .map(move |(step, length)| (at + step, units(self.cost_along(at + step), length)))
        };
        let (side, corner) = (units(self.cheapest, 1.0), units(self.cheapest, slant));
        let guess = |&at: &IVec2| {
            let way = goal - at;
            let (long, short) = (way.abs().max_element() as u64, way.abs().min_element() as u64);
            let may_slant = if is_hexagonal { (way.x < 0) != (way.y < 0) } else { search.diagonal };
            if may_slant { (long - short) * side + short * corner } else { (long + short) * side }
        };
        let (mut looked_at, limit) = (0, search.limit.unwrap_or(usize::MAX));
        let is_over = |&at: &IVec2| {
            looked_at += 1;
            at == goal || looked_at >= limit
        };
        let (mut path, total) = astar(&start, steps, guess, is_over).ok_or("there is no way")?;
        if path.last() != Some(&goal) {
            return Err("the search reached its limit");
        }
        if search.smooth {
            path = self.smooth(&path);
        }
        Ok((path.into_iter().map(|at| self.topology.cell(at)).collect(), total as f64 / UNITS))
    }

    /// Keeps the cells at which the way must turn. A short cut enters nothing dearer than the cheapest cell that it
    /// replaces, so it does not undo a detour.
    fn smooth(&self, path: &[IVec2]) -> Vec<IVec2> {
        let (mut kept, mut anchor) = (vec![path[0]], 0);
        while anchor + 1 < path.len() {
            let can_reach = |end: usize| {
                let cheapest = path[anchor + 1..=end].iter().map(|&at| self.cost_along(at)).fold(f32::MAX, f32::min);
                self.is_clear(path[anchor], path[end], |at| self.cost_along(at) <= cheapest)
            };
            // Doubling and then halving the stride keeps a long straight way from taking quadratic time.
            let (mut end, mut stride, mut is_growing) = (anchor + 1, 1, true);
            while stride > 0 {
                let fits = end + stride < path.len() && can_reach(end + stride);
                end += if fits { stride } else { 0 };
                is_growing &= fits;
                stride = if is_growing { stride * 2 } else { stride / 2 };
            }
            kept.push(path[end]);
            anchor = end;
        }
        kept
    }

    /// Whether no wall lies between the middles of two cells. The two may be walls themselves.
    pub fn line_of_sight(&self, from: IVec2, to: IVec2) -> bool {
        self.span.contains(from) && self.span.contains(to) && {
            let (from, to) = (self.topology.straighten(from), self.topology.straighten(to));
            self.is_clear(from, to, |at| at == to || self.cost_along(at).is_finite())
        }
    }

    /// Whether `is_open` holds for every cell after `from` that the line touches, also only at a corner or a side.
    fn is_clear(&self, from: IVec2, to: IVec2, is_open: impl Fn(IVec2) -> bool) -> bool {
        let way = to - from;
        if self.topology.is_hexagonal() {
            let count = way.abs().max_element().max((way.x + way.y).abs());
            return (1..=count).all(|step| {
                let point = way.as_dvec2() * f64::from(step) / f64::from(count);
                // To either side of the line, for where it runs between two cells.
                let nudge = DVec2::new(1e-8, 2e-8);
                [point + nudge, point - nudge].into_iter().all(|point| is_open(from + nearest_hexagon(point)))
            });
        }
        let (size, across, down) = (way.abs().as_i64vec2(), way.signum() * IVec2::X, way.signum() * IVec2::Y);
        // Which of the next column and the next row the line reaches first.
        let (mut at, mut lead) = (from, size.x - size.y);
        while at != to {
            if lead == 0 && !(is_open(at + across) && is_open(at + down)) {
                return false;
            }
            let (goes_across, goes_down) = (lead >= 0, lead <= 0);
            at += across * i32::from(goes_across) + down * i32::from(goes_down);
            lead += 2 * (size.x * i64::from(goes_down) - size.y * i64::from(goes_across));
            if !is_open(at) {
                return false;
            }
        }
        true
    }
}

fn nearest_hexagon(axial: DVec2) -> IVec2 {
    // Of three coordinates that add up to zero, the one that rounds worst follows from the others.
    let exact = axial.extend(-axial.x - axial.y);
    let mut rounded = exact.round();
    let (worst, excess) = ((rounded - exact).abs().max_position(), rounded.element_sum());
    rounded[worst] -= excess;
    rounded.truncate().as_ivec2()
}

#[cfg(test)]
mod tests;
