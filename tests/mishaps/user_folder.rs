//! A `user/` that cannot be written, or not even read.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::in_shell;
use crate::support::{Game, Outcome, Running};

const MAIN: &str = "
neap.input.bind('jump', { 'key:space' })
local names, _, cause = neap.save.list()
print('saves', names and #names or cause, neap.save.read('slot'))
print('save', neap.save.write('slot', 'new'))
print('prefs', neap.prefs.set('volume', 0.5))
print('file', neap.fs.write('user/notes.txt', 'new'))
print('log', neap.log.set_file('user/game.log'))
neap.input.set_controls('jump', { 'key:j' })
neap.timer.after_frames(2, function() print('playing', neap.prefs.get('volume'), neap.input.controls('jump')[1]) end)
";

/// Runs `command` so that permissions hold for it. Root has to give up its right to ignore them.
fn unprivileged(game: &Game, command: &Command) -> Outcome {
    let script = r#"[ "$(id -u)" != 0 ] ||
        exec setpriv --inh-caps=-all --bounding-set=-dac_override,-dac_read_search "$@"; exec "$@""#;
    Running::start(&mut in_shell(game, script, command)).finish()
}

fn set_mode(game: &Game, folders: &[&str], mode: u32) {
    folders.iter().for_each(|folder| fs::set_permissions(game.path(folder), Permissions::from_mode(mode)).unwrap());
}

fn play_in(game: &Game, user_dir: &str) -> Command {
    game.command(&["run", "--headless", "--frames", "3", "--user-dir", user_dir])
}

#[test]
fn in_a_read_only_folder_saves_are_read_and_each_write_says_why_it_failed() {
    let game = Game::new("assert(neap.save.write('slot', 'old'))");
    game.run(1, &["--user-dir", "player"]).success();
    game.write("scripts/main.lua", MAIN);
    set_mode(&game, &["player", "player/saves"], 0o555);
    let outcome = unprivileged(&game, &play_in(&game, "player"));
    let missing = unprivileged(&game, &play_in(&game, "player/missing"));
    set_mode(&game, &["player", "player/saves"], 0o755);

    let expected = "saves\t1\told\n\
        save\tnil\tcannot write 'user/saves/slot.previous': DENIED\tdisk\n\
        prefs\tnil\tcannot write 'user/prefs.save': DENIED\n\
        file\tnil\tcannot write 'user/notes.txt': DENIED\n\
        log\tnil\tcannot write 'user/game.log': DENIED\n\
        playing\t0.5\tkey:j\n"
        .replace("DENIED", "Permission denied (os error 13)");
    let outcome = outcome.failure(0, "warn: the player's bindings were not saved: cannot write 'user/rebindings.toml'");
    assert_eq!(outcome.failure(0, "warn: the prefs were not saved: cannot write 'user/prefs.save'").stdout, expected);
    let expected = expected.replace("1\told", "0\tnil\tthere is no save 'slot'\tmissing").replace(".previous", ".save");
    assert_eq!(missing.success(), expected);
}

#[test]
fn a_folder_that_cannot_be_read_says_so_and_the_game_plays_on_its_defaults() {
    let game = Game::new(MAIN);
    let outcome = Running::start(&mut play_in(&game, "scripts/main.lua/player")).finish();
    let output = outcome.failure(0, "Not a directory (os error 20); the game's defaults are used instead").stdout;
    assert!(output.starts_with("saves\tdisk\tnil\tcannot read 'user/saves/slot.save': Not a directory"), "{output}");
    assert!(output.matches("Not a directory").count() == 5 && output.ends_with("playing\t0.5\tkey:j\n"), "{output}");
}

#[test]
fn a_log_that_fills_the_disk_is_given_up_and_a_recording_fails_only_at_the_end() {
    let game = Game::new(
        "assert(neap.log.set_file('user/game.log'))
         neap.log.set_console(false)
         neap.manager('Game').update = function() neap.log.info(('words'):rep(20)) end
         neap.timer.after_frames(500, function() print('playing') end)",
    );
    let neap = game.command(&["run", "--headless", "--frames", "500", "--record", "run.replay"]);
    let outcome = Running::start(&mut in_shell(&game, r#"trap '' XFSZ; ulimit -f 2; exec "$@""#, &neap)).finish();
    let outcome = outcome.failure(1, "warn: the log is no longer written to its file: cannot write 'user/game.log'");
    assert_eq!(outcome.failure(1, "error: cannot write run.replay: File too large").stdout, "playing\n");
}

#[test]
fn an_export_that_takes_patches_plays_where_it_can_keep_neither_them_nor_its_crash_log() {
    let game = Game::new("neap.timer.after_frames(1, error) neap.timer.after_frames(2, function() print('on') end)");
    let key = game.neap(&["patch", "keygen", "../key"]).success();
    game.write("game.toml", format!("id = 'cave'\nversion = '1.0.0'\n{key}"));
    game.neap(&["export", "--out", "dist"]).success();
    fs::create_dir(game.path("player")).unwrap();
    set_mode(&game, &["player"], 0o555);
    let export = game.program(&game.path("dist/cave"), &["--headless", "--frames", "3", "--user-dir", "player"]);
    assert_eq!(unprivileged(&game, &export).failure(0, "error: ").stdout, "on\n");
    assert_eq!(fs::read_dir(game.path("player")).unwrap().count(), 0);
}
