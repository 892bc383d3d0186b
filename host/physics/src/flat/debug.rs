//! Drawing colliders and joints over the scene.

use std::f64::consts::TAU;

use glam::{DAffine2, DVec2};
use neap_core::camera::{self, View};
use neap_core::color::Color;
use neap_core::draw::{Drawing, Figure, MAX_DRAWINGS};
use neap_core::scene::{Pose, Scene};
use neap_core::visual::{Blend, Geometry, Rect, Shape};
use neap_core::world::World;
use rapier2d::prelude::{Aabb, BoundingVolume};

use super::Physics;
use super::frame::Frame;
use super::hull::{Hull, affine, for_each_hull};
use super::palette::JOINT;

/// The sides of a drawn circle.
const ROUNDNESS: u32 = 24;
/// The width of lines, and half the size of the mark on an anchor, in screen units.
const STROKE: f64 = 2.0;
const MARK: f64 = 3.0;

/// A hull's edge as a line. That of a circle has a spoke, which shows how it turns.
fn rim(hull: Hull, spoke: DVec2) -> Vec<DVec2> {
    let (Some(&first), Some(&last)) = (hull.points.first(), hull.points.last()) else { return Vec::new() };
    if hull.radius == 0.0 {
        return hull.points.iter().copied().chain((hull.points.len() > 2).then_some(first)).collect();
    }
    let start = (last - first).perp().normalize_or(spoke);
    let arc = |centre: DVec2, from: u32| {
        let turns =
            (from..=from + ROUNDNESS / 2).map(|side| DVec2::from_angle(TAU * f64::from(side) / f64::from(ROUNDNESS)));
        turns.map(move |turn| centre + turn.rotate(start) * hull.radius)
    };
    let end = if first == last { first } else { first + start * hull.radius };
    arc(first, 0).chain(arc(last, ROUNDNESS / 2)).chain([end]).collect()
}

/// Draws the part of a line that is within a viewport.
fn draw(drawings: &mut Vec<Drawing>, viewport: Rect, points: impl Iterator<Item = DVec2>, color: Color) {
    let mut runs: Vec<Vec<DVec2>> = Vec::new();
    let points: Vec<_> = points.collect();
    for (from, to) in points.windows(2).filter_map(|ends| clipped(viewport, ends[0], ends[1])) {
        match runs.last_mut() {
            Some(run) if run.last() == Some(&from) => run.push(to),
            _ => runs.push(vec![from, to]),
        }
    }
    for run in runs.into_iter().take(MAX_DRAWINGS.saturating_sub(drawings.len())) {
        let shape = Shape { geometry: Geometry::Line(run), stroke: Some(STROKE), color, blend: Blend::Normal };
        drawings.push(Drawing { node: None, pose: Pose::IDENTITY, figure: Figure::Shape(shape) });
    }
}

fn clipped(viewport: Rect, from: DVec2, to: DVec2) -> Option<(DVec2, DVec2)> {
    let [near, far] = [viewport.origin, viewport.origin + viewport.size].map(|edge| (edge - from) / (to - from));
    let (enter, leave) = (near.min(far).max_element(), near.max(far).min_element());
    let at = |fraction: f64| from.lerp(to, fraction);
    (enter <= leave && enter < 1.0 && leave > 0.0 && from != to)
        .then(|| (if enter > 0.0 { at(enter) } else { from }, if leave < 1.0 { at(leave) } else { to }))
}

impl Physics {
    /// Adds the outlines of all that is in view to the frame's drawings, where the nodes are drawn.
    pub fn draw_debug(&mut self, world: &mut World) {
        self.sync(&mut world.scene);
        self.index();
        world.as_drawn(|world| {
            for View { viewport, to_screen, .. } in camera::views(&world.scene, world.screen.size()) {
                self.draw_view(&world.scene, &mut world.drawings, viewport, to_screen);
            }
        });
    }

    fn draw_view(&self, scene: &Scene, drawings: &mut Vec<Drawing>, viewport: Rect, to_screen: DAffine2) {
        let corners =
            [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|corner| viewport.origin + viewport.size * corner);
        let area = Aabb::from_points(corners.map(|corner| to_screen.inverse().transform_point2(corner).as_vec2()));
        let mut visible: Vec<_> = self.candidates(|other| other.intersects(&area)).collect();
        visible.sort_unstable_by_key(|candidate| candidate.order);
        for candidate in visible {
            let place = Frame::of(scene, candidate.body.slot).to_world() * affine(&candidate.piece.local);
            let (color, near) = (self.color_of(&candidate), area.transform_by(&candidate.pose.inverse()));
            for_each_hull(&*candidate.piece.shape, &place, &near, &mut |hull| {
                let rim = rim(hull, place.x_axis).into_iter();
                draw(drawings, viewport, rim.map(|point| to_screen.transform_point2(point)), color);
            });
        }
        for joint in self.joints.values() {
            let ends = Self::joint_ends(joint, |slot| Frame::of(scene, slot).pose());
            let ends = ends.map(|end| to_screen.transform_point2(end.translation.as_dvec2()));
            draw(drawings, viewport, ends.into_iter(), JOINT);
            for end in ends {
                let diamond = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y, DVec2::X];
                draw(drawings, viewport, diamond.into_iter().map(|corner| end + corner * MARK), JOINT);
            }
        }
    }
}
