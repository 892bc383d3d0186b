//! Turning, and the mass that resists it, in a plane.

use glam::{DVec2, Vec2};
use rapier2d::prelude::{MassProperties, Pose, Rotation, Shape};

use super::state::METRE;

/// A turn, its speed or a torque, clockwise.
pub type Spin = f64;

pub(super) fn mass_of(shape: &dyn Shape, density: f32) -> MassProperties {
    shape.mass_properties(density / (METRE * METRE))
}

/// That of a square metre.
pub(super) fn unit_mass() -> MassProperties {
    MassProperties::new(Vec2::ZERO, 1.0, METRE * METRE / 6.0)
}

/// The torque of a force on an arm.
pub(super) fn moment(arm: DVec2, force: DVec2) -> Spin {
    arm.perp_dot(force)
}

/// The angular velocity that an angular impulse gives to a mass at a pose.
pub(super) fn gained(mass: &MassProperties, _: &Pose, impulse: Spin) -> Spin {
    impulse * f64::from(mass.inv_principal_inertia)
}

pub(super) fn angle_between(one: DVec2, other: DVec2) -> f64 {
    one.angle_to(other).abs()
}

/// The rotation that takes the x axis to a unit vector.
pub(super) fn from_x_to(axis: Vec2) -> Rotation {
    Rotation::from_cos_sin_unchecked(axis.x, axis.y)
}

pub(super) fn hinge_angle(rotation: Rotation) -> f32 {
    rotation.angle()
}

pub(super) fn turned(angle: f64, turn: Spin) -> f64 {
    angle + turn
}

/// A node's angle after rapier has turned its body.
#[inline(always)]
pub(super) fn followed(angle: f64, from: Rotation, to: Rotation) -> f64 {
    angle + turn_between(from, to)
}

/// The angle from one rotation to the next. Adding these up lets a node's rotation pass a full turn.
#[inline(always)]
fn turn_between(from: Rotation, to: Rotation) -> f64 {
    let (from, to) = (DVec2::new(from.re.into(), from.im.into()), DVec2::new(to.re.into(), to.im.into()));
    let (sine, cosine) = (from.perp_dot(to), from.dot(to));
    // Most turns are tiny, and there the series is exact to a double's precision at a fraction of the cost.
    if sine.abs() < 1e-3 * cosine {
        let tangent = sine / cosine;
        tangent - tangent * tangent * tangent / 3.0
    } else {
        DVec2::new(cosine, sine).to_angle()
    }
}
