//! A cursor on a track, and the ramps that keep changes from clicking.

use crate::resample::{Kernel, Lanes, MAX_TAPS, Run};
use crate::stream::{Pump, Tap};
use crate::track::Track;
use crate::{Frame, SAMPLE_RATE};

/// Stopping, pausing, seeking and changes of gain take this many frames (5 ms), as a sudden step clicks.
pub(crate) const RAMP_FRAMES: u32 = 240;
/// The most input frames that are read at a time.
pub(crate) const MAX_SPAN: usize = 4096;

/// A cursor counts this many parts of a frame. Being whole numbers, cursors end up in the same
/// place however time is cut into blocks; being a multiple of the output rate, the step of any
/// file at pitch 1 is exact.
const PARTS: u64 = SAMPLE_RATE as u64 * (1 << 16);

/// Names a voice in a mix. Later voices have higher ones.
pub(crate) type Serial = u64;

/// All that the game's settings come down to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Controls {
    pub gain: Frame,
    /// Input frames a second.
    pub rate: f64,
    pub is_paused: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Change {
    /// With the kernel for that rate, which the audio thread must not be the one to work out.
    Control(Controls, &'static Kernel),
    /// Ends the voice after fading it out over this many frames.
    FadeOut(u32),
    /// Not for a streamed track, whose pump has already gone on.
    Loop(bool),
    Stop,
}

impl Controls {
    pub fn kernel(&self) -> &'static Kernel {
        Kernel::for_speed(self.rate / f64::from(SAMPLE_RATE))
    }
}

/// A value on its way to another in a straight line.
#[derive(Clone, Copy)]
struct Ramp {
    from: f32,
    to: f32,
    frames: u32,
    left: u32,
}

impl Ramp {
    fn new(from: f32, to: f32, frames: u32) -> Self {
        Self { from, to, frames: frames.max(1), left: frames }
    }

    fn value(&self) -> f32 {
        self.to + (self.from - self.to) * (self.left as f32 / self.frames as f32)
    }

    fn turn(&mut self, to: f32, frames: u32) {
        if to != self.to || frames == 0 {
            *self = Self::new(self.value(), to, frames);
        }
    }
}

/// What voices are added to.
pub(crate) struct Bed<'a> {
    /// For those that play frame for frame.
    pub plain: &'a mut [Frame],
    /// For those that are resampled. It is as long.
    pub lanes: &'a mut [[Lanes; 2]],
    pub spare: &'a mut [[f32; MAX_SPAN]; 2],
}

pub(crate) struct Voice {
    pub serial: Serial,
    pub track: Track,
    tap: Option<Box<Tap>>,
    motion: Motion,
}

#[derive(Clone, Copy)]
struct Motion {
    /// The cursor: an index into the track, and [`PARTS`] past it.
    index: u64,
    part: u64,
    controls: Controls,
    kernel: &'static Kernel,
    gain: [Ramp; 2],
    fade: Ramp,
    /// Falls to 0 on a pause or a stop, and the cursor moves until it has.
    gate: Ramp,
    is_stopped: bool,
    /// Until it has, changes take effect at once.
    has_begun: bool,
}

impl Voice {
    pub fn new(serial: Serial, track: Track, controls: Controls, fade_in_frames: u32) -> Self {
        let motion = Motion {
            index: 0,
            part: 0,
            controls,
            kernel: controls.kernel(),
            gain: controls.gain.map(|gain| Ramp::new(gain, gain, 0)),
            fade: Ramp::new(0.0, 1.0, fade_in_frames),
            gate: Ramp::new(0.0, if controls.is_paused { 0.0 } else { 1.0 }, 0),
            is_stopped: false,
            has_begun: false,
        };
        Self { serial, track, tap: None, motion }
    }

    /// The same voice, for another mix.
    pub fn copy(&self) -> Self {
        Self { serial: self.serial, track: self.track.clone(), tap: None, motion: self.motion }
    }

    /// A voice that fades in on `track` as this one is stopped, at `seconds` or else where this one is.
    pub fn successor(&self, serial: Serial, track: Track, seconds: Option<f64>) -> Self {
        let mut motion = self.motion;
        motion.index = (seconds.unwrap_or(self.seconds()) * track.rate()).round().min(track.length() as f64) as u64;
        motion.part = if seconds.is_some() { 0 } else { motion.part };
        motion.gate = Ramp::new(0.0, 0.0, 0);
        motion.turn_gate();
        Self { serial, track, tap: None, motion }
    }

    /// If the track is streamed, gives the voice a tap, and the caller the pump to keep filling.
    pub fn connect(&mut self) -> Option<Pump> {
        let tap = self.track.is_streamed.then(|| Tap::new(&self.track, self.motion.index))?;
        self.tap.insert(Box::new(tap)).pump.take()
    }

    pub fn apply(&mut self, change: Change) {
        let motion = &mut self.motion;
        match change {
            Change::Control(controls, kernel) => {
                (motion.controls, motion.kernel) = (controls, kernel);
                let frames = motion.ramp_frames();
                motion.gain.iter_mut().zip(controls.gain).for_each(|(ramp, gain)| ramp.turn(gain, frames));
            }
            // A paused voice has no sound to fade.
            Change::FadeOut(frames) if frames > RAMP_FRAMES && !motion.controls.is_paused => {
                motion.fade = Ramp::new(motion.fade.value(), 0.0, frames);
            }
            Change::FadeOut(_) | Change::Stop => motion.is_stopped = true,
            Change::Loop(is_looping) => {
                motion.index = self.track.position(motion.index);
                self.track.is_looping = is_looping;
            }
        }
        motion.turn_gate();
    }

    pub fn controls(&self) -> Controls {
        self.motion.controls
    }

    /// The position in the track.
    pub fn seconds(&self) -> f64 {
        self.track.position(self.motion.index) as f64 / self.track.rate()
    }

    /// Whether it is playing or paused.
    pub fn is_active(&self) -> bool {
        !self.motion.is_stopped && !self.has_run_out()
    }

    /// Whether it will never be heard again.
    pub fn is_spent(&self) -> bool {
        self.has_run_out() || self.motion.is_stopped && self.motion.moving_frames() == 0
    }

    fn has_run_out(&self) -> bool {
        let fade = &self.motion.fade;
        self.track.end().is_some_and(|end| self.motion.index >= end) || fade.to == 0.0 && fade.left == 0
    }

    /// Adds the next frames to `bed`, in runs over which the gain is a straight line.
    pub fn mix(&mut self, bed: &mut Bed) {
        if self.track.is_streamed && self.tap.is_none() {
            self.tap = Some(Box::new(Tap::new(&self.track, self.motion.index)));
        }
        let mut done = 0;
        while done < bed.plain.len() && self.motion.moving_frames() > 0 && !self.has_run_out() {
            let (before, step) = (self.motion, self.motion.step());
            let ramps = [before.gain[0], before.gain[1], before.fade, before.gate].map(|ramp| u64::from(ramp.left));
            let frames_left = self.track.end().map_or(u64::MAX, |end| end - before.index);
            let readable = frames_left.min((MAX_SPAN - MAX_TAPS - 1) as u64) * PARTS - before.part;
            let count = ramps.into_iter().filter(|&left| left > 0).fold(readable.div_ceil(step), u64::min);
            let count = (count as usize).min(bed.plain.len() - done);
            self.motion.advance(count as u32);

            let (gain, end) = (before.level(), self.motion.level());
            let slope = [0, 1].map(|side| (end[side] - gain[side]) / count as f32);
            // A stream is read even when it is silent, so that it keeps its place.
            if self.tap.is_some() || [gain, end] != [[0.0; 2]; 2] {
                let fixed = |parts: u64| ((parts / PARTS) << 32) + ((parts % PARTS) << 32) / PARTS;
                let run = Run { offset: fixed(before.part), step: fixed(step), gain, slope };
                self.add(before.index as i64, run, bed, done..done + count);
            }
            done += count;
        }
    }

    fn add(&mut self, index: i64, run: Run, bed: &mut Bed, frames: std::ops::Range<usize>) {
        let (kernel, is_plain) = (self.motion.kernel, (run.offset, run.step) == (0, 1 << 32));
        let last = ((run.offset + run.step * (frames.len() as u64 - 1)) >> 32) as usize;
        let (history, taps) = if is_plain { (0, 1) } else { (kernel.history(), kernel.taps()) };
        let (first, spare) = (index - history as i64, bed.spare.each_mut().map(|side| &mut side[..last + taps]));
        let input = match &mut self.tap {
            Some(tap) => tap.samples(first, spare),
            None => self.track.samples(first, spare),
        };
        if !is_plain {
            return kernel.add(input, run, &mut bed.lanes[frames]);
        }
        for (at, (frame, (left, right))) in bed.plain[frames].iter_mut().zip(input[0].iter().zip(input[1])).enumerate()
        {
            frame[0] += left * (run.gain[0] + run.slope[0] * at as f32);
            frame[1] += right * (run.gain[1] + run.slope[1] * at as f32);
        }
    }

    /// Moves on as [`Self::mix`] would over that many frames, in constant time.
    pub fn skip(&mut self, frames: u32) {
        self.tap = None;
        self.motion.advance(frames.min(self.motion.moving_frames()));
    }
}

impl Motion {
    /// How far the cursor moves for each output frame, in [`PARTS`].
    fn step(&self) -> u64 {
        (self.controls.rate * (PARTS / u64::from(SAMPLE_RATE)) as f64 + 0.5) as u64
    }

    fn level(&self) -> Frame {
        self.gain.map(|gain| gain.value() * self.fade.value() * self.gate.value())
    }

    fn ramp_frames(&self) -> u32 {
        if self.has_begun { RAMP_FRAMES } else { 0 }
    }

    fn turn_gate(&mut self) {
        let to = if self.is_stopped || self.controls.is_paused { 0.0 } else { 1.0 };
        self.gate.turn(to, if self.gate.value() == to { 0 } else { self.ramp_frames() });
    }

    /// For how many frames the cursor will go on.
    fn moving_frames(&self) -> u32 {
        if self.gate.to == 0.0 { self.gate.left } else { u32::MAX }
    }

    fn advance(&mut self, frames: u32) {
        self.has_begun |= frames > 0;
        for ramp in self.gain.iter_mut().chain([&mut self.fade, &mut self.gate]) {
            ramp.left = ramp.left.saturating_sub(frames);
        }
        let (step, frames) = (self.step(), u64::from(frames));
        let parts = self.part + step % PARTS * frames;
        (self.index, self.part) = (self.index + step / PARTS * frames + parts / PARTS, parts % PARTS);
    }
}
