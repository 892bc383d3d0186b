//! Working out what a path that leads nowhere was meant to be.

use super::{Vfs, VfsError, path};
use crate::suggest;

/// How many folders are searched for a file that was asked for in the wrong one.
const MOST_FOLDERS_SEARCHED: usize = 16;

impl Vfs {
    /// The error for a normalised `path` at which there is nothing.
    pub(super) fn missing(&self, path: &str) -> VfsError {
        let nearest = match self.respell(path) {
            Some(actual) if actual != path && actual.to_lowercase() == path.to_lowercase() => {
                return VfsError::WrongCase { path: path.into(), actual };
            }
            Some(other) if other != path => Some(other),
            _ => self.in_another_folder(path),
        };
        VfsError::NotFound { path: path.into(), nearest }
    }

    /// Refuses to create a path that would be an existing one where the system ignores case.
    pub(super) fn check_case(&self, path: &str) -> Result<(), VfsError> {
        let mut folder = String::new();
        for name in path::names(path) {
            let next = path::join(&folder, name);
            if !self.exists(&next)? {
                let name = name.to_lowercase();
                let Some(twin) = self.names_in(&folder).into_iter().find(|other| other.to_lowercase() == name) else {
                    return Ok(());
                };
                let actual = path::join(&folder, &twin) + &path[next.len()..];
                return Err(VfsError::WrongCase { path: path.into(), actual });
            }
            folder = next;
        }
        Ok(())
    }

    /// `path` with each name replaced by the nearest that exists.
    fn respell(&self, path: &str) -> Option<String> {
        path::names(path).try_fold(String::new(), |folder, name| {
            let exact = path::join(&folder, name);
            if self.exists(&exact) == Ok(true) {
                return Some(exact);
            }
            let names = self.names_in(&folder);
            let names = || names.iter().map(String::as_str);
            let found = suggest::nearest(name, names()).or_else(|| names().find(|other| stem(other) == stem(name)))?;
            Some(path::join(&folder, found))
        })
    }

    /// The same path one top-level folder deeper, as when "assets/" was left off.
    fn in_another_folder(&self, path: &str) -> Option<String> {
        let folders = self.names_in("").into_iter().filter(|name| !name.contains('.') && name != super::USER);
        let mut paths = folders.take(MOST_FOLDERS_SEARCHED).map(|folder| path::join(&folder, path));
        paths.find(|path| self.exists(path) == Ok(true))
    }

    pub(super) fn names_in(&self, folder: &str) -> Vec<String> {
        self.merged_names(folder).unwrap_or_default()
    }
}

fn stem(name: &str) -> &str {
    name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).map_or(name, |(stem, _)| stem)
}
