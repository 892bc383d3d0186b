//! Where a frame's time and memory go. The game measures only while this is shown.

mod graph;
mod pages;

use std::collections::VecDeque;
use std::path::{self, PathBuf};

use egui::{Button, Ui};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::pace::Pace;
use crate::{Link, View, ask, or_show_error};
use graph::Frame;
use pages::{Cost, Findings, Snapshot};

/// In seconds.
const BETWEEN_FETCHES: f64 = 0.05;
const BETWEEN_PAGES: f64 = 0.5;

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Scripts,
    Stages,
    HotSpots,
    Jit,
    Memory,
}

const PAGES: [(Page, &str); 5] = [
    (Page::Scripts, "Scripts"),
    (Page::Stages, "Stages"),
    (Page::HotSpots, "Hot spots"),
    (Page::Jit, "JIT"),
    (Page::Memory, "Memory"),
];

/// The answer to `profiler.follow`.
#[derive(Deserialize)]
struct News {
    oldest: u64,
    frames: Vec<Frame>,
}

/// The Profiler tab.
#[derive(Default)]
pub struct Profiler {
    page: Page,
    is_frozen: bool,
    frames: VecDeque<Frame>,
    /// The number of the frame whose costs are shown in place of the average.
    chosen: Option<u64>,
    costs: Vec<Cost>,
    findings: Findings,
    snapshot: Option<Snapshot>,
    graph_pace: Pace,
    page_pace: Pace,
    /// Why the figures are not new.
    trouble: Option<String>,
    /// What came of the last button.
    outcome: Option<Result<String, String>>,
}

impl Profiler {
    fn fetch_frames(&mut self, game: &mut dyn Link) -> Result<(), String> {
        // The last one again, since it may have been drawn meanwhile.
        let first = self.frames.back().map(|frame| frame.frame);
        let news: News = ask(game, "profiler.follow", json!({ "first": first, "most": graph::FRAMES }))?;
        let kept = news.oldest..news.frames.first().map_or(0, |frame| frame.frame);
        self.frames.retain(|frame| kept.contains(&frame.frame));
        self.frames.extend(news.frames);
        self.frames.drain(..self.frames.len().saturating_sub(graph::FRAMES));
        Ok(())
    }

    fn fetch_page(&mut self, game: &mut dyn Link) -> Result<(), String> {
        match self.page {
            Page::Scripts | Page::Stages => self.costs = ask(game, "profiler.costs", json!({ "frame": self.chosen }))?,
            Page::HotSpots | Page::Jit => self.findings = ask(game, "profiler.findings", Json::Null)?,
            Page::Memory => {}
        }
        Ok(())
    }

    fn fetch(&mut self, ui: &Ui, game: &mut dyn Link) {
        if !self.is_frozen && self.graph_pace.is_due(ui, BETWEEN_FETCHES) {
            self.trouble = self.fetch_frames(game).err();
        }
        if self.page_pace.is_due(ui, BETWEEN_PAGES) {
            self.trouble = self.fetch_page(game).err();
        }
    }

    fn freeze(&mut self, game: &mut dyn Link) {
        if !std::mem::replace(&mut self.is_frozen, true) {
            self.trouble = game.ask("profiler.stop", Json::Null).err();
        }
    }

    fn show_buttons(&mut self, ui: &mut Ui, game: &mut dyn Link) {
        let switch = Button::new(if self.is_frozen { "Measure" } else { "Freeze" }).min_size([64.0, 0.0].into());
        if ui.add(switch).on_hover_text("The game goes on either way").clicked() {
            match self.is_frozen {
                true => (self.is_frozen, self.chosen) = (false, None),
                false => self.freeze(game),
            }
        }
        if ui.button("Export trace").on_hover_text("For Perfetto or chrome://tracing").clicked() {
            self.outcome = Some(export(game).map(|path| format!("Saved {}", path.display())));
        }
        ui.weak(self.chosen.map_or("Click on a frame for its costs".into(), |frame| format!("Costs of frame {frame}")));
    }

    fn show_page(&mut self, ui: &mut Ui, game: &mut dyn Link) -> Result<(), String> {
        match self.page {
            Page::Scripts => pages::show_scripts(ui, &self.costs),
            Page::Stages => pages::show_stages(ui, &self.costs),
            Page::HotSpots if self.findings.show_hot_spots(ui) => {
                game.ask("profiler.clear_samples", Json::Null)?;
                self.page_pace.hurry();
            }
            Page::HotSpots => {}
            Page::Jit => self.findings.show_jit(ui),
            Page::Memory => {
                if ui.button("Take snapshot").on_hover_text("Compares all that is alive with the last one").clicked() {
                    self.snapshot = Some(ask(game, "profiler.snapshot", Json::Null)?);
                }
                self.snapshot.iter().for_each(|snapshot| snapshot.show(ui));
            }
        }
        Ok(())
    }
}

/// Saves a trace in the current folder, under a name that nothing there has.
fn export(game: &mut dyn Link) -> Result<PathBuf, String> {
    let trace: String = ask(game, "profiler.trace", Json::Null)?;
    let mut names = (1..u32::MAX).map(|number| PathBuf::from(format!("profile-{number}.json")));
    let name = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    let path = path::absolute(&name).unwrap_or(name);
    std::fs::write(&path, trace).map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    Ok(path)
}

impl View for Profiler {
    fn title(&self) -> &'static str {
        "Profiler"
    }

    fn show(&mut self, ui: &mut Ui, game: &mut dyn Link) {
        self.fetch(ui, game);
        let before = (self.page, self.chosen);
        ui.horizontal_wrapped(|ui| self.show_buttons(ui, game));
        for said in [self.trouble.clone().map(Err), self.outcome.clone()].into_iter().flatten() {
            or_show_error(ui, said).into_iter().for_each(|text| _ = ui.label(text));
        }
        if let Some(frame) = graph::show(ui, &self.frames, self.chosen) {
            self.freeze(game);
            self.chosen = Some(frame);
        }
        // In the game's own window, the latest frame is still being drawn.
        let drawn = self.frames.iter().rev().take(2).find(|frame| frame.draw_calls.is_some());
        let chosen = self.frames.iter().find(|frame| self.chosen == Some(frame.frame));
        let shown = chosen.or(drawn).or(self.frames.back());
        shown.into_iter().for_each(|frame| frame.show_counts(ui));
        ui.separator();
        ui.horizontal_wrapped(|ui| PAGES.map(|(page, name)| ui.selectable_value(&mut self.page, page, name)));
        if (self.page, self.chosen) != before {
            (self.trouble, self.outcome) = (self.fetch_page(game).err(), None);
        }
        if let Err(error) = self.show_page(ui, game) {
            self.outcome = Some(Err(error));
        }
    }

    fn hide(&mut self, game: &mut dyn Link) {
        // A game that cannot be reached stops measuring by itself.
        let _ = game.ask("profiler.stop", Json::Null);
        self.outcome = None;
    }

    fn forget(&mut self, _game: &mut dyn Link) {
        *self = Self { page: self.page, ..Self::default() };
    }
}
