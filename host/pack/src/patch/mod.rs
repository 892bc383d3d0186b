//! Signed patches. docs/patch-format.md has the files.
//!
//! [`publish`] puts a pack's manifest and bundles into a folder, each under its hash, and then a signed release that
//! names the manifest. A game's [`Store`] fetches the files that it lacks, checks each against its hash before it gives
//! it its name, and only then replaces one small file that lists the installed releases. So there is no moment at which
//! a version is half installed. Each start checks signature and hashes again, and plays the newest version that is
//! whole.
//!
//! The only key that counts is the one in the shipped game.toml. No name that comes from a server is used as a path.

mod error;
mod fetch;
mod keys;
mod publish;
mod release;
mod renamed;
mod state;
mod store;
mod update;
mod version;

use std::io::Write;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use atomic_write_file::AtomicWriteFile;
pub use error::{Cause, PatchError};
pub use fetch::{Answer, Job, Server};
pub use keys::PrivateKey;
use neap_core::config::Config;
use neap_core::door::MemoryDoor;
use neap_core::vfs::Vfs;
pub use publish::{Details, Published, publish};
pub use release::POINTER_FILE;
pub use store::Store;

use crate::Pack;

/// The settings of the game in `pack`.
fn config_of(pack: &Pack) -> Result<Config, String> {
    let vfs = Vfs::new(Arc::new(MemoryDoor::new()));
    vfs.mount(pack.clone(), "").map_err(|error| error.to_string())?;
    Config::load(&vfs).map_err(|error| error.to_string())
}

/// Creates or replaces a file in one step, which is on the disk when this returns.
fn replace(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// No lock here guards data that a panic could leave half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
