//! What a game's author sees when a script goes wrong.

use crate::support::Game;

#[test]
fn an_error_gives_file_line_and_a_traceback_of_the_games_own_frames() {
    let game = Game::new(
        "local bat = require('ai.bat')
         local Game = neap.manager('Game', {})
         function Game:update()
           bat.think(nil)
         end",
    )
    .with("scripts/ai/bat.lua", "local bat = {}\nfunction bat.think(target)\n  print(target.x)\nend\nreturn bat");
    let outcome = game.run(5, &[]).failure(1, "scripts/ai/bat.lua:3: attempt to index local 'target' (a nil value)");
    let frames: Vec<&str> =
        outcome.stderr.lines().skip(1).map(str::trim).filter(|line| line.contains(".lua")).collect();
    assert_eq!(frames.len(), 2, "{}", outcome.stderr);
    assert!(
        frames[0].starts_with("scripts/ai/bat.lua:3:") && frames[1].starts_with("scripts/main.lua:4:"),
        "{frames:?}"
    );
    assert_eq!(outcome.stdout, "");
}

#[test]
fn an_error_in_any_phase_exits_1() {
    for hook in ["init", "fixed_update", "update", "late_update", "draw", "destroyed"] {
        let game =
            Game::new(&format!("local Game = neap.manager('Game', {{}})\nfunction Game:{hook}() error('oh') end"));
        let outcome = game.run(3, &[]).failure(1, "scripts/main.lua:2: oh");
        assert_eq!(outcome.stderr.matches(": oh").count(), 1, "{hook}: {}", outcome.stderr);
    }
    Game::new("print(1)\nlocal = 2").run(1, &[]).failure(1, "scripts/main.lua:2:");
    Game::new("error({})").run(1, &[]).failure(1, "scripts/main.lua:1:");
}

#[test]
fn a_fault_outranks_quit() {
    Game::new("neap.quit(0) error('late')").run(1, &[]).failure(1, "scripts/main.lua:1: late");
}

#[test]
fn a_fault_runs_no_destroyed_hook_and_still_completes_the_sound_file() {
    let game = Game::new(
        "local Game = neap.manager('Game', {})
         function Game:update() assert(neap.time.frame < 4) end
         function Game:destroyed() print('saving') end",
    );
    assert_eq!(game.run(9, &["--audio-out", "out.wav"]).failure(1, "scripts/main.lua:2:").stdout, "");
    assert!(hound::WavReader::open(game.path("out.wav")).unwrap().duration() >= 3 * 800);
}

#[test]
fn the_watchdog_stops_an_endless_loop() {
    for endless in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "coroutine.wrap(function() while true do end end)()",
    ] {
        let game = Game::new(&format!("local Game = neap.manager('Game', {{}})\nfunction Game:update() {endless} end"));
        let game = game.with("game.toml", "[limits]\nwatchdog_seconds = 0.5");
        game.run(1, &[]).failure(1, "scripts/main.lua:2:").failure(1, "watchdog_seconds");
    }
}

#[test]
fn the_memory_limit_stops_a_leak() {
    let game = Game::new("local kept = {}\nfor i = 1, 1e9 do kept[i] = { i } end");
    game.with("game.toml", "[limits]\nmemory_mb = 16").run(1, &[]).failure(1, "memory_mb");
}

#[test]
fn endless_recursion_is_an_error_of_modest_length() {
    let game = Game::new("local function deeper() return 1 + deeper() end\ndeeper()");
    assert!(game.run(1, &[]).failure(1, "stack overflow").stderr.lines().count() < 100);
}

#[cfg(unix)]
#[test]
fn a_second_ctrl_c_ends_a_script_that_is_stuck() {
    let game = Game::new("print('stuck') while true do end").with("game.toml", "[limits]\nwatchdog_seconds = 0");
    let mut running = crate::support::Running::start(&mut game.command(&["run", "--headless"]));
    running.wait_for("stuck");
    while !running.has_ended() {
        running.signal("INT");
        std::thread::sleep(std::time::Duration::from_millis(200));
    }
    running.finish().failure(130, "");
}
