//! Neap's clock, scene, input state, files, assets and draw lists. It knows no Lua and no device.

pub mod color;
pub mod input;
pub mod log;
pub mod screen;
pub mod suggest;
pub mod text;
pub mod window;
