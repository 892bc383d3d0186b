//! The annotated Lua functions through which natives are called.
//!
//! `native.<module>` holds the private ones, and in its field `public` those that join `neap.<module>`.

use std::fmt::Write as _;
use std::rc::Rc;

use mlua::{IntoLuaMulti, LightUserData, Lua, Value};

use super::{Entry, Native, Refusal, Shared};

/// The source of `native.<module>`. It is run with [`arguments`].
pub fn source(module: &str, natives: &[Native]) -> String {
    let mut text = format!(
        "local entries, shared, out, take_refusal = ...\n\
         local cast, failure, NIL = require('ffi').cast, require('core.failure'), 0 / 0\n\
         shared, out = cast('void*', shared), cast('double*', out)\n\
         local shared, out = shared, out\n\
         local function refuse(prefix) failure.raise('%s%s', prefix, take_refusal()) end\n\
         local function finish(prefix, ok, ...) if not ok then failure.raise('%s%s', prefix, ...) end return ... end\n\
         ---@class native.{module}\n\
         local private = {{}}\n"
    );
    if natives.iter().any(|native| native.is_public) {
        _ = write!(text, "---@class neap.{module}\nlocal public = {{}}\nprivate.public = public\n");
    }
    for (index, native) in natives.iter().enumerate() {
        let prefix = if native.is_public { format!("'neap.{module}.{}: '", native.name) } else { "''".into() };
        let names = native.params.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
        let entry = format!("entries[{}]", index + 1);
        let (entry, body) = match native.entry {
            Entry::Plain(_) => (entry, format!("return finish({prefix}, call({names}))")),
            Entry::Fast(_) => fast_call(native, &entry, &prefix),
        };
        _ = writeln!(text, "do local call = {entry}");
        native.doc.iter().for_each(|line| _ = writeln!(text, "---{}", line.strip_prefix(' ').unwrap_or(line)));
        native.params.iter().for_each(|(name, lua_type)| _ = writeln!(text, "---@param {name} {lua_type}"));
        native.returns.iter().for_each(|lua_type| _ = writeln!(text, "---@return {lua_type}"));
        let table = if native.is_public { "public" } else { "private" };
        _ = writeln!(text, "function {table}.{}({names})\n{body}\nend end", native.name);
    }
    text + "return private\n"
}

/// The typed function pointer, and the body that calls it.
fn fast_call(native: &Native, entry: &str, prefix: &str) -> (String, String) {
    let (mut signature, mut lengths, mut arguments) = (String::new(), String::new(), String::new());
    for (index, (name, lua_type)) in native.params.iter().enumerate() {
        signature += if lua_type == "string" { ", const char*" } else { ", double" };
        _ = match lua_type.as_str() {
            "string" => write!(lengths, "out[{index}] = #{name} ").and(write!(arguments, ", {name}")),
            "boolean" => write!(arguments, ", {name} and 1 or 0"),
            "boolean?" => write!(arguments, ", {name} == nil and NIL or {name} and 1 or 0"),
            optional if optional.ends_with('?') => write!(arguments, ", {name} or NIL"),
            _ => write!(arguments, ", {name}"),
        };
    }
    let result = |(index, lua_type): (usize, &String)| match lua_type.as_str() {
        "boolean" => format!("out[{index}] ~= 0"),
        optional if optional.ends_with('?') => format!("out[{index}] == out[{index}] and out[{index}] or nil"),
        _ => format!("out[{index}]"),
    };
    let results = native.returns.iter().enumerate().map(result).collect::<Vec<_>>().join(", ");
    (
        format!("cast('int(*)(void*{signature})', {entry})"),
        format!("{lengths}if call(shared{arguments}) ~= 0 then refuse({prefix}) end return {results}"),
    )
}

/// What the chunk of [`source`] is run with.
pub fn arguments(lua: &Lua, shared: &Rc<Shared>, natives: &[Native]) -> mlua::Result<impl IntoLuaMulti> {
    let entry = |native: &Native| match native.entry {
        Entry::Fast(pointer) => Ok(Value::LightUserData(LightUserData(pointer.cast_mut()))),
        Entry::Plain(call) => {
            let shared = shared.clone();
            let function = lua.create_function(move |lua, args| match call(lua, &shared, args) {
                Ok(results) => (true, results).into_lua_multi(lua),
                Err(Refusal(message)) => (false, message).into_lua_multi(lua),
            });
            function.map(Value::Function)
        }
    };
    let entries = natives.iter().map(entry).collect::<mlua::Result<Vec<_>>>()?;
    let pointer = LightUserData(Rc::as_ptr(shared).cast_mut().cast());
    let out = LightUserData(shared.out.as_ptr().cast_mut().cast());
    let shared = shared.clone();
    Ok((entries, pointer, out, lua.create_function(move |_, ()| Ok(shared.refusal.take()))?))
}
