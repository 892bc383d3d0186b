//! Rust data that crosses as plain Lua tables.

use mlua::{FromLua, IntoLua, Lua, LuaSerdeExt, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::types::LuaType;

/// A value that serde converts. `None` is nil.
pub struct Plain<T>(pub T);

impl<T: Serialize> IntoLua for Plain<T> {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        let options = mlua::serde::ser::Options::new().serialize_none_to_null(false).set_array_metatable(false);
        lua.to_value_with(&self.0, options)
    }
}

impl<T: DeserializeOwned> FromLua for Plain<T> {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        lua.from_value(value).map(Plain)
    }
}

impl<T> LuaType for Plain<T> {
    fn name() -> String {
        "table".into()
    }
}
