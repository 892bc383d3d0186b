//! The row of buttons above the tree, and the questions that are asked under it.

use egui::{Button, ComboBox, Key, TextEdit, Ui};
use serde_json::json;

use super::Trees;
use super::document::Document;
use super::picture::FAULT;
use super::tree::TOP;
use crate::canvas::{ACTIVE, Camera};
use crate::{Link, ask};

pub(super) enum Question {
    /// The path of a new file, which starts empty or as a copy of the shown tree.
    Path { name: String, is_copy: bool, wants_focus: bool },
    /// Whether to save in spite of problems, over the file that has this stamp if it is not the one that was read.
    Problems(Option<String>),
}

impl Trees {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, game: &mut dyn Link) {
        ui.horizontal_wrapped(|ui| {
            self.chooser(ui, game);
            for (words, is_copy) in [("New", false), ("Copy", true)] {
                let is_possible = self.library.folder.can_save && !(is_copy && self.documents.is_empty());
                if ui.add_enabled(is_possible, Button::new(words)).clicked() {
                    self.question = Some(Question::Path { name: String::new(), is_copy, wants_focus: true });
                }
            }
            self.commands(ui, game);
        });
        self.refusal.iter().for_each(|refusal| _ = ui.colored_label(FAULT, refusal));
        match self.question.take() {
            Some(question) => _ = ui.horizontal_wrapped(|ui| self.put_question(ui, game, question)),
            None => self.conflict(ui, game),
        }
        ui.separator();
    }

    fn chooser(&mut self, ui: &mut Ui, game: &mut dyn Link) {
        let title = |name: &str, is_dirty: bool| format!("{name}{}", if is_dirty { " (unsaved)" } else { "" });
        let shown = self.documents.last().map_or("Open".into(), |document| title(&document.name, document.is_dirty));
        let mut chosen = None;
        let list = ComboBox::from_id_salt("open").width(240.0).truncate().selected_text(shown).show_ui(ui, |ui| {
            let (mut names, drafts) = (self.library.names(), &self.library.folder.drafts);
            names.extend(drafts.iter().chain(self.documents.iter().map(|document| &document.name)).map(String::as_str));
            for name in names {
                let open = self.documents.iter().find(|document| document.name == name);
                let is_dirty = open.map_or(drafts.iter().any(|draft| draft == name), |document| document.is_dirty);
                if ui.selectable_label(false, title(name, is_dirty)).clicked() {
                    chosen = Some(name.to_owned());
                }
            }
        });
        if list.response.clicked() {
            self.library.look_for_files(game);
        }
        chosen.into_iter().for_each(|name| self.open(game, &name));
    }

    fn commands(&mut self, ui: &mut Ui, game: &mut dyn Link) {
        let Some(is_file) = self.documents.last().map(|document| document.is_file) else { return };
        if is_file && ui.button("Save").on_hover_text("Ctrl+S").clicked() {
            self.save(game, None);
        }
        let Some(document) = self.documents.last_mut() else { return };
        if is_file {
            if ui.add_enabled(document.can_undo(), Button::new("Undo")).on_hover_text("Ctrl+Z").clicked() {
                document.undo();
            }
            if ui.add_enabled(document.can_redo(), Button::new("Redo")).on_hover_text("Ctrl+Shift+Z").clicked() {
                document.redo();
            }
            let revert = ui.add_enabled(document.is_dirty, Button::new("Revert"));
            if revert.on_hover_text("Drop what is not saved. Undo brings it back").clicked() {
                document.revert(game);
            }
        }
        if ui.button("Fit").on_hover_text("Show the whole tree").clicked() {
            (document.camera, self.shows_all) = (Camera::default(), true);
        }
        match &document.notice {
            Some(Ok(words)) => ui.label(words),
            Some(Err(words)) => ui.colored_label(FAULT, words),
            None if is_file => return,
            None => ui.weak("It has no file in the game's folder, so it can only be watched or copied."),
        };
    }

    /// Saves, or says why not, or asks first.
    pub(super) fn save(&mut self, game: &mut dyn Link, stamp: Option<String>) {
        let Some(document) = self.documents.last_mut() else { return };
        document.check(game);
        if let Some(problem) = document.problems.iter().find(|problem| problem.is_fatal) {
            let (id, words) = (problem.id, format!("Not saved, since the game could not read it: {}", problem.message));
            document.notice = Some(Err(words));
            document.select(id);
        } else if document.problems.is_empty() {
            document.save(game, stamp);
        } else {
            self.question = Some(Question::Problems(stamp));
        }
    }

    fn conflict(&mut self, ui: &mut Ui, game: &mut dyn Link) {
        let Some(stamp) = self.documents.last().and_then(|document| document.conflict.clone()) else { return };
        ui.horizontal_wrapped(|ui| {
            let what = if stamp.is_empty() { "removed" } else { "changed" };
            ui.colored_label(ACTIVE, format!("The file was {what} outside the editor."));
            if !stamp.is_empty() && ui.button("Load theirs").on_hover_text("Undo brings yours back").clicked() {
                self.documents.last_mut().into_iter().for_each(|document| document.revert(game));
            }
            if ui.button("Save mine over it").clicked() {
                self.save(game, Some(stamp));
            }
        });
    }

    /// Leaves the question in place unless it is answered.
    fn put_question(&mut self, ui: &mut Ui, game: &mut dyn Link, mut question: Question) {
        match &mut question {
            Question::Path { name, is_copy, wants_focus } => {
                let label = ui.label(if *is_copy { "Copy to assets/" } else { "New file assets/" });
                let field = ui.add(TextEdit::singleline(name).desired_width(140.0)).labelled_by(label.id);
                if std::mem::take(wants_focus) {
                    field.request_focus();
                }
                ui.label(".tree.json");
                let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
                if ui.button("Create").clicked() || is_entered {
                    let stem = name.trim().trim_start_matches("assets/").trim_end_matches(".tree.json");
                    self.refusal = self.create(game, &format!("assets/{stem}.tree.json"), *is_copy).err();
                    if self.refusal.is_none() {
                        return;
                    }
                }
            }
            Question::Problems(stamp) => {
                let Some(document) = self.documents.last_mut() else { return };
                let is_loose = |id| document.tree.ancestry(id).last() != Some(TOP);
                ui.colored_label(
                    ACTIVE,
                    match document.problems.iter().find(|problem| !is_loose(problem.id)) {
                        Some(problem) => format!("No agent can start on this tree: {}", problem.message),
                        None => "Nodes that are not connected are left out of the file.".into(),
                    },
                );
                if ui.button("Save anyway").clicked() {
                    return document.save(game, stamp.take());
                }
            }
        }
        if ui.button("Cancel").clicked() {
            self.refusal = None;
        } else {
            self.question = Some(question);
        }
    }

    fn create(&mut self, game: &mut dyn Link, path: &str, is_copy: bool) -> Result<(), String> {
        let path: String = ask(game, "tree_files.new", json!({ "path": path }))?;
        let mut document = Document::new(&path);
        if let Some(original) = self.documents.last().filter(|_| is_copy) {
            document.edit(|tree| *tree = original.tree.clone());
        }
        self.put_away(game);
        if self.documents.iter().any(|open| open.name == path && !open.is_blank()) {
            return Err(format!("'{path}' is open already"));
        }
        self.documents.retain(|open| open.name != path);
        self.present(game, document);
        Ok(())
    }
}
