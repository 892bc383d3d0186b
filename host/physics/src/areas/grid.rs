//! The broad phase: areas that are alike, listed by the cell that their centre is in.

use glam::{DVec2, IVec2};
use neap_core::scene::Slot;
use rustc_hash::FxHashMap;

/// In pixels. Each level's cells are four times as wide as the last's.
const SMALLEST_CELL: f64 = 32.0;
const TOP_LEVEL: u8 = 15;
/// Keeping a moved area in its cell costs about as much as passing this many through a sieve.
const MOVE_COST: usize = 3;
/// How many moves for each area a grid's cells must have wasted before it drops them. Listing them anew costs less.
const PATIENCE: usize = 16;
/// A smaller grid always has cells.
const SMALLEST_CROWD: usize = 64;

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

/// Where an area stands. That of a centred circle is not kept up to date while its grid has no cells.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Spot {
    pub centre: DVec2,
    pub reach: f64,
    pub cell: IVec2,
    pub is_box: bool,
    /// Its index in its cell's list, or in the loose one.
    pub place: u32,
}

#[derive(Debug)]
pub(super) struct Grid {
    pub class: Class,
    /// No area that is listed reaches further.
    pub reach: f64,
    pub count: usize,
    /// How many have moved since the last [`Grid::reckon`].
    pub moves: usize,
    /// All its areas, while it has no cells.
    pub loose: Option<Vec<Slot>>,
    /// How much more cells have lately cost than a sieve, or would have.
    waste: usize,
    cells_per_pixel: f64,
    cells: FxHashMap<IVec2, Vec<Slot>>,
    /// The lists of cells that became empty, so that crossing a border allocates nothing.
    spare: Vec<Vec<Slot>>,
}

impl Grid {
    pub fn new(class: Class) -> Self {
        let cells_per_pixel = cell_width(class.level).recip();
        let (cells, spare) = Default::default();
        Self { class, reach: 0.0, count: 0, moves: 0, loose: None, waste: 0, cells_per_pixel, cells, spare }
    }

    /// Weighs what has moved against the `passes` through a sieve that cells save. Drops the cells if they do not pay,
    /// and gives whether they would.
    pub fn reckon(&mut self, spots: &mut [Spot], passes: usize) -> bool {
        let most = self.count * MOVE_COST * PATIENCE;
        let waste = self.waste + std::mem::take(&mut self.moves) * MOVE_COST;
        self.waste = waste.saturating_sub(passes * self.count).min(most);
        if self.waste == 0 || self.count < SMALLEST_CROWD {
            return true;
        } else if self.waste == most && self.loose.is_none() {
            let mut loose: Vec<Slot> = self.members().collect();
            loose.sort_unstable();
            loose.iter().zip(0..).for_each(|(slot, place)| spots[slot.index()].place = place);
            self.cells.clear();
            self.loose = Some(loose);
        }
        false
    }

    /// Makes the grid keep cells for a while. If it had none, this takes out its areas, to be listed anew.
    pub fn use_cells(&mut self) -> Option<Vec<Slot>> {
        (self.waste, self.moves) = (0, 0);
        self.loose.take().inspect(|_| self.count = 0)
    }

    /// Rounding toward zero is cheaper than rounding down, and only makes the cells along the axes wider.
    #[inline]
    pub fn cell_at(&self, point: DVec2) -> IVec2 {
        (point * self.cells_per_pixel).as_ivec2()
    }

    pub fn insert(&mut self, spots: &mut [Spot], slot: Slot) {
        let spot = &mut spots[slot.index()];
        spot.cell = self.cell_at(spot.centre);
        let list = match &mut self.loose {
            Some(loose) => loose,
            None => self.cells.entry(spot.cell).or_insert_with(|| self.spare.pop().unwrap_or_default()),
        };
        spot.place = list.len() as u32;
        list.push(slot);
        (self.count, self.reach) = (self.count + 1, self.reach.max(spot.reach));
    }

    pub fn remove(&mut self, spots: &mut [Spot], slot: Slot) {
        let Spot { cell, place, .. } = spots[slot.index()];
        let Some(list) = self.loose.as_mut().or_else(|| self.cells.get_mut(&cell)) else { return };
        list.swap_remove(place as usize);
        self.count -= 1;
        match list.get(place as usize) {
            Some(moved) => spots[moved.index()].place = place,
            None if list.is_empty() => self.spare.extend(self.cells.remove(&cell)),
            None => {}
        }
    }

    pub fn members(&self) -> impl Iterator<Item = Slot> {
        self.cells.values().chain(&self.loose).flatten().copied()
    }

    /// About what it costs to search this grid once for each area of `searchers`.
    pub fn cost_for(&self, searchers: &Grid) -> f64 {
        let cells = (2.0 * (self.reach + searchers.reach) * self.cells_per_pixel + 1.0).powi(2);
        searchers.count as f64 * cells.min(self.cells.len() as f64)
    }

    /// Adds to `near` the areas whose reach meets a circle. The grid must have cells.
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
