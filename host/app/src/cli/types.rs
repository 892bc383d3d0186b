//! `neap types`: what lua-language-server needs to know about the engine and the game's tables.

use std::path::Path;
use std::sync::Arc;

use neap_core::door::MemoryDoor;
use neap_core::log::{Level, Log};

use super::walk::Walk;
use super::{say, write_file};
use crate::{Error, game};

const FOLDER: &str = ".neap/types";
const SETTINGS: &str = include_str!("../../template/luarc.json");
/// The names under which the language server looks for its settings; the first is the one that we create.
const SETTINGS_FILES: [&str; 2] = [".luarc.json", ".luarc.jsonc"];

pub(super) fn types(game: &Path, log: &Log) -> Result<(), Error> {
    // An editor helps to mend a game, so a mistake in game.toml does not stand in the way.
    let vfs = game::files(game, Arc::new(MemoryDoor::new()))?;
    write(game)?;
    let (tables, problems) = Walk::new(game, &vfs).tables(&vfs).definitions(&vfs);
    problems.iter().for_each(|problem| log.write(Level::Warn, problem));
    tables.map_or(Ok(()), |text| write_file(&game.join(FOLDER).join("tables.lua"), text))?;
    for name in SETTINGS_FILES {
        if std::fs::read(game.join(name)).is_ok_and(|bytes| !mentions_folder(&bytes)) {
            log.write(Level::Warn, format_args!("{name} is left as it is; add \"{FOLDER}\" to its workspace.library"));
        }
    }
    say(format_args!("Wrote the editor definitions to {}", game.join(FOLDER).display()));
    Ok(())
}

/// Replaces the definitions, and adds the settings that point to them unless the game has its own.
pub(super) fn write(game: &Path) -> Result<(), Error> {
    let folder = game.join(FOLDER);
    // Definitions left by another version of the engine would offer names that this one lacks.
    if folder.exists() {
        std::fs::remove_dir_all(&folder).map_err(|error| Error::write(&folder, error))?;
    }
    for path in neap_std_lua::paths() {
        if let Some(name) = path.strip_prefix("types/").filter(|name| !name.starts_with("native/"))
            && let Some(text) = neap_std_lua::source(&path)
        {
            write_file(&folder.join(name), &*text)?;
        }
    }
    if SETTINGS_FILES.iter().all(|name| game.join(name).symlink_metadata().is_err()) {
        write_file(&game.join(SETTINGS_FILES[0]), SETTINGS)?;
    }
    Ok(())
}

fn mentions_folder(settings: &[u8]) -> bool {
    neap_core::text::decode(settings).is_ok_and(|text| text.contains(FOLDER))
}
