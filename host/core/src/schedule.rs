//! Alarms on the game's time lines. One that is waiting costs nothing per frame.
//!
//! Alarms are filed in buckets by due time. A pass moves the ones that are due into a heap, which
//! hands them out oldest first. Clearing an alarm only outdates its token; outdated entries are
//! dropped when they surface, or swept once they outnumber the live ones.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::clock::Clock;

/// Times are whole microseconds, so that `3 * 0.1` and `0.3` are a tie.
const TICKS_PER_UNIT: f64 = 1e6;
/// A bucket covers about one frame.
const BUCKET_BITS: u32 = 14;
/// The most alarms at once; ids are below this.
pub const MAX_ALARMS: u32 = 1 << 23;

/// What an alarm's due time is measured on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Line {
    /// [`Clock::now`].
    Scaled,
    /// [`Clock::unscaled_now`].
    Unscaled,
    /// [`Clock::frame`].
    Frames,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// Ticks on its line while it waits; once due, unscaled ticks relative to the frame's end.
    due: i64,
    /// Breaks ties.
    order: u64,
    id: u32,
    token: u32,
}

#[derive(Debug, Default)]
struct Timeline {
    buckets: BTreeMap<i64, Vec<Entry>>,
    now: i64,
    /// Unscaled ticks per tick of this line, in the current frame.
    stretch: f64,
}

impl Timeline {
    fn is_due(&self, entry: &Entry) -> bool {
        // Both times were rounded, and may have gone opposite ways.
        entry.due <= self.now + 1
    }

    fn as_ringing(&self, entry: Entry) -> Reverse<Entry> {
        Reverse(Entry { due: ((entry.due - self.now) as f64 * self.stretch).round() as i64, ..entry })
    }
}

/// Alarms, known by ids that the caller chooses and reuses.
#[derive(Debug, Default)]
pub struct Schedule {
    lines: [Timeline; 3],
    ringing: BinaryHeap<Reverse<Entry>>,
    /// By id: odd while the alarm is set.
    tokens: Vec<u32>,
    live: usize,
    outdated: usize,
}

fn ticks(time: f64) -> i64 {
    (time * TICKS_PER_UNIT).round() as i64
}

impl Schedule {
    /// Sets alarm `id`, replacing any earlier setting. It does not ring in a pass that has begun,
    /// unless `catch_up` says so. Among alarms due together, the lowest `order` rings first.
    pub fn set(&mut self, id: u32, line: Line, due: f64, order: u64, catch_up: bool) {
        self.clear(id);
        if id >= MAX_ALARMS {
            return;
        }
        if self.tokens.len() <= id as usize {
            self.tokens.resize(id as usize + 1, 0);
        }
        let token = &mut self.tokens[id as usize];
        *token = token.wrapping_add(1);
        let entry = Entry { due: ticks(due).max(0), order, id, token: *token };
        self.live += 1;
        let line = &mut self.lines[line as usize];
        if catch_up && line.is_due(&entry) {
            self.ringing.push(line.as_ringing(entry));
        } else {
            line.buckets.entry(entry.due >> BUCKET_BITS).or_default().push(entry);
        }
    }

    /// Stops alarm `id`, if it is set.
    pub fn clear(&mut self, id: u32) {
        let Some(token) = self.tokens.get_mut(id as usize).filter(|token| **token % 2 == 1) else { return };
        *token = token.wrapping_add(1);
        self.live -= 1;
        self.outdated += 1;
        if self.outdated > self.live + 1024 {
            self.sweep();
        }
    }

    fn sweep(&mut self) {
        let is_live = |entry: &Entry| self.tokens[entry.id as usize] == entry.token;
        for line in &mut self.lines {
            line.buckets.retain(|_, bucket| {
                bucket.retain(is_live);
                !bucket.is_empty()
            });
        }
        self.ringing.retain(|Reverse(entry)| is_live(entry));
        self.outdated = 0;
    }

    /// Begins a pass over the alarms that are due on `clock`.
    pub fn begin_pass(&mut self, clock: &Clock) {
        let scaled_stretch = if clock.dt() > 0.0 { clock.unscaled_dt() / clock.dt() } else { 0.0 };
        let times = [(clock.now(), scaled_stretch), (clock.unscaled_now(), 1.0), (clock.frame() as f64, 0.0)];
        for (line, (now, stretch)) in self.lines.iter_mut().zip(times) {
            (line.now, line.stretch) = (ticks(now).min(i64::MAX - 2), stretch);
            while let Some(first) =
                line.buckets.first_entry().filter(|first| *first.key() <= (line.now + 1) >> BUCKET_BITS)
            {
                let (key, mut bucket) = first.remove_entry();
                self.ringing
                    .extend(bucket.extract_if(.., |entry| line.is_due(entry)).map(|entry| line.as_ringing(entry)));
                if !bucket.is_empty() {
                    line.buckets.insert(key, bucket);
                    break;
                }
            }
        }
    }

    /// The next alarm of this pass, which is then no longer set.
    pub fn next_ringing(&mut self) -> Option<u32> {
        while let Some(Reverse(entry)) = self.ringing.pop() {
            let token = &mut self.tokens[entry.id as usize];
            if *token == entry.token {
                *token = token.wrapping_add(1);
                self.live -= 1;
                return Some(entry.id);
            }
            self.outdated -= 1;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pass(schedule: &mut Schedule, clock: &mut Clock, dt: f64) -> Vec<u32> {
        clock.advance(dt);
        schedule.begin_pass(clock);
        std::iter::from_fn(|| schedule.next_ringing()).collect()
    }

    #[test]
    fn rings_by_time_across_lines_and_breaks_ties_by_order() {
        let (mut schedule, mut clock) = (Schedule::default(), Clock::new(60.0, 1.0));
        clock.scale = 2.0;
        schedule.set(0, Line::Scaled, 0.1 * 3.0, 0, false);
        schedule.set(1, Line::Scaled, 0.3, 1, false);
        schedule.set(2, Line::Unscaled, 0.1, 2, false);
        schedule.set(3, Line::Frames, 1.0, 3, false);
        schedule.set(4, Line::Unscaled, 0.2, 4, false);
        schedule.set(5, Line::Scaled, 1.001, 5, false);
        assert_eq!(pass(&mut schedule, &mut clock, 0.5), [2, 0, 1, 4, 3]);
        assert_eq!(pass(&mut schedule, &mut clock, 0.5), [5]);
    }

    #[test]
    fn cleared_alarms_stay_silent_and_do_not_pile_up() {
        let (mut schedule, mut clock) = (Schedule::default(), Clock::new(60.0, 1.0));
        for round in 0..100_000 {
            schedule.set(7, Line::Scaled, 0.5 + f64::from(round), 0, false);
        }
        assert!(schedule.lines[0].buckets.len() < 2000);
        assert_eq!(pass(&mut schedule, &mut clock, 1.0), [0u32; 0]);
    }
}
