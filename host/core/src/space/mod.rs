//! What the scene holds in three dimensions: metres, right-handed, y up. Cameras and lights look along their -z.

pub mod camera;
pub mod cards;
pub mod lighting;
pub mod look;
pub mod model;
mod picking;
