//! Moving a character among obstacles.
//!
//! The character is shrunk by [`SKIN`] and kept that far from everything. So it stands exactly on the floor,
//! fits a gap of its own size, and passes over the seams between obstacles without touching them.
//! From the side, a move is first across, up slopes and steps, then up or down, and then down to a floor that
//! has dropped away a little. From above, it only slides. How it turns along what stops it depends on the dimension,
//! and is in `sliding`.

use neap_core::scene::Slot;

use super::hooks::stops;
use super::hull::{Hull, Touch};
use super::{DVector, GRAIN};

pub(super) const SKIN: f64 = 0.05 * GRAIN;
/// The most surfaces that one part of a move turns along.
pub(super) const MAX_SLIDES: usize = 8;
/// A way that is shorter than this is no way.
const TINY: f64 = 1e-6 * GRAIN;

/// A convex part of something that stops the character.
pub(super) struct Obstacle {
    pub hull: Hull,
    pub node: Slot,
    /// If it is one-way: its up, and how far it has risen in this step.
    pub one_way: Option<(DVector, f64)>,
    /// Whether the solver pushes it out of the character.
    pub yields: bool,
}

/// Something that the character has run into.
#[derive(Debug, Clone, Copy)]
pub(super) struct Bump {
    pub node: Slot,
    pub normal: DVector,
    pub point: DVector,
}

/// One move of a character.
pub(super) struct Walk {
    /// Shrunk, and where the move began.
    pub hulls: Vec<Hull>,
    pub obstacles: Vec<Obstacle>,
    /// How far it has come.
    pub at: DVector,
    pub up: DVector,
    /// The cosine of the steepest floor.
    pub flatness: f64,
    pub step_height: f64,
    /// All that has stopped or turned it.
    pub bumps: Vec<Bump>,
}

impl Obstacle {
    pub fn stops(&self, normal: DVector) -> bool {
        self.one_way.is_none_or(|(up, _)| stops(up, normal))
    }
}

impl Walk {
    /// Nothing if it is wider than `most`.
    pub fn gap(&self, obstacle: &Obstacle, most: f64) -> Option<Touch> {
        let gaps = self.hulls.iter().filter_map(|hull| hull.gap_within(self.at, &obstacle.hull, most));
        gaps.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    pub fn is_flat(&self, normal: DVector) -> bool {
        normal.dot(self.up) >= self.flatness
    }

    /// The height of its lowest point.
    pub fn feet(&self) -> f64 {
        self.at.dot(self.up) - self.hulls.iter().map(|hull| hull.reach(-self.up)).fold(f64::MIN, f64::max) - SKIN
    }

    /// Whether it can stand there. A round character also can on the edge of a floor that is a step above `feet`.
    pub fn is_floor(&self, bump: &Bump, feet: f64) -> bool {
        let is_low = bump.normal.dot(self.up) > 0.0 && bump.point.dot(self.up) - feet <= self.step_height + SKIN;
        let is_floor_edge = |obstacle: &Obstacle| obstacle.hull.has_face_at(bump.point, |normal| self.is_flat(normal));
        self.is_flat(bump.normal) || is_low && self.obstacles.iter().any(is_floor_edge)
    }

    /// How far it can go along a unit vector, up to `length`, and what stops it there.
    fn look(&self, direction: DVector, length: f64) -> (f64, Option<Bump>) {
        let mut nearest = (length, None);
        for obstacle in &self.obstacles {
            let Some(gap) = self.gap(obstacle, nearest.0 + SKIN) else { continue };
            let touch = if gap.distance > 0.0 {
                let touches = self.hulls.iter().filter_map(|hull| hull.sweep(self.at, direction, &obstacle.hull));
                touches.min_by(|a, b| a.distance.total_cmp(&b.distance))
            } else {
                obstacle.one_way.is_none().then_some(Touch { distance: 0.0, ..gap })
            };
            let Some(Touch { distance, normal, point }) = touch.filter(|touch| obstacle.stops(touch.normal)) else {
                continue;
            };
            let closing = -direction.dot(normal);
            let way = (distance - SKIN / closing).max(0.0);
            if closing > 1e-9 && way < nearest.0 {
                nearest = (way, Some(Bump { node: obstacle.node, normal, point }));
            }
        }
        nearest
    }

    /// Goes as far as it can. Gives the rest of the way and what stopped it, if anything did.
    pub fn advance(&mut self, motion: DVector) -> Option<(DVector, Bump)> {
        let length = Some(motion.length()).filter(|&length| length > TINY)?;
        let (way, bump) = self.look(motion / length, length);
        let done = if bump.is_some() { motion * (way / length) } else { motion };
        self.at += done;
        Some((motion - done, bump?))
    }

    /// What it touches in a direction.
    pub fn feel(&self, direction: DVector) -> Option<Bump> {
        self.look(direction, SKIN).1
    }

    /// Leaves what it overlaps, the deepest first.
    pub fn recover(&mut self) {
        for _ in 0..MAX_SLIDES {
            let overlaps = self.obstacles.iter().filter_map(|obstacle| {
                let gap = self.gap(obstacle, SKIN * 0.9).filter(|gap| obstacle.stops(gap.normal))?;
                let is_passing = obstacle.one_way.is_some_and(|(_, rise)| -gap.distance > rise);
                (!is_passing && (!obstacle.yields || self.is_flat(gap.normal))).then_some(gap)
            });
            let Some(deepest) = overlaps.min_by(|a, b| a.distance.total_cmp(&b.distance)) else { return };
            self.at += deepest.normal * (SKIN - deepest.distance);
        }
    }

    /// Comes down by up to `depth` after a move over something. Gives whether it then stands within a step of `feet`.
    pub fn land_on_step(&mut self, depth: f64, feet: f64) -> bool {
        let landing = self.advance(-self.up * (depth + SKIN)).map(|(_, bump)| bump);
        let is_low = |bump: &Bump| bump.point.dot(self.up) - feet <= self.step_height + SKIN;
        landing.is_some_and(|bump| is_low(&bump) && self.is_floor(&bump, feet))
    }

    /// Goes down to a floor that is no more than `depth` below, if there is one.
    pub fn settle(&mut self, depth: f64) -> Option<Bump> {
        let (way, bump) = self.look(-self.up, depth + SKIN);
        let floor = bump.filter(|bump| self.is_floor(bump, self.feet() - way))?;
        self.at -= self.up * way;
        Some(floor)
    }
}
