//! A sound file as an asset. A short one is decoded as it loads. A long one stays compressed, to be
//! streamed, until something plays it as an effect.

mod packets;
mod reader;
#[cfg(test)]
pub(crate) mod tests;

use std::sync::{Arc, OnceLock};

use neap_core::assets::{Decoded, Loader};

use crate::SAMPLE_RATE;
use packets::Packets;
pub(crate) use reader::Reader;

/// The most frames in a sound that is decoded whole: ten minutes at 48 kHz, which takes 230 MB.
pub const MAX_FRAMES: usize = 600 * SAMPLE_RATE as usize;
/// A file of at most this many frames is decoded as it loads, which takes some milliseconds.
const SHORT_FRAMES: usize = 10 * SAMPLE_RATE as usize;
const MAX_RATE: u32 = 768_000;

/// Why a file is not a usable sound.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum SoundError {
    /// No decoder knows the file.
    #[error("not a WAV (PCM or float), Ogg Vorbis, MP3 or FLAC sound")]
    UnknownFormat,
    /// A decoder knows the format but cannot read the file.
    #[error("the sound is damaged: {0}")]
    Damaged(String),
    /// The file is several Ogg files, one after the other.
    #[error("it is a chain of several Ogg streams; save it as one")]
    Chained,
    /// The file has more than [`MAX_FRAMES`] frames, and is not being streamed.
    #[error("only music can be longer than {MAX_FRAMES} frames (10 minutes at 48 kHz)")]
    TooLong,
    /// The sample rate is zero or absurd.
    #[error("the sample rate is {0} Hz; it must be from 1 to {MAX_RATE}")]
    Rate(u32),
}

/// One list of samples for mono, or two of the same length for stereo.
pub(crate) type Sides = Vec<Vec<f32>>;

/// Frames at the file's own rate. Clones share them.
#[derive(Clone)]
pub struct Sound(Arc<Contents>);

struct Contents {
    rate: u32,
    length: usize,
    /// Set from the start, unless there are `packets`.
    sides: OnceLock<Result<Sides, SoundError>>,
    packets: Option<Arc<Packets>>,
}

impl Sound {
    /// Reads a file. Only a short one is decoded, but the structure of any is checked from end to end.
    pub fn from_file(file: Vec<u8>) -> Result<Self, SoundError> {
        let packets = Arc::new(Packets::read(file)?);
        let (rate, length) = (packets.rate, packets.length);
        if length <= SHORT_FRAMES {
            return Ok(Self::from_sides(Reader::new(packets).read_all()?, rate));
        }
        Ok(Self(Arc::new(Contents { rate, length, sides: OnceLock::new(), packets: Some(packets) })))
    }

    pub(crate) fn from_sides(sides: Sides, rate: u32) -> Self {
        Self(Arc::new(Contents { rate, length: sides[0].len(), sides: Ok(sides).into(), packets: None }))
    }

    /// Frames per second.
    pub fn rate(&self) -> u32 {
        self.0.rate
    }

    /// The number of frames.
    pub fn length(&self) -> usize {
        self.0.length
    }

    /// All samples: one list for mono, or left and right. They are decoded now if they have not been.
    pub fn decode(&self) -> Result<&[Vec<f32>], SoundError> {
        let sides = self.0.sides.get_or_init(|| self.reader().map_or(Ok(Sides::new()), Reader::read_all));
        sides.as_deref().map_err(Clone::clone)
    }

    /// The samples, if they are in memory. This neither waits nor allocates.
    pub(crate) fn decoded(&self) -> Option<&[Vec<f32>]> {
        self.0.sides.get()?.as_deref().ok()
    }

    /// A decoder of its own for a long sound.
    pub(crate) fn reader(&self) -> Option<Reader> {
        self.0.packets.clone().map(Reader::new)
    }
}

impl std::fmt::Debug for Sound {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Sound({} frames at {} Hz)", self.length(), self.rate())
    }
}

/// Reads WAV, Ogg Vorbis, MP3 and FLAC files as [`Sound`] assets, of the kind `"sound"`.
pub struct SoundLoader;

impl Loader for SoundLoader {
    fn kind(&self) -> &'static str {
        "sound"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["wav", "ogg", "oga", "mp3", "flac"]
    }

    fn decode(&self, file: Vec<u8>) -> Result<Decoded, String> {
        let file_bytes = file.len();
        let sound = Sound::from_file(file).map_err(|error| error.to_string())?;
        // A long sound may be decoded later, which the cache would not hear of.
        let sides = sound.decoded().map_or(2, <[_]>::len);
        let bytes = file_bytes.max(sound.length().min(MAX_FRAMES) * sides * size_of::<f32>());
        Ok(Decoded::new(sound, bytes))
    }
}
