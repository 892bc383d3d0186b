//! Turning, and the mass that resists it, in space.

use std::f32::consts::{PI, TAU};

use glam::{DQuat, DVec3, Vec3};
use rapier3d::prelude::{MassProperties, Pose, Rotation, Shape};

/// A turn, its speed or a torque: anticlockwise for one at whom it points.
pub type Spin = DVec3;

/// Rounding to single precision and back to length 1 moves no part of a quaternion further.
const ROUNDING: f32 = 2.5e-7;

/// A mesh has no inside, and so no mass.
pub(super) fn mass_of(shape: &dyn Shape, density: f32) -> MassProperties {
    if shape.as_trimesh().is_some() { MassProperties::default() } else { shape.mass_properties(density) }
}

/// That of a cubic metre.
pub(super) fn unit_mass() -> MassProperties {
    MassProperties::new(Vec3::ZERO, 1.0, Vec3::splat(1.0 / 6.0))
}

/// The torque of a force on an arm.
pub(super) fn moment(arm: DVec3, force: DVec3) -> Spin {
    arm.cross(force)
}

/// The angular velocity that an angular impulse gives to a mass at a pose.
pub(super) fn gained(mass: &MassProperties, pose: &Pose, impulse: Spin) -> Spin {
    let axes = (pose.rotation * mass.principal_inertia_local_frame).as_dquat().normalize();
    axes * (axes.inverse() * impulse * mass.inv_principal_inertia.as_dvec3())
}

pub(super) fn angle_between(one: DVec3, other: DVec3) -> f64 {
    one.angle_between(other)
}

/// A rotation that takes the x axis to a unit vector.
pub(super) fn from_x_to(axis: Vec3) -> Rotation {
    Rotation::from_rotation_arc(Vec3::X, axis)
}

/// The part of a rotation that is about x.
pub(super) fn hinge_angle(rotation: Rotation) -> f32 {
    (2.0 * glam::Vec2::new(rotation.w, rotation.x).to_angle() + PI).rem_euclid(TAU) - PI
}

pub(super) fn turned(angle: DQuat, turn: Spin) -> DQuat {
    if turn == Spin::ZERO { angle } else { (DQuat::from_scaled_axis(turn) * angle).normalize() }
}

/// A node's orientation after rapier has moved its body. One that has not turned keeps its exact angles.
pub(super) fn followed(angle: DQuat, _: Rotation, to: Rotation) -> DQuat {
    let old = angle.as_quat();
    if old.abs_diff_eq(to, ROUNDING) || old.abs_diff_eq(-to, ROUNDING) { angle } else { to.as_dquat().normalize() }
}
