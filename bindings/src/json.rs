//! Plain Lua data as JSON, for the debugger and the inspector.

use mlua::serde::ser::Options;
use mlua::{Lua, LuaSerdeExt, Value};
use serde_json::Value as Json;

/// Tables nest this deep at most, so that one that holds itself is an error.
const MAX_DEPTH: usize = 500;

pub(crate) fn from_json(lua: &Lua, json: &Json) -> mlua::Result<Value> {
    lua.to_value_with(json, Options::new().serialize_unit_to_null(false).set_array_metatable(false))
}

/// An empty table is a list. A game's strings need not be UTF-8, as JSON's must.
pub(crate) fn to_json(value: Value) -> mlua::Result<Json> {
    convert(value, 0)
}

fn convert(value: Value, depth: usize) -> mlua::Result<Json> {
    let inner = |value| convert(value, depth + 1);
    Ok(match value {
        Value::String(text) => text.to_string_lossy().into(),
        Value::Table(_) if depth == MAX_DEPTH => {
            return Err(mlua::Error::runtime(format!("tables nest at most {MAX_DEPTH} deep")));
        }
        Value::Table(list) if list.raw_len() > 0 || list.is_empty() => {
            Json::Array(list.sequence_values().map(|item| inner(item?)).collect::<mlua::Result<_>>()?)
        }
        Value::Table(map) => {
            let field = |pair: mlua::Result<(String, Value)>| pair.and_then(|(key, value)| Ok((key, inner(value)?)));
            Json::Object(map.pairs().map(field).collect::<mlua::Result<_>>()?)
        }
        plain => serde_json::to_value(plain).map_err(mlua::Error::external)?,
    })
}
