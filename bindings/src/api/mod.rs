//! The natives, one file per module. Each converts, validates and delegates.

mod actions;
mod areas;
mod assets;
mod audio;
mod census;
mod config;
mod devices;
mod embedding;
mod frame;
mod fs;
mod game_folder;
mod gate;
#[cfg(feature = "net")]
mod http;
mod input;
mod json;
mod logging;
mod maps;
pub mod material;
#[cfg(feature = "3d")]
mod models;
#[cfg(feature = "net")]
mod net;
#[cfg(feature = "net")]
mod net_payloads;
mod particles;
#[cfg(feature = "net")]
mod patch;
mod paths;
mod pen;
pub mod physics;
mod prefabs;
mod profiler;
mod reload;
mod replay;
mod saves;
mod scene;
mod screen;
mod sheet;
#[cfg(feature = "3d")]
mod space;
#[cfg(feature = "3d")]
mod space_parts;
mod system;
pub mod table;
pub mod test;
mod text;
mod time;
mod tween;
pub mod values;
pub mod widgets;
mod window;

use crate::declare::Native;

type List = fn() -> Vec<Native>;

/// Lua gets each as `native.<name>`, and its `pub` functions in `neap.<name>`.
pub const MODULES: &[(&str, &[List])] = &[
    ("actions", &[actions::natives]),
    ("areas", &[areas::fast_natives]),
    ("assets", &[assets::natives, assets::fast_natives]),
    ("audio", &[audio::fast_natives]),
    ("census", &[census::natives]),
    ("config", &[config::natives]),
    ("devices", &[devices::natives, devices::fast_natives]),
    ("embedding", &[embedding::natives]),
    ("frame", &[frame::natives, frame::fast_natives]),
    ("fs", &[fs::natives]),
    ("game_folder", &[game_folder::natives]),
    ("gate", &[gate::natives, gate::fast_natives]),
    #[cfg(feature = "net")]
    ("http", &[http::natives, http::fast_natives]),
    ("input", &[input::natives, input::fast_natives]),
    ("json", &[json::natives]),
    ("logging", &[logging::natives]),
    ("material", &[material::natives, material::fast_natives]),
    ("maps", &[maps::natives, maps::fast_natives]),
    #[cfg(feature = "3d")]
    ("models", &[models::natives, models::fast_natives]),
    #[cfg(feature = "net")]
    ("net", &[net::natives, net::fast_natives]),
    #[cfg(feature = "net")]
    ("payloads", &[net_payloads::natives, net_payloads::fast_natives]),
    ("particles", &[particles::flat::all]),
    #[cfg(feature = "3d")]
    ("particles3d", &[particles::in_space::all]),
    #[cfg(feature = "net")]
    ("patch", &[patch::natives]),
    ("paths", &[paths::natives]),
    ("pen", &[pen::natives, pen::fast_natives]),
    ("prefabs", &[prefabs::natives]),
    ("physics", &[physics::flat::natives]),
    #[cfg(feature = "3d")]
    ("physics3d", &[physics::space::natives]),
    ("profiler", &[profiler::natives, profiler::fast_natives]),
    ("reload", &[reload::natives]),
    ("replay", &[replay::natives]),
    ("saves", &[saves::natives]),
    ("scene", &[scene::natives, scene::fast_natives]),
    ("screen", &[screen::fast_natives]),
    ("sheet", &[sheet::natives, sheet::fast_natives]),
    #[cfg(feature = "3d")]
    ("space", &[space::natives, space::fast_natives, space_parts::natives, space_parts::fast_natives]),
    ("system", &[system::natives]),
    ("table", &[table::natives, table::fast_natives]),
    ("test", &[test::natives]),
    ("text", &[text::natives, text::fast_natives]),
    ("time", &[time::fast_natives]),
    ("tween", &[tween::fast_natives]),
    ("widgets", &[widgets::fast_natives]),
    ("window", &[window::natives, window::fast_natives]),
];

pub fn natives(module: &str) -> Option<Vec<Native>> {
    let (_, lists) = MODULES.iter().find(|(name, _)| *name == module)?;
    Some(lists.iter().flat_map(|list| list()).collect())
}
