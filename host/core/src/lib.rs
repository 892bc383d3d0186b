//! Neap's clock, scene, input state, files, assets and draw lists. It knows no Lua and no device.

pub mod assets;
pub mod camera;
pub mod clock;
pub mod color;
pub mod config;
pub mod door;
pub mod draw;
pub mod input;
pub mod located;
pub mod log;
pub mod material;
pub mod particles;
pub mod scene;
pub mod schedule;
pub mod screen;
pub mod sheet;
pub mod suggest;
pub mod target;
pub mod text;
pub mod tiles;
pub mod transfer;
pub mod tween;
pub mod vfs;
pub mod visual;
pub mod window;
pub mod world;
