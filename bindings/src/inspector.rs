//! Joins `std-lua/inspector` to the views that ask it.

use serde_json::Value as Json;

use crate::json::{from_json, to_json};
use crate::{Fault, Vm, library};

impl Vm {
    /// Answers `"module.name"` with that function of `std-lua/inspector/module.lua`, under the watchdog. Call it
    /// between frames, or while a fault has suspended one. Nothing is loaded until it is asked for.
    pub fn inspect(&mut self, request: &str, arguments: &Json) -> Result<Json, Fault> {
        let is_word = |word: &str| word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
        let (module, name) = request.split_once('.').filter(|(module, _)| is_word(module)).unwrap_or_default();
        let module = format!("inspector.{module}");
        let is_loaded = library::require(&self.lua, "package")?.get::<mlua::Table>("loaded")?.contains_key(&*module)?;
        if !is_loaded && library::source(&module).is_none() {
            return Err(Fault::new(format_args!("there is no request {request:?}")));
        }
        let arguments = from_json(&self.lua, arguments)?;
        Ok(to_json(self.call("inspector.dispatch", "answer", (module, name, arguments))?)?)
    }
}
