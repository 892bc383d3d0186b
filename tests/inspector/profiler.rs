//! The profiler's frames, costs, snapshots and traces, and its view.

use serde_json::{Value as Json, json};

use super::rig::Rig;
use crate::support::Game;

/// Each bat makes a string of over 1,000 bytes in each frame, and nothing else allocates.
const BATS: &str = "local Bat, made = neap.component('Bat'), 0
function Bat:update() made = made + 1; self.text = ('x'):rep(1000) .. made end
for _ = 1, 10 do neap.scene.spawn({ components = { Bat } }) end
local Score = neap.manager('Score')
function Score:late_update() if neap.time.frame == 7 then self.text = ('y'):rep(500000) end end
local Idle = neap.fsm.define('Idle', { initial = 'on', states = { on = { update = function() end } } })
for _ = 1, 3 do Idle:start(nil, {}) end";

pub fn items(list: &Json) -> &[Json] {
    list.as_array().unwrap()
}

/// The item of a list that has this text in a field.
#[track_caller]
pub fn with(list: &Json, field: &str, text: &str) -> Json {
    let found = items(list).iter().find(|item| item[field] == text);
    found.unwrap_or_else(|| panic!("no {field} {text:?} in {list:#}")).clone()
}

fn numbers(rig: &mut Rig, arguments: Json) -> Vec<u64> {
    let news = rig.ask("profiler.follow", arguments);
    items(&news["frames"]).iter().map(|frame| frame["frame"].as_u64().unwrap()).collect()
}

fn number(value: &Json) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn it_keeps_the_latest_frames_of_those_in_which_it_was_on() {
    let mut rig = Rig::new("");
    rig.step(2);
    assert!(numbers(&mut rig, Json::Null).is_empty());
    rig.step(3);
    assert_eq!(numbers(&mut rig, Json::Null), [3, 4, 5]);
    assert_eq!(numbers(&mut rig, json!({ "first": 5 })), [5]);
    assert_eq!(numbers(&mut rig, json!({ "most": 2 })), [4, 5]);
    rig.step(700);
    assert_eq!(numbers(&mut rig, Json::Null), (106..=705).collect::<Vec<_>>());
    // Nobody has asked for half a minute, so it has gone off, and starts afresh.
    rig.step(1801);
    assert!(numbers(&mut rig, Json::Null).is_empty());
}

#[test]
fn time_and_allocation_go_to_the_manager_or_type_whose_hook_ran() {
    let mut rig = Rig::new(BATS);
    rig.step(2);
    rig.ask("profiler.follow", Json::Null);
    rig.step(5);
    let costs = rig.ask("profiler.costs", json!({ "frame": 7 }));
    let [bat, score, idle, update] = ["Bat", "Score", "Idle", "update"].map(|name| with(&costs, "name", name));
    assert_eq!([&bat["kind"], &score["kind"], &idle["kind"]], ["component", "manager", "brain"]);
    assert_eq!([&bat["instances"], &score["instances"], &idle["instances"]], [10, 1, 3]);
    assert!((10_000.0..100_000.0).contains(&number(&bat["bytes"])), "{bat}");
    assert!(number(&score["bytes"]) >= 500_000.0, "{score}");
    assert!(0.0 < number(&bat["ms"]) && number(&bat["ms"]) <= number(&update["ms"]));
    assert_eq!(score["stages"], json!({ "late_update": score["ms"] }));
    let average = with(&rig.ask("profiler.costs", Json::Null), "name", "Score");
    assert!((number(&average["bytes"]) * 5.0 - number(&score["bytes"])).abs() < 20_000.0, "{average}");
}

#[test]
fn a_frame_that_stopped_at_an_error_goes_on_as_the_same_frame() {
    let main = |body| format!("local Boss = neap.manager('Boss')\nfunction Boss:update() {body} end");
    let mut rig = Rig::new(&main("assert(neap.time.frame < 2)"));
    rig.ask("profiler.follow", Json::Null);
    rig.step(3);
    assert_eq!(numbers(&mut rig, Json::Null), [1, 2]);
    rig.game.write("scripts/main.lua", main(""));
    while rig.ask("play.state", Json::Null)["frame"] != 3 {
        rig.step(1);
    }
    assert_eq!(numbers(&mut rig, Json::Null), [1, 2, 3]);
}

#[test]
fn snapshots_name_what_grew_and_not_garbage() {
    let mut rig = Rig::new(
        "local cache, weak = {}, setmetatable({}, { __mode = 'v' })
        local Game = neap.manager('Game', { history = {}, steady = { 1, 2, 3 } })
        function Game:update()
          for index = 1, 10 do table.insert(self.history, { index }) end
          cache[neap.time.frame] = ('x'):rep(5000) .. neap.time.frame
          weak[neap.time.frame] = { ('y'):rep(50000) .. neap.time.frame }
          self.chain = { previous = self.chain }
          neap.events.on('never', function() return self end)
        end",
    );
    rig.step(2);
    assert_eq!(rig.ask("profiler.snapshot", Json::Null)["since"], Json::Null);
    rig.step(20);
    let snapshot = rig.ask("profiler.snapshot", Json::Null);
    let paths = &snapshot["paths"];
    assert_eq!([&snapshot["since"], &snapshot["frame"]], [2, 22]);
    assert_eq!(paths[0]["path"], "scripts/main.lua: local cache[*]");
    assert!((100_000.0..101_000.0).contains(&number(&paths[0]["grew"]["bytes"])), "{}", paths[0]);
    assert!((100_000.0..200_000.0).contains(&number(&snapshot["grew"])), "{snapshot:#}");
    for (path, objects) in
        [("manager Game.history[*]", 200), ("manager Game.chain.previous", 20), ("scripts/main.lua:8: function", 20)]
    {
        assert_eq!(with(paths, "path", path)["grew"]["objects"], objects);
    }
    assert!(!paths.to_string().contains("steady"));
}

#[test]
fn a_run_with_no_window_leaves_a_trace_whose_spans_nest() {
    let game = Game::new(&format!("{BATS}\nneap.manager('\"Odd\\n').draw = function() end"));
    game.run(5, &["--profile", "trace.json"]).success();
    let trace: Json = serde_json::from_str(&game.read("trace.json")).unwrap();
    let (mut open, mut ways) = (Vec::<(String, f64)>::new(), Vec::new());
    for span in items(&trace["traceEvents"]).iter().filter(|event| event["ph"] == "X") {
        let (start, end) = (number(&span["ts"]), number(&span["ts"]) + number(&span["dur"]));
        // Times are whole nanoseconds, as fractions of microseconds.
        open.retain(|&(_, outer_end)| outer_end > start + 1e-4);
        assert!(open.iter().all(|&(_, outer_end)| end <= outer_end + 1e-4), "{span} in {open:?}");
        open.push((span["name"].as_str().unwrap().into(), end));
        ways.push(open.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join("/"));
    }
    let count = |way: &str| ways.iter().filter(|other| *other == way).count();
    assert_eq!(["frame", "frame/main", "frame/update/Bat", "frame/draw/\"Odd\n"].map(count), [6, 1, 5, 5]);
    assert_eq!(with(&trace["traceEvents"], "name", "nodes")["args"], json!({ "value": 10 }));
    assert!(trace["otherData"]["hot_spots"].is_array() && trace["otherData"]["jit"].is_array());
}

#[test]
fn a_trace_has_draw_calls_and_voices_and_outlasts_a_script_error() {
    let game = Game::new(
        "neap.scene.spawn({ shape = { kind = 'circle', radius = 9 } })
        neap.audio.play('assets/tone.wav', { loop = true })
        neap.timer.after_frames(3, function() error('oops') end)",
    );
    let game = game.with("assets/tone.wav", include_bytes!("../engine/assets/tone.wav"));
    game.run(5, &["--render", "--profile", "trace.json"]).failure(1, "oops");
    let events = &serde_json::from_str::<Json>(&game.read("trace.json")).unwrap()["traceEvents"];
    assert_eq!(["draw calls", "voices"].map(|name| with(events, "name", name)["args"]["value"].clone()), [1, 1]);
    assert_eq!(with(events, "name", "render")["cat"], "stage");
    game.run(1, &["--profile", "no/such/trace.json"]).failure(2, "no/such/trace.json");
}

#[test]
fn the_view_shows_one_frame_on_a_click_and_keeps_it_while_another_tab_is_shown() {
    let mut rig = Rig::new(BATS);
    rig.click("Profiler");
    rig.step(7);
    rig.look();
    assert!(["Bat", "Score", "Idle", "nodes 10", "voices 0"].iter().all(|name| rig.shows(name)));
    let [_, top, right, _] = rig.find("Frame times").place;
    rig.click_at([right - 1.0, top + 20.0]);
    rig.step(5);
    rig.click("Log");
    rig.click("Profiler");
    assert!(rig.shows("Costs of frame 7") && rig.shows("Measure"));
    assert_eq!(rig.ask("profiler.costs", json!({ "frame": 8 })), json!([]));
    let trace: Json = serde_json::from_str(rig.ask("profiler.trace", Json::Null).as_str().unwrap()).unwrap();
    assert_eq!(items(&trace["traceEvents"]).iter().filter(|event| event["name"] == "frame").count(), 7);
    rig.click("Stages");
    assert!(rig.shows("late_update") && !rig.shows("Bat"));
    rig.click("Memory");
    rig.click("Take snapshot");
    assert!(rig.shows("manager Score.text"));
    rig.click("Measure");
    rig.step(1);
    assert_eq!(numbers(&mut rig, Json::Null), [13]);
    rig.click("Log");
    rig.step(1);
    assert_eq!(rig.ask("profiler.costs", json!({ "frame": 14 })), json!([]));
}

#[cfg(target_os = "linux")]
#[test]
fn the_export_button_replaces_no_file() {
    let game = Game::new(BATS).with("game.toml", "title = 'Inspected'").with("profile-1.json", "mine");
    let mut overlay = super::overlay::Overlay::open(&game);
    overlay.click("Profiler");
    overlay.find("Bat");
    overlay.click("Export trace");
    overlay.wait(|widgets| widgets.iter().any(|widget| widget.name.starts_with("Saved ")).then_some(()));
    let trace: Json = serde_json::from_str(&game.read("profile-2.json")).unwrap();
    assert_eq!(with(&trace["traceEvents"], "name", "Bat")["args"]["instances"], 10);
    assert_eq!(game.read("profile-1.json"), "mine");
}
