//! An exported game's `user/crash.log`, which a player can send to its author.

use std::backtrace::Backtrace;
use std::env::consts::{ARCH, OS};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use neap_core::door::SystemDoor;
use neap_core::log::{Level, Log, LogFile};
use neap_core::vfs::Vfs;
use neap_pack::Manifest;

const FILE: &str = "user/crash.log";
const MAX_BYTES: usize = 1 << 20;
const KEPT_FILES: u32 = 2;

/// A log on standard error whose errors also go to the crash log, as every panic does from now on.
pub(super) fn keep_log(user_dir: &Path, manifest: &Manifest) -> Log {
    let engine = env!("CARGO_PKG_VERSION");
    let heading = format!("{} {} as shipped, Neap {engine}, {OS} {ARCH}", manifest.id, manifest.game_version);
    let vfs = Vfs::new(Arc::new(SystemDoor::new(user_dir)));
    // A run without errors leaves no file.
    let crashes = Arc::new(LazyLock::new(move || {
        let crashes = Log::new(|_, _| {});
        crashes.set_file(LogFile::open(vfs, FILE, MAX_BYTES, KEPT_FILES).ok());
        crashes.record(Level::Info, &heading);
        crashes
    }));
    let (for_panics, print_panic) = (crashes.clone(), std::panic::take_hook());
    std::panic::set_hook(Box::new(move |panic| {
        print_panic(panic);
        for_panics.record(Level::Fatal, &format!("the engine {panic}\n{}", Backtrace::force_capture()));
    }));
    let stderr = Log::stderr();
    Log::new(move |level, message| {
        stderr.write(level, message);
        if level >= Level::Error {
            crashes.record(level, message);
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_on_any_thread_reaches_the_file() {
        let user_dir = tempfile::tempdir().unwrap();
        let usual = std::panic::take_hook();
        keep_log(user_dir.path(), &Manifest::new("bats", "Bats", "1.2.0")).write(Level::Warn, "only a warning");
        assert!(std::thread::spawn(|| panic!("out of wings")).join().is_err());
        std::panic::set_hook(usual);
        let text = std::fs::read_to_string(user_dir.path().join("crash.log")).unwrap();
        assert!(text.contains("info: bats 1.2.0 as shipped, Neap "), "{text}");
        assert!(text.contains("fatal: the engine panicked at ") && text.contains("\n  out of wings\n"), "{text}");
        assert!(!text.contains("only a warning"));
    }
}
