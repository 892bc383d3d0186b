//! Asking now and then, since an answer costs the game time, and figures that change each frame cannot be read.

use std::time::Duration;

use egui::Ui;

/// Due at once, by default.
#[derive(Default)]
pub struct Pace {
    /// By egui's clock.
    due: f64,
}

impl Pace {
    /// True once in so many seconds. It sees to it that `ui` is shown again by then.
    pub fn is_due(&mut self, ui: &Ui, seconds: f64) -> bool {
        let now = ui.input(|input| input.time);
        let is_due = now >= self.due;
        if is_due {
            self.due = now + seconds;
        }
        ui.ctx().request_repaint_after(Duration::from_secs_f64(self.due - now));
        is_due
    }

    pub fn hurry(&mut self) {
        self.due = 0.0;
    }
}
