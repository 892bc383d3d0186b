//! How a game is started.

use std::path::PathBuf;

/// What a game is started with. The defaults are those of `neap run`.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Options {
    pub(crate) args: Vec<String>,
    pub(crate) seed: Option<u64>,
    pub(crate) user_dir: Option<PathBuf>,
    pub(crate) watching: bool,
    pub(crate) shipped: bool,
}

impl Options {
    /// No arguments, another seed each time, and `user/` in the player's data folder.
    pub fn new() -> Self {
        Self::default()
    }

    /// What the game finds in `neap.args`.
    pub fn args(self, args: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { args: args.into_iter().map(Into::into).collect(), ..self }
    }

    /// Makes `math.random` give the same numbers each time.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Keeps `user/` in this folder, which the game's first write creates.
    pub fn user_dir(self, folder: impl Into<PathBuf>) -> Self {
        Self { user_dir: Some(folder.into()), ..self }
    }
}
