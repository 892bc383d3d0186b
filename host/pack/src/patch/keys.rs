//! The publisher's key.

use std::fmt::Display;
use std::fs::{self, OpenOptions};
use std::io::{ErrorKind, Write};
use std::path::Path;

use ed25519_dalek::SigningKey;
use hex::FromHex;
use neap_core::text;

use crate::PackError;

/// What the key follows in its file. The packer knows the file by it, under any name.
const PREFIX: &str = "NEAP-PRIVATE-KEY-1-";
const MAX_FILE_BYTES: u64 = 4096;

/// The Ed25519 key that signs a game's releases.
pub struct PrivateKey(pub(super) SigningKey);

impl PrivateKey {
    /// Makes a key in a new file that only its owner can read. A file that is there is never replaced.
    pub fn create(file: &Path) -> Result<Self, PackError> {
        let mut seed = [0; 32];
        getrandom::fill(&mut seed).map_err(|error| PackError::write(file, error))?;
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        file.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| PackError::write(file, error))?;
        let mut out = options.write(true).create_new(true).open(file).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => {
                PackError::Usage(format!("{} is already there, and a key never replaces a file", file.display()))
            }
            _ => PackError::write(file, error),
        })?;
        if let Err(error) = writeln!(out, "{PREFIX}{}", hex::encode(seed)).and_then(|()| out.sync_all()) {
            // Half a key would stand in the way of the next try.
            let _ = fs::remove_file(file);
            return Err(PackError::write(file, error));
        }
        Ok(Self(SigningKey::from_bytes(&seed)))
    }

    /// The key in a file that [`create`](Self::create) wrote.
    pub fn read(file: &Path) -> Result<Self, PackError> {
        let refuse = |why: &dyn Display| PackError::Usage(format!("cannot use the key in {}: {why}", file.display()));
        let bytes = crate::reader::read_small(file, MAX_FILE_BYTES).map_err(|error| refuse(&error))?;
        let text = text::decode(&bytes).map_err(|error| refuse(&error))?;
        let digits = text.trim_matches(|c: char| c.is_whitespace() || text::is_invisible(c)).strip_prefix(PREFIX);
        let seed = digits.and_then(|digits| <[u8; 32]>::from_hex(digits).ok());
        let wrong = || refuse(&format_args!("it must hold {PREFIX} and 64 digits, as `neap patch keygen` wrote it"));
        seed.map(|seed| Self(SigningKey::from_bytes(&seed))).ok_or_else(wrong)
    }

    /// The other half of the pair, as game.toml has it.
    pub fn public_key(&self) -> String {
        hex::encode(self.0.verifying_key().as_bytes())
    }
}
