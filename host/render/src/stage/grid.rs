//! Where the far nodes wait: a loose grid, with a level of cells for each power of two in size.
//!
//! A node is in the one cell that holds its origin, at the level that suits its reach, so a search
//! widens its area by the level's largest reach. Each cell is a linked list, and only cells with
//! nodes exist. Their coordinates wrap around, which at worst turns up a node that is not near.

use glam::{DVec2, I64Vec2};
use neap_core::scene::Slot;
use rustc_hash::FxHashMap;

use super::Area;

const LEVELS: usize = 64;
/// Level 0 is for reaches up to two to this power.
const FIRST_EXPONENT: i32 = -20;
/// A cell is two to this power times as wide as the largest reach in it.
const CELL_EXPONENT: i32 = 4;
const COORDINATE_BITS: u32 = 13;
const COORDINATE_MASK: i64 = (1 << COORDINATE_BITS) - 1;
const NONE: u32 = u32::MAX;

/// A level, and wrapped coordinates.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Cell(u32);

impl Cell {
    fn new(level: usize, at: I64Vec2) -> Cell {
        let at = (at & COORDINATE_MASK).as_uvec2();
        Cell(((level as u32) << COORDINATE_BITS | at.y) << COORDINATE_BITS | at.x)
    }

    #[inline]
    fn of(figure: &Area) -> Cell {
        let exponent = (figure.reach.x.to_bits() >> 52 & 0x7ff) as i32 - 1022;
        let level = (exponent - FIRST_EXPONENT).clamp(0, LEVELS as i32 - 1) as usize;
        Cell::new(level, coordinates(level, figure.center))
    }

    fn level(self) -> usize {
        (self.0 >> (2 * COORDINATE_BITS)) as usize
    }

    fn at(self) -> I64Vec2 {
        I64Vec2::new(self.0.into(), (self.0 >> COORDINATE_BITS).into()) & COORDINATE_MASK
    }
}

#[inline]
fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

#[inline]
fn coordinates(level: usize, point: DVec2) -> I64Vec2 {
    // Cutting off the fraction makes the cells at zero twice as wide, and is much faster than flooring.
    (point * power_of_two(-(level as i32 + FIRST_EXPONENT + CELL_EXPONENT))).as_i64vec2()
}

#[derive(Debug, Clone, Copy, Default)]
struct Link {
    cell: Cell,
    previous: u32,
    next: u32,
}

pub struct Grid {
    /// By slot.
    links: Vec<Link>,
    /// The first slot of each cell, by level.
    cells: [FxHashMap<Cell, u32>; LEVELS],
}

impl Default for Grid {
    fn default() -> Self {
        Self { links: Vec::new(), cells: std::array::from_fn(|_| FxHashMap::default()) }
    }
}

impl Grid {
    /// Adds a node that is not in the grid.
    pub fn insert(&mut self, slot: Slot, figure: &Area) {
        if self.links.len() <= slot.index() {
            self.links.resize(slot.index() + 1, Link::default());
        }
        let (cell, index) = (Cell::of(figure), slot.index() as u32);
        let next = self.cells[cell.level()].insert(cell, index).unwrap_or(NONE);
        self.links[slot.index()] = Link { cell, previous: NONE, next };
        if next != NONE {
            self.links[next as usize].previous = index;
        }
    }

    /// Takes out a node that is in the grid.
    pub fn remove(&mut self, slot: Slot) {
        let Link { cell, previous, next } = self.links[slot.index()];
        match (previous, next) {
            (NONE, NONE) => _ = self.cells[cell.level()].remove(&cell),
            (NONE, _) => _ = self.cells[cell.level()].insert(cell, next),
            _ => self.links[previous as usize].next = next,
        }
        if next != NONE {
            self.links[next as usize].previous = previous;
        }
    }

    /// Follows a node that is in the grid.
    #[inline]
    pub fn update(&mut self, slot: Slot, figure: &Area) {
        if self.links[slot.index()].cell != Cell::of(figure) {
            self.remove(slot);
            self.insert(slot, figure);
        }
    }

    /// Lists the nodes that overlap `area`, and some that come close, each once.
    pub fn search(&self, area: &Area, found: &mut Vec<Slot>) {
        let mut list = |mut index: u32| {
            while index != NONE {
                found.push(bytemuck::cast(index));
                index = self.links[index as usize].next;
            }
        };
        for (level, cells) in self.cells.iter().enumerate().filter(|(_, cells)| !cells.is_empty()) {
            let is_last = level == LEVELS - 1;
            let reach = area.reach + if is_last { f64::INFINITY } else { power_of_two(level as i32 + FIRST_EXPONENT) };
            let first = coordinates(level, area.center - reach);
            let span = coordinates(level, area.center + reach).saturating_sub(first);
            let span = span.clamp(I64Vec2::ZERO, I64Vec2::splat(COORDINATE_MASK));
            if (span + 1).element_product() as usize > cells.len() {
                let is_within = |cell: &Cell| (cell.at().wrapping_sub(first) & COORDINATE_MASK).cmple(span).all();
                cells.iter().filter(|(cell, _)| is_within(cell)).for_each(|(_, &head)| list(head));
            } else {
                let steps = (0..=span.y).flat_map(|y| (0..=span.x).map(move |x| I64Vec2::new(x, y)));
                let heads = steps.filter_map(|step| cells.get(&Cell::new(level, first.wrapping_add(step))));
                heads.for_each(|&head| list(head));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_finds_all_that_overlaps_at_every_scale() {
        let mut random = fastrand::Rng::with_seed(1);
        for scale in [1e-9, 1e-3, 1.0, 1e6, 1e15] {
            let mut area = |largest: f64| Area {
                center: (DVec2::new(random.f64(), random.f64()) - 0.5) * 2000.0 * scale,
                reach: DVec2::splat(largest.powf(random.f64()) * scale),
            };
            let (mut grid, slot) = (Grid::default(), |index: usize| bytemuck::cast::<u32, Slot>(index as u32));
            let mut figures: Vec<Area> = (0..2000).map(|_| area(30.0)).collect();
            figures.iter().enumerate().for_each(|(index, figure)| grid.insert(slot(index), figure));
            for (index, figure) in figures.iter_mut().enumerate().step_by(3) {
                *figure = area(3000.0);
                grid.update(slot(index), figure);
            }
            (1500..2000).for_each(|index| grid.remove(slot(index)));
            for _ in 0..50 {
                let (sight, mut found) = (area(1e7), Vec::new());
                grid.search(&sight, &mut found);
                found.retain(|slot| figures[slot.index()].overlaps(&sight));
                found.sort();
                let overlapping = (0..1500).filter(|&index| figures[index].overlaps(&sight));
                assert_eq!(found, overlapping.map(slot).collect::<Vec<_>>());
            }
        }
    }
}
