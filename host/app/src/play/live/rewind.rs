//! Going back to an earlier frame, and replaying to a mark after each save.
//!
//! A [`Journey`] brings a fresh engine to the frame, and only then does that replace the old one. It is still in a
//! retake of the whole recording, so nothing is lost yet. The later frames are dropped when the player takes over,
//! which is before the next frame unless they watch.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use neap_bindings::Vm;
use neap_core::input::Event;
use neap_core::log::Level;
use neap_core::replay::{LandmarkKind, Outline, Tape};

use super::Live;
use super::changes::Changes;
use super::journey::Journey;
use crate::play::pacer::FRAMES_PER_SECOND;
use crate::{Engine, Error};

const CANCEL_KEY: &str = "key:escape";
/// These switch between windows, so they do not take over.
const SYSTEM_KEYS: [&str; 4] = ["key:left_alt", "key:right_alt", "key:left_super", "key:right_super"];
/// Nor does a press this soon after the window got the focus, as it is the click that gave it.
const FOCUSING: Duration = Duration::from_millis(150);

#[derive(Default)]
pub(in crate::play) struct Timeline {
    /// The frame that each save replays to.
    pub mark: Option<u64>,
    /// Whether the player then has the game at once, and does not watch the recorded attempt.
    pub plays_from_mark: bool,
    /// Whether a retake plays on, until the player takes over.
    pub watches: bool,
    journey: Option<Box<Journey>>,
    /// What `watches` is once the journey has arrived.
    then_watches: bool,
    /// Files that were saved for a replay to the mark, and that the running game has not taken up.
    saved: BTreeSet<String>,
    /// Whether it is to take them up in place.
    wants_reload: bool,
    /// Follows what the last failed replay to the mark read, since the fix may be in a file that the game never did.
    tried: Option<Changes>,
    focused_at: Option<Instant>,
    /// Whether no frame has run since a journey, whose time is not the game's.
    has_waited: bool,
}

impl Timeline {
    /// The frame that a rewind has reached, and its goal.
    pub fn progress(&self) -> Option<[u64; 2]> {
        self.journey.as_ref().map(|journey| [journey.reached(), journey.goal])
    }
}

impl Live {
    /// Begins to go back, or forward in a retake, to the end of `frame`. If it `watches`, the recording then plays on.
    pub fn set_out(&mut self, engine: &mut Engine, frame: u64, watches: bool) {
        let recording = engine.vm.host().tape().and_then(Tape::kept).filter(|kept| frame <= kept.frames);
        let recording = recording.ok_or_else(|| Error::game("the run has outgrown the memory for its recording"));
        self.timeline.journey = None;
        match recording.and_then(|recording| Journey::begin(&self.game, &self.options, recording, frame)) {
            Ok(journey) => {
                (self.timeline.journey, self.timeline.then_watches) = (Some(Box::new(journey)), watches);
                self.refusal = None;
            }
            Err(error) => self.refuse_journey(frame, &error),
        }
    }

    /// Has each save replay to `frame`, or with none be reloaded in place again.
    #[cfg(feature = "devtools")]
    pub fn set_mark(&mut self, frame: Option<u64>, watches: bool) {
        let timeline = &mut self.timeline;
        (timeline.mark, timeline.plays_from_mark) = (frame, !watches);
        if frame.is_none() {
            (timeline.wants_reload, timeline.tried) = (true, None);
        }
    }

    /// Stays with the old game, which takes up in place what has been saved.
    pub fn cancel_journey(&mut self) {
        if self.timeline.journey.take().is_some() {
            self.timeline.wants_reload = true;
            self.log.write(Level::Info, "going back is cancelled");
        }
    }

    /// Ends a retake, if there is one, and lets the player have the game.
    pub fn take_over(&mut self, engine: &mut Engine) {
        if !engine.is_retake() {
            return;
        }
        let frame = engine.frame();
        engine.end_retake().unwrap_or_else(|error| self.log.write(Level::Error, error));
        if std::mem::take(&mut self.timeline.watches) {
            self.log.write(Level::Info, format_args!("the game is played on from frame {frame}"));
        }
        if let Some(mark) = self.timeline.mark.take_if(|mark| *mark > frame) {
            self.timeline.wants_reload = true;
            self.log.write(Level::Info, format_args!("the mark at frame {mark} is gone with that frame"));
        }
    }

    /// Whether the game stands still for a rewind.
    pub fn is_rewinding(&self) -> bool {
        self.timeline.journey.is_some()
    }

    /// Comes right before a frame that `seconds` have passed for, and gives how long that frame is.
    pub fn begin_frame(&mut self, engine: &mut Engine, seconds: f64) -> f64 {
        if !self.timeline.watches {
            self.take_over(engine);
        }
        if std::mem::take(&mut self.timeline.has_waited) { seconds.min(FRAMES_PER_SECOND.recip()) } else { seconds }
    }

    /// Whether the game is to get `event`, if a rewind or a retake has a say in that.
    pub(super) fn admits_in_replay(&mut self, event: &Event, engine: &mut Engine) -> Option<bool> {
        let pressed = event.deliberate_press().map(|control| control.name());
        if *event == Event::Focus(true) {
            self.timeline.focused_at = Some(Instant::now());
        }
        let is_focusing = self.timeline.focused_at.is_some_and(|time| time.elapsed() < FOCUSING);
        let is_takeover = pressed.is_some_and(|name| !SYSTEM_KEYS.contains(&name)) && !is_focusing;
        if *event == Event::QuitRequested {
            self.cancel_journey();
            self.take_over(engine);
        } else if self.is_rewinding() && pressed.is_some() {
            if pressed == Some(CANCEL_KEY) {
                self.cancel_journey();
            }
            return Some(false);
        } else if is_takeover && !self.is_paused() {
            self.take_over(engine);
        }
        engine.is_retake().then(|| Engine::outlasts_retake(event))
    }

    /// Has a batch of saves replay to the mark. Gives those that are instead to be reloaded in place.
    pub(super) fn replay_saves(&mut self, engine: &mut Engine, paths: Vec<String>) -> Vec<String> {
        let timeline = &mut self.timeline;
        let is_saved = !paths.is_empty();
        let is_retried = timeline.tried.as_mut().is_some_and(|tried| !tried.take().is_empty());
        timeline.saved.extend(paths);
        let wants_reload = std::mem::take(&mut timeline.wants_reload);
        match timeline.mark {
            Some(mark) if is_saved || is_retried => self.set_out(engine, mark, !self.timeline.plays_from_mark),
            _ if is_saved || wants_reload => return std::mem::take(&mut timeline.saved).into_iter().collect(),
            _ => {}
        }
        Vec::new()
    }

    /// Between frames: does a slice of a rewind, or sees to a retake.
    pub(super) fn follow_timeline(&mut self, engine: &mut Engine) {
        if let Some(mut journey) = self.timeline.journey.take() {
            self.timeline.has_waited = true;
            match journey.advance() {
                Ok(false) => self.timeline.journey = Some(journey),
                Ok(true) => self.arrive(engine, *journey),
                Err(error) => {
                    self.refuse_journey(journey.goal, &error);
                    self.timeline.tried = self.timeline.mark.map(|_| journey.changes);
                }
            }
        }
        if engine.is_retake() && !self.is_paused() {
            if let Err(fault) = engine.run_scripts(Vm::replay_interlude) {
                self.pause(engine, &fault);
            }
            if engine.vm.host().tape().is_some_and(Tape::is_retake_over) {
                self.take_over(engine);
            }
        }
    }

    /// The old game's `destroyed` hooks do not run, as they would save a future that is given up.
    fn arrive(&mut self, engine: &mut Engine, journey: Journey) {
        let Journey { engine: mut fresh, game, changes, goal, began, .. } = journey;
        fresh.stand_in_for(engine).unwrap_or_else(|error| self.log.write(Level::Error, error));
        (*engine, self.game, self.changes, self.pause, self.refusal) = (fresh, game, changes, None, None);
        (self.timeline.saved, self.timeline.tried) = Default::default();
        self.timeline.watches = self.timeline.then_watches;
        let milliseconds = began.elapsed().as_secs_f64() * 1e3;
        self.log.write(Level::Info, format_args!("went back to frame {goal} in {milliseconds:.0} ms"));
        let first_change = |outline: &Outline| {
            let change = outline.landmarks.iter().find(|it| it.kind == LandmarkKind::ByHand && it.frame <= goal)?;
            Some(format!("after frame {}, the run {}; going back did not repeat that", change.frame, change.text))
        };
        let warning = engine.vm.host().tape().and_then(|tape| tape.with_outline(first_change));
        warning.into_iter().for_each(|warning| self.log.write(Level::Warn, warning));
    }

    fn refuse_journey(&mut self, goal: u64, error: &Error) {
        let refusal = format!("cannot go back to frame {goal}: {error}\nThe game stays where it is.");
        self.log.write(Level::Error, &refusal);
        self.refusal = Some(refusal);
    }

    /// What the window says of a rewind or a retake.
    pub(super) fn timeline_news(&self) -> Option<String> {
        match self.timeline.progress() {
            Some([reached, goal]) => {
                Some(format!("Replaying to frame {goal}: {}%. Esc cancels.", 100 * reached / goal.max(1)))
            }
            None => self.timeline.watches.then(|| "Watching what was recorded. Press a key to take over.".into()),
        }
    }
}
