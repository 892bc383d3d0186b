//! Neap's sound mixer and output.
//!
//! The game talks to a [`Mixer`], which keeps every voice's cursor and moves it in
//! [`Mixer::advance`]. That copy alone decides what is playing and what is recorded, so a game
//! behaves the same with a device or none. A device gets the same commands through a queue, and
//! plays its own copy of the voices at its own pace.

mod device;
mod mix;
mod mixer;
mod recording;
mod sound;
mod voice;

pub use mixer::{MAX_VOICES, Mixer};
pub use recording::RecordError;
pub use sound::{MAX_FRAMES, Sound, SoundError, SoundLoader};
pub use voice::{PITCH_RANGE, PlayOptions, VOLUME_RANGE, VoiceId};

/// Frames per second of everything that is mixed.
pub const SAMPLE_RATE: u32 = 48_000;

/// One sample for each side: left, right.
type Frame = [f32; 2];
