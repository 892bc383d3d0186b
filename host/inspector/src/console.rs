//! Lua that is typed, and runs in the game.

use std::collections::VecDeque;

use egui::text::{CCursor, CCursorRange};
use egui::{Button, Event, Id, Key, KeyboardShortcut, Modifiers, Panel, RichText, ScrollArea, TextEdit, Ui};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::log::{self, News};
use crate::{Link, View, ask};

const MOST_ENTRIES: usize = 500;
const MOST_SUGGESTIONS: usize = 40;

#[derive(Deserialize)]
struct Outcome {
    results: Vec<String>,
    error: Option<String>,
}

#[derive(Default, Deserialize)]
struct Completion {
    /// What is there of the names already.
    word: String,
    names: Vec<String>,
}

impl Completion {
    /// What all of the names begin with. They are ASCII, and sorted.
    fn common_start(&self) -> Option<&str> {
        let (first, last) = (self.names.first()?, self.names.last()?);
        first.get(..first.bytes().zip(last.bytes()).take_while(|(a, b)| a == b).count())
    }
}

#[derive(Default)]
pub struct Console {
    /// Each with one of the log's levels, or "typed" or "result".
    entries: VecDeque<(String, String)>,
    history: VecDeque<String>,
    /// Which line of the history is shown, and what was there before the first.
    recalled: Option<(usize, String)>,
    line: String,
    /// For the text before the caret.
    completion: (String, Completion),
    /// Whether the field has been given the keyboard since the view came up.
    is_ready: bool,
}

fn field_id() -> Id {
    Id::new("console line")
}

impl Console {
    fn add(&mut self, kind: &str, text: String) {
        if self.entries.len() == MOST_ENTRIES {
            self.entries.pop_front();
        }
        self.entries.push_back((kind.into(), text));
    }

    fn run(&mut self, game: &mut dyn Link, code: String) -> Result<(), String> {
        self.add("typed", format!("> {}", code.replace('\n', "\n  ")));
        let before: News = ask(game, "log.since", Json::Null)?;
        let outcome: Outcome = ask(game, "console.run", json!({ "code": code }))?;
        let news: News = ask(game, "log.since", json!({ "after": before.last }))?;
        news.entries.into_iter().for_each(|entry| self.add(&entry.level, entry.text));
        if !outcome.results.is_empty() {
            self.add("result", outcome.results.join(", "));
        }
        outcome.error.map_or(Ok(()), Err)
    }

    fn submit(&mut self, game: &mut dyn Link) {
        let code = std::mem::take(&mut self.line);
        self.recalled = None;
        if code.trim().is_empty() {
            return;
        }
        self.history.retain(|earlier| *earlier != code);
        self.history.push_front(code.clone());
        self.history.truncate(MOST_ENTRIES);
        self.run(game, code).unwrap_or_else(|error| self.add("error", error));
    }

    /// Shows an older line of the history, or a newer one.
    fn recall(&mut self, is_older: bool) {
        let (at, draft) = match self.recalled.take() {
            Some((at, draft)) => (if is_older { Some(at + 1) } else { at.checked_sub(1) }, draft),
            None => (is_older.then_some(0), self.line.clone()),
        };
        match at.zip(self.history.len().checked_sub(1)).map(|(at, last)| at.min(last)) {
            Some(at) => (self.line, self.recalled) = (self.history[at].clone(), Some((at, draft))),
            None => self.line = draft,
        }
    }

    /// In bytes.
    fn caret(&self, ui: &Ui) -> usize {
        let range = TextEdit::load_state(ui.ctx(), field_id()).and_then(|state| state.cursor.char_range());
        let found = range.and_then(|range| self.line.char_indices().nth(range.primary.index.0));
        found.map_or(self.line.len(), |(at, _)| at)
    }

    fn put_caret(&self, ui: &Ui, at: usize) {
        let mut state = TextEdit::load_state(ui.ctx(), field_id()).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(self.line[..at].chars().count()))));
        state.store(ui.ctx(), field_id());
    }

    fn suggest(&mut self, ui: &Ui, game: &mut dyn Link) {
        let before = &self.line[..self.caret(ui)];
        if before != self.completion.0 {
            let completion = ask(game, "console.complete", json!({ "text": before }));
            self.completion = (before.into(), completion.unwrap_or_default());
        }
    }

    /// Lets the word before the caret become `name`.
    fn complete(&mut self, ui: &Ui, name: &str) {
        let (at, rest) = (self.caret(ui), name.strip_prefix(&self.completion.1.word).unwrap_or_default());
        self.line.insert_str(at, rest);
        self.put_caret(ui, at + rest.len());
    }

    /// These come after the field has had the frame's other events, so that they act on what was just typed.
    fn follow_keys(&mut self, ui: &Ui, game: &mut dyn Link, [enter, tab, up, down]: [bool; 4]) {
        if enter {
            self.submit(game);
        } else if up || down {
            self.recall(up);
            self.put_caret(ui, self.line.len());
        }
        self.suggest(ui, game);
        if let Some(start) = self.completion.1.common_start().filter(|_| tab).map(String::from) {
            self.complete(ui, &start);
        }
    }

    fn show_field(&mut self, ui: &mut Ui, game: &mut dyn Link) {
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            let Completion { word, names } = &self.completion.1;
            for name in names.iter().take(MOST_SUGGESTIONS).filter(|name| names.len() > 1 || *name != word) {
                if ui.add(Button::new(RichText::new(name).monospace()).small()).clicked() {
                    chosen = Some(name.clone());
                }
            }
        });
        if let Some(name) = &chosen {
            self.complete(ui, name);
        }
        let (has_keys, caret) = (ui.memory(|memory| memory.has_focus(field_id())), self.caret(ui));
        let is_shifted =
            |event: &Event| matches!(event, Event::Key { key: Key::Enter, modifiers, .. } if modifiers.shift);
        let keys = [
            (Key::Enter, !ui.input(|input| input.events.iter().any(is_shifted))),
            (Key::Tab, true),
            (Key::ArrowUp, !self.line[..caret].contains('\n')),
            (Key::ArrowDown, !self.line[caret..].contains('\n')),
        ];
        let take =
            |(key, is_ours)| has_keys && is_ours && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let keys = keys.map(take);
        let field = TextEdit::multiline(&mut self.line).id(field_id()).code_editor().hint_text("Lua");
        let field = field.return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter));
        let response = ui.add(field.desired_rows(1).desired_width(f32::INFINITY));
        if !std::mem::replace(&mut self.is_ready, true) || chosen.is_some() {
            response.request_focus();
        }
        self.follow_keys(ui, game, keys);
    }
}

impl View for Console {
    fn title(&self) -> &'static str {
        "Console"
    }

    fn show(&mut self, ui: &mut Ui, game: &mut dyn Link) {
        let frame = egui::Frame::NONE.inner_margin(2);
        Panel::bottom("console field").resizable(false).frame(frame).show(ui, |ui| self.show_field(ui, game));
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            for (kind, text) in &self.entries {
                let color = match kind.as_str() {
                    "typed" => ui.visuals().hyperlink_color,
                    "result" => ui.visuals().strong_text_color(),
                    level => log::color(ui, level),
                };
                ui.label(RichText::new(text).monospace().color(color));
            }
        });
    }

    fn hide(&mut self, _game: &mut dyn Link) {
        self.is_ready = false;
    }

    fn outlasts_run(&self) -> bool {
        true
    }
}
