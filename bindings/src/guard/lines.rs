//! The debugger's share of the hook: which lines of a game it hears of.
//!
//! LuaJIT reports a line again when a call on it returns. So the frames that stand on a reported line are remembered,
//! with whether anything deeper has run since, and such a report is marked as a return.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_int};

use mlua::ffi;
use rustc_hash::FxHashSet;

use crate::library::ENGINE_CHUNK;

/// The key in the registry of the function that hears of lines.
pub const LISTENER: &CStr = c"neap.line_listener";
/// Frames that an error or a cancelled task has ended are never seen to leave their line.
const MAX_VISITS: usize = 256;

/// A thread, and a frame's position on its stack.
type Place = (*mut ffi::lua_State, c_int);

struct Visit {
    place: Place,
    line: c_int,
    has_called: bool,
}

#[derive(Default)]
pub struct Lines {
    pub(super) is_on: Cell<bool>,
    /// The hook of hot reload's tracer, which gets its events through ours while this is on.
    pub(super) tracer: Cell<Option<ffi::lua_Hook>>,
    /// The numbers of the lines that are reported, in whichever file. None for all.
    pub wanted: RefCell<Option<FxHashSet<c_int>>>,
    visits: RefCell<Vec<Visit>>,
    last_reported: Cell<Option<Place>>,
    /// The frame that a step began in, until it returns.
    anchor: Cell<Option<Place>>,
}

impl Lines {
    /// Makes later reports say how they stand to the frame of the last one.
    pub fn drop_anchor(&self) {
        self.anchor.set(self.last_reported.get());
    }

    /// Brings the visits up to date, and tells whether this line is only being returned to.
    fn follow(&self, (thread, position): Place, line: c_int) -> bool {
        if self.anchor.get().is_some_and(|anchor| anchor.0 == thread && position < anchor.1) {
            self.anchor.set(None);
        }
        let mut is_return = false;
        self.visits.borrow_mut().retain_mut(|visit| {
            let is_same_thread = visit.place.0 == thread;
            if is_same_thread && position <= visit.place.1 {
                is_return |= visit.has_called && (visit.place.1, visit.line) == (position, line);
                return false;
            }
            visit.has_called |= is_same_thread;
            true
        });
        is_return
    }

    fn note(&self, place: Place, line: c_int) {
        let mut visits = self.visits.borrow_mut();
        if visits.len() == MAX_VISITS {
            visits.remove(0);
        }
        visits.push(Visit { place, line, has_called: false });
        self.last_reported.set(Some(place));
    }

    /// Calls the listener with the line, whether it is a return, and how its frame stands to the anchor.
    ///
    /// # Safety
    /// The arguments are those of a hook, for a line event.
    pub(super) unsafe fn report(&self, state: *mut ffi::lua_State, frame: *mut ffi::lua_Debug) {
        // SAFETY: LuaJIT gives a hook a valid frame and room on the stack. In lua.h, the frame's position `i_ci` is
        // the int after `short_src`, whose size is a multiple of an int's. Nothing is borrowed while Lua runs.
        unsafe {
            let place = (state, (&raw const (*frame).short_src).add(1).cast::<c_int>().read());
            let line = (*frame).currentline;
            let is_return = self.follow(place, line);
            if self.wanted.borrow().as_ref().is_some_and(|lines| !lines.contains(&line)) {
                return;
            }
            ffi::lua_getinfo(state, c"S".as_ptr(), frame);
            let is_built_in = (*frame).linedefined < 0;
            if is_built_in || CStr::from_ptr((*frame).source).to_bytes().starts_with(ENGINE_CHUNK.as_bytes()) {
                return;
            }
            self.note(place, line);
            let standing = match self.anchor.get() {
                None => c"returned",
                Some(anchor) if anchor == place => c"same",
                Some(_) => c"other",
            };
            let top = ffi::lua_gettop(state);
            ffi::lua_getfield(state, ffi::LUA_REGISTRYINDEX, LISTENER.as_ptr());
            ffi::lua_pushnumber(state, line.into());
            ffi::lua_pushboolean(state, is_return.into());
            ffi::lua_pushstring(state, standing.as_ptr());
            // The listener fails only where the stack is nearly full, which is no reason for the game to.
            ffi::lua_pcall(state, 3, 0, 0);
            ffi::lua_settop(state, top);
        }
    }
}
