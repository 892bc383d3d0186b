//! Encryption. The nonce is a keyed hash of what is encrypted, so the same input always gives the same bytes.

use std::fmt;
use std::path::Path;

use chacha20poly1305::aead::AeadInOut;
use chacha20poly1305::{KeyInit, XChaCha20Poly1305, XNonce};
use serde::{Deserialize, Serialize};

use crate::{Hash, PackError};

/// Nothing slows down guessing, so a secret must be long.
const MIN_CHARACTERS: usize = 16;
const MAX_FILE_BYTES: u64 = 4096;

/// What a pack is encrypted with.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(#[serde(with = "hex")] [u8; 32]);

impl Secret {
    /// The secret that `text` spells, without the white space around it.
    pub fn new(text: &str) -> Result<Self, PackError> {
        if text.trim().chars().count() < MIN_CHARACTERS {
            return Err(PackError::Usage(format!("a secret is at least {MIN_CHARACTERS} characters long")));
        }
        Ok(Self(blake3::derive_key("neap pack 1 secret", text.trim().as_bytes())))
    }

    /// The secret in a text file.
    pub fn read(file: &Path) -> Result<Self, PackError> {
        let refuse =
            |why: &dyn fmt::Display| PackError::Usage(format!("cannot use the secret in {}: {why}", file.display()));
        let bytes = crate::reader::read_small(file, MAX_FILE_BYTES).map_err(|error| refuse(&error))?;
        Self::new(&neap_core::text::decode(&bytes).map_err(|error| refuse(&error))?).map_err(|error| refuse(&error))
    }

    pub(crate) fn check(&self) -> Hash {
        Hash(blake3::derive_key("neap pack 1 check", &self.0))
    }

    fn cipher(&self) -> XChaCha20Poly1305 {
        XChaCha20Poly1305::new(&blake3::derive_key("neap pack 1 cipher", &self.0).into())
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Secret(..)")
    }
}

/// Hashes contents. With a secret it is keyed, so that a hash does not confirm a guess at them.
pub(crate) fn hasher(secret: Option<&Secret>) -> blake3::Hasher {
    let keyed = |secret: &Secret| blake3::Hasher::new_keyed(&blake3::derive_key("neap pack 1 hash", &secret.0));
    secret.map_or_else(blake3::Hasher::new, keyed)
}

/// Gives the digest of `bytes`, and encrypts them if there is a secret.
pub(crate) fn store(secret: Option<&Secret>, bytes: &mut Vec<u8>) -> Hash {
    let digest = hasher(secret).update(bytes).finalize().into();
    if let Some(secret) = secret {
        let sealed = secret.cipher().encrypt_in_place(&nonce(&digest), b"", bytes);
        sealed.expect("no file is as large as the cipher's limit");
    }
    digest
}

/// Undoes [`store`], and says whether the bytes are those that were stored.
pub(crate) fn restore(secret: Option<&Secret>, digest: &Hash, bytes: &mut Vec<u8>) -> bool {
    match secret {
        Some(secret) => secret.cipher().decrypt_in_place(&nonce(digest), b"", bytes).is_ok(),
        None => Hash::of(bytes) == *digest,
    }
}

fn nonce(digest: &Hash) -> XNonce {
    std::array::from_fn::<u8, 24, _>(|index| digest.0[index]).into()
}
