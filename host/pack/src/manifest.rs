//! The manifest: what a pack is, which bundles it has, and which files are in each.

use std::fmt;
use std::io::{self, Read};

use neap_core::{text, vfs};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::{BundleReader, PackError, Settings};

/// The manifest's name in a pack's folder.
pub const MANIFEST_FILE: &str = "manifest.json";
/// The largest manifest, which has room for about a million files.
pub const MAX_MANIFEST_BYTES: u64 = 64 << 20;

pub(crate) const FORMAT: &str = "neap-pack";
pub(crate) const BUNDLE_ENDING: &str = ".bundle";
const VERSION: u32 = 1;
/// Far above real use, and small enough that the sizes of all bundles add up without overflow.
const MAX_BUNDLE_BYTES: u64 = 1 << 40;

/// A BLAKE3 hash, written as 64 hexadecimal digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Hash(#[serde(with = "hex")] pub [u8; 32]);

impl Hash {
    /// The hash of `bytes`.
    pub fn of(bytes: &[u8]) -> Self {
        blake3::hash(bytes).into()
    }

    /// The hash of all that `reader` gives.
    pub fn of_reader(reader: impl Read) -> io::Result<Self> {
        Ok(blake3::Hasher::new().update_reader(reader)?.finalize().into())
    }
}

impl From<blake3::Hash> for Hash {
    fn from(hash: blake3::Hash) -> Self {
        Self(hash.into())
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&hex::encode(self.0))
    }
}

/// All that is known of a pack without opening a bundle.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    /// Always `"neap-pack"`.
    pub format: String,
    /// Of the format.
    pub version: u32,
    /// The version of the Neap that wrote it.
    pub engine: String,
    /// The game's id, which is safe as a file name.
    pub id: String,
    /// The game's title. With the id, it stands in for the name of the folder that the game was packed from.
    pub title: String,
    /// The game's own version.
    pub game_version: String,
    /// Present if the bundles are encrypted. It tells the right secret from a wrong one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret_check: Option<Hash>,
    /// Its game.toml, if it has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settings: Option<Settings>,
    /// Sorted by name.
    pub bundles: Vec<Bundle>,
}

/// One bundle, as the manifest describes it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bundle {
    /// What the rules and other bundles call it.
    pub name: String,
    /// Its file's name: lower-case ASCII letters, digits, `-`, `_` and `.`, ending in `.bundle`.
    pub file: String,
    /// Of the whole file.
    pub hash: Hash,
    /// Of the whole file, in bytes.
    pub size: u64,
    /// The hash of its index, which has a hash of each file. So a little reading shows whether a file is this bundle.
    pub index: Hash,
    /// A hash of what it was made from, by which the packer knows that it need not be made again.
    pub inputs: Hash,
    /// The names of the other bundles that its files need. They may form circles.
    pub dependencies: Vec<String>,
    /// The paths of its files, in the order of its index.
    pub files: Vec<String>,
}

impl Bundle {
    /// Its name from when the packer has written it until the new manifest is in place.
    pub(crate) fn staged_file(&self) -> String {
        format!("{}.staged", self.hash)
    }
}

/// The part that every version has.
#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u32,
}

impl Manifest {
    /// A manifest with no bundles.
    pub fn new(id: &str, title: &str, game_version: &str) -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            engine: env!("CARGO_PKG_VERSION").into(),
            id: id.into(),
            title: title.into(),
            game_version: game_version.into(),
            secret_check: None,
            settings: None,
            bundles: Vec::new(),
        }
    }

    /// The manifest that `reader` has, if it has one.
    pub fn read(reader: &dyn BundleReader) -> Result<Option<Self>, PackError> {
        let failed = |error| refuse(format_args!("cannot be read: {error}"));
        let Some(size) = reader.size(MANIFEST_FILE).map_err(failed)? else { return Ok(None) };
        check_size(size)?;
        let mut bytes = vec![0; size as usize];
        reader.read_at(MANIFEST_FILE, 0, &mut bytes).map_err(failed)?;
        Self::parse(&bytes).map(Some)
    }

    /// Reads a manifest, and checks that every name in it is safe to use.
    pub fn parse(bytes: &[u8]) -> Result<Self, PackError> {
        check_size(bytes.len() as u64)?;
        let text = text::decode(bytes).map_err(damaged)?;
        let parsed = serde_json::from_str::<Self>(&text);
        let Heading { format, version } = match &parsed {
            Ok(manifest) => Heading { format: manifest.format.clone(), version: manifest.version },
            Err(_) => serde_json::from_str(&text).map_err(damaged)?,
        };
        if format != FORMAT {
            return Err(refuse("is not the manifest of a Neap pack"));
        }
        if version != VERSION {
            return Err(refuse(format_args!("has version {version} of the format, and this Neap reads {VERSION}")));
        }
        let manifest = parsed.map_err(damaged)?;
        manifest.check().map_err(damaged)?;
        Ok(manifest)
    }

    /// The version of the format that `bytes` have, if they are a manifest of a later one than this Neap's.
    pub(crate) fn newer_version(bytes: &[u8]) -> Option<u32> {
        let Heading { format, version } = serde_json::from_str(&text::decode(bytes).ok()?).ok()?;
        (format == FORMAT && version > VERSION).then_some(version)
    }

    /// The file's contents. The same manifest always gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = serde_json::to_vec_pretty(self).expect("a manifest is only strings, numbers and lists");
        bytes.push(b'\n');
        bytes
    }

    fn check(&self) -> Result<(), String> {
        if let Some(problem) = vfs::why_not_portable(&self.id) {
            return Err(format!("the id {:?} is not valid: {problem}", self.id));
        }
        let (mut names, mut files) = (FxHashSet::default(), FxHashSet::default());
        for Bundle { name, file, size, .. } in &self.bundles {
            if !is_bundle_file_name(file) {
                return Err(format!("{file:?} is not a valid name for a bundle's file"));
            }
            if !names.insert(name) || !files.insert(file) {
                return Err(format!("it has the bundle {name:?} twice"));
            }
            if *size > MAX_BUNDLE_BYTES {
                return Err(format!("the bundle {name:?} is larger than 1 TiB"));
            }
        }
        for bundle in &self.bundles {
            if let Some(missing) = bundle.dependencies.iter().find(|name| !names.contains(name)) {
                return Err(format!("the bundle {:?} depends on {missing:?}, which it lacks", bundle.name));
            }
            let is_bad = |path: &&String| path.is_empty() || vfs::normalize(path).as_ref() != Ok(path);
            if let Some(path) = bundle.files.iter().find(is_bad) {
                return Err(format!("{path:?} is not a valid path"));
            }
        }
        Ok(())
    }
}

/// Whether `character` may be in the name of a bundle's file. These mean the same on every disk and in a URL.
pub(crate) fn is_file_name_character(character: char) -> bool {
    matches!(character, 'a'..='z' | '0'..='9' | '-' | '_' | '.')
}

fn is_bundle_file_name(name: &str) -> bool {
    name.ends_with(BUNDLE_ENDING)
        && !name.starts_with('.')
        && name.chars().all(is_file_name_character)
        && vfs::why_not_portable(name).is_none()
}

fn check_size(bytes: u64) -> Result<(), PackError> {
    let too_large = || refuse(format_args!("is larger than {} MiB", MAX_MANIFEST_BYTES >> 20));
    if bytes > MAX_MANIFEST_BYTES { Err(too_large()) } else { Ok(()) }
}

fn refuse(why: impl fmt::Display) -> PackError {
    PackError::Content(format!("{MANIFEST_FILE} {why}"))
}

pub(crate) fn damaged(why: impl fmt::Display) -> PackError {
    refuse(format_args!("is damaged: {why}"))
}
