//! Reading a script without running it.

use std::borrow::Cow;

use mlua::chunk::ChunkMode;
use mlua::{Lua, LuaOptions, StdLib};
use neap_core::text;

use crate::Fault;

/// Fails, with the file and line, unless `bytes` are a script that would load.
pub fn check_syntax(path: &str, bytes: &[u8]) -> Result<(), Fault> {
    compile(&format!("@{path}"), &decode(path, bytes)?)
}

/// The text of a script.
///
/// LuaJIT takes any character beyond ASCII for a letter, so a no-break space in pasted code would
/// silently become part of a name. Such characters are swapped for one that is allowed only in
/// strings and comments, and LuaJIT itself then tells whether one is anywhere else.
pub(crate) fn decode<'a>(path: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>, Fault> {
    // LuaJIT takes this for the start of bytecode, and would refuse it without naming the file.
    if bytes.starts_with(b"\x1b") {
        return Err(Fault::new(format_args!("{path}:1: a script is text, and this is bytecode or has terminal codes")));
    }
    let source = text::decode(bytes).map_err(|error| Fault::new(format_args!("{path}: {error}")))?;
    if !source.is_ascii()
        && source.contains(text::is_invisible)
        && let Err(fault) = compile("=", &source.replace(text::is_invisible, "\x01"))
        && fault.message.ends_with("near 'char(1)'")
        && let Some(number) = fault.message.split(':').nth(1).and_then(|number| number.parse::<usize>().ok())
        && let Some(blame) = source.lines().nth(number - 1).and_then(text::blame_invisible)
    {
        return Err(Fault::new(format_args!("{path}:{number}: {blame}")));
    }
    Ok(source)
}

fn compile(name: &str, source: &str) -> Result<(), Fault> {
    let lua = Lua::new_with(StdLib::NONE, LuaOptions::new())?;
    lua.load(source).set_name(name).set_mode(ChunkMode::Text).into_function()?;
    Ok(())
}
