//! Counts, and the assets that an asset needs.
//!
//! While an asset has a count of its own, it borrows everything that it needs, directly or through others. Being
//! borrowed keeps an asset in memory but makes it borrow nothing, so assets that need each other in a ring are all
//! idle once the last count from outside is gone.

use rustc_hash::FxHashSet;

use super::{AssetError, AssetId, Assets};

impl Assets {
    /// Like [`load`](Self::load), and loads all that the asset needs too. One of those that cannot be loaded is left
    /// out, and gives its error to whoever uses it.
    pub fn load_with_needs(&mut self, path: &str) -> Result<AssetId, AssetError> {
        let id = self.load(path)?;
        self.load_needs(id);
        Ok(id)
    }

    /// How many counts are held on the asset, by its users and by the held assets that need it.
    pub fn count(&self, id: AssetId) -> u64 {
        self.asset(id).count + self.asset(id).lent
    }

    /// Takes a count, which keeps the asset and what it needs from being evicted.
    pub fn retain(&mut self, id: AssetId) {
        self.update(id, |asset| asset.count += 1);
        if self.asset(id).count == 1 {
            self.borrow_needs(id);
        }
    }

    /// Gives a count back. One too many is ignored.
    pub fn release(&mut self, id: AssetId) {
        self.update(id, |asset| asset.count = asset.count.saturating_sub(1));
        if self.asset(id).count == 0 {
            self.borrow_needs(id);
        }
    }

    pub(super) fn load_needs(&mut self, id: AssetId) {
        let mut has_held_changed = false;
        self.reach(id, |assets, id| {
            let paths: Vec<_> = assets.asset(id).sources.needs().cloned().collect();
            let needs: Vec<_> = paths.iter().filter_map(|path| assets.load_if_known(path)).collect();
            has_held_changed |= assets.count(id) > 0 && assets.asset(id).needs != needs;
            assets.assets[id.0 as usize].needs = needs;
        });
        if has_held_changed {
            self.ids().for_each(|id| self.borrow_needs(id));
        }
    }

    /// Does not read a file only to say that no loader takes it.
    fn load_if_known(&mut self, path: &str) -> Option<AssetId> {
        self.recipe(path).and_then(|_| self.load(path).ok())
    }

    /// Makes what the asset borrows agree with its count and its needs.
    fn borrow_needs(&mut self, id: AssetId) {
        let is_borrowing = self.asset(id).count > 0 && !self.asset(id).needs.is_empty();
        let borrowed = if is_borrowing { self.reach(id, |_, _| {}) } else { Vec::new() };
        borrowed.iter().for_each(|&need| self.update(need, |asset| asset.lent += 1));
        for need in std::mem::replace(&mut self.assets[id.0 as usize].borrowed, borrowed) {
            self.update(need, |asset| asset.lent -= 1);
        }
    }

    /// The other assets that `id` needs, directly or not. Each, and `id`, is visited before its needs are read.
    fn reach(&mut self, id: AssetId, mut visit: impl FnMut(&mut Self, AssetId)) -> Vec<AssetId> {
        let (mut found, mut seen, mut at) = (vec![id], FxHashSet::from_iter([id]), 0);
        while let Some(&next) = found.get(at) {
            visit(self, next);
            found.extend(self.asset(next).needs.iter().filter(|&&need| seen.insert(need)));
            at += 1;
        }
        found.split_off(1)
    }
}
