//! An engine that plays a run's own recording, and then goes on in the place of the one that made it.
//!
//! Until then it sees only the recorded window and devices. What becomes of the real ones waits among its events.

use std::mem::discriminant;
use std::sync::Arc;

use neap_bindings::Host;
use neap_core::input::Event;
use neap_core::replay::{Recording, Tape};

use super::Engine;
use crate::{Error, Options};

pub(super) fn is_of_window(event: &Event) -> bool {
    matches!(event, Event::Resize { .. } | Event::Focus(_))
}

impl Engine {
    /// An engine on which no script has run yet, and which plays `recording`.
    pub(crate) fn for_retake(host: Host, options: &Options, recording: Arc<Recording>) -> Result<Self, Error> {
        let mut engine = Self::new(host, &Options { replay: Some(recording), ..options.clone() })?;
        engine.vm.host().tape().inspect(|tape| tape.begin_retake());
        Ok(engine)
    }

    pub(crate) fn is_retake(&mut self) -> bool {
        self.vm.host().tape().is_some_and(Tape::is_retake)
    }

    /// Whether `event` tells how the window or the devices are, and not what the player does with them.
    pub(crate) fn outlasts_retake(event: &Event) -> bool {
        use Event::{Connected, Disconnected, Label, Pointer, Removed};
        is_of_window(event)
            || matches!(event, Connected { .. } | Disconnected(_) | Removed(_) | Label { .. } | Pointer { .. })
    }

    /// The events that tell a game of the real window and devices, and whether the window fills the display.
    pub(super) fn surroundings(&mut self) -> (Vec<Event>, bool) {
        let (mut events, is_fullscreen) = match self.is_retake() {
            true => (Vec::new(), self.is_really_fullscreen),
            false => (self.vm.host().standing_events(), self.vm.host().world.window.fullscreen),
        };
        for event in self.events.iter().filter(|event| Self::outlasts_retake(event)) {
            let is_outdated = |old: &Event| match (old, event) {
                (Event::Connected { device, .. }, Event::Disconnected(gone) | Event::Removed(gone)) => device == gone,
                _ => {
                    discriminant(old) == discriminant(event)
                        && (is_of_window(old) || matches!(old, Event::Pointer { .. }))
                }
            };
            events.retain(|old| !is_outdated(old));
            events.push(event.clone());
        }
        (events, is_fullscreen)
    }

    /// Takes the sound, the window and the devices from `old`, and completes its recording. The retake goes on.
    pub(crate) fn stand_in_for(&mut self, old: &mut Engine) -> Result<(), Error> {
        (self.events, self.is_really_fullscreen) = old.surroundings();
        (self.record, self.controllers) = (old.record.clone(), old.controllers);
        let host = self.vm.host();
        host.mixer.take_outputs(&mut old.vm.host().mixer, &host.world.log);
        old.finish_recording()
    }

    /// Drops the frames that have not been played, and goes on with the real world. An error is only that of the
    /// recording's file.
    pub(crate) fn end_retake(&mut self) -> Result<(), Error> {
        let ((real, is_fullscreen), file) = (self.surroundings(), self.record.clone());
        self.note("was rewound to here, under the files as they were by then");
        let recorded = self.with_file(|tape| tape.record_on(file.as_deref()));
        let host = self.vm.host();
        self.net_events = host.end_replay();
        host.world.window.fullscreen = is_fullscreen;
        // Many games pause when they lose the focus or a pad, so this one hears only of what is really otherwise.
        let known = host.standing_events();
        let unplug = |event: &Event| match *event {
            Event::Connected { device, .. } if !real.contains(event) => Some(Event::Disconnected(device)),
            _ => None,
        };
        self.events = host.world.input.releases();
        self.events.extend(known.iter().filter_map(unplug));
        let is_news =
            |event: &&Event| !known.contains(event) && !matches!(event, Event::Disconnected(_) | Event::Removed(_));
        self.events.extend(real.iter().filter(is_news).cloned());
        recorded
    }
}
