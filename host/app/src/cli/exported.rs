//! The command line of an exported game, which has none of Neap's subcommands.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clap::{CommandFactory, FromArgMatches, Parser};
use neap_core::log::Log;
use neap_pack::{Pack, export};

use super::arguments::seed;
use super::{crash, given};
use crate::{Error, Files, Options, Run, game};

#[derive(Parser)]
struct Arguments {
    /// Open no window and no sound device
    #[arg(long)]
    headless: bool,
    /// Run N frames of exactly 1/60 s, as fast as possible
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    frames: Option<u64>,
    /// Keep saves, settings and the crash log in this folder
    #[arg(long, value_name = "DIR")]
    user_dir: Option<PathBuf>,
    /// Save the last frame
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Seed the random numbers
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = seed)]
    seed: Option<u64>,
}

/// The game that this program was exported with. Neap itself has none.
pub(super) fn own_game() -> Result<Option<Pack>, Error> {
    let Ok(executable) = std::env::current_exe() else { return Ok(None) };
    let game = export::own_game(&executable)?;
    if game.is_none() && is_started_as_a_game(&executable) {
        let [file, _] = export::game_beside(&executable);
        let advice = "keep it beside this program, or install the game again";
        return Err(Error::Game(format!("{} is missing; {advice}", file.display())));
    }
    Ok(game)
}

/// The executable of a `--separate` export is Neap unchanged, so only its name and its lack of a subcommand tell.
fn is_started_as_a_game(executable: &Path) -> bool {
    let is_own_option = |argument: OsString| {
        let name = argument.to_str().and_then(|text| text.strip_prefix("--")?.split('=').next());
        Arguments::command().get_arguments().any(|option| option.get_long().is_some_and(|long| Some(long) == name))
    };
    !is_named_neap(executable) && std::env::args_os().nth(1).is_none_or(is_own_option)
}

/// People keep versions side by side, as `neap-0.1` or `neap (1).exe`.
fn is_named_neap(executable: &Path) -> bool {
    let name = executable.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.strip_prefix("neap").is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
}

/// Plays `pack`. From when `user/` is known, `log` is one that also keeps the crash log.
pub(super) fn play(pack: Pack, log: &mut Log) -> Result<u8, Error> {
    let manifest = pack.manifest();
    let about = format!("{} {}", manifest.title, manifest.game_version);
    let matches = Arguments::command().about(about).get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let user_dir = arguments.user_dir.map_or_else(|| game::default_user_dir(&manifest.id), Ok)?;
    let (crash_log, note_version) = crash::keep_log(&user_dir, manifest);
    *log = crash_log.clone();
    let options = Options {
        seed: arguments.seed,
        log: Some(crash_log),
        on_version: Some(Rc::new(note_version)),
        ..Options::new()
    };
    let mut run = Run::new(Files::new().with_pack(pack), options.user_dir(user_dir).shipped(true));
    run = given(run, arguments.frames, Run::frames);
    run = given(run, arguments.screenshot, Run::screenshot);
    run.headless(arguments.headless).owns_process(true).play()
}
