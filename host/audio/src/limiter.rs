//! Keeping the sum of all voices within full scale.

use crate::Frame;

/// The gain stays down for longer than half a wave of the deepest bass (30 ms), or it would follow the wave and distort.
const HOLD_FRAMES: u32 = 1440;
/// It then grows by this factor in each frame, which is 60 dB a second.
const RELEASE: f32 = 1.000_144;
/// A sample this loud after the gain shows that the signal has not become quieter.
const STILL_LOUD: f32 = 0.98;

/// It adds no delay, and its gain is exactly 1 until a sample is beyond full scale.
pub(crate) struct Limiter {
    gain: f32,
    hold: u32,
}

impl Default for Limiter {
    fn default() -> Self {
        Self { gain: 1.0, hold: 0 }
    }
}

impl Limiter {
    pub fn apply(&mut self, frames: &mut [Frame]) {
        for frame in frames {
            match self.hold {
                0 => self.gain = (self.gain * RELEASE).min(1.0),
                _ => self.hold -= 1,
            }
            let peak = frame[0].abs().max(frame[1].abs());
            if peak * self.gain > STILL_LOUD {
                (self.gain, self.hold) = (self.gain.min(peak.recip()), HOLD_FRAMES);
            }
            *frame = frame.map(|sample| (sample * self.gain).clamp(-1.0, 1.0));
        }
    }
}
