//! Which files are specs.

use neap_core::config;
use neap_core::vfs::{Entry, Vfs, VfsError};

const FOLDER: &str = "tests";
const SUFFIX: &str = "_spec.lua";
/// A link to a folder above itself would otherwise be followed without end.
const MAX_DEPTH: usize = 16;

/// The game's spec files, sorted.
pub(super) fn find(vfs: &Vfs) -> Result<Vec<String>, VfsError> {
    let mut found = Vec::new();
    match search(vfs, FOLDER, &mut found) {
        Err(VfsError::NotFound { .. }) if found.is_empty() => Ok(found),
        result => result.map(|()| found),
    }
}

fn search(vfs: &Vfs, folder: &str, found: &mut Vec<String>) -> Result<(), VfsError> {
    let names = vfs.list(folder)?;
    if folder.matches('/').count() > MAX_DEPTH {
        let cause = format!("specs can be at most {MAX_DEPTH} folders deep");
        return Err(VfsError::Failed { action: "search", path: folder.into(), cause });
    }
    // A folder with its own settings is another game, and its specs are about that game.
    if folder != FOLDER && names.iter().any(|name| name == config::FILE) {
        return Ok(());
    }
    // Editors and macOS leave hidden files such as `.#a_spec.lua` and `._a_spec.lua` beside the real one.
    for name in names.iter().filter(|name| !name.starts_with('.')) {
        let path = format!("{folder}/{name}");
        if vfs.entry(&path) == Ok(Some(Entry::Folder)) {
            search(vfs, &path, found)?;
        } else if name.ends_with(SUFFIX) {
            found.push(path);
        }
    }
    Ok(())
}
