//! Starting this program again, so that it plays a patch.

use std::process::Command;

use crate::Error;

/// Where a process can become another, this returns only with a failure, and a launcher sees one unbroken run.
pub(super) fn relaunch() -> Result<(), Error> {
    let failed = |error| Error::Device(format!("cannot start the game again: {error}"));
    let mut command = Command::new(std::env::current_exe().map_err(failed)?);
    command.args(std::env::args_os().skip(1));
    #[cfg(unix)]
    let started = Err(std::os::unix::process::CommandExt::exec(&mut command));
    #[cfg(not(unix))]
    let started = command.spawn().map(drop);
    started.map_err(failed)
}
