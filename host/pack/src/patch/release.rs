//! A release: the signed statement that one manifest is one version of one game.

use ed25519_dalek::{Signature, Signer, VerifyingKey};
use neap_core::text;
use serde::{Deserialize, Serialize};

use super::version::Version;
use super::{Cause, PatchError, PrivateKey};
use crate::Hash;

/// The one file of a published folder that ever changes. It has the newest release.
pub const POINTER_FILE: &str = "latest.json";
pub(super) const MAX_POINTER_BYTES: u64 = 1 << 20;
/// Beside the pointer, the folder of all other files.
pub(super) const FILES_FOLDER: &str = "files";

const FORMAT: &str = "neap-release";
const VERSION: u32 = 1;
/// Signed before the statement, so that no signature made for another purpose is taken for a release's.
const CONTEXT: &str = "neap release 1\n";

/// A file's path in a published folder. Servers give `.bin` files as they are.
pub(super) fn published_path(hash: Hash) -> String {
    format!("{FILES_FOLDER}/{hash}.bin")
}

/// What is signed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Statement {
    pub id: String,
    pub game_version: String,
    /// The oldest shipped version that may take it.
    pub needs: Option<String>,
    pub notes: String,
    pub manifest: Hash,
    pub manifest_size: u64,
}

/// The statement is a string, so that its bytes outlast any change to the file's line ends.
#[derive(Serialize, Deserialize)]
struct Envelope {
    format: String,
    version: u32,
    #[serde(default)]
    statement: String,
    #[serde(default)]
    signature: String,
}

/// A release whose signature is good.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Release {
    pub statement: Statement,
    pub version: Version,
    /// The contents of its file.
    pub text: String,
}

impl Statement {
    /// The contents of a pointer file.
    pub fn sign(&self, key: &PrivateKey) -> String {
        let statement = serde_json::to_string(self).expect("a statement is only strings and numbers");
        let signature = hex::encode(key.0.sign(format!("{CONTEXT}{statement}").as_bytes()).to_bytes());
        let envelope = Envelope { format: FORMAT.into(), version: VERSION, statement, signature };
        serde_json::to_string_pretty(&envelope).expect("an envelope is only strings and numbers") + "\n"
    }
}

impl Release {
    /// Reads a pointer file. Nothing in its statement is looked at before the signature is known to be good.
    pub fn verify(bytes: &[u8], public_key: &[u8; 32]) -> Result<Self, PatchError> {
        let text = text::decode(bytes).unwrap_or_default();
        let envelope = serde_json::from_str::<Envelope>(&text).ok().filter(|envelope| envelope.format == FORMAT);
        let envelope = envelope.ok_or_else(|| Cause::Server.error(format_args!("{POINTER_FILE} is not a release")))?;
        if envelope.version != VERSION {
            let why =
                format!("the release has version {} of the format, and this game reads {VERSION}", envelope.version);
            return Err(Cause::Incompatible.error(why));
        }
        let signature = hex::decode(&envelope.signature).ok().and_then(|bytes| Signature::from_slice(&bytes).ok());
        let signed = format!("{CONTEXT}{}", envelope.statement);
        let pair = VerifyingKey::from_bytes(public_key).ok().zip(signature);
        if pair.is_none_or(|(key, signature)| key.verify_strict(signed.as_bytes(), &signature).is_err()) {
            return Err(Cause::Signature.error("the release is not signed with this game's key"));
        }
        let statement: Statement = serde_json::from_str(&envelope.statement)
            .map_err(|error| Cause::Incompatible.error(format_args!("the release cannot be read: {error}")))?;
        let version = Version::parse(&statement.game_version).map_err(|why| Cause::Incompatible.error(why))?;
        Ok(Self { statement, version, text: text.into() })
    }
}
