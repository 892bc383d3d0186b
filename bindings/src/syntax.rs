//! Reading a script without running it.

use mlua::chunk::ChunkMode;
use mlua::{Lua, LuaOptions, StdLib};
use neap_core::text;

use crate::Fault;

/// Fails, with the file and line, unless `bytes` are a script that would load.
pub fn check_syntax(path: &str, bytes: &[u8]) -> Result<(), Fault> {
    let source = text::decode(bytes).map_err(|error| Fault::new(format_args!("{path}: {error}")))?;
    let lua = Lua::new_with(StdLib::NONE, LuaOptions::new())?;
    lua.load(&*source).set_name(format!("@{path}")).set_mode(ChunkMode::Text).into_function()?;
    Ok(())
}
