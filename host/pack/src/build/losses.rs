//! Warning of files that are left out, though the game may read them.

use std::collections::{BTreeMap, BTreeSet};

use neap_core::vfs::Entry;

use super::graph::Graph;
use super::mentions::Mentions;
use super::plan::{PARTLY_WANTED, some_of};
use super::survey::{KEY, UNWANTED};
use super::{Project, Rules, extension};

const MOST_WARNED_OF: usize = 10;

/// `left_out` has the reason for each path.
pub(super) fn losses(
    project: &Project,
    rules: &Rules,
    mentions: &Mentions,
    graph: &Graph,
    left_out: &BTreeMap<String, String>,
) -> Vec<String> {
    let is_file = |path: &str| project.vfs.entry(path) == Ok(Some(Entry::File));
    let packed: BTreeSet<&String> = graph.paths.iter().collect();
    let lost = mentions.0.iter().filter(|(path, _)| !packed.contains(path) && is_file(path));
    let mut warnings: Vec<String> =
        lost.map(|(path, script)| format!("{script} names '{path}', which is left out; --dry-run says why")).collect();
    let keys = left_out.iter().filter(|(path, reason)| *reason == KEY && path.contains('/'));
    warnings.extend(keys.map(|(path, _)| format!("'{path}' is left out, since it looks like {KEY}")));
    let (mut told, mut unnamed) = (BTreeSet::new(), Vec::new());
    for (path, reason) in left_out.iter().filter(|(_, reason)| [UNWANTED, PARTLY_WANTED].contains(&reason.as_str())) {
        match mentions.leading_to(path.trim_end_matches('/')) {
            Some((start, script)) if !is_file(start) && told.insert(start) => {
                warnings.push(format!("{script} has '{start}', which may lead to '{path}', and no rule matches that"));
            }
            None if rules.rules.is_empty() && reason == UNWANTED && !is_for_developers(path) => unnamed.push(&**path),
            _ => {}
        }
    }
    if !unnamed.is_empty() {
        let unnamed = some_of(unnamed.into_iter(), MOST_WARNED_OF);
        warnings.push(format!(
            "no script names {unnamed}, so the pack lacks that; [[rules]] in pack.toml say what the game needs"
        ));
    }
    warnings
}

/// Whether the file or folder at the top of a game is one that most projects have, and no game reads.
fn is_for_developers(top: &str) -> bool {
    let top = top.to_lowercase();
    extension(&top) == "md"
        || ["readme", "license", "licence", "docs/", "types/"].iter().any(|start| top.starts_with(start))
}
