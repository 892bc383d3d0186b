//! The virtual file system: one tree of paths over folders, zips, memory and the player's own files.
//!
//! Sources are mounted in order, at the root or at a top-level folder, and the latest that has a
//! path serves it. `user/` is apart from them: it is the only writable folder, no mount can cover
//! it, and everything in it passes through the [`Door`].

mod archive;
mod error;
mod folder;
mod game_folder;
mod memory;
mod path;
mod source;
mod spelling;
mod tree;

use std::io::{self, Cursor};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

pub use archive::{MAX_ZIP_ENTRIES, ZipSource};
pub use error::VfsError;
pub use folder::FolderSource;
pub use game_folder::GameFolder;
pub use memory::MemorySource;
pub use path::{MAX_NAME_BYTES, MAX_PATH_BYTES, normalize, why_not_portable};
pub use source::{Entry, MAX_FILE_BYTES, Source};

use crate::door::Door;

/// The most mounts at one time.
pub const MAX_MOUNTS: usize = 4096;

/// Where the engine keeps patches in the player's folder. A game can neither see it nor write there.
pub const PATCH_FOLDER: &str = ".patches";

const USER: &str = "user";

/// A game's files. Clones share their mounts.
#[derive(Clone)]
pub struct Vfs {
    door: Arc<dyn Door>,
    user: Mount,
    /// Earliest first. Replaced whole, so that no lock is held while a source works.
    mounts: Arc<Mutex<Arc<[Mount]>>>,
    observer: Arc<OnceLock<Box<Observer>>>,
}

type Observer = dyn Fn(&str, Option<&[u8]>) + Send + Sync;

#[derive(Clone)]
struct Mount {
    /// Where it appears: `""` or one name.
    at: String,
    source: Arc<dyn Source>,
    /// The folder of `source` that appears there.
    base: String,
    /// The path given to [`Vfs::mount_path`], by which mounting it again replaces it.
    origin: Option<String>,
}

impl Mount {
    /// The source's own path for `path`, if this mount covers it.
    fn translate(&self, path: &str) -> Option<String> {
        path::inside(path, &self.at).map(|rest| path::join(&self.base, rest))
    }
}

/// A path as one mount has it.
struct Found {
    source: Arc<dyn Source>,
    path: String,
    entry: Entry,
}

/// A real folder behind a mount.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct MountedFolder {
    /// Where its files appear: `""` for the root, or a top-level folder.
    pub at: String,
    /// The folder, as an absolute path.
    pub folder: PathBuf,
}

impl Vfs {
    /// A tree with nothing but `user/`, which `door` serves.
    pub fn new(door: Arc<dyn Door>) -> Self {
        let source = Arc::new(UserFiles(door.clone()));
        let user = Mount { at: USER.into(), source, base: String::new(), origin: None };
        Self { door, user, mounts: Arc::default(), observer: Arc::default() }
    }

    /// The door behind `user/`, which also has the clocks.
    pub fn door(&self) -> &Arc<dyn Door> {
        &self.door
    }

    /// Mounts `source` over the earlier ones. `at` is `""` for the root, or a top-level folder.
    pub fn mount(&self, source: impl Source + 'static, at: &str) -> Result<(), VfsError> {
        self.mount_shared(Arc::new(source), at)
    }

    /// The same for a source that other trees have too.
    pub fn mount_shared(&self, source: Arc<dyn Source>, at: &str) -> Result<(), VfsError> {
        self.add(vec![(source, String::new())], mount_point(at)?, None)
    }

    /// Mounts a zip or a folder that is itself in this tree. Doing so again moves it to the top.
    pub fn mount_path(&self, path: &str, at: &str) -> Result<(), VfsError> {
        let (path, at) = (normalize(path)?, mount_point(at)?);
        let sources: Vec<(Arc<dyn Source>, String)> = if self.require(&path)? == Entry::File {
            let zip = ZipSource::new(Cursor::new(self.read(&path)?));
            vec![(Arc::new(zip.map_err(|error| VfsError::failed("mount", &path, error))?), String::new())]
        } else {
            self.folders_at(&path)?.into_iter().rev().map(|found| (found.source, found.path)).collect()
        };
        self.add(sources, at, Some(path))
    }

    fn add(&self, sources: Vec<(Arc<dyn Source>, String)>, at: String, origin: Option<String>) -> Result<(), VfsError> {
        let mut mounts = lock(&self.mounts);
        let kept = mounts.iter().filter(|old| origin.is_none() || old.origin != origin || old.at != at).cloned();
        let added =
            sources.into_iter().map(|(source, base)| Mount { at: at.clone(), source, base, origin: origin.clone() });
        let all: Arc<[Mount]> = kept.chain(added).collect();
        if all.len() > MAX_MOUNTS {
            let cause = format!("there are already {MAX_MOUNTS} mounts");
            return Err(VfsError::failed("mount", origin.as_ref().unwrap_or(&at), cause));
        }
        *mounts = all;
        Ok(())
    }

    /// The real folders behind the mounts, earliest first, for watching. `user/` is not among them.
    pub fn folders(&self) -> Vec<MountedFolder> {
        let real = |mount: &Mount| {
            let mut folder = mount.source.folder()?.to_path_buf();
            folder.extend(path::names(&mount.base));
            Some(MountedFolder { at: mount.at.clone(), folder })
        };
        lock(&self.mounts).iter().filter_map(real).collect()
    }

    /// What is at `path`, if anything. A name in the wrong case is not there.
    pub fn entry(&self, path: &str) -> Result<Option<Entry>, VfsError> {
        Ok(self.find(&normalize(path)?).next().transpose()?.map(|found| found.entry))
    }

    /// Whether a file or a folder is at `path`.
    pub fn exists(&self, path: &str) -> Result<bool, VfsError> {
        Ok(self.entry(path)?.is_some())
    }

    /// The contents of a file.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, VfsError> {
        let path = normalize(path)?;
        let bytes = self.read_normalized(&path);
        if let Some(observer) = self.observer.get().filter(|_| path::inside(&path, USER).is_none()) {
            observer(&path, bytes.as_deref().ok());
        }
        bytes
    }

    fn read_normalized(&self, path: &str) -> Result<Vec<u8>, VfsError> {
        let found = self.find(path).next().ok_or_else(|| self.missing(path))??;
        if found.entry == Entry::Folder {
            return Err(VfsError::failed("read", path, "it is a folder"));
        }
        found.source.read(&found.path).map_err(|error| VfsError::from_io("read", path, error))
    }

    /// Tells `observer` the path of every read outside `user/`, and what it gave. Only the first observer is kept.
    pub fn observe_reads(&self, observer: impl Fn(&str, Option<&[u8]>) + Send + Sync + 'static) {
        self.observer.get_or_init(|| Box::new(observer));
    }

    /// The names in a folder, from every mount that has it, sorted by their bytes.
    pub fn list(&self, path: &str) -> Result<Vec<String>, VfsError> {
        let path = normalize(path)?;
        if !path.is_empty() && self.require(&path)? == Entry::File {
            return Err(VfsError::failed("list", &path, "it is a file"));
        }
        self.merged_names(&path)
    }

    /// Creates or replaces a file under `user/`, with the folders above it. A failure leaves the old contents.
    pub fn write(&self, path: &str, bytes: &[u8]) -> Result<(), VfsError> {
        let path = normalize(path)?;
        let within_user = writable(&path)?;
        if let Some(problem) = path::names(within_user).find_map(why_not_portable) {
            return Err(VfsError::bad_path(&path, problem));
        }
        self.check_case(&path)?;
        if self.entry(&path)? == Some(Entry::Folder) {
            return Err(VfsError::failed("write", &path, "it is a folder"));
        }
        source::check_size(bytes.len() as u64)
            .and_then(|()| self.door.write(within_user, bytes))
            .map_err(|error| VfsError::from_io("write", &path, error))
    }

    /// Adds to the end of a file under `user/`, which is created if need be. Gives its new length.
    pub fn append(&self, path: &str, bytes: &[u8]) -> Result<u64, VfsError> {
        let path = normalize(path)?;
        match self.door.append(writable(&path)?, bytes) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                self.write(&path, bytes).map(|()| bytes.len() as u64)
            }
            length => length.map_err(|error| VfsError::from_io("write", &path, error)),
        }
    }

    /// Gives a file under `user/` another name in its folder, in place of any file that has it.
    pub(crate) fn rename(&self, from: &str, to: &str) -> Result<(), VfsError> {
        let (from, to) = (normalize(from)?, normalize(to)?);
        self.door.rename(writable(&from)?, writable(&to)?).map_err(|error| VfsError::from_io("rename", &from, error))
    }

    /// Removes a file or an empty folder under `user/`.
    pub fn remove(&self, path: &str) -> Result<(), VfsError> {
        let path = normalize(path)?;
        let within_user = writable(&path)?;
        self.require(&path)?;
        self.door.remove(within_user).map_err(|error| VfsError::from_io("remove", &path, error))
    }

    /// The mounts as they are now.
    pub fn layout(&self) -> Layout {
        Layout(lock(&self.mounts).clone())
    }

    /// Which file serves `path` now. It compares unequal once another mount covers the path.
    pub fn provider(&self, path: &str) -> Option<Provider> {
        self.find(path).next()?.ok().map(|found| Provider(found.source, found.path))
    }

    /// What serves the normalised `path` now: the path that a script mounted, `"user"`, or else `"game"`.
    pub fn origin(&self, path: &str) -> Option<String> {
        let Provider(source, own_path) = self.provider(path)?;
        if path::inside(path, USER).is_some() {
            return Some(USER.into());
        }
        let mounts = lock(&self.mounts);
        let serves =
            |mount: &&Mount| Arc::ptr_eq(&mount.source, &source) && mount.translate(path).as_ref() == Some(&own_path);
        mounts.iter().rfind(serves).map(|mount| mount.origin.clone().unwrap_or_else(|| "game".into()))
    }

    /// The bundle of a pack that serves the normalised `path` now, if one does.
    pub fn bundle(&self, path: &str) -> Option<String> {
        self.provider(path).and_then(|Provider(source, own_path)| source.bundle(&own_path))
    }

    fn require(&self, path: &str) -> Result<Entry, VfsError> {
        self.entry(path)?.ok_or_else(|| self.missing(path))
    }

    /// A normalised `path` in each mount that has it, latest first.
    fn find<'a>(&self, path: &'a str) -> impl Iterator<Item = Result<Found, VfsError>> + use<'a> {
        let in_user = path::inside(path, USER).is_some();
        let mounts = if in_user { Arc::from([self.user.clone()]) } else { lock(&self.mounts).clone() };
        (0..mounts.len()).rev().filter_map(move |index| {
            let mount = &mounts[index];
            let own_path = mount.translate(path)?;
            let entry = mount.source.entry(&own_path).transpose()?;
            let found = entry.map(|entry| Found { source: mount.source.clone(), path: own_path, entry });
            Some(found.map_err(|error| VfsError::from_io("read", path, error)))
        })
    }

    fn folders_at(&self, path: &str) -> Result<Vec<Found>, VfsError> {
        self.find(path).filter(|found| !matches!(found, Ok(Found { entry: Entry::File, .. }))).collect()
    }

    fn merged_names(&self, path: &str) -> Result<Vec<String>, VfsError> {
        let mut names = Vec::new();
        if path.is_empty() {
            names.push(USER.into());
            names.extend(lock(&self.mounts).iter().map(|mount| mount.at.clone()).filter(|at| !at.is_empty()));
        }
        for found in self.folders_at(path)? {
            names.extend(found.source.list(&found.path).map_err(|error| VfsError::from_io("list", path, error))?);
        }
        // What is listed can be opened, so a name that no path can spell is left out.
        names.retain(|name| normalize(&path::join(path, name)).is_ok());
        names.sort_unstable();
        names.dedup();
        Ok(names)
    }
}

/// The mounts at one moment. It compares unequal once there has been another.
pub struct Layout(Arc<[Mount]>);

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// One file of one source.
#[derive(Clone)]
pub struct Provider(Arc<dyn Source>, String);

impl PartialEq for Provider {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) && self.1 == other.1
    }
}

/// The door's files as a source. Its root exists before anything has been written.
struct UserFiles(Arc<dyn Door>);

impl Source for UserFiles {
    fn entry(&self, path: &str) -> io::Result<Option<Entry>> {
        match path {
            "" => Ok(Some(Entry::Folder)),
            _ if is_in_patch_folder(path) => Ok(None),
            _ => self.0.entry(path),
        }
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0.read(path)
    }

    fn list(&self, path: &str) -> io::Result<Vec<String>> {
        match self.0.list(path) {
            Err(error) if path.is_empty() && error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            Ok(names) if path.is_empty() => Ok(names.into_iter().filter(|name| !is_in_patch_folder(name)).collect()),
            names => names,
        }
    }
}

fn mount_point(at: &str) -> Result<String, VfsError> {
    let at = if at == "/" { String::new() } else { normalize(at)? };
    if at.contains('/') {
        return Err(VfsError::bad_path(&at, "a source is mounted at the root or at a top-level folder"));
    }
    if at == USER {
        return Err(VfsError::bad_path(&at, "nothing can be mounted over the player's own files"));
    }
    Ok(at)
}

/// The part of `path` below `user/`.
fn writable(path: &str) -> Result<&str, VfsError> {
    match path::inside(path, USER) {
        Some(rest) if is_in_patch_folder(rest) => Err(VfsError::bad_path(path, "the engine keeps patches there")),
        Some(rest) if !rest.is_empty() => Ok(rest),
        _ => Err(VfsError::ReadOnly(path.into())),
    }
}

/// `path` is relative to `user/`. Letter case is ignored, as the disk may ignore it.
fn is_in_patch_folder(path: &str) -> bool {
    path::names(path).next().is_some_and(|name| name.to_uppercase().eq_ignore_ascii_case(PATCH_FOLDER))
}

/// No lock here guards data that a panic could leave half changed, so poison is ignored.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests;
