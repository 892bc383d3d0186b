//! Where entries go: into memory, a file, or both.
//!
//! A thread writes the file, so a frame never waits for the disk, and one that hangs is still written.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::entry::Entry;
use super::outline::Outline;
use super::{file, lock};
use crate::vfs::MAX_FILE_BYTES;

/// The most that is kept in memory. What came first stays, since a replay can begin nowhere else.
const MAX_KEPT_BYTES: usize = 128 << 20;
const WRITE_EVERY: Duration = Duration::from_millis(250);

pub(super) struct Journal {
    kept: Vec<u8>,
    /// Of what is kept.
    outline: Outline,
    is_keeping: bool,
    writer: Option<Arc<Writer>>,
    scratch: Vec<u8>,
}

struct Writer {
    waiting: Mutex<Vec<u8>>,
    /// The file and its length, or why it takes no more.
    file: Mutex<io::Result<(File, u64)>>,
}

impl Journal {
    /// It keeps its entries in memory.
    pub fn new() -> Self {
        Self { kept: Vec::new(), outline: Outline::default(), is_keeping: true, writer: None, scratch: Vec::new() }
    }

    /// Writes what is kept, and all that follows, to a file.
    pub fn write_to(&mut self, path: &Path) -> io::Result<()> {
        let writer = self.writer.insert(Writer::start(path)?);
        lock(&writer.waiting).clone_from(&self.kept);
        writer.flush();
        Ok(())
    }

    /// Keeps nothing in memory from now on.
    pub fn stop_keeping(&mut self) {
        (self.kept, self.is_keeping) = (Vec::new(), false);
    }

    pub fn has_file(&self) -> bool {
        self.writer.is_some()
    }

    /// Whether entries still go anywhere.
    pub fn is_open(&self) -> bool {
        self.is_keeping || self.has_file()
    }

    pub fn kept(&self) -> &[u8] {
        &self.kept
    }

    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    pub fn add(&mut self, entry: &Entry) {
        entry.write(&mut self.scratch);
        self.is_keeping &= self.kept.len() + self.scratch.len() <= MAX_KEPT_BYTES;
        if self.is_keeping {
            self.kept.extend_from_slice(&self.scratch);
            self.outline.take_in(entry);
        }
        if let Some(writer) = &self.writer {
            lock(&writer.waiting).extend_from_slice(&self.scratch);
        }
        self.scratch.clear();
    }

    /// Marks the end, and tells whether all has been written.
    pub fn finish(mut self) -> io::Result<()> {
        self.add(&Entry::End);
        let Some(writer) = self.writer.take() else { return Ok(()) };
        writer.flush();
        std::mem::replace(&mut *lock(&writer.file), Err(io::Error::other("it is closed"))).map(drop)
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        self.writer.iter().for_each(|writer| writer.flush());
    }
}

impl Writer {
    fn start(path: &Path) -> io::Result<Arc<Self>> {
        let (mut file, header) = (File::create(path)?, file::header());
        file.write_all(&header)?;
        let writer = Arc::new(Self { waiting: Mutex::default(), file: Mutex::new(Ok((file, header.len() as u64))) });
        let shared = Arc::downgrade(&writer);
        thread::Builder::new().name("neap-record".into()).spawn(move || {
            while shared.upgrade().map(|writer| writer.flush()).is_some() {
                thread::sleep(WRITE_EVERY);
            }
        })?;
        Ok(writer)
    }

    fn flush(&self) {
        // This lock comes first, so that blocks are written in the order in which they are taken.
        let mut state = lock(&self.file);
        let entries = std::mem::take(&mut *lock(&self.waiting));
        let Ok((file, length)) = &mut *state else { return };
        if entries.is_empty() {
            return;
        }
        let block = file::block(&entries);
        *length += block.len() as u64;
        let written = match *length {
            0..=MAX_FILE_BYTES => file.write_all(&block),
            _ => Err(io::Error::other(format!("a recording ends at {} MiB", MAX_FILE_BYTES >> 20))),
        };
        if let Err(error) = written {
            *state = Err(error);
        }
    }
}
