//! What the network tells a game, as plain data.

use serde::{Deserialize, Serialize};

/// A server, or one attempt at a connection. Scripts choose the odd numbers, and accepted connections get even ones.
pub type Link = u64;

/// Which network a game's sockets are on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// The system's.
    System,
    /// One of the game's own, in memory, whose time passes with the frames.
    Memory,
    /// None: what is sent is dropped, and what arrives is up to whoever builds the frames' input.
    Nowhere,
}

/// Why a connection ended. The numbers are those of the wire format.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// One side closed it.
    Closed = 1,
    /// The server's script sent the client away.
    Kicked,
    /// The two sides differ in version or codec.
    Version,
    /// The server has no room.
    Full,
    /// One side broke a limit of the other's.
    Limit,
    /// One side sent what makes no sense.
    Invalid,
    /// One side went silent.
    Timeout,
    /// It broke with no goodbye.
    Lost,
    /// It never came about.
    Unreachable,
}

/// Something that happened to a link.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NetEvent {
    /// To which.
    pub link: Link,
    /// What.
    pub what: Happening,
}

/// What can happen to a link.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Happening {
    /// A connection is ready for messages.
    Opened {
        /// The server that accepted it, unless a script asked for it.
        server: Option<Link>,
        /// Of the other side, with its port.
        address: String,
    },
    /// Whole frames of packets, requests and replies; or, on a raw transport, bytes.
    Received(Vec<u8>),
    /// The smoothed round-trip time is now this many seconds.
    RoundTrip(f64),
    /// A connection has ended, or never came about. It has no more events.
    Closed(Cause, String),
    /// A server has turned away someone who never became a connection. The text begins with their address.
    Refused(Cause, String),
}
