//! `neap check`: every mistake that can be found without running anything.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use neap_core::config::Config;
use neap_core::door::MemoryDoor;
use neap_core::log::{Level, Log};
use neap_core::vfs::{Entry, Vfs, VfsError};

use super::{FAULT, say};
use crate::{Error, game, play};

const SCRIPT_FOLDERS: [&str; 2] = ["scripts", "tests"];

pub(super) fn check(folder: &Path, log: &Log) -> Result<u8, Error> {
    let vfs = game::files(folder, Arc::new(MemoryDoor::new()))?;
    let mut check = Check { folder, vfs, seen: HashSet::new(), scripts: 0, problems: Vec::new() };
    match Config::load(&check.vfs) {
        Ok(config) => check.problems.extend(play::load_icon(&config, &check.vfs).err()),
        Err(mistakes) => check.problems.extend(mistakes.0),
    }
    check.problems.extend(game::require_main_script(folder, &check.vfs).err().map(|error| error.to_string()));
    SCRIPT_FOLDERS.into_iter().for_each(|path| check.visit(path));

    check.problems.iter().for_each(|problem| log.write(Level::Error, problem));
    say(format_args!("{} checked, {}", count(check.scripts, "script"), count(check.problems.len(), "problem")));
    Ok(if check.problems.is_empty() { 0 } else { FAULT })
}

struct Check<'a> {
    folder: &'a Path,
    vfs: Vfs,
    /// Real folders, since links can lead to one by many paths, or in a circle.
    seen: HashSet<PathBuf>,
    scripts: usize,
    problems: Vec<String>,
}

impl Check<'_> {
    fn visit(&mut self, path: &str) {
        if let Err(error) = self.try_visit(path) {
            self.problems.push(error.to_string());
        }
    }

    fn try_visit(&mut self, path: &str) -> Result<(), VfsError> {
        match self.vfs.entry(path)? {
            Some(Entry::File) if path.ends_with(".lua") => {
                self.scripts += 1;
                let checked = neap_bindings::check_syntax(path, &self.vfs.read(path)?);
                self.problems.extend(checked.err().map(|fault| fault.to_string()));
            }
            Some(Entry::Folder) if self.is_new(path) => {
                // Editors and macOS leave files like `.#main.lua` and `._main.lua`, which no module name can reach.
                for name in self.vfs.list(path)?.iter().filter(|name| !name.starts_with('.')) {
                    self.visit(&format!("{path}/{name}"));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn is_new(&mut self, path: &str) -> bool {
        let path = self.folder.join(path);
        self.seen.insert(path.canonicalize().unwrap_or(path))
    }
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
