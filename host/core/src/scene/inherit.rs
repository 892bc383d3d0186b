//! What a node passes down to its subtree, other than its pose. It is kept up to date at once.

use super::{REORDERED, Scene, Slot};

/// The most that time scales multiply up to, which bounds the fixed steps and timers of one frame.
const MAX_TIME_SCALE: f64 = 1000.0;

/// A node's own settings.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Settings {
    /// Whether the subtree is drawn.
    pub visible: bool,
    /// Whether the subtree is drawn and runs.
    pub active: bool,
    /// Whether the subtree's time stands still.
    pub paused: bool,
    /// Whether its children are drawn in order of their world y, each with its own subtree.
    pub y_sort: bool,
    /// The parent's layer if absent.
    pub layer: Option<i32>,
    /// Added to the parent's.
    pub z_index: f64,
    /// Multiplies the parent's.
    pub time_scale: f64,
}

impl Settings {
    /// A new node's settings.
    pub const DEFAULT: Settings = Settings {
        visible: true,
        active: true,
        paused: false,
        y_sort: false,
        layer: None,
        z_index: 0.0,
        time_scale: 1.0,
    };
}

/// A node's settings combined with those of its ancestors.
///
/// Nodes are drawn by `layer`, then `z`. Ties between nodes of one y-sort group go to the world y
/// of their anchors, and all remaining ties to tree order.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Inherited {
    /// It and all its ancestors are visible and active.
    pub shown: bool,
    /// It and all its ancestors are active.
    pub active: bool,
    /// The nearest layer that is set, or 0.
    pub layer: i32,
    /// The sum of the z indices. Never NaN.
    pub z: f64,
    /// The product of the time scales; absent while it is paused or inactive.
    pub rate: Option<f64>,
    /// Below a y-sorting node: the group, which is the outermost such ancestor, and the anchor, which
    /// is the child of the nearest one that is or holds this node.
    pub y_sort: Option<(Slot, Slot)>,
    pub(super) depth: u32,
}

impl Inherited {
    pub(super) const ROOT: Inherited =
        Inherited { shown: true, active: true, layer: 0, z: 0.0, rate: Some(1.0), y_sort: None, depth: 0 };
}

impl Scene {
    /// The node's own settings.
    #[inline]
    pub fn settings(&self, slot: Slot) -> &Settings {
        self.branch(slot).map_or(&Settings::DEFAULT, |branch| &branch.settings)
    }

    /// Changes the node's own settings. The root's stay as they are.
    pub fn set_settings(&mut self, slot: Slot, settings: Settings) {
        let old = *self.settings(slot);
        if settings != old && slot != Slot::ROOT {
            self.branch_mut(slot).settings = settings;
            let only_time = Settings { paused: old.paused, time_scale: old.time_scale, ..settings } == old;
            self.retimings += u64::from(only_time);
            self.inherit_downward(slot, !only_time);
        }
    }

    /// How often a node's pause or time scale alone has changed, which the journal does not list.
    pub fn retimings(&self) -> u64 {
        self.retimings
    }

    /// The node's settings combined with those of its ancestors.
    #[inline]
    pub fn inherited(&self, slot: Slot) -> Inherited {
        self.branch(slot).map_or_else(|| self.combine(slot, &Settings::DEFAULT), |branch| branch.inherited)
    }

    /// Whether the node and all its ancestors are active.
    pub fn is_active(&self, slot: Slot) -> bool {
        self.inherited(slot).active
    }

    #[inline]
    fn combine(&self, slot: Slot, own: &Settings) -> Inherited {
        let branch = self.parent_branch(slot);
        let above = &branch.inherited;
        let y_sort = match branch.settings.y_sort {
            true => Some((above.y_sort.map_or(self.rows[slot.index()].parent, |(group, _)| group), slot)),
            false => above.y_sort,
        };
        Inherited {
            shown: above.shown && own.visible && own.active,
            active: above.active && own.active,
            layer: own.layer.unwrap_or(above.layer),
            z: (above.z + own.z_index).clamp(f64::MIN, f64::MAX),
            rate: above
                .rate
                .filter(|_| own.active && !own.paused)
                .map(|rate| (rate * own.time_scale).min(MAX_TIME_SCALE)),
            y_sort,
            depth: above.depth + 1,
        }
    }

    pub(super) fn inherit_downward(&mut self, top: Slot, reorders: bool) {
        let mut next = Some(top);
        while let Some(slot) = next {
            if let Some(branch) = self.branch(slot) {
                self.branch_mut(slot).inherited = self.combine(slot, &branch.settings);
            }
            if reorders {
                self.touch(slot, REORDERED);
            }
            next = self.next_in_subtree(slot, top);
        }
    }
}
