//! Playing a [`Mix`] on the sound device. The audio thread neither locks nor allocates: commands
//! reach it through one ring, and spent voices come back through another to be freed.

use std::error::Error;
use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rodio::cpal::{self, BufferSize, ErrorKind};
use rodio::{ChannelCount, DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink, SampleRate};
use rtrb::{Consumer, Producer, RingBuffer};

use crate::mix::{CAPACITY, Command, Mix};
use crate::voice::Voice;
use crate::{Frame, SAMPLE_RATE};

const QUEUE_LENGTH: usize = 4 * CAPACITY;
/// Frames mixed at a time; commands take effect between blocks.
const BLOCK_FRAMES: usize = 128;
/// Frames that the device is asked to buffer (21 ms).
const DEVICE_FRAMES: u32 = 1024;

const RATE: SampleRate = NonZero::new(SAMPLE_RATE).unwrap();
const STEREO: ChannelCount = NonZero::new(2).unwrap();

/// The open device, which plays until this is dropped.
pub(crate) struct Device {
    _sink: MixerDeviceSink,
    lost: Arc<AtomicBool>,
    pub feed: Feed,
}

impl Device {
    /// Opens the system's default output, or says why not.
    pub fn open() -> Result<Self, String> {
        // ALSA prints a page about a missing card unless this thread's messages go elsewhere.
        #[cfg(target_os = "linux")]
        let _ = alsa::Output::local_error_handler();

        let lost = Arc::new(AtomicBool::new(false));
        let mut sink = open_sink(lost.clone()).map_err(|error| error.source().unwrap_or(&error).to_string())?;
        sink.log_on_drop(false);
        let (feed, output) = connect();
        sink.mixer().add(output);
        Ok(Self { _sink: sink, lost, feed })
    }

    pub fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
    }
}

fn open_sink(lost: Arc<AtomicBool>) -> Result<MixerDeviceSink, DeviceSinkError> {
    let on_error = move |error: cpal::Error| {
        if matches!(
            error.kind(),
            ErrorKind::DeviceNotAvailable | ErrorKind::HostUnavailable | ErrorKind::StreamInvalidated
        ) {
            lost.store(true, Ordering::Relaxed);
        }
    };
    DeviceSinkBuilder::from_default_device()?
        .with_sample_rate(RATE)
        .with_channels(STEREO)
        .with_buffer_size(BufferSize::Fixed(DEVICE_FRAMES))
        .with_error_callback(on_error)
        .open_sink_or_fallback()
}

fn connect() -> (Feed, Output) {
    let (commands, incoming) = RingBuffer::new(QUEUE_LENGTH);
    // Holds every voice that can be on the other side between two flushes.
    let (retiring, retired) = RingBuffer::new(2 * QUEUE_LENGTH + CAPACITY);
    let block = [[0.0; 2]; BLOCK_FRAMES];
    let output = Output { mix: Mix::preallocated(), incoming, retiring, block, next_sample: 0 };
    (Feed { commands, retired, batch: Vec::new(), in_step: false }, output)
}

/// The game's end of the rings.
pub(crate) struct Feed {
    commands: Producer<Command>,
    retired: Consumer<Voice>,
    /// This frame's commands. They go together, so that sounds started together are heard together.
    batch: Vec<Command>,
    /// False when the device has missed commands, being new or stalled, and needs all voices anew.
    in_step: bool,
}

impl Feed {
    pub fn send(&mut self, command: Command) {
        self.in_step &= self.batch.len() < QUEUE_LENGTH;
        if self.in_step {
            self.batch.push(command);
        }
    }

    /// Hands over the frame's commands, of which `voices` is the outcome.
    pub fn flush(&mut self, voices: &[Voice]) {
        while self.retired.pop().is_ok() {}
        if !self.in_step {
            self.batch.clear();
            self.batch.push(Command::Clear);
            self.batch.extend(voices.iter().cloned().map(Command::Play));
        }
        let room = self.commands.write_chunk_uninit(self.batch.len());
        self.in_step = room.map(|room| room.fill_from_iter(self.batch.drain(..))).is_ok();
    }
}

/// The audio thread's end: an endless source.
struct Output {
    mix: Mix,
    incoming: Consumer<Command>,
    retiring: Producer<Voice>,
    block: [Frame; BLOCK_FRAMES],
    next_sample: usize,
}

impl Iterator for Output {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.next_sample == 0 {
            let mut retire = |voice| drop(self.retiring.push(voice));
            while let Ok(command) = self.incoming.pop() {
                self.mix.apply(command, &mut retire);
            }
            self.mix.render(&mut self.block, retire);
        }
        let sample = self.block.as_flattened()[self.next_sample];
        self.next_sample = (self.next_sample + 1) % (2 * BLOCK_FRAMES);
        Some(sample)
    }
}

impl rodio::Source for Output {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        STEREO
    }

    fn sample_rate(&self) -> SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::voice::State;
    use crate::{PlayOptions, Sound, VoiceId};

    fn voice(id: u64, frame: Frame, looping: bool) -> Voice {
        let sound = Sound::from_frames(vec![frame], SAMPLE_RATE).unwrap();
        Voice::new(VoiceId(id), sound, PlayOptions { looping, ..Default::default() })
    }

    fn next_block(output: &mut Output) -> Vec<f32> {
        output.take(2 * BLOCK_FRAMES).collect()
    }

    #[test]
    fn a_frames_commands_arrive_together_and_spent_voices_come_back() {
        let (mut feed, mut output) = connect();
        feed.flush(&[]);
        feed.send(Command::Play(voice(1, [0.25, 0.0], false)));
        assert_eq!(next_block(&mut output)[..2], [0.0, 0.0]);
        feed.send(Command::Play(voice(2, [0.25, -0.5], false)));
        feed.flush(&[]);
        assert_eq!(next_block(&mut output)[..4], [0.5, -0.5, 0.0, 0.0]);
        assert_eq!(feed.retired.slots(), 2);
    }

    #[test]
    fn a_stalled_device_comes_back_to_what_is_playing_now() {
        let (mut feed, mut output) = connect();
        feed.flush(&[voice(1, [0.5; 2], true)]);
        let playing = [voice(2, [0.125; 2], true)];
        for _ in 0..3 * QUEUE_LENGTH {
            feed.send(Command::Set(VoiceId(7), State::Paused));
            feed.flush(&playing);
        }
        assert_eq!(next_block(&mut output)[0], 0.5);
        feed.flush(&playing);
        assert_eq!(next_block(&mut output)[0], 0.125);
    }
}
