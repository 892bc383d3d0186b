//! Where a node is in the world, as a position, an angle and a scale.

use glam::{DAffine2, DVec2, Vec2};
use neap_core::scene::{self, Scene, Slot};
use rapier2d::prelude::Pose;

/// How far from the origin a body can be.
pub(super) const MAX_DISTANCE: f64 = 1e12;
/// A collider is scaled by no less and no more than these, so that a node may shrink to nothing.
const SCALES: (f64, f64) = (1e-3, 1e3);

/// A node's place in the world. Skew, which a turned node gets from an unevenly scaled parent, is left out.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Frame {
    pub position: DVec2,
    pub angle: f64,
    pub scale: DVec2,
}

impl Frame {
    /// Equal to none.
    pub const UNKNOWN: Frame = Frame { position: DVec2::NAN, angle: f64::NAN, scale: DVec2::NAN };

    pub fn of(scene: &Scene, slot: Slot) -> Frame {
        Space::root().read(scene, slot)
    }

    pub fn is_in_range(&self) -> bool {
        self.position.abs().cmple(DVec2::splat(MAX_DISTANCE)).all() && self.angle.is_finite()
    }

    pub fn pose(&self) -> Pose {
        Pose::new(self.position.as_vec2(), (self.angle % std::f64::consts::TAU) as f32)
    }

    /// What the node's colliders are scaled by.
    pub fn collider_scale(&self) -> Vec2 {
        self.scale.map(|scale| scale.abs().max(SCALES.0).min(SCALES.1).copysign(scale)).as_vec2()
    }

    /// From the body's space, which is not scaled, to the world's.
    pub fn to_world(self) -> DAffine2 {
        DAffine2::from_angle_translation(self.angle, self.position)
    }
}

/// The space of one parent. It is kept from node to node, since most bodies are siblings.
pub(super) struct Space {
    parent: Slot,
    to_world: DAffine2,
    to_local: DAffine2,
    angle: f64,
    scale: DVec2,
    /// -1 in a mirrored space, and otherwise 1.
    handedness: f64,
}

impl Space {
    pub fn root() -> Space {
        let (to_world, to_local) = (DAffine2::IDENTITY, DAffine2::IDENTITY);
        Space { parent: Slot::ROOT, to_world, to_local, angle: 0.0, scale: DVec2::ONE, handedness: 1.0 }
    }

    /// Becomes the space of the node's parent. It does not notice that the same parent has moved.
    #[inline(always)]
    fn enter(&mut self, scene: &Scene, slot: Slot) {
        let parent = scene.parent(slot).unwrap_or(Slot::ROOT);
        if parent != self.parent {
            *self = Space::of(scene, parent);
        }
    }

    #[inline(never)]
    fn of(scene: &Scene, parent: Slot) -> Space {
        let to_world = scene.exact_transform(parent);
        let scale: DVec2 = scene.ancestry(parent).map(|node| scale_of(scene.pose(node))).product();
        let (angle, handedness) = (scene.world_rotation(parent), if scale.x * scale.y < 0.0 { -1.0 } else { 1.0 });
        Space { parent, to_world, to_local: to_world.inverse(), angle, scale, handedness }
    }

    /// Where a node is.
    #[inline(always)]
    pub fn read(&mut self, scene: &Scene, slot: Slot) -> Frame {
        self.enter(scene, slot);
        self.frame_at(scene.pose(slot))
    }

    #[inline(always)]
    fn frame_at(&self, pose: &scene::Pose) -> Frame {
        Frame {
            position: self.to_world.transform_point2(DVec2::new(pose.x, pose.y)),
            angle: self.angle + pose.rotation * self.handedness,
            scale: self.scale * scale_of(pose),
        }
    }

    /// Puts a node at a place in the world. Gives exactly what `read` will, which rounding keeps from being that place.
    #[inline(always)]
    pub fn write(&mut self, scene: &mut Scene, slot: Slot, position: DVec2, angle: f64) -> Frame {
        self.enter(scene, slot);
        let local = self.to_local.transform_point2(position);
        // A parent with a scale of 0 has no space to move in.
        if local.is_finite() {
            let pose = scene.pose_mut(slot);
            (pose.x, pose.y, pose.rotation) = (local.x, local.y, (angle - self.angle) * self.handedness);
        }
        self.frame_at(scene.pose(slot))
    }
}

#[inline]
fn scale_of(pose: &scene::Pose) -> DVec2 {
    DVec2::new(pose.scale_x, pose.scale_y)
}
