//! The overlaps that areas watch for, and which of them have begun and ended.

use std::collections::BTreeSet;

use neap_core::scene::{Scene, Slot};

use super::grid::Grid;
use super::sieve::Sieve;
use super::{AreaError, Areas, Identity, MAX_OVERLAPS};

/// A sieve is made only of areas that the crowd outnumbers this many times.
const CROWD_RATIO: usize = 16;

/// An overlap has begun or ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Event {
    /// The node whose mask has the other's layer.
    pub watcher: Slot,
    /// The node that it overlaps.
    pub other: Slot,
    /// False if it has ended.
    pub has_begun: bool,
}

/// An overlap that the last round found.
#[derive(Debug, Clone, Copy)]
struct Known {
    watcher: Identity,
    other: Identity,
    /// Whether its beginning was dropped, so that the next round takes it for new.
    is_forgotten: bool,
}

impl Known {
    #[inline(always)]
    fn key(&self) -> u64 {
        key_of(self.watcher.slot, self.other.slot)
    }
}

#[inline(always)]
fn key_of(watcher: Slot, other: Slot) -> u64 {
    (other.index() as u64) << 32 | watcher.index() as u64
}

#[derive(Debug, Default)]
pub(super) struct Overlaps {
    /// In the order of their keys.
    known: Vec<Known>,
    /// Whether each has begun, its watcher and other, and whether it was handed out ahead of its turn. The next is last.
    events: Vec<(bool, Identity, Identity, bool)>,
    /// The overlaps whose beginning has been handed out and whose end has not, once from each side: its slot, the
    /// area that it overlaps, and whether it is the watcher.
    told: BTreeSet<(Slot, Identity, bool)>,
    /// Scratch space.
    pairs: Vec<(Slot, Slot)>,
    near: Vec<Slot>,
    sieve: Sieve,
    earlier: Vec<Known>,
}

impl Overlaps {
    fn tell(&mut self, watcher: Identity, other: Identity, has_begun: bool) -> Event {
        for side in [(watcher.slot, other, true), (other.slot, watcher, false)] {
            _ = if has_begun { self.told.insert(side) } else { self.told.remove(&side) };
        }
        Event { watcher: watcher.slot, other: other.slot, has_begun }
    }

    /// Gives whether the overlap was known.
    fn forget(&mut self, watcher: Identity, other: Identity) -> bool {
        let index = self.known.binary_search_by_key(&key_of(watcher.slot, other.slot), Known::key).ok();
        let known = index.map(|index| &mut self.known[index]);
        let same = known.filter(|known| (known.watcher, known.other) == (watcher, other));
        same.is_some_and(|known| !std::mem::replace(&mut known.is_forgotten, true))
    }

    /// Hands out a beginning ahead of its turn, if it is waiting.
    fn hasten(&mut self, watcher: Identity, other: Identity) -> Option<Event> {
        let index = self.events.binary_search_by(|event| (true, watcher, other, false).cmp(event)).ok()?;
        self.events[index].3 = true;
        Some(self.tell(watcher, other, true))
    }
}

impl Areas {
    /// Finds the overlaps that have begun and ended, unless events of the last call are still waiting.
    pub fn detect(&mut self, scene: &mut Scene) -> Result<(), AreaError> {
        self.follow(scene);
        if !self.overlaps.events.is_empty() || !std::mem::take(&mut self.has_changed) {
            return Ok(());
        }
        let mut overlaps = std::mem::take(&mut self.overlaps);
        let result = loop {
            while self.choose_cells(scene) {}
            match self.find_pairs(scene, &mut overlaps) {
                Ok(Some(outgrown)) => _ = self.use_cells(scene, outgrown),
                result => break result.map(|_| self.compare(&mut overlaps)),
            }
        };
        (self.overlaps, self.has_changed) = (overlaps, false);
        result
    }

    /// The next event about two areas that still exist. Ends come before beginnings, and each by the age of the
    /// watcher and then of the other.
    pub fn next_event(&mut self, scene: &Scene) -> Option<Event> {
        loop {
            let (has_begun, watcher, other, is_told) = self.overlaps.events.pop()?;
            // The handler of an earlier event may have switched an area off.
            let counts = |Identity { serial, slot }| {
                let entry = self.entry(scene, slot).filter(|_| self.serials[slot.index()] == serial);
                entry.is_some_and(|entry| !has_begun || entry.area.is_enabled && scene.is_active(slot))
            };
            if !is_told && counts(watcher) && counts(other) {
                return Some(self.overlaps.tell(watcher, other, has_begun));
            }
            self.has_changed |= self.overlaps.forget(watcher, other);
        }
    }

    /// Ends one of the overlaps that a node is in. Call this until there is none before the node or its area goes,
    /// so that each beginning has its end. If two areas watch each other and only one has heard of it, the other's
    /// beginning comes first.
    pub fn end_overlap(&mut self, slot: Slot) -> Option<Event> {
        let oldest = (slot, Identity { serial: 0, slot: Slot::ROOT }, false);
        let &(_, other, is_watcher) = self.overlaps.told.range(oldest..).next().filter(|first| first.0 == slot)?;
        let own = self.identity(slot);
        let (watcher, other) = if is_watcher { (own, other) } else { (other, own) };
        self.overlaps.hasten(other, watcher).or_else(|| Some(self.overlaps.tell(watcher, other, false)))
    }

    /// Leaves a grid without cells only if it is a crowd beside each that it meets, and moves enough for that to pay.
    /// Gives whether it has listed areas anew, which may have taken some to other grids.
    fn choose_cells(&mut self, scene: &Scene) -> bool {
        let mut has_listed = false;
        for index in 0..self.grids.len() {
            let Grid { class, count, .. } = self.grids[index];
            if count == 0 {
                continue;
            }
            let (mut passes, mut is_crowd) = (0, true);
            for grid in self.grids.iter().filter(|grid| grid.count > 0) {
                let ways =
                    usize::from(grid.class.layer & class.mask != 0) + usize::from(class.layer & grid.class.mask != 0);
                passes += ways;
                is_crowd &= ways == 0 || grid.count * CROWD_RATIO <= count;
            }
            if !is_crowd || self.grids[index].reckon(&mut self.spots, passes) {
                has_listed |= self.use_cells(scene, index);
            }
        }
        has_listed
    }

    /// Lists each watcher with each area that it overlaps, or gives a grid with no cells whose areas have outgrown it.
    fn find_pairs(&self, scene: &Scene, overlaps: &mut Overlaps) -> Result<Option<usize>, AreaError> {
        let Overlaps { pairs, near, sieve, .. } = overlaps;
        pairs.clear();
        let filled = || self.grids.iter().filter(|grid| grid.count > 0);
        for watchers in filled().filter(|grid| grid.class.mask != 0) {
            for others in filled().filter(|grid| grid.class.layer & watchers.class.mask != 0) {
                let crowd_watches = watchers.loose.is_some();
                let (few, crowd) = if crowd_watches { (others, watchers) } else { (watchers, others) };
                let Some(loose) = &crowd.loose else {
                    self.pair_up(watchers, others, pairs, near)?;
                    continue;
                };
                let test = |of_crowd: Slot, of_few: Slot| {
                    let are_circles =
                        self.centred_radii[of_crowd.index()] > 0.0 && self.centred_radii[of_few.index()] > 0.0;
                    if are_circles || self.present_figure(scene, of_crowd).overlaps(&self.figure(of_few)) {
                        pairs.push(if crowd_watches { (of_crowd, of_few) } else { (of_few, of_crowd) });
                    }
                    if pairs.len() > MAX_OVERLAPS { Err(AreaError::TooManyOverlaps) } else { Ok(()) }
                };
                sieve.fill(&self.spots, few, crowd.reach);
                if !sieve.pass(loose, |slot| self.present_circle(scene, slot), test)? {
                    return Ok(Some(self.grid_by_class[&crowd.class].into()));
                }
            }
        }
        Ok(None)
    }

    fn pair_up(
        &self,
        watchers: &Grid,
        others: &Grid,
        pairs: &mut Vec<(Slot, Slot)>,
        near: &mut Vec<Slot>,
    ) -> Result<(), AreaError> {
        let watchers_search = others.cost_for(watchers) <= watchers.cost_for(others);
        let (searchers, searched) = if watchers_search { (watchers, others) } else { (others, watchers) };
        for searcher in searchers.members() {
            let figure = self.figure(searcher);
            near.clear();
            searched.gather(&self.spots, figure.centre, figure.reach, near);
            let hits = near.iter().filter(|&&slot| slot != searcher && self.figure(slot).overlaps(&figure));
            pairs.extend(hits.map(|&slot| if watchers_search { (searcher, slot) } else { (slot, searcher) }));
            if pairs.len() > MAX_OVERLAPS {
                return Err(AreaError::TooManyOverlaps);
            }
        }
        Ok(())
    }

    /// Turns the differences between this round's pairs and the last's into events.
    fn compare(&self, Overlaps { known, earlier, events, pairs, .. }: &mut Overlaps) {
        pairs.sort_unstable_by_key(|&(watcher, other)| key_of(watcher, other));
        std::mem::swap(known, earlier);
        known.clear();
        // In a loop of their own, the reads overlap.
        known.extend(pairs.iter().map(|&(watcher, other)| Known {
            watcher: self.identity(watcher),
            other: self.identity(other),
            is_forgotten: false,
        }));
        let end = |old: &Known| (!old.is_forgotten).then_some((false, old.watcher, old.other, false));
        let mut rest = earlier.as_slice();
        for new in known.iter() {
            let mut is_new = true;
            while let [old, later @ ..] = rest
                && is_new
                && old.key() <= new.key()
            {
                rest = later;
                is_new = old.is_forgotten || (old.watcher, old.other) != (new.watcher, new.other);
                if is_new {
                    events.extend(end(old));
                }
            }
            if is_new {
                events.push((true, new.watcher, new.other, false));
            }
        }
        events.extend(rest.iter().filter_map(end));
        events.sort_unstable_by(|a, b| b.cmp(a));
    }
}
