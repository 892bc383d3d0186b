//! The sound device. Opening it and decoding streams both take time, so each has a thread, and neither
//! starts before something plays. They end when the [`Device`] is dropped.

use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use neap_core::log::{Level, Log};
use rodio::cpal::{self, BufferSize, ErrorKind};
use rodio::{DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink};

use crate::feed::{self, Feed, Output, RATE, STEREO};
use crate::mix::{Command, Mix};
use crate::stream::Pump;

/// Frames that the device is asked to buffer (21 ms).
const DEVICE_FRAMES: u32 = 1024;
/// How often an open device is checked, and how often a missing one is looked for.
const CHECK_EVERY: Duration = Duration::from_millis(100);
const RETRY_EVERY: Duration = Duration::from_secs(1);
/// How often streams are topped up.
const PUMP_EVERY: Duration = Duration::from_millis(20);

pub(crate) struct Device {
    log: Log,
    link: Option<Link>,
}

struct Link {
    /// None while there is no device.
    feed: Option<Feed>,
    /// A feed for each device after the first.
    feeds: Receiver<Feed>,
    pumps: Sender<Pump>,
    _lifeline: Sender<()>,
}

impl Device {
    pub fn new(log: Log) -> Self {
        Self { log, link: None }
    }

    pub fn send(&mut self, command: Command) {
        if let Some(feed) = self.link.as_mut().and_then(|link| link.feed.as_mut()) {
            feed.send(command);
        }
    }

    /// Hands over the frame's commands, of which `mix` is the outcome.
    pub fn flush(&mut self, mix: &Mix) {
        if self.link.is_none() && mix.voices().is_empty() {
            return;
        }
        let link = self.link.get_or_insert_with(|| Link::start(&self.log));
        link.feed.take_if(|feed| feed.is_abandoned());
        if let Ok(feed) = link.feeds.try_recv() {
            link.feed = Some(feed);
        }
        if let Some(feed) = &mut link.feed {
            feed.flush(mix, |pump| drop(link.pumps.send(pump)));
        }
    }
}

impl Link {
    fn start(log: &Log) -> Self {
        // The first feed takes commands while its device is being opened, so the first sound is heard whole.
        let (feed, output) = feed::connect();
        let ((new_feeds, feeds), (pumps, new_pumps)) = (mpsc::channel(), mpsc::channel());
        let ((_lifeline, lifeline), own_log) = (mpsc::channel(), log.clone());
        let named = |name: &str| thread::Builder::new().name(name.into());
        let started = named("sound streams")
            .spawn(move || run_pumps(&new_pumps))
            .and_then(|_| named("sound device").spawn(move || keep_open(output, &new_feeds, &lifeline, &own_log)));
        if let Err(why) = started {
            warn_of_silence(log, &why);
        }
        Self { feed: Some(feed), feeds, pumps, _lifeline }
    }
}

fn warn_of_silence(log: &Log, why: &dyn Error) {
    log.write(Level::Warn, format_args!("no sound device, so the game is silent ({})", why.source().unwrap_or(why)));
}

fn run_pumps(new: &Receiver<Pump>) {
    let mut pumps: Vec<Pump> = Vec::new();
    loop {
        match new.recv_timeout(if pumps.is_empty() { Duration::MAX } else { PUMP_EVERY }) {
            Ok(pump) => pumps.push(pump),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        pumps.retain(|pump| !pump.is_abandoned());
        pumps.iter_mut().rev().for_each(|pump| pump.fill(usize::MAX));
    }
}

/// Keeps the system's default output open, whichever that is, for as long as `lifeline` has a sender.
fn keep_open(first: Output, feeds: &Sender<Feed>, lifeline: &Receiver<()>, log: &Log) {
    // ALSA prints a page about a missing card unless this thread's messages go elsewhere.
    #[cfg(target_os = "linux")]
    let _quiet = alsa::Output::local_error_handler();

    let outlives = |wait| lifeline.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    let (mut first, mut is_silent) = (Some(first), false);
    loop {
        let is_lost = Arc::new(AtomicBool::new(false));
        match (open(is_lost.clone()), first.take()) {
            (Ok(sink), first) => {
                sink.mixer().add(first.unwrap_or_else(|| {
                    log.write(Level::Info, "sound goes on, on the default device");
                    let (feed, output) = feed::connect();
                    drop(feeds.send(feed));
                    output
                }));
                is_silent = false;
                while outlives(CHECK_EVERY) && !is_lost.load(Ordering::Relaxed) {}
            }
            (Err(why), _) if !std::mem::replace(&mut is_silent, true) => warn_of_silence(log, &why),
            (Err(_), _) => {}
        }
        if !outlives(if is_silent { RETRY_EVERY } else { CHECK_EVERY }) {
            return;
        }
    }
}

fn open(is_lost: Arc<AtomicBool>) -> Result<MixerDeviceSink, DeviceSinkError> {
    let on_error = move |error: cpal::Error| {
        // After these the stream goes on. Backends do not agree on what to call the loss of a device.
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            is_lost.store(true, Ordering::Relaxed);
        }
    };
    let mut sink = DeviceSinkBuilder::from_default_device()?
        .with_sample_rate(RATE)
        .with_channels(STEREO)
        .with_buffer_size(BufferSize::Fixed(DEVICE_FRAMES))
        .with_error_callback(on_error)
        .open_sink_or_fallback()?;
    sink.log_on_drop(false);
    Ok(sink)
}
