//! The trees that there are: files, drafts, and what the game has defined.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::json;

use super::palette::Entry;
use crate::{Link, ask};

#[derive(Default, Deserialize)]
pub(super) struct Files {
    files: Vec<String>,
    pub drafts: Vec<String>,
    /// False if the game has no folder.
    pub can_save: bool,
}

#[derive(PartialEq, Deserialize)]
struct Definition {
    name: String,
    /// Whether it was loaded from the game's own folder.
    is_file: bool,
    revision: u64,
}

#[derive(Default)]
pub(super) struct Library {
    pub folder: Files,
    definitions: Vec<Definition>,
}

impl Library {
    /// It goes through all of assets/, so it is not polled.
    pub fn look_for_files(&mut self, game: &mut dyn Link) {
        self.folder = ask(game, "tree_files.list", json!({})).unwrap_or_default();
    }

    /// Gives whether any has changed.
    pub fn look_for_definitions(&mut self, game: &mut dyn Link) -> bool {
        let definitions = ask(game, "trees.list", json!({})).unwrap_or_default();
        std::mem::replace(&mut self.definitions, definitions) != self.definitions
    }

    /// All but those that are only drafts.
    pub fn names(&self) -> BTreeSet<&str> {
        self.definitions
            .iter()
            .map(|definition| &definition.name)
            .chain(&self.folder.files)
            .map(String::as_str)
            .collect()
    }

    /// The one to begin with: unsaved work, or else one that the game uses.
    pub fn first(&self) -> Option<String> {
        let defined = self.definitions.iter().map(|definition| &definition.name);
        self.folder.drafts.iter().chain(defined).chain(&self.folder.files).next().cloned()
    }

    pub fn is_file(&self, name: &str) -> bool {
        let definition = self.definitions.iter().find(|definition| definition.name == name);
        definition.map_or(name.ends_with(".json"), |definition| definition.is_file)
    }

    /// What can be added to the tree `name`.
    pub fn entries(&self, game: &mut dyn Link, name: &str) -> Vec<Entry> {
        let mut entries: Vec<Entry> = ask(game, "trees.palette", json!({})).unwrap_or_default();
        entries.extend(self.names().into_iter().filter(|&other| other != name).map(Entry::subtree));
        entries
    }
}
