//! How a server or a connection behaves. std-lua supplies the defaults.

use serde::Deserialize;

/// What carries the messages.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Transport {
    /// Frames in a TCP stream.
    Tcp,
    /// Frames in a reliable and an unreliable channel over UDP.
    Udp,
    /// A TCP stream as it is.
    RawTcp,
    /// Datagrams as they are.
    RawUdp,
}

impl Transport {
    pub(crate) fn is_stream(self) -> bool {
        matches!(self, Self::Tcp | Self::RawTcp)
    }

    pub(crate) fn is_raw(self) -> bool {
        matches!(self, Self::RawTcp | Self::RawUdp)
    }
}

/// A bad network, in each direction.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Simulation {
    /// Seconds.
    pub delay: f64,
    /// Up to this many seconds more.
    pub jitter: f64,
    /// From 0 to 1.
    pub loss: f64,
}

/// What a server gives its connections, or a client its one. Times are in seconds, and may be infinite.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Settings {
    /// It never changes.
    pub transport: Transport,
    /// Of the game's protocol. Both sides must have the same.
    pub version: String,
    /// The codec's name. Both sides must have the same.
    pub codec: String,
    /// Between two pings.
    pub heartbeat: f64,
    /// The longest silence, and the longest that one frame takes to arrive.
    pub timeout: f64,
    /// The longest payload.
    pub message_bytes: usize,
    /// Frames a second.
    pub message_rate: f64,
    /// Bytes a second.
    pub byte_rate: f64,
    /// What may wait for the game, and what may wait for the other side.
    pub queued_bytes: usize,
    /// Of a server.
    pub connections: usize,
    /// All zero for none.
    pub simulate: Simulation,
}
