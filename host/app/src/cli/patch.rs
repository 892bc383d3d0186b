//! `neap patch`. The doc comments of its grammar are the text of `--help`.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use indicatif::HumanBytes;
use neap_pack::patch::{Details, PrivateKey, publish};
use neap_pack::{MANIFEST_FILE, Pack, Secret};

use super::pack::progress_bar;
use super::say;
use crate::Error;

#[derive(Subcommand)]
pub(super) enum Patch {
    /// Make a key pair: write the private key, and print the public one for game.toml
    Keygen {
        /// The private key's file, which must not exist yet
        file: PathBuf,
    },
    /// Sign a pack, and make it the newest release in a folder that a static server serves
    Publish(Publish),
}

#[derive(Args)]
pub(super) struct Publish {
    /// A folder that `neap pack` wrote
    pack: PathBuf,
    /// The private key
    #[arg(long, value_name = "FILE")]
    key: PathBuf,
    /// The folder of releases
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The release's version [default: that in game.toml]
    #[arg(long)]
    version: Option<String>,
    /// What is new, for the game to show
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true, allow_hyphen_values = true)]
    notes: String,
    /// The oldest installed version that may take it [default: as for the release before]
    #[arg(long, value_name = "VERSION")]
    needs: Option<String>,
    /// The file with the secret of an encrypted pack
    #[arg(long, value_name = "FILE")]
    secret: Option<PathBuf>,
}

pub(super) fn patch(command: Patch) -> Result<(), Error> {
    match command {
        Patch::Keygen { file } => keygen(&file),
        Patch::Publish(arguments) => publish_pack(arguments),
    }
}

/// What is printed is TOML, so that it can be added to game.toml as it is.
fn keygen(file: &Path) -> Result<(), Error> {
    let key = PrivateKey::create(file)?;
    say("\n# For game.toml. Keep the private key secret, and keep a copy: no other can sign this game's patches.");
    say(format_args!("[patch]\npublic_key = \"{}\"", key.public_key()));
    Ok(())
}

fn publish_pack(Publish { pack, key, out, version, notes, needs, secret }: Publish) -> Result<(), Error> {
    if !pack.join(MANIFEST_FILE).is_file() {
        return Err(Error::Usage(format!("no pack at {}; `neap pack GAME --out DIR` makes one", pack.display())));
    }
    let key = PrivateKey::read(&key)?;
    let pack = Pack::open_folders(&[pack], secret.as_deref().map(Secret::read).transpose()?)?;
    let manifest = pack.manifest();
    let (id, all) = (&manifest.id, manifest.bundles.len());
    let version = version.unwrap_or_else(|| manifest.game_version.clone());
    let bar = progress_bar(Some(all as u64), "publishing {wide_bar} {human_pos}/{human_len} bundles");
    let published = publish(&pack, &key, Details { version: version.clone(), notes, needs }, &out, || bar.inc(1))?;
    drop(bar);
    let (new, bytes) = (published.bundles, HumanBytes(published.bytes));
    say(format_args!("Published {id} {version} to {}: {new} of {all} bundles are new, {bytes}", out.display()));
    Ok(())
}
