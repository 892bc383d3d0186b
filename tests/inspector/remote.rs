//! `neap inspect`, attached to a headless game.

use std::io::Write;
use std::net::TcpListener;

use crate::support::{Game, Running};

/// Gives the process, its port and its token.
fn serve(game: &Game) -> (Running, String, String) {
    let mut neap = Running::start_merged(&mut game.command(&["run", "--headless", "--debug", "0"]));
    let line = neap.wait_for("info: debug server on");
    let (port, token) = line.rsplit_once(':').unwrap().1.split_once(", token ").unwrap();
    (neap, port.into(), token.into())
}

#[test]
fn it_needs_the_token_and_says_what_is_wrong() {
    let game = Game::new("");
    game.neap(&["inspect"]).failure(2, "no game in . runs with --debug\n  Start one with `neap run --debug 0`");
    let (_neap, port, token) = serve(&game);
    game.neap(&["inspect", "--port", &port]).failure(2, "--port needs the token that the game printed");
    for wrong in ["", "guess", &token[1..]] {
        let outcome = game.neap(&["inspect", "--port", &port, "--token", wrong]);
        outcome.failure(2, "refused: 'token' is not the one that the game printed");
    }
    game.neap(&["inspect", "--port", &port, "--token", &token]).failure(1, "use --eval, which needs no window");
    game.write(".neap/debug.json", "{ \"port\": ");
    game.neap(&["inspect"]).failure(2, "debug.json: EOF while parsing");
}

#[test]
fn eval_runs_a_line_in_the_game_and_prints_its_results() {
    let game = Game::new("players = 3");
    let (mut neap, port, token) = serve(&game);
    assert_eq!(game.neap(&["inspect", "--eval", "players = players + 1"]).success(), "");
    let mut by_port = game.command(&["inspect", "--port", &port, "--eval", "-players, true"]);
    assert_eq!(Running::start(by_port.env("NEAP_DEBUG_TOKEN", token)).finish().success(), "-4\ntrue\n");
    game.neap(&["inspect", "--eval", "players.x"]).failure(1, "console:1: attempt to index global 'players'");
    game.neap(&["inspect", "--eval", "neap.quit(5)"]).success();
    assert_eq!(neap.finish().status, Some(5));
}

#[test]
fn another_kind_of_server_is_named_as_such() {
    let (game, server) = (Game::empty(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = server.local_addr().unwrap().port().to_string();
    let mut neap = Running::start(&mut game.command(&["inspect", "--port", &port, "--token", "a"]));
    server.accept().unwrap().0.write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n").unwrap();
    neap.finish().failure(2, "does not answer as a Neap game does");
}

#[cfg(target_os = "linux")]
#[test]
fn its_window_outlasts_a_hang_and_the_end_of_the_game_and_finds_the_next_run() {
    let game = Game::new("print('first run')");
    let (mut neap, port, _) = serve(&game);
    let mut window = super::overlay::Overlay::start(&game, game.command(&["inspect"]), 1);
    window.find(&format!("Attached to 127.0.0.1:{port}"));
    window.click("Log");
    window.find("print first run");
    window.click("Pause");
    window.find("Resume");

    neap.signal("STOP");
    window.find("the game does not answer; what was last asked may still be done");
    neap.signal("CONT");
    window.find(&format!("Attached to 127.0.0.1:{port}"));
    neap.signal("TERM");
    neap.finish().success();
    window.find("Attach again");
    window.find("print first run");

    game.write("scripts/main.lua", "print('second run')");
    let (mut neap, port, _) = serve(&game);
    window.find(&format!("Attached to 127.0.0.1:{port}"));
    window.find("print second run");
    window.display.close(window.window);
    window.neap.finish().success();
    assert!(!neap.has_ended());
}
