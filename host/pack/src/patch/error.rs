//! Why a patch is not taken.

use std::fmt::Display;
use std::io;

/// The kinds of [`PatchError`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// No connection, one that was cut, or a server that says to try later.
    Network,
    /// The server was silent for too long.
    Timeout,
    /// The server could not be trusted.
    Tls,
    /// The server has no such file, or will not give it.
    Server,
    /// The release is not signed with the game's key.
    Signature,
    /// A file is not the one that was signed.
    Hash,
    /// The release is signed, but not for this copy of this game.
    Incompatible,
    /// The player's disk refused.
    Disk,
    /// Another process is downloading.
    Busy,
    /// There is nothing to patch, or to roll back.
    Unavailable,
    /// It was called off.
    Cancelled,
}

impl Cause {
    /// What scripts call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Network => "network",
            Self::Timeout => "timeout",
            Self::Tls => "tls",
            Self::Server => "server",
            Self::Signature => "signature",
            Self::Hash => "hash",
            Self::Incompatible => "incompatible",
            Self::Disk => "disk",
            Self::Busy => "busy",
            Self::Unavailable => "unavailable",
            Self::Cancelled => "cancelled",
        }
    }

    /// An error of this kind. Its text may come from a server, so it is made one line.
    pub fn error(self, message: impl Display) -> PatchError {
        PatchError { cause: self, message: message.to_string().replace(char::is_control, " ") }
    }
}

/// Why a check, a download or a rollback came to nothing. The installed versions are as they were.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct PatchError {
    /// Its kind.
    pub cause: Cause,
    /// For people.
    pub message: String,
}

impl From<io::Error> for PatchError {
    fn from(error: io::Error) -> Self {
        Cause::Disk.error(format_args!("cannot store the patch: {error}"))
    }
}
