//! What [`super::interpolate`] adds for the third dimension.

use std::array;

use bytemuck::cast;
use glam::DQuat;

use super::interpolate::short_way;
use super::{Scene, Slot, SpacePose};

/// Near straight up or down, a small turn changes both yaw and roll by more than this, in radians.
const TUMBLE: f64 = 0.1;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct SpaceTrack {
    /// The node's pose and roll when the running fixed step began.
    start: Option<(SpacePose, f64)>,
    /// What the last fixed step added to each number of the pose.
    change: [f64; 4],
    /// The turn that undoes that step, if angles in between would not lie on its way.
    tumble: Option<DQuat>,
    /// While the drawn pose stands in for it.
    true_pose: Option<SpacePose>,
}

impl SpaceTrack {
    pub(super) fn begin(&mut self, scene: &Scene, slot: Slot) {
        self.start = Some((*scene.space_pose(slot), scene.pose(slot).rotation));
    }

    pub(super) fn end(&mut self, scene: &Scene, slot: Slot) {
        let (end, roll) = (*scene.space_pose(slot), scene.pose(slot).rotation);
        let (start, start_roll) = self.start.take().unwrap_or((end, roll));
        let (pitch, yaw) = (short_way(end.pitch - start.pitch), short_way(end.yaw - start.yaw));
        self.change = cast(SpacePose { z: end.z - start.z, pitch, yaw, scale_z: end.scale_z - start.scale_z });
        let is_tumbling = yaw.abs() > TUMBLE && short_way(roll - start_roll).abs() > TUMBLE;
        self.tumble = is_tumbling.then(|| start.orientation(start_roll) * end.orientation(roll).conjugate());
    }

    pub(super) fn is_moving(&self) -> bool {
        self.change != [0.0; 4]
    }

    /// Takes back the share `undone` of the step. `roll` is the true one.
    pub(super) fn blend(&mut self, scene: &mut Scene, slot: Slot, roll: f64, undone: f64) {
        let Some(pose) = scene.space_pose_mut(slot) else { return };
        let now = *self.true_pose.get_or_insert(*pose);
        let numbers: [f64; 4] = cast(now);
        *pose = cast::<[f64; 4], _>(array::from_fn(|field| numbers[field] - self.change[field] * undone));
        if let Some(tumble) = self.tumble {
            scene.set_orientation(slot, (DQuat::IDENTITY.slerp(tumble, undone) * now.orientation(roll)).normalize());
        }
    }

    pub(super) fn restore(&mut self, scene: &mut Scene, slot: Slot) {
        if let Some((pose, drawn)) = self.true_pose.take().zip(scene.space_pose_mut(slot)) {
            *drawn = pose;
        }
    }
}
