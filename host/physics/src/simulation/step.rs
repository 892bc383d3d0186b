//! One fixed step.

use std::time::Instant;

use neap_core::scene::{Scene, Slot};

use super::events::Collector;
use super::frame::{Frame, Space};
use super::hooks::Hooks;
use super::rapier::prelude::Bvh;
use super::spin::{self, Spin};
use super::{DVector, Physics};
use crate::PhysicsError;
use crate::precision::{Double, Single};
use crate::settings::BodyType;

impl Physics {
    /// Lets `dt` seconds pass, moves the nodes, and queues the contacts that began and ended.
    pub fn step(&mut self, scene: &mut Scene, dt: f64) {
        self.sync(scene);
        self.exert_forces(dt);
        self.wind_joints(dt);
        self.drive_movers(scene, dt);

        self.world.gravity = self.gravity.single();
        self.world.integration_parameters.dt = dt as f32;
        let (collector, began) = (Collector::new(&self.bodies), Instant::now());
        self.world.step_with_events(&Hooks(&self.bodies), &collector);
        self.solver_time += began.elapsed();
        self.ledger.notices.extend(collector.into_notices());

        self.release_forces();
        for slot in self.stale.drain(..) {
            if let Ok(body) = self.bodies.get_mut(slot) {
                body.is_stale = false;
            }
        }
        if !self.fresh.is_empty() {
            self.fresh = Bvh::new();
        }
        self.retire_quarantined();
        self.write_back(scene);
    }

    /// Moves kinematic bodies, and then the characters, which may ride on them.
    fn drive_movers(&mut self, scene: &mut Scene, dt: f64) {
        let movers: Vec<Slot> = self.movers.values().copied().collect();
        for kind in [BodyType::Kinematic, BodyType::Character] {
            let mut has_moved_parent = false;
            for &slot in &movers {
                let Ok(body) = self.bodies.get_mut(slot) else { continue };
                if body.settings.kind != kind || !body.is_present {
                    continue;
                }
                body.is_unanchored = false;
                let (dt, velocity, position) = (dt * body.rate, body.velocity, body.frame.position);
                if dt > 0.0 {
                    let end =
                        if kind == BodyType::Kinematic { position + velocity.linear * dt } else { self.walk(slot, dt) };
                    has_moved_parent |= self.glide(scene, slot, end, velocity.angular * dt);
                }
            }
            if has_moved_parent {
                self.sync_descendants(scene);
            }
        }
        for slot in movers {
            let Ok(body) = self.bodies.get_mut(slot) else { continue };
            body.travel = DVector::ZERO;
            if *self.world.bodies[body.handle].position() != body.pose {
                self.world.bodies[body.handle].set_next_kinematic_position(body.pose);
            }
        }
    }

    /// Moves a kinematic body or a character, with its node. Gives whether that has moved other nodes.
    pub(super) fn glide(&mut self, scene: &mut Scene, slot: Slot, end: DVector, turn: Spin) -> bool {
        let Ok(body) = self.bodies.get_mut(slot) else { return false };
        if end == body.frame.position && turn == Spin::default() {
            return false;
        }
        // The move is made in the node's own terms, since an ancestor's move may not have been followed yet.
        let from = Space::root().read(scene, slot);
        let start = if body.settings.kind == BodyType::Kinematic { from } else { body.frame };
        let old = body.frame.position;
        body.frame = Space::root().write(scene, slot, start.position + (end - old), spin::turned(start.angle, turn));
        self.written[slot.index()] = Frame::UNKNOWN;
        body.travel += body.frame.position - old;
        body.pose = body.frame.pose();
        body.mark_stale(&mut self.stale);
        scene.first_child(slot).is_some()
    }

    fn retire_quarantined(&mut self) {
        let quarantined = self.world.quarantine().bodies().iter().filter_map(|&handle| self.world.bodies.get(handle));
        let bodies = quarantined.filter_map(|rigid| self.bodies.at(rigid.user_data as usize));
        for slot in bodies.map(|body| body.slot).collect::<Vec<_>>() {
            self.retire(slot);
            _ = self.set_velocity(slot, Default::default());
            self.faults.push((slot, PhysicsError::NotFinite));
        }
    }

    /// Moves the nodes of the dynamic bodies that are awake.
    fn write_back(&mut self, scene: &mut Scene) {
        let (mut space, mut has_moved_parent) = (Space::root(), false);
        // Rapier's bodies and ours are large and out of the cache. In loops of their own, the reads overlap.
        let awake = self.world.islands.active_bodies().map(|handle| &self.world.bodies[handle]);
        self.solved.clear();
        self.solved.extend(awake.map(|rigid| (rigid.user_data as usize, *rigid.position())));
        self.solved.retain(|(index, pose)| {
            self.bodies.at(*index).is_some_and(|body| body.is_simulated() && *pose != body.pose)
        });
        if super::STOPS_CORES {
            self.stop_cores();
        }
        for &(index, pose) in &self.solved {
            let Some(body) = self.bodies.at_mut(index) else { continue };
            let angle = spin::followed(body.frame.angle, body.pose.rotation, pose.rotation);
            body.frame = space.write(scene, body.slot, pose.translation.double(), angle);
            (body.pose, self.written[index]) = (pose, body.frame);
            has_moved_parent |= scene.first_child(body.slot).is_some();
        }
        if has_moved_parent {
            self.sync_descendants(scene);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::Velocity;
    use super::*;
    use crate::settings::BodySettings;

    const SETTINGS: BodySettings = BodySettings {
        kind: BodyType::Dynamic,
        mass: None,
        gravity_scale: 1.0,
        damping: 0.0,
        angular_damping: 0.0,
        fixed_rotation: false,
        continuous: false,
        can_sleep: true,
        max_slope: 0.0,
        step_height: 0.0,
        top_down: None,
    };

    #[test]
    fn a_body_whose_motion_is_not_finite_is_reported_once_and_the_others_go_on() {
        let (mut scene, mut physics) = (Scene::new().expect("a scene"), Physics::default());
        let [broken, sound] = [(); 2].map(|()| scene.create(Slot::ROOT).expect("a node"));
        for slot in [broken, sound] {
            physics.set_body(&scene, slot, SETTINGS, Vec::new());
        }
        physics.set_velocity(broken, Velocity { linear: DVector::ZERO, angular: Spin::NAN }).expect("a body");
        for _ in 0..60 {
            physics.step(&mut scene, 1.0 / 60.0);
        }
        assert_eq!(physics.faulty(), Some(broken));
        assert_eq!([physics.take_fault(), physics.take_fault()], [Some(PhysicsError::NotFinite), None]);
        assert_eq!([scene.pose(broken).y, scene.pose(broken).rotation], [0.0, 0.0]);
        assert!(scene.pose(sound).y / physics.gravity().y > 0.49);
    }
}
