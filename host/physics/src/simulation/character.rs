//! Characters: gravity, riding on what moves, pushing, and knowing what they touch.

use glam::DVec2;
use neap_core::scene::{Scene, Slot};

use super::body::Body;
use super::frame::Frame;
use super::hull::{affine, for_each_hull, transform};
use super::rapier::prelude::{Aabb, BoundingVolume, Vector};
use super::spin::Spin;
use super::state::MAX_SPEED;
use super::walk::{Bump, Obstacle, SKIN, Walk};
use super::{DVector, GRAIN, Physics, UP};
use crate::PhysicsError;
use crate::precision::Double;
use crate::settings::BodyType;

/// How far a character that drops through a one-way floor is put into it.
const DROP_DEPTH: f64 = GRAIN;

/// What a character touched at the end of its last move. Each is the normal out of that surface.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Footing {
    /// What it stands on.
    pub floor: Option<DVector>,
    /// What is beside it.
    pub wall: Option<DVector>,
    /// What is above it.
    pub ceiling: Option<DVector>,
}

/// How the body under a character was, when the character last stood on it.
#[derive(Debug, Clone, Copy)]
struct Ride {
    node: Slot,
    serial: u64,
    jumps: [u32; 2],
    frame: Frame,
    point: DVector,
}

/// What a character remembers from step to step.
#[derive(Debug, Default)]
pub(super) struct Walker {
    footing: Footing,
    ride: Option<Ride>,
    is_dropping: bool,
}

impl Physics {
    fn is_top_down(&self, body: &Body) -> bool {
        body.settings.top_down.unwrap_or(self.gravity == DVector::ZERO)
    }

    fn up(&self, body: &Body) -> DVector {
        (-self.gravity * body.settings.gravity_scale.signum()).normalize_or(UP)
    }

    /// Sets out on a move that goes no further than `reach`.
    fn begin_walk(&self, body: &Body, reach: f64) -> Walk {
        let solids = || body.pieces.iter().filter(|piece| !piece.surface.sensor);
        let (mut hulls, mut bounds) = (Vec::new(), Aabb::new_invalid());
        for piece in solids() {
            let place = body.frame.to_world() * affine(&piece.local);
            for_each_hull(&*piece.shape, &place, &piece.shape.compute_local_aabb(), &mut |hull| {
                hulls.push(hull.shrunk(SKIN))
            });
            bounds.merge(&piece.shape.compute_aabb(&(body.pose * piece.local)));
        }
        // Leaving an overlap can take it about its own size away.
        let area = bounds.add_half_extents(bounds.half_extents().max(Vector::ZERO) + reach as f32 + GRAIN as f32);
        let near = self.candidates(|other| other.intersects(&area)).filter(|other| {
            let surface = &other.piece.surface;
            let is_tied = |&joint: &u32| self.keeps_apart(joint, other.body.slot);
            other.body.slot != body.slot
                && !surface.sensor
                && solids().any(|piece| piece.surface.meets(surface))
                && !body.joints.iter().any(is_tied)
        });
        let (mut near, mut obstacles): (Vec<_>, _) = (near.collect(), Vec::new());
        near.sort_unstable_by_key(|other| other.order);
        for other in near {
            let one_way = other.one_way().map(|up| (up.double(), other.body.travel.dot(up.double()).max(0.0)));
            let (node, yields) = (other.body.slot, other.body.is_simulated());
            let presses = other.body.settings.kind == BodyType::Kinematic;
            let place = other.body.frame.to_world() * affine(&other.piece.local);
            let mut add = |hull| obstacles.push(Obstacle { hull, node, one_way, yields, presses });
            for_each_hull(&*other.piece.shape, &place, &area.transform_by(&other.pose.inverse()), &mut add);
        }
        // The margin lets a slope of exactly the limit count, however its points were rounded.
        let flatness = DVec2::from_angle(body.settings.max_slope).x - 1e-4;
        let (up, step_height) = (self.up(body), body.settings.step_height);
        Walk { hulls, obstacles, at: DVector::ZERO, up, flatness: flatness.max(1e-3), step_height, bumps: Vec::new() }
    }

    /// The body that a character stood on, and how far that has moved under its feet.
    fn carry(&self, body: &Body) -> Option<(Slot, DVector)> {
        let ride = body.walker.ride?;
        let floor = self.bodies.get(ride.node).ok()?;
        let is_same =
            floor.serial == ride.serial && [floor.jumps, body.jumps] == ride.jumps && floor.frame != ride.frame;
        let moved = floor.frame.to_world() * ride.frame.to_world().inverse();
        // Its feet set debris rolling, which would throw it forward.
        let is_debris = || floor.is_simulated() && solid_size(floor).max_element() < solid_size(body).min_element();
        (is_same && floor.is_present && !is_debris()).then(|| (ride.node, transform(&moved, ride.point) - ride.point))
    }

    /// Lets `dt` pass for a character, and gives where it ends up.
    pub(super) fn walk(&mut self, slot: Slot, dt: f64) -> DVector {
        let Ok(body) = self.bodies.get(slot) else { return DVector::ZERO };
        let gravity = if self.is_top_down(body) { DVector::ZERO } else { self.gravity * body.settings.gravity_scale };
        let before = body.velocity.linear;
        let velocity =
            ((before + gravity * dt) / (1.0 + body.settings.damping * dt)).clamp_length_max(MAX_SPEED.into());
        // The mean velocity, with which a jump is as high at any fixed rate.
        let (end, bumps) = self.make_move(slot, (velocity - gravity * dt / 2.0) * dt);
        let Ok(body) = self.bodies.get(slot) else { return end };
        let (up, is_top_down, inverse_mass) = (self.up(body), self.is_top_down(body), f64::from(body.mass.inv_mass));
        let floor = self.floor(slot);
        let mut left = velocity;
        for (bump, is_across) in bumps {
            let normal = match (is_top_down, is_across) {
                (true, _) => bump.normal,
                (false, true) => bump.normal.reject_from_normalized(up).normalize_or_zero(),
                (false, false) => up * bump.normal.dot(up).signum(),
            };
            // The speed along the normal that it may keep, which is never positive.
            let mut kept = 0.0;
            // What it runs into gets the impulse of a collision with no bounce.
            if let (Ok(other), Ok(theirs)) = (self.bodies.get(bump.node), self.velocity(bump.node))
                && other.is_simulated()
            {
                let closing = (theirs.linear - velocity).dot(normal).max(0.0);
                let impulse = closing / (inverse_mass + f64::from(other.mass.inv_mass));
                self.kick(
                    bump.node,
                    -normal * impulse,
                    Spin::default(),
                    (floor == Some(bump.node)).then_some(bump.point),
                );
                if is_across || is_top_down {
                    kept = (velocity.dot(normal) + impulse * inverse_mass).min(0.0);
                }
            }
            left -= normal * (left.dot(normal) - kept).min(0.0);
        }
        if let Ok(body) = self.bodies.get_mut(slot) {
            body.velocity.linear = left;
        }
        end
    }

    /// Works out a move and the new footing. Gives its end, and what stopped it, each with whether it was a wall.
    fn make_move(&mut self, slot: Slot, motion: DVector) -> (DVector, Vec<(Bump, bool)>) {
        self.index();
        let Ok(body) = self.bodies.get(slot) else { return Default::default() };
        let (carry, settings) = (self.carry(body), &body.settings);
        let slope = DVec2::from_angle(settings.max_slope);
        // As far as the steepest floor, or a step, falls away under this move.
        let depth =
            motion.reject_from_normalized(self.up(body)).length() * (slope.y / slope.x).min(8.0) + settings.step_height;
        let mut walk = self.begin_walk(body, motion.length() + depth + carry.map_or(0.0, |(_, way)| way.length()));
        if let Some((floor, way)) = carry {
            let (ridden, others) =
                std::mem::take(&mut walk.obstacles).into_iter().partition(|other| other.node == floor);
            walk.obstacles = others;
            walk.slide(way);
            walk.obstacles.extend::<Vec<_>>(ridden);
            walk.bumps.clear();
        }
        walk.recover();
        let (footing, floor, walls) = match self.is_top_down(body) {
            true => {
                walk.slide(motion);
                let wall = walk.bumps.last().map(|bump| bump.normal);
                (Footing { wall, ..Footing::default() }, None, 0)
            }
            false => from_the_side(&mut walk, &body.walker, motion, depth),
        };
        let ride = floor.and_then(|bump: Bump| {
            let Body { serial, jumps, frame, .. } = *self.bodies.get(bump.node).ok()?;
            Some(Ride { node: bump.node, serial, jumps: [jumps, body.jumps], frame, point: bump.point })
        });
        let end = body.frame.position + walk.at;
        if let Ok(body) = self.bodies.get_mut(slot) {
            body.walker = Walker { footing, ride, is_dropping: false };
        }
        (end, walk.bumps.into_iter().enumerate().map(|(index, bump)| (bump, index < walls)).collect())
    }

    /// Moves a character now, as a step would, and leaves its velocity alone. Gives how far it came.
    pub fn move_character(&mut self, scene: &mut Scene, slot: Slot, motion: DVector) -> Result<DVector, PhysicsError> {
        self.sync(scene);
        let body = self.bodies.get(slot)?;
        if !body.is_present {
            return Ok(DVector::ZERO);
        }
        let start = body.frame.position;
        let (end, _) = self.make_move(slot, motion);
        if self.glide(scene, slot, end, Spin::default()) {
            self.sync_descendants(scene);
        }
        Ok(end - start)
    }

    /// Lets a character's next move fall through the one-way floor that it stands on.
    pub fn drop_through(&mut self, slot: Slot) -> Result<(), PhysicsError> {
        self.bodies.get_mut(slot).map(|body| body.walker.is_dropping = true)
    }

    /// What a character touches.
    pub fn footing(&self, slot: Slot) -> Result<Footing, PhysicsError> {
        Ok(self.bodies.get(slot)?.walker.footing)
    }

    /// The node that a character stands on, if that still has its body.
    pub fn floor(&self, slot: Slot) -> Option<Slot> {
        let ride = self.bodies.get(slot).ok()?.walker.ride?;
        self.bodies.get(ride.node).is_ok_and(|floor| floor.serial == ride.serial).then_some(ride.node)
    }
}

/// The size of a box about a body's solid colliders, in its own space.
fn solid_size(body: &Body) -> Vector {
    let solids = body.pieces.iter().filter(|piece| !piece.surface.sensor);
    let bounds = solids.fold(Aabb::new_invalid(), |all, piece| all.merged(&piece.shape.compute_aabb(&piece.local)));
    bounds.extents()
}

/// Makes a move in a world with floors. Gives the footing, the floor, and how many of the first bumps are walls.
fn from_the_side(walk: &mut Walk, walker: &Walker, motion: DVector, depth: f64) -> (Footing, Option<Bump>, usize) {
    let (up, was_on_floor) = (walk.up, walker.footing.floor.is_some());
    if walker.is_dropping && was_on_floor {
        let (one_ways, solids) =
            std::mem::take(&mut walk.obstacles).into_iter().partition(|other| other.one_way.is_some());
        let one_ways: Vec<Obstacle> = one_ways;
        let rise = one_ways.iter().filter_map(|other| other.one_way).fold(0.0, |most, (_, rise)| rise.max(most));
        walk.obstacles = solids;
        walk.climb(-DROP_DEPTH - 2.0 * rise);
        walk.obstacles.extend(one_ways);
        walk.bumps.clear();
    }
    let (height, across) = (motion.dot(up), motion.reject_from_normalized(up));
    let is_rising = height > 0.0;
    let wall = walk.cross(across, was_on_floor && !is_rising);
    let walls = walk.bumps.len();
    let stop = walk.climb(height);
    let floor = if is_rising { None } else { stop.or_else(|| walk.settle(if was_on_floor { depth } else { 0.0 })) };
    let ceiling =
        stop.filter(|_| is_rising).or_else(|| walk.feel(up).filter(|bump| -bump.normal.dot(up) >= walk.flatness));
    let touched = wall.or_else(|| walk.wall_beside());
    let [floor_seen, wall_seen, ceiling] = [floor, touched, ceiling].map(|bump| bump.map(|bump| bump.normal));
    (Footing { floor: floor_seen, wall: wall_seen, ceiling }, floor, walls)
}
