//! How an engine is recorded and replayed.

use neap_core::log::Level;
use neap_core::replay::Tape;

use super::Engine;
use crate::{Error, Options};

impl Engine {
    /// The number of the frame that ran last, counted from 1.
    pub fn frame(&mut self) -> u64 {
        self.vm.host().world.clock.frame()
    }

    /// Has a [`Run`](crate::Run) whose files are watched go back to the end of an earlier frame, before its next one.
    /// The game starts afresh from its files as they are now, is silently given all that it was given up to `frame`,
    /// and plays on from there. If that fails, the log says why and the game stays where it is.
    pub fn rewind(&mut self, frame: u64) -> Result<(), Error> {
        if !self.settings.watching {
            return Err(Error::Usage("only a run whose files are watched can be rewound".into()));
        } else if frame > self.frame() {
            return Err(Error::Usage(format!("cannot go back to frame {frame} from frame {}", self.frame())));
        }
        self.wanted_frame = Some(frame);
        Ok(())
    }

    /// Begins to record, if `options` call for it. No script has run yet.
    pub(crate) fn begin_recording(&mut self, options: &Options) -> Result<(), Error> {
        if options.record.is_none() && !options.watching {
            return Ok(());
        }
        self.vm.make_repeatable().map_err(Error::game)?;
        self.record.clone_from(&options.record);
        let start = self.vm.host().describe_start(&self.settings);
        self.with_file(|tape| tape.record(start, options.record.as_deref(), options.watching))
    }

    /// Completes the recording, if there is one.
    pub(crate) fn finish_recording(&mut self) -> Result<(), Error> {
        self.with_file(Tape::finish)
    }

    /// Records what a replay cannot repeat, in words that follow "the recorded run".
    pub(crate) fn note(&mut self, text: &str) {
        self.vm.host().tape().into_iter().for_each(|tape| tape.add_note(text));
    }

    /// Lets sound go on while the game stands still. A device plays on, and the game's copy of the voices keeps up.
    pub(crate) fn idle(&mut self, seconds: f64) {
        let host = self.vm.host();
        host.tape().into_iter().for_each(|tape| tape.add_idle(seconds));
        host.mixer.advance(seconds);
    }

    /// Records the scene's checksum or compares it, when one is due.
    pub(super) fn check_scene(&mut self) {
        let host = self.vm.host();
        if let Some(divergence) = host.tape().and_then(|tape| tape.check(&host.world.scene)) {
            host.world.log.write(Level::Error, divergence);
        }
    }

    pub(super) fn with_file(&mut self, work: impl FnOnce(&Tape) -> std::io::Result<()>) -> Result<(), Error> {
        let outcome = self.vm.host().tape().map_or(Ok(()), work);
        outcome.map_err(|error| Error::write(&self.record.clone().unwrap_or_default(), error))
    }
}
