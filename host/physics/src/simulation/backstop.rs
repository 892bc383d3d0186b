//! Keeping the middle of a collider out of static ones.
//!
//! Rapier's contacts are soft, so the step after a very fast body has been stopped at a wall takes it some way in. In a
//! plane rapier sweeps the body's core against that. In space it does not, and a bullet comes out on the other side.

use super::Physics;
use super::body::Body;
use super::piece::Piece;
use super::rapier::parry::query::RayCast;
use super::rapier::prelude::{Pose, Ray, Vector};
use crate::settings::BodyType;

impl Physics {
    /// Takes back as much of the solved moves as has led into a static collider.
    pub(super) fn stop_cores(&mut self) {
        for place in 0..self.solved.len() {
            let (index, pose) = self.solved[place];
            let Some(body) = self.bodies.at(index) else { continue };
            let overshoots = body.pieces.iter().filter_map(|piece| self.overshoot(body, piece, &pose));
            let Some(overshoot) = overshoots.max_by(|a, b| a.length().total_cmp(&b.length())) else { continue };
            self.solved[place].1.translation -= overshoot;
            self.world.bodies[body.handle].set_position(self.solved[place].1, true);
            if let Some(body) = self.bodies.at_mut(index) {
                body.mark_stale(&mut self.stale);
            }
        }
    }

    /// How far past its meeting with a static collider a piece goes, if its middle enters that on the way to `pose`.
    fn overshoot(&self, body: &Body, piece: &Piece, pose: &Pose) -> Option<Vector> {
        let thickness = piece.shape.ccd_thickness();
        if piece.surface.sensor || pose.translation.distance(body.pose.translation) < thickness / 2.0 {
            return None;
        }
        let middle = piece.local * piece.shape.mass_properties(1.0).local_com;
        let (direction, length) = (pose * middle - body.pose * middle).normalize_and_length();
        let ray = Ray::new(body.pose * middle, direction);
        let walls = self.candidates(|area| area.intersects_local_ray(&ray, length)).filter(|wall| {
            let surface = &wall.piece.surface;
            wall.body.settings.kind == BodyType::Static
                && !(surface.sensor || surface.one_way)
                && surface.meets(&piece.surface)
                && !body.joints.iter().any(|&joint| self.keeps_apart(joint, wall.body.slot))
        });
        let ways = walls.filter_map(|wall| wall.piece.shape.cast_ray(&wall.pose, &ray, length, true));
        let way = ways.filter(|&way| way > 0.0).min_by(f32::total_cmp)?;
        Some(direction * (length - (way - thickness).max(0.0)))
    }
}
