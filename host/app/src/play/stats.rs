//! Frame timings, and the report that `--stats` writes.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

/// How many leading bits of a time tell it from others. Eleven are good to a part in a thousand.
const PRECISION_BITS: u32 = 11;

/// Where one frame's time went.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct FrameTimes {
    /// Everything but the wait for the next frame.
    pub frame: Duration,
    /// All but drawing.
    pub update: Duration,
    /// Draw hooks, and turning the scene into data for the GPU.
    pub prepare: Duration,
    /// The part of `update` that was spent inside rapier.
    pub solver: Duration,
}

/// How often each time came. Times are rounded down, so that a run of any length has few different ones.
#[derive(Default)]
struct Histogram {
    /// By nanoseconds.
    counts: BTreeMap<u64, u64>,
    max: Duration,
}

impl Histogram {
    fn add(&mut self, time: Duration) {
        let nanoseconds = time.as_nanos() as u64;
        let dropped_bits = (u64::BITS - nanoseconds.leading_zeros()).saturating_sub(PRECISION_BITS);
        *self.counts.entry(nanoseconds >> dropped_bits << dropped_bits).or_default() += 1;
        self.max = self.max.max(time);
    }

    /// By nearest rank, in milliseconds.
    fn percentile(&self, percent: u64) -> f64 {
        let mut rank = (self.counts.values().sum::<u64>() * percent).div_ceil(100);
        let found = self.counts.iter().find(|&(_, &count)| {
            rank = rank.saturating_sub(count);
            rank == 0
        });
        found.map_or(0.0, |(&nanoseconds, _)| nanoseconds as f64 / 1e6)
    }

    fn summary(&self) -> Milliseconds {
        Milliseconds { median: self.percentile(50), p99: self.percentile(99), max: self.max.as_nanos() as f64 / 1e6 }
    }
}

#[derive(Debug, Default, PartialEq, Serialize)]
struct Milliseconds {
    median: f64,
    p99: f64,
    max: f64,
}

/// What the frames so far have cost.
#[derive(Default)]
pub(super) struct Stats {
    pub frames: u64,
    /// Of the last frame that was drawn.
    pub draw_calls: usize,
    frame: Histogram,
    update: Histogram,
    prepare: Histogram,
    solver: Histogram,
}

#[derive(Serialize)]
pub(super) struct Report {
    frames: u64,
    draw_calls: usize,
    lua_kb: f64,
    peak_rss_mb: Option<f64>,
    frame_ms: Milliseconds,
    update_ms: Milliseconds,
    prepare_ms: Milliseconds,
    solver_ms: Milliseconds,
}

impl Stats {
    pub fn add(&mut self, times: FrameTimes) {
        self.frames += 1;
        self.frame.add(times.frame);
        self.update.add(times.update);
        self.prepare.add(times.prepare);
        self.solver.add(times.solver);
    }

    pub fn report(&self, lua_bytes: usize) -> Report {
        Report {
            frames: self.frames,
            draw_calls: self.draw_calls,
            lua_kb: lua_bytes as f64 / 1024.0,
            peak_rss_mb: peak_rss_mb(),
            frame_ms: self.frame.summary(),
            update_ms: self.update.summary(),
            prepare_ms: self.prepare.summary(),
            solver_ms: self.solver.summary(),
        }
    }
}

/// Known on Linux only. `getrusage` would not do: its peak starts at that of the process that launched this one.
fn peak_rss_mb() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().strip_suffix(" kB")?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn histogram(times: impl Iterator<Item = Duration>) -> Histogram {
        let mut histogram = Histogram::default();
        times.for_each(|time| histogram.add(time));
        histogram
    }

    #[test]
    fn percentiles_are_by_nearest_rank() {
        let summary = histogram((1..=200).rev().map(Duration::from_nanos)).summary();
        assert_eq!(summary, Milliseconds { median: 100e-6, p99: 198e-6, max: 200e-6 });
        assert_eq!(Histogram::default().summary(), Milliseconds::default());
    }

    #[test]
    fn a_long_run_keeps_few_figures_and_is_right_to_a_part_in_a_thousand() {
        let histogram = histogram((0..200_000).map(|frame| Duration::from_nanos(10_000_000 + frame * 50)));
        let Milliseconds { median, p99, max } = histogram.summary();
        assert!(histogram.counts.len() < 1100, "{}", histogram.counts.len());
        assert!((median - 15.0).abs() < 0.015 && (p99 - 19.9).abs() < 0.02, "{median} {p99}");
        assert_eq!(max, 19.99995);
    }
}
