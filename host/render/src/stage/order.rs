//! Draw order. The list stays sorted from frame to frame, and only what changed is merged back in.

use std::cmp::Ordering;

use neap_core::scene::{Scene, Slot};

/// What decides when a node is drawn.
#[derive(Debug, Clone, Copy)]
pub struct Depth {
    slot: Slot,
    layer: i32,
    /// As an [`ordinal`], like `y`.
    z: i64,
    /// The y-sort group, and the world y of the node's anchor in it.
    group: Option<Slot>,
    y: i64,
}

impl Depth {
    #[inline]
    pub fn of(scene: &Scene, slot: Slot) -> Depth {
        let inherited = scene.inherited(slot);
        let (group, anchor) = inherited.y_sort.unzip();
        let y = anchor.map_or(0, |anchor| ordinal(scene.placement(anchor).origin.y));
        Depth { slot, layer: inherited.layer, z: ordinal(inherited.z), group, y }
    }

    /// A total order, since the nodes of a group are next to each other in tree order.
    #[inline]
    pub fn compare(&self, other: &Depth, scene: &Scene) -> Ordering {
        self.compare_groups(other, scene)
            .then(self.y.cmp(&other.y))
            .then_with(|| scene.tree_order(self.slot, other.slot))
    }

    /// As [`Depth::compare`], but nodes are equal if it takes their y to tell them apart.
    #[inline]
    fn compare_groups(&self, other: &Depth, scene: &Scene) -> Ordering {
        match (self.layer, self.z).cmp(&(other.layer, other.z)) {
            Ordering::Equal if self.group.is_none() || self.group != other.group => {
                scene.tree_order(self.slot, other.slot)
            }
            order => order,
        }
    }

    /// How many of the seats in `sorted` are drawn no later than this. It is quickest near their end.
    #[inline]
    pub fn position(&self, sorted: &[u32], slots: &[Slot], scene: &Scene) -> usize {
        let is_before = |&seat: &u32| Depth::of(scene, slots[seat as usize]).compare(self, scene).is_le();
        let (mut end, mut step) = (sorted.len(), 1);
        while end >= step && !is_before(&sorted[end - step]) {
            (end, step) = (end - step, step * 2);
        }
        let start = (end + 1).saturating_sub(step);
        start + sorted[start..end].partition_point(is_before)
    }
}

/// A whole number that sorts as `number` does. NaN has a place too, and the two zeros are equal.
#[inline]
fn ordinal(number: f64) -> i64 {
    let size = number.abs().to_bits() as i64;
    if number < 0.0 { -size } else { size }
}

/// Sorts as by [`Depth::compare`], but in steps: a y-sort group that moves is then sorted by one whole number.
fn sort(entries: &mut [(Depth, u32)], scene: &Scene) {
    entries.sort_unstable_by(|(a, _), (b, _)| a.compare_groups(b, scene));
    for group in entries.chunk_by_mut(|(a, _), (b, _)| a.group.is_some() && a.compare_groups(b, scene).is_eq()) {
        // Stable, so nodes that stand level tend to stay in tree order; cached, so only small pairs are shuffled.
        group.sort_by_cached_key(|(depth, _)| depth.y);
        for level in group.chunk_by_mut(|(a, _), (b, _)| a.y == b.y) {
            level.sort_unstable_by(|(a, _), (b, _)| scene.tree_order(a.slot, b.slot));
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Standing {
    Out,
    /// Its entry in `sorted` is right.
    Sorted,
    /// It is in `waiting`, and any entry in `sorted` is void.
    Waiting,
}

/// Seats in draw order.
#[derive(Default)]
pub struct Order {
    sorted: Vec<u32>,
    /// May hold a seat twice, or one that has left since.
    waiting: Vec<u32>,
    /// By seat.
    standings: Vec<Standing>,
    has_void_entries: bool,
}

impl Order {
    /// As of the last [`Order::settle`].
    pub fn seats(&self) -> &[u32] {
        &self.sorted
    }

    /// Adds a seat, or notes that its depth may have changed.
    #[inline]
    pub fn place(&mut self, seat: u32) {
        if self.standings.len() <= seat as usize {
            self.standings.resize(seat as usize + 1, Standing::Out);
        }
        if self.change(seat, Standing::Waiting) != Standing::Waiting {
            self.waiting.push(seat);
        }
    }

    pub fn remove(&mut self, seat: u32) {
        self.change(seat, Standing::Out);
    }

    fn change(&mut self, seat: u32, standing: Standing) -> Standing {
        let old = std::mem::replace(&mut self.standings[seat as usize], standing);
        self.has_void_entries |= old == Standing::Sorted;
        old
    }

    /// Sorts, and tells whether there was anything to do. `slots` gives each seat's node.
    pub fn settle(&mut self, slots: &[Slot], scene: &Scene) -> bool {
        let had_void_entries = std::mem::take(&mut self.has_void_entries);
        if had_void_entries {
            self.sorted.retain(|&seat| self.standings[seat as usize] == Standing::Sorted);
        }
        let mut new = Vec::with_capacity(self.waiting.len());
        for seat in self.waiting.drain(..) {
            if self.standings[seat as usize] == Standing::Waiting {
                self.standings[seat as usize] = Standing::Sorted;
                new.push((Depth::of(scene, slots[seat as usize]), seat));
            }
        }
        sort(&mut new, scene);
        // Merged from the back, where new nodes usually go, and in place.
        let mut unmerged = self.sorted.len();
        self.sorted.resize(unmerged + new.len(), 0);
        for (earlier, (depth, seat)) in new.iter().enumerate().rev() {
            let position = depth.position(&self.sorted[..unmerged], slots, scene);
            self.sorted.copy_within(position..unmerged, position + earlier + 1);
            self.sorted[position + earlier] = *seat;
            unmerged = position;
        }
        had_void_entries || !new.is_empty()
    }
}
