//! Getting one file from a server that may fail at any byte.

use std::fs::{self, OpenOptions};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::release::published_path;
use super::{Cause, PatchError};
use crate::Hash;

const CHUNK_BYTES: usize = 64 << 10;
const LONGEST_PAUSE: Duration = Duration::from_secs(8);
/// How soon a job that is waiting sees that it has been cancelled.
const GLANCE: Duration = Duration::from_millis(20);

/// What serves a published folder.
pub trait Server: Sync {
    /// Asks for the file at `path` in the folder, from the byte `from` on.
    fn get(&self, path: &str, from: u64) -> Result<Answer, PatchError>;
}

/// Fills the start of a buffer, and says how much. 0 is the end.
type Body = Box<dyn FnMut(&mut [u8]) -> Result<usize, PatchError>>;

/// What a [`Server`] says.
pub struct Answer {
    /// As in HTTP.
    pub status: u16,
    /// Which byte of the file the body begins with, if it is the file or a part of it.
    pub first_byte: Option<u64>,
    /// The bytes.
    pub body: Body,
}

/// What a check or a download works with.
pub struct Job<'a> {
    /// Where the files are.
    pub server: &'a dyn Server,
    /// How often a file is asked for again after tries that brought no new byte.
    pub retries: u32,
    /// The pause before the first of those. Each further one is twice as long.
    pub pause: Duration,
    /// Ends the job once it is set.
    pub cancelled: &'a AtomicBool,
    /// Grows by each byte of a bundle that is stored.
    pub progress: &'a AtomicU64,
}

/// Where the start of the file at `path` waits for the rest.
pub(super) fn part_of(path: &Path) -> PathBuf {
    path.with_extension("part")
}

impl Job<'_> {
    /// Waits, unless the job is cancelled.
    pub(super) fn wait(&self, time: Duration) -> Result<(), PatchError> {
        let began = Instant::now();
        while !self.cancelled.load(Ordering::Relaxed) {
            match time.checked_sub(began.elapsed()).filter(|left| !left.is_zero()) {
                Some(left) => std::thread::sleep(left.min(GLANCE)),
                None => return Ok(()),
            }
        }
        Err(Cause::Cancelled.error("cancelled"))
    }

    /// A file in memory. One that is longer than `limit` is cut off after it, and so fails its caller's check.
    pub(super) fn read(&self, path: &str, limit: u64) -> Result<Vec<u8>, PatchError> {
        let mut bytes = Vec::new();
        self.persist(|| {
            bytes.clear();
            (self.append(path, 0, limit, &mut bytes, |_| {}), false)
        })?;
        Ok(bytes)
    }

    /// Makes `path` the file with this hash and size, going on from what an earlier try has left.
    pub(super) fn download(&self, hash: Hash, size: u64, path: &Path) -> Result<(), PatchError> {
        let (part, name) = (part_of(path), published_path(hash));
        let mut file = OpenOptions::new().create(true).truncate(false).read(true).write(true).open(&part)?;
        let mut length = file.seek(std::io::SeekFrom::End(0))?;
        // Bytes from an earlier run may have been damaged, which is no fault of the server's.
        for is_last_chance in [length == 0, true] {
            self.persist(|| {
                let before = length;
                let mut outcome = Ok(());
                if length < size {
                    outcome = self.append(&name, before, size, &mut file, |count| {
                        length += count;
                        self.progress.fetch_add(count, Ordering::Relaxed);
                    });
                }
                let cut = || Err(Cause::Network.error(format_args!("{name} ends after {length} of {size} bytes")));
                (outcome.and_then(|()| if length < size { cut() } else { Ok(()) }), length > before)
            })?;
            file.rewind()?;
            if Hash::of_reader(&file)? == hash {
                file.sync_all()?;
                drop(file);
                return Ok(fs::rename(&part, path)?);
            }
            self.progress.fetch_sub(length.min(size), Ordering::Relaxed);
            file.set_len(0)?;
            file.rewind()?;
            length = 0;
            if is_last_chance {
                break;
            }
        }
        Err(Cause::Hash.error(format_args!("the server's {name} is not the file that was signed")))
    }

    /// Repeats `attempt`, which also says whether it got further than the ones before, while that may help.
    fn persist(&self, mut attempt: impl FnMut() -> (Result<(), PatchError>, bool)) -> Result<(), PatchError> {
        let mut failures = 0;
        loop {
            self.wait(Duration::ZERO)?;
            match attempt() {
                (Err(PatchError { cause: Cause::Network | Cause::Timeout, .. }), true) => failures = 0,
                (Err(PatchError { cause: Cause::Network | Cause::Timeout, .. }), _) if failures < self.retries => {
                    self.wait(self.pause.saturating_mul(1 << failures.min(16)).min(LONGEST_PAUSE))?;
                    failures += 1;
                }
                (outcome, _) => return outcome,
            }
        }
    }

    /// One request, which adds the file's bytes from `from` up to `end` to `out`.
    fn append(
        &self,
        path: &str,
        from: u64,
        end: u64,
        out: &mut impl Write,
        mut on_stored: impl FnMut(u64),
    ) -> Result<(), PatchError> {
        let mut answer = self.server.get(path, from)?;
        let is_wrong_part = matches!(answer.status, 206 | 416) && answer.first_byte.is_none_or(|first| first > from);
        if is_wrong_part && from > 0 {
            answer = self.server.get(path, 0)?;
        }
        let Some(mut at) = answer.first_byte.filter(|&first| first <= from) else {
            let cause = if matches!(answer.status, 408 | 429 | 500..) { Cause::Network } else { Cause::Server };
            return Err(cause.error(format_args!("the server answers {} for {path}", answer.status)));
        };
        let mut chunk = vec![0; CHUNK_BYTES];
        while at < end {
            self.wait(Duration::ZERO)?;
            let count = (answer.body)(&mut chunk[..(end - at).min(CHUNK_BYTES as u64) as usize])?;
            if count == 0 {
                break;
            }
            // A server that ignores ranges sends again what is here already.
            let new = &chunk[from.saturating_sub(at).min(count as u64) as usize..count];
            out.write_all(new)?;
            on_stored(new.len() as u64);
            at += count as u64;
        }
        // A connection is used again only if its answer has been read to the end.
        let _ = (answer.body)(&mut chunk[..1]);
        Ok(())
    }
}

#[cfg(test)]
mod tests;
