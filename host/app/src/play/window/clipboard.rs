//! The system's clipboard.

use std::sync::{Mutex, OnceLock, PoisonError};

use neap_core::clipboard::{Clipboard, MemoryClipboard};

/// Connects at its first use. Where the system has no clipboard, copying still works within the game.
#[derive(Default)]
pub(crate) struct SystemClipboard {
    system: OnceLock<Option<Mutex<arboard::Clipboard>>>,
    stand_in: MemoryClipboard,
}

impl SystemClipboard {
    fn with<R>(&self, work: impl FnOnce(&mut arboard::Clipboard) -> R) -> Option<R> {
        let system = self.system.get_or_init(|| arboard::Clipboard::new().ok().map(Mutex::new)).as_ref()?;
        Some(work(&mut system.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

impl Clipboard for SystemClipboard {
    fn text(&self) -> String {
        self.with(|system| system.get_text().unwrap_or_default()).unwrap_or_else(|| self.stand_in.text())
    }

    fn set_text(&self, text: &str) {
        // It fails only while another program holds the clipboard open, and the player can copy again.
        self.with(|system| _ = system.set_text(text)).unwrap_or_else(|| self.stand_in.set_text(text));
    }
}
