//! A log file under `user/` that is rotated by size and count.

use crate::vfs::{Vfs, VfsError};

/// A file that entries are added to. When it is full, `game.log` becomes `game.log.1`, that one
/// becomes `game.log.2`, and so on.
pub struct LogFile {
    vfs: Vfs,
    path: String,
    max_bytes: usize,
    count: u32,
    bytes: usize,
}

impl LogFile {
    /// Opens or creates the file. `count` is how many files are kept, this one included.
    pub fn open(vfs: Vfs, path: &str, max_bytes: usize, count: u32) -> Result<Self, VfsError> {
        let bytes = vfs.append(path, b"")? as usize;
        Ok(Self { vfs, path: path.into(), max_bytes, count, bytes })
    }

    /// Adds an entry after the time, in UTC. One that is larger than a whole file is cut short.
    pub(super) fn add(&mut self, entry: &str) -> Result<(), VfsError> {
        // A replay logs other things than its recorded run did, which must not use up the game's readings.
        let door = &**self.vfs.door();
        let now = door.tape().map_or_else(|| door.unix_time(), |tape| tape.outside().unix_time());
        let mut line = format!("{} {entry}", timestamp(now));
        if line.len() > self.max_bytes {
            line.truncate(line.floor_char_boundary(self.max_bytes.saturating_sub(4)));
            line.push_str("...\n");
        }
        if self.bytes + line.len() > self.max_bytes {
            self.rotate()?;
        }
        self.bytes = self.vfs.append(&self.path, line.as_bytes())? as usize;
        Ok(())
    }

    fn rotate(&self) -> Result<(), VfsError> {
        let name = |age| if age == 0 { self.path.clone() } else { format!("{}.{age}", self.path) };
        for age in (0..self.count).rev() {
            if age + 1 < self.count && self.vfs.exists(&name(age))? {
                self.vfs.rename(&name(age), &name(age + 1))?;
            }
        }
        self.vfs.write(&self.path, b"")
    }
}

fn timestamp(unix_time: f64) -> impl std::fmt::Display {
    /// The last that has four digits for its year, past which the formatter fails.
    const LAST_SECOND: f64 = 253_402_300_799.0;
    let since = std::time::Duration::try_from_secs_f64(unix_time.min(LAST_SECOND)).unwrap_or_default();
    humantime::format_rfc3339_millis(std::time::UNIX_EPOCH + since)
}
