//! Hot spots and the JIT's notes, and that sampling disturbs nothing.

use serde_json::Value as Json;

use super::profiler::{items, with};
use super::rig::Rig;
use crate::support::Game;

/// Nearly all of its time goes to line 5.
const COMPILED: &str = "local Sum = neap.manager('Sum', { total = 0 })
function Sum:update()
  local total = 0
  for index = 1, 100000 do
    total = total + math.exp(math.log(index)) ^ 0.3
  end
  self.total = total
end";

/// Its loop makes a function on line 4, and takes its time on line 5.
const INTERPRETED: &str = "local Sum, long = neap.manager('Sum'), ('x'):rep(20000)
function Sum:update()
  for index = 1, 300 do
    self.get = function() return index end
    self.found = long:find('[yz]')
  end
end";

fn profiled(main: &str) -> Rig {
    let mut rig = Rig::new(main);
    rig.ask("profiler.follow", Json::Null);
    rig
}

/// Plays until there are enough samples for the hottest line to be beyond doubt.
fn findings(rig: &mut Rig) -> Json {
    loop {
        rig.step(20);
        rig.ask("profiler.follow", Json::Null);
        let findings = rig.ask("profiler.findings", Json::Null);
        if findings["samples"].as_f64().unwrap() >= 200.0 {
            return findings;
        }
    }
}

#[track_caller]
fn assert_hottest(findings: &Json, line: u64, activity: &str) {
    let spot = &findings["hot_spots"][0];
    assert_eq!((spot["file"].as_str(), spot["line"].as_u64()), (Some("scripts/main.lua"), Some(line)), "{findings:#}");
    assert!(spot[activity].as_u64().unwrap() * 2 > spot["samples"].as_u64().unwrap(), "{findings:#}");
}

#[test]
fn two_games_in_one_process_each_find_their_own_hot_line() {
    let (mut first, mut second) = (profiled(COMPILED), profiled(&format!("\n{INTERPRETED}")));
    let found = findings(&mut first);
    assert_hottest(&found, 5, "compiled");
    assert_eq!(found["hot_spots"][0]["text"], "total = total + math.exp(math.log(index)) ^ 0.3");
    assert!(items(&found["jit"]).is_empty());
    assert_eq!(second.ask("profiler.findings", Json::Null)["samples"], 0);
    drop(first);
    assert_hottest(&findings(&mut second), 6, "native");
}

#[test]
fn a_task_is_sampled_too() {
    let body = COMPILED.replace("function Sum:update()", "local function work(self)");
    let main = format!("{body}\nneap.task.run(function() while true do work(Sum); neap.task.wait_frames(1) end end)");
    assert_hottest(&findings(&mut profiled(&main)), 5, "compiled");
}

#[test]
fn it_says_where_the_jit_gave_up_before_it_was_on_and_forgets_that_after_a_fix() {
    let mut rig = Rig::new(INTERPRETED);
    rig.step(200);
    rig.click("Profiler");
    rig.step(200);
    let note = with(&rig.ask("profiler.findings", Json::Null)["jit"], "outcome", "gave up");
    let why = "a function is created here, which is never compiled; define it once, outside the hot code";
    assert_eq!((note["line"].as_u64(), note["why"].as_str()), (Some(4), Some(why)));
    rig.click("JIT");
    assert!(rig.shows("main.lua:4") && rig.shows(why));
    findings(&mut rig);
    rig.click("Hot spots");
    assert!(rig.shows("self.found = long:find('[yz]')"));
    rig.click("Clear");
    assert!(rig.shows("0 samples"));

    rig.game.write("scripts/main.lua", INTERPRETED.replace("function() return index end", "1") + "\nprint('fixed')");
    while rig.printed().is_empty() {
        rig.step(1);
    }
    rig.step(20);
    let notes = &rig.ask("profiler.findings", Json::Null)["jit"];
    assert!(!notes.to_string().contains(why), "{notes}");
    assert!(notes.to_string().contains("'find' is not compiled, so compiled code stops for it"), "{notes}");
}

#[test]
fn what_the_jit_gives_up_on_inside_the_engine_is_not_blamed_on_a_script() {
    let mut rig = profiled(
        "neap.manager('Busy').update = function(self)
          for _ = 1, 200 do self:tween({ x = 0 }, 0.01, { x = 1 }) end
        end",
    );
    rig.step(100);
    let notes = rig.ask("profiler.findings", Json::Null)["jit"].take();
    assert!(!items(&notes).is_empty());
    assert!(items(&notes).iter().all(|note| note["why"].as_str().unwrap().starts_with("'tween' ")), "{notes:#}");
}

#[test]
fn the_watchdog_and_the_memory_limit_still_stop_a_sampled_game() {
    for (limit, work, message) in [
        ("watchdog_seconds = 1", "while true do end", "main.lua:1: the script ran for more than 1 s"),
        ("memory_mb = 32", "local all; while true do all = { all } end", "main.lua:1: not enough memory"),
    ] {
        let game = Game::new(&format!("neap.timer.after_frames(2, function() {work} end)"));
        game.write("game.toml", format!("[limits]\n{limit}"));
        game.run(5, &["--profile", "trace.json"]).failure(1, message);
        assert!(game.read("trace.json").contains("hot_spots"));
    }
}

#[test]
fn a_recording_of_the_bundled_game_replays_exactly_while_it_is_sampled() {
    let (game, root) = (Game::empty(), crate::support::repository().to_str().unwrap());
    game.run(600, &[root, "--record", "run.replay", "--", "--attract"]).success();
    let replay = game.neap(&["run", root, "--headless", "--replay", "run.replay", "--profile", "trace.json"]);
    replay.failure(0, "replayed 600 of 600 frames; checksums that match: 10");
}
