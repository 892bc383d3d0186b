//! Joints. One is in rapier only while it is not paused, and both its bodies are in the simulation.

use neap_core::scene::{Scene, Slot};

use super::rapier::prelude::{
    GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis, Pose, RopeJoint, SpringJoint, Vector,
};
use super::{DVector, GRAIN, Physics, spin};
use crate::PhysicsError;
use crate::precision::Single;
use crate::settings::{JointSettings, JointType};

/// How quickly a motor reaches its speed if it has the force, per second. This is as good as at once.
const MOTOR_GAIN: f32 = 1e4;
/// Rapier cannot tell the direction of a rope or a spring with no length.
const MIN_LENGTH: f64 = 0.01 * GRAIN;

/// Where a joint holds its two bodies.
#[derive(Debug, Clone, Copy)]
pub struct Anchors {
    /// In the space of the joint's own node.
    pub own: DVector,
    /// In the other node's space, or the world's. If absent: where `own` is now, but the other node's
    /// origin for a spring or a rope.
    pub other: Option<DVector>,
    /// Along which a slider moves, or about which a hinge turns in space; in the space of the joint's own node.
    pub axis: DVector,
}

pub(super) struct Joint {
    kind: JointType,
    settings: JointSettings,
    own: Slot,
    other: Option<Slot>,
    /// In the spaces of the own body and the other.
    frames: [Pose; 2],
    /// Of a spring or a rope.
    length: f64,
    handle: Option<ImpulseJointHandle>,
}

impl Joint {
    /// Rapier's form of it, for bodies whose time runs at `rate`. The other body is rapier's first.
    fn data(&self, rate: f32) -> GenericJoint {
        let (settings, length) = (&self.settings, self.length.max(MIN_LENGTH) as f32);
        let (mut data, free_axis) = match self.kind {
            JointType::Fixed => (GenericJoint::new(JointAxesMask::LOCKED_FIXED_AXES), None),
            JointType::Hinge => (GenericJoint::new(JointAxesMask::LOCKED_REVOLUTE_AXES), Some(JointAxis::AngX)),
            JointType::Slider => (GenericJoint::new(JointAxesMask::LOCKED_PRISMATIC_AXES), Some(JointAxis::LinX)),
            JointType::Ball => (GenericJoint::new(JointAxesMask::LIN_AXES), None),
            JointType::Spring => {
                let (stiffness, damping) = (settings.stiffness as f32 * rate * rate, settings.damping as f32 * rate);
                (SpringJoint::new(length, stiffness, damping).data, None)
            }
            JointType::Rope => (RopeJoint::new(length).data, None),
        };
        if let (Some(axis), Some(limits)) = (free_axis, settings.limits) {
            data.set_limits(axis, limits.map(|limit| limit as f32));
        }
        if let (Some(axis), Some(speed)) = (free_axis, settings.motor_speed) {
            data.set_motor_velocity(axis, speed as f32 * rate, MOTOR_GAIN);
            data.set_motor_max_force(axis, settings.motor_force.map_or(f32::MAX, |force| force as f32 * rate * rate));
        }
        data.set_local_frame1(self.frames[1]).set_local_frame2(self.frames[0]).set_contacts_enabled(settings.collide);
        data
    }
}

impl Physics {
    /// Joins a body to another, or to the world, as they are now. Gives the joint's number, for [`Physics::set_joint`].
    pub fn join(
        &mut self,
        scene: &mut Scene,
        kind: JointType,
        (own, other): (Slot, Option<Slot>),
        anchors: Anchors,
    ) -> Result<u32, PhysicsError> {
        self.sync(scene);
        let place = |slot| self.bodies.get(slot).map(|body| (body.pose, body.frame.collider_scale()));
        let ((own_pose, own_scale), others) = (place(own)?, other.map(place).transpose()?);
        let (other_pose, other_scale) = others.unwrap_or((Pose::IDENTITY, Vector::ONE));
        let axis = (anchors.axis.single() * own_scale).normalize_or(Vector::X);
        let own_frame = Pose::from_parts(anchors.own.single() * own_scale, spin::from_x_to(axis));
        let mut other_frame = other_pose.inv_mul(&(own_pose * own_frame));
        let spans = matches!(kind, JointType::Spring | JointType::Rope) && other.is_some();
        if let Some(anchor) = anchors.other.or(spans.then_some(DVector::ZERO)) {
            other_frame.translation = anchor.single() * other_scale;
        }
        let length = (own_pose * own_frame.translation).distance(other_pose * other_frame.translation).into();
        let number = self.joints.last_key_value().map_or(0, |(last, _)| last + 1);
        let (settings, frames) = (JointSettings::default(), [own_frame, other_frame]);
        self.joints.insert(number, Joint { kind, settings, own, other, frames, length, handle: None });
        for slot in [Some(own), other].into_iter().flatten() {
            self.bodies.get_mut(slot)?.joints.insert(number);
        }
        Ok(number)
    }

    /// Changes a joint; also the length of a spring or a rope, if that is given.
    pub fn set_joint(&mut self, number: u32, settings: JointSettings, length: Option<f64>) -> Result<(), PhysicsError> {
        let joint = self.joints.get_mut(&number).ok_or(PhysicsError::NoJoint)?;
        let has_new_filter = std::mem::replace(&mut joint.settings, settings).collide != settings.collide;
        joint.length = length.unwrap_or(joint.length);
        if has_new_filter {
            self.release_joint(number);
        }
        self.refit_joint(number);
        Ok(())
    }

    /// Removes a joint, if it exists.
    pub fn remove_joint(&mut self, number: u32) {
        self.release_joint(number);
        let Some(joint) = self.joints.remove(&number) else { return };
        for slot in [Some(joint.own), joint.other].into_iter().flatten() {
            if let Ok(body) = self.bodies.get_mut(slot) {
                body.joints.remove(&number);
            }
        }
    }

    /// Takes a joint out of rapier.
    fn release_joint(&mut self, number: u32) {
        let Some(joint) = self.joints.get_mut(&number) else { return };
        if let Some(handle) = joint.handle.take() {
            let own = joint.own;
            self.world.remove_impulse_joint(handle);
            self.review_contacts(own);
        }
    }

    /// Makes rapier look at a body's contacts again, which it otherwise does only once the body has moved.
    fn review_contacts(&mut self, slot: Slot) {
        for piece in self.bodies.get(slot).iter().flat_map(|body| &body.pieces) {
            if let Some(handle) = piece.handle {
                self.world.colliders[handle].set_shape(piece.shape.clone());
            }
        }
    }

    /// How fast a joint's time runs, which is as fast as its faster simulated body's. Absent if it holds nothing.
    fn joint_rate(&self, joint: &Joint) -> Option<f64> {
        let mut ends = [Some(joint.own), joint.other].into_iter().flatten().map(|slot| self.bodies.get(slot).ok());
        let rate = ends.try_fold(0.0, |rate: f64, body| {
            body.filter(|body| body.is_present).map(|body| if body.is_simulated() { rate.max(body.rate) } else { rate })
        });
        rate.filter(|_| joint.settings.is_holding)
    }

    /// Makes rapier agree with a joint.
    pub(super) fn refit_joint(&mut self, number: u32) {
        let Some(joint) = self.joints.get(&number) else { return };
        let Some(rate) = self.joint_rate(joint) else { return self.release_joint(number) };
        let (data, own) = (joint.data(rate as f32), joint.own);
        if let Some(held) = joint.handle.and_then(|handle| self.world.impulse_joints.get_mut(handle, true)) {
            held.data = data;
            return;
        }
        let rigid = |slot: Option<Slot>| {
            slot.and_then(|slot| self.bodies.get(slot).ok()).map_or(self.ground, |body| body.handle)
        };
        let (first, second) = (rigid(joint.other), rigid(Some(own)));
        let handle = self.world.insert_impulse_joint(first, second, data);
        self.joints.entry(number).and_modify(|joint| joint.handle = Some(handle));
        self.review_contacts(own);
    }

    /// Lets the motors of springs and ropes change their lengths.
    pub(super) fn wind_joints(&mut self, dt: f64) {
        let winding = self.joints.iter().filter_map(|(&number, joint)| {
            let speed =
                joint.settings.motor_speed.filter(|_| matches!(joint.kind, JointType::Spring | JointType::Rope))?;
            let length = (joint.length + speed * dt * self.joint_rate(joint)?).max(0.0);
            (length != joint.length).then_some((number, joint.settings, length))
        });
        for (number, settings, length) in winding.collect::<Vec<_>>() {
            _ = self.set_joint(number, settings, Some(length));
        }
    }

    /// Whether a joint keeps a node from colliding with the body at its other end.
    pub(super) fn keeps_apart(&self, number: u32, slot: Slot) -> bool {
        let joint = self.joints.get(&number).filter(|joint| joint.handle.is_some() && !joint.settings.collide);
        joint.is_some_and(|joint| joint.own == slot || joint.other == Some(slot))
    }

    /// A joint's two anchors in the world, its own first, for bodies at the poses that `pose_of` gives.
    pub(super) fn joint_ends(joint: &Joint, pose_of: impl Fn(Slot) -> Pose) -> [Pose; 2] {
        [pose_of(joint.own) * joint.frames[0], joint.other.map_or(Pose::IDENTITY, pose_of) * joint.frames[1]]
    }

    /// A hinge's angle, a slider's offset, or else the distance between the anchors; and the joint's set length.
    pub fn joint_state(&mut self, scene: &mut Scene, number: u32) -> Result<[f64; 2], PhysicsError> {
        self.sync(scene);
        let joint = self.joints.get(&number).ok_or(PhysicsError::NoJoint)?;
        let [own, other] =
            Self::joint_ends(joint, |slot| self.bodies.get(slot).map_or(Pose::IDENTITY, |body| body.pose));
        let relative = other.inv_mul(&own);
        let position = match joint.kind {
            JointType::Hinge => spin::hinge_angle(relative.rotation),
            JointType::Slider => relative.translation.x,
            _ => relative.translation.length(),
        };
        Ok([position.into(), joint.length])
    }
}
