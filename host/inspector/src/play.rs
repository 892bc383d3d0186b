//! Pause, single step and time scale.

use egui::{Button, Slider, Ui};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::{Link, ask};

#[derive(Deserialize)]
pub struct State {
    paused: bool,
    scale: f64,
    /// At a script error.
    stopped: bool,
    frame: u64,
    /// Changes with each restart and rewind.
    pub engine: u64,
}

pub fn show(ui: &mut Ui, game: &mut dyn Link) -> Result<State, String> {
    let state: State = ask(game, "play.state", Json::Null)?;
    if ui.add(Button::new(if state.paused { "Resume" } else { "Pause" }).min_size([56.0, 0.0].into())).clicked() {
        game.ask("play.set", json!({ "paused": !state.paused }))?;
    }
    if ui.add_enabled(!state.stopped, Button::new("Step")).on_hover_text("Run one frame").clicked() {
        game.ask("play.step", Json::Null)?;
    }
    let mut scale = state.scale;
    ui.spacing_mut().slider_width = 70.0;
    let slider = Slider::new(&mut scale, 0.01..=8.0).logarithmic(true).max_decimals(2).suffix("×");
    ui.add(slider.update_while_editing(false)).on_hover_text("Time scale");
    if scale != 1.0 && ui.button("1×").clicked() {
        scale = 1.0;
    }
    if scale != state.scale {
        game.ask("play.set", json!({ "scale": scale }))?;
    }
    ui.monospace(format!("frame {}", state.frame));
    if state.stopped {
        ui.colored_label(ui.visuals().error_fg_color, "stopped at an error");
    }
    Ok(state)
}

/// Says in a corner why the game is slow or still, while the inspector is closed.
pub fn show_reminder(ui: &mut Ui, game: &mut dyn Link) {
    let Ok(state) = ask::<State>(game, "play.state", Json::Null) else { return };
    let what = if state.paused { "Paused".into() } else { format!("Time scale {}×", state.scale) };
    egui::Frame::popup(ui.style()).show(ui, |ui| ui.label(format!("{what} (F1)")));
}
