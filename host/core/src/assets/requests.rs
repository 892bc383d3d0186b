//! Loading in the background, in such a way that a game cannot tell how fast the threads were.
//!
//! A request has an asset and all that it needs decoded by [`Jobs`](super::jobs::Jobs), and keeps the results aside.
//! Between frames, [`Assets::poll`] says how far each has come, and that enters the next frame as part of its
//! [`FrameInput`](crate::door::FrameInput). Told that a request is finished, the asker loads the asset in the ordinary
//! way, which finds the work done, and closes the request. A replay polls nothing: it tells the same things in the
//! same frames, and the ordinary load waits for whatever is not done.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::jobs::Job;
use super::recipe::Form;
use super::{AssetError, AssetId, Assets};
use crate::vfs;

/// The most requests that are open at one time.
pub const MAX_REQUESTS: usize = 100_000;
/// The most that is told of a request that is not finished.
const NEARLY: f64 = 0.999;

/// How far a request has come.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LoadProgress {
    /// What [`Assets::request`] gave.
    pub request: u32,
    /// Above what was told before. At 1 the request is finished, whether or not its files were good.
    pub fraction: f64,
}

#[derive(Default)]
pub(super) struct Requests {
    open: BTreeMap<u32, Request>,
    last: u32,
    is_real_time: bool,
    /// The most frames of delay, and the dice that choose them.
    delay: Option<(u32, fastrand::Rng)>,
}

#[derive(Default)]
struct Request {
    /// The asset's path, if it was not in memory when it was asked for.
    absent: Option<String>,
    /// Each has a share of the whole. An asset divides its own evenly between itself and what it turns out to need.
    steps: Vec<(Step, f64)>,
    seen: FxHashSet<String>,
    done: f64,
    told: f64,
    frames_of_delay: u32,
    /// What it keeps in memory.
    jobs: Vec<Arc<Job>>,
    borrowed: Vec<AssetId>,
}

enum Step {
    Decoding(Arc<Job>),
    /// With the paths of what it needs.
    Ready(Vec<String>),
}

impl Assets {
    /// Begins to decode the asset at `path`, and what it needs, in the background. Requests are numbered from 1.
    pub fn request(&mut self, path: &str) -> Result<u32, AssetError> {
        let path = vfs::normalize(path)?;
        if self.requests.open.len() == MAX_REQUESTS {
            let cause = format!("{MAX_REQUESTS} files are already loading");
            return Err(AssetError::Undecodable { path, cause });
        }
        let mut request = Request {
            absent: self.in_memory(&path).is_none().then(|| path.clone()),
            frames_of_delay: self.requests.delay.as_mut().map_or(0, |(most, dice)| dice.u32(1..=*most)),
            seen: [path.clone()].into_iter().collect(),
            ..Request::default()
        };
        self.add_step(&mut request, &path, 1.0);
        self.requests.last = self.requests.last.wrapping_add(1);
        self.requests.open.insert(self.requests.last, request);
        Ok(self.requests.last)
    }

    /// Ends a request, finished or not. Work that has not begun, and that no other wants, is never done.
    pub fn close_request(&mut self, request: u32) {
        for id in self.requests.open.remove(&request).into_iter().flat_map(|request| request.borrowed) {
            self.update(id, |asset| asset.lent -= 1);
        }
    }

    /// Whether the asset at the normalised `path` is in memory, or a request has set about decoding it.
    pub fn is_at_hand(&self, path: &str) -> bool {
        self.in_memory(path).is_some() || self.jobs.current(path, &self.vfs).is_some()
    }

    /// In real time, [`poll`](Self::poll) tells what the threads have done so far. Otherwise, as at first, it waits for
    /// them, so that every run has the same frames.
    pub fn set_real_time(&mut self, is_real_time: bool) {
        self.requests.is_real_time = is_real_time;
    }

    /// Holds each later request back for 1 to `most` more polls, by dice that `seed` sets. 0 holds none back.
    pub fn set_delay(&mut self, most: u32, seed: u64) {
        self.requests.delay = (most > 0).then(|| (most, fastrand::Rng::with_seed(seed)));
    }

    /// The requests that have come further since the last call, oldest first. Call it once before each frame.
    pub fn poll(&mut self) -> Vec<LoadProgress> {
        let mut open = std::mem::take(&mut self.requests.open);
        let unfinished = open.iter_mut().filter(|(_, request)| request.told < 1.0);
        let news = unfinished.filter_map(|(&number, request)| {
            let fraction = self.advance(request).filter(|&fraction| fraction > request.told)?;
            request.told = fraction;
            Some(LoadProgress { request: number, fraction })
        });
        let news = news.collect();
        self.requests.open = open;
        news
    }

    /// How far it has come; none while it is only held back.
    fn advance(&mut self, request: &mut Request) -> Option<f64> {
        let mut waiting = Vec::new();
        while let Some((step, share)) = request.steps.pop() {
            let mut needs = match step {
                Step::Ready(needs) => needs,
                Step::Decoding(job) if self.requests.is_real_time && job.result().is_none() => {
                    waiting.push((Step::Decoding(job), share));
                    continue;
                }
                Step::Decoding(job) => job.finish().sources.needs().cloned().collect(),
            };
            needs.retain(|path| request.seen.insert(path.clone()));
            let share = share / (needs.len() + 1) as f64;
            request.done += share;
            needs.iter().for_each(|path| self.add_step(request, path, share));
        }
        request.steps = waiting;
        if !request.steps.is_empty() {
            return Some(request.done.min(NEARLY));
        }
        let was_loaded_meanwhile = request.absent.as_ref().is_some_and(|path| self.in_memory(path).is_some());
        if request.frames_of_delay == 0 || was_loaded_meanwhile {
            return Some(1.0);
        }
        request.frames_of_delay -= 1;
        None
    }

    fn add_step(&mut self, request: &mut Request, path: &str, share: f64) {
        let step = if let Some(id) = self.in_memory(path) {
            self.update(id, |asset| asset.lent += 1);
            request.borrowed.push(id);
            Step::Ready(self.asset(id).sources.needs().cloned().collect())
        } else {
            match self.recipe(path).filter(|recipe| recipe.form != Form::Defined) {
                Some(recipe) if recipe.form == Form::File => {
                    let job = self.jobs.start(path, recipe, &self.vfs);
                    request.jobs.push(job.clone());
                    Step::Decoding(job)
                }
                part => Step::Ready(part.map(|recipe| recipe.file).into_iter().collect()),
            }
        };
        request.steps.push((step, share));
    }

    fn in_memory(&self, path: &str) -> Option<AssetId> {
        self.ids.get(path).copied().filter(|&id| self.is_loaded(id))
    }
}
