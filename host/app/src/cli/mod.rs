//! The `neap` command: one file for each subcommand that has work of its own.

mod arguments;
mod check;
mod new;
mod test;
mod types;
mod walk;

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use clap::Parser;
use neap_core::log::{Level, Log};

use crate::play::{self, Mode, Outputs, Plan};
use crate::{Error, Options};
use arguments::{Command, CommandLine, Run};

const FAULT: u8 = 1;
const WRONG_USAGE: u8 = 2;

/// Does what the process's arguments ask, and gives its exit status.
pub fn command_line() -> u8 {
    let log = Log::stderr();
    let outcome = match CommandLine::parse().command {
        Command::New { dir } => new::new(&dir).map(|()| 0),
        Command::Run(arguments) => run(arguments),
        Command::Test { game, filter } => test::test(&game.path, filter.as_deref()),
        Command::Check(game) => check::check(&game.path, &log),
        Command::Types(game) => types::types(&game.path, &log).map(|()| 0),
    };
    outcome.unwrap_or_else(|error| {
        log.write(Level::Error, &error);
        if matches!(error, Error::Usage(_)) { WRONG_USAGE } else { FAULT }
    })
}

fn run(run: Run) -> Result<u8, Error> {
    let plan = Plan {
        mode: if run.headless { Mode::Headless { render: run.render } } else { Mode::Window },
        frames: run.frames,
        options: Options {
            args: run.args,
            seed: run.seed,
            user_dir: run.user_dir,
            watching: run.frames.is_none() && !run.shipped,
            shipped: run.shipped,
        },
        outputs: Outputs { screenshot: run.screenshot, audio: run.audio_out, stats: run.stats },
    };
    play::play(&run.game.path, plan)
}

/// Prints a line. Unlike `println!`, it does not panic when the reader has gone.
fn say(line: impl Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Error> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    folder.and_then(|()| std::fs::write(path, contents)).map_err(|error| Error::write(path, error))
}
