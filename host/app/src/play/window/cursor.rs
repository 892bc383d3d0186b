//! The cursor's shape, and keeping it in the window.

use neap_core::window::WindowState;
use winit::window::{CursorGrabMode, CursorIcon, Window};

/// What the system has been asked for.
#[derive(Default)]
pub(super) struct Cursor {
    shape: Option<&'static str>,
    grab: Option<CursorGrabMode>,
}

impl Cursor {
    /// How often each motion of the mouse is reported. X11 tells the holder of a grab once for that, and once more.
    pub fn echoes(&self) -> f64 {
        if cfg!(target_os = "linux") && self.grab == Some(CursorGrabMode::Confined) { 2.0 } else { 1.0 }
    }

    /// The mouse is held only while the window has the focus, so a player can always get away.
    pub fn follow(&mut self, window: &Window, wanted: &WindowState) {
        self.set(window, wanted.mouse_captured && wanted.focused, wanted.cursor);
    }

    pub fn set(&mut self, window: &Window, should_hold: bool, shape: &'static str) {
        if should_hold && self.grab.is_none() {
            // X11 cannot lock and macOS cannot confine. Either fails while another program has the mouse, as it
            // does during the click that gives the focus, so the next frame tries again.
            let modes = [CursorGrabMode::Locked, CursorGrabMode::Confined];
            self.grab = modes.into_iter().find(|&mode| window.set_cursor_grab(mode).is_ok());
        } else if !should_hold && self.grab.take().is_some() {
            // It fails only if there is nothing to let go of.
            _ = window.set_cursor_grab(CursorGrabMode::None);
        }
        let shape = if should_hold { "none" } else { shape };
        if self.shape.replace(shape).unwrap_or("default") != shape {
            window.set_cursor_visible(shape != "none");
            window.set_cursor(icon(shape).unwrap_or_default());
        }
    }
}

fn icon(shape: &str) -> Option<CursorIcon> {
    shape.replace('_', "-").parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_but_none_is_one_of_the_systems() {
        let unknown: Vec<_> = neap_core::window::CURSORS.into_iter().filter(|shape| icon(shape).is_none()).collect();
        assert_eq!(unknown, ["none"]);
    }
}
