//! Config files that are saved while a game runs.

use crate::live::watch;
use crate::support::Game;

const TUNING: &str = "assets/tuning.toml";

/// Prints `shown` at the start and after each change of a file.
fn game(script: &str, shown: &str) -> Game {
    Game::new(&format!(
        "{script}
         local function show() collectgarbage() print('has ' .. neap.data.encode('json', {shown})) end
         neap.events.on('config_changed', show)
         neap.manager('Viewer', {{}}).init = show
         neap.manager('Editor', {{}}).reloaded = show"
    ))
}

#[test]
fn edits_reach_held_tables_and_what_play_changed_stays() {
    let script = "local ship = neap.data.load('assets/tuning.toml').ship
                  local guns = neap.data.load('./assets/tuning.toml').ship.guns
                  ship.hp, ship.speed = 1, 0";
    let game = game(script, "{ ship, guns }").with(TUNING, "[ship]\nhp = 3\nspeed = 80\nold = true\nguns = [1, 2]");
    let mut neap = watch(&game);
    assert_eq!(neap.wait_for("has"), r#"has [{"guns":[1,2],"hp":1,"old":true,"speed":0},[1,2]]"#);
    game.write(TUNING, "[ship]\nhp = 3\nspeed = 90\nguns = [5]\nfins.count = 2");
    assert_eq!(neap.wait_for("has"), r#"has [{"fins":{"count":2},"guns":[5],"hp":1,"speed":90},[5]]"#);
    game.write(TUNING, "[ship]\nhp = 3\nspeed = 90\nguns = [5]\nfins.count = 4");
    assert_eq!(neap.wait_for("has"), r#"has [{"fins":{"count":4},"guns":[5],"hp":1,"speed":90},[5]]"#);
}

#[test]
fn a_broken_file_leaves_the_old_data_even_for_a_new_load() {
    let script = "local held = neap.data.load('assets/a.rv')  neap.data.load('assets/b.json')";
    let game = game(script, "{ held, (neap.data.load('assets/a.rv')) }");
    let game = game.with("assets/a.rv", "INT hp = 3").with("assets/b.json", "[1]");
    let mut neap = watch(&game);
    assert_eq!(neap.wait_for("has"), r#"has [{"hp":3},{"hp":3}]"#);
    game.write("assets/a.rv", "INT hp = 4\nINT mp = x");
    assert!(neap.wait_for("error").contains("assets/a.rv:2: 'x' is not a whole number"));
    game.write("assets/b.json", "[2]");
    assert_eq!(neap.wait_for("has"), r#"has [{"hp":3},{"hp":3}]"#);
    game.write("assets/a.rv", "INT hp = 5");
    assert_eq!(neap.wait_for("has"), r#"has [{"hp":5},{"hp":5}]"#);
}

#[test]
fn a_call_that_is_edited_follows_its_new_file() {
    let game = game("local tuning = neap.data.load('assets/tuning.toml')", "tuning");
    let game = game.with(TUNING, "ship.hp = 1").with("assets/hard.toml", "ship.hp = 2");
    let mut neap = watch(&game);
    assert_eq!(neap.wait_for("has"), r#"has {"ship":{"hp":1}}"#);
    game.write("scripts/main.lua", game.read("scripts/main.lua").replace("tuning.toml", "hard.toml"));
    assert_eq!(neap.wait_for("has"), r#"has {"ship":{"hp":2}}"#);
    game.write("assets/hard.toml", "ship.hp = 3");
    assert_eq!(neap.wait_for("has"), r#"has {"ship":{"hp":3}}"#);
    game.write(TUNING, "ship.hp = 4");
    assert_eq!(neap.wait_for("has"), r#"has {"ship":{"hp":3}}"#);
}
