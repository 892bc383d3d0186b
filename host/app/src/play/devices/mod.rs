//! The devices that do not come with the window: pads, joysticks and motion sensors.
//!
//! Finding them can take a tenth of a second, so it is done on other threads and the game starts without them. Once
//! found they are read on the main thread before each frame, which never blocks.

#[cfg(target_os = "linux")]
mod motion;
mod pads;

use std::thread::{self, JoinHandle};

use neap_core::input::{Event, Input};
use neap_core::log::{Level, Log};

use pads::Pads;

/// Something that another thread is looking for.
struct Search<T>(Option<JoinHandle<T>>);

impl<T: Send + 'static> Search<T> {
    fn start(look: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(thread::Builder::new().name("devices".into()).spawn(look).ok())
    }

    /// What it found, once.
    fn take(&mut self) -> Option<T> {
        self.0.take_if(|thread| thread.is_finished())?.join().ok()
    }
}

pub(super) struct Devices {
    log: Log,
    search: Search<Result<Pads, String>>,
    pads: Option<Pads>,
    #[cfg(target_os = "linux")]
    motion: motion::Motion,
}

impl Devices {
    pub fn open(log: &Log) -> Self {
        Self {
            log: log.clone(),
            search: Search::start(Pads::open),
            pads: None,
            #[cfg(target_os = "linux")]
            motion: motion::Motion::open(),
        }
    }

    /// What has happened since the last call.
    pub fn poll(&mut self) -> Vec<Event> {
        match self.search.take() {
            Some(Ok(pads)) => self.pads = Some(pads),
            Some(Err(why)) => self.log.write(Level::Warn, format_args!("pads and joysticks cannot be used: {why}")),
            None => {}
        }
        let mut events = Vec::new();
        self.pads.iter_mut().for_each(|pads| pads.poll(&mut events));
        #[cfg(target_os = "linux")]
        self.motion.poll(&mut events);
        events
    }

    /// Turns the motors as `input` wishes; with none, stops them.
    pub fn follow(&mut self, input: Option<&Input>) {
        if let Some(pads) = &mut self.pads {
            pads.rumble(|device| input.map_or([0.0; 2], |input| input.rumble(device)));
        }
    }
}
