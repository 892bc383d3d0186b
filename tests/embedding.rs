//! The library, as a Rust program uses it.

use neap::{Engine, Error, Options};

use crate::support::Game;

/// Counts presses of the space key in a global, and quits with the count plus its argument on Escape.
const COUNTER: &str = r#"
count = count or tonumber(neap.args[1])
neap.scene.spawn({ name = "Unique" })
local Game = neap.manager("Game", {})
function Game:update()
  if neap.input.pressed("key:space") then count = count + 1 end
  if neap.input.down("key:escape") then neap.quit(count) end
end
function Game:destroyed() neap.fs.write("user/frames", tostring(neap.time.frame)) end
"#;

fn start(game: &Game, name: &str) -> Result<Engine, Error> {
    Engine::start(game.root(), Options::new().args([name]).user_dir(game.path(name)))
}

fn tap(engine: &mut Engine, control: &str) {
    engine.press(control).unwrap();
    engine.step(0.01).unwrap();
    engine.release(control).unwrap();
}

#[test]
fn two_engines_in_one_process_share_nothing() {
    let game = Game::new(COUNTER);
    let (mut first, mut second) = (start(&game, "10").unwrap(), start(&game, "20").unwrap());
    tap(&mut first, "key:space");
    tap(&mut second, "key:space");
    tap(&mut first, "key:escape");
    assert_eq!((first.exit_status(), second.exit_status()), (Some(11), None));
    first.shut_down().unwrap();
    tap(&mut second, "key:space");
    tap(&mut second, "key:escape");
    assert_eq!(second.exit_status(), Some(22));
    second.shut_down().unwrap();
    assert_eq!([game.read("10/frames"), game.read("20/frames")], ["2", "3"]);
}

#[test]
fn one_engines_endless_loop_leaves_the_other_running() {
    let stuck = Game::new("while true do end").with("game.toml", "limits.watchdog_seconds = 0.5");
    let game = Game::new(COUNTER);
    let mut engine = start(&game, "5").unwrap();
    assert!(matches!(start(&stuck, "0"), Err(Error::Game(why)) if why.contains("scripts/main.lua:1:")));
    tap(&mut engine, "key:escape");
    assert_eq!(engine.exit_status(), Some(5));
}

#[test]
fn a_screenshot_has_the_windows_size_and_the_games_pixels() {
    let game = Game::new("").with("game.toml", "window = { width = 3, height = 2 }\nscreen.background = '#102030'");
    let screenshot = start(&game, "0").unwrap().screenshot().unwrap();
    assert_eq!((screenshot.width, screenshot.height, screenshot.rgba), (3, 2, [0x10, 0x20, 0x30, 255].repeat(6)));
}

#[test]
fn wrong_use_is_an_error() {
    let game = Game::new("");
    let mut engine = start(&game, "0").unwrap();
    let message = |result: Result<(), Error>| match result {
        Err(Error::Usage(message)) => message,
        other => panic!("{other:?}"),
    };
    assert_eq!(message(engine.press("key:spce")), "unknown control 'key:spce'; did you mean 'key:space'?");
    assert_eq!(message(engine.step(f64::NAN)), "a frame lasts zero or more seconds, not NaN");
    assert!(message(Engine::start(game.path("none"), Options::new()).map(drop)).starts_with("no game at "));
}
