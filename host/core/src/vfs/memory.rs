//! Files held in memory.

use std::io;
use std::sync::{Arc, Mutex};

use super::tree::Tree;
use super::{Entry, Source, VfsError, lock, normalize};

/// Files held in memory. Clones share them, so one can be changed after another has been mounted.
#[derive(Clone, Default)]
pub struct MemorySource(Arc<Mutex<Tree<Vec<u8>>>>);

impl MemorySource {
    /// A source with no files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds or replaces a file, and the folders above it.
    pub fn insert(&self, path: &str, bytes: impl Into<Vec<u8>>) -> Result<(), VfsError> {
        self.write(&normalize(path)?, bytes.into()).map_err(|error| VfsError::from_io("write", path, error))
    }

    pub(crate) fn write(&self, path: &str, bytes: Vec<u8>) -> io::Result<()> {
        lock(&self.0).insert(path, bytes)
    }

    pub(crate) fn remove(&self, path: &str) -> io::Result<()> {
        lock(&self.0).remove(path)
    }
}

impl Source for MemorySource {
    fn entry(&self, path: &str) -> io::Result<Option<Entry>> {
        Ok(lock(&self.0).entry(path))
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        lock(&self.0).file(path).cloned()
    }

    fn list(&self, path: &str) -> io::Result<Vec<String>> {
        lock(&self.0).list(path)
    }
}
