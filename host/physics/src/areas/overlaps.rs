//! The overlaps that areas watch for, and which of them have begun and ended.

use std::collections::BTreeSet;

use neap_core::scene::{Scene, Slot};
use rustc_hash::FxHashMap;

use super::grid::Grid;
use super::{AreaError, Areas, Identity, MAX_OVERLAPS};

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

#[derive(Debug, Default)]
pub(super) struct Overlaps {
    /// By watcher and other, the last round that found them overlapping.
    known: FxHashMap<(Identity, Identity), u64>,
    round: u64,
    /// Whether each has begun, and its watcher and other. The next is last.
    events: Vec<(bool, Identity, Identity)>,
    /// The overlaps whose beginning has been handed out and whose end has not, once from each side: its slot, the
    /// area that it overlaps, and whether it is the watcher.
    told: BTreeSet<(Slot, Identity, bool)>,
    /// Scratch space.
    pairs: Vec<(Slot, Slot)>,
    near: Vec<Slot>,
}

impl Overlaps {
    fn tell(&mut self, watcher: Identity, other: Identity, has_begun: bool) -> Event {
        for side in [(watcher.slot, other, true), (other.slot, watcher, false)] {
            _ = if has_begun { self.told.insert(side) } else { self.told.remove(&side) };
        }
        Event { watcher: watcher.slot, other: other.slot, has_begun }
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
        let result = self.find_pairs(&mut overlaps.pairs, &mut overlaps.near).map(|()| self.compare(&mut overlaps));
        self.overlaps = overlaps;
        result
    }

    /// The next event about two areas that still exist. Ends come before beginnings, and each by the age of the
    /// watcher and then of the other.
    pub fn next_event(&mut self, scene: &Scene) -> Option<Event> {
        loop {
            let (has_begun, watcher, other) = self.overlaps.events.pop()?;
            // The handler of an earlier event may have switched an area off.
            let counts = |Identity { serial, slot }| {
                let entry = self.entry(scene, slot).filter(|entry| entry.serial == serial);
                entry.is_some_and(|entry| !has_begun || entry.area.is_enabled && scene.is_active(slot))
            };
            if counts(watcher) && counts(other) {
                return Some(self.overlaps.tell(watcher, other, has_begun));
            }
            self.has_changed |= self.overlaps.known.remove(&(watcher, other)).is_some();
        }
    }

    /// Ends one of the overlaps that a node is in. Call this until there is none before the node or its area goes,
    /// so that each beginning has its end.
    pub fn end_overlap(&mut self, slot: Slot) -> Option<Event> {
        let oldest = (slot, Identity { serial: 0, slot: Slot::ROOT }, false);
        let &(_, other, is_watcher) = self.overlaps.told.range(oldest..).next().filter(|first| first.0 == slot)?;
        let own = self.identity(slot);
        Some(if is_watcher { self.overlaps.tell(own, other, false) } else { self.overlaps.tell(other, own, false) })
    }

    /// Lists each watcher with each area that it overlaps.
    fn find_pairs(&self, pairs: &mut Vec<(Slot, Slot)>, near: &mut Vec<Slot>) -> Result<(), AreaError> {
        pairs.clear();
        let filled = || self.grids.iter().filter(|grid| grid.count > 0);
        for watchers in filled().filter(|grid| grid.class.mask != 0) {
            for others in filled().filter(|grid| grid.class.layer & watchers.class.mask != 0) {
                self.pair_up(watchers, others, pairs, near)?;
            }
        }
        Ok(())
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
    fn compare(&self, Overlaps { known, round, events, pairs, .. }: &mut Overlaps) {
        *round += 1;
        for &(watcher, other) in pairs.iter() {
            let pair = (self.identity(watcher), self.identity(other));
            if known.insert(pair, *round).is_none() {
                events.push((true, pair.0, pair.1));
            }
        }
        let ended = known.extract_if(|_, last_round| *last_round != *round);
        events.extend(ended.map(|((watcher, other), _)| (false, watcher, other)));
        // Going through the table takes time by its capacity, which one crowded moment must not set for good.
        if known.capacity() > 8 * known.len().max(512) {
            known.shrink_to_fit();
        }
        events.sort_unstable_by(|a, b| b.cmp(a));
    }
}
