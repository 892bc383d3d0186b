//! A set of voices and their sum. The game and the device each run one, from the same commands.

use crate::limiter::Limiter;
use crate::resample::Lanes;
use crate::voice::{Bed, Change, MAX_SPAN, Serial, Voice};
use crate::{Frame, MAX_VOICES};

/// Room for the active voices, and twice as many that are fading out or, on a device, behind.
pub(crate) const CAPACITY: usize = 3 * MAX_VOICES;
/// Frames mixed at a time. On a device, commands take effect between blocks.
pub(crate) const BLOCK_FRAMES: usize = 256;

pub(crate) enum Command {
    Play(Voice),
    Change(Serial, Change),
    Clear,
}

/// Once preallocated it never allocates, and it hands each voice that it is done with to a `retire`
/// function, so that the audio thread need not free a sound.
#[derive(Default)]
pub(crate) struct Mix {
    /// Oldest first, which is in order of serial.
    voices: Vec<Voice>,
    limiter: Limiter,
    scratch: Option<Box<Scratch>>,
}

struct Scratch {
    lanes: [[Lanes; 2]; BLOCK_FRAMES],
    spare: [[f32; MAX_SPAN]; 2],
}

impl Scratch {
    fn new() -> Box<Self> {
        Box::new(Self { lanes: [Default::default(); BLOCK_FRAMES], spare: [[0.0; MAX_SPAN]; 2] })
    }
}

impl Mix {
    pub fn preallocated() -> Self {
        Self { voices: Vec::with_capacity(CAPACITY), limiter: Limiter::default(), scratch: Some(Scratch::new()) }
    }

    pub fn voices(&self) -> &[Voice] {
        &self.voices
    }

    pub fn voice(&self, serial: Serial) -> Option<&Voice> {
        self.index_of(serial).map(|index| &self.voices[index])
    }

    fn index_of(&self, serial: Serial) -> Option<usize> {
        self.voices.binary_search_by_key(&serial, |voice| voice.serial).ok()
    }

    pub fn apply(&mut self, command: Command, mut retire: impl FnMut(Voice)) {
        match command {
            Command::Play(voice) => {
                if self.voices.len() == CAPACITY {
                    let worth = |&index: &usize| (self.voices[index].is_active(), self.voices[index].track.is_looping);
                    retire(self.voices.remove((0..CAPACITY).min_by_key(worth).unwrap_or(0)));
                }
                self.voices.push(voice);
            }
            Command::Change(serial, change) => {
                let Some(index) = self.index_of(serial) else { return };
                self.voices[index].apply(change);
                if self.voices[index].is_spent() {
                    retire(self.voices.remove(index));
                }
            }
            Command::Clear => self.voices.drain(..).for_each(retire),
        }
    }

    /// Fills `out`, which is at most a block, with the next frames.
    pub fn render(&mut self, out: &mut [Frame], retire: impl FnMut(Voice)) {
        out.fill([0.0; 2]);
        if !self.voices.is_empty() {
            let Scratch { lanes, spare } = &mut **self.scratch.get_or_insert_with(Scratch::new);
            let mut bed = Bed { lanes: &mut lanes[..out.len()], plain: out, spare };
            self.voices.iter_mut().for_each(|voice| voice.mix(&mut bed));
            for (frame, lanes) in out.iter_mut().zip(lanes) {
                let [left, right] = std::mem::take(lanes);
                *frame = [frame[0] + left.sum(), frame[1] + right.sum()];
            }
        }
        self.limiter.apply(out);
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
