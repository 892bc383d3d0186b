//! Config files, and converting values to and from TOML, JSON and MessagePack.

mod acn;
mod lines;
mod rv;
mod standard;
mod writing;

use encoding_rs::Encoding;
pub use standard::{read_json, read_message_pack};
pub use writing::encode;

use crate::encoding;
use crate::value::{MAX_BYTES, Value};

/// The longest TOML, RV or ACN text. These are typed by people, and take many times their size to read.
pub const MAX_TYPED_BYTES: usize = 16 << 20;

/// A way to write down a value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// TOML 1.1.
    Toml,
    /// JSON, without comments.
    Json,
    /// MessagePack, without extension types.
    MessagePack,
    /// Snow RV: typed names and values, one to a line.
    Rv,
    /// ACN: nested nodes with attributes.
    Acn,
}

impl Format {
    /// The format that has this extension, in any letter case.
    pub fn named(extension: &str) -> Option<Self> {
        match &*extension.to_ascii_lowercase() {
            "toml" => Some(Self::Toml),
            "json" => Some(Self::Json),
            "msgpack" => Some(Self::MessagePack),
            "rv" => Some(Self::Rv),
            "acn" => Some(Self::Acn),
            _ => None,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Toml => "TOML",
            Self::Json => "JSON",
            Self::MessagePack => "MessagePack",
            Self::Rv => "Snow RV",
            Self::Acn => "ACN",
        }
    }

    fn max_bytes(self) -> usize {
        if matches!(self, Self::Json | Self::MessagePack) { MAX_BYTES } else { MAX_TYPED_BYTES }
    }
}

/// Why bytes cannot be read.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mistake {
    /// Counted from 1.
    pub line: Option<usize>,
    /// In a sentence.
    pub why: String,
}

impl Mistake {
    fn at(line: usize, why: impl Into<String>) -> Self {
        Self { line: Some(line), why: why.into() }
    }

    /// The whole message, for a file or else for text that has no name.
    pub fn describe(&self, path: Option<&str>) -> String {
        match (path, self.line) {
            (Some(path), Some(line)) => format!("{path}:{line}: {}", self.why),
            (Some(path), None) => format!("{path}: {}", self.why),
            (None, Some(line)) => format!("line {line}: {}", self.why),
            (None, None) => self.why.clone(),
        }
    }
}

impl From<String> for Mistake {
    fn from(why: String) -> Self {
        Self { line: None, why }
    }
}

/// The value that `bytes` hold. Text is Unicode unless `encoding` says otherwise.
pub fn decode(format: Format, bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<Value, Mistake> {
    if bytes.len() > format.max_bytes() {
        let (title, most) = (format.title(), format.max_bytes() >> 20);
        return Err(format!("its {} bytes are over the limit of {most} MiB for {title}", bytes.len()).into());
    }
    let read = match format {
        Format::MessagePack => return Ok(read_message_pack(bytes)?),
        Format::Json => |text: &str| read_json(text, true),
        Format::Toml => standard::read_toml,
        Format::Rv => rv::read,
        Format::Acn => acn::read,
    };
    let text = encoding::decode(bytes, encoding)?;
    // Otherwise a string of several lines would depend on the system that saved it.
    if text.contains('\r') { read(&text.replace("\r\n", "\n").replace('\r', "\n")) } else { read(&text) }
}

#[cfg(test)]
mod tests;
