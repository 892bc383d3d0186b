//! `neap inspect`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use clap::Args;
use neap_devtools::{NOTE, Note};
use neap_inspector::ask;
use serde::Deserialize;
use serde_json::json;

use super::say;
use crate::Error;
use crate::play::{self, Attachment};

/// Other users of a machine can read a command line, and not the environment.
const TOKEN_VARIABLE: &str = "NEAP_DEBUG_TOKEN";

#[derive(Args)]
#[group(skip)]
pub(super) struct Arguments {
    /// The folder of a game that runs with --debug
    #[arg(default_value = ".", value_name = "GAME", conflicts_with_all = ["port", "token"])]
    game: PathBuf,
    /// Attach to this port of 127.0.0.1, for a pack or a game on another machine
    #[arg(long, value_name = "PORT")]
    port: Option<u16>,
    /// With --port, the token that the game printed [default: $NEAP_DEBUG_TOKEN]
    #[arg(long, value_name = "TOKEN", requires = "port")]
    token: Option<String>,
    /// Open no window: run this Lua in the game, and print its results
    #[arg(long, value_name = "CODE", allow_hyphen_values = true)]
    eval: Option<String>,
}

pub(super) fn inspect(arguments: Arguments) -> Result<(), Error> {
    let (note, folder) = match arguments.port {
        Some(port) => (Note { port, token: token(arguments.token)? }, None),
        None => (note_in(&arguments.game)?, Some(arguments.game)),
    };
    let mut game = Attachment::open(note, folder).map_err(Error::Usage)?;
    match arguments.eval {
        Some(code) => evaluate(&mut game, &code),
        None => play::inspect_in_window(game),
    }
}

fn evaluate(game: &mut Attachment, code: &str) -> Result<(), Error> {
    #[derive(Deserialize)]
    struct Outcome {
        results: Vec<String>,
        error: Option<String>,
    }
    let Outcome { results, error } = ask(game, "console.run", json!({ "code": code })).map_err(Error::Game)?;
    results.iter().for_each(say);
    error.map(Error::Game).map_or(Ok(()), Err)
}

fn token(given: Option<String>) -> Result<String, Error> {
    given.or_else(|| std::env::var(TOKEN_VARIABLE).ok()).ok_or_else(|| {
        Error::Usage(format!("--port needs the token that the game printed, as --token or in {TOKEN_VARIABLE}"))
    })
}

fn note_in(folder: &Path) -> Result<Note, Error> {
    Note::read(folder).map_err(|error| {
        let cause = match error.kind() {
            ErrorKind::NotFound => format!("no game in {} runs with --debug", folder.display()),
            _ => format!("cannot read {}: {error}", folder.join(NOTE).display()),
        };
        Error::Usage(format!("{cause}\nStart one with `neap run --debug 0`, or give --port and --token."))
    })
}
