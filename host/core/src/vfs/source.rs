//! The trait behind every mount.

use std::io;
use std::path::Path;

/// The largest file that is read or written, after decompression.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// What a path leads to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    /// Bytes that can be read.
    File,
    /// Names that can be listed.
    Folder,
}

/// A read-only tree of files.
///
/// Paths arrive checked and normalised: in Unicode NFC, with `/` between names, with no `.` or `..`, and relative to
/// the source's root, which is `""`. A source matches their letter case exactly and lists names in NFC.
pub trait Source: Send + Sync {
    /// What is at `path`, if anything.
    fn entry(&self, path: &str) -> io::Result<Option<Entry>>;

    /// The contents of the file at `path`.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// The names in the folder at `path`, in any order.
    fn list(&self, path: &str) -> io::Result<Vec<String>>;

    /// The name of the bundle that the file at `path` is in, if this is a pack.
    fn bundle(&self, _path: &str) -> Option<String> {
        None
    }

    /// The real folder that holds these files, if there is one to watch.
    fn folder(&self) -> Option<&Path> {
        None
    }
}

pub(super) fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > MAX_FILE_BYTES {
        let message = format!("its {bytes} bytes are over the limit of {} MiB for one file", MAX_FILE_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(())
}
