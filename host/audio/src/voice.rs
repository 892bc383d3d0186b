//! One playing sound.

use std::ops::RangeInclusive;

use crate::{Frame, SAMPLE_RATE, Sound};

/// The volumes that a voice can have.
pub const VOLUME_RANGE: RangeInclusive<f64> = 0.0..=100.0;
/// The pitches that a voice can have.
pub const PITCH_RANGE: RangeInclusive<f64> = 0.01..=100.0;

/// Stopping, pausing and resuming ramp over this many frames (5 ms), as a sudden step clicks.
pub(crate) const FADE_FRAMES: u32 = 240;

/// A cursor counts this many parts of a frame. Being whole numbers, cursors end up in the same
/// place however time is cut into blocks; being a multiple of the output rate, the step of any
/// file at pitch 1 is exact.
const PARTS: u64 = SAMPLE_RATE as u64 * (1 << 16);

/// Names a voice for good: no later voice gets the same one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VoiceId(pub u64);

/// How to play a sound. A value out of range counts as the nearest in range, and NaN as the lowest.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PlayOptions {
    /// A factor on the samples, in [`VOLUME_RANGE`].
    pub volume: f64,
    /// A factor on the speed, in [`PITCH_RANGE`]: 2 is an octave up.
    pub pitch: f64,
    /// From -1 (left only) to 1 (right only). The far side is turned down; the near side stays.
    pub pan: f64,
    /// Whether to start over at the end, until stopped.
    pub looping: bool,
}

impl Default for PlayOptions {
    fn default() -> Self {
        Self { volume: 1.0, pitch: 1.0, pan: 0.0, looping: false }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    Playing,
    Paused,
    Stopped,
}

#[derive(Debug, Clone)]
pub(crate) struct Voice {
    pub id: VoiceId,
    pub looping: bool,
    sound: Sound,
    gain: Frame,
    /// The position in the sound, in [`PARTS`].
    cursor: u64,
    /// How far the cursor moves for each output frame.
    step: u64,
    state: State,
    /// From 0 (silent) to [`FADE_FRAMES`]. It rises while playing and falls otherwise.
    fade: u32,
    started: bool,
}

impl Voice {
    pub fn new(id: VoiceId, sound: Sound, options: PlayOptions) -> Self {
        let within = |value: f64, range: RangeInclusive<f64>| value.max(*range.start()).min(*range.end());
        let volume = within(options.volume, VOLUME_RANGE);
        let pan = within(options.pan, -1.0..=1.0);
        let speed = within(options.pitch, PITCH_RANGE) * f64::from(sound.rate());
        Self {
            id,
            looping: options.looping && !sound.frames().is_empty(),
            sound,
            gain: [1.0 - pan, 1.0 + pan].map(|side| (volume * side.min(1.0)) as f32),
            cursor: 0,
            step: (speed * (PARTS / u64::from(SAMPLE_RATE)) as f64).round() as u64,
            state: State::Playing,
            fade: FADE_FRAMES,
            started: false,
        }
    }

    /// Has no effect once the voice is stopped.
    pub fn set_state(&mut self, state: State) {
        if self.state != State::Stopped {
            self.state = state;
        }
        if !self.started {
            self.fade = if self.state == State::Playing { FADE_FRAMES } else { 0 };
        }
    }

    /// Whether it is playing or paused.
    pub fn is_active(&self) -> bool {
        self.state != State::Stopped && self.cursor < self.end()
    }

    /// Whether it will never be heard again.
    pub fn is_spent(&self) -> bool {
        self.cursor >= self.end() || (self.state == State::Stopped && self.fade == 0)
    }

    /// Adds the next frames to `out`.
    pub fn mix(&mut self, out: &mut [Frame]) {
        for frame in out {
            if self.fade == 0 && self.state != State::Playing || self.cursor >= self.end() {
                return;
            }
            let level = self.fade as f32 / FADE_FRAMES as f32;
            let sample = self.sample();
            for side in 0..2 {
                frame[side] += sample[side] * self.gain[side] * level;
            }
            self.skip(1);
        }
    }

    /// Moves on as [`Self::mix`] would over that many frames, in constant time.
    pub fn skip(&mut self, frames: u32) {
        let audible = if self.state == State::Playing {
            self.fade = self.fade.saturating_add(frames).min(FADE_FRAMES);
            frames
        } else {
            let fading = frames.min(self.fade);
            self.fade -= fading;
            fading
        };
        self.started |= audible > 0;
        let (cursor, end) = (u128::from(self.cursor) + u128::from(self.step) * u128::from(audible), self.end().into());
        self.cursor = if self.looping && cursor >= end { cursor % end } else { cursor.min(end) } as u64;
    }

    fn end(&self) -> u64 {
        self.sound.frames().len() as u64 * PARTS
    }

    /// The sound at the cursor: a Catmull-Rom curve, which passes through the frames themselves.
    fn sample(&self) -> Frame {
        let frames = self.sound.frames();
        let (index, part) = ((self.cursor / PARTS) as usize, self.cursor % PARTS);
        if part == 0 {
            return frames[index];
        }
        let [a, b, c, d] = match frames.get(index.wrapping_sub(1)..index + 3) {
            Some(&[a, b, c, d]) => [a, b, c, d],
            _ if self.looping => [0, 1, 2, 3].map(|tap| frames[(index + tap + frames.len() - 1) % frames.len()]),
            _ => [0, 1, 2, 3].map(|tap| frames[(index + tap).saturating_sub(1).min(frames.len() - 1)]),
        };
        let t = part as f32 / PARTS as f32;
        [0, 1].map(|side| {
            let (a, b, c, d) = (a[side], b[side], c[side], d[side]);
            b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
        })
    }
}
