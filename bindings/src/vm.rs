//! One game's Lua VM.

use std::mem::ManuallyDrop;
use std::rc::Rc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, LuaOptions, MultiValue, StdLib, Table};
use neap_core::door::FrameInput;

use crate::declare::Shared;
use crate::guard::Guard;
use crate::profiler::Profiler;
use crate::{Fault, Host, library};

unsafe extern "C" {
    /// In luajit_interning.h.
    fn neap_warm_strings(state: *mut mlua::ffi::lua_State);
}

/// How a game's scripts are run.
#[derive(Debug, Clone, Default)]
pub struct VmOptions {
    /// `neap.args`.
    pub args: Vec<String>,
    /// Seeds `math.random`.
    pub seed: u64,
    /// Whether scripts are loaded so that they can be reloaded.
    pub watching: bool,
    /// Whether the game goes on after an error in a callback, as a shipped one does. Only main.lua
    /// and the end of the game can then give a [`Fault`].
    pub shipped: bool,
}

/// A game's scripts, and the [`Host`] that they work on.
///
/// After a [`Fault`] the frame is only suspended. The next call finishes it first, from the
/// callback after the one that failed.
pub struct Vm {
    // Dropped in this order: the guard lets go of the state, whose closing may still call natives.
    pub(crate) guard: Guard,
    frame: Table,
    pub(crate) lua: Lua,
    shared: Rc<Shared>,
}

impl Vm {
    /// A VM with the engine loaded, and none of the game's scripts yet.
    pub fn new(mut host: Host, options: VmOptions) -> Result<Self, Fault> {
        let delay = if options.shipped { 0 } else { host.world.config.assets.delay_frames };
        host.world.assets.set_delay(delay, options.seed);
        // SAFETY: `ffi` and `debug` can break memory safety. They stay with std-lua, unless
        // game.toml trusts the game with them.
        let lua = unsafe { Lua::unsafe_new_with(StdLib::ALL, LuaOptions::new()) };
        let guard = Guard::new(&lua, &host.world.config.limits, host.pulse.clone(), host.world.log.clone())?;
        host.profiler = Some(Profiler::new(guard.shared()));
        let settings = lua.create_table()?;
        settings.set("args", options.args)?;
        settings.set("seed", options.seed as f64)?;
        settings.set("watching", options.watching)?;
        settings.set("shipped", options.shipped)?;
        settings.set("trusted", host.world.config.trusted)?;
        settings.set("is_sharp", host.world.config.screen.filter == neap_core::visual::Filter::Nearest)?;
        settings.set("memory_mb", host.world.config.limits.memory_mb)?;
        settings.set("debuggable", host.debug_link.is_some())?;
        settings.set("has_net", cfg!(feature = "net"))?;
        settings.set("has_3d", cfg!(feature = "3d"))?;
        settings.set("version", env!("CARGO_PKG_VERSION"))?;
        let shared = Rc::new(Shared::new(host));
        library::install(&lua, &shared, settings)?;
        library::require(&lua, "core.boot")?;
        Ok(Self { guard, frame: library::require(&lua, "core.frame")?, lua, shared })
    }

    /// Runs main.lua, then starts the managers.
    pub fn start(&mut self) -> Result<(), Fault> {
        let outcome = self.enter(&self.frame.get("start")?, ());
        let host = self.host();
        host.patches.iter().for_each(|patches| patches.note_start(outcome.is_ok(), &host.world.log));
        outcome
    }

    /// Runs one frame, up to its drawing.
    pub fn update(&mut self, input: &FrameInput) -> Result<(), Fault> {
        self.resume()?;
        if !input.host_events.is_empty() {
            self.expect_host_events()?;
        }
        self.host().inbox.clone_from(input);
        // SAFETY: the state is open and idle.
        unsafe { neap_warm_strings(self.lua.state()) };
        self.enter(&self.frame.get("update")?, ())
    }

    /// Runs the `draw` hooks, which fill the world's list of drawings.
    pub fn draw(&mut self) -> Result<(), Fault> {
        self.enter(&self.frame.get("draw")?, ())
    }

    /// Finishes what a fault suspended, if anything.
    pub fn resume(&mut self) -> Result<(), Fault> {
        self.enter(&self.frame.get("resume")?, ())
    }

    /// Destroys the scene, then ends the managers. All hooks run; the first fault is returned and the others are logged.
    pub fn shutdown(&mut self) -> Result<(), Fault> {
        self.enter(&self.frame.get("shutdown")?, ())
    }

    /// Fails unless the file at `path` is a well-formed behaviour tree. It runs none of the game's code.
    pub fn check_tree_file(&mut self, path: &str) -> Result<(), Fault> {
        self.call("brains.tree_file", "check", path)
    }

    /// What is wrong with these prefab and scene files, one line each. It runs none of the game's code, and leaves
    /// the VM unable to.
    pub fn check_prefab_files(&mut self, paths: &[String]) -> Result<Vec<String>, Fault> {
        self.call("prefabs.check", "files", paths.to_vec())
    }

    /// The game's data and subsystems. Its scene must not be replaced, since scripts point into it.
    pub fn host(&mut self) -> &mut Host {
        // SAFETY: only natives borrow the cell, they run only inside methods of `self`, and the
        // result borrows `self` exclusively.
        unsafe { &mut *self.shared.host.as_ptr() }
    }

    /// Bytes of script memory in use, garbage included.
    pub fn memory_used(&self) -> usize {
        self.guard.memory_used()
    }

    /// Lets go of the VM without freeing its memory, for a process that is about to end: with
    /// millions of objects, freeing them is slow. The host is dropped as usual.
    pub fn abandon(self) {
        let Self { guard, frame, lua, shared } = self;
        drop((guard, frame));
        let (_lua, shared) = (ManuallyDrop::new(lua), ManuallyDrop::new(shared));
        // SAFETY: the state never runs again and neither it nor `shared` is ever dropped, so nothing
        // reaches the host after this.
        unsafe { shared.host.as_ptr().drop_in_place() }
    }

    /// Calls `function` of the std-lua module `module` under the watchdog. Its first result is a
    /// failure or nil, and the others are the answer.
    pub(crate) fn call<R: FromLuaMulti>(
        &mut self,
        module: &str,
        function: &str,
        args: impl IntoLuaMulti,
    ) -> Result<R, Fault> {
        self.enter(&library::require(&self.lua, module)?.get(function)?, args)
    }

    fn enter<R: FromLuaMulti>(&self, function: &Function, args: impl IntoLuaMulti) -> Result<R, Fault> {
        let (fault, answer): (Option<Fault>, MultiValue) = self.guard.watch(|| function.call(args))?;
        fault.map_or_else(|| Ok(R::from_lua_multi(answer, &self.lua)?), Err)
    }
}
