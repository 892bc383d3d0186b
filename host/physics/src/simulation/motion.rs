//! Velocities, forces and impulses, in each body's own time.

use neap_core::scene::{Scene, Slot};

use super::body::Body;
use super::rapier::prelude::RigidBodyVelocity;
use super::spin::{self, Spin};
use super::state::MAX_SPEED;
use super::{DVector, Physics};
use crate::PhysicsError;
use crate::precision::{Double, Single};
use crate::settings::BodyType;

/// How fast a body moves, in the world's space.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Velocity {
    /// In pixels or metres per second.
    pub linear: DVector,
    /// In radians per second: clockwise, or in space about the axis along which it points.
    pub angular: Spin,
}

impl Body {
    /// The torque of a force at a point of the world; none at the centre of mass, which is the default.
    fn torque(&self, force: DVector, point: Option<DVector>) -> Spin {
        point.map_or(Spin::default(), |point| spin::moment(point - (self.pose * self.mass.local_com).double(), force))
    }
}

impl Physics {
    /// A body's velocity.
    pub fn velocity(&self, slot: Slot) -> Result<Velocity, PhysicsError> {
        let body = self.bodies.get(slot)?;
        if !body.is_simulated() {
            return Ok(body.velocity);
        }
        let rigid = &self.world.bodies[body.handle];
        Ok(Velocity { linear: rigid.linvel().double() / body.rate, angular: rigid.angvel().double() / body.rate })
    }

    /// Sets a body's velocity. A static body has none.
    pub fn set_velocity(&mut self, slot: Slot, velocity: Velocity) -> Result<(), PhysicsError> {
        let body = self.bodies.get_mut(slot)?;
        let Velocity { linear, angular } =
            if body.settings.kind == BodyType::Static { Velocity::default() } else { velocity };
        body.velocity = Velocity { linear: linear.clamp_length_max(MAX_SPEED.into()), angular };
        if body.is_simulated() {
            let (linvel, angvel) = ((body.velocity.linear * body.rate).single(), (angular * body.rate).single());
            self.world.bodies[body.handle].set_vels(RigidBodyVelocity { linvel, angvel }, true);
        }
        Ok(())
    }

    /// Changes the momentum of a dynamic body or a character at once. `point` is in the world.
    pub fn apply_impulse(
        &mut self,
        scene: &mut Scene,
        slot: Slot,
        impulse: DVector,
        turn: Spin,
        point: Option<DVector>,
    ) {
        if point.is_some() {
            self.sync(scene);
        }
        self.kick(slot, impulse, turn, point);
    }

    pub(super) fn kick(&mut self, slot: Slot, impulse: DVector, turn: Spin, point: Option<DVector>) {
        let (Ok(mut velocity), Ok(body)) = (self.velocity(slot), self.bodies.get(slot)) else { return };
        if matches!(body.settings.kind, BodyType::Dynamic | BodyType::Character) {
            velocity.linear += impulse * f64::from(body.mass.inv_mass);
            if body.settings.kind == BodyType::Dynamic && !body.settings.fixed_rotation {
                velocity.angular += spin::gained(&body.mass, &body.pose, turn + body.torque(impulse, point));
            }
            _ = self.set_velocity(slot, velocity);
        }
    }

    /// Pushes a dynamic body or a character for one fixed step of its own time. `point` is in the world.
    pub fn apply_force(&mut self, scene: &mut Scene, slot: Slot, force: DVector, torque: Spin, point: Option<DVector>) {
        if point.is_some() {
            self.sync(scene);
        }
        let Ok(body) = self.bodies.get_mut(slot) else { return };
        let torque = torque + body.torque(force, point);
        let sum = body.force.get_or_insert_with(|| {
            self.forced.push(slot);
            (DVector::ZERO, Spin::default())
        });
        *sum = (sum.0 + force, sum.1 + torque);
    }

    /// Hands this step's forces on. A script's `fixed_update` comes as much more often as its time runs
    /// faster, so a force is scaled by the rate only once.
    pub(super) fn exert_forces(&mut self, dt: f64) {
        for index in 0..self.forced.len() {
            let slot = self.forced[index];
            let Ok(body) = self.bodies.get_mut(slot) else { continue };
            let Some((force, torque)) = body.force.take() else { continue };
            if body.is_simulated() {
                let rigid = &mut self.world.bodies[body.handle];
                rigid.add_force((force * body.rate).single(), true);
                rigid.add_torque((torque * body.rate).single(), true);
            } else if body.rate > 0.0 {
                self.kick(slot, force * dt, Spin::default(), None);
            }
        }
    }

    pub(super) fn release_forces(&mut self) {
        for body in self.forced.drain(..).filter_map(|slot| self.bodies.at(slot.index())) {
            let rigid = &mut self.world.bodies[body.handle];
            rigid.reset_forces(false);
            rigid.reset_torques(false);
        }
    }

    /// Whether the simulation leaves a dynamic body alone, because it rests.
    pub fn is_sleeping(&self, slot: Slot) -> Result<bool, PhysicsError> {
        let body = self.bodies.get(slot)?;
        Ok(body.is_simulated() && self.world.bodies[body.handle].is_sleeping())
    }
}
