//! A game engine: a Rust host for games written in Lua.
//!
//! A game is its [`Files`] and the [`Options`] that it starts with, which may add a [`Module`] of Rust functions.
//! A [`Run`] plays it in a window of its own:
//!
//! ```no_run
//! let store = neap::Module::new("store", "The shop of the platform.")
//!     .function("owns", "Whether the player has bought it.", ["item"], |item: String| Ok(item == "hat"));
//! let files = neap::Files::from("my-game").file("assets/motd.txt", "Welcome!");
//! let options = neap::Options::new().module(store).log(|level, message| eprintln!("[{level:?}] {message}"));
//! let status = neap::Run::new(files, options).play()?;
//! # Ok::<(), neap::Error>(())
//! ```
//!
//! An [`Engine`] leaves the loop to its caller, who feeds it input and takes its picture:
//!
//! ```
//! let files = neap::Files::new().file(
//!     "scripts/main.lua",
//!     r#"neap.events.on("add", function(a, b) neap.events.emit("sum", a + b) end)"#,
//! );
//! let mut engine = neap::Engine::start(files, neap::Options::new().listen("sum"))?;
//! engine.press("key:right")?;
//! engine.emit("add", (2, 3))?;
//! engine.step(1.0 / 60.0)?;
//! assert_eq!(engine.take_events()[0].argument::<u32>(0)?, 5);
//! assert!(engine.call::<bool>("neap.input.down", ("key:right",))?);
//! engine.stop()?;
//! # Ok::<(), neap::Error>(())
//! ```
//!
//! # Features
//!
//! All are on by default.
//!
//! - `3d`: models, their renderer and bodies in three dimensions. Without it, using them raises an error that says so.
//! - `audio`: the system's sound device. Without it sounds still keep time and can be recorded, but none is heard.
//! - `devtools`: the inspector on F1, and the debug server of `neap run --debug`.
//! - `net`: sockets, HTTP and the download of patches. Without it, their Lua modules raise an error that says so.
//!
//! # Stability
//!
//! All that is documented here keeps working in later releases, with version 1 of serde and of serde_json. A trait
//! gains only methods that have a default. The exception is [`wgpu`], whose next major version may come with a release
//! that Cargo does not take as compatible. The crates named `neap-…` are internal.

#![warn(missing_debug_implementations)]

mod cli;
mod engine;
mod error;
mod files;
mod game;
mod module;
mod options;
pub mod pack;
mod play;
mod source;
mod value;

pub use engine::{Controller, Engine, GameEvent, Screenshot};
pub use error::Error;
pub use files::Files;
pub use module::{Field, Function, FunctionError, LuaType, Module, Returns, Type};
pub use neap_core::log::Level;
pub use neap_core::vfs::Entry;
/// The version of wgpu that [`Options::gpu`] and [`Engine::draw_to`] take.
pub use neap_render::wgpu;
pub use options::Options;
pub use play::Run;
pub use source::Source;
pub use value::Arguments;

/// For this package's own binary and tests, which Cargo builds as other crates. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::command_line;
    #[cfg(feature = "devtools")]
    pub use crate::play::Inspected;
}
