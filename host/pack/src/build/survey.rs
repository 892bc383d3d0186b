//! Listing a game's files, without those that a player should never get.

use std::collections::BTreeMap;
use std::path::PathBuf;

use neap_core::config;
use neap_core::text;
use neap_core::vfs::Entry;

use super::{Project, extension, inside};
use crate::export::is_export_folder;
use crate::manifest::{FORMAT, MANIFEST_FILE};
use crate::pack::MAX_ENTRIES;
use crate::reader::read_small;
use crate::{MAX_MANIFEST_BYTES, PackError};

/// Backups, locks, and the working files of art tools.
const EDITOR_EXTENSIONS: [&str; 16] = [
    "ase",
    "aseprite",
    "aup3",
    "bak",
    "blend",
    "blend1",
    "kra",
    "orig",
    "psd",
    "rej",
    "swo",
    "swp",
    "tiled-project",
    "tiled-session",
    "tmp",
    "xcf",
];
const SYSTEM_NAMES: [&str; 4] = ["thumbs.db", "desktop.ini", "__macosx", "__pycache__"];
const KEY_EXTENSIONS: [&str; 6] = ["jks", "key", "keystore", "p12", "pfx", "secret"];
/// No key is larger.
const MAX_KEY_BYTES: u64 = 16 << 10;
/// What the files of private keys say, be they PEM's or Neap's.
const KEY_MARKS: [&str; 2] = ["PRIVATE KEY-----", "NEAP-PRIVATE-KEY-"];

pub(super) const KEY: &str = "a private key";
pub(super) const UNWANTED: &str = "no rule matches it, and nothing needs it";

/// The files under some folders of a game.
pub(super) struct Survey<'a> {
    project: &'a Project<'a>,
    /// As real paths.
    private: Vec<PathBuf>,
    /// In the order of the walk.
    pub files: Vec<String>,
    /// With the reason for each. A folder's path ends in a slash.
    pub left_out: BTreeMap<String, String>,
    /// The real folders that the walk is in, since a link can lead back to one.
    ancestors: Vec<PathBuf>,
}

impl<'a> Survey<'a> {
    pub fn new(project: &'a Project, rules_file: Option<&PathBuf>) -> Self {
        let private = project.private.iter().chain(rules_file).filter_map(|path| path.canonicalize().ok()).collect();
        Self { project, private, files: Vec::new(), left_out: BTreeMap::new(), ancestors: Vec::new() }
    }

    /// Lists what is under the `wanted` paths, in place of any earlier list.
    pub fn walk(&mut self, wanted: &[&str]) -> Result<(), PackError> {
        (self.files, self.left_out) = Default::default();
        self.visit_folder("", wanted)
    }

    fn visit_folder(&mut self, folder: &str, wanted: &[&str]) -> Result<(), PackError> {
        let vfs = self.project.vfs;
        self.ancestors.push(self.real(folder));
        for name in vfs.list(folder).map_err(PackError::content)? {
            let path = if folder.is_empty() { name.clone() } else { format!("{folder}/{name}") };
            // That is the player's folder, not the author's.
            if path == "user" {
                continue;
            }
            let is_folder = vfs.entry(&path).map_err(PackError::content)? == Some(Entry::Folder);
            let leads_to_wanted = wanted.iter().any(|wanted| inside(wanted, &path).is_some());
            let is_wanted = leads_to_wanted || wanted.iter().any(|wanted| inside(&path, wanted).is_some());
            let reason = why_not_for_players(&path, &name).filter(|_| !leads_to_wanted);
            let reason = reason.or_else(|| self.why_private(&path));
            let reason = reason.or_else(|| is_folder.then(|| self.why_not_entered(&path)).flatten());
            match reason.or((!is_wanted).then_some(UNWANTED)) {
                Some(reason) => _ = self.left_out.insert(if is_folder { path + "/" } else { path }, reason.into()),
                None if is_folder => self.visit_folder(&path, wanted)?,
                None => self.files.push(path),
            }
            if self.files.len() + self.left_out.len() > MAX_ENTRIES {
                return Err(PackError::Content(format!("the game has more than {MAX_ENTRIES} files")));
            }
        }
        self.ancestors.pop();
        Ok(())
    }

    fn real(&self, path: &str) -> PathBuf {
        let joined = self.project.folder.join(path);
        joined.canonicalize().unwrap_or(joined)
    }

    /// Why `path` stays out even if a rule or another file asks for it.
    pub fn why_private(&self, path: &str) -> Option<&'static str> {
        let real = self.real(path);
        if self.private.contains(&real) {
            return Some("the packer's own input or output");
        }
        let size = real.metadata().ok().filter(|metadata| metadata.is_file())?.len();
        let is_marked =
            |bytes: Vec<u8>| text::decode(&bytes).is_ok_and(|text| KEY_MARKS.iter().any(|mark| text.contains(mark)));
        // A script may speak of keys without being one.
        let may_be_key = size <= MAX_KEY_BYTES && extension(path) != "lua" && path != config::FILE;
        let is_key = KEY_EXTENSIONS.contains(&&*extension(path))
            || may_be_key && read_small(&real, MAX_KEY_BYTES).is_ok_and(is_marked);
        is_key.then_some(KEY)
    }

    fn why_not_entered(&self, path: &str) -> Option<&'static str> {
        let real = self.real(path);
        let is_manifest = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).contains(&format!("\"{FORMAT}\""));
        let manifest = Some(real.join(MANIFEST_FILE)).filter(|file| file.is_file());
        if self.ancestors.contains(&real) {
            Some("a link to a folder that it is in")
        } else if is_export_folder(&real)
            || manifest.is_some_and(|file| read_small(&file, MAX_MANIFEST_BYTES).is_ok_and(is_manifest))
        {
            Some("an earlier pack or export")
        } else {
            real.join("CACHEDIR.TAG").is_file().then_some("a build tool's output")
        }
    }
}

/// Whether neither `path` nor a folder above it is a test, hidden, or a tool's own.
pub(super) fn is_for_players(path: &str) -> bool {
    let mut ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]).zip(path.split('/'));
    ends.all(|(end, name)| why_not_for_players(&path[..end], name).is_none())
}

fn why_not_for_players(path: &str, name: &str) -> Option<&'static str> {
    let is_editors = name.ends_with('~')
        || name.starts_with("~$")
        || name.starts_with('#') && name.ends_with('#')
        || EDITOR_EXTENSIONS.contains(&&*extension(name));
    match path {
        "tests" => Some("the game's tests"),
        "target" | "node_modules" => Some("a build tool's output"),
        _ if name.starts_with('.') || SYSTEM_NAMES.contains(&&*name.to_lowercase()) => Some("hidden"),
        _ => is_editors.then_some("an editor's own file"),
    }
}
