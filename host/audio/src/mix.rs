//! A set of voices and their sum. The game and the device each run one, from the same commands.

use crate::voice::{State, Voice, VoiceId};
use crate::{Frame, MAX_VOICES};

/// Room for the active voices, and as many again that are fading out or, on a device, behind.
pub(crate) const CAPACITY: usize = 2 * MAX_VOICES;

#[derive(Debug, Clone)]
pub(crate) enum Command {
    Play(Voice),
    Set(VoiceId, State),
    Clear,
}

/// It never allocates once it has [`CAPACITY`], and hands each voice that it is done with to a
/// `retire` function, so that the audio thread need not free a sound.
#[derive(Debug, Default)]
pub(crate) struct Mix {
    /// Oldest first, which is in order of id.
    voices: Vec<Voice>,
}

impl Mix {
    pub fn preallocated() -> Self {
        Self { voices: Vec::with_capacity(CAPACITY) }
    }

    pub fn voices(&self) -> &[Voice] {
        &self.voices
    }

    pub fn index_of(&self, id: VoiceId) -> Option<usize> {
        self.voices.binary_search_by_key(&id, |voice| voice.id).ok()
    }

    pub fn apply(&mut self, command: Command, mut retire: impl FnMut(Voice)) {
        match command {
            Command::Play(voice) => {
                if self.voices.len() == CAPACITY {
                    let least_missed =
                        (0..CAPACITY).min_by_key(|&i| (self.voices[i].is_active(), self.voices[i].looping));
                    retire(self.voices.remove(least_missed.unwrap_or(0)));
                }
                self.voices.push(voice);
            }
            Command::Set(id, state) => {
                let Some(index) = self.index_of(id) else { return };
                self.voices[index].set_state(state);
                if self.voices[index].is_spent() {
                    retire(self.voices.remove(index));
                }
            }
            Command::Clear => self.voices.drain(..).for_each(retire),
        }
    }

    /// Fills `out` with the next frames, clipped to full scale.
    pub fn render(&mut self, out: &mut [Frame], retire: impl FnMut(Voice)) {
        out.fill([0.0; 2]);
        self.voices.iter_mut().for_each(|voice| voice.mix(out));
        out.as_flattened_mut().iter_mut().for_each(|sample| *sample = sample.clamp(-1.0, 1.0));
        self.voices.extract_if(.., |voice| voice.is_spent()).for_each(retire);
    }

    /// Moves on as [`Self::render`] would, without the work.
    pub fn skip(&mut self, frames: u32) {
        self.voices.retain_mut(|voice| {
            voice.skip(frames);
            !voice.is_spent()
        });
    }
}
