//! Physics in two dimensions, in pixels. `simulation/state.rs` opens with the method.

#![allow(clippy::duplicate_mod, reason = "the simulation is compiled once for each dimension")]

mod debug;
mod frame;
mod hull;
mod outline;
mod polygon;
mod sliding;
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

use rapier2d as rapier;

pub use character::Footing;
pub use joints::Anchors;
pub use motion::Velocity;
pub use outline::{Form, Outline};
pub use queries::{Filter, Hit};
pub use spin::Spin;
pub use state::Physics;

/// The type of points and directions.
pub type DVector = glam::DVec2;

/// The length in which tolerances are counted: a pixel.
const GRAIN: f64 = 1.0;
/// Whether rapier needs the `backstop`.
const STOPS_CORES: bool = false;
const UP: DVector = DVector::NEG_Y;
const DEFAULT_GRAVITY: DVector = DVector::new(0.0, 980.0);
