//! Files in a real folder.
//!
//! The system is never asked to match a name, because systems disagree about letter case and
//! Unicode forms. Each name on a path is looked up in a listing of its folder instead. Only the
//! folders on a path are listed, and a listing is kept until its folder's modification time changes.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::io::{self, ErrorKind, Write as _};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use atomic_write_file::AtomicWriteFile;

use super::error::LinkLeavesMount;
use super::source::check_size;
use super::{Entry, Source, lock, path};

/// A real folder. Links are followed as long as they stay inside it.
pub struct FolderSource {
    root: PathBuf,
    listings: Mutex<HashMap<PathBuf, Listing>>,
}

struct Listing {
    modified: Option<SystemTime>,
    /// From each name in NFC to the name on disk.
    names: HashMap<String, OsString>,
}

impl FolderSource {
    /// The files under `root`, which need not exist yet.
    pub fn new(root: impl AsRef<Path>) -> Self {
        let root = root.as_ref();
        let root = std::path::absolute(root).unwrap_or_else(|_| root.into());
        Self { root, listings: Mutex::default() }
    }

    /// The real path behind `path`, and what is there.
    fn locate(&self, path: &str) -> io::Result<Option<(PathBuf, Metadata)>> {
        let mut real = self.root.clone();
        let Some(mut metadata) = if_found(fs::metadata(&real))? else { return Ok(None) };
        for name in path::names(path) {
            let Some(name) = self.name_on_disk(&real, &metadata, name)? else { return Ok(None) };
            real.push(name);
            let Some(next) = if_found(self.follow(&real))? else { return Ok(None) };
            metadata = next;
        }
        Ok(Some((real, metadata)))
    }

    fn require(&self, path: &str) -> io::Result<(PathBuf, Metadata)> {
        self.locate(path)?.ok_or(ErrorKind::NotFound.into())
    }

    fn require_file(&self, path: &str) -> io::Result<(PathBuf, Metadata)> {
        let (real, metadata) = self.require(path)?;
        // A pipe or a device could block for ever, or never end.
        if !metadata.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        Ok((real, metadata))
    }

    fn name_on_disk(&self, folder: &Path, metadata: &Metadata, name: &str) -> io::Result<Option<OsString>> {
        if !metadata.is_dir() {
            return Ok(None);
        }
        let modified = metadata.modified().ok();
        let mut listings = lock(&self.listings);
        if let Some(listing) = listings.get(folder).filter(|listing| listing.modified == modified) {
            // Modification times are coarse, so a file may have appeared without changing it.
            let found = listing.names.get(name);
            if found.is_some() || folder.join(name).symlink_metadata().is_err() {
                return Ok(found.cloned());
            }
        }
        let names: HashMap<_, _> =
            entries(folder)?.into_iter().map(|(name, entry)| (name, entry.file_name())).collect();
        let found = names.get(name).cloned();
        listings.insert(folder.into(), Listing { modified, names });
        Ok(found)
    }

    /// What `real` leads to, unless it is a link to somewhere outside.
    fn follow(&self, real: &Path) -> io::Result<Metadata> {
        let metadata = real.symlink_metadata()?;
        if !metadata.is_symlink() {
            return Ok(metadata);
        }
        let target = real.canonicalize()?;
        if !target.starts_with(self.root.canonicalize()?) {
            return Err(io::Error::other(LinkLeavesMount));
        }
        target.metadata()
    }

    /// Replaces a file in one step, after its contents have reached the disk.
    pub(crate) fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        fs::create_dir_all(&self.root)?;
        let (folder, name) = path::split(path);
        let mut real = self.root.clone();
        let mut walked = String::new();
        for name in path::names(folder) {
            walked = path::join(&walked, name);
            match self.locate(&walked)? {
                Some((found, _)) => real = found,
                None => {
                    real.push(name);
                    fs::create_dir(&real)?;
                }
            }
        }
        let mut file = AtomicWriteFile::open(self.locate(path)?.map_or_else(|| real.join(name), |(found, _)| found))?;
        file.write_all(bytes)?;
        file.commit()
    }

    /// Adds to the end of a file, and gives its new length.
    pub(crate) fn append(&self, path: &str, bytes: &[u8]) -> io::Result<u64> {
        let (real, metadata) = self.require_file(path)?;
        fs::OpenOptions::new().append(true).open(real)?.write_all(bytes)?;
        Ok(metadata.len() + bytes.len() as u64)
    }

    /// Gives a file another name in its folder.
    pub(crate) fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let (real, _) = self.require_file(from)?;
        fs::rename(&real, real.with_file_name(path::split(to).1))
    }

    /// Removes a file or an empty folder.
    pub(crate) fn remove(&self, path: &str) -> io::Result<()> {
        let (real, _) = self.require(path)?;
        if real.symlink_metadata()?.is_dir() { fs::remove_dir(real) } else { fs::remove_file(real) }
    }
}

impl Source for FolderSource {
    fn entry(&self, path: &str) -> io::Result<Option<Entry>> {
        Ok(self.locate(path)?.map(|(_, metadata)| if metadata.is_dir() { Entry::Folder } else { Entry::File }))
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let (real, metadata) = self.require_file(path)?;
        check_size(metadata.len())?;
        fs::read(real)
    }

    fn list(&self, path: &str) -> io::Result<Vec<String>> {
        let reachable = |entry: &fs::DirEntry| {
            entry.file_type().is_ok_and(|kind| !kind.is_symlink()) || self.follow(&entry.path()).is_ok()
        };
        let entries = entries(&self.require(path)?.0)?;
        Ok(entries.into_iter().filter(|(_, entry)| reachable(entry)).map(|(name, _)| name).collect())
    }

    fn folder(&self) -> Option<&Path> {
        Some(&self.root)
    }
}

/// A folder's entries by their names in NFC. A name that is not Unicode cannot be asked for, and is left out.
fn entries(folder: &Path) -> io::Result<Vec<(String, fs::DirEntry)>> {
    let mut named = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if let Some(name) = entry.file_name().to_str() {
            named.push((path::compose(name).into_owned(), entry));
        }
    }
    Ok(named)
}

fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}
