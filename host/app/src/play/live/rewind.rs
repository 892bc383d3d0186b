//! Going back to an earlier frame, by replaying the run so far in a fresh engine.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use neap_bindings::Vm;
use neap_core::log::{Level, Log};

use super::Live;
use crate::{Engine, Error, Options};

impl Live {
    /// Puts the game as it is after `frame`, under its present files, in the place of `engine`. If that cannot be
    /// reached, the old one stays. Its `destroyed` hooks do not run, as they would save a future that is given up.
    pub(super) fn rewind(&mut self, engine: &mut Engine, frame: u64) -> Result<(), Error> {
        let began = Instant::now();
        let kept = engine.vm.host().tape().and_then(|tape| tape.kept()).filter(|kept| frame <= kept.frames);
        let recording = kept.ok_or_else(|| Error::game("the run has outgrown the memory for its recording"))?;
        let game = self.game.reopen()?;
        let mut host = game.host_to_play(self.options.user_dir.as_deref())?;

        let is_silent = Arc::new(AtomicBool::new(true));
        let (silent, log) = (is_silent.clone(), host.world.log.clone());
        host.world.log = Log::new(move |level, message| {
            if level == Level::Fatal || !silent.load(Ordering::Relaxed) {
                log.write(level, message);
            }
        });
        let live = Self::new(game, self.options.clone(), &host.world);
        let mut fresh = Engine::new(host, &Options { replay: Some(Arc::new(recording)), ..self.options.clone() })?;
        let output = std::mem::replace(&mut fresh.vm.host().output, Box::new(std::io::sink()));
        fresh.run_scripts(Vm::start).map_err(Error::game)?;
        for number in 1..=frame {
            let outcome = fresh.update(0.0).and_then(|()| fresh.run_scripts(Vm::draw));
            outcome.map_err(|fault| Error::Game(format!("in frame {number}: {fault}")))?;
            if fresh.exit_status().is_some() {
                return Err(Error::Game(format!("the game quits in frame {number}")));
            }
        }
        // The host program has heard these already.
        fresh.take_events();
        fresh.vm.host().output = output;
        is_silent.store(false, Ordering::Relaxed);
        fresh.play_on_for(engine)?;
        (*engine, *self) = (fresh, live);
        let milliseconds = began.elapsed().as_secs_f64() * 1e3;
        self.log.write(Level::Info, format_args!("went back to frame {frame} in {milliseconds:.0} ms"));
        Ok(())
    }
}
