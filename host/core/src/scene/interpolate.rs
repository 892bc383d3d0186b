//! Drawing nodes between two fixed steps.

use rustc_hash::FxHashMap;

use super::{INTERPOLATED, Pose, Scene, Slot};

/// Position, rotation and scale.
type Motion = [f64; 5];

#[derive(Debug, Default, Clone, Copy)]
struct Track {
    /// Where the node was when the running fixed step began.
    start: Option<Motion>,
    /// What the last fixed step added. Moves made outside a step are not in it, so they show at once.
    change: Motion,
    /// The true pose, while the drawn one stands in for it.
    true_pose: Option<Pose>,
}

#[derive(Debug, Default)]
pub(super) struct Steps(FxHashMap<Slot, Track>);

fn motion(pose: &Pose) -> Motion {
    [pose.x, pose.y, pose.rotation, pose.scale_x, pose.scale_y]
}

impl Scene {
    /// Whether the node is drawn between fixed steps.
    pub fn is_interpolated(&self, slot: Slot) -> bool {
        self.has_flag(slot, INTERPOLATED)
    }

    /// Sets whether the node is drawn between fixed steps.
    pub fn set_interpolated(&mut self, slot: Slot, on: bool) {
        match (self.is_interpolated(slot), on) {
            (false, true) => _ = self.steps.0.insert(slot, Track::default()),
            (true, false) => _ = self.steps.0.remove(&slot),
            _ => {}
        }
        self.set_flag(slot, INTERPOLATED, on);
    }

    /// Notes where interpolated nodes are.
    pub fn begin_fixed_step(&mut self) {
        for (slot, track) in &mut self.steps.0 {
            track.start = Some(motion(&self.rows[slot.index()].pose));
        }
    }

    /// Notes how far interpolated nodes went.
    pub fn end_fixed_step(&mut self) {
        use std::f64::consts::{PI, TAU};
        for (slot, track) in &mut self.steps.0 {
            let end = motion(&self.rows[slot.index()].pose);
            let start = track.start.take().unwrap_or(end);
            track.change = std::array::from_fn(|field| end[field] - start[field]);
            // An angle that wrapped around went the short way.
            if track.change[2].abs() > PI {
                track.change[2] = (track.change[2] + PI).rem_euclid(TAU) - PI;
            }
        }
    }

    /// Puts interpolated nodes at `fraction` of the way through their last step, until [`Scene::restore_poses`].
    pub(crate) fn blend_poses(&mut self, fraction: f64) {
        self.for_each_moving_track(|scene, slot, track| {
            let pose = scene.pose_mut(slot);
            // A picture may be taken while the poses are already blended.
            let now = motion(track.true_pose.get_or_insert(*pose));
            [pose.x, pose.y, pose.rotation, pose.scale_x, pose.scale_y] =
                std::array::from_fn(|field| now[field] - track.change[field] * (1.0 - fraction));
        });
    }

    pub(crate) fn restore_poses(&mut self) {
        self.for_each_moving_track(|scene, slot, track| {
            if let Some(pose) = track.true_pose.take() {
                *scene.pose_mut(slot) = pose;
            }
        });
    }

    fn for_each_moving_track(&mut self, mut visit: impl FnMut(&mut Scene, Slot, &mut Track)) {
        let mut steps = std::mem::take(&mut self.steps);
        for (&slot, track) in steps.0.iter_mut().filter(|(_, track)| track.change != Motion::default()) {
            visit(self, slot, track);
        }
        self.steps = steps;
    }
}
