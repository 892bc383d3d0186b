//! `neap run --debug`.

use std::path::Path;
use std::rc::Rc;

use neap_core::log::{Level, Log};
use neap_devtools::Server;

use crate::Error;

/// Starts the server, and says how to reach it.
pub(super) fn listen(port: u16, folder: Option<&Path>, log: &Log) -> Result<Rc<Server>, Error> {
    let server = Server::listen(port, folder)
        .map_err(|error| Error::Usage(format!("cannot listen for a debugger on port {port}: {error}")))?;
    if let Err(error) = server.leave_note() {
        log.write(Level::Warn, format_args!("cannot leave the token for editors in .neap/debug.json: {error}"));
    }
    log.write(Level::Info, format_args!("debug server on {}, token {}", server.address(), server.token()));
    Ok(Rc::new(server))
}
