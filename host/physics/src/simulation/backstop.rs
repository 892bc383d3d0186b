//! Keeping the middle of a collider out of static ones and, if its body is continuous, out of moving ones.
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
    /// Takes back as much of the solved moves as has led into a wall.
    pub(super) fn stop_cores(&mut self) {
        for place in 0..self.solved.len() {
            let (index, pose) = self.solved[place];
            let Some(body) = self.bodies.at(index) else { continue };
            let overshoots = body.pieces.iter().filter_map(|piece| self.overshoot(body, piece, &pose));
            let Some(overshoot) = longest(overshoots) else { continue };
            self.solved[place].1.translation -= overshoot;
            self.world.bodies[body.handle].set_position(self.solved[place].1, true);
            if let Some(body) = self.bodies.at_mut(index) {
                body.mark_stale(&mut self.stale);
            }
        }
    }

    /// How far past its meeting with a wall a piece goes, if its middle enters that on the way to `pose`.
    fn overshoot(&self, body: &Body, piece: &Piece, pose: &Pose) -> Option<Vector> {
        let thickness = piece.shape.ccd_thickness();
        if piece.surface.sensor || pose.translation.distance(body.pose.translation) < thickness / 2.0 {
            return None;
        }
        let middle = piece.local * piece.shape.mass_properties(1.0).local_com;
        let (start, end) = (body.pose * middle, pose * middle);
        let walls = self.candidates(|area| area.intersects_local_ray(&Ray::new(start, end - start), 1.0));
        let walls = walls.filter(|wall| {
            let (surface, settings) = (&wall.piece.surface, &wall.body.settings);
            (settings.kind == BodyType::Static || body.settings.continuous && !settings.continuous)
                && !(surface.sensor || surface.one_way)
                && surface.meets(&piece.surface)
                && !body.joints.iter().any(|&joint| self.keeps_apart(joint, wall.body.slot))
        });
        let overshoots = walls.filter_map(|wall| {
            // The way is taken as the wall sees it. A dynamic one is still where the step began, and others are not.
            let drift =
                self.world.bodies[wall.body.handle].velocity_at_point(start) * self.world.integration_parameters.dt;
            let (direction, length) = (end - start - drift).normalize_and_length();
            let ray = Ray::new(if wall.body.is_simulated() { start } else { start + drift }, direction);
            let way = wall.piece.shape.cast_ray(&wall.pose, &ray, length, true).filter(|&way| way > 0.0)?;
            Some(direction * (length - (way - thickness).max(0.0)))
        });
        longest(overshoots)
    }
}

fn longest(ways: impl Iterator<Item = Vector>) -> Option<Vector> {
    ways.max_by(|a, b| a.length().total_cmp(&b.length()))
}
