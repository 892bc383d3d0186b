//! Turning marks into world placements and journal entries.

use glam::{DAffine2, DVec2, Mat2, Vec2};

use super::journal::Change;
use super::pose::direction;
use super::{ALIVE, Branch, Changes, Cursor, PAGE_BITS, Placement, REORDERED, RESTYLED, Row, Scene, Slot};
use crate::vectors::prefetch;

pub(super) const MARKED: u8 = 1;
/// During a flush: the branch has been placed, but perhaps before its parent; and it has been, with all below it.
const PLACED_ALONE: u8 = 2;
const PLACED: u8 = 3;
const PAGE: usize = 1 << PAGE_BITS;

impl Scene {
    /// From the node's space to the world's, as of the last flush for its ancestors.
    #[inline]
    pub fn placement(&self, slot: Slot) -> Placement {
        let row = &self.rows[slot.index()];
        self.in_world(slot, row, Placement::of(&row.pose))
    }

    /// The alpha of the node's [`Scene::placement`].
    #[inline(always)]
    pub fn world_alpha(&self, slot: Slot) -> f32 {
        let Row { pose, parent, .. } = &self.rows[slot.index()];
        let above = if *parent == Slot::ROOT { 1.0 } else { self.parent_branch(slot).placement.alpha };
        above * (pose.alpha as f32).clamp(0.0, 1.0)
    }

    /// The origin of the node's [`Scene::placement`], and the length of its longer axis. It needs no sine unless an
    /// ancestor is turned or scaled.
    #[inline(always)]
    pub fn origin_and_scale(&self, slot: Slot) -> (DVec2, f64) {
        let Row { pose, parent, .. } = &self.rows[slot.index()];
        let (origin, scale_x, scale_y) = (DVec2::new(pose.x, pose.y), pose.scale_x.abs(), pose.scale_y.abs());
        let scale = if scale_x > scale_y { scale_x } else { scale_y };
        if *parent == Slot::ROOT {
            return (origin, scale);
        }
        let above = &self.parent_branch(slot).placement;
        if above.axes == Mat2::IDENTITY { (above.origin + origin, scale) } else { self.turned_origin_and_scale(slot) }
    }

    fn turned_origin_and_scale(&self, slot: Slot) -> (DVec2, f64) {
        let Placement { origin, axes, .. } = self.placement(slot);
        let axes = axes.as_dmat2();
        (origin, axes.x_axis.length_squared().max(axes.y_axis.length_squared()).sqrt())
    }

    /// Visits the [`Scene::placement`] of each of `slots`. For many nodes this is the faster way.
    #[inline(always)]
    pub fn for_each_placement(&self, slots: &[Slot], mut visit: impl FnMut(Slot, Placement)) {
        const BATCH: usize = 64;
        let (mut angles, mut cosines, mut sines) = ([0.0; BATCH], [0.0; BATCH], [0.0; BATCH]);
        let rows = &*self.rows;
        angles.iter_mut().zip(slots).for_each(|(angle, slot)| *angle = rows[slot.index()].pose.rotation);
        for (number, batch) in slots.chunks(BATCH).enumerate() {
            // In a loop of their own, the sines are worked out several at once.
            for index in 0..batch.len() {
                Vec2 { x: cosines[index], y: sines[index] } = direction(angles[index]);
            }
            for (index, &slot) in batch.iter().enumerate() {
                // Later batches' rows come from memory while this one's are worked on.
                if let Some(ahead) = slots.get((number + 2) * BATCH + index) {
                    prefetch(rows, ahead.index());
                }
                if let Some(ahead) = slots.get((number + 1) * BATCH + index) {
                    angles[index] = rows[ahead.index()].pose.rotation;
                }
                let row = &rows[slot.index()];
                let local = Placement::turned(&row.pose, Vec2::new(cosines[index], sines[index]));
                visit(slot, self.in_world(slot, row, local));
            }
        }
    }

    #[inline(always)]
    fn in_world(&self, slot: Slot, row: &Row, local: Placement) -> Placement {
        if row.parent == Slot::ROOT { local } else { self.parent_branch(slot).placement.holding(&local) }
    }

    /// From the node's space to the world's, in full precision and with no need for a flush.
    pub fn exact_transform(&self, slot: Slot) -> DAffine2 {
        let poses = self.ancestry(slot).filter_map(Slot::link).map(|node| self.pose(node).to_affine());
        poses.reduce(|below, above| above * below).unwrap_or_default()
    }

    /// The sum of the rotations from the root down; each mirrored ancestor reverses those below it.
    pub fn world_rotation(&self, slot: Slot) -> f64 {
        self.ancestry(slot)
            .map(|node| self.pose(node))
            .fold(0.0, |below, pose| pose.rotation + if pose.scale_x * pose.scale_y < 0.0 { -below } else { below })
    }

    /// Flushes, and gives what changed since `cursor` last read, with the scene to look it up in.
    pub fn read_changes(&mut self, cursor: &Cursor) -> (Changes<'_>, &Scene) {
        self.flush();
        let unread = self.journal.advance(cursor);
        (self.journal.changes(unread), self)
    }

    /// Forgets the changes that nobody is waiting to read.
    pub(crate) fn trim_journal(&mut self) {
        self.journal.trim(self.node_count());
    }

    /// Brings placements and the journal up to date. Its cost follows what changed.
    pub fn flush(&mut self) {
        self.trim_journal();
        for slot in self.touched.drain(..) {
            let flags = &mut self.rows[slot.index()].flags;
            if *flags & ALIVE != 0 {
                self.journal
                    .list(if *flags & REORDERED != 0 { Change::Reordered } else { Change::Restyled })
                    .push(slot);
            }
            *flags &= !(REORDERED | RESTYLED);
        }
        let mut moved = std::mem::take(self.journal.list(Change::Moved));
        let first_new = moved.len();
        self.collect_marked(&mut moved);
        // With no branch but the root's, every node is a leaf, and their rows need not be read.
        if self.branches.len() - self.free_branches.len() > 1 {
            self.move_descendants(&mut moved, first_new);
        }
        *self.journal.list(Change::Moved) = moved;
    }

    /// Lists the marked slots in rising order, and clears all marks.
    fn collect_marked(&mut self, moved: &mut Vec<Slot>) {
        let page_count = self.slot_bound().div_ceil(PAGE).next_multiple_of(8);
        let (page_marks, marks) = (&mut self.page_marks[..page_count], self.marks.as_chunks_mut::<PAGE>().0);
        take_marks(page_marks, |page| {
            let first = (page * PAGE) as u32;
            if marks[page] == [MARKED; PAGE] {
                marks[page] = [0; PAGE];
                moved.extend((first..first + PAGE as u32).map(Slot));
            } else {
                take_marks(&mut marks[page], |offset| moved.push(Slot(first + offset as u32)));
            }
        });
    }

    /// Updates the placements below each node in `moved[first_new..]`, and lists the nodes there once.
    ///
    /// A parent's slot is usually lower than its children's, so one pass in rising order places most branches, and reads
    /// memory in order. A branch that it misses, or places before its parent, is then placed with its whole subtree.
    fn move_descendants(&mut self, moved: &mut Vec<Slot>, first_new: usize) {
        let marked = first_new..moved.len();
        let Some(first_branch) = marked.clone().find(|&index| self.rows[moved[index].index()].branch != 0) else {
            return;
        };
        // The marks serve here to tell which nodes are listed, and how far they are done.
        moved[first_new..].iter().for_each(|slot| self.marks[slot.index()] = MARKED);
        let mut tops = std::mem::take(&mut self.moved_branches);
        for index in first_branch..marked.end {
            let slot = moved[index];
            if self.rows[slot.index()].branch == 0 {
                continue;
            }
            self.marks[slot.index()] = PLACED_ALONE;
            let mut next = self.place_branch(slot).first_child.link();
            while let Some(child) = next {
                let mark = self.marks[child.index()];
                if mark == 0 {
                    self.marks[child.index()] = MARKED;
                    moved.push(child);
                }
                if mark != MARKED && self.rows[child.index()].branch != 0 {
                    tops.push((self.depth(child), child));
                }
                next = self.next_sibling(child);
            }
        }
        tops.sort_unstable();
        for (_, top) in tops.drain(..) {
            let mut next = (self.marks[top.index()] != PLACED).then_some(top);
            while let Some(slot) = next {
                if std::mem::replace(&mut self.marks[slot.index()], PLACED) == 0 {
                    moved.push(slot);
                }
                if self.rows[slot.index()].branch != 0 {
                    self.place_branch(slot);
                }
                next = self.next_in_subtree(slot, top);
            }
        }
        moved[first_new..].iter().for_each(|slot| self.marks[slot.index()] = 0);
        self.moved_branches = tops;
    }

    /// Brings the placement of a node that has a branch up to date with its parent's.
    #[inline(always)]
    fn place_branch(&mut self, slot: Slot) -> &Branch {
        if self.has_space() {
            self.place_branch_in_space(slot);
        }
        let row = &self.rows[slot.index()];
        let placement = self.in_world(slot, row, Placement::of(&row.pose));
        let branch = &mut self.branches[row.branch as usize];
        branch.placement = placement;
        branch
    }
}

/// Visits the index of each mark that is set, and clears it. The length is a multiple of 8.
#[inline]
fn take_marks(marks: &mut [u8], mut visit: impl FnMut(usize)) {
    for (word_index, word) in marks.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let mut bits = u64::from_le_bytes(*word);
        if bits != 0 {
            *word = [0; 8];
        }
        while bits != 0 {
            visit(word_index * 8 + bits.trailing_zeros() as usize / 8);
            bits &= bits - 1;
        }
    }
}
