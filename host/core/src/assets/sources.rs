//! The files that one asset is made from.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{AssetError, Decoded, Loader};
use crate::vfs::{self, Provider, Vfs, VfsError};

/// An asset's own file and those that it names, such as a map's tilesets. A change to any of them reloads it.
pub struct Sources {
    vfs: Vfs,
    path: String,
    /// Where each file came from, to notice when a new mount covers it.
    files: BTreeMap<String, Option<Provider>>,
}

impl Sources {
    pub(super) fn new(vfs: Vfs, path: String) -> Self {
        Self { vfs, path, files: BTreeMap::new() }
    }

    /// The asset's own file.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Reads another file. It counts as a source even if it is missing, since it may turn up.
    pub fn read(&mut self, path: &str) -> Result<Vec<u8>, VfsError> {
        self.files.insert(vfs::normalize(path)?, self.vfs.provider(path));
        self.vfs.read(path)
    }

    pub(super) fn include(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    pub(super) fn are_covered(&self) -> bool {
        self.files.iter().any(|(path, provider)| *provider != self.vfs.provider(path))
    }

    /// Loaders hand damaged files to other people's decoders, and a panic in one must not end the game.
    pub(super) fn decode(&mut self, loader: &dyn Loader, bytes: Vec<u8>) -> Result<Decoded, AssetError> {
        let own = (self.path.clone(), self.vfs.provider(&self.path));
        let mut earlier = std::mem::replace(&mut self.files, [own].into());
        catch_unwind(AssertUnwindSafe(|| loader.decode_with(bytes, self)))
            .unwrap_or_else(|_| Err(format!("the {} decoder failed on it", loader.kind())))
            // The last good data stays in use, and so its sources still count.
            .inspect_err(|_| self.files.append(&mut earlier))
            .map_err(|cause| AssetError::Undecodable { path: self.path.clone(), cause })
    }
}
