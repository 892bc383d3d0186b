//! Writing a plan into a folder, so that the folder holds a playable pack at every moment.
//!
//! New bundles are first written under staged names, which no earlier manifest looks for. Replacing the manifest then
//! switches to the new pack in one step, as a reader tries the staged name of a bundle that it cannot find. Only then
//! do the bundles take their own names, and those that the old manifest alone had are removed.
//!
//! Bundles are not flushed to the disk, which takes minutes for many small ones. Packing again mends what a power cut spoils.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use neap_core::config;
use neap_core::vfs::Vfs;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Plan, PlannedBundle};
use crate::bundle::{MAGIC, Writer};
use crate::manifest::{BUNDLE_ENDING, Bundle, FORMAT, Hash, MANIFEST_FILE, MAX_MANIFEST_BYTES, Manifest};
use crate::reader::read_small;
use crate::{Pack, PackError, Secret, Settings, secret};

/// The bundle that is being written, whose hash is not known yet.
const UNFINISHED: &str = "unfinished.staged";

/// Where and how a pack is written.
pub struct Output<'a> {
    /// It is created if need be. Files in it that are not a pack's are left alone.
    pub folder: &'a Path,
    /// Whether the name of a bundle's file has a part of its hash.
    pub hashed_names: bool,
    /// What to encrypt the bundles with.
    pub secret: Option<&'a Secret>,
}

/// What writing a plan did.
#[derive(Debug)]
pub struct Summary {
    /// As it is now in the folder.
    pub manifest: Manifest,
    /// How many bundles were there already.
    pub unchanged: usize,
}

impl Plan {
    /// Writes the bundles, and `manifest` with them in it. `advance` is told each time that more files are done.
    pub fn write(
        &self,
        vfs: &Vfs,
        mut manifest: Manifest,
        output: &Output,
        advance: &mut dyn FnMut(usize),
    ) -> Result<Summary, PackError> {
        let folder = output.folder;
        let _lock = claim(folder)?;
        let old = old_bundles(folder)?;
        settle(folder, &old)?;
        manifest.secret_check = output.secret.map(Secret::check);
        let settings = self.has_settings.then(|| vfs.read(config::FILE)).transpose().map_err(PackError::content)?;
        manifest.settings = settings.map(|bytes| Settings::new(bytes, output.secret));
        let staged = self.stage(vfs, &mut manifest, &old, output, advance);
        let unchanged = staged.inspect_err(|_| _ = settle(folder, &[]))?;
        settle(folder, &manifest.bundles)?;
        let kept: FxHashSet<&String> = manifest.bundles.iter().map(|bundle| &bundle.file).collect();
        for bundle in old.iter().filter(|bundle| !kept.contains(&bundle.file)) {
            remove(&folder.join(&bundle.file))?;
        }
        Ok(Summary { manifest, unchanged })
    }

    /// All up to the new manifest being in place. Gives the number of unchanged bundles.
    fn stage(
        &self,
        vfs: &Vfs,
        manifest: &mut Manifest,
        old: &[Bundle],
        output: &Output,
        advance: &mut dyn FnMut(usize),
    ) -> Result<usize, PackError> {
        let old_by_name: FxHashMap<&String, &Bundle> = old.iter().map(|bundle| (&bundle.name, bundle)).collect();
        let old_files: FxHashSet<&String> = old.iter().map(|bundle| &bundle.file).collect();
        let mut unchanged = 0;
        for planned in &self.bundles {
            let bundle = match old_by_name.get(&planned.name) {
                Some(&old) if planned.is_in_place(old, vfs, output)? => {
                    unchanged += 1;
                    advance(planned.files.len());
                    Bundle { dependencies: planned.dependencies.clone(), ..old.clone() }
                }
                _ => planned.write(vfs, output, advance)?,
            };
            let path = output.folder.join(&bundle.file);
            if !old_files.contains(&bundle.file) && path.symlink_metadata().is_ok() && !is_bundle(&path) {
                return Err(in_the_way(&path));
            }
            manifest.bundles.push(bundle);
        }
        let (path, bytes) = (output.folder.join(MANIFEST_FILE), manifest.to_bytes());
        // What could not be opened, being past a limit, must not replace what can.
        Pack::with_manifest(Manifest::parse(&bytes)?, Vec::new(), output.secret.cloned())?;
        if fs::read(&path).ok().as_ref() != Some(&bytes) {
            let written =
                AtomicWriteFile::open(&path).and_then(|mut file| file.write_all(&bytes).and_then(|()| file.commit()));
            written.map_err(|error| PackError::write(&path, error))?;
        }
        Ok(unchanged)
    }
}

impl PlannedBundle {
    fn file_name(&self, hash: Hash, output: &Output) -> String {
        let hash = if output.hashed_names { format!(".{hash:.16}") } else { String::new() };
        format!("{}{hash}{BUNDLE_ENDING}", self.stem)
    }

    /// Reads each file for `take`, and gives the hash of all that the bundle's bytes depend on.
    fn read_inputs(
        &self,
        vfs: &Vfs,
        secret: Option<&Secret>,
        mut take: impl FnMut(usize, Vec<u8>) -> Result<(), PackError>,
    ) -> Result<Hash, PackError> {
        let mut inputs = secret::hasher(secret);
        inputs.update(&zstd::zstd_safe::version_number().to_le_bytes());
        for (index, file) in self.files.iter().enumerate() {
            let bytes = vfs.read(&file.path).map_err(PackError::content)?;
            inputs.update(file.path.as_bytes()).update(&[0, file.may_compress.into()]);
            inputs.update(&(bytes.len() as u64).to_le_bytes()).update(&bytes);
            take(index, bytes)?;
        }
        Ok(inputs.finalize().into())
    }

    /// Whether `old` is what writing would give, and its file is undamaged.
    fn is_in_place(&self, old: &Bundle, vfs: &Vfs, output: &Output) -> Result<bool, PackError> {
        Ok(old.file == self.file_name(old.hash, output)
            && old.files.iter().eq(self.files.iter().map(|file| &file.path))
            && old.inputs == self.read_inputs(vfs, output.secret, |_, _| Ok(()))?
            && has_hash(&output.folder.join(&old.file), old.hash))
    }

    /// Writes the bundle under its staged name.
    fn write(&self, vfs: &Vfs, output: &Output, advance: &mut dyn FnMut(usize)) -> Result<Bundle, PackError> {
        let path = output.folder.join(UNFINISHED);
        let failed = |error| PackError::write(&output.folder.join(format!("{}{BUNDLE_ENDING}", self.stem)), error);
        let file = File::create(&path).map_err(failed)?;
        let mut writer = Writer::new(BufWriter::new(&file), output.secret).map_err(failed)?;
        let inputs = self.read_inputs(vfs, output.secret, |index, bytes| {
            advance(1);
            writer.add(&self.files[index].path, bytes, self.files[index].may_compress).map_err(failed)
        })?;
        let written = writer.finish().map_err(failed)?;
        drop(file);
        let bundle = Bundle {
            name: self.name.clone(),
            file: self.file_name(written.hash, output),
            hash: written.hash,
            size: written.size,
            index: written.index,
            inputs,
            dependencies: self.dependencies.clone(),
            files: self.files.iter().map(|file| file.path.clone()).collect(),
        };
        fs::rename(&path, output.folder.join(bundle.staged_file())).map_err(failed)?;
        Ok(bundle)
    }
}

/// Creates `folder`, and keeps other packers out of it while the result lives, where the system can lock a folder.
fn claim(folder: &Path) -> Result<Option<File>, PackError> {
    fs::create_dir_all(folder).map_err(|error| PackError::Usage(PackError::write(folder, error).to_string()))?;
    let lock = File::open(folder).ok();
    match lock.as_ref().map(File::try_lock) {
        Some(Err(fs::TryLockError::WouldBlock)) => Err(PackError::write(folder, "another Neap is packing into it")),
        _ => Ok(lock),
    }
}

/// The bundles of the pack that is in `folder`. It fails if the manifest's name is taken by something else, or by a
/// pack of a newer format, whose files this Neap cannot tell from others.
fn old_bundles(folder: &Path) -> Result<Vec<Bundle>, PackError> {
    let path = folder.join(MANIFEST_FILE);
    if path.symlink_metadata().is_err() {
        return Ok(Vec::new());
    }
    let bytes = path.is_file().then(|| read_small(&path, MAX_MANIFEST_BYTES).ok()).flatten();
    let bytes = bytes.ok_or_else(|| in_the_way(&path))?;
    if let Ok(manifest) = Manifest::parse(&bytes) {
        return Ok(manifest.bundles);
    }
    if let Some(version) = Manifest::newer_version(&bytes) {
        return Err(PackError::Usage(format!(
            "{} has version {version} of the format, which a newer Neap wrote; update Neap, or give another --out",
            path.display()
        )));
    }
    let is_damaged = bytes.is_empty() || String::from_utf8_lossy(&bytes).contains(&format!("\"{FORMAT}\""));
    if is_damaged { Ok(Vec::new()) } else { Err(in_the_way(&path)) }
}

/// Gives those of `bundles` that are staged their own names, and removes all other staged files.
fn settle(folder: &Path, bundles: &[Bundle]) -> Result<(), PackError> {
    let finals: FxHashMap<String, &String> =
        bundles.iter().map(|bundle| (bundle.staged_file(), &bundle.file)).collect();
    let entries = fs::read_dir(folder).and_then(|entries| entries.collect::<io::Result<Vec<_>>>());
    for entry in entries.map_err(|error| PackError::write(folder, error))? {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_hash = |stem: &str| stem.len() == 64 && stem.bytes().all(|digit| digit.is_ascii_hexdigit());
        if let Some(path) = finals.get(&name).map(|file| folder.join(file)) {
            fs::rename(entry.path(), &path).map_err(|error| PackError::write(&path, error))?;
        } else if name == UNFINISHED || name.strip_suffix(".staged").is_some_and(is_hash) {
            remove(&entry.path())?;
        }
    }
    Ok(())
}

fn remove(path: &Path) -> Result<(), PackError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(PackError::write(path, error)),
        _ => Ok(()),
    }
}

fn has_hash(path: &Path, hash: Hash) -> bool {
    path.is_file() && File::open(path).and_then(Hash::of_reader).is_ok_and(|found| found == hash)
}

fn is_bundle(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *MAGIC
}

pub(crate) fn in_the_way(path: &Path) -> PackError {
    PackError::Usage(format!(
        "{} is in the way, and Neap did not write it; move it, or give another --out",
        path.display()
    ))
}
