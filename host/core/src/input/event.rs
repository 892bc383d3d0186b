//! What the window and the input devices tell a frame.

use serde::{Deserialize, Serialize};

use super::Control;

/// One thing that happened outside the game. A window, a test and a host program all speak in these.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A control went down. Pressing one that is held does nothing.
    Press(Control),
    /// A control came up. Releasing one that is not held does nothing.
    Release(Control),
    /// The pointer moved.
    Pointer {
        /// Physical pixels from the window's left edge.
        x: f64,
        /// Physical pixels from the window's top edge.
        y: f64,
    },
    /// The wheel turned.
    Wheel {
        /// Notches to the right.
        x: f64,
        /// Notches away from the player, which scrolls up.
        y: f64,
    },
    /// Text was typed, in the player's keyboard layout.
    Text(String),
    /// The window gained or lost the keyboard.
    Focus(bool),
    /// The window changed size, or moved to a display of another density.
    Resize {
        /// In physical pixels.
        width: u32,
        /// In physical pixels.
        height: u32,
        /// Physical pixels per logical pixel.
        scale: f64,
    },
    /// The player asked to close the window.
    QuitRequested,
}
