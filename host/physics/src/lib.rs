//! Neap's bodies, joints, queries and hit areas.
//!
//! [`flat`] is the simulation in two dimensions. The modules beside it do not depend on the dimension.

pub mod areas;
pub mod contacts;
mod error;
pub mod flat;
pub mod settings;

pub use error::PhysicsError;
