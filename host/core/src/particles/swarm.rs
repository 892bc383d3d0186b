//! The particles of one emitter, in `D` dimensions: one array for each number, so that the loops vectorise.
//!
//! They stay in the order of their birth, which is their draw order. Closing the gap that each death leaves would
//! cost more than all the rest, so the dead stay, with no size, until they are a share of the whole.

use std::array;

use super::curve::{Curve, step_of};

/// The arrays are compacted once more than one in this many is dead.
const DEAD_SHARE: usize = 8;
/// Loops that need scratch space take this many particles at a time.
pub const CHUNK: usize = 256;

/// What acts on all particles.
pub struct Forces<const D: usize> {
    pub gravity: [f32; D],
    pub drag: f32,
    /// Multiplies how far they move.
    pub speed: Option<Box<Curve>>,
}

/// The exact solution of `velocity' = gravity - drag * velocity` over some time, so that the frame rate does not matter.
#[derive(Clone, Copy)]
struct Flight {
    /// The share of the velocity that is left.
    kept: f32,
    /// The way that each unit of velocity gives, and the velocity that each unit of gravity gives.
    glide: f32,
    /// The way that each unit of gravity gives.
    fall: f32,
}

impl Flight {
    #[inline]
    fn new(seconds: f32, drag: f32) -> Self {
        let x = seconds * drag;
        // Below this the series is as exact, and the quotients are not.
        let (glide, fall) = if x < 0.02 {
            (seconds * (1.0 - x * (0.5 - x / 6.0)), seconds * seconds * (0.5 - x * (1.0 / 6.0 - x / 24.0)))
        } else {
            let glide = -(-x).exp_m1() / drag;
            (glide, (seconds - glide) / drag)
        };
        Self { kept: 1.0 - drag * glide, glide, fall }
    }

    #[inline]
    fn apply(self, position: &mut f32, velocity: &mut f32, gravity: f32, speed: f32) {
        *position += (*velocity * self.glide + gravity * self.fall) * speed;
        let next = *velocity * self.kept + gravity * self.glide;
        // Under drag it would sink into the subnormal numbers, which are slow.
        *velocity = if next.abs() < 1e-15 { 0.0 } else { next };
    }
}

/// A particle at its birth.
pub struct Birth<const D: usize> {
    pub position: [f32; D],
    pub velocity: [f32; D],
    /// In seconds.
    pub life: f32,
    pub size: f32,
    pub rotation: f32,
    pub spin: f32,
}

pub struct Swarm<const D: usize> {
    pub positions: [Vec<f32>; D],
    pub velocities: [Vec<f32>; D],
    /// The share of the life that has passed. From 1 on it is dead.
    pub ages: Vec<f32>,
    /// One over the life.
    paces: Vec<f32>,
    pub sizes: Vec<f32>,
    /// At birth.
    pub rotations: Vec<f32>,
    /// How far it turns in its whole life.
    pub turns: Vec<f32>,
    dead: usize,
}

impl<const D: usize> Default for Swarm<D> {
    fn default() -> Self {
        let [ages, paces, sizes, rotations, turns] = Default::default();
        let [positions, velocities] = [(); 2].map(|()| array::from_fn(|_| Vec::new()));
        Self { positions, velocities, ages, paces, sizes, rotations, turns, dead: 0 }
    }
}

impl<const D: usize> Swarm<D> {
    /// The length of the arrays.
    pub fn stored(&self) -> usize {
        self.ages.len()
    }

    pub fn alive(&self) -> usize {
        self.stored() - self.dead
    }

    /// Adds a particle that was born `seconds` ago, unless it has died since.
    #[inline]
    pub fn add(&mut self, mut birth: Birth<D>, seconds: f32, forces: &Forces<D>) {
        let age = seconds / birth.life;
        if !(0.0..1.0).contains(&age) {
            return;
        }
        let flight = Flight::new(seconds, forces.drag);
        let speed = forces.speed.as_ref().map_or(1.0, |curve| curve.at(age / 2.0, step_of(age / 2.0)));
        for axis in 0..D {
            flight.apply(&mut birth.position[axis], &mut birth.velocity[axis], forces.gravity[axis], speed);
            self.positions[axis].push(birth.position[axis]);
            self.velocities[axis].push(birth.velocity[axis]);
        }
        self.ages.push(age);
        self.paces.push(1.0 / birth.life);
        self.sizes.push(birth.size);
        self.rotations.push(birth.rotation);
        self.turns.push(birth.spin * birth.life);
    }

    pub fn advance(&mut self, seconds: f32, forces: &Forces<D>) {
        let (flight, mut speeds) = (Flight::new(seconds, forces.drag), [1.0; CHUNK]);
        self.dead = 0;
        for start in (0..self.stored()).step_by(CHUNK) {
            let chunk = start..self.stored().min(start + CHUNK);
            let (ages, paces) = (&mut self.ages[chunk.clone()], &self.paces[chunk.clone()]);
            if let Some(curve) = &forces.speed {
                for ((speed, age), pace) in speeds.iter_mut().zip(&*ages).zip(paces) {
                    let midway = age + pace * seconds / 2.0;
                    *speed = curve.at(midway, step_of(midway));
                }
            }
            let mut dead = 0;
            for (age, pace) in ages.iter_mut().zip(paces) {
                // A sum of frames that falls short of the life only by rounding ends it too.
                let next = *age + pace * seconds;
                let is_alive = next < 1.0 - 1e-5;
                *age = if is_alive { next } else { 1.0 };
                dead += u32::from(!is_alive);
            }
            self.dead += dead as usize;
            for axis in 0..D {
                let motions =
                    self.positions[axis][chunk.clone()].iter_mut().zip(&mut self.velocities[axis][chunk.clone()]);
                for ((position, velocity), &speed) in motions.zip(&speeds) {
                    flight.apply(position, velocity, forces.gravity[axis], speed);
                }
            }
        }
        if self.dead * DEAD_SHARE > self.stored() {
            self.compact();
        }
    }

    fn compact(&mut self) {
        if self.alive() == 0 {
            *self = Self::default();
            return;
        }
        let living: Vec<u32> = (0..).zip(&self.ages).filter(|(_, age)| **age < 1.0).map(|(index, _)| index).collect();
        let others = [&mut self.ages, &mut self.paces, &mut self.sizes, &mut self.rotations, &mut self.turns];
        for column in self.positions.iter_mut().chain(&mut self.velocities).chain(others) {
            living.iter().enumerate().for_each(|(to, &from)| column[to] = column[from as usize]);
            column.truncate(living.len());
        }
        self.dead = 0;
    }

    /// The least and the greatest position along each axis.
    pub fn bounds(&self) -> [[f32; 2]; D] {
        self.positions.each_ref().map(|column| {
            // Lanes, and comparisons in place of `min`, let this vectorise.
            let (mut low, mut high) = ([f32::INFINITY; 8], [f32::NEG_INFINITY; 8]);
            let mut take = |positions: &[f32]| {
                for ((low, high), &position) in low.iter_mut().zip(&mut high).zip(positions) {
                    *low = if position < *low { position } else { *low };
                    *high = if position > *high { position } else { *high };
                }
            };
            let (whole, rest) = column.as_chunks::<8>();
            whole.iter().for_each(|lanes| take(lanes));
            take(rest);
            [low.into_iter().fold(f32::INFINITY, f32::min), high.into_iter().fold(f32::NEG_INFINITY, f32::max)]
        })
    }
}
