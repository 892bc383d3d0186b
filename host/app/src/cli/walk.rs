//! Going through the files that a game's author writes.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use neap_bindings::find_table_calls;
use neap_core::vfs::{Entry, Vfs, VfsError};
use neap_data::table::{self, Survey};

const FOLDERS: [&str; 3] = ["scripts", "tests", "assets"];

/// A game's files.
#[derive(Default)]
pub(super) struct Walk {
    /// Folder by folder, each sorted.
    pub files: Vec<String>,
    /// Why any could not be reached.
    pub problems: Vec<String>,
    /// Real folders, since links can lead to one by many paths, or in a circle.
    seen: HashSet<PathBuf>,
}

impl Walk {
    /// `vfs` has the game in `folder`.
    pub fn new(folder: &Path, vfs: &Vfs) -> Self {
        let mut walk = Self::default();
        FOLDERS.into_iter().for_each(|path| walk.visit(folder, vfs, path));
        walk
    }

    fn visit(&mut self, folder: &Path, vfs: &Vfs, path: &str) {
        if let Err(error) = self.try_visit(folder, vfs, path) {
            self.problems.push(error.to_string());
        }
    }

    fn try_visit(&mut self, folder: &Path, vfs: &Vfs, path: &str) -> Result<(), VfsError> {
        let real = || folder.join(path).canonicalize().unwrap_or_else(|_| folder.join(path));
        match vfs.entry(path)? {
            Some(Entry::File) => self.files.push(path.into()),
            Some(Entry::Folder) if self.seen.insert(real()) => {
                // Editors and macOS leave files like `.#main.lua` and `._main.lua`, which no module name can reach.
                for name in vfs.list(path)?.iter().filter(|name| !name.starts_with('.')) {
                    self.visit(folder, vfs, &format!("{path}/{name}"));
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// The tables under assets/, and how the scripts read them. Specs are left out, as they may read bad ones on purpose.
    pub fn tables(&self, vfs: &Vfs) -> Survey {
        let mut survey = Survey::default();
        for path in &self.files {
            if path.starts_with("assets/") && (table::is_table_file(path) || table::is_schema_file(path)) {
                survey.files.push(path.clone());
            } else if path.starts_with("scripts/")
                && path.ends_with(".lua")
                && let Ok(source) = vfs.read(path)
                && neap_bindings::check_syntax(path, &source).is_ok()
            {
                find_table_calls(&source, &mut survey);
            }
        }
        survey
    }
}
