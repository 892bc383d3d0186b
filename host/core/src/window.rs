//! What scripts know about the window, and what they ask of it.

use crate::input::Event;
use crate::visual::Rect;

/// The longest title, in bytes. Wayland ends a connection that sends a message of 4 KiB.
pub const MAX_TITLE_BYTES: usize = 1024;

/// The shapes of the cursor, under the names that CSS gives them.
pub const CURSORS: [&str; 16] = [
    "default",
    "none",
    "pointer",
    "text",
    "crosshair",
    "move",
    "grab",
    "grabbing",
    "not_allowed",
    "wait",
    "progress",
    "help",
    "ew_resize",
    "ns_resize",
    "nesw_resize",
    "nwse_resize",
];

/// What keeps `text` from being a window's title, in words that follow the title's name.
pub fn why_not_a_title(text: &str) -> Option<String> {
    if text.len() > MAX_TITLE_BYTES {
        return Some(format!("must be at most {MAX_TITLE_BYTES} bytes long, not {}", text.len()));
    }
    // Window systems take C strings, which end at a zero byte.
    text.contains(char::is_control).then(|| format!("must be one line of text, not the string {text:?}"))
}

/// The window as the game sees it, also when there is none. Its size is in [`crate::screen::Screen`].
#[derive(Debug, Clone, PartialEq)]
pub struct WindowState {
    /// The title that the game wants. A real window follows after the frame.
    pub title: String,
    /// Whether the game wants to fill the display. A real window follows after the frame.
    pub fullscreen: bool,
    /// The one of [`CURSORS`] that the game wants. A real window follows this and the next two after the frame.
    pub cursor: &'static str,
    /// Whether the game wants the cursor hidden and held, and the mouse's own motion.
    pub mouse_captured: bool,
    /// Whether the game wants the system's input method, with which Chinese or Japanese is typed.
    pub ime: bool,
    /// The caret of a text field that wants the input method, in physical pixels. Candidates are shown beside it.
    pub ime_caret: Option<Rect>,
    /// The input method's unfinished text, and the byte of it before which its caret is.
    pub composition: (String, usize),
    /// Whether the window has the keyboard.
    pub focused: bool,
    /// Physical pixels per logical pixel.
    pub dpi_scale: f64,
}

impl WindowState {
    /// A focused window on a display of ordinary density.
    pub fn new(title: &str, fullscreen: bool) -> Self {
        Self {
            title: title.to_owned(),
            fullscreen,
            cursor: CURSORS[0],
            mouse_captured: false,
            ime: false,
            ime_caret: None,
            composition: Default::default(),
            focused: true,
            dpi_scale: 1.0,
        }
    }

    /// Whether the game or a text field wants the input method.
    pub fn wants_ime(&self) -> bool {
        self.ime || self.ime_caret.is_some()
    }

    /// Takes the focus, the density and the composition from a frame's events.
    pub fn apply(&mut self, events: &[Event]) {
        for event in events {
            match *event {
                Event::Focus(focused) => self.focused = focused,
                Event::Composition { ref text, caret } => {
                    self.composition = (text.clone(), text.floor_char_boundary(caret));
                }
                Event::Resize { scale, .. } if scale.is_finite() && scale > 0.0 => self.dpi_scale = scale,
                _ => {}
            }
        }
    }
}
