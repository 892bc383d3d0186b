//! Putting a signed version into a folder that a static server serves.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::release::{FILES_FOLDER, MAX_POINTER_BYTES, POINTER_FILE, Release, Statement, published_path};
use super::version::Version;
use super::{PrivateKey, config_of, replace};
use crate::{Bundle, BundleReader, Hash, Manifest, Pack, PackError};

const MAX_NOTES_BYTES: usize = 64 << 10;
const CHUNK_BYTES: u64 = 1 << 20;

/// What a release says beside its files.
#[derive(Debug, Clone)]
pub struct Details {
    /// In place of the pack's own.
    pub version: String,
    /// For the game to show.
    pub notes: String,
    /// The oldest shipped version that may take it. The release before it decides, if this does not.
    pub needs: Option<String>,
}

/// What was added to the folder.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Published {
    /// The bundles that it did not have.
    pub bundles: usize,
    /// Their size.
    pub bytes: u64,
}

/// Makes `pack` the newest release in `folder`. The pointer is written last, and no other file that is whole is ever
/// changed, so a server can serve the folder throughout. `on_bundle` is called after each bundle.
pub fn publish(
    pack: &Pack,
    key: &PrivateKey,
    details: Details,
    folder: &Path,
    mut on_bundle: impl FnMut(),
) -> Result<Published, PackError> {
    let manifest = Manifest { game_version: details.version, ..pack.manifest().clone() };
    let manifest_bytes = manifest.to_bytes();
    let public_key = key.0.verifying_key().to_bytes();
    if config_of(pack).map_err(PackError::Content)?.patch.public_key != Some(public_key) {
        let lines = format!("[patch]\npublic_key = \"{}\"", key.public_key());
        return Err(PackError::Usage(format!("this key signs for a game whose game.toml has:\n{lines}")));
    }
    let version = Version::parse(&manifest.game_version).map_err(PackError::Usage)?;
    if details.needs.as_deref().map(Version::parse).transpose().map_err(PackError::Usage)?.as_ref() >= Some(&version) {
        return Err(PackError::Usage(format!("the version that {} needs must be an older one", manifest.game_version)));
    }
    if details.notes.len() > MAX_NOTES_BYTES {
        return Err(PackError::Usage(format!("the notes have at most {MAX_NOTES_BYTES} bytes")));
    }
    let mut statement = Statement {
        id: manifest.id.clone(),
        game_version: manifest.game_version.clone(),
        needs: details.needs,
        notes: details.notes,
        manifest: Hash::of(&manifest_bytes),
        manifest_size: manifest_bytes.len() as u64,
    };
    if let Some(latest) = latest_in(folder, &public_key)? {
        check_succession(&latest, &statement, &version, folder)?;
        statement.needs = statement.needs.or(latest.statement.needs);
    }

    fs::create_dir_all(folder.join(FILES_FOLDER)).map_err(|error| PackError::write(folder, error))?;
    let mut published = Published::default();
    for bundle in &manifest.bundles {
        let path = folder.join(published_path(bundle.hash));
        if File::open(&path).and_then(Hash::of_reader).ok() != Some(bundle.hash) {
            copy(pack, bundle, &path)?;
            published = Published { bundles: published.bundles + 1, bytes: published.bytes + bundle.size };
        }
        on_bundle();
    }
    let pointer = statement.sign(key).into_bytes();
    for (name, bytes) in [(published_path(statement.manifest), manifest_bytes), (POINTER_FILE.into(), pointer)] {
        let path = folder.join(name);
        replace(&path, &bytes).map_err(|error| PackError::write(&path, error))?;
    }
    Ok(published)
}

fn latest_in(folder: &Path, public_key: &[u8; 32]) -> Result<Option<Release>, PackError> {
    let found = match crate::reader::read_small(&folder.join(POINTER_FILE), MAX_POINTER_BYTES) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) => Err(error.to_string()),
        Ok(bytes) => Release::verify(&bytes, public_key).map_err(|error| error.message),
    };
    found
        .map(Some)
        .map_err(|why| PackError::Usage(format!("cannot add to the releases in {}: {why}", folder.display())))
}

/// The same files may be published again, to change the notes or to mend the folder.
fn check_succession(latest: &Release, next: &Statement, version: &Version, folder: &Path) -> Result<(), PackError> {
    let (old, folder) = (&latest.statement, folder.display());
    if old.id != next.id {
        return Err(PackError::Usage(format!("{folder} has the releases of '{}', not of '{}'", old.id, next.id)));
    }
    if *version <= latest.version && old.manifest != next.manifest {
        let (old, next) = (&old.game_version, &next.game_version);
        let why = format!("{folder} has version {old}, so no player would take {next}; give a higher --version");
        return Err(PackError::Usage(why));
    }
    Ok(())
}

fn copy(pack: &Pack, bundle: &Bundle, path: &Path) -> Result<(), PackError> {
    let damaged = || PackError::Content(format!("the bundle {} is missing or damaged; pack again", bundle.file));
    let has_it = |reader: &&std::sync::Arc<dyn BundleReader>| reader.size(&bundle.file).ok() == Some(Some(bundle.size));
    let reader = pack.search_paths().iter().find(has_it).ok_or_else(damaged)?;
    let mut out = AtomicWriteFile::open(path).map_err(|error| PackError::write(path, error))?;
    let (mut hasher, mut chunk) = (blake3::Hasher::new(), Vec::new());
    while hasher.count() < bundle.size {
        chunk.resize((bundle.size - hasher.count()).min(CHUNK_BYTES) as usize, 0);
        reader.read_at(&bundle.file, hasher.count(), &mut chunk).map_err(|_| damaged())?;
        hasher.update(&chunk);
        out.write_all(&chunk).map_err(|error| PackError::write(path, error))?;
    }
    if Hash::from(hasher.finalize()) != bundle.hash {
        return Err(damaged());
    }
    out.commit().map_err(|error| PackError::write(path, error))
}
