//! Making, changing and removing bodies.

use std::collections::BTreeSet;

use neap_core::scene::{Scene, Slot};

use super::character::Walker;
use super::frame::Frame;
use super::piece::{Piece, piece_index};
use super::rapier::prelude::*;
use super::spin::{self, Spin};
use super::{DVector, Outline, Physics, Velocity, events};
use crate::PhysicsError;
use crate::contacts::Notice;
use crate::settings::{BodySettings, BodyType, Surface};

/// What every step reads lies together, to share as few cache lines as it can.
#[repr(C)]
pub(super) struct Body {
    pub settings: BodySettings,
    /// Where its node was at the last sync or step.
    pub frame: Frame,
    pub slot: Slot,
    /// Whether its colliders are in the simulation.
    pub is_present: bool,
    /// Whether it stays out of the simulation, whatever its node does.
    pub is_retired: bool,
    /// `frame`, as rapier has it. That of a kinematic body reaches rapier with the next step.
    pub pose: Pose,
    /// How fast its time runs; 0 while it stands still or is out of the simulation.
    pub rate: f64,
    pub handle: RigidBodyHandle,
    /// Rises in the order of creation, which settles every tie.
    pub serial: u64,
    /// Whether its next move is a jump, which carries and pushes nothing, as it is before its first step.
    pub is_unanchored: bool,
    /// How often it has jumped.
    pub jumps: u32,
    /// How far a kinematic body has moved since the last step.
    pub travel: DVector,
    /// Whether it is listed in `Physics::stale`.
    pub is_stale: bool,
    /// In its own time. Rapier has it instead while the body is simulated.
    pub velocity: Velocity,
    /// For the next step.
    pub force: Option<(DVector, Spin)>,
    pub mass: MassProperties,
    pub pieces: Vec<Piece>,
    pub joints: BTreeSet<u32>,
    pub walker: Walker,
}

/// By slot.
#[derive(Default)]
pub(super) struct Bodies(Vec<Option<Box<Body>>>);

impl Bodies {
    #[inline]
    pub fn at(&self, index: usize) -> Option<&Body> {
        self.0.get(index)?.as_deref()
    }

    #[inline]
    pub fn at_mut(&mut self, index: usize) -> Option<&mut Body> {
        self.0.get_mut(index)?.as_deref_mut()
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> Result<&Body, PhysicsError> {
        self.at(slot.index()).ok_or(PhysicsError::NoBody)
    }

    #[inline]
    pub fn get_mut(&mut self, slot: Slot) -> Result<&mut Body, PhysicsError> {
        self.at_mut(slot.index()).ok_or(PhysicsError::NoBody)
    }

    /// The body and the piece that one of rapier's colliders stands for.
    pub fn owner(&self, collider: &Collider) -> Option<(&Body, &Piece)> {
        let body = self.at(collider.user_data as u32 as usize)?;
        Some((body, body.pieces.get(piece_index(collider))?))
    }
}

impl Body {
    /// Whether rapier moves it.
    #[inline]
    pub fn is_simulated(&self) -> bool {
        self.settings.kind == BodyType::Dynamic && self.rate > 0.0
    }

    pub fn mark_stale(&mut self, stale: &mut Vec<Slot>) {
        if !std::mem::replace(&mut self.is_stale, true) {
            stale.push(self.slot);
        }
    }

    /// Works out the mass. Rapier's colliders have none, so that it is also known while they are out of the simulation.
    fn weigh(&mut self) {
        let solids = self.pieces.iter().filter(|piece| !piece.surface.sensor && self.settings.kind != BodyType::Static);
        let mass_of = |piece: &Piece| spin::mass_of(&*piece.shape, piece.surface.density as f32);
        self.mass = solids.map(|piece| mass_of(piece).transform_by(&piece.local)).sum();
        if !self.mass.inv_mass.is_normal() {
            self.mass = spin::unit_mass();
        }
        if let Some(mass) = self.settings.mass {
            self.mass.set_mass(mass as f32, true);
        }
    }

    /// Hands the settings to rapier, scaled by the body's rate.
    pub fn configure(&self, rigid: &mut RigidBody) {
        let (settings, rate) = (&self.settings, self.rate as f32);
        let kind = match settings.kind {
            BodyType::Static => RigidBodyType::Fixed,
            _ if self.is_simulated() => RigidBodyType::Dynamic,
            _ => RigidBodyType::KinematicPositionBased,
        };
        rigid.set_body_type(kind, true);
        rigid.set_gravity_scale(settings.gravity_scale as f32 * rate * rate, true);
        rigid.set_linear_damping(settings.damping as f32 * rate);
        rigid.set_angular_damping(settings.angular_damping as f32 * rate);
        rigid.lock_rotations(settings.fixed_rotation, true);
        rigid.enable_ccd(settings.continuous);
        rigid.set_additional_mass_properties(self.mass, true);
        let mut sleep =
            if settings.can_sleep { RigidBodyActivation::active() } else { RigidBodyActivation::cannot_sleep() };
        if self.is_simulated() {
            // Or a body in slow motion would fall asleep in the air.
            sleep.normalized_linear_threshold *= rate;
            sleep.time_until_sleep /= rate;
        }
        let activation = rigid.activation_mut();
        activation.normalized_linear_threshold = sleep.normalized_linear_threshold;
        activation.angular_threshold = sleep.angular_threshold;
        activation.time_until_sleep = sleep.time_until_sleep;
        rigid.wake_up(true);
    }
}

impl Physics {
    /// Gives a node a body, or changes the one that it has. A collider that takes the place of another keeps its contacts.
    pub fn set_body(&mut self, scene: &Scene, slot: Slot, settings: BodySettings, colliders: Vec<(Outline, Surface)>) {
        if self.bodies.get(slot).is_err() {
            self.add_body(slot, settings, Frame::of(scene, slot));
        }
        let velocity = self.velocity(slot).unwrap_or_default();
        let Ok(body) = self.bodies.get_mut(slot) else { return };
        let was_static = body.settings.kind == BodyType::Static;
        body.settings = settings;
        match settings.kind {
            BodyType::Kinematic | BodyType::Character => self.movers.insert(body.serial, slot),
            BodyType::Dynamic | BodyType::Static => self.movers.remove(&body.serial),
        };
        // Rapier never looks again at a pair of static colliders.
        let keeps_contacts = was_static == (settings.kind == BodyType::Static);
        let mut old = std::mem::take(&mut body.pieces);
        for (index, (outline, surface)) in colliders.into_iter().enumerate() {
            let heir = old.get_mut(index).filter(|old| keeps_contacts && old.surface.sensor == surface.sensor);
            let handle = heir.and_then(|old| old.handle.take());
            body.pieces.push(Piece { handle, ..Piece::new(outline, surface, body.frame.collider_scale()) });
        }
        for handle in old.into_iter().filter_map(|piece| piece.handle) {
            self.world.remove_collider(handle);
        }
        self.world.bodies[body.handle].set_position(body.pose, true);
        self.refit(slot, velocity);
        self.follow(scene, slot, Frame::of(scene, slot));
    }

    /// Changes a body's settings, other than its type, and leaves its colliders alone.
    pub fn tune_body(&mut self, slot: Slot, settings: BodySettings) -> Result<(), PhysicsError> {
        let (velocity, body) = (self.velocity(slot)?, self.bodies.get_mut(slot)?);
        body.settings = BodySettings { kind: body.settings.kind, ..settings };
        body.weigh();
        self.retime(slot, velocity);
        Ok(())
    }

    fn add_body(&mut self, slot: Slot, settings: BodySettings, frame: Frame) {
        self.serial += 1;
        let pose = if frame.is_in_range() { frame.pose() } else { Pose::IDENTITY };
        let body = Body {
            slot,
            handle: self.world.insert_body(RigidBodyBuilder::fixed().pose(pose).user_data(slot.index() as u128)),
            serial: self.serial,
            settings,
            // `follow` takes it from here.
            frame: Frame { angle: Frame::UNKNOWN.angle, ..frame },
            pose,
            rate: 0.0,
            is_present: false,
            is_retired: false,
            is_unanchored: true,
            jumps: 0,
            travel: DVector::ZERO,
            is_stale: false,
            velocity: Velocity::default(),
            force: None,
            mass: MassProperties::default(),
            pieces: Vec::new(),
            joints: BTreeSet::new(),
            walker: Walker::default(),
        };
        let bodies = &mut self.bodies.0;
        bodies.resize_with(bodies.len().max(slot.index() + 1), || None);
        bodies[slot.index()] = Some(Box::new(body));
        self.written.resize(bodies.len(), Frame::UNKNOWN);
        self.written[slot.index()] = Frame::UNKNOWN;
    }

    /// Scales a body's colliders anew, by its frame.
    pub(super) fn rescale(body: &mut Body) {
        let scale = body.frame.collider_scale();
        for piece in &mut body.pieces {
            ((piece.shape, piece.local), piece.up) = (piece.outline.scaled(scale), piece.outline.up(scale));
        }
    }

    /// Makes rapier's colliders, body and joints agree with a body. `velocity` is what it had before it changed.
    pub(super) fn refit(&mut self, slot: Slot, velocity: Velocity) {
        let Ok(body) = self.bodies.get_mut(slot) else { return };
        let kind = body.settings.kind;
        for (index, piece) in body.pieces.iter_mut().enumerate() {
            match piece.handle {
                _ if !body.is_present => piece.handle = None,
                Some(handle) => piece.dress(&mut self.world.colliders[handle], kind),
                None => {
                    piece.handle =
                        Some(self.world.insert_collider(piece.collider(slot, index, kind), Some(body.handle)))
                }
            }
        }
        // Rapier searches a body's list from the front for each collider that it removes.
        while let Some(&handle) = self.world.bodies[body.handle].colliders().first().filter(|_| !body.is_present) {
            self.world.remove_collider(handle);
        }
        body.weigh();
        body.mark_stale(&mut self.stale);
        self.ledger.end_lost(slot, |collider| self.world.colliders.contains(events::handle_of(collider)));
        self.retime(slot, velocity);
    }

    /// The part of [`Physics::refit`] that a change of rate needs.
    pub(super) fn retime(&mut self, slot: Slot, velocity: Velocity) {
        let Ok(body) = self.bodies.get(slot) else { return };
        body.configure(&mut self.world.bodies[body.handle]);
        for joint in body.joints.clone() {
            self.refit_joint(joint);
        }
        _ = self.set_velocity(slot, velocity);
    }

    /// Takes a body out of the simulation for good. It can still be read.
    pub fn retire(&mut self, slot: Slot) {
        let velocity = self.velocity(slot).unwrap_or_default();
        if let Some(body) = self.bodies.at_mut(slot.index()).filter(|body| !body.is_retired) {
            (body.is_retired, body.is_present, body.rate) = (true, false, 0.0);
            self.refit(slot, velocity);
        }
    }

    /// Removes a node's body, if it has one, with its joints. That must happen before the node's slot is freed.
    pub fn remove_body(&mut self, slot: Slot) {
        self.retire(slot);
        let Some(body) = self.bodies.0.get_mut(slot.index()).and_then(Option::take) else { return };
        body.joints.iter().for_each(|&joint| self.remove_joint(joint));
        self.movers.remove(&body.serial);
        self.faults.retain(|(faulty, _)| *faulty != slot);
        self.world.remove_body(body.handle);
        // Rapier's results depend on the handles that it reuses, so with only the ground left it starts afresh.
        if self.world.bodies.len() == 1 {
            Physics { world: self.world, ground: self.ground, fresh: self.fresh, stale: self.stale, .. } =
                Physics::default();
            // New colliders will have the numbers of the old. The ends that wait come before anything about them.
            self.ledger.notices.retain(|notice| matches!(notice, Notice::End(_)));
        }
    }

    /// A body's mass.
    pub fn mass(&mut self, scene: &mut Scene, slot: Slot) -> Result<f64, PhysicsError> {
        self.sync(scene);
        Ok(self.bodies.get(slot)?.mass.mass().into())
    }
}
