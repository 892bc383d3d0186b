//! A host's part in recording and replaying: what it knows at the start, and what a replayed frame does to it.

use std::sync::Arc;

use neap_core::door::FrameInput;
use neap_core::input::Event;
use neap_core::log::Level;
use neap_core::net::NetEvent;
use neap_core::replay::{Interlude, Recording, Start, Tape};

use crate::{Fault, Host, Vm, VmOptions, library};

impl Host {
    /// What records or replays this game, if its door can.
    pub fn tape(&self) -> Option<&Tape> {
        self.world.vfs.door().tape()
    }

    /// The events that tell another game of this one's window and devices.
    pub fn standing_events(&self) -> Vec<Event> {
        let (world, size) = (&self.world, self.world.screen.window());
        let resize = Event::Resize { width: size.x, height: size.y, scale: world.window.dpi_scale };
        [vec![resize, Event::Focus(world.window.focused)], world.input.standing_events()].concat()
    }

    /// How a game that starts now begins.
    pub fn describe_start(&self, options: &VmOptions) -> Start {
        let (world, door) = (&self.world, self.world.vfs.door());
        Start {
            engine: env!("CARGO_PKG_VERSION").into(),
            game: world.config.id.clone(),
            game_version: world.config.version.clone(),
            seed: options.seed,
            args: options.args.clone(),
            shipped: options.shipped,
            fullscreen: world.window.fullscreen,
            events: self.standing_events(),
            clocks: [door.real_time(), door.unix_time(), door.cpu_time()],
        }
    }

    /// Puts `recording` in the place of the outside world. No script of the game has run yet.
    pub fn begin_replay(&mut self, recording: Arc<Recording>) {
        let (start, world) = (&recording.start, &mut self.world);
        let versions = [
            ("version of the engine", &*start.engine, env!("CARGO_PKG_VERSION")),
            ("version of the game", &*start.game_version, &*world.config.version),
            ("game", &*start.game, &*world.config.id),
        ];
        for (what, then, now) in versions.into_iter().filter(|(_, then, now)| then != now) {
            world.log.write(Level::Warn, format_args!("the recording is of another {what}: {then:?}, not {now:?}"));
        }
        if !recording.is_whole {
            let frames = recording.frames;
            world
                .log
                .write(Level::Warn, format_args!("the recording is cut short after frame {frames}, as by a crash"));
        }
        world.follow_window(&start.events);
        world.input.learn_labels(&start.events);
        world.window.fullscreen = start.fullscreen;
        #[cfg(feature = "net")]
        {
            self.network = neap_net::Network::new(neap_core::net::Reach::Nowhere);
        }
        if let Some(tape) = self.tape() {
            tape.play(recording);
        }
    }

    /// The Lua that was run by hand after the frame that has been played. It logs what else happened then.
    pub(crate) fn take_replayed_commands(&self) -> Vec<String> {
        let Some(tape) = self.tape() else { return Vec::new() };
        let (Interlude { commands, notes, changes_by_hand }, log) = (tape.take_interlude(), &self.world.log);
        notes.iter().for_each(|note| log.write(Level::Info, note));
        changes_by_hand
            .iter()
            .for_each(|it| log.write(Level::Warn, format_args!("{it}; a replay does not repeat that")));
        // A file may come from anybody, and a trusted game's scripts can do anything to this machine.
        if !commands.is_empty() && self.world.config.trusted && !tape.is_retake() {
            let (frame, why) = (self.world.clock.frame(), "a trusted game runs no Lua from a recording's file");
            log.write(Level::Warn, format_args!("after frame {frame}, the recorded run was changed by hand; {why}"));
            return Vec::new();
        }
        commands
    }

    /// The input of the recording's next frame, if one is playing and has one.
    pub fn next_replayed_input(&mut self) -> Option<FrameInput> {
        let turn = self.tape()?.next_turn()?;
        turn.idle.iter().for_each(|&seconds| self.mixer.advance(seconds));
        self.world.window.fullscreen = turn.fullscreen.unwrap_or(self.world.window.fullscreen);
        self.transfers.pretend(&turn.input.transfers);
        #[cfg(feature = "net")]
        self.network.pretend(&turn.input.net);
        Some(turn.input)
    }

    /// Lets the game go on from where its replay is. Gives what its next frame is to hear from the network.
    pub fn end_replay(&mut self) -> Vec<NetEvent> {
        #[cfg(feature = "net")]
        for failure in self.network.play_on(self.world.vfs.door().reach()) {
            self.world.log.write(Level::Warn, format_args!("after the replay, {failure}"));
        }
        self.tape().map(Tape::stop_playing).unwrap_or_default()
    }
}

impl Vm {
    /// In a replay, does what was done by hand after the frame that has been played, and logs what it cannot repeat.
    pub fn replay_interlude(&mut self) -> Result<(), Fault> {
        let commands = self.host().take_replayed_commands();
        if commands.is_empty() { Ok(()) } else { self.call("core.commands", "replay", commands) }
    }

    /// Makes what Lua's own library tells of the machine repeatable. It is for a game that is recorded or replayed,
    /// before its first script.
    pub fn make_repeatable(&mut self) -> Result<(), Fault> {
        Ok(library::require(&self.lua, "core.repeatable").map(drop)?)
    }
}
