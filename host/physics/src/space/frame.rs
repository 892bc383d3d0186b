//! Where a node is in the world, as a position, an orientation and a scale.

use std::f64::consts::{PI, TAU};

use glam::{DAffine3, DQuat, DVec3, Vec3};
use neap_core::scene::{Scene, Slot};
use rapier3d::prelude::Pose;

/// How far from the origin a body can be.
pub(super) const MAX_DISTANCE: f64 = 1e9;
/// A collider is scaled by no less and no more than these, so that a node may shrink to nothing.
const SCALES: (f64, f64) = (1e-3, 1e3);

/// A node's place in the world. Skew, which a turned node gets from an unevenly scaled parent, is left out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Frame {
    pub position: DVec3,
    pub angle: DQuat,
    pub scale: DVec3,
}

impl Frame {
    /// Equal to none.
    pub const UNKNOWN: Frame = Frame { position: DVec3::NAN, angle: DQuat::NAN, scale: DVec3::NAN };

    pub fn of(scene: &Scene, slot: Slot) -> Frame {
        Space::root().read(scene, slot)
    }

    pub fn is_in_range(&self) -> bool {
        self.position.abs().cmple(DVec3::splat(MAX_DISTANCE)).all() && self.angle.is_finite()
    }

    pub fn pose(&self) -> Pose {
        Pose::from_parts(self.position.as_vec3(), self.angle.as_quat())
    }

    /// What the node's colliders are scaled by.
    pub fn collider_scale(&self) -> Vec3 {
        self.scale.map(|scale| scale.abs().max(SCALES.0).min(SCALES.1).copysign(scale)).as_vec3()
    }

    /// From the body's space, which is not scaled, to the world's.
    pub fn to_world(self) -> DAffine3 {
        DAffine3::from_rotation_translation(self.angle, self.position)
    }
}

/// The space of one parent. It is kept from node to node, since most bodies are siblings.
pub(super) struct Space {
    parent: Slot,
    to_world: DAffine3,
    to_local: DAffine3,
    angle: DQuat,
    scale: DVec3,
}

impl Space {
    pub fn root() -> Space {
        let (to_world, to_local) = (DAffine3::IDENTITY, DAffine3::IDENTITY);
        Space { parent: Slot::ROOT, to_world, to_local, angle: DQuat::IDENTITY, scale: DVec3::ONE }
    }

    /// Becomes the space of the node's parent. It does not notice that the same parent has moved.
    fn enter(&mut self, scene: &Scene, slot: Slot) {
        let parent = scene.parent(slot).unwrap_or(Slot::ROOT);
        if parent != self.parent {
            let (angle, scale) = scene.ancestry(parent).fold((DQuat::IDENTITY, DVec3::ONE), |(angle, scale), node| {
                let own = scale_of(scene, node);
                (scene.orientation(node) * mirrored(angle, own), scale * own)
            });
            let to_world = scene.exact_space_transform(parent);
            *self = Space { parent, to_world, to_local: to_world.inverse(), angle, scale };
        }
    }

    /// Where a node is.
    pub fn read(&mut self, scene: &Scene, slot: Slot) -> Frame {
        self.enter(scene, slot);
        Frame {
            position: self.to_world.transform_point3(scene.space_position(slot)),
            angle: self.angle * mirrored(scene.orientation(slot), self.scale),
            scale: self.scale * scale_of(scene, slot),
        }
    }

    /// Puts a node at a place in the world. Gives exactly what `read` will, which rounding keeps from being that place.
    pub fn write(&mut self, scene: &mut Scene, slot: Slot, position: DVec3, angle: DQuat) -> Frame {
        let is_turned = self.read(scene, slot).angle != angle;
        let local = self.to_local.transform_point3(position);
        // A parent with a scale of 0 has no space to move in.
        if local.is_finite() {
            scene.set_space_position(slot, local);
            if is_turned {
                turn_onward(scene, slot, mirrored(self.angle.inverse() * angle, self.scale));
            }
        }
        self.read(scene, slot)
    }
}

fn scale_of(scene: &Scene, slot: Slot) -> DVec3 {
    DVec3::new(scene.pose(slot).scale_x, scene.pose(slot).scale_y, scene.space_pose(slot).scale_z)
}

/// A rotation as it is seen from outside a space with this scale, and the other way round.
fn mirrored(rotation: DQuat, scale: DVec3) -> DQuat {
    let signs = scale.signum();
    let axis = rotation.xyz() * signs * signs.element_product();
    DQuat::from_xyzw(axis.x, axis.y, axis.z, rotation.w)
}

/// Sets a node's orientation by those of its many angles that are nearest to the old, so that a wheel's keep counting.
fn turn_onward(scene: &mut Scene, slot: Slot, orientation: DQuat) {
    let angles =
        |scene: &Scene| DVec3::new(scene.space_pose(slot).pitch, scene.space_pose(slot).yaw, scene.pose(slot).rotation);
    let old = angles(scene);
    scene.set_orientation(slot, orientation);
    let new = angles(scene);
    let [upright, over] = [new, DVec3::new(PI - new.x, new.y + PI, new.z + PI)].map(|angles| {
        let turns = ((old - angles) / TAU).round();
        if turns.abs().max_element() < 1e6 { angles + turns * TAU } else { angles }
    });
    let nearest = if over.distance_squared(old) < upright.distance_squared(old) { over } else { upright };
    scene.pose_mut(slot).rotation = nearest.z;
    if let Some(rest) = scene.space_pose_mut(slot) {
        (rest.pitch, rest.yaw) = (nearest.x, nearest.y);
    }
}
