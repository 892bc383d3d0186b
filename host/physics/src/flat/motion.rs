//! Velocities, forces and impulses, in each body's own time.

use glam::DVec2;
use neap_core::scene::{Scene, Slot};
use rapier2d::prelude::RigidBodyVelocity;

use super::body::Body;
use super::{MAX_SPEED, Physics};
use crate::PhysicsError;
use crate::settings::BodyType;

/// How fast a body moves, in the world's space.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Velocity {
    /// In pixels per second.
    pub linear: DVec2,
    /// In radians per second, clockwise.
    pub angular: f64,
}

impl Body {
    /// The torque of a force at a point of the world; none at the centre of mass, which is the default.
    fn torque(&self, force: DVec2, point: Option<DVec2>) -> f64 {
        point.map_or(0.0, |point| (point - (self.pose * self.mass.local_com).as_dvec2()).perp_dot(force))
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
        Ok(Velocity { linear: rigid.linvel().as_dvec2() / body.rate, angular: f64::from(rigid.angvel()) / body.rate })
    }

    /// Sets a body's velocity. A static body has none.
    pub fn set_velocity(&mut self, slot: Slot, velocity: Velocity) -> Result<(), PhysicsError> {
        let body = self.bodies.get_mut(slot)?;
        let Velocity { linear, angular } =
            if body.settings.kind == BodyType::Static { Velocity::default() } else { velocity };
        body.velocity = Velocity { linear: linear.clamp_length_max(MAX_SPEED.into()), angular };
        if body.is_simulated() {
            let (linvel, angvel) = ((body.velocity.linear * body.rate).as_vec2(), (angular * body.rate) as f32);
            self.world.bodies[body.handle].set_vels(RigidBodyVelocity { linvel, angvel }, true);
        }
        Ok(())
    }

    /// Changes the momentum of a dynamic body or a character at once. `point` is in the world.
    pub fn apply_impulse(&mut self, scene: &mut Scene, slot: Slot, impulse: DVec2, spin: f64, point: Option<DVec2>) {
        if point.is_some() {
            self.sync(scene);
        }
        self.kick(slot, impulse, spin, point);
    }

    pub(super) fn kick(&mut self, slot: Slot, impulse: DVec2, spin: f64, point: Option<DVec2>) {
        let (Ok(mut velocity), Ok(body)) = (self.velocity(slot), self.bodies.get(slot)) else { return };
        if matches!(body.settings.kind, BodyType::Dynamic | BodyType::Character) {
            velocity.linear += impulse * f64::from(body.mass.inv_mass);
            if body.settings.kind == BodyType::Dynamic && !body.settings.fixed_rotation {
                velocity.angular += (spin + body.torque(impulse, point)) * f64::from(body.mass.inv_principal_inertia);
            }
            _ = self.set_velocity(slot, velocity);
        }
    }

    /// Pushes a dynamic body or a character for one fixed step of its own time. `point` is in the world.
    pub fn apply_force(&mut self, scene: &mut Scene, slot: Slot, force: DVec2, torque: f64, point: Option<DVec2>) {
        if point.is_some() {
            self.sync(scene);
        }
        let Ok(body) = self.bodies.get_mut(slot) else { return };
        let torque = torque + body.torque(force, point);
        let sum = body.force.get_or_insert_with(|| {
            self.forced.push(slot);
            (DVec2::ZERO, 0.0)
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
                rigid.add_force((force * body.rate).as_vec2(), true);
                rigid.add_torque((torque * body.rate) as f32, true);
            } else if body.rate > 0.0 {
                self.kick(slot, force * dt, 0.0, None);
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
