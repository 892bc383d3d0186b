//! Outlines and comparisons as Lua values. `std-lua/reload/program.lua` declares their fields.

use std::ffi::c_int;

use mlua::{BString, IntoLua, Lua, Table, Value, ffi};

use super::compare::{Changes, compare};
use super::outline::{Outline, Statement};
use super::parse::Unreadable;
use crate::declare::types::LuaType;

/// A script that has been split into statements.
pub(crate) struct Split {
    code: Vec<u8>,
    locals: Vec<BString>,
    labels: Vec<BString>,
    /// Flat lists, since a table for each statement would take longer to make than all the rest.
    lists: [(&'static str, Vec<usize>); 5],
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
        let (statements, functions) = (outline.statements.iter(), outline.functions.iter());
        let running_total = |count: fn(&Statement) -> usize| {
            let add = |total: &mut usize, statement| {
                *total += count(statement);
                Some(*total)
            };
            statements.clone().scan(0, add).collect()
        };
        let lists = [
            ("statement_lines", statements.clone().map(|it| outline.line(&it.tokens) as usize).collect()),
            ("last_locals", running_total(|it| it.declares.len())),
            ("last_uses", running_total(|it| it.uses.len())),
            ("uses", statements.clone().flat_map(|it| &it.uses).map(|local| local + 1).collect()),
            ("function_lines", functions.clone().map(|it| outline.line(&it.tokens) as usize).collect()),
        ];
        let locals = outline.locals.iter().map(|&name| name.into()).collect();
        Ok(Self { code: outline.split(), locals, labels: functions.map(|it| it.label.clone().into()).collect(), lists })
    }
}

impl Comparison {
    /// Both must be scripts that could be split.
    pub fn new(old: &[u8], new: &[u8]) -> Result<Self, String> {
        Ok(Self(compare(&outline(old)?, &outline(new)?)))
    }
}

/// Lua counts from 1, which leaves 0 for none.
fn positions(lua: &Lua, indices: Vec<Option<usize>>) -> mlua::Result<Table> {
    lua.create_sequence_from(indices.into_iter().map(|index| index.map_or(0, |index| index + 1)))
}

impl IntoLua for Split {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        let split = lua.create_table_from(self.lists)?;
        split.raw_set("locals", self.locals)?;
        split.raw_set("labels", self.labels)?;
        split.raw_set("code", lua.create_string(self.code)?)?;
        lua.pack(split)
    }
}

impl IntoLua for Comparison {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        let Changes { statements, origins, same_fields, locals, functions, is_edited } = self.0;
        let fields = lua.create_table()?;
        for (index, names) in same_fields {
            fields.raw_set(
                index + 1,
                lua.create_table_from(names.into_iter().map(|name| (BString::from(name), true)))?,
            )?;
        }
        lua.pack(lua.create_table_from([
            ("statements", positions(lua, statements)?),
            ("origins", positions(lua, origins)?),
            ("same_fields", fields),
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
