//! A game in a real window, whose overlay is worked with the X server's pointer and keyboard.

use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use neap_inspector::widgets::Widget;

use super::rig::find;
use crate::display::Display;
use crate::support::{Game, Running};

/// It only turns a widget that never comes into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Overlay {
    /// With its log among its output.
    pub neap: Running,
    pub display: Display,
    pub window: u32,
    widgets_file: PathBuf,
}

impl Overlay {
    /// Runs `neap run`, and presses F1. The game's title is "Inspected".
    pub fn open(game: &Game) -> Self {
        let mut overlay = Self::start(game, game.command(&["run"]), 1);
        overlay.keys("F1");
        overlay.find("Step");
        overlay
    }

    /// Runs a game whose title is "Inspected", at so many physical pixels to the logical one.
    pub fn start(game: &Game, mut command: Command, density: u32) -> Self {
        let (display, widgets_file) = (Display::start(), game.root().with_file_name("widgets.json"));
        display.show(&mut command).env("WINIT_X11_SCALE_FACTOR", density.to_string());
        let neap = Running::start_merged(command.env("NEAP_INSPECTOR_WIDGETS", &widgets_file));
        let window = display.window("^(Inspected|Neap.inspector)$");
        display.xdotool(&format!("windowfocus --sync {window}"));
        Self { neap, display, window, widgets_file }
    }

    /// The number of the overlay's last frame and its widgets, if it was ever open.
    pub fn read(&self) -> Option<(u64, Vec<Widget>)> {
        Some(serde_json::from_slice(&std::fs::read(&self.widgets_file).ok()?).unwrap())
    }

    /// Waits until `pick` finds something in the widgets of a frame that is yet to come.
    #[track_caller]
    pub fn wait<T>(&mut self, mut pick: impl FnMut(&[Widget]) -> Option<T>) -> T {
        // The frame that is under way may have missed the last event.
        let (started, fresh) = (Instant::now(), self.read().unwrap_or_default().0 + 2);
        loop {
            let (frame, widgets) = self.read().unwrap_or_default();
            if let Some(found) = (frame >= fresh).then(|| pick(&widgets)).flatten() {
                return found;
            }
            if started.elapsed() > PATIENCE || self.neap.has_ended() {
                panic!("not found among {widgets:?}\n{}", self.neap.kill().stdout);
            }
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    /// Waits until the topmost widget with this name, or else this value, is there and has stopped moving.
    #[track_caller]
    pub fn find(&mut self, name: &str) -> Widget {
        let mut last = None;
        loop {
            let widget = self.wait(|widgets| find(widgets, name));
            if last.replace(widget.place) == Some(widget.place) {
                return widget;
            }
        }
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        let middle = self.find(name).middle();
        self.click_at(middle);
    }

    /// In the window's physical pixels, as all points here are.
    pub fn click_at(&mut self, point: [f32; 2]) {
        self.move_to(point);
        self.act("click 1");
    }

    pub fn drag(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.move_to(from);
        self.act("mousedown 1");
        self.move_to([(from[0] + to[0]) / 2.0, (from[1] + to[1]) / 2.0]);
        self.move_to(to);
        self.act("mouseup 1");
    }

    pub fn move_to(&mut self, [x, y]: [f32; 2]) {
        self.act(&format!("mousemove --window {} {x:.0} {y:.0}", self.window));
    }

    /// Runs xdotool, and waits for the open overlay to have heard.
    pub fn act(&mut self, words: &str) {
        self.display.xdotool(words);
        self.wait(|_| Some(()));
    }

    /// Presses keys by xdotool's names, such as `ctrl+a Return`. The overlay may be closed.
    pub fn keys(&mut self, keys: &str) {
        self.display.xdotool(&format!("key {keys}"));
    }

    pub fn type_text(&mut self, text: &str) {
        let keys: Vec<_> = text.chars().map(|letter| format!("U{:04X}", u32::from(letter))).collect();
        self.act(&format!("key {}", keys.join(" ")));
    }

    /// Replaces the text of a field, and presses Enter.
    #[track_caller]
    pub fn enter(&mut self, name: &str, text: &str) {
        self.click(name);
        self.act("key ctrl+a");
        self.type_text(text);
        self.act("key Return");
    }
}
