//! The frames of the wire format, which docs/wire-format.md describes.

use neap_core::net::Cause;
use serde::{Deserialize, Serialize};

use crate::Settings;

pub const HELLO: u8 = 1;
pub const WELCOME: u8 = 2;
pub const GOODBYE: u8 = 3;
pub const PING: u8 = 4;
pub const PONG: u8 = 5;
/// From here to [`FAILURE`], frames are the scripts'.
pub const PACKET: u8 = 6;
pub const FAILURE: u8 = 9;

/// The length that stands before each frame.
pub const PREFIX_BYTES: usize = 4;
/// A kind, a packet's id and a request's number.
pub const MAX_HEADER_BYTES: usize = 7;
/// The longest frame that is not the scripts', and the longest of any kind before the welcome.
pub const MAX_CONTROL_BYTES: usize = 1024;
pub const PING_BYTES: usize = 8;

/// The version of the wire format.
const FORMAT: u32 = 1;

/// The causes that a goodbye can give.
const CAUSES: [Cause; 7] =
    [Cause::Closed, Cause::Kicked, Cause::Version, Cause::Full, Cause::Limit, Cause::Invalid, Cause::Timeout];

pub fn frame(kind: u8, body: &[u8]) -> Vec<u8> {
    [&(body.len() as u32 + 1).to_be_bytes()[..], &[kind], body].concat()
}

/// The length that the frame at the start of `bytes` claims, without its prefix.
pub fn claimed_length(bytes: &[u8]) -> Option<usize> {
    bytes.first_chunk().map(|prefix| u32::from_be_bytes(*prefix) as usize)
}

#[derive(Serialize, Deserialize)]
struct Hello {
    neap: u32,
    #[serde(default)]
    version: String,
    #[serde(default)]
    codec: String,
}

pub fn hello(settings: &Settings) -> Vec<u8> {
    let hello = Hello { neap: FORMAT, version: settings.version.clone(), codec: settings.codec.clone() };
    frame(HELLO, &serde_json::to_vec(&hello).expect("numbers and strings are JSON"))
}

/// Fails unless a client that says `body` can talk to a server with these settings.
pub fn check_hello(body: &[u8], settings: &Settings) -> Result<(), (Cause, String)> {
    let hello: Hello =
        serde_json::from_slice(body).map_err(|error| (Cause::Invalid, format!("a malformed hello: {error}")))?;
    let differs = |what: &str, ours: &str, theirs: &str| {
        Err((Cause::Version, format!("the server has {what} {ours:?}, and the client {theirs:?}")))
    };
    if hello.neap != FORMAT {
        differs("wire format", &FORMAT.to_string(), &hello.neap.to_string())
    } else if hello.version != settings.version {
        differs("protocol version", &settings.version, &hello.version)
    } else if hello.codec != settings.codec {
        differs("the codec", &settings.codec, &hello.codec)
    } else {
        Ok(())
    }
}

pub fn goodbye(cause: Cause, reason: &str) -> Vec<u8> {
    let reason = &reason[..reason.floor_char_boundary(MAX_CONTROL_BYTES - 2)];
    frame(GOODBYE, &[&[cause as u8], reason.as_bytes()].concat())
}

/// A cause that a later format may add counts as a plain close.
pub fn read_goodbye(body: &[u8]) -> (Cause, String) {
    let (code, reason) = body.split_first().unwrap_or((&0, &[]));
    let cause = CAUSES.into_iter().find(|cause| *cause as u8 == *code).unwrap_or(Cause::Closed);
    (cause, String::from_utf8_lossy(reason).into_owned())
}
