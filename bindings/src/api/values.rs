//! Plain data on its way between Lua and `neap_data`.

use std::ffi::c_void;

use mlua::{IntoLua, Lua, Table};
use neap_data::value::{Key, MAX_BYTES, MAX_DEPTH, MAX_VALUES, Unfit, Value};

use crate::declare::types::LuaType;

/// A value for Lua, and what stands for each `null` in it.
pub(crate) struct Data(pub Value, pub mlua::Value);

impl From<Value> for Data {
    fn from(value: Value) -> Self {
        Self(value, mlua::Nil)
    }
}

impl IntoLua for Data {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        give(lua, self.0, &self.1)
    }
}

/// Lua holds few references from Rust at once, so each value is stored as soon as it is made.
fn give(lua: &Lua, value: Value, null: &mlua::Value) -> mlua::Result<mlua::Value> {
    Ok(match value {
        Value::Nil => null.clone(),
        Value::Boolean(flag) => mlua::Value::Boolean(flag),
        Value::Number(number) => mlua::Value::Number(number),
        Value::Text(bytes) => mlua::Value::String(lua.create_string(bytes)?),
        Value::List(items) => {
            let table = lua.create_table_with_capacity(items.len(), 0)?;
            for (place, item) in (1..).zip(items) {
                table.raw_seti(place, give(lua, item, null)?)?;
            }
            mlua::Value::Table(table)
        }
        Value::Map(entries) => {
            let table = lua.create_table_with_capacity(0, entries.len())?;
            for (key, value) in entries {
                let key = match key {
                    Key::Boolean(flag) => Value::Boolean(flag),
                    Key::Number(number) => Value::Number(number),
                    Key::Text(bytes) => Value::Text(bytes),
                };
                table.raw_set(give(lua, key, null)?, give(lua, value, null)?)?;
            }
            mlua::Value::Table(table)
        }
    })
}

/// What cannot be written: in words, or as the value itself, which std-lua knows how to name.
pub(crate) enum Culprit {
    Words(String),
    Itself(mlua::Value),
}

impl From<String> for Culprit {
    fn from(words: String) -> Self {
        Self::Words(words)
    }
}

impl IntoLua for Culprit {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        match self {
            Self::Words(words) => words.into_lua(lua),
            Self::Itself(value) => Ok(value),
        }
    }
}

impl LuaType for Data {
    fn name() -> String {
        "any".into()
    }
}

impl LuaType for Culprit {
    fn name() -> String {
        "any".into()
    }
}

/// A copy of a Lua value, with sorted keys. It runs no Lua code.
pub(crate) fn take(value: mlua::Value) -> Result<Value, Unfit<Culprit>> {
    let mut taking = Taking::default();
    // Where the value grew too large is chance, and says nothing.
    taking.value(value).map_err(|unfit| taking.excess().map_or(unfit, Unfit::new))
}

/// A table that is reached twice is copied twice, so a small value can be a huge one, and is counted on the way.
#[derive(Default)]
struct Taking {
    /// The tables around the value at hand.
    outer: Vec<*const c_void>,
    values: usize,
    bytes: usize,
}

impl Taking {
    fn excess(&self) -> Option<String> {
        if self.values > MAX_VALUES {
            return Some(format!("over the limit of {MAX_VALUES} values"));
        }
        (self.bytes > MAX_BYTES).then(|| format!("over the limit of {} MiB", MAX_BYTES >> 20))
    }

    fn text(&mut self, text: &mlua::LuaString) -> Vec<u8> {
        let bytes = text.as_bytes().to_vec();
        self.bytes += bytes.len();
        bytes
    }

    fn value(&mut self, value: mlua::Value) -> Result<Value, Unfit<Culprit>> {
        self.values += 1;
        if let Some(excess) = self.excess() {
            return Err(Unfit::new(excess));
        }
        Ok(match value {
            mlua::Value::Nil => Value::Nil,
            mlua::Value::Boolean(flag) => Value::Boolean(flag),
            mlua::Value::Integer(whole) => Value::Number(whole as f64),
            mlua::Value::Number(number) => Value::Number(number),
            mlua::Value::String(text) => Value::Text(self.text(&text)),
            mlua::Value::Table(table) if !table.has_metatable() => self.table(&table)?,
            other => return Err(Unfit::new(Culprit::Itself(other))),
        })
    }

    fn table(&mut self, table: &Table) -> Result<Value, Unfit<Culprit>> {
        if self.outer.contains(&table.to_pointer()) {
            return Err(Unfit::new("a table that it is itself inside, which makes a cycle".to_string()));
        } else if self.outer.len() == MAX_DEPTH {
            return Err(Unfit::new(format!("more than {MAX_DEPTH} tables deep")));
        }
        self.outer.push(table.to_pointer());
        let (mut entries, mut unfit) = (Vec::new(), None);
        let walked = table.for_each(|key, value| {
            self.entry(key, value).map(|entry| entries.push(entry)).map_err(|found| {
                unfit = Some(found);
                mlua::Error::StackError
            })
        });
        walked.map_err(|error| unfit.unwrap_or_else(|| Unfit::new(format!("out of reach: {error}"))))?;
        self.outer.pop();
        entries.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
        let is_list = (1..).zip(&entries).all(|(place, (key, _))| *key == Key::Number(f64::from(place)));
        if entries.is_empty() || !is_list {
            return Ok(Value::Map(entries));
        }
        Ok(Value::List(entries.into_iter().map(|(_, item)| item).collect()))
    }

    fn entry(&mut self, key: mlua::Value, value: mlua::Value) -> Result<(Key, Value), Unfit<Culprit>> {
        let key = match key {
            mlua::Value::Boolean(flag) => Key::Boolean(flag),
            mlua::Value::Integer(whole) => Key::Number(whole as f64),
            mlua::Value::Number(number) => Key::Number(number),
            mlua::Value::String(text) => Key::Text(self.text(&text)),
            other => {
                let kind = other.type_name();
                return Err(Unfit::new(format!(
                    "a table with a {kind} for a key; keys are strings, numbers or booleans"
                )));
            }
        };
        let value = self.value(value).map_err(|unfit| unfit.under(&key))?;
        Ok((key, value))
    }
}
