//! The game's own folder, for the inspector's editors.

use std::hash::{DefaultHasher, Hasher};

use mlua::BString;
use neap_core::vfs::GameFolder;

use crate::Host;
use crate::declare::Reply;

fn folder(host: &Host) -> Reply<GameFolder> {
    let Some(folder) = host.world.vfs.game_folder() else { refuse!("this game is not played from a folder") };
    Ok(folder)
}

natives!(
    /// Whether the game is played from a folder. Reading and writing raise if it is not.
    fn exists(host: &mut Host) -> Reply<bool> {
        Ok(host.world.vfs.game_folder().is_some())
    }

    /// Whether there is such a folder, and a file at `path` in it.
    fn has(host: &mut Host, path: String) -> Reply<bool> {
        Ok(host.world.vfs.game_folder().is_some_and(|folder| folder.has(&path)))
    }

    /// The bytes of a file, or nil if it is not there.
    fn read(host: &mut Host, path: String) -> Reply<Option<BString>> {
        Ok(folder(host)?.read(&path)?.map(BString::from))
    }

    /// The plainest spelling of a path. Raises unless a file could be written there.
    fn check(host: &mut Host, path: String) -> Reply<String> {
        Ok(folder(host)?.check(&path)?)
    }

    /// Creates or replaces a file in one step or, without `contents`, removes it.
    fn write(host: &mut Host, path: String, contents: Option<BString>) -> Reply<()> {
        host.pulse.excuse();
        let folder = folder(host)?;
        Ok(contents.map_or_else(|| folder.remove(&path), |bytes| folder.write(&path, &bytes))?)
    }

    /// The paths of the files at any depth in the folder `path` whose names end in `suffix`, sorted.
    fn find(host: &mut Host, path: String, suffix: String) -> Reply<Vec<String>> {
        host.pulse.excuse();
        Ok(folder(host)?.find(&path, &suffix))
    }

    /// A short text that differs for different bytes. Another build of the engine may give another.
    fn digest(_host: &mut Host, bytes: BString) -> Reply<String> {
        let mut hasher = DefaultHasher::new();
        hasher.write(&bytes);
        Ok(format!("{:016x}", hasher.finish()))
    }
);
