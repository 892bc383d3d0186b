//! The colliders of bodies.

use neap_core::scene::Slot;

use super::Outline;
use super::rapier::prelude::*;
use super::state::CLEARANCE;
use crate::settings::{BodyType, Surface};

/// One collider of a body.
pub(super) struct Piece {
    pub outline: Outline,
    pub surface: Surface,
    /// As scaled by the node, like `local` and `up`, which are in the body's space.
    pub shape: SharedShape,
    pub local: Pose,
    pub up: Vector,
    /// Absent while the body is out of the simulation.
    pub handle: Option<ColliderHandle>,
}

/// A collider's `user_data` has its body's slot in the low 32 bits, and above them its place among the pieces.
pub(super) fn piece_index(collider: &Collider) -> usize {
    (collider.user_data >> 32) as usize
}

impl Piece {
    pub fn new(outline: Outline, surface: Surface, scale: Vector) -> Piece {
        let ((shape, local), up) = (outline.scaled(scale), outline.up(scale));
        Piece { outline, surface, shape, local, up, handle: None }
    }

    /// Hands all that can change to rapier. `kind` is its body's.
    pub fn dress(&self, collider: &mut Collider, kind: BodyType) {
        let (surface, group) = (&self.surface, Group::from_bits_retain);
        let groups = InteractionGroups::new(group(surface.label.layer), group(surface.mask), InteractionTestMode::And);
        let mut hooks = ActiveHooks::empty();
        hooks.set(ActiveHooks::FILTER_CONTACT_PAIRS, surface.one_way);
        hooks.set(ActiveHooks::MODIFY_SOLVER_CONTACTS, surface.one_way || self.shape.as_polyline().is_some());
        collider.set_shape(self.shape.clone());
        collider.set_position_wrt_parent(self.local);
        collider.set_friction(surface.friction as f32);
        collider.set_restitution(surface.bounce as f32);
        collider.set_collision_groups(groups);
        collider.set_active_hooks(hooks);
        collider.set_contact_skin(if matches!(kind, BodyType::Static | BodyType::Kinematic) { CLEARANCE } else { 0.0 });
    }

    pub fn collider(&self, slot: Slot, index: usize, kind: BodyType) -> Collider {
        let mut collider = ColliderBuilder::new(self.shape.clone())
            .position(self.local)
            .density(0.0)
            .sensor(self.surface.sensor)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .active_events(ActiveEvents::COLLISION_EVENTS)
            .active_collision_types(ActiveCollisionTypes::all() - ActiveCollisionTypes::FIXED_FIXED)
            .user_data(slot.index() as u128 | (index as u128) << 32)
            .build();
        self.dress(&mut collider, kind);
        collider
    }
}
