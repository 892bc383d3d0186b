//! The way to the audio thread, which neither locks nor allocates: commands reach it through one
//! ring, and spent voices come back through another to be freed.

use std::num::NonZero;
use std::time::Duration;

use rodio::{ChannelCount, SampleRate};
use rtrb::{Consumer, Producer, RingBuffer};

use crate::mix::{BLOCK_FRAMES, CAPACITY, Command, Mix};
use crate::stream::Pump;
use crate::voice::Voice;
use crate::{Frame, SAMPLE_RATE};

const QUEUE_LENGTH: usize = 4 * CAPACITY;
/// A stream starts with this many frames, to last until its pump's thread has taken over.
const HEAD_START_FRAMES: usize = 8192;

pub(crate) const RATE: SampleRate = NonZero::new(SAMPLE_RATE).unwrap();
pub(crate) const STEREO: ChannelCount = NonZero::new(2).unwrap();

pub(crate) fn connect() -> (Feed, Output) {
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

    /// Hands over the frame's commands, of which `mix` is the outcome. New streams' pumps go to `run`.
    pub fn flush(&mut self, mix: &Mix, mut run: impl FnMut(Pump)) {
        while self.retired.pop().is_ok() {}
        if !self.in_step {
            self.batch.clear();
            self.batch.push(Command::Clear);
            self.batch.extend(mix.voices().iter().map(|voice| Command::Play(voice.copy())));
        }
        // One that came and went within the frame is not worth a stream.
        self.batch.retain(|command| !matches!(command, Command::Play(voice) if mix.voice(voice.serial).is_none()));
        let room = self.commands.write_chunk_uninit(self.batch.len());
        self.in_step = room.is_ok();
        let Ok(room) = room else { return };
        for command in &mut self.batch {
            if let Command::Play(voice) = command
                && let Some(mut pump) = voice.connect()
            {
                pump.fill(HEAD_START_FRAMES);
                run(pump);
            }
        }
        room.fill_from_iter(self.batch.drain(..));
    }

    /// Whether the audio thread's end is gone.
    pub fn is_abandoned(&self) -> bool {
        self.commands.is_abandoned()
    }
}

/// The audio thread's end: an endless source.
pub(crate) struct Output {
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
mod tests;
