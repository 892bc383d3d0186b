//! Ctrl-C, and the system's other ways to ask a program to end.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use neap_core::log::{Level, Log};

/// Signals this close together are one request: `timeout` and some shells signal a process and then its group.
const SAME_REQUEST: Duration = Duration::from_secs(1);
/// What a shell reports for a process that Ctrl-C killed.
const KILLED_STATUS: i32 = 130;

/// A flag that the first request to end sets. A later request ends the process at once, as a script may be stuck.
pub(super) fn listen(log: &Log) -> Arc<AtomicBool> {
    let stop = Arc::new(AtomicBool::new(false));
    let (flag, mut first) = (stop.clone(), None);
    let installed = ctrlc::set_handler(move || {
        if first.get_or_insert_with(Instant::now).elapsed() > SAME_REQUEST {
            std::process::exit(KILLED_STATUS);
        }
        flag.store(true, Ordering::Relaxed);
    });
    if let Err(error) = installed {
        log.write(Level::Warn, format_args!("Ctrl-C will end the game without its destroyed hooks: {error}"));
    }
    stop
}
