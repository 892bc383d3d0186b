//! The outline of many shapes that touch, kept up to date as shapes come and go.
//!
//! All shapes wind the same way, so where two touch, their edges run against each other. Each straight line on which
//! edges lie keeps a count that goes up where an edge starts and down where it ends. The outline is where the running
//! sum is not zero, which drops the seams and makes one segment of each straight stretch, however long. Segments are
//! filed in square patches by their first point, so that a change remakes only the patches near it.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

/// Whole numbers, so that points on one line are known to be so.
pub type Point = [i64; 2];
/// A patch's column and row.
pub type PatchKey = [i64; 2];
/// Only the edges of one group merge.
pub type Group = usize;

/// A group, a direction in its lowest terms, and the distance from the origin in those terms.
type Line = (Group, Point, i128);

#[derive(Default)]
struct Track {
    /// How the count changes at each point. Never zero.
    steps: BTreeMap<Point, i32>,
    /// As of the last `settle`.
    segments: BTreeSet<[Point; 2]>,
    is_stale: bool,
}

/// Segments that follow on each other. It is closed if it ends where it starts.
pub type Chain = (Group, Vec<Point>);

pub struct Outlines {
    patch_side: i64,
    tracks: FxHashMap<Line, Track>,
    stale: Vec<Line>,
    patches: BTreeMap<PatchKey, BTreeSet<(Group, Point, Point)>>,
}

impl Outlines {
    pub fn new(patch_side: i64) -> Self {
        Self { patch_side, tracks: FxHashMap::default(), stale: Vec::new(), patches: BTreeMap::new() }
    }

    pub fn patch_of(&self, point: Point) -> PatchKey {
        point.map(|number| number.div_euclid(self.patch_side))
    }

    /// Adds an edge with a `weight` of 1, or takes it away with -1.
    pub fn add(&mut self, group: Group, from: Point, to: Point, weight: i32) {
        if from == to {
            return;
        }
        let (start, end) = (from.min(to), from.max(to));
        let way = [end[0] - start[0], end[1] - start[1]];
        let divisor = greatest_common_divisor(way[0], way[1].abs());
        let [x, y] = way.map(|number| number / divisor);
        let line = (group, [x, y], i128::from(x) * i128::from(from[1]) - i128::from(y) * i128::from(from[0]));
        let track = self.tracks.entry(line).or_default();
        for (point, change) in [(from, weight), (to, -weight)] {
            let step = track.steps.entry(point).or_default();
            *step += change;
            if *step == 0 {
                track.steps.remove(&point);
            }
        }
        if !std::mem::replace(&mut track.is_stale, true) {
            self.stale.push(line);
        }
    }

    /// Brings the patches up to date, and adds those that change to `changed`.
    pub fn settle(&mut self, changed: &mut BTreeSet<PatchKey>) {
        for line in std::mem::take(&mut self.stale) {
            let Some(Track { steps, segments: old, .. }) = self.tracks.remove(&line) else { continue };
            let segments = segments(&steps);
            for &[from, to] in old.symmetric_difference(&segments) {
                let (key, segment) = (self.patch_of(from), (line.0, from, to));
                let patch = self.patches.entry(key).or_default();
                if !patch.remove(&segment) {
                    patch.insert(segment);
                }
                changed.insert(key);
            }
            if !steps.is_empty() {
                self.tracks.insert(line, Track { steps, segments, is_stale: false });
            }
        }
    }

    /// Strings together the segments of a patch that `is_kept` picks.
    pub fn chains(&self, key: PatchKey, is_kept: impl Fn(Group, Point, Point) -> bool) -> Vec<Chain> {
        let all = self.patches.get(&key).into_iter().flatten().copied();
        let mut left: BTreeSet<_> = all.filter(|&(group, from, to)| is_kept(group, from, to)).collect();
        let ends: BTreeSet<_> = left.iter().map(|&(group, _, to)| (group, to)).collect();
        // Open chains are followed from their heads. What is left after them is loops.
        let mut starts: Vec<_> = left.iter().copied().collect();
        starts.sort_by_key(|&(group, from, _)| ends.contains(&(group, from)));
        let mut chains = Vec::new();
        for segment @ (group, from, mut to) in starts {
            if !left.remove(&segment) {
                continue;
            }
            let mut points = vec![from, to];
            while to != from
                && let Some(&next) = left.range((group, to, [i64::MIN; 2])..=(group, to, [i64::MAX; 2])).next()
            {
                left.remove(&next);
                to = next.2;
                points.push(to);
            }
            chains.push((group, points));
        }
        chains
    }
}

/// The stretches over which the running sum keeps one sign. They run the way of the edges that they stand for.
fn segments(steps: &BTreeMap<Point, i32>) -> BTreeSet<[Point; 2]> {
    let (mut segments, mut sum, mut start) = (BTreeSet::new(), 0_i32, [0; 2]);
    for (&point, step) in steps {
        let sign = sum.signum();
        sum += step;
        if sum.signum() != sign {
            segments.extend((sign != 0).then_some(if sign > 0 { [start, point] } else { [point, start] }));
            start = point;
        }
    }
    segments
}

fn greatest_common_divisor(mut a: i64, mut b: i64) -> i64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
