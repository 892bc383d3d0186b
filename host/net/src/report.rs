//! What waits for the game's next frame.

use neap_core::net::{Happening, Link, NetEvent};

/// What may wait for the game from all connections together.
const MAX_WAITING_BYTES: usize = 32 << 20;
/// What an event takes in memory beside its bytes.
pub const EVENT_BYTES: usize = 128;

/// The events that the game has not taken yet.
#[derive(Default)]
pub struct Report {
    pub events: Vec<NetEvent>,
    /// Of these events, and of those that have been passed on since the game last took any.
    pub bytes: usize,
}

impl Report {
    pub fn add(&mut self, link: Link, what: Happening) {
        self.bytes += EVENT_BYTES + if let Happening::Received(bytes) = &what { bytes.len() } else { 0 };
        self.events.push(NetEvent { link, what });
    }

    pub fn is_full(&self) -> bool {
        self.bytes >= MAX_WAITING_BYTES
    }
}
