//! Joins `std-lua/debugger` to a client and to the hook. `std-lua/debugger/link.lua` describes each function.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, Table, Value};
use serde_json::Value as Json;

use crate::guard::{LISTENER, Pulse};
use crate::json::{from_json, to_json};
use crate::{Fault, Vm, library};

/// The way to a client of the Debug Adapter Protocol. It outlives a VM, as the game can be restarted.
pub trait DebugLink {
    /// Whether a client is attached, or about to be.
    fn is_in_use(&self) -> bool;
    /// The next request. A client's first is `attach`, and its last is `disconnect`, which has been answered. With
    /// `waits`, there is none only if the game is to end.
    fn receive(&self, waits: bool) -> Option<Json>;
    /// Numbers a response or an event, and sends it if a client is attached.
    fn send(&self, message: Json);
    /// The game's folder.
    fn folder(&self) -> Option<String>;
    /// The game's own path for a file of this machine.
    fn path_in_game(&self, file: &str) -> Option<String>;
    /// What one VM leaves for the next.
    fn kept(&self) -> &RefCell<Json>;
}

impl Vm {
    /// Answers what a debugger has asked, between frames. With `waits`, it returns once a client has attached and set
    /// its breakpoints. Nothing is loaded until there is a client.
    pub fn serve_debugger(&mut self, waits: bool) -> Result<(), Fault> {
        let Some(link) = self.host().debug_link.clone().filter(|link| waits || link.is_in_use()) else { return Ok(()) };
        let functions = library::require(&self.lua, "debugger.link")?;
        if functions.is_empty() {
            self.add_link_functions(&functions, &Rc::downgrade(&link))?;
            self.add_hook_functions(&functions)?;
        }
        self.call("debugger.adapter", "serve", waits)
    }

    fn add_link_functions(&mut self, functions: &Table, link: &Weak<dyn DebugLink>) -> mlua::Result<()> {
        let pulse = self.host().pulse.clone();
        let joint = Joint { lua: &self.lua, functions, link, pulse };
        joint.add("receive", |lua, link, waits: bool| from_json(lua, &link.receive(waits).unwrap_or_default()))?;
        joint.add("send", |_, link, message: Value| to_json(message).map(|message| link.send(message)))?;
        joint.add("folder", |_, link, ()| Ok(link.folder()))?;
        joint.add("path_in_game", |_, link, file: String| Ok(link.path_in_game(&file)))?;
        joint.add("keep", |_, link, value: Value| to_json(value).map(|value| *link.kept().borrow_mut() = value))?;
        joint.add("kept", |lua, link, ()| from_json(lua, &link.kept().borrow()))
    }

    fn add_hook_functions(&self, functions: &Table) -> mlua::Result<()> {
        let (lua, watch) = (&self.lua, self.guard.shared());
        let listen =
            |lua: &Lua, listener: Function| lua.set_named_registry_value(&LISTENER.to_string_lossy(), listener);
        functions.set("listen", lua.create_function(listen)?)?;
        let shared = watch.clone();
        let want = move |_: &Lua, lines: Option<Vec<i32>>| {
            shared.lines.wanted.replace(lines.map(FromIterator::from_iter));
            Ok(())
        };
        functions.set("want", lua.create_function(want)?)?;
        let shared = watch.clone();
        functions.set("switch", lua.create_function(move |_, is_on: bool| Ok(shared.switch_lines(is_on)))?)?;
        let drop_anchor = move |_: &Lua, ()| {
            watch.lines.drop_anchor();
            Ok(())
        };
        functions.set("drop_anchor", lua.create_function(drop_anchor)?)?;
        functions.set("protect", lua.create_function(|_, body: Function| Ok(body.call::<()>(()).is_ok()))?)
    }
}

struct Joint<'a> {
    lua: &'a Lua,
    functions: &'a Table,
    /// Weak, since a state that is abandoned never drops its functions.
    link: &'a Weak<dyn DebugLink>,
    pulse: std::sync::Arc<Pulse>,
}

impl Joint<'_> {
    /// Adds a function during which the watchdog's clock stands still.
    fn add<A: FromLuaMulti + 'static, R: IntoLuaMulti + 'static>(
        &self,
        name: &str,
        body: fn(&Lua, &dyn DebugLink, A) -> mlua::Result<R>,
    ) -> mlua::Result<()> {
        let (link, pulse) = (self.link.clone(), self.pulse.clone());
        let function = move |lua: &Lua, arguments: A| {
            let link = link.upgrade().ok_or_else(|| mlua::Error::runtime("the debug server has ended"))?;
            pulse.native(|| {
                pulse.excuse();
                body(lua, &*link, arguments)
            })
        };
        self.functions.set(name, self.lua.create_function(function)?)
    }
}
