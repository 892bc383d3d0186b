//! The part of a tween that runs in every frame: moving numbers of a pose along a curve.
//!
//! Scripts keep a tween's timeline, and hand over the stretch up to its next event as *glides*. A
//! glide is one cache line. It moves by itself until its progress reaches 1 in its last lap, and is then reported.

mod ease;

pub use ease::Ease;

use crate::clock::{Clock, ROUNDING};
use crate::scene::{Pose, SPACE_POSE_STRIDE, Scene, Slot};

const POSE_FIELDS: usize = size_of::<Pose>() / size_of::<f64>();

/// One number of a pose, which goes from `from` to `from + by`.
#[derive(Debug, Clone, Copy)]
pub struct Channel {
    /// The place of the number in [`Pose`], from 0, and on from there in [`crate::scene::SpacePose`].
    pub field: usize,
    /// Its value where the curve is 0.
    pub from: f64,
    /// What it gains until the curve is 1.
    pub by: f64,
}

/// How a glide's progress grows.
#[derive(Debug, Clone, Copy)]
pub struct Timing {
    /// Where it begins. From 1 on, it is reported in every frame in which it runs.
    pub progress: f64,
    /// The seconds in which it grows by 1. Above 0.
    pub span: f64,
    /// Multiplies the clock's time. At 0 the glide stands still, and is not reported.
    pub rate: f64,
    /// Whether it runs on unscaled time.
    pub is_unscaled: bool,
    /// Among glides that are reported in one frame, the lowest comes first.
    pub order: u64,
}

const UNSCALED: u8 = 1;
const MOVES: u8 = 1 << 1;
const BACKWARD: u8 = 1 << 2;
/// Reported in every frame, whatever its progress is.
const HANDED_BACK: u8 = 1 << 3;
const DUE: u8 = 1 << 4;
/// One of its numbers is of the third dimension.
const IN_SPACE: u8 = 1 << 5;

#[repr(align(64))]
#[derive(Debug, Clone, Copy)]
struct Glide {
    progress: f64,
    /// Progress per second of its clock.
    speed: f64,
    from: [f64; 2],
    by: [f64; 2],
    node: Slot,
    key: u32,
    /// The frame that it was made in, whose time had already passed.
    born: u32,
    ease: Ease,
    flags: u8,
    fields: [u8; 2],
}

/// What a frame's pass does not need.
#[derive(Debug, Clone, Copy)]
struct Record {
    /// In `Tweens::glides`.
    index: usize,
    span: f64,
    order: u64,
    /// Whole numbers. The first may be infinite.
    laps_left: f64,
    laps_done: f64,
    is_yoyo: bool,
}

impl Glide {
    fn move_in_space(&self, scene: &mut Scene, eased: f64) {
        for channel in 0..2 {
            let (field, value) = (usize::from(self.fields[channel]), self.from[channel] + self.by[channel] * eased);
            if field < POSE_FIELDS {
                bytemuck::cast_mut::<_, [f64; POSE_FIELDS]>(scene.pose_mut(self.node))[field] = value;
            } else if let Some(rest) = scene.space_pose_mut(self.node) {
                bytemuck::cast_mut::<_, [f64; SPACE_POSE_STRIDE]>(rest)[field - POSE_FIELDS] = value;
            }
        }
    }

    /// Begins a later lap, if the record has as many left as the progress has passed.
    fn go_round(&mut self, record: &mut Record) -> bool {
        let margin = self.speed * ROUNDING;
        let laps = (self.progress + margin).floor();
        if laps > record.laps_left {
            return false;
        }
        (record.laps_left, record.laps_done) = (record.laps_left - laps, record.laps_done + laps);
        self.progress = if self.progress - laps > margin { self.progress - laps } else { 0.0 };
        if record.is_yoyo && laps % 2.0 == 1.0 {
            self.flags ^= BACKWARD;
        }
        true
    }
}

/// All glides. Each is known by a key, which passes to a new one once it is removed. An unknown key is ignored.
#[derive(Debug, Default)]
pub struct Tweens {
    glides: Vec<Glide>,
    /// By key.
    records: Vec<Option<Record>>,
    free_keys: Vec<u32>,
    /// The orders and keys of those that are still to be reported, last first.
    due: Vec<(u64, u32)>,
}

impl Tweens {
    /// Adds a glide that moves nothing yet, and gives its key. Its time begins with the next frame.
    pub fn add(&mut self, clock: &Clock, timing: Timing) -> u32 {
        let key = self.free_keys.pop().unwrap_or_else(|| {
            self.records.push(None);
            self.records.len() as u32 - 1
        });
        let (index, Timing { span, order, .. }) = (self.glides.len(), timing);
        self.records[key as usize] =
            Some(Record { index, span, order, laps_left: 0.0, laps_done: 0.0, is_yoyo: false });
        self.glides.push(Glide {
            progress: timing.progress,
            speed: timing.rate / timing.span,
            from: [0.0; 2],
            by: [0.0; 2],
            node: Slot::ROOT,
            key,
            born: clock.frame() as u32,
            ease: Ease::default(),
            flags: if timing.is_unscaled { UNSCALED } else { 0 },
            fields: [0; 2],
        });
        key
    }

    fn find(&mut self, key: u32) -> Option<(&mut Glide, Record)> {
        let record = (*self.records.get(key as usize)?)?;
        Some((&mut self.glides[record.index], record))
    }

    /// Lets a glide move two numbers of a node, which may be the same one. A backward one goes down the
    /// curve from its end. Remove the glide, or hand it back, before the node is destroyed.
    pub fn steer(&mut self, key: u32, node: Slot, ease: Ease, is_backward: bool, channels: [Channel; 2]) {
        let Some((glide, _)) = self.find(key).filter(|_| node != Slot::ROOT) else { return };
        (glide.node, glide.ease) = (node, ease);
        glide.flags |= if is_backward { MOVES | BACKWARD } else { MOVES };
        glide.fields = channels.map(|channel| channel.field.min(POSE_FIELDS + SPACE_POSE_STRIDE - 1) as u8);
        if channels.iter().any(|channel| channel.field >= POSE_FIELDS) {
            glide.flags |= IN_SPACE;
        }
        (glide.from, glide.by) = (channels.map(|channel| channel.from), channels.map(|channel| channel.by));
    }

    /// Lets a glide go round `laps` more times before it is reported. A yoyo turns round each time.
    pub fn set_laps(&mut self, key: u32, laps: f64, is_yoyo: bool) {
        if let Some(Some(record)) = self.records.get_mut(key as usize) {
            (record.laps_left, record.is_yoyo) = (laps, is_yoyo);
        }
    }

    /// Stops a glide from moving its node. From now on it is reported in every frame in which it runs.
    pub fn hand_back(&mut self, key: u32) {
        if let Some((glide, _)) = self.find(key) {
            glide.flags |= HANDED_BACK;
        }
    }

    /// Changes a glide's [`Timing::rate`].
    pub fn set_rate(&mut self, key: u32, rate: f64) {
        if let Some((glide, record)) = self.find(key) {
            glide.speed = rate / record.span;
        }
    }

    /// A glide's progress, with 1 for each lap behind it. It goes on past its end.
    pub fn progress(&mut self, key: u32) -> f64 {
        self.find(key).map_or(0.0, |(glide, record)| glide.progress + record.laps_done)
    }

    /// Ends a glide. If it was due, it is no longer reported.
    pub fn remove(&mut self, key: u32) {
        let Some(record) = self.records.get_mut(key as usize).and_then(Option::take) else { return };
        self.glides.swap_remove(record.index);
        self.free_keys.push(key);
        if let Some(moved) = self.glides.get(record.index).and_then(|moved| self.records[moved.key as usize].as_mut()) {
            moved.index = record.index;
        }
    }

    /// Lets this frame's time pass. A glide that is due leaves its node as it is.
    pub fn advance(&mut self, clock: &Clock, scene: &mut Scene) {
        let (frame, lengths) = (clock.frame() as u32, [clock.dt(), clock.unscaled_dt()]);
        self.due.clear();
        for glide in &mut self.glides {
            if glide.speed == 0.0 || glide.born == frame {
                continue;
            }
            glide.progress += glide.speed * lengths[usize::from(glide.flags & UNSCALED)];
            let is_handed_back = glide.flags & HANDED_BACK != 0;
            if (glide.progress + glide.speed * ROUNDING >= 1.0 || is_handed_back)
                && let Some(record) = &mut self.records[glide.key as usize]
                && (is_handed_back || !glide.go_round(record))
            {
                glide.flags |= DUE;
                self.due.push((record.order, glide.key));
            } else if glide.flags & MOVES != 0 {
                let progress = glide.progress;
                let eased = glide.ease.at(if glide.flags & BACKWARD != 0 { 1.0 - progress } else { progress });
                if glide.flags & IN_SPACE != 0 {
                    glide.move_in_space(scene, eased);
                    continue;
                }
                let numbers: &mut [f64; POSE_FIELDS] = bytemuck::cast_mut(scene.pose_mut(glide.node));
                for channel in 0..2 {
                    numbers[usize::from(glide.fields[channel])] = glide.from[channel] + glide.by[channel] * eased;
                }
            }
        }
        // They are mostly in order already, which the stable sort makes use of.
        self.due.sort();
        self.due.reverse();
    }

    /// The key of the next glide that the last `advance` found due.
    pub fn next_due(&mut self) -> Option<u32> {
        loop {
            let (_, key) = self.due.pop()?;
            if let Some((glide, _)) = self.find(key).filter(|(glide, _)| glide.flags & DUE != 0) {
                glide.flags &= !DUE;
                return Some(key);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn timing(span: f64, order: u64) -> Timing {
        Timing { progress: 0.0, span, rate: 1.0, is_unscaled: false, order }
    }

    #[test]
    fn a_glide_moves_its_node_until_it_is_due() {
        let (mut tweens, mut clock, mut scene) = (Tweens::default(), Clock::new(60.0, 1.0), Scene::new().unwrap());
        let node = scene.create(Slot::ROOT).unwrap();
        let key = tweens.add(&clock, timing(1.0, 0));
        let channels = [Channel { field: 0, from: 10.0, by: 8.0 }, Channel { field: 5, from: 1.0, by: -1.0 }];
        tweens.steer(key, node, Ease::numbered(4), false, channels);
        let mut step = || {
            clock.advance(0.5);
            tweens.advance(&clock, &mut scene);
            (scene.pose(node).x, scene.pose(node).alpha, tweens.next_due())
        };
        assert_eq!([step(), step()], [(12.0, 0.75, None), (12.0, 0.75, Some(key))]);
        assert_eq!(size_of::<Glide>(), 64);
    }

    #[test]
    fn reports_by_order_and_never_a_key_that_has_passed_on() {
        let (mut tweens, mut clock, mut scene) = (Tweens::default(), Clock::new(60.0, 1.0), Scene::new().unwrap());
        let keys = [3, 1, 2].map(|order| tweens.add(&clock, timing(0.1, order)));
        clock.advance(0.5);
        tweens.advance(&clock, &mut scene);
        tweens.remove(keys[1]);
        assert_eq!(tweens.add(&clock, timing(0.1, 0)), keys[1]);
        assert_eq!(std::iter::from_fn(|| tweens.next_due()).collect::<Vec<_>>(), [keys[2], keys[0]]);
    }
}
