//! Moving a character among obstacles.
//!
//! The character is shrunk by [`SKIN`] and kept that far from everything. So it stands exactly on the floor,
//! fits a gap of its own size, and passes over the seams between obstacles without touching them.
//! From the side, a move is first across, up slopes and steps, then up or down, and then down to a floor that
//! has dropped away a little. From above, it only slides.

use glam::DVec2;
use neap_core::scene::Slot;

use super::hooks::ONE_WAY_ANGLE;
use super::hull::{Hull, Touch};

/// In pixels.
pub(super) const SKIN: f64 = 0.05;
/// The most surfaces that one part of a move turns along.
const MAX_SLIDES: usize = 8;
/// A way that is shorter than this is no way, in pixels.
const TINY: f64 = 1e-6;

/// A convex part of something that stops the character.
pub(super) struct Obstacle {
    pub hull: Hull,
    pub node: Slot,
    /// If it is one-way: its up, and how far it has risen in this step.
    pub one_way: Option<(DVec2, f64)>,
    /// Whether the solver pushes it out of the character.
    pub yields: bool,
}

/// Something that the character has run into.
#[derive(Debug, Clone, Copy)]
pub(super) struct Bump {
    pub node: Slot,
    pub normal: DVec2,
    pub point: DVec2,
}

/// One move of a character.
pub(super) struct Walk {
    /// Shrunk, and where the move began.
    pub hulls: Vec<Hull>,
    pub obstacles: Vec<Obstacle>,
    /// How far it has come.
    pub at: DVec2,
    pub up: DVec2,
    /// The cosine of the steepest floor.
    pub flatness: f64,
    pub step_height: f64,
    /// All that has stopped or turned it.
    pub bumps: Vec<Bump>,
}

impl Obstacle {
    fn stops(&self, normal: DVec2) -> bool {
        self.one_way.is_none_or(|(up, _)| up.angle_to(normal).abs() <= ONE_WAY_ANGLE.into())
    }
}

impl Walk {
    fn gap(&self, obstacle: &Obstacle) -> Option<Touch> {
        self.hulls.iter().map(|hull| hull.gap(self.at, &obstacle.hull)).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn is_flat(&self, normal: DVec2) -> bool {
        normal.dot(self.up) >= self.flatness
    }

    /// The height of its lowest point.
    fn feet(&self) -> f64 {
        self.at.dot(self.up) - self.hulls.iter().map(|hull| hull.reach(-self.up)).fold(f64::MIN, f64::max) - SKIN
    }

    /// Whether it can stand there. A round character also can on the edge of a floor that is a step above `feet`.
    fn is_floor(&self, bump: &Bump, feet: f64) -> bool {
        let is_low = bump.normal.dot(self.up) > 0.0 && bump.point.dot(self.up) - feet <= self.step_height + SKIN;
        let is_floor_edge = |obstacle: &Obstacle| obstacle.hull.has_face_at(bump.point, |normal| self.is_flat(normal));
        self.is_flat(bump.normal) || is_low && self.obstacles.iter().any(is_floor_edge)
    }

    /// How far it can go along a unit vector, up to `length`, and what stops it there.
    fn look(&self, direction: DVec2, length: f64) -> (f64, Option<Bump>) {
        let mut nearest = (length, None);
        for obstacle in &self.obstacles {
            let Some(gap) = self.gap(obstacle).filter(|gap| gap.distance <= nearest.0 + SKIN) else { continue };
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
    fn advance(&mut self, motion: DVec2) -> Option<(DVec2, Bump)> {
        let length = Some(motion.length()).filter(|&length| length > TINY)?;
        let (way, bump) = self.look(motion / length, length);
        let done = if bump.is_some() { motion * (way / length) } else { motion };
        self.at += done;
        Some((motion - done, bump?))
    }

    /// What it touches in a direction.
    pub fn feel(&self, direction: DVec2) -> Option<Bump> {
        self.look(direction, SKIN).1
    }

    /// Leaves what it overlaps, the deepest first.
    pub fn recover(&mut self) {
        for _ in 0..MAX_SLIDES {
            let overlaps = self.obstacles.iter().filter_map(|obstacle| {
                let gap = self.gap(obstacle).filter(|gap| gap.distance < SKIN * 0.9 && obstacle.stops(gap.normal))?;
                let is_passing = obstacle.one_way.is_some_and(|(_, rise)| -gap.distance > rise);
                (!is_passing && (!obstacle.yields || self.is_flat(gap.normal))).then_some(gap)
            });
            let Some(deepest) = overlaps.min_by(|a, b| a.distance.total_cmp(&b.distance)) else { return };
            self.at += deepest.normal * (SKIN - deepest.distance);
        }
    }

    /// Moves, and slides along whatever is in the way.
    pub fn slide(&mut self, motion: DVec2) {
        let mut rest = motion;
        for _ in 0..MAX_SLIDES {
            let Some((left, bump)) = self.advance(rest) else { return };
            self.bumps.push(bump);
            rest = left.reject_from_normalized(bump.normal);
            if rest.dot(motion) <= 0.0 {
                return;
            }
        }
    }

    /// Moves at right angles to `up`, at the same pace on slopes. Gives the wall that stopped it.
    pub fn cross(&mut self, motion: DVec2, is_on_floor: bool) -> Option<Bump> {
        let mut rest = motion;
        for _ in 0..MAX_SLIDES {
            let (left, bump) = self.advance(rest)?;
            rest = left.reject_from_normalized(self.up);
            if self.is_flat(bump.normal) {
                rest -= self.up * rest.dot(bump.normal) / self.up.dot(bump.normal);
            } else if is_on_floor && self.step_up(rest) {
                return None;
            } else {
                self.bumps.push(bump);
                return Some(bump);
            }
        }
        None
    }

    /// Tries to make the rest of a move on top of a low obstacle.
    fn step_up(&mut self, rest: DVec2) -> bool {
        let (start, feet) = (self.at, self.feet());
        self.advance(self.up * self.step_height);
        let raised = self.at;
        self.advance(rest);
        let has_progressed = self.at.distance(raised) > SKIN.min(rest.length() / 2.0);
        let landing = self.advance(-self.up * (raised.distance(start) + SKIN)).map(|(_, bump)| bump);
        let is_low = |bump: &Bump| bump.point.dot(self.up) - feet <= self.step_height + SKIN;
        let is_done = has_progressed && landing.is_some_and(|bump| is_low(&bump) && self.is_floor(&bump, feet));
        if !is_done {
            self.at = start;
        }
        is_done
    }

    /// Moves along `up`, and slides off what is too steep to stop it. Gives the floor or the ceiling that did.
    pub fn climb(&mut self, height: f64) -> Option<Bump> {
        let (mut rest, heading) = (self.up * height, self.up * height.signum());
        let mut last_lean = 0.0;
        for _ in 0..MAX_SLIDES {
            let (left, bump) = self.advance(rest)?;
            let lean = bump.normal.perp_dot(self.up);
            let is_wedged = lean * last_lean < 0.0;
            if is_wedged || if height < 0.0 { self.is_floor(&bump, self.feet()) } else { self.is_flat(-bump.normal) } {
                self.bumps.push(bump);
                return Some(if is_wedged { Bump { normal: -heading, ..bump } } else { bump });
            }
            (rest, last_lean) = (left.reject_from_normalized(bump.normal), lean);
        }
        None
    }

    /// Goes down to a floor that is no more than `depth` below, if there is one.
    pub fn settle(&mut self, depth: f64) -> Option<Bump> {
        let (way, bump) = self.look(-self.up, depth + SKIN);
        let floor = bump.filter(|bump| self.is_floor(bump, self.feet() - way))?;
        self.at -= self.up * way;
        Some(floor)
    }
}
