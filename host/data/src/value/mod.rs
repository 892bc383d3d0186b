//! Plain Lua data, as it stands between a VM and the bytes of a config file or a save.

mod reading;

use std::cmp::Ordering;
use std::fmt;

pub(crate) use reading::{Reading, exactly};
use serde::{Serialize, Serializer};

/// How deep tables nest.
pub const MAX_DEPTH: usize = 200;
/// How many values there are in one, counting tables and not keys.
pub const MAX_VALUES: usize = 10_000_000;
/// How long one is in bytes, once it is encoded.
pub const MAX_BYTES: usize = 256 << 20;

/// Up to here, a double holds every whole number.
const MAX_WHOLE: f64 = (1u64 << 53) as f64;

/// What a Lua value can be without functions, metatables or cycles.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    /// JSON's `null`.
    Nil,
    /// `true` or `false`.
    Boolean(bool),
    /// Any double.
    Number(f64),
    /// Any bytes.
    Text(Vec<u8>),
    /// A table whose keys are 1, 2, 3 and so on.
    List(Vec<Value>),
    /// Any other table. No key comes twice.
    Map(Vec<(Key, Value)>),
}

/// A key of a table. Booleans sort before numbers, and those before text.
#[derive(Debug, Clone, PartialEq)]
pub enum Key {
    /// `true` or `false`.
    Boolean(bool),
    /// Never NaN.
    Number(f64),
    /// Any bytes.
    Text(Vec<u8>),
}

impl Value {
    /// A table with names for keys.
    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        Self::Map(fields.into_iter().map(|(name, value)| (Key::Text(name.into()), value)).collect())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl Eq for Key {}

impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Boolean(a), Self::Boolean(b)) => a.cmp(b),
            (Self::Number(a), Self::Number(b)) => a.partial_cmp(b).unwrap_or(Ordering::Equal),
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::Boolean(_), _) | (_, Self::Text(_)) => Ordering::Less,
            _ => Ordering::Greater,
        }
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Boolean(flag) => flag.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::Text(bytes) => write!(formatter, "{:?}", shorten(&String::from_utf8_lossy(bytes))),
        }
    }
}

/// As much of a user's text as a message quotes.
pub(crate) fn shorten(text: &str) -> String {
    text.char_indices().nth(60).map_or_else(|| text.into(), |(end, _)| format!("{}...", &text[..end]))
}

/// Something inside a value that cannot be written, and the way to it.
#[derive(Debug, Clone, PartialEq)]
pub struct Unfit<T = String> {
    /// As Lua spells it, such as `.items[3].name`. Empty for the value itself.
    pub path: String,
    /// What is there.
    pub what: T,
}

impl<T> Unfit<T> {
    /// The value itself is at fault.
    pub fn new(what: impl Into<T>) -> Self {
        Self { path: String::new(), what: what.into() }
    }

    /// The same, as seen from the table that has the value under `key`.
    pub fn under(mut self, key: &Key) -> Self {
        let is_name = |name: &[u8]| {
            name.first().is_some_and(|first| !first.is_ascii_digit())
                && name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
        };
        let step = match key {
            Key::Text(name) if is_name(name) => format!(".{}", shorten(&String::from_utf8_lossy(name))),
            _ => format!("[{key}]"),
        };
        self.path.insert_str(0, &step);
        self
    }
}

/// A whole number is written as an integer, which is shorter and what other programs expect. Minus zero is none.
fn serialize_number<S: Serializer>(number: f64, serializer: S) -> Result<S::Ok, S::Error> {
    let is_whole = number.abs() <= MAX_WHOLE && (number as i64 as f64).to_bits() == number.to_bits();
    if is_whole { serializer.serialize_i64(number as i64) } else { serializer.serialize_f64(number) }
}

fn serialize_text<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    match str::from_utf8(bytes) {
        Ok(text) => serializer.serialize_str(text),
        Err(_) => serializer.serialize_bytes(bytes),
    }
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Boolean(flag) => serializer.serialize_bool(*flag),
            Self::Number(number) => serialize_number(*number, serializer),
            Self::Text(bytes) => serialize_text(bytes, serializer),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Nil => serializer.serialize_unit(),
            Self::Boolean(flag) => serializer.serialize_bool(*flag),
            Self::Number(number) => serialize_number(*number, serializer),
            Self::Text(bytes) => serialize_text(bytes, serializer),
            Self::List(items) => serializer.collect_seq(items),
            Self::Map(entries) => serializer.collect_map(entries.iter().map(|(key, value)| (key, value))),
        }
    }
}
