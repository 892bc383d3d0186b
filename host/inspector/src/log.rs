//! What the game has logged and printed.

use std::collections::{BTreeSet, VecDeque};

use egui::{Color32, ComboBox, Label, RichText, ScrollArea, TextEdit, TextStyle, Ui};
use serde::Deserialize;
use serde_json::json;

use crate::{Link, View, ask, or_show_error};

/// From the least serious. A `print` counts as "info".
const LEVELS: [&str; 5] = ["debug", "info", "warn", "error", "fatal"];

#[derive(Deserialize)]
pub struct Entry {
    number: u64,
    pub level: String,
    pub text: String,
}

impl Entry {
    fn tag(&self) -> Option<&str> {
        let (tag, _) = self.text.strip_prefix('[').filter(|_| self.level != "print")?.split_once("] ")?;
        Some(tag)
    }

    fn rank(&self) -> usize {
        LEVELS.iter().position(|&level| level == self.level).unwrap_or(1)
    }
}

/// The answer to `log.since`.
#[derive(Deserialize)]
pub struct News {
    first: u64,
    pub last: u64,
    pub entries: Vec<Entry>,
}

pub fn color(ui: &Ui, level: &str) -> Color32 {
    match level {
        "debug" => ui.visuals().weak_text_color(),
        "warn" => ui.visuals().warn_fg_color,
        "error" | "fatal" => ui.visuals().error_fg_color,
        _ => ui.visuals().widgets.inactive.text_color(),
    }
}

#[derive(Default, Clone, PartialEq)]
struct Filter {
    least_rank: usize,
    tag: Option<String>,
    text: String,
}

#[derive(Default)]
pub struct Log {
    entries: VecDeque<Entry>,
    last: u64,
    filter: Filter,
    /// Those that pass the filter, each with the place of its entry. None when they are out of date.
    lines: Option<Vec<(usize, String)>>,
}

impl Log {
    fn fetch(&mut self, game: &mut dyn Link) -> Result<(), String> {
        let news: News = ask(game, "log.since", json!({ "after": self.last }))?;
        if !news.entries.is_empty() {
            self.entries.extend(news.entries);
            self.entries.retain(|entry| entry.number >= news.first);
            (self.last, self.lines) = (news.last, None);
        }
        Ok(())
    }

    fn show_filter(&mut self, ui: &mut Ui) {
        let (before, filter) = (self.filter.clone(), &mut self.filter);
        let name = |rank: usize| if rank == 0 { "All levels".into() } else { format!("From {}", LEVELS[rank]) };
        ui.menu_button(name(filter.least_rank), |ui| {
            (0..LEVELS.len()).for_each(|rank| _ = ui.selectable_value(&mut filter.least_rank, rank, name(rank)));
        });
        ComboBox::from_id_salt("tag").selected_text(filter.tag.as_deref().unwrap_or("All tags")).show_ui(ui, |ui| {
            ui.selectable_value(&mut filter.tag, None, "All tags");
            for tag in self.entries.iter().filter_map(Entry::tag).collect::<BTreeSet<_>>() {
                ui.selectable_value(&mut filter.tag, Some(tag.into()), tag);
            }
        });
        let is_cleared = ui.button("Clear").clicked();
        ui.add(TextEdit::singleline(&mut filter.text).hint_text("Search").desired_width(f32::INFINITY));
        if is_cleared {
            self.entries.clear();
        }
        if is_cleared || self.filter != before {
            self.lines = None;
        }
    }
}

fn lines(entries: &VecDeque<Entry>, filter: &Filter) -> Vec<(usize, String)> {
    let wanted = filter.text.to_lowercase();
    let passes = |entry: &Entry| {
        entry.rank() >= filter.least_rank
            && filter.tag.as_deref().is_none_or(|tag| entry.tag() == Some(tag))
            && (wanted.is_empty() || entry.text.to_lowercase().contains(&wanted))
    };
    let mut lines = Vec::new();
    for (place, entry) in entries.iter().enumerate().filter(|(_, entry)| passes(entry)) {
        for (row, line) in entry.text.split('\n').enumerate() {
            lines.push((place, format!("{:5} {line}", if row == 0 { &entry.level } else { "" })));
        }
    }
    lines
}

impl View for Log {
    fn title(&self) -> &'static str {
        "Log"
    }

    fn show(&mut self, ui: &mut Ui, game: &mut dyn Link) {
        or_show_error(ui, self.fetch(game));
        ui.horizontal(|ui| self.show_filter(ui));
        let lines = self.lines.get_or_insert_with(|| lines(&self.entries, &self.filter));
        let height = ui.text_style_height(&TextStyle::Monospace);
        ScrollArea::both().auto_shrink(false).stick_to_bottom(true).show_rows(ui, height, lines.len(), |ui, rows| {
            for (place, line) in &lines[rows] {
                let color = color(ui, &self.entries[*place].level);
                ui.add(Label::new(RichText::new(line).monospace().color(color)).extend());
            }
        });
    }
}
