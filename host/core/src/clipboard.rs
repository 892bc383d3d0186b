//! The text that a player copies and pastes. Scripts reach it through the [`Door`](crate::door::Door).

use std::sync::{Mutex, PoisonError};

/// Somewhere to keep copied text.
pub trait Clipboard: Send + Sync {
    /// Empty if it holds nothing, or something that is not text.
    fn text(&self) -> String;

    /// Replaces what it holds.
    fn set_text(&self, text: &str);
}

/// A clipboard that no other program sees.
#[derive(Default)]
pub struct MemoryClipboard(Mutex<String>);

impl Clipboard for MemoryClipboard {
    fn text(&self) -> String {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn set_text(&self, text: &str) {
        text.clone_into(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner));
    }
}
