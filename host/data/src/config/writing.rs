//! Writing a value, or saying which part of it the format cannot hold.

use super::Format;
use crate::value::{Key, Unfit, Value};

/// How deep JSON and TOML are written, which is within what their readers take.
const MAX_TEXT_DEPTH: usize = 64;

/// The bytes of a value. `is_pretty` spreads JSON, and TOML's arrays, over lines.
pub fn encode(format: Format, value: &Value, is_pretty: bool) -> Result<Vec<u8>, Unfit> {
    let title = format.title();
    if format == Format::Toml && !matches!(value, Value::Map(_)) {
        return Err(Unfit::new("not a table with names for keys, which TOML needs at the top"));
    }
    if format != Format::MessagePack {
        check_text(format, value, 0)?;
    }
    let bytes = match format {
        Format::MessagePack => rmp_serde::to_vec(value).ok(),
        Format::Json if is_pretty => serde_json::to_vec_pretty(value).ok(),
        Format::Json => serde_json::to_vec(value).ok(),
        Format::Toml if is_pretty => toml::to_string_pretty(value).ok().map(String::into_bytes),
        Format::Toml => toml::to_string(value).ok().map(String::into_bytes),
        Format::Rv | Format::Acn => None,
    };
    let bytes = bytes.ok_or_else(|| Unfit::new(format!("not something that can be written as {title}")))?;
    if bytes.len() > format.max_bytes() {
        return Err(Unfit::new(format!("over the limit of {} MiB", format.max_bytes() >> 20)));
    }
    Ok(bytes)
}

/// Left alone, the crates would write NaN as `null`, bytes as a list and number keys as strings.
fn check_text(format: Format, value: &Value, depth: usize) -> Result<(), Unfit> {
    let refuse = |what: &str| Err(Unfit::new(format!("{what}, which {} cannot hold", format.title())));
    let check_inside = |key: &Key, value| check_text(format, value, depth + 1).map_err(|unfit| unfit.under(key));
    match value {
        Value::Number(number) if format == Format::Json && number.is_nan() => refuse("NaN"),
        Value::Number(number) if format == Format::Json && number.is_infinite() => refuse("infinite"),
        Value::Text(bytes) if str::from_utf8(bytes).is_err() => refuse("a string that is not UTF-8"),
        Value::List(_) | Value::Map(_) if depth == MAX_TEXT_DEPTH => {
            Err(Unfit::new(format!("more than {MAX_TEXT_DEPTH} tables deep")))
        }
        Value::List(items) => {
            (1..).zip(items).try_for_each(|(place, item)| check_inside(&Key::Number(place.into()), item))
        }
        Value::Map(entries) => entries.iter().try_for_each(|(key, value)| match key {
            Key::Text(name) if str::from_utf8(name).is_ok() => check_inside(key, value),
            Key::Text(_) => refuse("a table with a key that is not UTF-8"),
            _ => refuse(&format!("a table that has the key {key} and is not a plain list")),
        }),
        _ => Ok(()),
    }
}
