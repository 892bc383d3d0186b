//! Making, moving and removing nodes, and walking the tree. Nothing here recurses.

use std::cmp::Ordering;

use super::journal::Change;
use super::{ALIVE, MAX_DEPTH, MAX_SLOTS, Pose, REORDERED, RESTYLED, Row, Scene, SceneError, Siblings, Slot};

impl Scene {
    /// Makes a node, as the last child of `parent`.
    pub fn create(&mut self, parent: Slot) -> Result<Slot, SceneError> {
        if self.branch_mut(parent).inherited.depth >= MAX_DEPTH {
            return Err(SceneError::TooDeep);
        }
        let slot = match self.free_slots.pop() {
            Some(slot) => slot,
            None if self.siblings.len() == MAX_SLOTS => return Err(SceneError::Full),
            None => {
                self.siblings.push(self.siblings[0]);
                Slot(self.siblings.len() as u32 - 1)
            }
        };
        let row = &mut self.rows[slot.index()];
        *row = Row { pose: Pose::IDENTITY, parent, branch: 0, sprite: 0, flags: row.flags | ALIVE };
        self.reset_in_space(slot);
        self.append(slot, parent);
        self.touch(slot, REORDERED);
        Ok(slot)
    }

    /// Removes a node and its descendants. The root stays.
    pub fn destroy(&mut self, top: Slot) {
        let mut slot = top;
        loop {
            while let Some(child) = self.first_child(slot) {
                slot = child;
            }
            let Some(parent) = self.parent(slot) else { return };
            self.free_leaf(slot);
            if slot == top {
                return;
            }
            slot = parent;
        }
    }

    /// Keeps the slots that are freed from now until the next frame unused, as drawings name nodes by slot.
    pub fn rest_freed_slots(&mut self) {
        self.resting_slots.get_or_insert_default();
    }

    pub(crate) fn reuse_freed_slots(&mut self) {
        self.free_slots.extend(self.resting_slots.take().into_iter().flatten());
    }

    fn free_leaf(&mut self, slot: Slot) {
        self.unlink(slot);
        self.clear_looks(slot);
        self.clear_space_parts(slot);
        self.set_interpolated(slot, false);
        let row = &mut self.rows[slot.index()];
        if row.branch != 0 {
            self.free_branches.push(std::mem::take(&mut row.branch));
        }
        // These two say that the slot is in `touched`, which it still is.
        row.flags &= REORDERED | RESTYLED;
        row.parent = Slot::ROOT;
        self.resting_slots.as_mut().unwrap_or(&mut self.free_slots).push(slot);
        self.journal.list(Change::Destroyed).push(slot);
    }

    /// Makes the node the last child of `parent`. It keeps its pose, so it moves with its new parent.
    pub fn set_parent(&mut self, slot: Slot, parent: Slot) -> Result<(), SceneError> {
        if self.ancestry(parent).any(|ancestor| ancestor == slot) {
            return Err(SceneError::Cycle);
        }
        let deepest = self.subtree(slot).map(|node| self.depth(node)).max().unwrap_or_default();
        if self.depth(parent) + 1 + (deepest - self.depth(slot)) > MAX_DEPTH {
            return Err(SceneError::TooDeep);
        }
        self.unlink(slot);
        self.append(slot, parent);
        self.pose_mut(slot);
        self.inherit_downward(slot, true);
        Ok(())
    }

    fn append(&mut self, slot: Slot, parent: Slot) {
        let branch = self.branch_mut(parent);
        let previous = std::mem::replace(&mut branch.last_child, slot);
        match previous.link() {
            Some(previous) => self.siblings[previous.index()].next = slot,
            None => branch.first_child = slot,
        }
        self.siblings[slot.index()] = Siblings { previous, next: Slot::ROOT, rank: self.next_rank };
        self.next_rank += 1;
        self.rows[slot.index()].parent = parent;
    }

    fn unlink(&mut self, slot: Slot) {
        let (Siblings { previous, next, .. }, parent) = (self.siblings[slot.index()], self.rows[slot.index()].parent);
        match previous.link() {
            Some(previous) => self.siblings[previous.index()].next = next,
            None => self.branch_mut(parent).first_child = next,
        }
        match next.link() {
            Some(next) => self.siblings[next.index()].previous = previous,
            None => self.branch_mut(parent).last_child = previous,
        }
    }

    /// Only the root has none.
    #[inline]
    pub fn parent(&self, slot: Slot) -> Option<Slot> {
        slot.link().map(|slot| self.rows[slot.index()].parent)
    }

    /// The node's oldest child.
    #[inline]
    pub fn first_child(&self, slot: Slot) -> Option<Slot> {
        self.branch(slot)?.first_child.link()
    }

    /// The next child of the node's parent.
    #[inline]
    pub fn next_sibling(&self, slot: Slot) -> Option<Slot> {
        self.siblings[slot.index()].next.link()
    }

    /// The node, its parent, and so on to the root.
    pub fn ancestry(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        std::iter::successors(Some(slot), |&slot| self.parent(slot))
    }

    /// The node after `slot` in tree order, within the subtree of `top`.
    #[inline]
    pub fn next_in_subtree(&self, slot: Slot, top: Slot) -> Option<Slot> {
        self.first_child(slot)
            .or_else(|| self.ancestry(slot).take_while(|&node| node != top).find_map(|node| self.next_sibling(node)))
    }

    /// The node and its descendants in tree order: each parent before its children.
    pub fn subtree(&self, top: Slot) -> impl Iterator<Item = Slot> {
        std::iter::successors(Some(top), move |&slot| self.next_in_subtree(slot, top))
    }

    /// How many ancestors the node has.
    #[inline]
    pub fn depth(&self, slot: Slot) -> u32 {
        slot.link().map_or(0, |slot| self.parent_branch(slot).inherited.depth + 1)
    }

    /// Which of two nodes comes first in tree order.
    #[inline]
    pub fn tree_order(&self, mut a: Slot, mut b: Slot) -> Ordering {
        let parent = |slot: Slot| self.rows[slot.index()].parent;
        let mut if_related = Ordering::Equal;
        if parent(a) != parent(b) {
            let (depth_a, depth_b) = (self.depth(a), self.depth(b));
            if_related = depth_a.cmp(&depth_b);
            (depth_b..depth_a).for_each(|_| a = parent(a));
            (depth_a..depth_b).for_each(|_| b = parent(b));
            while parent(a) != parent(b) {
                (a, b) = (parent(a), parent(b));
            }
        }
        self.siblings[a.index()].rank.cmp(&self.siblings[b.index()].rank).then(if_related)
    }
}
