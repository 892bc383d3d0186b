//! Neap's clock, scene, input state, files, assets and draw lists. It knows no Lua and no device.

pub mod assets;
pub mod color;
pub mod config;
pub mod door;
pub mod input;
pub mod log;
pub mod screen;
pub mod suggest;
pub mod text;
pub mod vfs;
pub mod window;
