//! The editor of behaviour trees.
//!
//! The game knows what nodes there are, what is wrong with a tree, and how its file is written
//! (`std-lua/inspector/trees.lua` and `tree_files.lua`). This side knows the tree's shape, its history and its picture.

mod details;
mod document;
mod dropping;
mod fields;
mod graph;
mod layout;
mod library;
mod live;
mod palette;
mod picture;
mod toolbar;
mod tree;

use egui::{CentralPanel, CollapsingHeader, Frame, Key, Modifiers, Panel, ScrollArea, Ui};
use serde_json::json;

use crate::{Link, View};
use details::Command;
use document::Document;
use dropping::Mover;
use library::Library;
use live::Live;
use palette::Palette;
pub(crate) use palette::short;
use toolbar::Question;

/// Seconds between two looks at the file and at the game's definitions, and between two writes of a draft.
const POLL_SECONDS: f64 = 0.5;

/// With more points than this beside the palette, the selected node is shown at the side, and not below.
const WIDE: f32 = 720.0;
const BOARD_HEIGHT: f32 = 130.0;

/// The Trees tab.
#[derive(Default)]
pub struct Trees {
    library: Library,
    palette: Palette,
    /// Every tree that has been opened, with its history. The last is shown.
    documents: Vec<Document>,
    live: Live,
    question: Option<Question>,
    /// Why a tree could not be opened.
    refusal: Option<String>,
    /// Whether Fit was pressed for this tree.
    shows_all: bool,
    /// None while hidden.
    last_poll: Option<f64>,
}

impl View for Trees {
    fn title(&self) -> &'static str {
        "Trees"
    }

    fn show(&mut self, ui: &mut Ui, game: &mut dyn Link) {
        let now = ui.input(|input| input.time);
        if self.last_poll.is_none_or(|last| now - last >= POLL_SECONDS) {
            self.poll(game);
            self.last_poll = Some(now);
        }
        self.keys(ui, game);
        self.toolbar(ui, game);
        let Some(document) = self.documents.last_mut() else {
            ui.weak("Open a tree, or make a new one.");
            return;
        };
        if document.is_file {
            let panel = Panel::left("palette").frame(Frame::NONE.inner_margin(4.0)).default_size(140.0).min_size(90.0);
            if let Some(content) = panel.show(ui, |ui| self.palette.show(ui)).inner {
                let place = Mover::new(&document.tree, &self.palette, &content, None).near(document.selected);
                let id = document.edit(|tree| tree.add(content, place));
                document.select(id);
            }
        }
        let is_wide = ui.available_width() > WIDE;
        let panel = if is_wide { Panel::right("node beside") } else { Panel::bottom("node below") };
        let panel = panel.frame(Frame::NONE.inner_margin(6.0)).resizable(true).min_size(60.0);
        panel.default_size(if is_wide { 220.0 } else { 190.0 }).show(ui, |ui| {
            let mut agent = |ui: &mut Ui, document: &Document| {
                self.live.show(ui, game, document);
                CollapsingHeader::new("Blackboard").show_unindented(ui, |ui| {
                    ui.set_max_height(ui.available_height().min(BOARD_HEIGHT));
                    self.live.agents.show_board(ui, game);
                });
            };
            let node = |ui: &mut Ui, document: &mut Document| {
                let area = ScrollArea::both().id_salt("details").auto_shrink(false);
                area.show(ui, |ui| details::show(ui, document, &self.palette));
            };
            if is_wide {
                agent(ui, document);
                ui.separator();
                node(ui, document);
            } else {
                ui.columns_const(|[left, right]| {
                    // A column would justify its text.
                    right.vertical(|ui| agent(ui, document));
                    left.vertical(|ui| node(ui, document));
                });
            }
        });
        let middle = CentralPanel::no_frame();
        let opened = middle.show(ui, |ui| graph::show(ui, document, &self.palette, &self.live, self.shows_all)).inner;
        document.check(game);
        // The window may be closed before the next poll, but not in the middle of a drag.
        if !ui.input(|input| input.pointer.any_down()) && !ui.ctx().text_edit_focused() {
            document.keep_draft(game);
        }
        opened.into_iter().for_each(|name| self.open(game, &name));
    }

    fn hide(&mut self, game: &mut dyn Link) {
        self.put_away(game);
        self.last_poll = None;
    }

    fn forget(&mut self, _game: &mut dyn Link) {
        (self.library, self.last_poll) = Default::default();
        self.live.agents.forget();
    }
}

impl Trees {
    fn poll(&mut self, game: &mut dyn Link) {
        let is_first = self.last_poll.is_none();
        if is_first {
            self.library.look_for_files(game);
        }
        let is_redefined = self.library.look_for_definitions(game);
        if let Some(name) = self.library.first().filter(|_| is_first && self.documents.is_empty()) {
            self.open(game, &name);
        }
        let Some(document) = self.documents.last_mut() else { return };
        let entries = self.library.entries(game, &document.name);
        document.is_checked &= !is_redefined && entries == self.palette.entries;
        self.palette.entries = entries;
        if document.is_file {
            document.follow_file(game);
            document.keep_draft(game);
        } else if is_redefined {
            document.notice = document.load(game).err().map(Err);
        }
    }

    /// Stops what the game does for the shown tree.
    fn put_away(&mut self, game: &mut dyn Link) {
        self.documents.last_mut().into_iter().for_each(|document| document.keep_draft(game));
        // If the game is gone, so is its watch.
        let _ = game.ask("trees.hide", json!({}));
    }

    fn open(&mut self, game: &mut dyn Link, name: &str) {
        self.put_away(game);
        let kept = self.documents.iter().position(|document| document.name == name);
        let kept = kept.map(|position| self.documents.remove(position)).filter(|document| document.is_file);
        match kept.map_or_else(|| Document::open(game, name, self.library.is_file(name)), Ok) {
            Ok(document) => self.present(game, document),
            Err(error) => self.refusal = Some(error),
        }
    }

    fn present(&mut self, game: &mut dyn Link, mut document: Document) {
        self.palette.entries = self.library.entries(game, &document.name);
        (self.live, self.refusal, self.question, self.shows_all) = Default::default();
        document.is_checked = false;
        self.documents.push(document);
    }

    fn keys(&mut self, ui: &Ui, game: &mut dyn Link) {
        let Some(document) = self.documents.last_mut().filter(|document| document.is_file) else { return };
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        if ui.input(|input| input.pointer.any_pressed() || input.key_pressed(Key::Tab)) {
            document.end_step();
        }
        if pressed(Modifiers::COMMAND, Key::S) {
            return self.save(game, None);
        }
        // Elsewhere, keys are the game's or a text field's.
        if ui.ctx().text_edit_focused() || !ui.rect_contains_pointer(ui.max_rect()) {
            return;
        }
        if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || pressed(Modifiers::COMMAND, Key::Y) {
            document.redo();
        } else if pressed(Modifiers::COMMAND, Key::Z) {
            document.undo();
        }
        for (modifiers, key, command) in [
            (Modifiers::NONE, Key::Delete, Command::Delete),
            (Modifiers::COMMAND, Key::D, Command::Duplicate),
            (Modifiers::ALT, Key::ArrowUp, Command::Up),
            (Modifiers::ALT, Key::ArrowDown, Command::Down),
        ] {
            if pressed(modifiers, key) {
                command.run(document, &self.palette);
            }
        }
    }
}
