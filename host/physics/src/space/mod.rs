//! Physics in three dimensions, in metres. `simulation/state.rs` opens with the method.

#![allow(clippy::duplicate_mod, reason = "the simulation is compiled once for each dimension")]

mod debug;
mod frame;
mod hull;
mod molds;
mod nearest;
mod outline;
mod sliding;
mod solid;
mod spin;

#[path = "../simulation/backstop.rs"]
mod backstop;
#[path = "../simulation/body.rs"]
mod body;
#[path = "../simulation/character.rs"]
mod character;
#[path = "../simulation/events.rs"]
mod events;
#[path = "../simulation/hooks.rs"]
mod hooks;
#[path = "../simulation/joints.rs"]
mod joints;
#[path = "../simulation/motion.rs"]
mod motion;
#[path = "../simulation/palette.rs"]
mod palette;
#[path = "../simulation/piece.rs"]
mod piece;
#[path = "../simulation/queries.rs"]
mod queries;
#[path = "../simulation/state.rs"]
mod state;
#[path = "../simulation/step.rs"]
mod step;
#[path = "../simulation/sync.rs"]
mod sync;
#[path = "../simulation/walk.rs"]
mod walk;

use rapier3d as rapier;

pub use character::Footing;
pub use joints::Anchors;
pub use molds::Molds;
pub use motion::Velocity;
pub use outline::{Form, Outline};
pub use queries::{Filter, Hit};
pub use spin::Spin;
pub use state::Physics;

/// The type of points and directions.
pub type DVector = glam::DVec3;

/// The length in which tolerances are counted.
const GRAIN: f64 = 1.0 / 32.0;
/// Whether rapier needs the `backstop`.
const STOPS_CORES: bool = true;
const UP: DVector = DVector::Y;
const DEFAULT_GRAVITY: DVector = DVector::new(0.0, -9.8, 0.0);
