//! The names of bundles, and of their files.

use neap_core::vfs;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Rules;
use super::rules::NameFormat;
use crate::Hash;
use crate::manifest::is_file_name_character;

/// Leaves room for the hashes, and for the folder in Windows's 260 characters.
const LONGEST_STEM: usize = 80;

/// What tells one bundle from another while files are placed.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    /// The number is that of the rule, if its bundles are its own even where another's have the same label.
    Ordinary(String, Option<usize>),
    Scene(String),
    Shared(String),
}

/// A name for each of `keys`. Where two would have the same, the later gets a number.
pub(super) fn name_bundles<'a>(keys: impl Iterator<Item = &'a Key>, rules: &Rules) -> Vec<String> {
    let apply = |format: &Option<NameFormat>, prefix: &str, label: &str| {
        format.as_ref().map_or_else(|| format!("{prefix}{label}"), |format| format.apply(label))
    };
    let mut taken = FxHashSet::default();
    let mut name = |key: &Key| {
        let wanted = match key {
            Key::Ordinary(label, _) => apply(&rules.names.ordinary, "", label),
            Key::Scene(label) => apply(&rules.names.scene, "scene/", label),
            Key::Shared(label) => apply(&rules.names.shared, "shared/", label),
        };
        let mut candidates = std::iter::once(wanted.clone()).chain((2..).map(|number| format!("{wanted}-{number}")));
        candidates.find(|name| taken.insert(name.clone())).unwrap_or_default()
    };
    keys.map(&mut name).collect()
}

/// The start of a file name for each of `names`. One that would be ambiguous or unsafe ends in a hash of the name.
pub(super) fn stems(names: &[String]) -> Vec<String> {
    let plain = |name: &String| -> String {
        let safe = |character| if is_file_name_character(character) && character != '.' { character } else { '-' };
        name.to_ascii_lowercase().chars().map(safe).collect::<String>().trim_matches('-').into()
    };
    let plain: Vec<String> = names.iter().map(plain).collect();
    let mut counts = FxHashMap::<&str, usize>::default();
    plain.iter().for_each(|stem| *counts.entry(stem).or_default() += 1);
    let stem = |(stem, name): (&String, &String)| {
        if counts[&**stem] == 1
            && name.is_ascii()
            && stem.len() <= LONGEST_STEM
            && vfs::why_not_portable(stem).is_none()
        {
            return stem.clone();
        }
        // No plain stem has a dot, and Windows takes "con.x" for a device.
        format!("{}_.{:.12}", &stem[..stem.len().min(LONGEST_STEM)], Hash::of(name.as_bytes()))
    };
    plain.iter().zip(names).map(stem).collect()
}
