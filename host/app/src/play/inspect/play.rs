//! Pause, single step and time scale. They decide which frames run and how long those are, so a recording has them.

use std::ops::RangeInclusive;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{read, unknown};
use crate::play::pacer::FRAMES_PER_SECOND;
use crate::play::session::Session;

const SCALES: RangeInclusive<f64> = 0.01..=8.0;

pub(in crate::play) struct Controls {
    pub is_paused: bool,
    pub scale: f64,
    /// The frames that are to run in spite of the pause.
    steps: u32,
}

impl Default for Controls {
    fn default() -> Self {
        Self { is_paused: false, scale: 1.0, steps: 0 }
    }
}

impl Controls {
    /// How long the game's frame is for a turn of the loop that took `seconds`, if one is to run.
    pub fn next_frame(&mut self, seconds: f64) -> Option<f64> {
        if !self.is_paused {
            return Some(seconds * self.scale);
        }
        self.steps = self.steps.checked_sub(1)?;
        Some(self.scale / FRAMES_PER_SECOND)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Change {
    paused: Option<bool>,
    scale: Option<f64>,
}

/// `state`, `set { paused, scale }` and `step`, each of which gives the state.
pub(super) fn answer(session: &mut Session, name: &str, arguments: Json) -> Result<Json, String> {
    let is_stopped = session.is_paused();
    let controls = &mut session.inspection.controls;
    match name {
        "state" => {}
        "set" => {
            let Change { paused, scale } = read(arguments)?;
            if let Some(scale) = scale.filter(|scale| !SCALES.contains(scale)) {
                return Err(format!("the time scale is from {} to {}, not {scale}", SCALES.start(), SCALES.end()));
            }
            controls.scale = scale.unwrap_or(controls.scale);
            (controls.is_paused, controls.steps) = (paused.unwrap_or(controls.is_paused), 0);
        }
        "step" if is_stopped => return Err("the game is stopped at an error, and goes on when a fix is saved".into()),
        "step" => (controls.is_paused, controls.steps) = (true, controls.steps.saturating_add(1)),
        _ => return unknown("play", name),
    }
    Ok(json!({
        "paused": controls.is_paused,
        "scale": controls.scale,
        "stopped": is_stopped,
        "frame": session.engine.frame(),
        "engine": session.inspection.engines,
    }))
}
