//! Reading prefab and scene files for std-lua.

use mlua::{IntoLua, Lua, Table};
use neap_core::located::{Located, Value};
use neap_core::prefab::{self, Prefab};

use crate::Host;
use crate::declare::Reply;
use crate::declare::types::LuaType;

/// In Lua, `{ root = table, lines = { [table] = { [key] = line } } }`.
struct File(Value);

/// Lua holds few references from Rust at once, so each value is stored as soon as it is made.
fn convert(lua: &Lua, value: Value, lines: &Table) -> mlua::Result<mlua::Value> {
    fn table<K: IntoLua + Clone>(
        lua: &Lua,
        entries: impl IntoIterator<Item = (K, Located)>,
        lines: &Table,
    ) -> mlua::Result<mlua::Value> {
        let (table, own_lines) = (lua.create_table()?, lua.create_table()?);
        for (key, entry) in entries {
            own_lines.raw_set(key.clone(), entry.line)?;
            table.raw_set(key, convert(lua, entry.value, lines)?)?;
        }
        lines.raw_set(&table, own_lines)?;
        table.into_lua(lua)
    }
    match value {
        Value::Boolean(flag) => flag.into_lua(lua),
        Value::Number(number) => number.into_lua(lua),
        Value::Text(text) => text.into_lua(lua),
        Value::List(items) => table(lua, (1..).zip(items), lines),
        Value::Table(entries) => table(lua, entries, lines),
    }
}

impl IntoLua for File {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        let (file, lines) = (lua.create_table()?, lua.create_table()?);
        file.raw_set("root", convert(lua, self.0, &lines)?)?;
        file.raw_set("lines", lines)?;
        file.into_lua(lua)
    }
}

impl LuaType for File {
    fn name() -> String {
        "table".into()
    }
}

natives!(
    /// A TOML file as `{ root, lines }`, where `lines[table][key]` is the line of each value; or nil and what is
    /// wrong inside it. A file that cannot be read raises.
    fn read(host: &mut Host, path: String) -> Reply<Result<File, String>> {
        host.pulse.excuse();
        let assets = &mut host.world.assets;
        let loaded = if assets.is_at_hand(&path) { assets.load(&path).ok() } else { None };
        let parsed = match loaded.and_then(|id| assets.get::<Prefab>(id).ok()?.take()) {
            Some(parsed) => parsed,
            None => prefab::parse(&path, &host.world.vfs.read(&path)?),
        };
        Ok(parsed.map(File))
    }

    /// The names of the defaults of the component that a script returns, if its text alone tells them.
    fn declared_defaults(_host: &mut Host, source: String) -> Reply<Option<Vec<String>>> {
        let is_valid = crate::check_syntax("", source.as_bytes()).is_ok();
        Ok(is_valid.then(|| crate::reload::declared_defaults(&source)).flatten())
    }
);
