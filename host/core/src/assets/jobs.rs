//! Reading and decoding files on other threads.
//!
//! A job's result is a `OnceLock`. Whichever thread comes first fills it and any other waits, so a load that cannot
//! wait never repeats the work. Only those who want a job keep it alive: one that they all drop is skipped.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::thread;

use rustc_hash::FxHashMap;

use super::recipe::{Made, Recipe};
use crate::vfs::{Layout, Vfs};

const MAX_WORKERS: usize = 4;
/// As much as a main thread has, so that a deeply nested file decodes the same on either.
const STACK_BYTES: usize = 8 << 20;

pub(super) struct Job {
    recipe: Recipe,
    vfs: Vfs,
    /// The mounts, and the number of edits there had been, when it was asked for.
    asked_at: (Layout, u64),
    made: OnceLock<Made>,
}

impl Job {
    pub fn result(&self) -> Option<&Made> {
        self.made.get()
    }

    /// Does the work on this thread, or waits for the one that is doing it.
    pub fn finish(&self) -> &Made {
        self.made.get_or_init(|| self.recipe.make(&self.vfs))
    }
}

#[derive(Default)]
pub(super) struct Jobs {
    by_path: FxHashMap<String, Weak<Job>>,
    /// The threads start with the first job, and end when this is dropped.
    queue: Option<Sender<Weak<Job>>>,
    /// The number of the latest edit of each file that was edited while there were jobs.
    edits: FxHashMap<String, u64>,
    edit_count: u64,
}

impl Jobs {
    /// The job that makes the asset at `path`, which is queued unless there is one.
    pub fn start(&mut self, path: &str, recipe: Recipe, vfs: &Vfs) -> Arc<Job> {
        if let Some(job) = self.current(path, vfs) {
            return job;
        }
        let asked_at = (vfs.layout(), self.edit_count);
        let job = Arc::new(Job { recipe, vfs: vfs.clone(), asked_at, made: OnceLock::new() });
        self.by_path.insert(path.into(), Arc::downgrade(&job));
        // This fails only if the system gave no thread at all.
        if self.queue.get_or_insert_with(start_workers).send(Arc::downgrade(&job)).is_err() {
            job.finish();
        }
        job
    }

    /// What the job for `path` makes. None if there is no job, or if it has read a file that is no longer the one.
    pub fn finish(&self, path: &str, vfs: &Vfs) -> Option<Made> {
        let job = self.current(path, vfs)?;
        let made = job.finish();
        (!self.is_outdated(&job, vfs)).then(|| made.clone())
    }

    /// A file has other contents than a job may have read.
    pub fn note_edit(&mut self, path: String) {
        if !self.by_path.is_empty() {
            self.edit_count += 1;
            self.edits.insert(path, self.edit_count);
        }
    }

    /// Forgets the jobs that nobody wants.
    pub fn tidy(&mut self) {
        if !self.by_path.is_empty() {
            self.by_path.retain(|_, job| job.strong_count() > 0);
            if self.by_path.is_empty() {
                (self.by_path, self.edits) = Default::default();
            }
        }
    }

    /// The job for `path`, unless it is known to have read a file that is no longer the one.
    pub fn current(&self, path: &str, vfs: &Vfs) -> Option<Arc<Job>> {
        self.by_path.get(path)?.upgrade().filter(|job| !self.is_outdated(job, vfs))
    }

    fn is_outdated(&self, job: &Job, vfs: &Vfs) -> bool {
        let (layout, edit_count) = &job.asked_at;
        job.result().is_some_and(|Made { sources, .. }| {
            sources.files().any(|file| self.edits.get(file).is_some_and(|edit| edit > edit_count))
                || *layout != vfs.layout() && sources.are_covered()
        })
    }
}

fn start_workers() -> Sender<Weak<Job>> {
    let (sender, receiver) = mpsc::channel();
    let receiver = Arc::new(Mutex::new(receiver));
    // One core is left to the game.
    let count = thread::available_parallelism().map_or(1, |cores| cores.get() - 1).clamp(1, MAX_WORKERS);
    for _ in 0..count {
        let receiver = receiver.clone();
        let _ = thread::Builder::new().name("neap-load".into()).stack_size(STACK_BYTES).spawn(move || work(&receiver));
    }
    sender
}

fn work(queue: &Mutex<Receiver<Weak<Job>>>) {
    let next = || queue.lock().ok()?.recv().ok();
    for job in std::iter::from_fn(next).filter_map(|job| job.upgrade()) {
        job.finish();
    }
}
