//! The paths that a game's scripts spell out, whole or in part. It is a guess, since a script can compute any path.

use std::collections::BTreeMap;

use neap_core::text;
use neap_core::vfs::{self, Vfs};

use super::{extension, inside};

/// Each piece of quoted text that could be a path, the start of one or a part of `package.path`, and the first script
/// that has it.
pub(super) struct Mentions(pub BTreeMap<String, String>);

impl Mentions {
    pub fn of(scripts: &[String], vfs: &Vfs) -> Self {
        let mut mentions = BTreeMap::new();
        for script in scripts.iter().filter(|path| extension(path) == "lua") {
            // What cannot be read is reported when it is written.
            let bytes = vfs.read(script).unwrap_or_default();
            let source = text::decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes));
            let source = source.replace("[[", "'").replace("]]", "'");
            let before_format = |piece| str::split_once(piece, '%').map(|(start, _)| start);
            let pieces =
                source.split(['"', '\'', ';']).flat_map(|piece| before_format(piece).into_iter().chain([piece]));
            for path in pieces.filter_map(|piece| vfs::normalize(piece).ok()) {
                if !path.is_empty() && inside(&path, "user").is_none() {
                    mentions.entry(path).or_insert_with(|| script.clone());
                }
            }
        }
        Self(mentions)
    }

    /// A mention by which a script may reach `path` or something under it, and that script. Beside whole names, a
    /// mention may end before a number or after `_` or `-`, as in `"level" .. n` and `"words_" .. language`.
    pub fn leading_to(&self, path: &str) -> Option<(&String, &String)> {
        let folder = format!("{path}/");
        let under = self.0.range(folder.clone()..).next().filter(|(mention, _)| mention.starts_with(&folder));
        let is_joint =
            |&(at, next): &(usize, char)| next == '/' || next.is_ascii_digit() || path[..at].ends_with(['_', '-']);
        let mut starts = folder.char_indices().rev().filter(is_joint).map(|(at, _)| &path[..at]);
        under.or_else(|| starts.find_map(|start| self.0.get_key_value(start)))
    }
}
