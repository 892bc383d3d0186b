//! A sound file, decoded whole into memory.

use std::f32::consts::FRAC_1_SQRT_2;
use std::io::Cursor;
use std::sync::Arc;

use neap_core::assets::{Decoded, Loader};
use rodio::Source;
use rodio::decoder::{Decoder, DecoderError};

use crate::{Frame, SAMPLE_RATE};

/// The most frames in one sound: ten minutes at 48 kHz, which takes 230 MB.
pub const MAX_FRAMES: usize = 600 * SAMPLE_RATE as usize;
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
    /// The file has more than [`MAX_FRAMES`] frames.
    #[error("the sound is longer than the limit of {MAX_FRAMES} frames (10 minutes at 48 kHz)")]
    TooLong,
    /// The sample rate is zero or absurd.
    #[error("the sample rate is {0} Hz; it must be from 1 to {MAX_RATE}")]
    Rate(u32),
}

impl From<DecoderError> for SoundError {
    fn from(error: DecoderError) -> Self {
        match error {
            DecoderError::DecodeError(why) | DecoderError::LimitError(why) => Self::Damaged(why.into()),
            DecoderError::IoError(why) => Self::Damaged(why),
            _ => Self::UnknownFormat,
        }
    }
}

/// Stereo frames at the file's own rate. Clones share the frames.
#[derive(Clone)]
pub struct Sound {
    frames: Arc<Vec<Frame>>,
    rate: u32,
}

impl Sound {
    /// A sound made of `[left, right]` frames, `rate` of them a second.
    pub fn from_frames(mut frames: Vec<[f32; 2]>, rate: u32) -> Result<Self, SoundError> {
        if !(1..=MAX_RATE).contains(&rate) {
            return Err(SoundError::Rate(rate));
        }
        if frames.len() > MAX_FRAMES {
            return Err(SoundError::TooLong);
        }
        // One such sample would spoil the sum of all voices.
        if let Some(index) = frames.iter().position(|frame| !frame.iter().all(|sample| sample.is_finite())) {
            return Err(SoundError::Damaged(format!("frame {index} is not a finite number")));
        }
        frames.shrink_to_fit();
        Ok(Self { frames: Arc::new(frames), rate })
    }

    /// The frames, as `[left, right]`.
    pub fn frames(&self) -> &[[f32; 2]] {
        &self.frames
    }

    /// Frames per second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Seconds, at pitch 1.
    pub fn duration(&self) -> f64 {
        self.frames.len() as f64 / f64::from(self.rate)
    }
}

impl std::fmt::Debug for Sound {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Sound({} frames at {} Hz)", self.frames.len(), self.rate)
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
        let sound = decode(file).map_err(|error| error.to_string())?;
        let bytes = size_of_val(sound.frames());
        Ok(Decoded::new(sound, bytes))
    }
}

fn decode(file: Vec<u8>) -> Result<Sound, SoundError> {
    let (signature, length) = (file.first_chunk::<4>().copied(), file.len() as u64);
    // The WAV decoder asserts that the rate is not zero.
    if hound::WavReader::new(&file[..]).is_ok_and(|wav| wav.spec().sample_rate == 0) {
        return Err(SoundError::Rate(0));
    }
    let mut decoder = Decoder::builder().with_data(Cursor::new(file)).with_byte_len(length).build()?;
    let rate = decoder.sample_rate().get();
    let gains = stereo_gains(decoder.channels().get().into());
    let promised = decoder.total_duration().map(|length| (length.as_secs_f64() * f64::from(rate)).round() as usize);

    let mut frames = Vec::new();
    while let Some(frame) = next_frame(&mut decoder, &gains) {
        if frames.len() == MAX_FRAMES {
            return Err(SoundError::TooLong);
        }
        frames.push(frame);
    }

    // A WAV that was written to a pipe states the largest length there is, and an MP3's is a guess.
    match (signature.as_ref(), promised.filter(|&promised| promised <= MAX_FRAMES)) {
        // The decoders stop silently where a file is cut off.
        (Some(b"RIFF" | b"fLaC"), Some(promised)) if frames.len() < promised => {
            return Err(SoundError::Damaged(format!("only {} of its {promised} frames can be read", frames.len())));
        }
        // The Ogg decoder leaves the padding on a sound short enough for one page, which breaks a loop.
        (Some(b"OggS"), Some(promised)) => frames.truncate(promised),
        _ => {}
    }
    Sound::from_frames(frames, rate)
}

fn next_frame(samples: &mut impl Iterator<Item = f32>, gains: &[Frame]) -> Option<Frame> {
    gains.iter().try_fold([0.0; 2], |[left, right], gain| {
        let sample = samples.next()?;
        Some([left + sample * gain[0], right + sample * gain[1]])
    })
}

/// How much of each channel goes left and right, for the usual speaker layout of that many channels.
fn stereo_gains(channels: usize) -> Vec<Frame> {
    const LEFT: Frame = [1.0, 0.0];
    const RIGHT: Frame = [0.0, 1.0];
    const CENTRE: Frame = [FRAC_1_SQRT_2; 2];
    const BASS: Frame = [0.0; 2];
    const REAR_LEFT: Frame = [FRAC_1_SQRT_2, 0.0];
    const REAR_RIGHT: Frame = [0.0, FRAC_1_SQRT_2];
    let layout: &[Frame] = match channels {
        1 => &[[1.0; 2]],
        2 => &[LEFT, RIGHT],
        3 => &[LEFT, RIGHT, CENTRE],
        4 => &[LEFT, RIGHT, REAR_LEFT, REAR_RIGHT],
        5 => &[LEFT, RIGHT, CENTRE, REAR_LEFT, REAR_RIGHT],
        7 => &[LEFT, RIGHT, CENTRE, BASS, CENTRE, REAR_LEFT, REAR_RIGHT],
        _ => &[LEFT, RIGHT, CENTRE, BASS, REAR_LEFT, REAR_RIGHT, REAR_LEFT, REAR_RIGHT],
    };
    layout.iter().copied().chain(std::iter::repeat(CENTRE)).take(channels).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wav(channels: u16, sample_rate: u32, samples: &[i16]) -> Vec<u8> {
        let spec =
            hound::WavSpec { channels, sample_rate, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
        let mut file = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
        samples.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
        writer.finalize().unwrap();
        file.into_inner()
    }

    fn error(file: &[u8]) -> String {
        decode(file.to_vec()).unwrap_err().to_string()
    }

    #[test]
    fn stereo_keeps_its_sides_and_mono_goes_to_both() {
        let stereo = decode(wav(2, 22_050, &[16384, -8192, 0, 4096])).unwrap();
        assert_eq!((stereo.frames(), stereo.rate()), (&[[0.5, -0.25], [0.0, 0.125]][..], 22_050));
        assert_eq!(decode(wav(1, 8000, &[16384])).unwrap().frames(), [[0.5, 0.5]]);
    }

    #[test]
    fn a_centre_channel_is_shared() {
        let sound = decode(wav(3, 8000, &[8192, 0, 16384])).unwrap();
        assert_eq!(sound.frames(), [[0.25 + 0.5 * FRAC_1_SQRT_2, 0.5 * FRAC_1_SQRT_2]]);
    }

    #[test]
    fn compressed_formats_decode_to_their_tone() {
        // Each is a quarter of a second of 440 Hz at half of full scale, mono at 22,050 Hz.
        let files: [&[u8]; 3] = [
            include_bytes!("../fixtures/tone.ogg"),
            include_bytes!("../fixtures/tone.mp3"),
            include_bytes!("../fixtures/tone.flac"),
        ];
        for file in files {
            let sound = decode(file.to_vec()).unwrap();
            assert_eq!((sound.frames().len(), sound.rate()), (5512, 22_050));
            for (index, frame) in sound.frames().iter().enumerate().take(5000).skip(500) {
                let expected = 0.5 * (std::f32::consts::TAU * 440.0 * index as f32 / 22_050.0).sin();
                assert!((frame[0] - expected).abs() < 0.05, "frame {index} is {frame:?}, not {expected}");
            }
        }
    }

    #[test]
    fn a_wav_with_no_samples_is_silence() {
        assert_eq!(decode(wav(1, 8000, &[])).unwrap().duration(), 0.0);
    }

    #[test]
    fn a_wav_written_to_a_pipe_is_read_to_its_end() {
        let mut file = wav(1, 8000, &[1; 5000]);
        file[4..8].fill(0xFF);
        file[40..44].fill(0xFF);
        assert_eq!(decode(file).unwrap().frames().len(), 5000);
    }

    #[test]
    fn bad_files_say_what_is_wrong() {
        assert_eq!(error(b""), "not a WAV (PCM or float), Ogg Vorbis, MP3 or FLAC sound");
        assert_eq!(error(b"just some text"), "not a WAV (PCM or float), Ogg Vorbis, MP3 or FLAC sound");
        let cut = error(&wav(1, 8000, &[1; 5000])[..6000]);
        assert!(
            cut.starts_with("the sound is damaged: only ") && cut.ends_with(" of its 5000 frames can be read"),
            "{cut}"
        );

        let mut no_rate = wav(1, 8000, &[1]);
        no_rate[24..32].fill(0);
        assert_eq!(error(&no_rate), "the sample rate is 0 Hz; it must be from 1 to 768000");

        let not_a_number = Sound::from_frames(vec![[0.0; 2], [f32::NAN; 2]], 8000).unwrap_err();
        assert_eq!(not_a_number.to_string(), "the sound is damaged: frame 1 is not a finite number");
    }
}
