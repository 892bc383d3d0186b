//! The port and the token, as a running game leaves them in its folder.

use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

/// In the game's folder.
pub const NOTE: &str = ".neap/debug.json";

/// How to reach a game on loopback.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    /// Where it listens.
    pub port: u16,
    /// What a client must present.
    pub token: String,
}

impl Note {
    /// The one that the game in `folder` has left.
    pub fn read(folder: &Path) -> io::Result<Self> {
        Ok(serde_json::from_slice(&std::fs::read(folder.join(NOTE))?)?)
    }

    /// Only this user can read it.
    pub(crate) fn leave(&self, folder: &Path) -> io::Result<()> {
        let path = folder.join(NOTE);
        let parent = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
        std::fs::create_dir_all(parent)?;
        let mut file = tempfile::NamedTempFile::new_in(parent)?;
        writeln!(file, "{}", serde_json::to_string(self)?)?;
        Ok(file.persist(&path).map(drop)?)
    }

    /// A later run of the same game may have left its own, which stays.
    pub(crate) fn take_away(&self, folder: &Path) {
        if Self::read(folder).is_ok_and(|left| left == *self) {
            _ = std::fs::remove_file(folder.join(NOTE));
        }
    }
}
