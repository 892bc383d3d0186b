//! The files that one asset is made from, and the other assets that it needs.

use std::collections::{BTreeMap, BTreeSet};

use crate::vfs::{self, Provider, Vfs, VfsError};

/// An asset's own file and those that it names, such as a map's tilesets. A change to any of them reloads it.
#[derive(Clone)]
pub struct Sources {
    vfs: Vfs,
    path: String,
    /// Where each file came from, to notice when a new mount covers it.
    files: BTreeMap<String, Option<Provider>>,
    needs: BTreeSet<String>,
}

impl Sources {
    pub(super) fn new(vfs: Vfs, path: String) -> Self {
        let files = [(path.clone(), vfs.provider(&path))].into();
        Self { vfs, path, files, needs: BTreeSet::new() }
    }

    /// The asset's own file.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The game's files, for asking what exists. Reading goes through [`read`](Self::read).
    pub fn vfs(&self) -> &Vfs {
        &self.vfs
    }

    /// Reads another file. It counts as a source even if it is missing, since it may turn up.
    pub fn read(&mut self, path: &str) -> Result<Vec<u8>, VfsError> {
        self.files.insert(vfs::normalize(path)?, self.vfs.provider(path));
        self.vfs.read(path)
    }

    /// Names another asset that loads with this one and is held by it, such as a map's image. If that cannot be
    /// loaded, whoever uses it gets the error.
    pub fn need(&mut self, path: &str) {
        self.needs.extend(vfs::normalize(path));
    }

    pub(super) fn needs(&self) -> impl Iterator<Item = &String> {
        self.needs.iter()
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &String> {
        self.files.keys()
    }

    /// Counts the files of `other` too. For a file that both have, the provider that this one knows stands.
    pub(super) fn add_files(&mut self, other: &Sources) {
        for (path, provider) in &other.files {
            self.files.entry(path.clone()).or_insert_with(|| provider.clone());
        }
    }

    pub(super) fn include(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    pub(super) fn are_covered(&self) -> bool {
        self.files.iter().any(|(path, provider)| *provider != self.vfs.provider(path))
    }
}
