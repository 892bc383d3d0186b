//! Misuses all of the generated API, with the game in `tests/abuse`, whose spec says what its variables do.

use std::path::Path;
use std::{env, fs};

use crate::examples::files_under;
use crate::support::{Game, Running, repository};
use crate::web::{Reply, Server, answer};

/// The calls that are shown if the process dies: those of one batch.
const LAST_LINES: usize = 120;

#[test]
fn each_call_works_or_raises_a_clear_error() {
    let game = Game::empty();
    for (from, to) in [
        ("tests/abuse", ""),
        ("tests/engine/assets", "assets"),
        ("tests/engine/scripts/fixtures", "scripts/fixtures"),
        ("std-lua/types/public", "api"),
    ] {
        let from = repository().join(from);
        for file in files_under(&from) {
            let path = Path::new(to).join(file.strip_prefix(&from).unwrap());
            game.write(path.to_str().unwrap(), fs::read(file).unwrap());
        }
    }
    let server = Server::start(None, |_| Reply::Close(answer(200, "", "{}")));
    // `./dev abuse` names a script that starts an optimised build.
    let program = env::var_os("NEAP_ABUSE_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_neap").into());
    let mut command = game.program(Path::new(&program), &["test"]);
    let outcome = Running::start(command.env("NEAP_ABUSE_URL", &server.url)).finish();

    let lines: Vec<&str> = outcome.stdout.lines().collect();
    let is_news = |line: &&&str| line.starts_with("report: ") || line.starts_with("finding: ");
    lines.iter().filter(is_news).for_each(|line| println!("{line}"));
    let last = lines[lines.len().saturating_sub(LAST_LINES)..].join("\n");
    assert_eq!(outcome.status, Some(0), "\n{last}\n{}", outcome.stderr);
    assert!(last.ends_with(" passed, 0 failed") && !last.ends_with("\n0 passed, 0 failed"), "{last}");
    // A panic that is caught, or that ends another thread, shows nowhere else.
    assert!(!outcome.stderr.contains("panicked"), "{}", outcome.stderr);
}
