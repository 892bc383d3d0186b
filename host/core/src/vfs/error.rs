//! What can go wrong with a path.

use std::io;

/// Why a file could not be read, listed, written or mounted. Each message names the path.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum VfsError {
    /// The path is malformed, or would leave its mount.
    #[error("'{}' is not a valid path: {problem}", printable(path))]
    BadPath {
        /// The path as given.
        path: String,
        /// What is wrong with it.
        problem: String,
    },
    /// The path differs from an existing one only in letter case.
    #[error("'{path}' has the wrong letter case: it is spelt '{actual}'")]
    WrongCase {
        /// The path asked for.
        path: String,
        /// The right spelling.
        actual: String,
    },
    /// A change was asked for outside `user/`.
    #[error("'{0}' is read-only: only paths under 'user/' can be changed")]
    ReadOnly(String),
    /// Nothing is at the path.
    #[error("'{path}' was not found{}", nearest.as_ref().map(|path| format!("; did you mean '{path}'?")).unwrap_or_default())]
    NotFound {
        /// The path asked for.
        path: String,
        /// An existing path that was probably meant.
        nearest: Option<String>,
    },
    /// The path is right, but what is there cannot be used: a folder for a file, a damaged zip, a full disk.
    #[error("cannot {action} '{path}': {cause}")]
    Failed {
        /// What was tried, as a verb.
        action: &'static str,
        /// The path asked for.
        path: String,
        /// What stood in the way.
        cause: String,
    },
}

impl VfsError {
    /// Whether the caller is at fault, rather than the state of the disk.
    pub fn is_mistake(&self) -> bool {
        matches!(self, Self::BadPath { .. } | Self::WrongCase { .. } | Self::ReadOnly(_))
    }

    pub(super) fn bad_path(path: &str, problem: impl Into<String>) -> Self {
        Self::BadPath { path: path.into(), problem: problem.into() }
    }

    pub(super) fn failed(action: &'static str, path: &str, cause: impl ToString) -> Self {
        Self::Failed { action, path: path.into(), cause: cause.to_string() }
    }

    pub(super) fn from_io(action: &'static str, path: &str, error: io::Error) -> Self {
        if error.get_ref().is_some_and(|inner| inner.is::<LinkLeavesMount>()) {
            return Self::bad_path(path, error.to_string());
        }
        Self::failed(action, path, error)
    }
}

/// What a folder source puts in the `io::Error` for a link that it will not follow.
#[derive(Debug, thiserror::Error)]
#[error("it is a link that leads outside the mounted folder")]
pub(super) struct LinkLeavesMount;

fn printable(path: &str) -> String {
    path.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}
