//! Going back to an earlier frame, and the mark that each save replays to.

use neap_core::replay::Outline;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{read, unknown};
use crate::Engine;
use crate::play::live::Live;
use crate::play::session::Session;

/// Dragging a field records a command in each frame, and the view asks for the list in each.
const MAX_LANDMARKS: usize = 500;
const UNWATCHED: &str =
    "only a run whose files are watched can go back: a game's folder, without --frames, --shipped or --replay";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Moment {
    frame: Option<u64>,
    /// Whether the recording plays on from there.
    #[serde(default)]
    watches: bool,
}

/// `state`, `go { frame, watches }`, `mark { frame, watches }`, `cancel` and `take_over`, each of which gives the state.
pub(super) fn answer(session: &mut Session, name: &str, arguments: Json) -> Result<Json, String> {
    let (engine, live) = (&mut session.engine, session.live.as_mut().ok_or(UNWATCHED)?);
    match name {
        "state" => {}
        "go" => {
            let Moment { frame, watches } = recorded_moment(engine, arguments)?;
            live.set_out(engine, frame.ok_or("bad arguments: missing field `frame`")?, watches);
        }
        "mark" => {
            let Moment { frame, watches } = recorded_moment(engine, arguments)?;
            live.set_mark(frame, watches);
        }
        "cancel" => live.cancel_journey(),
        "take_over" => live.take_over(engine),
        _ => return unknown("timeline", name),
    }
    Ok(state(engine, live))
}

fn recorded_moment(engine: &mut Engine, arguments: Json) -> Result<Moment, String> {
    let moment: Moment = read(arguments)?;
    let last = engine.vm.host().tape().map_or(0, |tape| tape.with_outline(|outline| outline.frames));
    match moment.frame {
        Some(frame) if frame > last => Err(format!("frame {frame} is not recorded; the last is {last}")),
        _ => Ok(moment),
    }
}

fn state(engine: &mut Engine, live: &Live) -> Json {
    let (frame, is_watching) = (engine.frame(), engine.is_retake() && live.timeline.watches);
    let describe = |outline: &Outline| {
        json!({
            "frame": frame,
            "frames": outline.frames,
            "seconds": outline.seconds,
            "mark": live.timeline.mark,
            "watches_attempt": !live.timeline.plays_from_mark,
            "is_watching": is_watching,
            "progress": live.timeline.progress(),
            "refusal": live.refusal,
            "landmarks": &outline.landmarks[outline.landmarks.len().saturating_sub(MAX_LANDMARKS)..],
        })
    };
    engine.vm.host().tape().map(|tape| tape.with_outline(describe)).unwrap_or_default()
}
