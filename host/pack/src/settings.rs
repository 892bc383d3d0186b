//! game.toml, which lies in the manifest. Every release raises the version in it, and in a bundle it would add that
//! bundle to every download.

use std::io;

use serde::{Deserialize, Serialize};

use crate::{Hash, Secret, secret};

/// A game's game.toml, stored as a bundle stores a file that it does not compress.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    digest: Hash,
    #[serde(with = "hex")]
    bytes: Vec<u8>,
}

impl Settings {
    pub(crate) fn new(mut bytes: Vec<u8>, secret: Option<&Secret>) -> Self {
        Self { digest: secret::store(secret, &mut bytes), bytes }
    }

    /// The file's contents. `secret` is given only if the pack is encrypted.
    pub(crate) fn read(&self, secret: Option<&Secret>) -> io::Result<Vec<u8>> {
        let mut bytes = self.bytes.clone();
        let is_intact = secret::restore(secret, &self.digest, &mut bytes);
        let damaged = || crate::manifest::damaged("its settings differ from those that were packed");
        if is_intact { Ok(bytes) } else { Err(io::Error::other(damaged().to_string())) }
    }
}
