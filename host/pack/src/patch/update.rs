//! Asking a server for a newer version, and installing it.

use std::fs::{self, File, TryLockError};
use std::sync::atomic::Ordering;
use std::sync::{self, Arc, Mutex, MutexGuard};
use std::time::Duration;

use neap_core::transfer::{News, Update};

use super::fetch::part_of;
use super::release::{MAX_POINTER_BYTES, POINTER_FILE, Release, published_path};
use super::state::{self, DOWNLOAD_LOCK, State};
use super::version::Version;
use super::{Cause, Job, PatchError, Store, config_of, lock, replace};
use crate::{Bundle, MAX_MANIFEST_BYTES, Manifest};

/// Bundles that are fetched at once, so that many small ones do not each cost a round trip.
const CONNECTIONS: usize = 4;
const LOCK_PAUSE: Duration = Duration::from_millis(20);

impl Store {
    /// Gives [`News::Update`] or [`News::NoUpdate`], and writes nothing. A version that was rolled back is offered only
    /// if it is asked for `again`.
    pub fn check(&self, job: &Job, again: bool) -> Result<News, PatchError> {
        let release = self.admit(&job.read(POINTER_FILE, MAX_POINTER_BYTES)?)?;
        let (state, version) = (self.state(), release.statement.game_version.clone());
        if let Some(why) = self.why_not_newer(&release, &state) {
            return Ok(News::NoUpdate(why));
        }
        let rolled_back = state.rolled_back.and_then(|text| Version::parse(&text).ok());
        if !again && rolled_back.as_ref() == Some(&release.version) {
            return Ok(News::NoUpdate(format!("version {version} was rolled back")));
        }
        let (manifest, _) = self.fetch_manifest(job, &release)?;
        let missing = self.missing(&manifest);
        let (size, bundles) = (self.bytes_left(&missing), missing.len());
        Ok(News::Update(Update { version, notes: release.statement.notes, size, bundles, release: release.text }))
    }

    /// Downloads the `release` and `size` that a check gave, and makes it the version that the next start plays, which
    /// it gives. Until its last step nothing that is installed changes.
    pub fn download(&self, job: &Job, release: &str, size: u64) -> Result<String, PatchError> {
        let release = self.admit(release.as_bytes())?;
        self.prepare()?;
        let _lock = self.lock_downloads(job)?;
        let state = self.state();
        if self.newest(&state).0 == release.version {
            return Ok(self.newest(&state).1);
        }
        let require_newer = |state: &State| {
            self.why_not_newer(&release, state).map_or(Ok(()), |why| Err(Cause::Incompatible.error(why)))
        };
        require_newer(&state)?;
        let (manifest, manifest_bytes) = self.fetch_manifest(job, &release)?;
        let missing = self.missing(&manifest);
        job.progress.store(size.saturating_sub(self.bytes_left(&missing)), Ordering::Relaxed);

        let install = || {
            replace(&self.path_of(release.statement.manifest), &manifest_bytes)?;
            self.change(|state| Ok(state.unfinished.replace(release.text.clone())))?;
            self.fetch_bundles(job, &missing)?;
            let config = self.pack_of(manifest.clone()).and_then(|pack| config_of(&pack));
            config.map_err(|why| Cause::Incompatible.error(format_args!("the new version cannot be played: {why}")))?;
            job.wait(Duration::ZERO)?;
            self.change(|state| {
                require_newer(state)?;
                // A version that has never started is not one to roll back to.
                let previous = state.installed.get(usize::from(state.on_trial)).cloned();
                state.installed = std::iter::once(release.text.clone()).chain(previous).collect();
                (state.on_trial, state.unfinished, state.rolled_back) = (true, None, None);
                Ok(release.statement.game_version.clone())
            })
        };
        install().inspect_err(|error| {
            // The game needs the room for its saves.
            for path in missing.iter().filter(|_| error.cause == Cause::Disk).map(|bundle| self.path_of(bundle.hash)) {
                let _ = (fs::remove_file(part_of(&path)), fs::remove_file(path));
            }
        })
    }

    fn why_not_newer(&self, release: &Release, state: &State) -> Option<String> {
        let ((version, ours), theirs) = (self.newest(state), &release.statement.game_version);
        match release.version.cmp(&version) {
            std::cmp::Ordering::Less => Some(format!("the server has version {theirs}, which is older than {ours}")),
            std::cmp::Ordering::Equal => Some(format!("version {ours} is the newest")),
            std::cmp::Ordering::Greater => None,
        }
    }

    fn fetch_manifest(&self, job: &Job, release: &Release) -> Result<(Manifest, Arc<Vec<u8>>), PatchError> {
        let (hash, size) = (release.statement.manifest, release.statement.manifest_size);
        let mut bytes = lock(&self.fetched).clone();
        if crate::Hash::of(&bytes) != hash {
            bytes = Arc::new(job.read(&published_path(hash), size.min(MAX_MANIFEST_BYTES))?);
            *lock(&self.fetched) = bytes.clone();
        }
        Ok((self.manifest(release, &bytes)?, bytes))
    }

    fn bytes_left(&self, bundles: &[&Bundle]) -> u64 {
        let stored = |bundle: &Bundle| part_of(&self.path_of(bundle.hash)).metadata().map_or(0, |part| part.len());
        bundles.iter().map(|bundle| bundle.size.saturating_sub(stored(bundle))).sum()
    }

    /// Waits for this game's other downloads, since one that was just paused may still be ending. It fails while
    /// another process has one.
    fn lock_downloads(&self, job: &Job) -> Result<(File, MutexGuard<'_, ()>), PatchError> {
        let turn = loop {
            match self.downloading.try_lock() {
                Ok(turn) => break turn,
                Err(sync::TryLockError::Poisoned(poisoned)) => break poisoned.into_inner(),
                Err(sync::TryLockError::WouldBlock) => job.wait(LOCK_PAUSE)?,
            }
        };
        let file = state::lock_file(&self.folder, DOWNLOAD_LOCK)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(Cause::Busy.error("another copy of this game is downloading")),
            // The file is closed first.
            _ => Ok((file, turn)),
        }
    }

    /// After a failure the bundles that have begun are finished, and no others begin.
    fn fetch_bundles(&self, job: &Job, bundles: &[&Bundle]) -> Result<(), PatchError> {
        let queue = Mutex::new((bundles.iter(), Ok(())));
        let next = || match &mut *lock(&queue) {
            (waiting, Ok(())) => waiting.next(),
            (_, Err(_)) => None,
        };
        std::thread::scope(|scope| {
            for _ in 0..CONNECTIONS.min(bundles.len()) {
                scope.spawn(|| {
                    while let Some(bundle) = next() {
                        let outcome = job.download(bundle.hash, bundle.size, &self.path_of(bundle.hash));
                        let mut queue = lock(&queue);
                        queue.1 = queue.1.clone().and(outcome);
                    }
                });
            }
        });
        lock(&queue).1.clone()
    }
}
