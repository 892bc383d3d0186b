//! A fresh engine that silently replays the run so far, a slice at a time, while the old one stands by.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use neap_bindings::{Fault, Vm};
use neap_core::log::{Level, Log};
use neap_core::replay::Recording;

use super::changes::Changes;
use super::notice;
use crate::game::Game;
use crate::{Engine, Error, Options};

/// How long it replays before the window gets its turn. Drawing that turn is time lost to the replay.
const SLICE: Duration = Duration::from_millis(80);

pub(super) struct Journey {
    pub engine: Engine,
    pub game: Game,
    /// Follows the files that the fresh engine reads.
    pub changes: Changes,
    /// The frame after which it has arrived.
    pub goal: u64,
    pub began: Instant,
    /// None until main.lua has run.
    reached: Option<u64>,
    is_silent: Arc<AtomicBool>,
    /// Where `print` goes once it has arrived.
    output: Box<dyn Write>,
}

impl Journey {
    /// It opens the game's files as they are now, and runs no script yet.
    pub fn begin(game: &Game, options: &Options, recording: Arc<Recording>, goal: u64) -> Result<Self, Error> {
        let (began, game) = (Instant::now(), game.reopen()?);
        let mut host = game.host_to_play(options.user_dir.as_deref())?;
        let changes = Changes::new(&host.world.vfs, &host.world.log);
        // It was read before anything was followed.
        let _ = host.world.vfs.read(super::CONFIG);
        let is_silent = Arc::new(AtomicBool::new(true));
        let (silent, log) = (is_silent.clone(), host.world.log.clone());
        host.world.log = Log::new(move |level, message| {
            if level == Level::Fatal || !silent.load(Ordering::Relaxed) {
                log.write(level, message);
            }
        });
        let mut engine = Engine::for_retake(host, options, recording)?;
        let output = std::mem::replace(&mut engine.vm.host().output, Box::new(std::io::sink()));
        Ok(Self { engine, game, changes, goal, began, reached: None, is_silent, output })
    }

    pub fn reached(&self) -> u64 {
        self.reached.unwrap_or(0)
    }

    /// Replays for a slice of time, and tells whether it has arrived. It is then no longer silent.
    pub fn advance(&mut self) -> Result<bool, Error> {
        let slice_began = Instant::now();
        while self.reached != Some(self.goal) {
            if slice_began.elapsed() > SLICE {
                return Ok(false);
            }
            let frame = self.reached.map_or(0, |last| last + 1);
            let place = || if frame == 0 { "at its start".into() } else { format!("in frame {frame}") };
            if let Err(fault) = self.run(frame) {
                let report = notice::describe(&fault, &self.engine.vm.host().world.vfs);
                return Err(Error::Game(format!("the game fails {}: {report}", place())));
            } else if self.engine.exit_status().is_some() {
                return Err(Error::Game(format!("the game quits {}", place())));
            }
            self.reached = Some(frame);
        }
        std::mem::swap(&mut self.engine.vm.host().output, &mut self.output);
        self.is_silent.store(false, Ordering::Relaxed);
        Ok(true)
    }

    fn run(&mut self, frame: u64) -> Result<(), Fault> {
        if frame == 0 {
            self.engine.run_scripts(Vm::start)?;
        } else {
            self.engine.update(0.0)?;
            self.engine.run_scripts(Vm::draw)?;
        }
        self.engine.run_scripts(Vm::replay_interlude)?;
        // The host program has heard these already.
        self.engine.take_events();
        Ok(())
    }
}
