//! A TOML file as a tree whose values know their lines, for readers that judge it later.

use toml::de::{DeTable, DeValue};

use crate::config::{as_number, syntax_error};

/// How deep tables and lists nest.
const MAX_DEPTH: usize = 128;

/// A value, and the line of its key or, in a list, its own.
#[derive(Debug, Clone, PartialEq)]
pub struct Located {
    /// Counted from 1.
    pub line: usize,
    /// What stands there.
    pub value: Value,
}

/// What TOML holds, but for dates and times.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    /// `true` or `false`.
    Boolean(bool),
    /// An integer or a float.
    Number(f64),
    /// A string.
    Text(String),
    /// An array.
    List(Vec<Located>),
    /// A table.
    Table(Vec<(String, Located)>),
}

/// Why a file cannot be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{line}: {why}")]
pub struct Mistake {
    /// Counted from 1.
    pub line: usize,
    /// In a sentence.
    pub why: String,
}

/// The table that a file holds.
pub fn parse(text: &str) -> Result<Value, Mistake> {
    // Otherwise a string of several lines would depend on the system that saved it.
    let text = &text.replace("\r\n", "\n");
    let lines = Lines(text.match_indices('\n').map(|(offset, _)| offset).collect());
    let root = DeTable::parse(text).map_err(|error| {
        let (offset, why) = syntax_error(text, &error);
        Mistake { line: lines.at(offset), why }
    })?;
    Ok(lines.locate(0, &DeValue::Table(root.into_inner()), 0)?.value)
}

/// The offsets of a text's line ends.
struct Lines(Vec<usize>);

impl Lines {
    fn at(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| end < offset) + 1
    }

    fn locate(&self, offset: usize, value: &DeValue, depth: usize) -> Result<Located, Mistake> {
        let line = self.at(offset);
        let refuse = |why: String| Mistake { line, why };
        let value = match value {
            _ if depth > MAX_DEPTH => return Err(refuse(format!("tables and lists nest at most {MAX_DEPTH} deep"))),
            DeValue::Boolean(flag) => Value::Boolean(*flag),
            DeValue::String(text) => Value::Text(text.to_string()),
            DeValue::Datetime(time) => return Err(refuse(format!("{time} is a date or a time; put it in quotes"))),
            DeValue::Array(items) => {
                let items = items.iter().map(|item| self.locate(item.span().start, item.get_ref(), depth + 1));
                Value::List(items.collect::<Result<_, _>>()?)
            }
            DeValue::Table(table) => {
                let entries = table.iter().map(|(key, value)| {
                    Ok((key.get_ref().to_string(), self.locate(key.span().start, value.get_ref(), depth + 1)?))
                });
                Value::Table(entries.collect::<Result<_, _>>()?)
            }
            _ => Value::Number(as_number(value).ok_or_else(|| refuse("the number is too large".into()))?),
        };
        Ok(Located { line, value })
    }
}
