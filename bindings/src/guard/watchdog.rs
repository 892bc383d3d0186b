//! The thread that notices a script that does not return.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use mlua::ffi;
use neap_core::log::{Level, Log};

/// The watchdog counts its own looks rather than reading a clock, so a suspended process is not late.
const LOOKS_PER_LIMIT: u32 = 20;

/// What the game's thread tells the watchdog. Only that thread writes the counters.
#[derive(Debug, Default)]
pub struct Pulse {
    /// Changes whenever the clock starts afresh; odd while scripts run.
    run: AtomicU64,
    /// Odd inside a native that may block.
    native_call: AtomicU64,
    is_excused: AtomicBool,
    /// The run that was found to be too long.
    late_run: AtomicU64,
}

fn advance(counter: &AtomicU64, is_odd: bool) {
    counter.store(((counter.load(Relaxed) | 1) + 1) | u64::from(is_odd), Relaxed);
}

impl Pulse {
    pub(super) fn set_running(&self, is_running: bool) {
        advance(&self.run, is_running);
    }

    /// Starts the clock afresh, and forgives a run that was too long.
    pub fn beat(&self) {
        advance(&self.run, self.run.load(Relaxed) % 2 == 1);
    }

    /// Runs a native. If it blocks, as on a full pipe, the script is not to blame.
    pub fn native<R>(&self, call: impl FnOnce() -> R) -> R {
        advance(&self.native_call, true);
        let result = call();
        advance(&self.native_call, false);
        self.is_excused.store(false, Relaxed);
        result
    }

    /// Stops the clock for the rest of the running plain native, as for a load.
    pub fn excuse(&self) {
        self.is_excused.store(true, Relaxed);
    }

    pub(super) fn is_overtime(&self) -> bool {
        let run = self.run.load(Relaxed);
        run % 2 == 1 && self.late_run.load(Relaxed) == run
    }
}

/// Dropping it ends the thread.
pub(super) struct Watchdog {
    stop: mpsc::Sender<()>,
    thread: Option<JoinHandle<()>>,
}

impl Watchdog {
    pub fn start(state: *mut ffi::lua_State, limit_seconds: f64, pulse: Arc<Pulse>, log: Log) -> io::Result<Self> {
        let (stop, stopped) = mpsc::channel();
        let state = AtomicPtr::new(state);
        let between_looks = Duration::from_secs_f64(limit_seconds) / LOOKS_PER_LIMIT;
        let watch = move || {
            let (mut last_run, mut last_call, mut looks) = (0, 0, 0);
            while stopped.recv_timeout(between_looks) == Err(RecvTimeoutError::Timeout) {
                let (run, call) = (pulse.run.load(Relaxed), pulse.native_call.load(Relaxed));
                let is_waiting = pulse.is_excused.load(Relaxed) || (call % 2 == 1 && call == last_call);
                looks = if run == last_run && run % 2 == 1 { looks + u32::from(!is_waiting) } else { 0 };
                (last_run, last_call) = (run, call);
                if looks >= 2 * LOOKS_PER_LIMIT {
                    let message = format_args!(
                        "a script has run for twice its limit of {limit_seconds} s and cannot be stopped, \
                         as in a string pattern that backtracks (limits.watchdog_seconds in game.toml)"
                    );
                    log.write(Level::Fatal, message);
                    std::process::exit(1);
                } else if looks >= LOOKS_PER_LIMIT {
                    pulse.late_run.store(run, Relaxed);
                    // SAFETY: the guard joins this thread before it lets go of the state.
                    unsafe { super::arm(state.load(Relaxed)) };
                }
            }
        };
        Ok(Self { stop, thread: Some(thread::Builder::new().name("watchdog".into()).spawn(watch)?) })
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // Either fails only if the thread has ended already.
        let _ = self.stop.send(());
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
