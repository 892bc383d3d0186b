//! A game engine: a Rust host for games written in Lua.
//!
//! An [`Engine`] is one running game. It opens no window and no sound device, and time passes only when it is told:
//!
//! ```no_run
//! let mut engine = neap::Engine::start("my-game", neap::Options::new().seed(7))?;
//! engine.press("key:right")?;
//! while engine.exit_status().is_none() {
//!     engine.step(1.0 / 60.0)?;
//! }
//! engine.shut_down()?;
//! # Ok::<(), neap::Error>(())
//! ```

mod cli;
mod engine;
mod error;
mod game;
mod options;
mod play;

/// For the `neap` binary alone.
#[doc(hidden)]
pub use cli::command_line;
pub use engine::{Controller, Engine, Screenshot};
pub use error::Error;
pub use options::Options;
