//! A retake: a run's own recording, played under code that may have changed, so that the run can go on from a frame of it.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::entry::Entry;
use super::file::Recording;
use super::journal::Journal;
use super::lock;
use super::outline::Outline;
use super::tape::Tape;

#[derive(Default)]
pub(super) struct Retake {
    /// What the scene now gave at each recorded checksum.
    pub checksums: Vec<u64>,
    /// What has been noted or done by hand since it began.
    pub additions: Vec<Entry>,
}

impl Tape {
    /// What has been recorded into memory, or all of the recording that is being retaken.
    pub fn kept(&self) -> Option<Arc<Recording>> {
        let reel = lock(&self.reel);
        match &reel.playback {
            Some(playback) => Some(playback.recording.clone()),
            None => Recording::of(reel.journal.as_ref()?.kept().into()).ok().map(Arc::new),
        }
    }

    /// Shows `look` the outline of what is [kept](Self::kept).
    pub fn with_outline<R>(&self, look: impl FnOnce(&Outline) -> R) -> R {
        let reel = lock(&self.reel);
        let played = reel.playback.as_ref().map(|playback| &playback.recording.outline);
        look(played.or(reel.journal.as_ref().map(Journal::outline)).unwrap_or(&Outline::default()))
    }

    /// Makes a retake of the recording that has begun to play: the scene may differ from the recorded one.
    pub fn begin_retake(&self) {
        lock(&self.reel).retake = Some(Retake::default());
    }

    /// Whether it is playing a retake.
    pub fn is_retake(&self) -> bool {
        lock(&self.reel).retake.is_some()
    }

    /// Whether the retake has no next frame: it has played the last, or the game has been changed by hand.
    pub fn is_retake_over(&self) -> bool {
        let reel = lock(&self.reel);
        let is_changed = |retake: &Retake| retake.additions.iter().any(|entry| !matches!(entry, Entry::Note(_)));
        reel.retake.as_ref().is_some_and(is_changed)
            || reel.playback.as_ref().is_some_and(|playback| reel.frame >= playback.recording.frames)
    }

    /// Lets changes out again, and records on from what has been played. Call it just before
    /// [`stop_playing`](Self::stop_playing). If `file` cannot be written, it still records into memory.
    pub fn record_on(&self, file: Option<&Path>) -> io::Result<()> {
        let mut guard = lock(&self.reel);
        let reel = &mut *guard;
        let (Some(playback), Some(retake)) = (&reel.playback, reel.retake.take()) else { return Ok(()) };
        let (mut played, mut checksums) = (playback.played(), retake.checksums.into_iter());
        let entries = std::iter::from_fn(|| Entry::read(&mut played).ok()).filter_map(|entry| match entry {
            Entry::Checksum(_) => checksums.next().map(Entry::Checksum),
            entry => Some(entry),
        });
        let mut journal = Journal::new();
        entries.chain(retake.additions).for_each(|entry| journal.add(&entry));
        let written = file.map_or(Ok(()), |path| journal.write_to(path));
        (reel.journal, reel.is_sealed) = (Some(journal), false);
        written
    }
}
