//! When the next frame is due, and how much time it covers.

use std::time::{Duration, Instant};

/// The rate of a headless run, and the length of each frame of a counted one.
pub(super) const FRAMES_PER_SECOND: f64 = 60.0;
/// A loop that is later than this starts a new schedule instead of hurrying to make up the frames.
const MOST_LATE: Duration = Duration::from_millis(50);

/// A schedule of frames. Each deadline follows the one before, not the wake-up, so oversleeping does not add up.
pub(super) struct Pacer {
    due: Instant,
    last_start: Option<Instant>,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self { due: now, last_start: None }
    }

    pub fn due(&self) -> Instant {
        self.due
    }

    /// Starts a frame at `now`, schedules the next for a rate of `hertz`, and gives the seconds since the last.
    pub fn start_frame(&mut self, now: Instant, hertz: f64) -> f64 {
        if now.saturating_duration_since(self.due) > MOST_LATE {
            self.due = now;
        }
        self.due += Duration::from_secs_f64(1.0 / hertz);
        self.last_start.replace(now).map_or(1.0 / hertz, |last| (now - last).as_secs_f64())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLISECOND: Duration = Duration::from_millis(1);

    #[test]
    fn oversleeping_does_not_drift() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        for _ in 0..500 {
            pacer.start_frame(pacer.due() + 3 * MILLISECOND, 50.0);
        }
        assert_eq!(pacer.due() - start, Duration::from_secs(10));
    }

    #[test]
    fn a_stall_is_one_long_frame_and_no_burst() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        assert_eq!(pacer.start_frame(start, 50.0), 0.02);
        assert_eq!(pacer.start_frame(start + 2000 * MILLISECOND, 50.0), 2.0);
        assert_eq!(pacer.due() - start, 2020 * MILLISECOND);
    }
}
