//! How a character turns along what stops it. In a plane there is one way along a surface, and none along two.

use glam::DVec2;

use super::walk::{Bump, MAX_SLIDES, SKIN, Walk};

impl Walk {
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
        let is_done = has_progressed && self.land_on_step(raised.distance(start), feet);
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

    /// A wall that it touches.
    pub fn wall_beside(&self) -> Option<Bump> {
        let beside = |side: DVec2| self.feel(side).filter(|bump| bump.normal.dot(self.up).abs() < self.flatness);
        beside(self.up.perp()).or_else(|| beside(-self.up.perp()))
    }
}
