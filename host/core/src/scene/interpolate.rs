//! Drawing nodes between two fixed steps.

use std::f64::consts::{PI, TAU};

use rustc_hash::FxHashMap;

use super::interpolate_space::SpaceTrack;
use super::{INTERPOLATED, Pose, Scene, Slot};

/// Position, rotation and scale.
type Motion = [f64; 5];

#[derive(Debug, Clone, Copy)]
struct Track {
    slot: Slot,
    /// Whether it was there when the running fixed step began.
    has_start: bool,
    /// Where the node was then.
    start: Motion,
    /// What the last fixed step added. Moves made outside a step are not in it, so they show at once.
    change: Motion,
}

/// The tracks are packed, and mostly in the order of the rows, since every step goes through them twice.
#[derive(Debug, Default)]
pub(super) struct Steps {
    tracks: Vec<Track>,
    /// For each track, the true pose while the drawn one stands in for it.
    true_poses: Vec<Option<Pose>>,
    /// For each track, once the scene has a third dimension. Those of tracks newer than the last step may be missing.
    in_space: Vec<SpaceTrack>,
    indices: FxHashMap<Slot, usize>,
}

impl Steps {
    fn add(&mut self, slot: Slot) {
        self.remove(slot);
        self.indices.insert(slot, self.tracks.len());
        self.tracks.push(Track { slot, has_start: false, start: Motion::default(), change: Motion::default() });
        self.true_poses.push(None);
    }

    fn remove(&mut self, slot: Slot) {
        let Some(index) = self.indices.remove(&slot) else { return };
        if !self.in_space.is_empty() {
            self.in_space.resize(self.tracks.len(), SpaceTrack::default());
            self.in_space.swap_remove(index);
        }
        self.tracks.swap_remove(index);
        self.true_poses.swap_remove(index);
        if let Some(moved) = self.tracks.get(index) {
            self.indices.insert(moved.slot, index);
        }
    }
}

#[inline(always)]
fn motion(pose: &Pose) -> Motion {
    [pose.x, pose.y, pose.rotation, pose.scale_x, pose.scale_y]
}

/// An angle that wrapped around went the short way.
#[inline(always)]
pub(super) fn short_way(change: f64) -> f64 {
    if change.abs() > PI { (change + PI).rem_euclid(TAU) - PI } else { change }
}

impl Scene {
    /// Whether the node is drawn between fixed steps.
    pub fn is_interpolated(&self, slot: Slot) -> bool {
        self.has_flag(slot, INTERPOLATED)
    }

    /// Sets whether the node is drawn between fixed steps.
    pub fn set_interpolated(&mut self, slot: Slot, on: bool) {
        match (self.is_interpolated(slot), on) {
            (false, true) => self.steps.add(slot),
            (true, false) => self.steps.remove(slot),
            _ => {}
        }
        self.set_flag(slot, INTERPOLATED, on);
    }

    /// Notes where interpolated nodes are.
    pub fn begin_fixed_step(&mut self) {
        for track in &mut self.steps.tracks {
            (track.has_start, track.start) = (true, motion(&self.rows[track.slot.index()].pose));
        }
        self.for_each_space_track(SpaceTrack::begin);
    }

    /// Notes how far interpolated nodes went.
    pub fn end_fixed_step(&mut self) {
        for track in &mut self.steps.tracks {
            let end = motion(&self.rows[track.slot.index()].pose);
            let start = if std::mem::take(&mut track.has_start) { track.start } else { end };
            track.change =
                [end[0] - start[0], end[1] - start[1], end[2] - start[2], end[3] - start[3], end[4] - start[4]];
            track.change[2] = short_way(track.change[2]);
        }
        self.for_each_space_track(SpaceTrack::end);
    }

    fn for_each_space_track(&mut self, visit: fn(&mut SpaceTrack, &Scene, Slot)) {
        if self.has_space() {
            let mut in_space = std::mem::take(&mut self.steps.in_space);
            in_space.resize(self.steps.tracks.len(), SpaceTrack::default());
            in_space.iter_mut().zip(&self.steps.tracks).for_each(|(rest, track)| visit(rest, self, track.slot));
            self.steps.in_space = in_space;
        }
    }

    /// Puts interpolated nodes at `fraction` of the way through their last step, until [`Scene::restore_poses`].
    pub(crate) fn blend_poses(&mut self, fraction: f64) {
        self.for_each_moving_track(|scene, track, true_pose, rest| {
            let pose = scene.pose_mut(track.slot);
            // A picture may be taken while the poses are already blended.
            let now = motion(true_pose.get_or_insert(*pose));
            [pose.x, pose.y, pose.rotation, pose.scale_x, pose.scale_y] =
                std::array::from_fn(|field| now[field] - track.change[field] * (1.0 - fraction));
            if let Some(rest) = rest {
                rest.blend(scene, track.slot, now[2], 1.0 - fraction);
            }
        });
    }

    pub(crate) fn restore_poses(&mut self) {
        self.for_each_moving_track(|scene, track, true_pose, rest| {
            if let Some(pose) = true_pose.take() {
                *scene.pose_mut(track.slot) = pose;
            }
            if let Some(rest) = rest {
                rest.restore(scene, track.slot);
            }
        });
    }

    fn for_each_moving_track(
        &mut self,
        mut visit: impl FnMut(&mut Scene, &Track, &mut Option<Pose>, Option<&mut SpaceTrack>),
    ) {
        let mut steps = std::mem::take(&mut self.steps);
        let mut in_space = steps.in_space.iter_mut();
        for (track, true_pose) in steps.tracks.iter().zip(&mut steps.true_poses) {
            let rest = in_space.next().filter(|rest| rest.is_moving());
            if track.change != Motion::default() || rest.is_some() {
                visit(self, track, true_pose, rest);
            }
        }
        self.steps = steps;
    }
}
