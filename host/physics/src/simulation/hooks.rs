//! The contacts that rapier must not make: with the underside of a one-way collider, and with the joints of a chain.

use super::body::Bodies;
use super::rapier::prelude::{
    ContactModificationContext, PairFilterContext, PhysicsHooks, Polyline, SolverFlags, Vector,
};
use super::{DVector, spin};

/// A one-way collider stops what meets it within this angle of its up, in radians.
const ONE_WAY_ANGLE: f32 = 1.1;
/// The sine of the angle within which a normal counts as that of a segment.
const FACE_TOLERANCE: f32 = 0.01;

/// Whether a one-way collider with this up stops what meets it where it has this normal.
pub(super) fn stops(up: DVector, normal: DVector) -> bool {
    spin::angle_between(up, normal) <= ONE_WAY_ANGLE.into()
}

pub(super) struct Hooks<'a>(pub &'a Bodies);

impl PhysicsHooks for Hooks<'_> {
    /// Continuous detection asks only this hook, and would otherwise stop a fast jump from below.
    fn filter_contact_pair(&self, context: &PairFilterContext) -> Option<SolverFlags> {
        let [first, second] = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
        for (platform, other) in [(first, second), (second, first)] {
            let (body, piece) = self.0.owner(platform)?;
            if piece.surface.one_way {
                let centre = other.compute_aabb().center();
                let nearest = platform.shape().project_point(platform.position(), centre, true);
                if nearest.is_inside || (centre - nearest.point).dot(body.pose.rotation * piece.up) <= 0.0 {
                    return None;
                }
            }
        }
        Some(SolverFlags::default())
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let colliders = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
        // The manifold's normal points away from the first collider.
        for (collider, outward) in colliders.into_iter().zip([1.0, -1.0]) {
            let Some((body, piece)) = self.0.owner(collider) else { continue };
            if piece.surface.one_way {
                let up = colliders[0].rotation().inverse() * (body.pose.rotation * piece.up);
                context.update_as_oneway_platform(up * outward, ONE_WAY_ANGLE);
            }
            if let (Some(chain), Some(rigid)) = (piece.shape.as_polyline(), context.rigid_mut()) {
                let segment = if outward > 0.0 { rigid.manifold.subshape1 } else { rigid.manifold.subshape2 };
                if is_ghost(chain, segment as usize, collider.rotation().inverse() * *rigid.normal * outward) {
                    rigid.solver_contacts.clear();
                }
            }
        }
    }
}

/// Whether a normal comes from an end of a segment that the next segment covers.
fn is_ghost(chain: &Polyline, segment: usize, normal: Vector) -> bool {
    let points = chain.vertices();
    let (count, is_closed) = (points.len(), chain.num_segments() == points.len());
    let point = |ahead: usize| points[(segment + count + ahead - 1) % count];
    let lean = normal.dot((point(2) - point(1)).normalize_or_zero());
    let onward = match lean {
        _ if lean > FACE_TOLERANCE && (is_closed || segment + 2 < count) => point(3) - point(2),
        _ if lean < -FACE_TOLERANCE && (is_closed || segment > 0) => point(0) - point(1),
        _ => return false,
    };
    normal.dot(onward.normalize_or_zero()) > FACE_TOLERANCE
}
