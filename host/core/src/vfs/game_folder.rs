//! The game's own folder, as the engine's editors see it. Scripts have no way to it.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Entry, FolderSource, Source, USER, Vfs, VfsError, normalize, path, why_not_portable};

/// The folder that a game is played from, without what is mounted over it. Nothing here passes the door or counts as
/// read by the game, and no path or link leads outside.
pub struct GameFolder {
    source: Arc<FolderSource>,
    /// A tree with nothing else mounted.
    files: Vfs,
}

impl Vfs {
    /// None if the game is packed, or in memory.
    pub fn game_folder(&self) -> Option<GameFolder> {
        let layout = self.layout();
        let first = layout.0.first().filter(|mount| mount.at.is_empty() && mount.origin.is_none())?;
        let (source, files) = (Arc::new(FolderSource::new(first.source.folder()?)), Self::new(self.door.clone()));
        files.mount_shared(source.clone(), "").ok()?;
        Some(GameFolder { source, files })
    }
}

impl GameFolder {
    /// Whether a file is at `path`.
    pub fn has(&self, path: &str) -> bool {
        own(path).and_then(|path| self.files.entry(&path)) == Ok(Some(Entry::File))
    }

    /// The contents of a file, if it is there.
    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>, VfsError> {
        let path = own(path)?;
        self.files.exists(&path)?.then(|| self.files.read(&path)).transpose()
    }

    /// Creates or replaces a file, with the folders above it. A failure leaves the old contents.
    pub fn write(&self, path: &str, bytes: &[u8]) -> Result<(), VfsError> {
        let path = self.check(path)?;
        self.source.write(&path, bytes).map_err(|error| VfsError::from_io("write", &path, error))
    }

    /// The plainest spelling of a path at which a file could be written on every system.
    pub fn check(&self, path: &str) -> Result<String, VfsError> {
        let path = own(path)?;
        if let Some(problem) = path::names(&path).find_map(why_not_portable) {
            return Err(VfsError::bad_path(&path, problem));
        }
        self.files.check_case(&path)?;
        Ok(path)
    }

    /// Removes a file, if it is there.
    pub fn remove(&self, path: &str) -> Result<(), VfsError> {
        let path = own(path)?;
        if self.has(&path) {
            self.source.remove(&path).map_err(|error| VfsError::from_io("remove", &path, error))?;
        }
        Ok(())
    }

    /// The files at any depth in `folder` whose names end in `suffix`, sorted. What is hidden or cannot be read is
    /// left out.
    pub fn find(&self, folder: &str, suffix: &str) -> Vec<String> {
        // Links can lead to one folder by many paths, or in a circle.
        let mut seen = HashSet::<PathBuf>::new();
        let (mut found, mut waiting) = (Vec::new(), Vec::from_iter(own(folder)));
        while let Some(path) = waiting.pop() {
            let real = || self.source.folder()?.join(&path).canonicalize().ok();
            match self.source.entry(&path) {
                Ok(Some(Entry::File)) if path.ends_with(suffix) => found.push(path),
                Ok(Some(Entry::Folder)) if real().is_some_and(|real| seen.insert(real)) => {
                    let names = self.files.names_in(&path).into_iter().rev().filter(|name| !name.starts_with('.'));
                    waiting.extend(names.map(|name| path::join(&path, &name)));
                }
                _ => {}
            }
        }
        found.sort_unstable();
        found
    }
}

fn own(path: &str) -> Result<String, VfsError> {
    let path = normalize(path)?;
    match path::inside(&path, USER) {
        Some(_) => Err(VfsError::bad_path(&path, "it is among the player's files, and not the game's")),
        None => Ok(path),
    }
}
