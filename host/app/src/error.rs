//! Why a game could not start or go on.

use std::fmt::Display;
use std::path::Path;

/// Why a game could not start or go on. The text is for the person who runs it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request was wrong, as when it names a game that is not there.
    #[error("{0}")]
    Usage(String),
    /// A fault in the game: in a script, in game.toml or in another of its files.
    #[error("{0}")]
    Game(String),
    /// The machine has no display or GPU, or one of them failed.
    #[error("{0}")]
    Device(String),
    /// A file could not be written.
    #[error("{0}")]
    Write(String),
    /// A value cannot cross between Rust and Lua, or is not of the type that was asked for.
    #[error("{0}")]
    Value(String),
}

impl Error {
    pub(crate) fn game(fault: impl Display) -> Self {
        Self::Game(fault.to_string())
    }

    pub(crate) fn device(why: impl Display) -> Self {
        Self::Device(why.to_string())
    }

    pub(crate) fn write(path: &Path, why: impl Display) -> Self {
        Self::Write(format!("cannot write {}: {why}", path.display()))
    }
}
