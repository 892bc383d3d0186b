//! What can go wrong with an asset.

use crate::vfs::VfsError;

/// Why an asset could not be had. Each message names its path.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum AssetError {
    /// The file could not be read.
    #[error(transparent)]
    File(#[from] VfsError),
    /// No loader takes the file's extension.
    #[error("cannot load '{path}': an asset's name ends in one of .{}", known.join(", ."))]
    UnknownKind {
        /// The file.
        path: String,
        /// The extensions that have a loader, sorted.
        known: Vec<&'static str>,
    },
    /// The loader refused the file's contents.
    #[error("{}", undecodable(path, cause))]
    Undecodable {
        /// The file.
        path: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The asset is of another kind than its user needs.
    #[error("'{path}' is {} {kind}, not {} {wanted}", article(kind), article(wanted))]
    WrongKind {
        /// The file.
        path: String,
        /// What it is.
        kind: &'static str,
        /// What was needed.
        wanted: String,
    },
}

fn undecodable(path: &str, cause: &str) -> String {
    if cause.starts_with(':') { format!("{path}{cause}") } else { format!("cannot load '{path}': {cause}") }
}

fn article(noun: &str) -> &'static str {
    if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" }
}
