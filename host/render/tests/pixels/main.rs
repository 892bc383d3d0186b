//! What the renderer draws, checked pixel by pixel. These tests need a GPU; a software one does.
#![allow(clippy::unwrap_used)]

mod assets;
mod effects;
mod incremental;
mod lines;
mod materials;
mod order;
mod rig;
mod shapes;
#[cfg(feature = "3d")]
mod space;
mod sprites;
mod targets;
mod text;
mod views;
