//! `neap new` and `neap types`.

use crate::support::Game;

const TYPES: &str = ".neap/types";

fn new_game() -> Game {
    let game = Game::empty();
    game.neap(&["new", "."]).success();
    game
}

#[test]
fn a_new_game_checks_passes_its_specs_and_draws() {
    let game = new_game();
    assert_eq!(game.neap(&["check"]).success(), "4 scripts checked, 0 problems\n");
    assert!(game.neap(&["test"]).success().ends_with("2 passed, 0 failed\n"));
    game.run(2, &["--screenshot", "shot.png"]).success();
    let image = game.image("shot.png");
    assert_eq!([320, 640].map(|x| image.get_pixel(x, 270).0), [[0x4f, 0xc3, 0xf7, 255], [0xff, 0xd5, 0x4f, 255]]);
}

#[test]
fn the_folders_name_becomes_the_title_and_stays_text() {
    let name = if cfg!(windows) { "Été 'two' #1" } else { "Été \"two\" \\n #1" };
    let game = Game::empty();
    game.neap(&["new", &format!("deep/{name}")]).success();
    game.write(&format!("deep/{name}/scripts/main.lua"), "print(neap.window.title)");
    assert_eq!(game.run(0, &[&format!("deep/{name}")]).success(), format!("{name}\n"));
}

#[test]
fn nothing_is_overwritten() {
    let game = Game::new("mine");
    game.neap(&["new", "."]).failure(2, "cannot make a game in .: the folder is not empty");
    game.neap(&["new", "scripts/main.lua"]).failure(2, "cannot make a game in scripts/main.lua: ");
    game.neap(&["new", "missing/.."]).failure(2, "cannot make a game in missing/..: ");
    game.neap(&["new", ""]).failure(2, "<DIR>");
    assert_eq!(game.read("scripts/main.lua"), "mine");
    assert_eq!(game.root().read_dir().unwrap().count(), 1);
}

#[test]
fn a_fresh_repository_counts_as_empty() {
    let game = Game::empty().with(".git/HEAD", "ref");
    game.neap(&["new", "."]).success();
    assert_eq!(game.read(".git/HEAD"), "ref");
}

#[test]
fn types_replaces_the_definitions_and_keeps_the_authors_settings() {
    let game = Game::new("").with(&format!("{TYPES}/stale.lua"), "---@meta").with(".luarc.json", "{}");
    let outcome = game.neap(&["types"]);
    assert!(outcome.stderr.contains("add \".neap/types\" to its workspace.library"), "{}", outcome.stderr);
    outcome.success();
    assert_eq!(game.read(".luarc.json"), "{}");
    assert!(!game.path(TYPES).join("stale.lua").exists());
    assert!(game.read(&format!("{TYPES}/public/input.lua")).contains(".pressed(name, player)"));
}
