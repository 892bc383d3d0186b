//! Reading TOML, JSON and MessagePack, each with its crate.

use neap_core::config::{line_at, syntax_error};
use neap_core::text;
use rmp_serde::decode::Error as PackError;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Mistake;
use crate::value::{Key, MAX_DEPTH, Reading, Value, exactly};

/// The value in JSON text. A file in which every value must mean something does not allow `null`.
pub fn read_json(text: &str, allows_null: bool) -> Result<Value, Mistake> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = Reading::whole(&mut reader, allows_null).and_then(|value| reader.end().map(|()| value));
    value.map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let rest = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
        let hint = match rest.chars().next().filter(|_| error.is_syntax()) {
            _ if text.trim().is_empty() => "; it is empty".into(),
            _ if rest.starts_with("NaN") || rest.starts_with("Infinity") => "; JSON has only finite numbers".into(),
            Some('`') => "; remove the lines of ``` around it".into(),
            Some('/' | '#') => "; JSON has no comments".into(),
            Some('\'' | '“' | '”') => "; JSON takes only straight double quotes".into(),
            Some(mark) if text::is_invisible(mark) => format!("; that is the invisible U+{:04X}", mark as u32),
            _ if error.to_string().starts_with("recursion") => "; JSON nests at most 127 deep".into(),
            _ => String::new(),
        };
        format!("not valid JSON: {error}{hint}").into()
    })
}

/// The one value in some MessagePack.
pub fn read_message_pack(mut bytes: &[u8]) -> Result<Value, String> {
    let why = match Reading::whole(&mut rmp_serde::Deserializer::new(&mut bytes), true) {
        Ok(value) if bytes.is_empty() => return Ok(value),
        Ok(_) => "more bytes follow its value".into(),
        Err(PackError::InvalidMarkerRead(_) | PackError::InvalidDataRead(_)) => "it is cut short".into(),
        Err(error) => error.to_string(),
    };
    Err(format!("not valid MessagePack: {why}"))
}

pub(super) fn read_toml(text: &str) -> Result<Value, Mistake> {
    let root = DeTable::parse(text).map_err(|error| syntax_error(text, &error));
    root.and_then(|root| toml_table(root.get_ref(), 1)).map_err(|(offset, why)| Mistake::at(line_at(text, offset), why))
}

/// A byte offset, and what is wrong there.
type Blame = (usize, String);

fn toml_table(table: &DeTable, depth: usize) -> Result<Value, Blame> {
    let entries =
        table.iter().map(|(key, value)| Ok((Key::Text(key.get_ref().as_bytes().into()), toml(value, depth)?)));
    entries.collect::<Result<_, _>>().map(Value::Map)
}

/// `depth` tables are around the value.
fn toml(value: &Spanned<DeValue>, depth: usize) -> Result<Value, Blame> {
    let blame = |why: String| (value.span().start, why);
    let too_large = || blame("the number is too large".into());
    Ok(match value.get_ref() {
        DeValue::Boolean(flag) => Value::Boolean(*flag),
        DeValue::String(text) => Value::from(&**text),
        DeValue::Datetime(time) => Value::from(&*time.to_string()),
        DeValue::Integer(whole) => {
            let whole = i64::from_str_radix(whole.as_str(), whole.radix()).map_err(|_| too_large())?;
            Value::Number(exactly(whole.into()).map_err(blame)?)
        }
        DeValue::Float(digits) => {
            let is_meant = |number: &f64| !number.is_infinite() || digits.as_str().ends_with("inf");
            Value::Number(digits.as_str().parse().ok().filter(is_meant).ok_or_else(too_large)?)
        }
        _ if depth == MAX_DEPTH => return Err(blame(format!("tables nest at most {MAX_DEPTH} deep"))),
        DeValue::Array(items) => Value::List(items.iter().map(|item| toml(item, depth + 1)).collect::<Result<_, _>>()?),
        DeValue::Table(table) => toml_table(table, depth + 1)?,
    })
}
