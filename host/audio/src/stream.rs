//! Streaming a track. A pump decodes it into a ring in the order of playing, and a voice reads from the
//! tap at the other end. For a device the pump runs on a thread of its own; for a recording, on demand.

use rtrb::{Consumer, Producer, RingBuffer};

use crate::Frame;
use crate::resample::MAX_TAPS;
use crate::sound::Reader;
use crate::track::Track;
use crate::voice::MAX_SPAN;

/// How far ahead a pump decodes: 1.4 seconds at 48 kHz.
const RING_FRAMES: usize = 1 << 16;
/// A tap keeps this many frames, since each read overlaps the last.
const KEPT_FRAMES: usize = 2 * MAX_SPAN;

pub(crate) struct Pump {
    track: Track,
    /// For the sound and for its intro.
    readers: [Option<Reader>; 2],
    /// The index of the next frame.
    index: i64,
    ring: Producer<Frame>,
}

pub(crate) struct Tap {
    ring: Consumer<Frame>,
    /// The latest frames, by their index modulo its length.
    kept: Vec<Frame>,
    /// The index of the next frame in the ring.
    index: i64,
    /// Its pump, unless a thread has that.
    pub pump: Option<Pump>,
}

impl Pump {
    /// Decodes up to `frames` more, as the ring has room.
    pub fn fill(&mut self, frames: usize) {
        let end = self.index + frames.min(self.ring.slots()) as i64;
        while self.index < end {
            let wanted = (end - self.index) as usize;
            let Some(stretch) = self.track.stretch(self.index) else {
                self.index += push(&mut self.ring, [[0.0; 2]].into_iter());
                continue;
            };
            let wanted = wanted.min(stretch.frames.len());
            self.index += match (&mut self.readers[usize::from(stretch.is_intro)], stretch.decoded()) {
                (Some(reader), _) => {
                    push(&mut self.ring, reader.frames_at(stretch.frames.start).iter().copied().take(wanted))
                }
                (None, Some([left, right])) => push(&mut self.ring, (0..wanted).map(|at| [left[at], right[at]])),
                (None, None) => unreachable!("a sound has packets or samples"),
            };
        }
    }

    /// Whether its voice is gone.
    pub fn is_abandoned(&self) -> bool {
        self.ring.is_abandoned()
    }
}

/// The caller has seen to it that there is room. Gives the number of frames.
fn push(ring: &mut Producer<Frame>, frames: impl Iterator<Item = Frame>) -> i64 {
    frames.map(|frame| ring.push(frame)).count() as i64
}

impl Tap {
    /// For a voice whose cursor is at `index`.
    pub fn new(track: &Track, index: u64) -> Self {
        let (producer, ring) = RingBuffer::new(RING_FRAMES);
        let readers = [track.sound.reader(), track.intro.as_ref().and_then(|intro| intro.reader())];
        let index = index as i64 - MAX_TAPS as i64;
        let pump = Pump { track: track.clone(), readers, index, ring: producer };
        Self { ring, kept: vec![[0.0; 2]; KEPT_FRAMES], index, pump: Some(pump) }
    }

    /// Like [`Track::samples`]. Frames that a thread has not decoded in time are silent, and are dropped when they come.
    pub fn samples<'a>(&mut self, first: i64, [left, right]: [&'a mut [f32]; 2]) -> [&'a [f32]; 2] {
        let (end, place) = (first + left.len() as i64, |index: i64| index.rem_euclid(KEPT_FRAMES as i64) as usize);
        while self.index < end {
            if let Some(pump) = self.pump.as_mut().filter(|_| self.ring.is_empty()) {
                pump.fill((end - self.index) as usize);
            }
            let Ok(frame) = self.ring.pop() else { break };
            self.kept[place(self.index)] = frame;
            self.index += 1;
        }
        for (index, (left, right)) in (first..).zip(left.iter_mut().zip(right.iter_mut())) {
            [*left, *right] = if index < self.index { self.kept[place(index)] } else { [0.0; 2] };
        }
        [left, right]
    }
}
