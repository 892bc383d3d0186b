//! The packer.
//!
//! `survey` lists the files that could be packed, and the main [`Rules`], or without any the scripts' `mentions`, give
//! some of them a bundle. `graph` follows what those need. `plan` places the needed files, each after all that need
//! it, and `names` names the bundles. Nothing is written before the [`Plan`] is whole, and `write` opens with the order
//! in which it then is.

mod graph;
mod losses;
mod mentions;
mod names;
mod plan;
mod rules;
mod survey;
mod write;

use std::fmt;
use std::path::{Path, PathBuf};

use neap_core::config;
use neap_core::vfs::Vfs;

pub use rules::Rules;
pub(crate) use write::in_the_way;
pub use write::{Output, Summary};

/// A game to pack.
pub struct Project<'a> {
    /// Its folder.
    pub folder: &'a Path,
    /// Its files.
    pub vfs: &'a Vfs,
    /// Real files and folders that must stay out, such as the output and the secret.
    pub private: Vec<PathBuf>,
    /// The files that one of them names. The subsystems know that, so the caller supplies it.
    pub needs: &'a dyn Fn(&str) -> Result<Vec<Need>, String>,
}

/// A file that another names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Need {
    /// In the game.
    pub path: String,
    /// Where it is named, if that is known.
    pub line: Option<usize>,
    /// False for text that only counts as a path if there is such a file.
    pub is_certain: bool,
}

/// Which file goes where, and why. Displayed, it is what `--dry-run` prints.
#[derive(Debug, Default)]
pub struct Plan {
    /// Sorted by name.
    pub bundles: Vec<PlannedBundle>,
    /// The files and whole folders that stay out, each with the reason, sorted.
    pub left_out: Vec<(String, String)>,
    /// What the author probably did not mean.
    pub warnings: Vec<String>,
    /// Whether the game has a game.toml.
    has_settings: bool,
}

/// A bundle that is yet to be written.
#[derive(Debug)]
pub struct PlannedBundle {
    /// As in the manifest.
    pub name: String,
    /// Its file's name, without a hash or the ending.
    stem: String,
    /// Sorted by path.
    pub files: Vec<PlannedFile>,
    /// The names of other bundles, sorted.
    pub dependencies: Vec<String>,
}

/// A file in a bundle.
#[derive(Debug)]
pub struct PlannedFile {
    /// In the game.
    pub path: String,
    /// Why it is in this bundle.
    pub reason: String,
    may_compress: bool,
}

impl fmt::Display for Plan {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.has_settings {
            writeln!(out, "manifest\n  {}: every game starts with it", config::FILE)?;
        }
        for bundle in &self.bundles {
            write!(out, "bundle {}", bundle.name)?;
            if !bundle.dependencies.is_empty() {
                write!(out, ", which depends on {}", bundle.dependencies.join(", "))?;
            }
            bundle.files.iter().try_for_each(|file| write!(out, "\n  {}: {}", file.path, file.reason))?;
            writeln!(out)?;
        }
        if !self.left_out.is_empty() {
            writeln!(out, "left out")?;
        }
        self.left_out.iter().try_for_each(|(path, reason)| writeln!(out, "  {path}: {reason}"))
    }
}

/// The rest of `path` if it is `folder` or lies under it.
fn inside<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    let rest = path.strip_prefix(folder)?;
    if folder.is_empty() || rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

/// In lower case, without the dot.
fn extension(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
