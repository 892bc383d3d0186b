//! The broad phase: areas that are alike, listed by the cell that their centre is in.

use glam::{DVec2, IVec2};
use neap_core::scene::Slot;
use rustc_hash::FxHashMap;

/// In pixels. Each level's cells are four times as wide as the last's.
const SMALLEST_CELL: f64 = 32.0;
const TOP_LEVEL: u8 = 15;

/// What the areas of one grid have in common.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Class {
    pub layer: u32,
    pub mask: u32,
    pub level: u8,
}

/// The lowest level whose cells are as wide as an area.
pub(super) fn level_of(reach: f64) -> u8 {
    (0..TOP_LEVEL).find(|&level| reach * 2.0 <= cell_width(level)).unwrap_or(TOP_LEVEL)
}

fn cell_width(level: u8) -> f64 {
    SMALLEST_CELL * f64::from(1u32 << (2 * level))
}

/// All that moving an area and the broad phase need of it.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Spot {
    pub centre: DVec2,
    pub reach: f64,
    /// The radius of a circle about its node's origin, which no rotation moves; else 0.
    pub centred_radius: f64,
    pub cell: IVec2,
    /// The index of its grid, unless it is disabled or inactive.
    pub grid: Option<u16>,
    pub is_box: bool,
    /// Its index in its cell's list.
    pub place: u32,
}

#[derive(Debug)]
pub(super) struct Grid {
    pub class: Class,
    /// No area that is listed reaches further.
    pub reach: f64,
    pub count: usize,
    cells_per_pixel: f64,
    cells: FxHashMap<IVec2, Vec<Slot>>,
    /// The lists of cells that became empty, so that crossing a border allocates nothing.
    spare: Vec<Vec<Slot>>,
}

impl Grid {
    pub fn new(class: Class) -> Self {
        let cells_per_pixel = cell_width(class.level).recip();
        Self { class, reach: 0.0, count: 0, cells_per_pixel, cells: FxHashMap::default(), spare: Vec::new() }
    }

    /// Rounding toward zero is cheaper than rounding down, and only makes the cells along the axes wider.
    #[inline]
    pub fn cell_at(&self, point: DVec2) -> IVec2 {
        (point * self.cells_per_pixel).as_ivec2()
    }

    pub fn insert(&mut self, spots: &mut [Spot], slot: Slot) {
        let spot = &mut spots[slot.index()];
        spot.cell = self.cell_at(spot.centre);
        let list = self.cells.entry(spot.cell).or_insert_with(|| self.spare.pop().unwrap_or_default());
        spot.place = list.len() as u32;
        list.push(slot);
        (self.count, self.reach) = (self.count + 1, self.reach.max(spot.reach));
    }

    pub fn remove(&mut self, spots: &mut [Spot], slot: Slot) {
        let Spot { cell, place, .. } = spots[slot.index()];
        let Some(list) = self.cells.get_mut(&cell) else { return };
        list.swap_remove(place as usize);
        self.count -= 1;
        match list.get(place as usize) {
            Some(moved) => spots[moved.index()].place = place,
            None if list.is_empty() => self.spare.extend(self.cells.remove(&cell)),
            None => {}
        }
    }

    pub fn members(&self) -> impl Iterator<Item = Slot> {
        self.cells.values().flatten().copied()
    }

    /// About what it costs to search this grid once for each area of `searchers`.
    pub fn cost_for(&self, searchers: &Grid) -> f64 {
        let cells = (2.0 * (self.reach + searchers.reach) * self.cells_per_pixel + 1.0).powi(2);
        searchers.count as f64 * cells.min(self.cells.len() as f64)
    }

    /// Adds to `near` the areas whose reach meets a circle.
    pub fn gather(&self, spots: &[Spot], centre: DVec2, reach: f64, near: &mut Vec<Slot>) {
        let mut sift = |list: &Vec<Slot>| {
            // Which ones pass is too random for a branch to predict, so all are written and only those count.
            let mut count = near.len();
            near.resize(count + list.len(), Slot::ROOT);
            for &slot in list {
                let spot = &spots[slot.index()];
                near[count] = slot;
                count += usize::from(spot.centre.distance_squared(centre) <= (spot.reach + reach).powi(2));
            }
            near.truncate(count);
        };
        let margin = reach + self.reach;
        let (first, last) = (self.cell_at(centre - margin), self.cell_at(centre + margin));
        let covered = (last.as_dvec2() - first.as_dvec2() + 1.0).element_product();
        if covered > self.cells.len() as f64 {
            let is_covered = |cell: &IVec2| cell.cmpge(first).all() && cell.cmple(last).all();
            self.cells.iter().filter(|(cell, _)| is_covered(cell)).for_each(|(_, list)| sift(list));
        } else {
            for y in first.y..=last.y {
                (first.x..=last.x).filter_map(|x| self.cells.get(&IVec2::new(x, y))).for_each(&mut sift);
            }
        }
    }
}
