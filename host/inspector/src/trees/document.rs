//! An open tree: its history, its problems, and how it stands to its file.
//!
//! Work that is not saved is kept in a draft, which the game stores in its folder, so it outlasts the process. A
//! save names the file's stamp as it was last read, and is refused if that has changed.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::layout::Layout;
use super::tree::{Id, Row, TOP, Tree};
use crate::canvas::Camera;
use crate::{Link, ask};

const MAX_UNDOS: usize = 200;

/// A tree as its file, or the game, has it.
#[derive(Default, Deserialize)]
struct Stored {
    #[serde(default)]
    rows: Vec<Row>,
    stamp: String,
    shape: String,
    #[serde(default)]
    is_watched: bool,
}

#[derive(Serialize, Deserialize)]
struct Draft {
    /// Of the file that it was begun from.
    stamp: String,
    rows: Vec<Row>,
}

#[derive(Deserialize)]
pub(super) struct Problem {
    /// As the game gives it, the number of a row.
    #[serde(rename = "row")]
    pub id: Id,
    pub message: String,
    /// The file could not be read with it.
    pub is_fatal: bool,
}

pub(super) struct Document {
    /// A file's path, or the name that a script gave.
    pub name: String,
    /// Only a file can be edited.
    pub is_file: bool,
    pub tree: Tree,
    pub layout: Layout,
    pub camera: Camera,
    pub selected: Id,
    /// Whether the selected node is yet to be brought into sight.
    pub wants_reveal: bool,
    pub problems: Vec<Problem>,
    pub is_checked: bool,
    pub is_dirty: bool,
    /// The stamp of a file that was changed outside, if that cannot simply be taken up.
    pub conflict: Option<String>,
    /// What last happened, or failed.
    pub notice: Option<Result<String, String>>,
    stored: Stored,
    /// The node for each stored row.
    stored_ids: Vec<Id>,
    is_drafted: bool,
    undos: VecDeque<Tree>,
    redos: Vec<Tree>,
    /// The node whose fields are being typed or dragged. That is undone in one step.
    merging: Option<Id>,
}

impl Document {
    /// An empty tree, whose file is not there yet.
    pub fn new(name: &str) -> Self {
        let tree = Tree::new(TOP);
        Self {
            name: name.into(),
            is_file: true,
            layout: Layout::new(&tree),
            tree,
            camera: Camera::default(),
            selected: TOP,
            wants_reveal: false,
            problems: Vec::new(),
            is_checked: false,
            is_dirty: true,
            conflict: None,
            notice: None,
            stored: Stored::default(),
            stored_ids: Vec::new(),
            is_drafted: true,
            undos: VecDeque::new(),
            redos: Vec::new(),
            merging: None,
        }
    }

    /// A file with its draft, if it has one, or else a tree that the game has defined.
    pub fn open(game: &mut dyn Link, name: &str, is_file: bool) -> Result<Self, String> {
        let mut document = Self { is_file, ..Self::new(name) };
        let outcome = document.load(game);
        (document.undos, document.is_drafted) = (VecDeque::new(), true);
        let draft: Option<String> =
            if is_file { ask(game, "tree_files.draft", json!({ "path": name }))? } else { None };
        let Some(text) = draft else { return outcome.map(|()| document) };
        let draft = serde_json::from_str::<Draft>(&text).ok();
        match draft.and_then(|draft| Some((Tree::from_rows(&draft.rows, document.tree.last_id)?, draft.stamp))) {
            Some((drafted, stamp)) => {
                document.edit(|tree| *tree = drafted);
                document.stored.stamp = stamp;
                document.notice =
                    Some(Ok("This is the work that was left unsaved. Undo goes back to the file.".into()));
                document.follow_file(game);
            }
            None => document.notice = Some(Err(format!(".neap/drafts/{name} is damaged. An edit replaces it."))),
        }
        Ok(document)
    }

    /// Takes the stored tree in place of what is here, which undo brings back.
    pub fn load(&mut self, game: &mut dyn Link) -> Result<(), String> {
        let request = if self.is_file { "tree_files.open" } else { "trees.open" };
        let stored: Stored = ask(game, request, json!({ "path": self.name, "name": self.name }))?;
        let loaded = Tree::from_rows(&stored.rows, self.tree.last_id).ok_or("it nests too deep")?;
        (self.stored_ids, self.stored, self.conflict) = (loaded.rows().1, stored, None);
        self.edit(|tree| *tree = loaded);
        self.changed();
        Ok(())
    }

    /// Drops what is not saved, which undo brings back.
    pub fn revert(&mut self, game: &mut dyn Link) {
        if self.conflict.as_ref().unwrap_or(&self.stored.stamp).is_empty() {
            self.edit(|tree| *tree = Tree::new(tree.last_id));
        } else {
            self.notice = self.load(game).err().map(Err);
        }
    }

    /// Whether it has no nodes.
    pub fn is_blank(&self) -> bool {
        self.layout.boxes.len() == 1
    }

    /// Takes up an edit from outside, unless there is work here that it would replace.
    pub fn follow_file(&mut self, game: &mut dyn Link) {
        let Ok(stamp) = ask::<String>(game, "tree_files.stamp", json!({ "path": self.name })) else { return };
        if stamp == self.stored.stamp {
            self.conflict = None;
        } else if self.conflict.as_ref() != Some(&stamp) {
            self.conflict = Some(stamp);
            if !self.is_dirty {
                self.notice = Some(self.load(game).map(|()| "The file was changed outside, and is read again.".into()));
            }
        }
    }

    /// `stamp` is that of the file to replace, if it is not the one that was read.
    pub fn save(&mut self, game: &mut dyn Link, stamp: Option<String>) {
        let (mut rows, mut ids) = self.tree.rows();
        let connected = self.tree.branch(TOP).len();
        rows.truncate(connected);
        ids.truncate(connected);
        let stamp = stamp.as_ref().unwrap_or(&self.stored.stamp);
        match ask::<Option<Stored>>(game, "tree_files.save", json!({ "path": self.name, "rows": rows, "stamp": stamp }))
        {
            Ok(Some(stored)) => {
                let unwatched = "Saved. This run does not watch its files, so agents keep the tree that they have.";
                self.notice = Some(Ok(if stored.is_watched { "Saved." } else { unwatched }.into()));
                (self.stored, self.stored_ids, self.conflict) = (Stored { rows, ..stored }, ids, None);
                self.changed();
                self.keep_draft(game);
            }
            Ok(None) => {
                self.notice = Some(Err("Not saved.".into()));
                self.follow_file(game);
            }
            Err(error) => self.notice = Some(Err(format!("Not saved: {error}"))),
        }
    }

    /// Brings the draft up to date.
    pub fn keep_draft(&mut self, game: &mut dyn Link) {
        if std::mem::replace(&mut self.is_drafted, true) || !self.is_file {
            return;
        }
        let mut arguments = json!({ "path": self.name });
        if self.is_dirty && !self.is_blank() {
            let draft = Draft { stamp: self.stored.stamp.clone(), rows: self.tree.rows().0 };
            arguments["text"] = json!(draft).to_string().into();
        }
        if let Err(error) = game.ask("tree_files.keep_draft", arguments) {
            self.notice = Some(Err(format!("Unsaved work will not outlast this run: {error}")));
        }
    }

    /// Has the game's reader look at the tree, if it has not yet.
    pub fn check(&mut self, game: &mut dyn Link) {
        if std::mem::replace(&mut self.is_checked, true) || !self.is_file {
            return;
        }
        let (rows, ids) = self.tree.rows();
        let found = ask(game, "trees.check", json!({ "name": self.name, "rows": rows }));
        self.problems = found.unwrap_or_else(|message| vec![Problem { id: 1, message, is_fatal: true }]);
        for problem in &mut self.problems {
            problem.id = node_of_row(&ids, problem.id as usize).unwrap_or(TOP);
        }
    }

    /// The nodes for the rows of a running tree, if that is the stored one.
    pub fn ids_for(&self, shape: &str) -> Option<&[Id]> {
        (self.stored.shape == shape).then_some(&self.stored_ids)
    }

    /// One step for undo, unless it changes nothing.
    pub fn edit<R>(&mut self, change: impl FnOnce(&mut Tree) -> R) -> R {
        let before = self.tree.clone();
        let result = change(&mut self.tree);
        if self.tree != before {
            if self.undos.len() == MAX_UNDOS {
                self.undos.pop_front();
            }
            self.undos.push_back(before);
            (self.redos, self.notice) = (Vec::new(), None);
            self.changed();
        }
        result
    }

    /// The same, but one step with the edits of the same node since `end_step`.
    pub fn edit_fields(&mut self, id: Id, change: impl FnOnce(&mut Tree)) {
        if self.merging == Some(id) {
            change(&mut self.tree);
            self.changed();
        } else {
            self.edit(change);
        }
        self.merging = Some(id);
    }

    pub fn end_step(&mut self) {
        self.merging = None;
    }

    pub fn select(&mut self, id: Id) {
        (self.selected, self.wants_reveal) = (id, true);
    }

    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redos.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(tree) = self.undos.pop_back() {
            let undone = self.restore(tree);
            self.redos.push(undone);
        }
    }

    pub fn redo(&mut self) {
        if let Some(tree) = self.redos.pop() {
            let before = self.restore(tree);
            self.undos.push_back(before);
        }
    }

    fn restore(&mut self, mut tree: Tree) -> Tree {
        (tree.last_id, self.notice) = (self.tree.last_id, None);
        let old = std::mem::replace(&mut self.tree, tree);
        self.changed();
        old
    }

    fn changed(&mut self) {
        (self.is_checked, self.is_drafted, self.merging) = (false, false, None);
        (self.layout, self.is_dirty) = (Layout::new(&self.tree), self.tree.rows().0 != self.stored.rows);
        self.problems.retain(|problem| self.tree.has(problem.id));
        if !self.tree.has(self.selected) {
            self.selected = TOP;
        }
    }
}

/// Rows count from 1.
pub(super) fn node_of_row(ids: &[Id], row: usize) -> Option<Id> {
    ids.get(row.checked_sub(1)?).copied()
}
