//! One running game.

mod devices;

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use neap_bindings::{Fault, Host, Vm, VmOptions};
use neap_core::door::FrameInput;
use neap_core::input::Event;
use neap_core::log::Level;

use crate::game::Game;
use crate::{Error, Options};
pub use devices::Controller;

/// One running game, which shares nothing with any other. It stays on the thread that started it.
///
/// `print` goes to standard output and the log to standard error. Dropping an engine runs no script:
/// [`shut_down`](Self::shut_down) is what runs the `destroyed` hooks.
pub struct Engine {
    pub(crate) vm: Vm,
    /// What the next frame is to be told.
    events: Vec<Event>,
    /// How many a host program has connected.
    controllers: u32,
    exit_status: Option<u8>,
}

/// The pixels of a frame.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Screenshot {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Four bytes for each pixel, in sRGB, row by row from the top.
    pub rgba: Vec<u8>,
}

impl Engine {
    /// Opens the game in `folder`, runs its `scripts/main.lua` and starts its managers.
    pub fn start(folder: impl AsRef<Path>, options: Options) -> Result<Self, Error> {
        let host = Game::open(folder.as_ref())?.host_to_play(options.user_dir.as_deref())?;
        let mut engine = Self::new(host, options)?;
        engine.run(Vm::start)?;
        Ok(engine)
    }

    /// Runs one frame that is `seconds` long. The game's `draw` hooks run, but nothing is sent to a GPU.
    pub fn step(&mut self, seconds: f64) -> Result<(), Error> {
        if !(seconds.is_finite() && seconds >= 0.0) {
            return Err(Error::Usage(format!("a frame lasts zero or more seconds, not {seconds}")));
        }
        self.update(seconds).map_err(Error::game)?;
        self.run(Vm::draw)
    }

    /// Draws the last frame off screen, at the size of the game's window. This alone needs a GPU.
    pub fn screenshot(&mut self) -> Result<Screenshot, Error> {
        let host = self.vm.host();
        let image = host.painter.picture(&mut host.world).map_err(Error::Device)?;
        Ok(Screenshot { width: image.width, height: image.height, rgba: image.rgba })
    }

    /// What the game gave to `neap.quit`, once it has asked to end.
    pub fn exit_status(&self) -> Option<u8> {
        self.exit_status
    }

    /// Ends the game and runs its `destroyed` hooks.
    pub fn shut_down(mut self) -> Result<(), Error> {
        self.run(Vm::shutdown)
    }

    /// An engine on which no script has run yet.
    pub(crate) fn new(host: Host, options: Options) -> Result<Self, Error> {
        let seed = options.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let Options { args, watching, shipped, .. } = options;
        let vm = Vm::new(host, VmOptions { args, seed, watching, shipped }).map_err(Error::game)?;
        Ok(Self { vm, events: Vec::new(), controllers: 0, exit_status: None })
    }

    /// Queues an event for the next frame.
    pub(crate) fn send(&mut self, event: Event) {
        event.join(&mut self.events);
    }

    /// All of a frame but its drawing.
    pub(crate) fn update(&mut self, seconds: f64) -> Result<(), Fault> {
        // The frame that a fault suspended goes first. If it fails again, the events must still be waiting.
        self.run_scripts(Vm::resume)?;
        let input = FrameInput { dt: seconds, events: std::mem::take(&mut self.events) };
        self.run_scripts(|vm| vm.update(&input))
    }

    pub(crate) fn run(&mut self, phase: impl FnOnce(&mut Vm) -> Result<(), Fault>) -> Result<(), Error> {
        // The caller shows the error, and knows nothing of the game's log file.
        let outcome = self.run_scripts(phase).map_err(Error::game);
        outcome.inspect_err(|error| self.vm.host().world.log.record(Level::Error, &error.to_string()))
    }

    /// Runs scripts, any of which may ask to quit.
    pub(crate) fn run_scripts<R>(&mut self, phase: impl FnOnce(&mut Vm) -> Result<R, Fault>) -> Result<R, Fault> {
        let outcome = phase(&mut self.vm);
        self.exit_status = self.vm.host().world.exit_code;
        outcome
    }

    /// Takes the sound device from an engine that is ending, and what that knew of the window and the input devices.
    pub(crate) fn take_over_from(&mut self, old: &mut Engine) {
        self.events = std::mem::take(&mut old.events);
        let (new, old) = (self.vm.host(), old.vm.host());
        old.mixer.stop_all();
        std::mem::swap(&mut new.mixer, &mut old.mixer);
        let size = old.world.screen.window();
        let resize = Event::Resize { width: size.x, height: size.y, scale: old.world.window.dpi_scale };
        new.world.follow_window(&[resize, Event::Focus(old.world.window.focused)]);
        new.world.window.fullscreen = old.world.window.fullscreen;
        let standing = old.world.input.standing_events();
        new.world.input.learn_labels(&standing);
        self.events.splice(..0, standing);
    }
}
