//! Requests as such, and pause, single step and time scale.

use neap::Options;
use serde_json::{Value as Json, json};

use super::rig::Rig;
use crate::support::Game;

const WALKER: &str = "walker = neap.scene.spawn({})
neap.manager('Walk').update = function(_, dt) walker.x = walker.x + 60 * dt end";

fn x(rig: &mut Rig) -> f64 {
    (rig.eval("walker.x").as_f64().unwrap() * 1e6).round() / 1e6
}

#[test]
fn an_unknown_request_is_refused() {
    let mut rig = Rig::new("");
    for request in ["", "play", "play.faster", "log.all", "nothing.at_all", "../core/frame.start", "dispatch.answer"] {
        assert_eq!(rig.refusal(request, Json::Null), format!("there is no request \"{request}\""));
    }
    assert!(rig.refusal("play.set", json!({ "pause": true })).starts_with("bad arguments: unknown field `pause`"));
    assert_eq!(rig.refusal("play.set", json!({ "scale": 0 })), "the time scale is from 0.01 to 8, not 0");
}

#[test]
fn the_buttons_pause_step_and_slow_the_game() {
    let mut rig = Rig::new(WALKER);
    rig.step(2);
    rig.click("Pause");
    rig.step(5);
    assert_eq!(x(&mut rig), 2.0);
    rig.click("Step");
    rig.step(5);
    assert_eq!(x(&mut rig), 3.0);
    assert!(rig.shows("frame 3"));
    rig.click("Resume");
    rig.ask("play.set", json!({ "scale": 0.25 }));
    rig.step(2);
    assert_eq!(x(&mut rig), 3.5);
    rig.click("1×");
    rig.step(1);
    assert_eq!(x(&mut rig), 4.5);
}

#[test]
fn a_run_that_was_paused_stepped_and_slowed_replays_exactly() {
    let game = Game::new(WALKER);
    let options = Options::new().record(game.path("run.replay"));
    let mut rig = Rig::start(game, options);
    for (request, arguments) in [
        ("play.set", json!({ "scale": 0.3 })),
        ("play.step", Json::Null),
        ("play.set", json!({ "paused": false, "scale": 4 })),
    ] {
        rig.ask(request, arguments);
        rig.step(70);
    }
    rig.run.finish().unwrap();
    let replay = rig.game.neap(&["run", "--headless", "--replay", "run.replay"]);
    replay.failure(0, "replayed 141 of 141 frames; checksums that match: 2");
}

#[test]
fn a_game_at_an_error_answers_but_does_not_step() {
    let mut rig = Rig::new("neap.manager('Broken').update = function() error('oops') end");
    rig.step(2);
    assert!(rig.shows("stopped at an error"));
    assert_eq!(
        rig.refusal("play.step", Json::Null),
        "the game is stopped at an error, and goes on when a fix is saved"
    );
}

#[test]
fn a_rewind_is_another_engine_and_keeps_the_pause() {
    let mut rig = Rig::new(WALKER);
    rig.step(9);
    let before = rig.ask("play.set", json!({ "paused": true }));
    rig.run.engine().rewind(4).unwrap();
    rig.step(3);
    let after = rig.ask("play.state", Json::Null);
    assert_eq!([&before["engine"], &after["engine"], &after["frame"]], [1, 2, 4]);
}
