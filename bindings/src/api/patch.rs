//! Patch jobs, which join the store of patches to the HTTP client.

use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use neap_core::transfer::News;
use neap_net::http::{self, Client, Failure, Request};
use neap_pack::patch::{Answer, Cause, Job, POINTER_FILE, PatchError, Server, Store};
use serde::Deserialize;

use super::http::Reach;
use crate::Host;
use crate::declare::Reply;
use crate::declare::plain::Plain;

const MAX_RETRIES: f64 = 100.0;
const FIRST_PAUSE: Duration = Duration::from_millis(250);

/// Where a job goes, and how hard it tries.
#[derive(Deserialize)]
struct Origin {
    url: Option<String>,
    retries: f64,
    reach: Reach,
}

/// A published folder behind a URL.
struct Web {
    client: Client,
    timeout: Duration,
    url: String,
}

impl Web {
    fn request(&self, path: &str, from: u64) -> Result<Request, http::Mistake> {
        let (folder, query) = self.url.split_at(self.url.find('?').unwrap_or(self.url.len()));
        let request = Request::new("GET", &format!("{}/{path}{query}", folder.trim_end_matches('/')))?;
        // Ranges and hashes are of the file's own bytes.
        let request = request.header("Accept-Encoding", b"identity")?;
        match (path, from) {
            (POINTER_FILE, _) => request.header("Cache-Control", b"no-cache"),
            (_, 0) => Ok(request),
            _ => request.header("Range", format!("bytes={from}-").as_bytes()),
        }
    }
}

impl Server for Web {
    fn get(&self, path: &str, from: u64) -> Result<Answer, PatchError> {
        let request = self.request(path, from).map_err(|mistake| Cause::Server.error(mistake))?;
        // A bundle may take any time while its bytes keep coming. The pointer is small.
        let limit = (path == POINTER_FILE).then_some(self.timeout);
        let mut stream = self.client.open(&request, limit).map_err(translate)?;
        let (status, first_byte) = (stream.status, stream.first_byte());
        let body = move |buffer: &mut [u8]| {
            stream.read(buffer).map_err(|error| error.downcast().map_or_else(|it| Cause::Network.error(it), translate))
        };
        Ok(Answer { status, first_byte, body: Box::new(body) })
    }
}

fn translate(failure: Failure) -> PatchError {
    let cause = match failure.cause {
        http::Cause::Network => Cause::Network,
        http::Cause::Timeout => Cause::Timeout,
        http::Cause::Tls => Cause::Tls,
        http::Cause::Redirect | http::Cause::TooLarge => Cause::Server,
    };
    cause.error(failure)
}

fn as_news(outcome: Result<News, PatchError>) -> News {
    outcome.unwrap_or_else(|error| News::Failed { message: error.message, cause: error.cause.name().into() })
}

fn store(host: &Host) -> Result<Arc<Store>, PatchError> {
    host.patches.clone().map_err(|why| Cause::Unavailable.error(format_args!("this game takes no patches: {why}")))
}

/// Queues `work` on the server at `origin`.
fn start(
    host: &mut Host,
    origin: Origin,
    work: impl FnOnce(&Store, &Job) -> Result<News, PatchError> + Send + 'static,
) -> Reply<u32> {
    if !(0.0..=MAX_RETRIES).contains(&origin.retries) {
        refuse!("neap.patch.check: 'retries' must be from 0 to {MAX_RETRIES}, not {}", origin.retries);
    }
    let (store, (client, timeout)) = (store(host), origin.reach.client(host, "neap.patch.check")?);
    match &origin.url {
        Some(url) => drop(Request::new("GET", url).or_else(|mistake| refuse!("neap.patch.check: {mistake}"))?),
        None if store.is_ok() => refuse!("neap.patch.check: give a 'url', here or under [patch] in game.toml"),
        None => {}
    }
    let server = Web { client: client.clone(), timeout, url: origin.url.unwrap_or_default() };
    let cancelled = Arc::new(AtomicBool::new(false));
    let (retries, cancel) = (origin.retries as u32, cancelled.clone());
    let run = move |progress: &AtomicU64| {
        let job = Job { server: &server, retries, pause: FIRST_PAUSE, cancelled: &cancelled, progress };
        as_news(store.and_then(|store| work(&store, &job)))
    };
    host.transfers.add(run, move || {
        cancel.store(true, Ordering::Relaxed);
        client.cancel();
    })
}

natives!(
    /// The version that is playing, the one that was shipped, and the URL in game.toml.
    fn settings(host: &mut Host) -> Reply<(String, String, Option<String>)> {
        let config = &host.world.config;
        let shipped = host.patches.as_ref().map_or(&*config.version, |store| store.shipped_version());
        Ok((config.version.clone(), shipped.into(), config.patch.url.clone()))
    }

    /// Queues a check for an update, and gives its job's number.
    fn check(host: &mut Host, origin: Plain<Origin>, again: bool) -> Reply<u32> {
        start(host, origin.0, move |store, job| store.check(job, again))
    }

    /// Queues the download of what a check found.
    fn download(host: &mut Host, origin: Plain<Origin>, release: String, size: f64) -> Reply<u32> {
        start(host, origin.0, move |store, job| store.download(job, &release, size as u64).map(News::NextVersion))
    }

    /// Ends the game after this frame, and asks for it to be started again.
    fn restart(host: &mut Host) -> Reply {
        host.wants_restart |= host.world.exit_code.is_none();
        host.world.exit_code.get_or_insert(0);
        Ok(())
    }

    /// Queues a rollback.
    fn roll_back(host: &mut Host) -> Reply<u32> {
        let store = store(host);
        host.transfers.add(|_: &_| as_news(store.and_then(|store| store.roll_back()).map(News::NextVersion)), || {})
    }
);
