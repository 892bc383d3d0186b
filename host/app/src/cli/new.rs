//! `neap new`: a small game to start from.

use std::io::ErrorKind;
use std::path::Path;

use neap_core::config;
use serde_json::Value;

use super::{say, types, write_file};
use crate::Error;

/// Dot files are stored under plain names, so that git and editors do not apply them to the engine's own source.
const FILES: [(&str, &str); 10] = [
    (".gitignore", include_str!("../../template/gitignore")),
    (".vscode/extensions.json", include_str!("../../template/extensions.json")),
    (".vscode/launch.json", include_str!("../../template/launch.json")),
    (".vscode/extensions/neap-debug/package.json", include_str!("../../template/neap-debug/package.json")),
    (".vscode/extensions/neap-debug/extension.js", include_str!("../../template/neap-debug/extension.js")),
    (".nvim.lua", include_str!("../../template/nvim.lua")),
    ("scripts/coin.lua", include_str!("../../template/scripts/coin.lua")),
    ("scripts/main.lua", include_str!("../../template/scripts/main.lua")),
    ("scripts/player.lua", include_str!("../../template/scripts/player.lua")),
    ("tests/game_spec.lua", include_str!("../../template/tests/game_spec.lua")),
];
const SETTINGS: &str = include_str!("../../template/game.toml");

/// What `git init` and file managers leave in a folder that its owner would call empty.
const INVISIBLE: [&str; 4] = [".git", ".DS_Store", "desktop.ini", "Thumbs.db"];

pub(super) fn new(folder: &Path) -> Result<(), Error> {
    require_empty(folder)?;
    for (path, text) in FILES {
        write_file(&folder.join(path), text)?;
    }
    let assets = folder.join("assets");
    std::fs::create_dir(&assets).map_err(|error| Error::write(&assets, error))?;
    let absolute = folder.canonicalize().map_err(|error| Error::write(folder, error))?;
    let name = absolute.file_name().unwrap_or_default().to_string_lossy();
    write_file(&folder.join(config::FILE), settings(&name))?;
    types::write(folder)?;
    say(format_args!("Made a game in {}. Go there, and play it with `neap run`.", folder.display()));
    Ok(())
}

fn require_empty(folder: &Path) -> Result<(), Error> {
    let refuse =
        |why: &dyn std::fmt::Display| Error::Usage(format!("cannot make a game in {}: {why}", folder.display()));
    let entries = match folder.read_dir() {
        Err(error) if error.kind() == ErrorKind::NotFound && !may_lead_back(folder) => return Ok(()),
        entries => entries.map_err(|error| refuse(&error))?,
    };
    for entry in entries {
        let name = entry.map_err(|error| refuse(&error))?.file_name();
        if !INVISIBLE.iter().any(|invisible| name == *invisible) {
            return Err(refuse(&"the folder is not empty"));
        }
    }
    Ok(())
}

/// A path like `missing/..` is not there, yet names a full folder once `missing` has been made.
fn may_lead_back(folder: &Path) -> bool {
    folder.ancestors().any(|ancestor| ancestor.ends_with("..") && !ancestor.exists())
}

/// The id is written out, so that a later change of title does not lose the players' saves.
fn settings(folder_name: &str) -> String {
    let title: String = folder_name.chars().filter(|character| !character.is_control()).collect();
    let id = config::id_from_title(&title);
    // Without control characters, a JSON string is also a TOML one.
    format!("title = {}\nid = {}\n{SETTINGS}", Value::from(title), Value::from(id))
}
