//! `neap test`: the game's specs, each on a host of its own.

use std::path::Path;
use std::sync::Arc;

use neap_bindings::{Fault, spec};
use neap_core::door::MemoryDoor;

use super::FAULT;
use crate::Error;
use crate::game::{self, Game};

pub(super) fn test(folder: &Path, filter: Option<&str>) -> Result<u8, Error> {
    let (game, files) = (Game::open(folder)?, game::files(folder, Arc::new(MemoryDoor::new()))?);
    let new_host = || game.host(Arc::new(MemoryDoor::new())).map_err(Fault::new);
    let summary = spec::run(&files, &new_host, filter, &mut std::io::stdout()).map_err(Error::game)?;
    Ok(if summary.failed == 0 { 0 } else { FAULT })
}
