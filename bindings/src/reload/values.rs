//! Outlines and comparisons as Lua values. `std-lua/reload/program.lua` declares their fields.

use std::ffi::c_int;

use mlua::{IntoLua, Lua, Table, Value, ffi};

use super::compare::{Changes, compare};
use super::outline::Outline;
use super::parse::Unreadable;
use crate::declare::types::LuaType;

/// A script that has been split into statements.
pub(crate) struct Split {
    code: Vec<u8>,
    locals: Vec<Vec<u8>>,
    /// The line of each, and the locals that it declares and uses.
    statements: Vec<(u32, Vec<usize>, Vec<usize>)>,
    /// The line and label of each.
    functions: Vec<(u32, Vec<u8>)>,
}

/// What an edit did to a script.
pub(crate) struct Comparison(Changes);

/// The functions of `internals/*.c`.
pub(crate) struct Internals;

fn outline(source: &[u8]) -> Result<Outline<'_>, String> {
    Outline::new(source).map_err(|Unreadable(line)| format!("{line}: this syntax is not understood"))
}

impl Split {
    /// `source` must be a script that LuaJIT accepts. An error starts with the line.
    pub fn new(source: &[u8]) -> Result<Self, String> {
        let outline = outline(source)?;
        let statements = outline.statements.iter();
        let functions = outline.functions.iter();
        Ok(Self {
            code: outline.split(),
            locals: outline.locals.iter().map(|name| name.to_vec()).collect(),
            statements: statements.map(|it| (outline.line(&it.tokens), it.declares.clone(), it.uses.clone())).collect(),
            functions: functions.map(|it| (outline.line(&it.tokens), it.label.clone())).collect(),
        })
    }
}

impl Comparison {
    /// Both must be scripts that could be split.
    pub fn new(old: &[u8], new: &[u8]) -> Result<Self, String> {
        Ok(Self(compare(&outline(old)?, &outline(new)?)))
    }
}

/// Lua counts from 1, which leaves 0 for none.
fn positions(lua: &Lua, indices: impl IntoIterator<Item = impl Into<Option<usize>>>) -> mlua::Result<Table> {
    lua.create_sequence_from(indices.into_iter().map(|index| index.into().map_or(0, |index| index + 1)))
}

impl IntoLua for Split {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        let (locals, statements, functions) = (lua.create_table()?, lua.create_table()?, lua.create_table()?);
        for name in self.locals {
            locals.raw_push(lua.create_string(name)?)?;
        }
        for (line, declares, uses) in self.statements {
            let statement =
                lua.create_table_from([("declares", positions(lua, declares)?), ("uses", positions(lua, uses)?)])?;
            statement.raw_set("line", line)?;
            statements.raw_push(statement)?;
        }
        for (line, label) in self.functions {
            let function = lua.create_table_from([("label", lua.create_string(label)?)])?;
            function.raw_set("line", line)?;
            functions.raw_push(function)?;
        }
        let split =
            lua.create_table_from([("locals", locals), ("statements", statements), ("functions", functions)])?;
        split.raw_set("code", lua.create_string(self.code)?)?;
        lua.pack(split)
    }
}

impl IntoLua for Comparison {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        let Changes { statements, locals, functions, is_edited } = self.0;
        lua.pack(lua.create_table_from([
            ("statements", positions(lua, statements)?),
            ("locals", positions(lua, locals)?),
            ("functions", positions(lua, functions)?),
            ("is_edited", lua.create_sequence_from(is_edited)?),
        ])?)
    }
}

unsafe extern "C-unwind" {
    fn neap_open_internals(state: *mut ffi::lua_State) -> c_int;
}

impl IntoLua for Internals {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        // SAFETY: it is an ordinary `lua_CFunction`, compiled against the headers of the LuaJIT that runs it.
        unsafe { lua.create_c_function(neap_open_internals) }?.call(())
    }
}

macro_rules! tables {
    ($($type:ty),*) => {
        $(impl LuaType for $type {
            fn name() -> String {
                "table".into()
            }
        })*
    };
}

tables!(Split, Comparison, Internals);
