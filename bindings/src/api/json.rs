//! Reading JSON files for std-lua.

use std::collections::BTreeMap;
use std::fmt;

use mlua::{IntoLua, Lua, Value};
use neap_core::text;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use crate::Host;
use crate::declare::Reply;
use crate::declare::types::LuaType;

/// JSON that a Lua table holds without loss: it has no `null`, and no key twice in one object.
enum Json {
    Boolean(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(BTreeMap<String, Json>),
}

struct JsonVisitor;

impl<'de> Visitor<'de> for JsonVisitor {
    type Value = Json;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a value (leave out what has none)")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Boolean(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json, E> {
        Ok(Json::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Json, E> {
        Ok(Json::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Json, E> {
        Ok(Json::Number(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Json, E> {
        Ok(Json::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Json, A::Error> {
        let mut object = BTreeMap::new();
        while let Some(key) = entries.next_key::<String>()? {
            if object.contains_key(&key) {
                return Err(A::Error::custom(format_args!("the key {key:?} is given twice")));
            }
            object.insert(key, entries.next_value()?);
        }
        Ok(Json::Object(object))
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(JsonVisitor)
    }
}

impl IntoLua for Json {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        match self {
            Json::Boolean(value) => value.into_lua(lua),
            Json::Number(value) => value.into_lua(lua),
            Json::Text(value) => value.into_lua(lua),
            Json::List(value) => value.into_lua(lua),
            Json::Object(value) => value.into_lua(lua),
        }
    }
}

impl LuaType for Json {
    fn name() -> String {
        "any".into()
    }
}

natives!(
    /// The value in a JSON file of at most `max_bytes`.
    fn read(host: &mut Host, path: String, max_bytes: usize) -> Reply<Json> {
        let bytes = host.world.vfs.read(&path)?;
        if bytes.len() > max_bytes {
            refuse!("{path}: such a file has at most {max_bytes} bytes, not {}", bytes.len());
        }
        let text = text::decode(&bytes).or_else(|error| refuse!("{path}: {error}"))?;
        serde_json::from_str(&text).or_else(|error| refuse!("{path}: not valid JSON: {error}"))
    }
);
