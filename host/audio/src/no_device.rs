//! What stands for the sound device in a build that has none.

use neap_core::log::{Level, Log};

use crate::mix::{Command, Mix};

pub(crate) struct Device {
    /// Until the first sound, when it is told why that is not heard.
    log: Option<Log>,
}

impl Device {
    pub fn new(log: Log) -> Self {
        Self { log: Some(log) }
    }

    pub fn send(&mut self, _: Command) {
        if let Some(log) = self.log.take() {
            log.write(Level::Warn, "Neap was built without its `audio` feature, so the game is silent");
        }
    }

    pub fn flush(&mut self, _: &Mix) {}
}
