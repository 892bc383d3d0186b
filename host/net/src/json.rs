//! The JSON codec. Scripts read and write only MessagePack, which this translates.

use serde_json::Value;

/// The JSON for a MessagePack value, which has no binary data and only strings for keys.
pub fn from_msgpack(bytes: &[u8]) -> Result<Vec<u8>, String> {
    let value: Value = rmp_serde::from_slice(bytes).map_err(|error| error.to_string())?;
    serde_json::to_vec(&value).map_err(|error| error.to_string())
}

/// The MessagePack for a JSON text.
pub fn to_msgpack(text: &[u8]) -> Result<Vec<u8>, String> {
    let value: Value = serde_json::from_slice(text).map_err(|error| error.to_string())?;
    rmp_serde::to_vec(&value).map_err(|error| error.to_string())
}
