//! Designers' tables. One stays in Rust, and std-lua fetches each column when a script first needs it.

use std::rc::Rc;

use mlua::{AnyUserData, FromLua, IntoLua, Lua, LuaSerdeExt, UserData, Value};
use neap_data::table::{Given, Item, Request, Table};

use crate::Host;
use crate::declare::Reply;
use crate::declare::types::LuaType;

/// A table that has been read.
struct Loaded(Rc<Table>);

impl UserData for Loaded {}

/// The options of `neap.data.table`.
pub struct Options(pub Given);

impl FromLua for Options {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        lua.from_value(value).map(Self)
    }
}

/// The items of one column of a table, which become a list with holes.
struct Items(Rc<Table>, usize);

impl IntoLua for Items {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        let items = self.0.items(&self.0.columns[self.1]);
        let list = lua.create_table_with_capacity(items.len(), 0)?;
        for (index, item) in (1..).zip(items) {
            match item {
                Item::Nil => {}
                Item::Number(number) => list.raw_seti(index, number)?,
                Item::Bool(value) => list.raw_seti(index, value)?,
                Item::Text(text) => list.raw_seti(index, text)?,
            }
        }
        Ok(Value::Table(list))
    }
}

macro_rules! named {
    ($($type:ty: $name:literal),*) => {
        $(impl LuaType for $type {
            fn name() -> String {
                $name.into()
            }
        })*
    };
}

named!(Loaded: "userdata", AnyUserData: "userdata", Options: "table", Items: "any[]");

/// The count of rows, the columns' names and headers, and the places of the key and of the fallback language.
type Outline = (usize, Vec<String>, Vec<String>, Option<usize>, Option<usize>);

natives!(
    /// Gives a table, or nil and all that is wrong with it, and then the files on which that depends.
    fn read(
        host: &mut Host,
        path: String,
        options: Options,
        is_translations: bool,
    ) -> Reply<(Option<Loaded>, Option<String>, Vec<String>)> {
        host.pulse.excuse();
        let (table, files) = host.tables.read(&host.world.vfs, Request { path, options: options.0, is_translations });
        let problems = table.as_ref().err().map(ToString::to_string);
        Ok((table.ok().map(|table| Loaded(table.into())), problems, files))
    }

    /// The count of rows, the columns' names and headers, and the places of the key and of the fallback language.
    fn outline(_host: &mut Host, loaded: AnyUserData) -> Reply<Outline> {
        let table = &loaded.borrow::<Loaded>()?.0;
        let (names, titles) = table.columns.iter().map(|column| (column.name.clone(), column.title.clone())).unzip();
        Ok((table.rows, names, titles, table.key.map(|index| index + 1), table.fallback.map(|index| index + 1)))
    }

    /// The items of a column. If it holds lists, also how many items there are up to the end of each row.
    fn column(_host: &mut Host, loaded: AnyUserData, place: usize) -> Reply<(Items, Option<Vec<u32>>)> {
        let (table, index) = (loaded.borrow::<Loaded>()?.0.clone(), place.wrapping_sub(1));
        let Some(column) = table.columns.get(index) else { refuse!("there is no column {place}") };
        let ends = column.list_ends.clone();
        Ok((Items(table, index), ends))
    }

    /// Frees a table now, as the collector does not know how large it is.
    fn release(_host: &mut Host, loaded: AnyUserData) -> Reply {
        Ok(loaded.take::<Loaded>().map(drop)?)
    }

    /// The files of tables that a new mount has covered since this was last asked.
    fn covered_files(host: &mut Host) -> Reply<Vec<String>> {
        Ok(host.tables.covered_files(&host.world.vfs))
    }
);

fast_natives!(
    /// Whether `covered_files` may give any.
    fn has_new_mounts(host: &mut Host) -> Reply<bool> {
        Ok(host.tables.has_new_mounts(&host.world.vfs))
    }
);
