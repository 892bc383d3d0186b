//! The state of one control or action, and how much of it a reader sees.
//!
//! Each edge (a press or a release) is stamped with its frame, and a reader sees the stamps later than
//! `Moment::seen_until`. For the frame's own hooks that is the previous frame. For a fixed step it is the frame of the
//! previous fixed step, so an edge waits through frames that have no step, and a frame's second step sees none.
//! Amounts are summed twice, for this frame and for the next step, and each sum is stamped too.

use glam::DVec2;

/// Where the game is in its frames and fixed steps.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Moment {
    pub frame: u64,
    seen_until: u64,
    last_step_frame: u64,
    steps: u64,
    is_in_step: bool,
}

impl Moment {
    pub fn begin_frame(&mut self) {
        self.frame += 1;
        self.end_step();
    }

    pub fn begin_step(&mut self) {
        self.seen_until = std::mem::replace(&mut self.last_step_frame, self.frame);
        self.steps += 1;
        self.is_in_step = true;
    }

    pub fn end_step(&mut self) {
        self.seen_until = self.frame.saturating_sub(1);
        self.is_in_step = false;
    }

    pub fn is_news(&self, stamp: u64) -> bool {
        self.seen_until < stamp && stamp <= self.frame
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Signal {
    pub down: bool,
    /// The frames of the latest edges; 0 is never.
    pub pressed_at: u64,
    pub released_at: u64,
    /// The part of its value that lasts. All but a vector use only x.
    pub level: DVec2,
    frame_sum: (u64, DVec2),
    step_sum: (u64, DVec2),
}

/// Why a signal changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    /// The player did something before this frame.
    Player,
    /// The game changed its bindings or contexts. That presses nothing, and a release is for the next frame, since
    /// hooks that have already run would miss it.
    Game,
}

impl Signal {
    /// Gives whether that made an edge.
    pub fn set(&mut self, down: bool, level: DVec2, cause: Cause, now: &Moment) -> bool {
        self.level = level;
        if std::mem::replace(&mut self.down, down) == down {
            return false;
        }
        match (cause, down) {
            (Cause::Player, true) => self.pressed_at = now.frame,
            (Cause::Player, false) => self.released_at = now.frame,
            (Cause::Game, true) => return false,
            (Cause::Game, false) => self.released_at = now.frame + 1,
        }
        true
    }

    pub fn is_at_rest(&self) -> bool {
        !self.down && self.level == DVec2::ZERO
    }

    pub fn add(&mut self, amount: DVec2, now: &Moment) {
        for (sum, stamp) in [(&mut self.frame_sum, now.frame), (&mut self.step_sum, now.steps + 1)] {
            *sum = (stamp, if sum.0 == stamp { sum.1 + amount } else { amount });
        }
    }

    pub fn value(&self, now: &Moment) -> DVec2 {
        let (sum, stamp) = if now.is_in_step { (self.step_sum, now.steps) } else { (self.frame_sum, now.frame) };
        // Adding zero also turns a negative zero, which would print as "-0", into a plain one.
        self.level + if sum.0 == stamp { sum.1 } else { DVec2::ZERO }
    }
}
