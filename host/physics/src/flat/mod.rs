//! Physics in two dimensions, in pixels, on rapier.
//!
//! The scene says where bodies are. [`Physics::sync`] reads its journal, and brings each body's `frame`
//! up to date; that is all that queries look at, so they see every change at once. A step then moves
//! kinematic bodies and characters, lets rapier move the dynamic ones, and writes the results to their nodes.
//!
//! Rapier has one clock. A body whose time runs at another rate has its velocities, gravity and forces
//! scaled on the way in, and one whose time stands still is kinematic for as long.

mod body;
mod character;
mod debug;
mod events;
mod frame;
mod hooks;
mod hull;
mod joints;
mod motion;
mod outline;
mod piece;
mod polygon;
mod queries;
mod step;
mod sync;
mod walk;

use std::collections::BTreeMap;
use std::time::Duration;

use glam::DVec2;
use neap_core::scene::{Cursor, Slot};
use rapier2d::prelude::{Bvh, PhysicsWorld, Pose, RigidBodyBuilder, RigidBodyHandle};

use crate::PhysicsError;
use crate::contacts::Ledger;
use body::Bodies;
pub use character::Footing;
pub use joints::Anchors;
pub use motion::Velocity;
pub use outline::{Form, Outline};
pub use queries::{Filter, Hit};

/// The pixels that rapier's tolerances take for a metre. A square of this side and density 1 has a mass of 1.
const METRE: f32 = 32.0;
/// How near continuous detection lets a fast body come, in pixels.
const SLOP: f32 = 0.03;
/// How far from a static or kinematic collider a dynamic one rests, in pixels. Being above [`SLOP`], it lets a body
/// slide over a seam without the next collider's corner counting as a hit.
const CLEARANCE: f32 = 0.1;
/// In pixels per second.
const MAX_SPEED: f32 = 100_000.0;
/// In pixels per second squared.
const DEFAULT_GRAVITY: DVec2 = DVec2::new(0.0, 980.0);

/// The bodies and joints of one game.
pub struct Physics {
    world: PhysicsWorld,
    /// What a joint to the world holds on to.
    ground: RigidBodyHandle,
    bodies: Bodies,
    /// By slot, a body's `frame` if rapier's move was the last to set it. Bodies lie scattered, and with this a sync
    /// passes over a step's own moves without reading them.
    written: Vec<frame::Frame>,
    /// The kinematic bodies and the characters, by serial number.
    movers: BTreeMap<u64, Slot>,
    /// By their numbers, which rise.
    joints: BTreeMap<u32, joints::Joint>,
    /// That of the latest body.
    serial: u64,
    gravity: DVec2,
    ledger: Ledger<DVec2>,
    cursor: Cursor,
    /// The scene's `retimings` at the last sync.
    retimings: u64,
    /// The bodies that have a force or torque for the next step.
    forced: Vec<Slot>,
    /// The bodies that have changed since the last step, and are not in `fresh` yet.
    stale: Vec<Slot>,
    /// The colliders that rapier's own tree does not have where they are now.
    fresh: Bvh,
    /// The bodies that have left the simulation, and that scripts have not been told of.
    faults: Vec<(Slot, PhysicsError)>,
    /// Scratch space: where a step has left the bodies that are awake, with the indices of their slots.
    solved: Vec<(usize, Pose)>,
    solver_time: Duration,
}

impl Default for Physics {
    fn default() -> Self {
        let mut world = PhysicsWorld::new();
        world.integration_parameters.length_unit = METRE;
        world.integration_parameters.normalized_max_linear_velocity = MAX_SPEED / METRE;
        world.integration_parameters.normalized_allowed_linear_error = SLOP / METRE;
        world.integration_parameters.warmstart_joints = true;
        Self {
            ground: world.insert_body(RigidBodyBuilder::fixed()),
            world,
            bodies: Bodies::default(),
            written: Vec::new(),
            movers: BTreeMap::new(),
            joints: BTreeMap::new(),
            serial: 0,
            gravity: DEFAULT_GRAVITY,
            ledger: Ledger::default(),
            cursor: Cursor::default(),
            retimings: 0,
            forced: Vec::new(),
            stale: Vec::new(),
            fresh: Bvh::new(),
            faults: Vec::new(),
            solved: Vec::new(),
            solver_time: Duration::ZERO,
        }
    }
}

impl Physics {
    /// In pixels per second squared.
    pub fn gravity(&self) -> DVec2 {
        self.gravity
    }

    /// Changes gravity, and wakes the bodies that rested under the old one.
    pub fn set_gravity(&mut self, gravity: DVec2) {
        if std::mem::replace(&mut self.gravity, gravity) != gravity {
            self.world.wake_up_all(true);
        }
    }

    /// The time spent inside rapier's steps since the last call. It is for measuring, and no game sees it.
    pub fn take_solver_time(&mut self) -> Duration {
        std::mem::take(&mut self.solver_time)
    }

    /// The node of a body that has left the simulation, until its fault is taken.
    pub fn faulty(&self) -> Option<Slot> {
        self.faults.last().map(|&(slot, _)| slot)
    }

    /// Why it has left.
    pub fn take_fault(&mut self) -> Option<PhysicsError> {
        self.faults.pop().map(|(_, fault)| fault)
    }
}
