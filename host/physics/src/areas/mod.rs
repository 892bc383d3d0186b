//! Hit areas: circles and boxes that need no body, and only tell what overlaps what.
//!
//! Areas with the same layer and mask, and of about the same size, share a grid, which the scene's journal keeps
//! up to date. Moving an area costs a store and a comparison, until it crosses into another cell. For each two
//! grids of which one watches the other, the areas of the one that has less work to do search the other, so a
//! crowd of bullets never searches for a few targets, whichever of them listens.
//!
//! A crowd that keeps moving, and that no script searches, is not worth its cells. Its grid drops them, and the
//! whole crowd passes through a sieve that is made of the few. Its circles go there straight from their poses.

mod figure;
mod grid;
mod overlaps;
mod sieve;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use glam::{DMat2, DVec2};
use neap_core::scene::{Cursor, Scene, Slot};
use rustc_hash::FxHashMap;

pub use figure::{Figure, Shape};
use grid::{Class, Grid, Spot};
pub use overlaps::Event;
use overlaps::Overlaps;

/// The most overlaps that are watched at once.
pub const MAX_OVERLAPS: usize = 1_000_000;
/// The most combinations of a layer and a mask.
pub const MAX_COMBINATIONS: usize = 256;

/// A node's hit area, in the node's space.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Area {
    /// What it covers.
    pub shape: Shape,
    /// From the node's origin to its centre.
    pub offset: DVec2,
    /// The bit of its layer.
    pub layer: u32,
    /// The bits of the layers that it watches.
    pub mask: u32,
    /// One that is not neither finds nor is found.
    pub is_enabled: bool,
}

/// A limit that was reached.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum AreaError {
    /// See [`MAX_OVERLAPS`].
    #[error("hit areas report at most {MAX_OVERLAPS} overlaps at once: does a crowd have its own layer in its 'mask'?")]
    TooManyOverlaps,
    /// See [`MAX_COMBINATIONS`].
    #[error("a game's hit areas have at most {MAX_COMBINATIONS} combinations of 'layer' and 'mask'")]
    TooManyCombinations,
}

/// Tells an area from all others that there ever were, and sorts by age.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Identity {
    serial: u64,
    slot: Slot,
}

#[derive(Debug, Clone, Copy)]
struct Entry {
    area: Area,
    /// Those of its figure, if it is a box.
    halves: DMat2,
}

/// All the hit areas of a scene. It costs nothing until it is used.
#[derive(Debug, Default)]
pub struct Areas {
    cursor: Cursor,
    /// By slot, as are the next four, which lie apart so that a crowd's frame reads little memory.
    /// An entry outlives its node until the journal is read.
    entries: Vec<Option<Entry>>,
    spots: Vec<Spot>,
    serials: Vec<u64>,
    /// The index of an area's grid, unless it is disabled or inactive.
    homes: Vec<Option<u16>>,
    /// The radius of a circle about its node's origin, which no rotation moves; else 0.
    centred_radii: Vec<f64>,
    last_serial: u64,
    grids: Vec<Grid>,
    grid_by_class: FxHashMap<Class, u16>,
    /// The layers and masks that have been used.
    combinations: Vec<(u32, u32)>,
    /// Whether any area has changed or moved since overlaps were last detected.
    has_changed: bool,
    overlaps: Overlaps,
    /// What the last query found and has not handed out.
    found: Vec<Slot>,
    is_found_sorted: bool,
}

impl Areas {
    /// Gives a node an area, or changes the one that it has, whose overlaps then go on.
    pub fn set(&mut self, scene: &mut Scene, slot: Slot, area: Area) -> Result<(), AreaError> {
        if !self.combinations.contains(&(area.layer, area.mask)) {
            if self.combinations.len() == MAX_COMBINATIONS {
                return Err(AreaError::TooManyCombinations);
            }
            self.combinations.push((area.layer, area.mask));
        }
        if self.spots.len() <= slot.index() {
            self.spots.resize(slot.index() + 1, Spot::default());
            self.entries.resize(slot.index() + 1, None);
            self.serials.resize(slot.index() + 1, 0);
            self.homes.resize(slot.index() + 1, None);
            self.centred_radii.resize(slot.index() + 1, 0.0);
        }
        self.unlist(slot);
        if self.entry(scene, slot).is_none() {
            self.last_serial += 1;
            self.serials[slot.index()] = self.last_serial;
        }
        self.entries[slot.index()] = Some(Entry { area, halves: DMat2::ZERO });
        scene.set_has_area(slot, true);
        // If an ancestor has moved since the last flush, the journal will say so.
        self.review(scene, slot);
        Ok(())
    }

    /// A node's area.
    pub fn get(&self, scene: &Scene, slot: Slot) -> Option<Area> {
        self.entry(scene, slot).map(|entry| entry.area)
    }

    /// Takes a node's area away. As for a node that is destroyed, only [`Areas::end_overlap`] tells of it.
    pub fn remove(&mut self, scene: &mut Scene, slot: Slot) {
        scene.set_has_area(slot, false);
        self.review(scene, slot);
    }

    /// Finds the areas on the layers of `mask` that overlap `figure`, and counts them.
    pub fn find(&mut self, scene: &mut Scene, figure: &Figure, mask: u32) -> usize {
        self.follow(scene);
        let mut found = std::mem::take(&mut self.found);
        found.clear();
        for index in 0..self.grids.len() {
            if self.grids[index].class.layer & mask != 0 {
                self.use_cells(scene, index);
            }
        }
        for grid in self.grids.iter().filter(|grid| grid.class.layer & mask != 0) {
            grid.gather(&self.spots, figure.centre, figure.reach, &mut found);
        }
        found.retain(|&slot| self.figure(slot).overlaps(figure));
        (self.found, self.is_found_sorted) = (found, false);
        self.found.len()
    }

    /// Finds the other areas on the layers of `mask` that overlap a node's, and counts them.
    pub fn find_overlapping(&mut self, scene: &mut Scene, slot: Slot, mask: u32) -> usize {
        self.follow(scene);
        self.found.clear();
        if self.homes.get(slot.index()).is_some_and(Option::is_some) {
            self.find(scene, &self.present_figure(scene, slot), mask);
            self.found.retain(|&other| other != slot);
        }
        self.found.len()
    }

    /// Takes the oldest of the areas that were found.
    pub fn take_oldest(&mut self) -> Option<Slot> {
        if !std::mem::replace(&mut self.is_found_sorted, true) {
            self.found.sort_unstable_by_key(|slot| Reverse(self.serials[slot.index()]));
        }
        self.found.pop()
    }

    /// Takes, of the areas that were found, the one whose centre is nearest to `point`, with that distance.
    pub fn take_nearest(&mut self, point: DVec2) -> Option<(Slot, f64)> {
        let distance = |slot: Slot| self.spots[slot.index()].centre.distance_squared(point);
        let (index, &slot) = self.found.iter().enumerate().min_by(|(_, a), (_, b)| {
            distance(**a).total_cmp(&distance(**b)).then_with(|| self.identity(**a).cmp(&self.identity(**b)))
        })?;
        let nearest = (slot, distance(slot).sqrt());
        self.found.remove(index);
        Some(nearest)
    }

    fn entry(&self, scene: &Scene, slot: Slot) -> Option<&Entry> {
        self.entries.get(slot.index())?.as_ref().filter(|_| scene.has_area(slot))
    }

    #[inline(always)]
    fn identity(&self, slot: Slot) -> Identity {
        Identity { serial: self.serials[slot.index()], slot }
    }

    #[inline(always)]
    fn figure(&self, slot: Slot) -> Figure {
        let Spot { centre, reach, is_box, .. } = self.spots[slot.index()];
        let halves = if is_box { self.entries[slot.index()].as_ref().map(|entry| entry.halves) } else { None };
        Figure { centre, reach, halves }
    }

    /// The centre and reach of an area whose spot may be out of date.
    #[inline(always)]
    fn present_circle(&self, scene: &Scene, slot: Slot) -> (DVec2, f64) {
        let radius = self.centred_radii[slot.index()];
        if radius > 0.0 {
            let (centre, scale) = scene.origin_and_scale(slot);
            (centre, radius * scale)
        } else {
            (self.spots[slot.index()].centre, self.spots[slot.index()].reach)
        }
    }

    fn present_figure(&self, scene: &Scene, slot: Slot) -> Figure {
        let (centre, reach) = self.present_circle(scene, slot);
        Figure { centre, reach, ..self.figure(slot) }
    }

    /// Makes a grid fit to be searched. Gives whether it was not.
    fn use_cells(&mut self, scene: &Scene, index: usize) -> bool {
        let Some(loose) = self.grids[index].use_cells() else { return false };
        for slot in loose {
            self.measure(scene, slot);
            self.list(slot);
        }
        true
    }

    /// Takes up what the journal has.
    fn follow(&mut self, scene: &mut Scene) {
        let (changes, scene) = scene.read_changes(&self.cursor);
        if changes.start_over {
            let listed: Vec<Slot> = self.grids.iter().flat_map(Grid::members).collect();
            let living = (0..self.entries.len()).filter_map(|index| scene.slot(index));
            listed.into_iter().chain(living).for_each(|slot| self.review(scene, slot));
        }
        changes.destroyed.iter().chain(changes.reordered).for_each(|&slot| self.review(scene, slot));
        let mut rest = changes.moved;
        while let [slot, later @ ..] = rest {
            rest = later;
            let Some(&Some(index)) = self.homes.get(slot.index()) else { continue };
            self.shift(scene, *slot);
            // The circles of a grid that has no cells only need counting, and mostly come in long runs.
            let grid = &mut self.grids[usize::from(index)];
            if grid.loose.is_some() {
                let is_alike = |slot: &&Slot| {
                    self.homes.get(slot.index()) == Some(&Some(index)) && self.centred_radii[slot.index()] > 0.0
                };
                let run = rest.iter().take_while(is_alike).count();
                (grid.moves, rest) = (grid.moves + run, &rest[run..]);
            }
        }
    }

    /// Makes all that is kept about a slot agree with the scene.
    fn review(&mut self, scene: &Scene, slot: Slot) {
        let Some(Some(Entry { area, .. })) = self.entries.get(slot.index()).copied() else { return };
        if !scene.has_area(slot) {
            self.entries[slot.index()] = None;
            return self.unlist(slot);
        } else if !area.is_enabled || !scene.is_active(slot) {
            return self.unlist(slot);
        }
        if self.homes[slot.index()].is_some() {
            return self.shift(scene, slot);
        }
        (self.spots[slot.index()].is_box, self.centred_radii[slot.index()]) = match area.shape {
            Shape::Circle(radius) => (false, if area.offset == DVec2::ZERO { radius } else { 0.0 }),
            Shape::Box(_) => (true, 0.0),
        };
        self.measure(scene, slot);
        self.list(slot);
    }

    /// Follows a node that has moved.
    #[inline(always)]
    fn shift(&mut self, scene: &Scene, slot: Slot) {
        let Some(&Some(index)) = self.homes.get(slot.index()) else { return };
        let grid = &mut self.grids[usize::from(index)];
        (grid.moves, self.has_changed) = (grid.moves + 1, true);
        if grid.loose.is_none() || self.centred_radii[slot.index()] == 0.0 {
            self.relist(scene, slot, index);
        }
    }

    /// Brings an area's spot, grid and cell up to date.
    #[inline(never)]
    fn relist(&mut self, scene: &Scene, slot: Slot, index: u16) {
        let old_reach = self.spots[slot.index()].reach;
        self.measure(scene, slot);
        let (spot, grid) = (&self.spots[slot.index()], &mut self.grids[usize::from(index)]);
        if spot.reach != old_reach {
            if grid::level_of(spot.reach) != grid.class.level {
                self.unlist(slot);
                return self.list(slot);
            }
            grid.reach = grid.reach.max(spot.reach);
        }
        if grid.loose.is_none() && grid.cell_at(spot.centre) != spot.cell {
            grid.remove(&mut self.spots, slot);
            grid.insert(&mut self.spots, slot);
        }
    }

    /// Works out where an area stands.
    #[inline(always)]
    fn measure(&mut self, scene: &Scene, slot: Slot) {
        let (spot, radius) = (&mut self.spots[slot.index()], self.centred_radii[slot.index()]);
        if radius > 0.0 {
            let (origin, scale) = scene.origin_and_scale(slot);
            (spot.centre, spot.reach) = (origin, radius * scale);
        } else if let Some(entry) = &mut self.entries[slot.index()] {
            let figure = Figure::placed(entry.area.shape, entry.area.offset, &scene.placement(slot));
            (spot.centre, spot.reach, entry.halves) = (figure.centre, figure.reach, figure.halves.unwrap_or_default());
        }
    }

    fn list(&mut self, slot: Slot) {
        let Some(Entry { area, .. }) = &self.entries[slot.index()] else { return };
        let class = Class { layer: area.layer, mask: area.mask, level: grid::level_of(self.spots[slot.index()].reach) };
        let index = *self.grid_by_class.entry(class).or_insert_with(|| {
            self.grids.push(Grid::new(class));
            self.grids.len() as u16 - 1
        });
        self.grids[usize::from(index)].insert(&mut self.spots, slot);
        (self.homes[slot.index()], self.has_changed) = (Some(index), true);
    }

    fn unlist(&mut self, slot: Slot) {
        if let Some(index) = self.homes[slot.index()].take() {
            self.grids[usize::from(index)].remove(&mut self.spots, slot);
            self.has_changed = true;
        }
    }
}
