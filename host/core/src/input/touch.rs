//! Fingers, and the gestures that they make. Time is the frames' own, so the same events give the same gestures.

use glam::DVec2;

use super::{Control, DeviceKind, Input, TouchPhase};

/// The most fingers that are followed at once.
pub const MAX_FINGERS: usize = 16;

// Distances are in logical pixels, which are about the same under a finger whatever the game's resolution.
/// A finger that strays further is not tapping.
const SLOP: f64 = 12.0;
const DOUBLE_TAP_DISTANCE: f64 = 40.0;
const SWIPE_DISTANCE: f64 = 50.0;

const LONG_PRESS_SECONDS: f64 = 0.5;
const DOUBLE_TAP_SECONDS: f64 = 0.3;
const SWIPE_SECONDS: f64 = 0.5;
/// Thirty frames of 1/60 s must make half a second.
const ROUNDING: f64 = 1e-9;

/// A finger on the screen.
#[derive(Debug, Clone, Copy)]
pub struct Finger {
    /// The lowest number from 1 that was free when it landed.
    pub number: u32,
    /// In screen space.
    pub position: DVec2,
    id: u64,
}

/// What the only finger has done since it landed.
#[derive(Debug, Clone, Copy)]
struct Stroke {
    start: DVec2,
    started_at: f64,
    has_strayed: bool,
    is_long_press: bool,
}

#[derive(Default)]
pub(super) struct Touches {
    /// Oldest first.
    fingers: Vec<Finger>,
    /// None from when a second finger lands until all have left.
    stroke: Option<Stroke>,
    /// Where and when a tap ended that a second one would double.
    last_tap: Option<(DVec2, f64)>,
    /// Where the last gesture was.
    spot: DVec2,
    /// Unscaled game time, in seconds.
    time: f64,
    /// Screen units in a logical pixel.
    pixel: f64,
}

impl Input {
    /// The fingers on the screen, oldest first.
    pub fn fingers(&self) -> &[Finger] {
        &self.touches.fingers
    }

    /// Where the last gesture was, in screen space.
    pub fn gesture_position(&self) -> DVec2 {
        self.touches.spot
    }

    /// Comes before the frame's events.
    pub(super) fn time_touches(&mut self, time: f64, pixel: f64) {
        (self.touches.time, self.touches.pixel) = (time, pixel);
    }

    /// Comes after them, so that a slow frame does not make a long press of a finger that has left.
    pub(super) fn find_long_press(&mut self) {
        let Some(stroke) = &mut self.touches.stroke else { return };
        let is_due = self.touches.time - stroke.started_at + ROUNDING >= LONG_PRESS_SECONDS;
        if is_due && !stroke.has_strayed && !std::mem::replace(&mut stroke.is_long_press, true) {
            let start = stroke.start;
            self.report("long_press", start, &[]);
            self.hold("touch:long_press", true);
        }
    }

    /// The point of `phase` is in screen space here.
    pub(super) fn touch(&mut self, id: u64, phase: TouchPhase) {
        match (self.touches.fingers.iter().position(|finger| finger.id == id), phase) {
            (None, TouchPhase::At(point)) => self.land(id, point.into()),
            (Some(index), TouchPhase::At(point)) => self.slide(index, point.into()),
            (Some(index), _) => self.leave(index, phase == TouchPhase::Lifted),
            (None, _) => {}
        }
    }

    pub(super) fn cancel_touches(&mut self) {
        (0..self.touches.fingers.len()).rev().for_each(|index| self.leave(index, false));
    }

    fn land(&mut self, id: u64, position: DVec2) {
        let Touches { fingers, stroke, time, .. } = &mut self.touches;
        let is_free = |number: &u32| fingers.iter().all(|finger| finger.number != *number);
        let Some(number) = (1..=MAX_FINGERS as u32).find(is_free) else { return };
        let first = Stroke { start: position, started_at: *time, has_strayed: false, is_long_press: false };
        *stroke = fingers.is_empty().then_some(first);
        fingers.push(Finger { number, position, id });
        self.tell("touch_began", None, &[number.into(), position.x, position.y]);
        self.note_use(DeviceKind::Touch, self.devices[0].player);
        self.hold("touch:contact", true);
    }

    fn slide(&mut self, index: usize, to: DVec2) {
        let touches = &mut self.touches;
        let from = std::mem::replace(&mut touches.fingers[index].position, to);
        if from == to {
            return;
        }
        if let Some(stroke) = &mut touches.stroke {
            stroke.has_strayed |= stroke.start.distance(to) > SLOP * touches.pixel;
        }
        let (number, count) = (touches.fingers[index].number, touches.fingers.len());
        self.tell("touch_moved", None, &[number.into(), to.x, to.y]);
        self.feed_composite("touch:drag", (to - from) / count as f64);
        if count < 2 || index >= 2 {
            return;
        }
        let other = self.touches.fingers[1 - index].position;
        let (before, after, centre) = (from - other, to - other, to.midpoint(other));
        // Fingers on one spot have neither a ratio nor an angle.
        if before.length().min(after.length()) < self.touches.pixel {
            return;
        }
        let (ratio, angle) = (after.length() / before.length(), before.perp_dot(after).atan2(before.dot(after)));
        if ratio != 1.0 {
            self.report("pinch", centre, &[ratio]);
            self.feed_composite("touch:pinch", DVec2::X * ratio.ln());
        }
        if angle != 0.0 {
            self.report("rotate", centre, &[angle]);
            self.feed_composite("touch:rotate", DVec2::X * angle);
        }
    }

    fn leave(&mut self, index: usize, is_lifted: bool) {
        let Finger { number, position, .. } = self.touches.fingers.remove(index);
        self.tell("touch_ended", None, &[number.into(), position.x, position.y]);
        if let Some(stroke) = self.touches.stroke.take().filter(|stroke| is_lifted && !stroke.is_long_press) {
            self.finish_stroke(stroke, position);
        }
        if self.touches.fingers.is_empty() {
            self.hold("touch:long_press", false);
            self.hold("touch:contact", false);
        }
    }

    fn finish_stroke(&mut self, stroke: Stroke, end: DVec2) {
        let Touches { time, pixel, .. } = self.touches;
        let (way, last_tap) = (end - stroke.start, self.touches.last_tap.take());
        if !stroke.has_strayed {
            self.flash("tap", end);
            let is_near = |(spot, ended_at): (DVec2, f64)| {
                stroke.started_at - ended_at <= DOUBLE_TAP_SECONDS + ROUNDING
                    && spot.distance(end) <= DOUBLE_TAP_DISTANCE * pixel
            };
            if last_tap.is_some_and(is_near) {
                self.flash("double_tap", end);
            } else {
                self.touches.last_tap = Some((end, time));
            }
        } else if way.length() >= SWIPE_DISTANCE * pixel && time - stroke.started_at <= SWIPE_SECONDS + ROUNDING {
            let gesture = match way.x.abs() >= way.y.abs() {
                true if way.x < 0.0 => "swipe_left",
                true => "swipe_right",
                false if way.y < 0.0 => "swipe_up",
                false => "swipe_down",
            };
            self.flash(gesture, stroke.start);
        }
    }

    /// A gesture that is over as soon as it is known.
    fn flash(&mut self, gesture: &str, spot: DVec2) {
        self.report(gesture, spot, &[]);
        [true, false].into_iter().for_each(|down| self.hold(&format!("touch:{gesture}"), down));
    }

    fn report(&mut self, gesture: &str, spot: DVec2, amount: &[f64]) {
        self.touches.spot = spot;
        self.tell("touch_gesture", Some(gesture), &[&spot.to_array()[..], amount].concat());
    }

    fn hold(&mut self, control: &str, down: bool) {
        self.feed(0, Control::named(control), down.into());
    }
}
