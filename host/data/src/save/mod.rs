//! Saves that cannot be lost.
//!
//! A save is two files: the latest, and the good one before it. Writing first copies the latest over the previous, if
//! it is good, and then replaces the latest. The [`Door`](neap_core::door::Door) makes each step atomic and flushes
//! it, so whenever the process or the disk gives out, the latest file is whole, and is the old save or the new one.

mod file;

use file::Flaw;
pub use file::{FORMAT, Header};
use neap_core::vfs::{self, Vfs, VfsError};

use crate::config::read_message_pack;
use crate::value::{Value, shorten};

/// The longest name of a save, in bytes.
pub const MAX_NAME_BYTES: usize = 200;

const FOLDER: &str = "user/saves";
const LATEST: &str = ".save";
const PREVIOUS: &str = ".previous";
/// The last damaged file that was written over, in case somebody can mend it.
const DAMAGED: &str = ".damaged";

/// Why a save cannot be read, written or deleted.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    /// The name cannot be that of a file.
    #[error("{0:?} cannot name a save: {1}")]
    BadName(String, String),
    /// Nothing has been saved under the name.
    #[error("there is no save '{0}'")]
    Missing(String),
    /// The file is not as it was written.
    #[error("'{path}' is damaged: {why}")]
    Damaged {
        /// Of the file.
        path: String,
        /// How that shows.
        why: String,
    },
    /// A later version of the game or of the engine wrote it.
    #[error("'{path}' is from a newer version of the game: its {what} version is {found}, and this game's is {known}")]
    Newer {
        /// Of the file.
        path: String,
        /// "data" or "format".
        what: &'static str,
        /// The file's version.
        found: u32,
        /// The highest that can be read.
        known: u32,
    },
    /// The disk refused.
    #[error(transparent)]
    Files(#[from] VfsError),
}

/// What was read.
#[derive(Debug, Clone, PartialEq)]
pub struct Loaded {
    /// Its version and time.
    pub header: Header,
    /// What the game saved.
    pub value: Value,
    /// If this is the previous save, what is wrong with the latest.
    pub fallback: Option<SaveError>,
}

/// The place of one save, for a game whose data is at some version.
pub struct Slot<'a> {
    vfs: &'a Vfs,
    folder: &'static str,
    name: String,
    version: u32,
}

impl<'a> Slot<'a> {
    /// One of the game's saves.
    pub fn named(vfs: &'a Vfs, name: &str, version: u32) -> Result<Self, SaveError> {
        match why_not_a_name(name) {
            Some(why) => Err(SaveError::BadName(shorten(name), why)),
            None => Ok(Self { vfs, folder: FOLDER, name: vfs::normalize(name)?, version }),
        }
    }

    /// The player's settings, which have no data version.
    pub fn prefs(vfs: &'a Vfs) -> Self {
        Self { vfs, folder: "user", name: "prefs".into(), version: 1 }
    }

    /// The latest save, or the one before it if that cannot be read. A newer one is not passed over, since the
    /// player would go on from a stale save.
    pub fn read(&self) -> Result<Loaded, SaveError> {
        match self.load(LATEST) {
            Err(error) if !matches!(error, SaveError::Newer { .. }) && !error.is_mistake() => {
                match self.load(PREVIOUS) {
                    Ok(previous) => Ok(Loaded { fallback: Some(error), ..previous }),
                    Err(worse @ SaveError::Newer { .. }) => Err(worse),
                    Err(other) => Err(if matches!(error, SaveError::Missing(_)) { other } else { error }),
                }
            }
            latest => latest,
        }
    }

    /// Saves a value that is already MessagePack. After a failure, [`read`](Self::read) gives what it gave before.
    pub fn write(&self, payload: &[u8]) -> Result<(), SaveError> {
        self.remove_leftovers();
        let latest = self.bytes(LATEST)?;
        match latest.as_ref().map(|bytes| (bytes, self.open(LATEST, bytes))) {
            Some((bytes, Ok(_))) => self.vfs.write(&self.path(PREVIOUS), bytes)?,
            Some((_, Err(newer @ SaveError::Newer { .. }))) => return Err(newer),
            damaged => {
                if let Err(newer @ SaveError::Newer { .. }) = self.load(PREVIOUS) {
                    return Err(newer);
                }
                if let Some((bytes, _)) = damaged {
                    // The new save matters more than this copy, and may still fit.
                    let _ = self.vfs.write(&self.path(DAMAGED), bytes);
                }
            }
        }
        let header = Header { version: self.version, time: self.vfs.door().unix_time() as u64 };
        Ok(self.vfs.write(&self.path(LATEST), &file::wrap(header, payload))?)
    }

    /// Removes all files of the save. The latest goes last, so that a crash cannot bring back an older one.
    pub fn delete(&self) -> Result<(), SaveError> {
        self.remove_leftovers();
        let mut outcome = Err(SaveError::Missing(self.name.clone()));
        for ending in [DAMAGED, PREVIOUS, LATEST] {
            match self.vfs.remove(&self.path(ending)) {
                Err(VfsError::NotFound { .. }) => {}
                removed => outcome = Ok(removed?),
            }
        }
        outcome
    }

    fn path(&self, ending: &str) -> String {
        format!("{}/{}{ending}", self.folder, self.name)
    }

    fn bytes(&self, ending: &str) -> Result<Option<Vec<u8>>, VfsError> {
        match self.vfs.read(&self.path(ending)) {
            Err(VfsError::NotFound { .. }) => Ok(None),
            bytes => bytes.map(Some),
        }
    }

    fn open<'b>(&self, ending: &str, bytes: &'b [u8]) -> Result<(Header, &'b [u8]), SaveError> {
        let path = self.path(ending);
        match file::unwrap(bytes) {
            Err(Flaw::Damaged(why)) => Err(SaveError::Damaged { path, why: why.into() }),
            Err(Flaw::NewerFormat(found)) => Err(SaveError::Newer { path, what: "format", found, known: FORMAT }),
            Ok((header, _)) if header.version > self.version => {
                Err(SaveError::Newer { path, what: "data", found: header.version, known: self.version })
            }
            Ok(contents) => Ok(contents),
        }
    }

    fn load(&self, ending: &str) -> Result<Loaded, SaveError> {
        let bytes = self.bytes(ending)?.ok_or_else(|| SaveError::Missing(self.name.clone()))?;
        let (header, payload) = self.open(ending, &bytes)?;
        let value = read_message_pack(payload).map_err(|why| SaveError::Damaged { path: self.path(ending), why })?;
        Ok(Loaded { header, value, fallback: None })
    }

    /// A write that was cut off leaves `.NAME.save.` and six random letters, which would fill the disk in time.
    fn remove_leftovers(&self) {
        let starts = [LATEST, PREVIOUS, DAMAGED].map(|ending| format!(".{}{ending}.", self.name));
        for name in self.vfs.list(self.folder).unwrap_or_default() {
            if starts.iter().any(|start| name.strip_prefix(start).is_some_and(|rest| rest.len() == 6)) {
                // One that stays does no other harm.
                let _ = self.vfs.remove(&format!("{}/{name}", self.folder));
            }
        }
    }
}

impl SaveError {
    /// Whether the caller is at fault, rather than the state of the disk.
    pub fn is_mistake(&self) -> bool {
        matches!(self, Self::BadName(..)) || matches!(self, Self::Files(error) if error.is_mistake())
    }
}

/// The names of the game's saves, sorted by their bytes. No file is opened.
pub fn list(vfs: &Vfs) -> Result<Vec<String>, VfsError> {
    let files = if vfs.exists(FOLDER)? { vfs.list(FOLDER)? } else { Vec::new() };
    let names = files.iter().filter_map(|file| file.strip_suffix(LATEST).or(file.strip_suffix(PREVIOUS)));
    let mut names: Vec<String> = names.filter(|name| why_not_a_name(name).is_none()).map(Into::into).collect();
    names.sort_unstable();
    names.dedup();
    Ok(names)
}

fn why_not_a_name(name: &str) -> Option<String> {
    if name.is_empty() || name.len() > MAX_NAME_BYTES {
        Some(format!("a name has from 1 to {MAX_NAME_BYTES} bytes"))
    } else if name.starts_with('.') {
        Some("a name cannot begin with a dot".into())
    } else {
        vfs::why_not_portable(&format!("{name}{LATEST}"))
    }
}

#[cfg(test)]
mod tests;
