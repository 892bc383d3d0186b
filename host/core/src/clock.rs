//! The game's clocks: unscaled, scaled and fixed. They move only when told to.

/// Sums of frame times fall a hair short of the round figures that they stand for, in seconds.
pub(crate) const ROUNDING: f64 = 1e-9;

/// A running total that does not gather rounding errors (Kahan summation).
#[derive(Debug, Clone, Copy, Default)]
struct Total {
    sum: f64,
    lost: f64,
}

impl Total {
    fn add(&mut self, amount: f64) {
        let amount = amount - self.lost;
        let sum = self.sum + amount;
        self.lost = (sum - self.sum) - amount;
        self.sum = sum;
    }
}

/// Time as the game sees it. All figures are seconds.
#[derive(Debug, Clone)]
pub struct Clock {
    /// Game seconds per real second, from the next frame on. Not negative.
    pub scale: f64,
    fixed_dt: f64,
    max_dt: f64,
    frame: u64,
    dt: f64,
    unscaled_dt: f64,
    now: Total,
    unscaled_now: Total,
    fixed_steps_taken: u64,
    fixed_steps_due: u32,
}

impl Clock {
    /// A clock at zero. A frame longer than `max_dt` counts as that long, so that a stall is not caught up.
    pub fn new(fixed_rate: f64, max_dt: f64) -> Self {
        Self {
            scale: 1.0,
            fixed_dt: 1.0 / fixed_rate,
            max_dt,
            frame: 0,
            dt: 0.0,
            unscaled_dt: 0.0,
            now: Total::default(),
            unscaled_now: Total::default(),
            fixed_steps_taken: 0,
            fixed_steps_due: 0,
        }
    }

    /// Begins a frame, `real_dt` after the last.
    pub fn advance(&mut self, real_dt: f64) {
        self.frame += 1;
        self.unscaled_dt = if real_dt > 0.0 { real_dt.min(self.max_dt) } else { 0.0 };
        self.dt = self.unscaled_dt * self.scale;
        self.unscaled_now.add(self.unscaled_dt);
        self.now.add(self.dt);
        let steps = (((self.now() + ROUNDING) / self.fixed_dt) as u64).max(self.fixed_steps_taken);
        self.fixed_steps_due = u32::try_from(steps - self.fixed_steps_taken).unwrap_or(u32::MAX);
        self.fixed_steps_taken = steps;
    }

    /// The number of this frame; 0 before the first.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// Scaled time since the start.
    pub fn now(&self) -> f64 {
        self.now.sum
    }

    /// Time since the start, whatever the scale was.
    pub fn unscaled_now(&self) -> f64 {
        self.unscaled_now.sum
    }

    /// The scaled length of this frame.
    pub fn dt(&self) -> f64 {
        self.dt
    }

    /// The length of this frame, whatever the scale is.
    pub fn unscaled_dt(&self) -> f64 {
        self.unscaled_dt
    }

    /// The length of a fixed step.
    pub fn fixed_dt(&self) -> f64 {
        self.fixed_dt
    }

    /// How many fixed steps belong to this frame.
    pub fn fixed_steps(&self) -> u32 {
        self.fixed_steps_due
    }

    /// How far time has gone from the last fixed step towards the next, from 0 to 1.
    pub fn fixed_fraction(&self) -> f64 {
        (self.now() / self.fixed_dt - self.fixed_steps_taken as f64).clamp(0.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps(clock: &mut Clock, frames: usize, dt: f64) -> Vec<u32> {
        let step = |_| {
            clock.advance(dt);
            clock.fixed_steps()
        };
        (0..frames).map(step).collect()
    }

    #[test]
    fn two_hours_at_the_fixed_rate_take_one_step_in_every_frame() {
        let mut clock = Clock::new(60.0, 0.25);
        assert!(steps(&mut clock, 432_000, 1.0 / 60.0).iter().all(|&count| count == 1));
        assert!((clock.now() - 7200.0).abs() < 1e-9);
    }

    #[test]
    fn scale_changes_how_often_steps_come() {
        let mut clock = Clock::new(60.0, 0.25);
        clock.scale = 0.5;
        assert_eq!(steps(&mut clock, 5, 1.0 / 60.0), [0, 1, 0, 1, 0]);
        assert!((clock.fixed_fraction() - 0.5).abs() < 1e-9);
        assert!((clock.unscaled_now() - 2.0 * clock.now()).abs() < 1e-12);
    }

    #[test]
    fn a_stall_is_capped_and_nonsense_is_no_time() {
        let mut clock = Clock::new(60.0, 0.25);
        assert_eq!(steps(&mut clock, 1, 10.0), [15]);
        for dt in [f64::NAN, -1.0] {
            assert_eq!(steps(&mut clock, 1, dt), [0]);
        }
        assert_eq!(clock.now(), 0.25);
    }
}
