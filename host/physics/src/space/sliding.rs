//! How a character turns along what stops it: along one surface, then along the crease between two, and not at all in a
//! corner of three.

use glam::DVec3;

use super::walk::{Bump, MAX_SLIDES, SKIN, Walk};

/// A way leads into a surface if the cosine of its angle to the normal is below minus this.
const INWARD: f64 = 1e-6;

fn leads_into(way: DVec3, normal: DVec3) -> bool {
    way.dot(normal) < -INWARD * way.length()
}

/// What is left of a way after a surface, given the normals of those before it; and whether that follows a crease.
fn deflect(way: DVec3, normal: DVec3, earlier: &[DVec3]) -> (DVec3, bool) {
    let along = way.reject_from_normalized(normal);
    let Some(other) = earlier.iter().find(|&&other| leads_into(along, other)) else { return (along, false) };
    let crease = normal.cross(*other).normalize_or_zero();
    let along = crease * way.dot(crease);
    (if earlier.iter().any(|&third| leads_into(along, third)) { DVec3::ZERO } else { along }, true)
}

impl Walk {
    /// Moves, and slides along whatever is in the way.
    pub fn slide(&mut self, motion: DVec3) {
        let (mut rest, mut normals) = (motion, Vec::new());
        for _ in 0..MAX_SLIDES {
            let Some((left, bump)) = self.advance(rest) else { return };
            self.bumps.push(bump);
            (rest, _) = deflect(left, bump.normal, &normals);
            normals.push(bump.normal);
            if rest.dot(motion) <= 0.0 {
                return;
            }
        }
    }

    /// Moves at right angles to `up`, at the same pace on slopes. Gives the last wall that turned or stopped it.
    pub fn cross(&mut self, motion: DVec3, is_on_floor: bool) -> Option<Bump> {
        let (first_bump, stop) = (self.bumps.len(), self.skirt(motion));
        if let Some((at_wall, rest)) = stop.filter(|_| is_on_floor && self.step_height > 0.0) {
            // The rest of the move is tried again a step higher, and the better of the two counts.
            let (below, walls_below) = (std::mem::replace(&mut self.at, at_wall), self.bumps.split_off(first_bump));
            let feet = self.feet();
            self.advance(self.up * self.step_height);
            self.skirt(rest);
            let is_further = (self.at - below).dot(rest) > (rest.length() / 2.0).min(SKIN) * rest.length();
            if !(is_further && self.land_on_step((self.at - at_wall).dot(self.up), feet)) {
                self.at = below;
                self.bumps.splice(first_bump.., walls_below);
            }
        }
        self.bumps[first_bump..].last().copied()
    }

    /// Moves up slopes and along walls. Gives where it met the first wall, and how much of the move was left there.
    fn skirt(&mut self, motion: DVec3) -> Option<(DVec3, DVec3)> {
        let (mut rest, mut floor, mut walls, mut first) = (motion, self.up, Vec::new(), None);
        for _ in 0..MAX_SLIDES {
            let Some((left, bump)) = self.advance(rest) else { break };
            rest = left.reject_from_normalized(self.up);
            if self.is_flat(bump.normal) {
                floor = bump.normal;
            } else {
                first = first.or(Some((self.at, rest)));
                self.bumps.push(bump);
                // The line along which the wall meets the floor, as it is seen from above.
                let foot = bump.normal.cross(floor).reject_from_normalized(self.up).normalize_or_zero();
                rest = foot * rest.dot(foot);
                if rest.dot(motion) <= 0.0 || walls.iter().any(|&wall| leads_into(rest, wall)) {
                    break;
                }
                walls.push(foot.cross(self.up) * foot.cross(self.up).dot(bump.normal).signum());
            }
            rest -= self.up * rest.dot(floor) / self.up.dot(floor);
        }
        first
    }

    /// Moves along `up`, and slides off what is too steep to stop it. Gives the floor or the ceiling that did.
    pub fn climb(&mut self, height: f64) -> Option<Bump> {
        let (mut rest, heading, mut normals) = (self.up * height, self.up * height.signum(), Vec::new());
        let steepest = (1.0 - self.flatness * self.flatness).sqrt();
        for _ in 0..MAX_SLIDES {
            let (left, bump) = self.advance(rest)?;
            let is_level = if height < 0.0 { self.is_floor(&bump, self.feet()) } else { self.is_flat(-bump.normal) };
            let (along, is_in_crease) = deflect(left, bump.normal, &normals);
            if is_level || is_in_crease && along.dot(heading) <= steepest * along.length() {
                self.bumps.push(bump);
                return Some(if is_level { bump } else { Bump { normal: -heading, ..bump } });
            }
            rest = along;
            normals.push(bump.normal);
        }
        None
    }

    /// A wall that it touches.
    pub fn wall_beside(&self) -> Option<Bump> {
        let touches = self.obstacles.iter().filter_map(|obstacle| self.gap(obstacle, 2.0 * SKIN));
        let walls = touches.filter(|touch| touch.normal.dot(self.up).abs() < self.flatness);
        let mut bumps =
            walls.filter_map(|wall| self.feel(-wall.normal.reject_from_normalized(self.up).try_normalize()?));
        bumps.find(|bump| bump.normal.dot(self.up).abs() < self.flatness)
    }
}
