//! The HTTP requests and patch jobs of one game, each on a thread of its own.
//!
//! A script only queues a job. It starts when whoever builds the next `FrameInput` calls [`Transfers::gather`], so a
//! run whose input comes from elsewhere opens no socket.

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use neap_core::transfer::{News, Report};

use crate::declare::Reply;

/// Further jobs wait for their turn.
const MAX_RUNNING: usize = 32;
const MAX_WAITING: usize = 1024;

/// Blocks until it has its news. It may store the bytes that it has so far.
type Work = Box<dyn FnOnce(&AtomicU64) -> News + Send>;
/// Makes the work end soon.
type Interrupt = Box<dyn FnOnce()>;

struct Running {
    job: u32,
    interrupt: Option<Interrupt>,
    progress: Arc<AtomicU64>,
    /// The progress that the game knows of.
    reported: u64,
    news: Receiver<News>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.interrupt.take().into_iter().for_each(|interrupt| interrupt());
    }
}

/// A game's jobs. Dropping this interrupts them, and does not wait.
#[derive(Default)]
pub struct Transfers {
    last_job: u32,
    waiting: VecDeque<(u32, Work, Interrupt)>,
    running: Vec<Running>,
    /// The jobs that were running at this point of a recorded run.
    pretended: Vec<u32>,
}

impl Transfers {
    /// Queues a job, and gives its number.
    pub(crate) fn add(
        &mut self,
        work: impl FnOnce(&AtomicU64) -> News + Send + 'static,
        interrupt: impl FnOnce() + 'static,
    ) -> Reply<u32> {
        if self.waiting.len() == MAX_WAITING {
            refuse!("{MAX_WAITING} requests are already waiting for their turn");
        }
        self.last_job = self.last_job.wrapping_add(1);
        self.waiting.push_back((self.last_job, Box::new(work), Box::new(interrupt)));
        Ok(self.last_job)
    }

    /// Drops a job that is waiting. One that is running is interrupted, and still reports how it ended.
    pub(crate) fn cancel(&mut self, job: u32) {
        self.waiting.retain(|(other, ..)| *other != job);
        let running = self.running.iter_mut().find(|running| running.job == job);
        running.and_then(|running| running.interrupt.take()).into_iter().for_each(|interrupt| interrupt());
    }

    /// In place of [`gather`](Self::gather) in a replay: goes on as if that had given `reports`, and starts nothing.
    pub(crate) fn pretend(&mut self, reports: &[Report]) {
        let has_ended = |job| reports.iter().any(|it| it.job == job && !matches!(it.news, News::Progress(_)));
        self.pretended.retain(|&job| !has_ended(job));
        let room = MAX_RUNNING.saturating_sub(self.pretended.len()).min(self.waiting.len());
        self.pretended.extend(self.waiting.drain(..room).map(|(job, ..)| job).filter(|&job| !has_ended(job)));
    }

    /// Starts the jobs whose turn it is, and gives what has happened since the last call, oldest job first.
    pub fn gather(&mut self) -> Vec<Report> {
        // The server has had these requests once, and must not get them again.
        let abandon = |job| Report { job, news: failed("it was only replayed") };
        let mut reports: Vec<Report> = self.pretended.drain(..).map(abandon).collect();
        self.running.retain_mut(|running| {
            let (job, ending) = (running.job, running.news.try_recv().ok());
            let progress = running.progress.load(Ordering::Relaxed);
            if progress != std::mem::replace(&mut running.reported, progress) {
                reports.push(Report { job, news: News::Progress(progress) });
            }
            let goes_on = ending.is_none();
            reports.extend(ending.map(|news| Report { job, news }));
            goes_on
        });
        while self.running.len() < MAX_RUNNING
            && let Some((job, work, interrupt)) = self.waiting.pop_front()
        {
            let ((sender, news), progress) = (mpsc::channel(), Arc::new(AtomicU64::new(0)));
            let running = Running { job, interrupt: Some(interrupt), progress: progress.clone(), reported: 0, news };
            let started = thread::Builder::new().name("neap-transfer".into()).spawn(move || {
                let news = panic::catch_unwind(AssertUnwindSafe(|| work(&progress)));
                // Nobody listens once the game has ended.
                let _ = sender.send(news.unwrap_or_else(|_| failed("internal error in the engine; please report it")));
            });
            match started {
                Ok(_) => self.running.push(running),
                Err(error) => reports.push(Report { job, news: failed(&format!("cannot start a thread: {error}")) }),
            }
        }
        reports
    }
}

fn failed(message: &str) -> News {
    News::Failed { message: message.into(), cause: "network".into() }
}
