//! Decoding packets, from any frame on.

use std::f32::consts::FRAC_1_SQRT_2;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use symphonia::core::audio::AudioBuffer;
use symphonia::core::codecs::{CODEC_TYPE_MP3, Decoder};

use super::{MAX_FRAMES, Packets, Sides, SoundError};
use crate::Frame;

/// A packet overlaps the two before it, and those of an MP3 borrow up to 511 bytes from earlier ones,
/// not counting headers. After this run-up, a decoder gives what it would have coming from the start.
const RUN_UP_PACKETS: usize = 2;
const RUN_UP_BYTES: usize = 4096;
/// Floats can be beyond full scale. Up to this, no sum of voices overflows.
const LOUDEST_SAMPLE: f32 = 1e9;

pub(crate) struct Reader {
    packets: Arc<Packets>,
    decoder: Option<Box<dyn Decoder>>,
    /// The packet that the decoder is ready for.
    next: usize,
    /// Those of the packet before it.
    frames: Vec<Frame>,
}

impl Reader {
    pub(super) fn new(packets: Arc<Packets>) -> Self {
        Self { packets, decoder: None, next: 0, frames: Vec::new() }
    }

    pub(super) fn read_all(mut self) -> Result<Sides, SoundError> {
        let packets = self.packets.clone();
        if packets.length > MAX_FRAMES {
            return Err(SoundError::TooLong);
        }
        let is_mono = packets.parameters.channels.is_some_and(|channels| channels.count() == 1);
        let mut sides: Sides = (0..if is_mono { 1 } else { 2 }).map(|_| Vec::with_capacity(packets.length)).collect();
        while self.next < packets.list.len() {
            // An MP3 has no checksums, so its tags and pictures can pass for packets.
            self.decode_next().or_else(|why| (packets.parameters.codec == CODEC_TYPE_MP3).then_some(()).ok_or(why))?;
            for (index, side) in sides.iter_mut().enumerate() {
                side.extend(self.frames.iter().take(packets.length - side.len()).map(|frame| frame[index]));
            }
        }
        Ok(sides)
    }

    /// At least one frame from `position`, which is within the sound. A damaged packet is silence.
    pub fn frames_at(&mut self, position: usize) -> &[Frame] {
        let wanted = self.packets.starts.partition_point(|&start| start <= position) - 1;
        if !(wanted..=wanted + 1).contains(&self.next) {
            let (mut first, mut bytes) = (wanted.saturating_sub(RUN_UP_PACKETS), 0);
            while first > 0 && bytes < RUN_UP_BYTES {
                first -= 1;
                bytes += self.packets.list[first].data.len().max(1);
            }
            self.next = first;
            self.decoder.iter_mut().for_each(|decoder| decoder.reset());
        }
        while self.next <= wanted {
            let _ = self.decode_next();
        }
        &self.frames[position - self.packets.starts[wanted]..]
    }

    /// Whatever happens, this leaves as many frames as the packet claims.
    fn decode_next(&mut self) -> Result<(), SoundError> {
        let starts = &self.packets.starts[self.next..];
        self.frames.clear();
        self.frames.resize(starts[1] - starts[0], [0.0; 2]);
        // This also runs in the middle of play, where the asset layer's own guard does not reach.
        let outcome = catch_unwind(AssertUnwindSafe(|| self.fill_frames()));
        let outcome = outcome.unwrap_or_else(|_| Err(SoundError::Damaged("the decoder failed on it".into())));
        if outcome.is_err() {
            self.frames.fill([0.0; 2]);
        }
        self.next += 1;
        outcome
    }

    fn fill_frames(&mut self) -> Result<(), SoundError> {
        let start = self.packets.starts[self.next];
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            none => none.insert(self.packets.decoder()?),
        };
        let decoded = decoder.decode(&self.packets.list[self.next]);
        let decoded = decoded.map_err(|why| SoundError::Damaged(format!("at frame {start}, {why}")))?;
        let mut floats: AudioBuffer<f32> = decoded.make_equivalent();
        decoded.convert(&mut floats);
        let planes = floats.planes();
        for (samples, gain) in planes.planes().iter().zip(stereo_gains(planes.planes().len())) {
            if let Some(index) = samples.iter().position(|sample| !sample.is_finite()) {
                return Err(SoundError::Damaged(format!("frame {} is not a finite number", start + index)));
            }
            for (frame, sample) in self.frames.iter_mut().zip(*samples) {
                let sample = sample.clamp(-LOUDEST_SAMPLE, LOUDEST_SAMPLE);
                *frame = [frame[0] + sample * gain[0], frame[1] + sample * gain[1]];
            }
        }
        Ok(())
    }
}

/// How much of each channel goes left and right, for the usual speaker layout of that many channels.
fn stereo_gains(channels: usize) -> impl Iterator<Item = Frame> {
    const LEFT: Frame = [1.0, 0.0];
    const RIGHT: Frame = [0.0, 1.0];
    const CENTRE: Frame = [FRAC_1_SQRT_2; 2];
    const BASS: Frame = [0.0; 2];
    const REAR_LEFT: Frame = [FRAC_1_SQRT_2, 0.0];
    const REAR_RIGHT: Frame = [0.0, FRAC_1_SQRT_2];
    let layout: &'static [Frame] = match channels {
        1 => &[[1.0; 2]],
        2 => &[LEFT, RIGHT],
        3 => &[LEFT, RIGHT, CENTRE],
        4 => &[LEFT, RIGHT, REAR_LEFT, REAR_RIGHT],
        5 => &[LEFT, RIGHT, CENTRE, REAR_LEFT, REAR_RIGHT],
        7 => &[LEFT, RIGHT, CENTRE, BASS, CENTRE, REAR_LEFT, REAR_RIGHT],
        _ => &[LEFT, RIGHT, CENTRE, BASS, REAR_LEFT, REAR_RIGHT, REAR_LEFT, REAR_RIGHT],
    };
    layout.iter().copied().chain(std::iter::repeat(CENTRE))
}
