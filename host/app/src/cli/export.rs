//! `neap export`.

use std::path::PathBuf;

use clap::Args;
use neap_core::log::Log;
use neap_pack::export::{Export, Runtime};

use super::pack::{Contents, Planned, describe};
use super::say;
use crate::Error;

/// tools/notices.py writes it.
const NOTICES: &str = include_str!("../../notices.txt");

#[derive(Args)]
#[group(skip)]
pub(super) struct Arguments {
    #[command(flatten)]
    contents: Contents,
    /// The folder for the executable and the licence notices
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A neap binary of this version, to export for its system [default: this one]
    #[arg(long, value_name = "FILE")]
    runtime: Option<PathBuf>,
    /// Put the game in a file beside the executable, as signing for macOS needs
    #[arg(long)]
    separate: bool,
}

pub(super) fn export(arguments: &Arguments, log: &Log) -> Result<(), Error> {
    let out = &arguments.out;
    let runtime = arguments.runtime.clone().map_or_else(std::env::current_exe, Ok);
    let runtime =
        runtime.map_err(|error| Error::Usage(format!("cannot find this program ({error}); give --runtime")))?;
    let runtime = Runtime::read(&runtime)?;
    let planned = Planned::new(&arguments.contents, Some(out), log)?;
    // In the output, since the system's own folder for such files may be small.
    let scratch = std::fs::create_dir_all(out).and_then(|()| tempfile::TempDir::with_prefix_in(".neap-", out));
    let scratch = scratch.map_err(|error| Error::Usage(Error::write(out, error).to_string()))?;
    let manifest = &planned.write(scratch.path(), false)?.manifest;
    let (secret, is_separate) = (planned.secret.as_ref(), arguments.separate);
    let export = Export { runtime, pack: scratch.path(), manifest, secret, is_separate, notices: NOTICES };
    say(format_args!("{} in {}", describe(manifest), export.write(out)?.display()));
    Ok(())
}
