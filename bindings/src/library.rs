//! Loading std-lua and the natives into a state.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, LuaSerdeExt, Table, Value};

use crate::api;
use crate::declare::annotations::{self, Declarations};
use crate::declare::{Shared, wrappers};

/// How the chunk names of engine code begin. Tracebacks and the watchdog tell it from a game's by this.
pub const ENGINE_CHUNK: &str = "=neap:";

/// The source of the module `name`: a file of std-lua, or the wrappers of `native.<module>`.
pub fn source(name: &str) -> Option<Cow<'static, str>> {
    match name.strip_prefix("native.") {
        Some(module) => Some(wrappers::source(module, &api::natives(module)?).into()),
        None => neap_std_lua::source(&format!("{}.lua", name.replace('.', "/"))),
    }
}

/// The names of all modules that [`source`] has, but for the generated definitions.
pub fn module_names() -> Vec<String> {
    let files = neap_std_lua::paths().into_iter().filter(|path| !path.starts_with("types/"));
    let natives = api::MODULES.iter().map(|(module, _)| format!("native.{module}"));
    files.map(|path| path.trim_end_matches(".lua").replace('/', ".")).chain(natives).collect()
}

/// All that the engine declares.
pub fn declarations() -> Declarations {
    let mut all = Declarations::default();
    for text in module_names().iter().filter_map(|name| source(name)) {
        annotations::scan(&text, &mut all);
    }
    all
}

/// A module of the engine, loaded now if need be.
pub fn require(lua: &Lua, name: &str) -> mlua::Result<Table> {
    lua.globals().get::<Function>("require")?.call(name)
}

/// Makes the state's own `require` find the engine's modules and nothing else. `settings` becomes
/// the module `settings`, and the module `declared` answers questions about declarations.
pub fn install(lua: &Lua, shared: &Rc<Shared>, settings: Table) -> mlua::Result<()> {
    let loaded_declarations = Rc::new(RefCell::new(Declarations::default()));
    let (shared, declarations) = (shared.clone(), loaded_declarations.clone());
    let searcher = lua.create_function(move |lua, name: String| {
        let Some(text) = source(&name) else { return Ok(None) };
        let checked = annotations::scan(&text, &mut declarations.borrow_mut());
        let chunk = lua.load(checked).set_name(format!("{ENGINE_CHUNK}{name}")).set_mode(ChunkMode::Text);
        let chunk = chunk.into_function()?;
        match name.strip_prefix("native.").and_then(api::natives) {
            Some(natives) => chunk.bind(wrappers::arguments(lua, &shared, &natives)?).map(Some),
            None => Ok(Some(chunk)),
        }
    })?;

    let declared = lua.create_table()?;
    let describe = move |lua: &Lua, name: String| {
        let mut known = loaded_declarations.borrow_mut();
        if !known.has_type(&name) {
            *known = self::declarations();
        }
        match known.alias(&name) {
            Some(alias) => lua.pack(alias.lua_type.as_str()),
            None if known.has_type(&name) => lua.pack(lua.create_table_from(known.field_types(&name))?),
            None => Ok(Value::Nil),
        }
    };
    declared.set("type", lua.create_function(describe)?)?;
    let all = OnceCell::new();
    let members = move |lua: &Lua, name: String| lua.to_value(&all.get_or_init(self::declarations).members(&name));
    declared.set("members", lua.create_function(members)?)?;
    declared.set("modules", lua.create_function(|_, ()| Ok(public_modules()))?)?;

    let package: Table = lua.globals().get("package")?;
    let preload_searcher: Function = package.get::<Table>("loaders")?.get(1)?;
    package.set("loaders", [preload_searcher, searcher])?;
    let loaded: Table = package.get("loaded")?;
    loaded.set("settings", settings)?;
    loaded.set("declared", declared)
}

/// The engine's modules that make up `neap.*`: the files in `neap/`, and those with public natives.
fn public_modules() -> Vec<String> {
    let is_public = |name: &String| match name.strip_prefix("native.").and_then(api::natives) {
        Some(natives) => natives.iter().any(|native| native.is_public),
        None => name.starts_with("neap."),
    };
    module_names().into_iter().filter(is_public).collect()
}
