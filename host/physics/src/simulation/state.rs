//! The simulation, on rapier. Like rapier's own, the files of this folder are compiled once for each dimension: as
//! modules of `flat` and of `space`, from which they take their types and what differs.
//!
//! The scene says where bodies are. [`Physics::sync`] reads its journal, and brings each body's `frame`
//! up to date; that is all that queries look at, so they see every change at once. A step then moves
//! kinematic bodies and characters, lets rapier move the dynamic ones, and writes the results to their nodes.
//!
//! Rapier has one clock. A body whose time runs at another rate has its velocities, gravity and forces
//! scaled on the way in, and one whose time stands still is kinematic for as long.

use std::collections::BTreeMap;
use std::time::Duration;

use neap_core::scene::{Cursor, Slot};

use super::body::Bodies;
use super::rapier::prelude::{Bvh, PhysicsWorld, Pose, RigidBodyBuilder, RigidBodyHandle};
use super::{DEFAULT_GRAVITY, DVector, GRAIN, frame, joints};
use crate::PhysicsError;
use crate::contacts::Ledger;

/// The length that rapier's tolerances take for a metre. A square or cube of this side and density 1 has a mass of 1.
pub(super) const METRE: f32 = 32.0 * GRAIN as f32;
/// How near continuous detection lets a fast body come.
const SLOP: f32 = 0.03 * GRAIN as f32;
/// How far from a static or kinematic collider a dynamic one rests. Being above [`SLOP`], it lets a body
/// slide over a seam without the next collider's corner counting as a hit.
pub(super) const CLEARANCE: f32 = 0.1 * GRAIN as f32;
/// For each second.
pub(super) const MAX_SPEED: f32 = 100_000.0 * GRAIN as f32;

/// The bodies and joints of one game.
pub struct Physics {
    pub(super) world: PhysicsWorld,
    /// What a joint to the world holds on to.
    pub(super) ground: RigidBodyHandle,
    pub(super) bodies: Bodies,
    /// By slot, a body's `frame` if rapier's move was the last to set it. Bodies lie scattered, and with this a sync
    /// passes over a step's own moves without reading them.
    pub(super) written: Vec<frame::Frame>,
    /// The kinematic bodies and the characters, by serial number.
    pub(super) movers: BTreeMap<u64, Slot>,
    /// By their numbers, which rise.
    pub(super) joints: BTreeMap<u32, joints::Joint>,
    /// That of the latest body.
    pub(super) serial: u64,
    pub(super) gravity: DVector,
    pub(super) ledger: Ledger<DVector>,
    pub(super) cursor: Cursor,
    /// The scene's `retimings` at the last sync.
    pub(super) retimings: u64,
    /// The bodies that have a force or torque for the next step.
    pub(super) forced: Vec<Slot>,
    /// The bodies that have changed since the last step, and are not in `fresh` yet.
    pub(super) stale: Vec<Slot>,
    /// The colliders that rapier's own tree does not have where they are now.
    pub(super) fresh: Bvh,
    /// The bodies that have left the simulation, and that scripts have not been told of.
    pub(super) faults: Vec<(Slot, PhysicsError)>,
    /// Scratch space: where a step has left the bodies that are awake, with the indices of their slots.
    pub(super) solved: Vec<(usize, Pose)>,
    pub(super) solver_time: Duration,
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
    /// In pixels or metres per second squared.
    pub fn gravity(&self) -> DVector {
        self.gravity
    }

    /// Changes gravity, and wakes the bodies that rested under the old one.
    pub fn set_gravity(&mut self, gravity: DVector) {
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
