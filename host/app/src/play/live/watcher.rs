//! The system's notices about a game's folders, as paths in the game.
//!
//! Folders are watched rather than files, since saving by rename would end a file's watch. Of a
//! mounted folder, only the subfolders that the game has read from are watched in depth, so a build
//! folder or `.git` beside them costs nothing. The folder above it is watched to see it replaced.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use neap_core::vfs::{self, MountedFolder};
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

pub(super) struct Watcher {
    system: RecommendedWatcher,
    notices: Receiver<(Instant, notify::Result<notify::Event>)>,
    mounts: Vec<MountedFolder>,
    /// The folders that are to be watched, and whether each is.
    wanted: BTreeMap<PathBuf, (RecursiveMode, bool)>,
}

impl Watcher {
    pub fn new() -> notify::Result<Self> {
        let (sender, notices) = mpsc::channel();
        // Without the mask, reading a file to reload it would be a notice too.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let system = RecommendedWatcher::new(move |notice| _ = sender.send((Instant::now(), notice)), config)?;
        Ok(Self { system, notices, mounts: Vec::new(), wanted: BTreeMap::new() })
    }

    /// Sees to it that changes to `paths` are noticed. True if that took a new watch, so that some may have been missed.
    pub fn cover(&mut self, mounts: Vec<MountedFolder>, paths: &[String]) -> notify::Result<bool> {
        let resolved = |mount: MountedFolder| {
            // macOS reports real paths, whatever was asked for.
            MountedFolder { folder: mount.folder.canonicalize().unwrap_or(mount.folder), ..mount }
        };
        let count = self.wanted.len();
        for mount in mounts.into_iter().map(resolved) {
            let below = |path: &str| match mount.at.as_str() {
                "" => Some(path.to_owned()),
                at => Some(path.strip_prefix(at)?.strip_prefix('/')?.to_owned()),
            };
            for folder in [mount.folder.parent(), Some(&mount.folder)].into_iter().flatten() {
                self.wanted.entry(folder.into()).or_insert((RecursiveMode::NonRecursive, false));
            }
            for rest in paths.iter().filter_map(|path| below(path)) {
                if let Some((top, _)) = rest.split_once('/') {
                    let watch = self.wanted.entry(mount.folder.join(top)).or_insert((RecursiveMode::Recursive, false));
                    *watch = (RecursiveMode::Recursive, *watch == (RecursiveMode::Recursive, true));
                }
            }
            if !self.mounts.contains(&mount) {
                self.mounts.push(mount);
            }
        }
        self.watch_wanted().map(|()| self.wanted.len() > count)
    }

    fn watch_wanted(&mut self) -> notify::Result<()> {
        let mut outcome = Ok(());
        for (folder, (mode, is_watched)) in self.wanted.iter_mut().filter(|(_, (_, is_watched))| !is_watched) {
            match self.system.watch(folder, *mode) {
                Ok(()) => *is_watched = true,
                Err(error) if matches!(error.kind, notify::ErrorKind::MaxFilesWatch) => outcome = Err(error),
                // It is not there yet, or not ours to read, as the folder above a game's may be.
                Err(_) => {}
            }
        }
        outcome
    }

    /// Adds the files and folders that may have changed to `dirty`, where `""` is everything. Gives the
    /// time of the last notice about any.
    pub fn drain(&mut self, dirty: &mut BTreeSet<String>) -> Option<Instant> {
        let (mut latest, mut has_lost_watch) = (None, false);
        while let Ok((time, notice)) = self.notices.try_recv() {
            let folders = || self.mounts.iter().map(|mount| mount.folder.clone()).collect();
            for path in notice.ok().filter(|event| !event.need_rescan()).map_or_else(folders, |event| event.paths) {
                for in_game in self.mounts.iter().filter_map(|mount| path_in_game(mount, &path)) {
                    dirty.insert(in_game);
                    latest = Some(time);
                }
                // A watch follows the folder that it was put on, and not its name.
                let is_top = self.wanted.contains_key(&path);
                for (folder, (_, is_watched)) in self.wanted.iter_mut().filter(|_| is_top) {
                    if folder.starts_with(&path) {
                        let _ = self.system.unwatch(folder);
                        (*is_watched, has_lost_watch) = (false, true);
                    }
                }
            }
        }
        if has_lost_watch {
            // Running out of watches has been reported when they were first set.
            let _ = self.watch_wanted();
        }
        latest
    }
}

fn path_in_game(mount: &MountedFolder, path: &Path) -> Option<String> {
    let names = path.strip_prefix(&mount.folder).ok()?.iter().map(|name| name.to_str());
    let names: Option<Vec<&str>> =
        [Some(mount.at.as_str()).filter(|at| !at.is_empty())].into_iter().flatten().map(Some).chain(names).collect();
    vfs::normalize(&names?.join("/")).ok()
}
