//! The third dimension of nodes. Until [`Scene::open_space`], none of it takes memory or time.
//!
//! A node turns by its yaw about y, then by its pitch about its own x, then by its `rotation` about its own z. The
//! angles are what is stored, so that a script reads back what it wrote and can tween them.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, DAffine3, DMat3, DQuat, DVec3, EulerRot, Mat3A, Vec2, Vec3A};

use super::column::Column;
use super::pose::direction;
use super::{MAX_SLOTS, Pose, Scene, Slot};

/// The distance between two nodes' [`SpacePose`]s, in doubles.
pub const SPACE_POSE_STRIDE: usize = size_of::<SpacePose>() / size_of::<f64>();

/// What a node's [`Pose`] lacks in three dimensions. Scripts write these numbers directly, and set the same marks.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct SpacePose {
    /// Toward the viewer.
    pub z: f64,
    /// Radians about x.
    pub pitch: f64,
    /// Radians about y.
    pub yaw: f64,
    /// Along its own z axis.
    pub scale_z: f64,
}

impl SpacePose {
    /// Changes nothing.
    pub const IDENTITY: SpacePose = SpacePose { z: 0.0, pitch: 0.0, yaw: 0.0, scale_z: 1.0 };

    /// How a node is turned that has this pose, and `roll` as its rotation.
    pub fn orientation(&self, roll: f64) -> DQuat {
        DQuat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, roll)
    }
}

/// The yaw, pitch and roll of a quaternion of length 1.
pub fn angles_of(orientation: DQuat) -> [f64; 3] {
    let axes = DMat3::from_quat(orientation);
    // Looking straight up or down, yaw and roll are one turn. The roll is therefore measured from the yaw that was
    // found, which keeps the whole exact however poorly that is known.
    let level = (axes.z_axis.x * axes.z_axis.x + axes.z_axis.z * axes.z_axis.z).sqrt();
    let yaw = if level > 1e-12 { axes.z_axis.x.atan2(axes.z_axis.z) } else { (-axes.x_axis.z).atan2(axes.x_axis.x) };
    let right = DVec3::new(yaw.cos(), 0.0, -yaw.sin());
    // Adding 0 keeps a script from printing "-0".
    [yaw, (-axes.z_axis.y).atan2(level), (-axes.y_axis.dot(right)).atan2(axes.x_axis.dot(right))]
        .map(|angle| angle + 0.0)
}

pub(super) struct Space {
    poses: Column<SpacePose>,
    /// By branch: from its node's space to the world's, as of the last flush.
    transforms: Vec<Affine3A>,
}

/// The cosine and sine of a node's yaw, pitch and roll.
#[derive(Clone, Copy)]
pub struct Attitude([Vec2; 3]);

#[inline(always)]
fn local_transform(flat: &Pose, rest: &SpacePose, Attitude([yaw, pitch, roll]): Attitude) -> Affine3A {
    let right = Vec3A::new(yaw.x, 0.0, -yaw.y);
    let up = Vec3A::new(yaw.y * pitch.y, pitch.x, yaw.x * pitch.y);
    let back = Vec3A::new(yaw.y * pitch.x, -pitch.y, yaw.x * pitch.x);
    Affine3A {
        matrix3: Mat3A::from_cols(
            (right * roll.x + up * roll.y) * flat.scale_x as f32,
            (up * roll.x - right * roll.y) * flat.scale_y as f32,
            back * rest.scale_z as f32,
        ),
        translation: Vec3A::new(flat.x as f32, flat.y as f32, rest.z as f32),
    }
}

impl Scene {
    /// Gives every node a third dimension, unless that has been done, and returns where scripts write it:
    /// [`MAX_SLOTS`] poses, under the terms of [`Scene::shared_poses`]. Fails if the system has no address space.
    pub fn open_space(&mut self) -> std::io::Result<*mut f64> {
        if let Some(space) = &mut self.space {
            return Ok(space.poses.as_mut_ptr().cast());
        }
        let mut poses = Column::<SpacePose>::new(MAX_SLOTS)?;
        poses[..self.slot_bound()].fill(SpacePose::IDENTITY);
        let pointer = poses.as_mut_ptr().cast();
        self.space = Some(Space { poses, transforms: vec![Affine3A::IDENTITY] });
        let mut next = self.first_child(Slot::ROOT);
        while let Some(slot) = next {
            if self.branch(slot).is_some() {
                self.place_branch_in_space(slot);
            }
            next = self.next_in_subtree(slot, Slot::ROOT);
        }
        Ok(pointer)
    }

    /// Whether [`Scene::open_space`] has been called.
    #[inline]
    pub fn has_space(&self) -> bool {
        self.space.is_some()
    }

    /// The rest of the node's own pose.
    #[inline]
    pub fn space_pose(&self, slot: Slot) -> &SpacePose {
        self.space.as_ref().map_or(&SpacePose::IDENTITY, |space| &space.poses[slot.index()])
    }

    /// The same, marked as moved; none until [`Scene::open_space`].
    #[inline]
    pub fn space_pose_mut(&mut self, slot: Slot) -> Option<&mut SpacePose> {
        self.pose_mut(slot);
        Some(&mut self.space.as_mut()?.poses[slot.index()])
    }

    /// Where the node is in its parent's space.
    pub fn space_position(&self, slot: Slot) -> DVec3 {
        DVec3::new(self.pose(slot).x, self.pose(slot).y, self.space_pose(slot).z)
    }

    /// Moves the node in its parent's space.
    pub fn set_space_position(&mut self, slot: Slot, position: DVec3) {
        let pose = self.pose_mut(slot);
        (pose.x, pose.y) = (position.x, position.y);
        if let Some(rest) = self.space_pose_mut(slot) {
            rest.z = position.z;
        }
    }

    /// How the node is turned in its parent's space.
    pub fn orientation(&self, slot: Slot) -> DQuat {
        self.space_pose(slot).orientation(self.pose(slot).rotation)
    }

    /// Sets the node's angles from a quaternion of length 1.
    pub fn set_orientation(&mut self, slot: Slot, orientation: DQuat) {
        let [yaw, pitch, roll] = angles_of(orientation);
        self.pose_mut(slot).rotation = roll;
        if let Some(rest) = self.space_pose_mut(slot) {
            (rest.yaw, rest.pitch) = (yaw, pitch);
        }
    }

    /// The turns from the root down, one after the other. Scales have no say.
    pub fn world_orientation(&self, slot: Slot) -> DQuat {
        self.ancestry(slot).filter_map(Slot::link).fold(DQuat::IDENTITY, |below, node| self.orientation(node) * below)
    }

    /// From the node's space to the world's, as of the last flush for its ancestors.
    #[inline(always)]
    pub fn space_transform(&self, slot: Slot) -> Affine3A {
        self.space_transform_with(slot, Attitude(self.angles(slot).map(direction)))
    }

    #[inline(always)]
    fn angles(&self, slot: Slot) -> [f64; 3] {
        let rest = self.space_pose(slot);
        [rest.yaw, rest.pitch, self.rows[slot.index()].pose.rotation]
    }

    /// Gives each node's attitude, in much less time than they take one by one.
    #[inline(always)]
    pub fn for_each_attitude(&self, slots: &[Slot], mut visit: impl FnMut(Slot, Attitude)) {
        const BATCH: usize = 32;
        let (mut angles, mut cosines, mut sines) = ([0.0; 3 * BATCH], [0.0; 3 * BATCH], [0.0; 3 * BATCH]);
        for batch in slots.chunks(BATCH) {
            for (three, &slot) in angles.chunks_exact_mut(3).zip(batch) {
                three.copy_from_slice(&self.angles(slot));
            }
            // In a loop of their own, the sines are worked out several at once.
            for index in 0..3 * BATCH {
                Vec2 { x: cosines[index], y: sines[index] } = direction(angles[index]);
            }
            for ((x, y), &slot) in cosines.chunks_exact(3).zip(sines.chunks_exact(3)).zip(batch) {
                visit(slot, Attitude([Vec2::new(x[0], y[0]), Vec2::new(x[1], y[1]), Vec2::new(x[2], y[2])]));
            }
        }
    }

    /// [`Scene::space_transform`], for a node whose attitude is known.
    #[inline(always)]
    pub fn space_transform_with(&self, slot: Slot, attitude: Attitude) -> Affine3A {
        let row = &self.rows[slot.index()];
        let local = local_transform(&row.pose, self.space_pose(slot), attitude);
        match &self.space {
            Some(space) if row.parent != Slot::ROOT => {
                space.transforms[self.rows[row.parent.index()].branch as usize] * local
            }
            _ => local,
        }
    }

    /// The same, in full precision and with no need for a flush.
    pub fn exact_space_transform(&self, slot: Slot) -> DAffine3 {
        let local = |node: Slot| {
            let scale = DVec3::new(self.pose(node).scale_x, self.pose(node).scale_y, self.space_pose(node).scale_z);
            DAffine3::from_scale_rotation_translation(scale, self.orientation(node), self.space_position(node))
        };
        let poses = self.ancestry(slot).filter_map(Slot::link).map(local);
        poses.reduce(|below, above| above * below).unwrap_or_default()
    }

    #[inline]
    pub(super) fn reset_in_space(&mut self, slot: Slot) {
        if let Some(space) = &mut self.space {
            space.poses[slot.index()] = SpacePose::IDENTITY;
        }
    }

    /// Keeps the transform of a node that has a branch, for its children.
    #[inline]
    pub(super) fn place_branch_in_space(&mut self, slot: Slot) {
        let transform = self.has_space().then(|| self.space_transform(slot));
        if let Some((space, transform)) = self.space.as_mut().zip(transform) {
            space.transforms.resize(self.branches.len(), Affine3A::IDENTITY);
            space.transforms[self.rows[slot.index()].branch as usize] = transform;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::FRAC_PI_2;

    use super::*;

    #[test]
    fn the_quick_transform_agrees_with_the_exact_one_below_a_parent_that_was_there_first() {
        let mut scene = Scene::new().unwrap();
        let parent = scene.create(Slot::ROOT).unwrap();
        let child = scene.create(parent).unwrap();
        scene.open_space().unwrap();
        for (slot, n) in [(parent, 0.7), (child, -1.9)] {
            *scene.pose_mut(slot) = Pose { x: n, y: 2.0, rotation: n * 2.0, scale_x: 2.0, scale_y: 0.5, alpha: 1.0 };
            *scene.space_pose_mut(slot).unwrap() = SpacePose { z: 3.0, pitch: n / 3.0, yaw: -n, scale_z: 1.5 };
        }
        scene.flush();
        let [quick, exact] = [scene.space_transform(child).as_daffine3(), scene.exact_space_transform(child)];
        assert!(quick.abs_diff_eq(exact, 1e-5), "{quick} {exact}");
    }

    #[test]
    fn an_orientation_is_read_back_also_when_it_looks_straight_up() {
        let mut scene = Scene::new().unwrap();
        scene.open_space().unwrap();
        let slot = scene.create(Slot::ROOT).unwrap();
        for pitch in [0.0, 0.4, 2.5, FRAC_PI_2, -FRAC_PI_2, FRAC_PI_2 - 1e-9, FRAC_PI_2 - 1e-6] {
            let turn = DQuat::from_euler(EulerRot::YXZ, 2.0, pitch, -0.6);
            scene.set_orientation(slot, turn);
            assert!(DMat3::from_quat(scene.orientation(slot)).abs_diff_eq(DMat3::from_quat(turn), 1e-11), "{pitch}");
        }
    }
}
