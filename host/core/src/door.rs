//! The one door to the outside world.
//!
//! What happened between frames enters as a [`FrameInput`], and what a script asks for in the
//! middle of a frame goes through a [`Door`]. Nothing else may tell a game about the world, so a
//! window, a test and a replay differ only in who supplies these two.

use std::ffi::c_long;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::{Instant, SystemTime};

use crate::clipboard::{Clipboard, MemoryClipboard};
use crate::input::Event;
use crate::net::{NetEvent, Reach};
use crate::vfs::{Entry, FolderSource, MemorySource, Source};

/// An event that a host program emits in the game.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct HostEvent {
    /// What listeners subscribe to.
    pub name: String,
    /// Each as MessagePack.
    pub arguments: Vec<Vec<u8>>,
}

/// Everything that enters a frame from outside.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct FrameInput {
    /// Real seconds since the last frame.
    pub dt: f64,
    /// What a host program has emitted since the last frame, in order.
    #[serde(skip_serializing_if = "std::collections::VecDeque::is_empty")]
    pub host_events: std::collections::VecDeque<HostEvent>,
    /// What the player and the window did since the last frame, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Event>,
    /// What became of HTTP requests and patch jobs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub transfers: Vec<crate::transfer::Report>,
    /// The loads that have come further in the background, which [`Assets::poll`](crate::assets::Assets::poll) tells.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub loads: Vec<crate::assets::LoadProgress>,
    /// What happened to servers and connections, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub net: Vec<NetEvent>,
}

/// What a script can ask of the outside world in the middle of a frame: clocks, the clipboard, ports, and the
/// player's files.
///
/// Paths are relative to `user/`, and [`Vfs`](crate::vfs::Vfs) has already normalised and checked them.
pub trait Door: Send + Sync {
    /// Itself, if it can record and replay.
    fn tape(&self) -> Option<&crate::replay::Tape> {
        None
    }

    /// Seconds since an arbitrary moment. Never goes back.
    fn real_time(&self) -> f64;

    /// Seconds since 1970 by the system's calendar.
    fn unix_time(&self) -> f64;

    /// Seconds of processor time that the process has used, as Lua's `os.clock` counts them.
    fn cpu_time(&self) -> f64;

    /// Where the player's copied text is kept, if anywhere.
    fn clipboard(&self) -> Option<&dyn Clipboard> {
        None
    }

    /// What is at `path`, if anything.
    fn entry(&self, path: &str) -> io::Result<Option<Entry>>;

    /// The contents of a file.
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// The names in a folder, in any order.
    fn list(&self, path: &str) -> io::Result<Vec<String>>;

    /// Creates or replaces a file and the folders above it. A failure or a crash leaves the old contents.
    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()>;

    /// Adds to the end of a file that exists, and gives its new length. It need not wait for the disk.
    fn append(&self, path: &str, bytes: &[u8]) -> io::Result<u64> {
        let all = [&self.read(path)?, bytes].concat();
        self.write(path, &all).map(|()| all.len() as u64)
    }

    /// Gives a file another name in its folder, in place of any file that has it.
    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.write(to, &self.read(from)?)?;
        self.remove(from)
    }

    /// Removes a file or an empty folder.
    fn remove(&self, path: &str) -> io::Result<()>;

    /// Which network the game's sockets are on.
    fn reach(&self) -> Reach {
        Reach::Memory
    }

    /// The port that a new server has, or why it has none. Calling `bind` is what opens it.
    fn listen(&self, bind: &mut dyn FnMut() -> Result<u16, String>) -> Result<u16, String> {
        bind()
    }
}

/// The system's clocks and network, and a real folder for `user/`.
pub struct SystemDoor {
    start: Instant,
    files: FolderSource,
    clipboard: Arc<dyn Clipboard>,
}

impl SystemDoor {
    /// Keeps the player's files in `user_dir`, which the first write creates.
    pub fn new(user_dir: impl AsRef<Path>) -> Self {
        Self {
            start: Instant::now(),
            files: FolderSource::new(user_dir),
            clipboard: Arc::new(MemoryClipboard::default()),
        }
    }

    /// The same with `clipboard` in place of one of its own.
    pub fn with_clipboard(self, clipboard: Arc<dyn Clipboard>) -> Self {
        Self { clipboard, ..self }
    }
}

impl Door for SystemDoor {
    fn real_time(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    fn unix_time(&self) -> f64 {
        unix_time()
    }

    fn cpu_time(&self) -> f64 {
        cpu_time()
    }

    fn clipboard(&self) -> Option<&dyn Clipboard> {
        Some(&*self.clipboard)
    }

    fn entry(&self, path: &str) -> io::Result<Option<Entry>> {
        self.files.entry(path)
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.files.read(path)
    }

    fn list(&self, path: &str) -> io::Result<Vec<String>> {
        self.files.list(path)
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.files.write(path, bytes)
    }

    fn append(&self, path: &str, bytes: &[u8]) -> io::Result<u64> {
        self.files.append(path, bytes)
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.files.rename(from, to)
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        self.files.remove(path)
    }

    fn reach(&self) -> Reach {
        Reach::System
    }
}

/// The system's clocks, a `user/` that starts empty and never touches the disk, and a network in memory.
pub struct MemoryDoor {
    start: Instant,
    files: MemorySource,
    clipboard: MemoryClipboard,
}

impl MemoryDoor {
    /// A door with no files.
    pub fn new() -> Self {
        Self { start: Instant::now(), files: MemorySource::new(), clipboard: MemoryClipboard::default() }
    }
}

impl Default for MemoryDoor {
    fn default() -> Self {
        Self::new()
    }
}

impl Door for MemoryDoor {
    fn real_time(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    fn unix_time(&self) -> f64 {
        unix_time()
    }

    fn cpu_time(&self) -> f64 {
        cpu_time()
    }

    fn clipboard(&self) -> Option<&dyn Clipboard> {
        Some(&self.clipboard)
    }

    fn entry(&self, path: &str) -> io::Result<Option<Entry>> {
        self.files.entry(path)
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.files.read(path)
    }

    fn list(&self, path: &str) -> io::Result<Vec<String>> {
        self.files.list(path)
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.files.write(path, bytes.into())
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        self.files.remove(path)
    }
}

fn unix_time() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64()
}

fn cpu_time() -> f64 {
    /// POSIX fixes this at a million; Microsoft's C library counts milliseconds.
    const CLOCKS_PER_SEC: f64 = if cfg!(windows) { 1e3 } else { 1e6 };
    // SAFETY: C's `clock` takes nothing and has no precondition, and `clock_t` is as wide as `long`
    // on Linux, macOS and Windows.
    unsafe extern "C" {
        safe fn clock() -> c_long;
    }
    clock() as f64 / CLOCKS_PER_SEC
}
