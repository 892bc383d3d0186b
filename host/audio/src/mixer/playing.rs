//! What the game has said about one sound, and the controls that follow from it.

use std::cmp::Ordering;

use super::VoiceId;
use crate::track::Track;
use crate::voice::{Controls, Serial};
use crate::{Bus, Emitter, Piece, PlayOptions};

pub(super) struct Playing {
    pub id: VoiceId,
    /// Its voice. A seek or a reload gives it another.
    pub serial: Serial,
    /// Of that voice's track.
    pub rate: f64,
    pub piece: Piece,
    pub options: PlayOptions,
    pub emitter: Option<Emitter>,
    /// What its place does to it: a factor on the volume, and a pan to add.
    pub heard: (f64, f64),
    /// The [`Piece::version`] that it has taken up.
    pub version: u32,
}

impl Playing {
    pub fn new(serial: Serial, piece: Piece, options: PlayOptions, track: &Track, version: u32) -> Self {
        let (id, rate) = (VoiceId(serial), track.rate());
        Self { id, serial, rate, piece, options, emitter: None, heard: (1.0, 0.0), version }
    }

    pub fn controls(&self, buses: &[Bus]) -> Controls {
        let within = |value: f64, low: f64, high: f64| value.max(low).min(high);
        let (settings, bus) = (&self.options.settings, self.options.bus);
        let route = || buses.first().into_iter().chain(buses.get(bus).filter(|_| bus != 0));
        let volumes = route().map(|bus| bus.volume).chain([settings.volume, self.heard.0]);
        let volume: f64 = volumes.map(|volume| within(volume, 0.0, 100.0)).product();
        let pan = within(settings.pan + self.heard.1, -1.0, 1.0);
        Controls {
            gain: [1.0 - pan, 1.0 + pan].map(|side| (volume * side.min(1.0)) as f32),
            rate: within(settings.pitch, 0.01, 100.0) * self.rate,
            is_paused: settings.is_paused || route().any(|bus| bus.is_paused),
        }
    }

    /// The lesser is the first to give way: by priority, then one that would end anyway, then the older.
    pub fn compare_worth(&self, other: &Self) -> Ordering {
        let worth = |playing: &Self| (playing.options.priority, playing.options.settings.is_looping, playing.id);
        worth(self).partial_cmp(&worth(other)).unwrap_or(Ordering::Equal)
    }
}
