//! From rapier's collision events to the contacts that scripts hear of.

use std::sync::Mutex;

use neap_core::scene::{Scene, Slot};

use super::body::Bodies;
use super::piece::piece_index;
use super::rapier::parry::query;
use super::rapier::prelude::{
    Collider, ColliderHandle, ColliderSet, CollisionEvent, ContactPair, EventHandler, RigidBodySet, SoftBodySet,
    SoftBodyTearEvent, Vector,
};
use super::{DVector, GRAIN, Physics, UP};
use crate::contacts::{Contact, Notice};
use crate::precision::{Double, Single};

/// A fast body can be this far past a sensor when its crossing is reported.
const SENSOR_REACH: f32 = 2_000.0 * GRAIN as f32;

/// A collider's number in the ledger.
fn number_of(handle: ColliderHandle) -> u64 {
    let (index, generation) = handle.into_raw_parts();
    u64::from(generation) << 32 | u64::from(index)
}

pub(super) fn handle_of(number: u64) -> ColliderHandle {
    ColliderHandle::from_raw_parts(number as u32, (number >> 32) as u32)
}

/// For each of two colliders: its body's serial number, and its place in that.
type Order = [(u64, usize); 2];

/// Gathers the events of one step.
pub(super) struct Collector<'a> {
    bodies: &'a Bodies,
    notices: Mutex<Vec<(Order, Notice<DVector>)>>,
}

impl<'a> Collector<'a> {
    pub fn new(bodies: &'a Bodies) -> Self {
        Self { bodies, notices: Mutex::default() }
    }

    /// Those of older bodies come first.
    pub fn into_notices(self) -> impl Iterator<Item = Notice<DVector>> + use<> {
        let mut notices = self.notices.into_inner().unwrap_or_default();
        notices.sort_by_key(|&(order, _)| order);
        notices.into_iter().map(|(_, notice)| notice)
    }

    /// Nothing for a collider that has been removed: the ledger has ended its contacts.
    fn notice(
        &self,
        rigids: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) -> Option<(Order, Notice<DVector>)> {
        let side = |handle| {
            let collider = colliders.get(handle)?;
            let (body, piece) = self.bodies.owner(collider)?;
            Some(((body.serial, piece_index(collider)), handle, collider, body, piece))
        };
        let mut sides = [side(event.collider1())?, side(event.collider2())?];
        sides.sort_by_key(|side| side.0);
        let [(first_order, first_handle, first, first_body, first_piece), (order, handle, second, body, piece)] = sides;
        let (order, numbers) = ([first_order, order], [first_handle, handle].map(number_of));
        if event.stopped() {
            return Some((order, Notice::End(numbers)));
        }
        let solid = pair.and_then(|pair| solid_meeting(pair, rigids, handle));
        let (point, normal) = solid.unwrap_or_else(|| sensor_meeting(first, second));
        let closing = rigids[body.handle].velocity_at_point(point) - rigids[first_body.handle].velocity_at_point(point);
        let contact = Contact {
            nodes: [first_body.slot, body.slot],
            labels: [first_piece.surface.label, piece.surface.label],
            point: point.double(),
            normal: normal.double(),
            speed: closing.dot(normal).max(0.0).abs().into(),
            is_sensor: event.sensor(),
        };
        Some((order, Notice::Begin(numbers, contact)))
    }
}

/// The middle of the deepest part of a contact, and the normal that points away from the collider `from`.
fn solid_meeting(pair: &ContactPair, rigids: &RigidBodySet, from: ColliderHandle) -> Option<(Vector, Vector)> {
    let all = pair.manifolds().iter().map(|manifold| &manifold.data);
    let points = all.flat_map(|data| data.solver_contacts.iter().map(move |contact| (data, contact.dist)));
    let (data, _) = points.min_by(|a, b| a.1.total_cmp(&b.1))?;
    let ends = data.solver_contacts.iter().map(|contact| data.solver_contact_world_points(contact, rigids));
    let point = ends.map(|(one, other)| one + other).sum::<Vector>() / (2 * data.solver_contacts.len()) as f32;
    Some((point, if pair.collider1 == from { data.normal } else { -data.normal }))
}

/// Where two colliders overlap most, and the normal from the second toward the first.
fn sensor_meeting(first: &Collider, second: &Collider) -> (Vector, Vector) {
    let contact =
        |reach| query::contact(first.position(), first.shape(), second.position(), second.shape(), reach).ok()?;
    match contact(GRAIN as f32).or_else(|| contact(SENSOR_REACH)).filter(|contact| contact.normal2.is_finite()) {
        Some(contact) => (contact.point1.midpoint(contact.point2), contact.normal2),
        None => (first.translation(), (first.translation() - second.translation()).normalize_or(UP.single())),
    }
}

impl EventHandler for Collector<'_> {
    fn handle_collision_event(
        &self,
        rigids: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        if let Ok(mut notices) = self.notices.lock() {
            notices.extend(self.notice(rigids, colliders, event, pair));
        }
    }

    fn handle_contact_force_event(&self, _: f32, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: f32) {}

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}

impl Physics {
    /// The next contact to report, and whether it begins. One whose body an earlier handler has taken out
    /// of the simulation never begins.
    pub fn next_contact(&mut self, scene: &mut Scene) -> Option<(Contact<DVector>, bool)> {
        loop {
            match self.ledger.notices.pop_front()? {
                Notice::Begin(pair, contact) => {
                    if contact.nodes.iter().any(|&node| scene.is_alive(node) && !scene.is_active(node)) {
                        self.sync(scene);
                    }
                    let exists = pair.iter().all(|&collider| self.world.colliders.contains(handle_of(collider)));
                    if exists && self.ledger.open(pair, contact) {
                        return Some((contact, true));
                    }
                }
                Notice::End(pair) => {
                    if let Some(contact) = self.ledger.close(pair) {
                        return Some((contact, false));
                    }
                }
            }
        }
    }

    /// Ends the oldest contact of a node that is being destroyed, ahead of the queue.
    pub fn end_contact_of(&mut self, slot: Slot) -> Option<Contact<DVector>> {
        let (pair, _) = self.ledger.of_node(slot).next()?;
        self.ledger.close(pair)
    }

    /// A node's contacts that have begun and not ended, oldest first.
    pub fn contacts_of(&self, slot: Slot) -> impl Iterator<Item = &Contact<DVector>> {
        self.ledger.of_node(slot).map(|(_, contact)| contact)
    }
}
