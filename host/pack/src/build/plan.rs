//! Giving each file its bundle.

use std::collections::{BTreeMap, BTreeSet};

use neap_core::config;

use super::graph::Graph;
use super::losses::losses;
use super::mentions::Mentions;
use super::names::{self, Key};
use super::rules::{Packing, Rule};
use super::survey::{Survey, UNWANTED};
use super::{Plan, PlannedBundle, PlannedFile, Project, Rules, extension, inside};
use crate::PackError;

const SCRIPTS: &str = "scripts";
const ASSETS: &str = "assets";
const SCENE_ENDING: &str = ".scene.toml";
pub(super) const PARTLY_WANTED: &str = "no rule matches it, so only what is needed of it is packed";
/// Formats that are compressed already.
const DENSE_EXTENSIONS: [&str; 10] = ["flac", "jpeg", "jpg", "mp3", "ods", "ogg", "png", "webp", "xlsx", "zip"];
/// How many of a file's users its reason names.
const MOST_NAMED: usize = 3;

#[derive(Clone)]
struct Place {
    key: Key,
    reason: String,
    may_compress: bool,
}

impl Place {
    fn new(key: Key, reason: impl Into<String>) -> Self {
        Self { key, reason: reason.into(), may_compress: true }
    }
}

impl Plan {
    /// Divides `project` by `rules`. It reads, and writes nothing.
    pub fn new(project: &Project, rules: &Rules) -> Result<Self, PackError> {
        let mut survey = Survey::new(project, rules.file.as_ref());
        survey.walk(&[SCRIPTS])?;
        let mentions = Mentions::of(&survey.files, project.vfs);
        let main = main_rules(project, rules, &survey, &mentions)?;
        let wanted: Vec<&str> = main.iter().map(|(rule, _)| &*rule.folder.0).chain([SCRIPTS, config::FILE]).collect();
        survey.walk(&wanted)?;

        let (mut chosen, mut places, mut is_used) = (Vec::new(), Vec::new(), vec![false; main.len()]);
        for path in std::mem::take(&mut survey.files) {
            match by_main_rules(&path, &main, &mut is_used) {
                Ok(place) => {
                    places.push(Some(by_kind(&path, rules, &place.reason).unwrap_or(place)));
                    chosen.push(path);
                }
                Err(reason) => _ = survey.left_out.insert(path, reason),
            }
        }
        let graph = Graph::follow(chosen, project, rules, &survey)?;
        let needed = (places.len()..graph.paths.len()).map(|file| {
            by_kind(&graph.paths[file], rules, &format!("needed by {}", name_some(&graph, &graph.users[file])))
        });
        places.extend(needed);
        place_needed(&graph, rules, &mut places);

        let mut left_out = survey.left_out;
        for path in &graph.paths {
            left_out.remove(path);
            for (end, _) in path.match_indices('/') {
                left_out.get_mut(&path[..=end]).into_iter().for_each(|reason| *reason = PARTLY_WANTED.into());
            }
        }
        let idle = is_used.iter().take(rules.rules.len()).zip(1..).filter(|(is_used, _)| !**is_used);
        let mut warnings: Vec<String> = idle.map(|(_, number)| format!("rule {number} matches no file")).collect();
        warnings.extend(losses(project, rules, &mentions, &graph, &left_out));
        let has_settings = graph.paths.iter().any(|path| path == config::FILE);
        let bundles = gather(&graph, places.into_iter().flatten().collect(), rules);
        Ok(Self { bundles, left_out: left_out.into_iter().collect(), warnings, has_settings })
    }
}

/// The main rules, each with what a reason calls it. With none given, there is one for assets/ and one for each other
/// folder or file at the top that a script names.
fn main_rules(
    project: &Project,
    rules: &Rules,
    survey: &Survey,
    mentions: &Mentions,
) -> Result<Vec<(Rule, String)>, PackError> {
    let mut main = Vec::new();
    for (rule, number) in rules.rules.iter().zip(1..) {
        let file = rules.file.as_deref().unwrap_or("".as_ref()).display();
        project
            .vfs
            .list(&rule.folder.0)
            .map_err(|error| PackError::Content(format!("{file}: rule {number}: {error}")))?;
        main.push((rule.clone(), format!("rule {number}")));
    }
    if main.is_empty() {
        main.push((Rule::usual(ASSETS), "it is in assets/".into()));
        for (top, _) in survey.left_out.iter().filter(|(_, reason)| *reason == UNWANTED) {
            let top = top.trim_end_matches('/');
            let named = mentions.leading_to(top).filter(|_| top != config::FILE);
            main.extend(named.map(|(path, script)| (Rule::usual(top), format!("{script} names '{path}'"))));
        }
    }
    Ok(main)
}

/// Where the first rule that matches puts `path`, or why none does.
fn by_main_rules(path: &str, main: &[(Rule, String)], is_used: &mut [bool]) -> Result<Place, String> {
    if let Some(index) = main.iter().position(|(rule, _)| rule.matches(path)) {
        is_used[index] = true;
        let (rule, origin) = &main[index];
        let folder = &*rule.folder.0;
        let (label, packing) = match rule.packing {
            Packing::PerFile => (path, "one bundle per file"),
            Packing::All => (folder, "one bundle for all"),
            Packing::TopLevel => (folder, "one bundle for the top level"),
            Packing::PerFolder => (path.rsplit_once('/').unwrap_or_default().0, "one bundle per folder"),
        };
        let key = match (&rule.name, inside(label, folder).unwrap_or_default()) {
            (Some(name), "") => Key::Ordinary(name.0.clone(), None),
            (Some(name), rest) => Key::Ordinary(format!("{}/{rest}", name.0), None),
            (None, _) if label.is_empty() && folder == path => Key::Ordinary("root".into(), None),
            (None, _) => Key::Ordinary(if label.is_empty() { "root" } else { label }.into(), Some(index)),
        };
        return Ok(Place { key, reason: format!("{origin}, {packing}"), may_compress: rule.compress != Some(false) });
    }
    let excluding = main.iter().find(|(rule, _)| rule.excludes(path));
    let with_scripts = |reason| Ok(Place::new(Key::Ordinary(SCRIPTS.into(), None), reason));
    match excluding {
        _ if path == config::FILE || path == "scripts/main.lua" => with_scripts("every game starts with it"),
        Some((_, origin)) => Err(format!("{origin} excludes it, and nothing needs it")),
        None if inside(path, SCRIPTS).is_some() => with_scripts("it is in scripts/"),
        None => Err(UNWANTED.into()),
    }
}

/// The place of a scene or a shader, which does not depend on why it is packed.
fn by_kind(path: &str, rules: &Rules, why_packed: &str) -> Option<Place> {
    let why_packed = why_packed.split(", one bundle").next().unwrap_or_default();
    if let Some(label) = path.strip_suffix(SCENE_ENDING) {
        return Some(Place::new(Key::Scene(label.into()), format!("{why_packed}; a scene has a bundle of its own")));
    }
    let is_shader = rules.shader_bundle && extension(path) == "wgsl";
    let key = Key::Ordinary("shaders".into(), None);
    is_shader.then(|| Place::new(key, format!("{why_packed}; shaders have a bundle of their own")))
}

/// Places the files that are packed only because others need them.
fn place_needed(graph: &Graph, rules: &Rules, places: &mut [Option<Place>]) {
    let open: Vec<bool> = places.iter().map(Option::is_none).collect();
    for set in graph.in_order(&open) {
        let users = set.iter().flat_map(|&file| &graph.users[file]);
        let bundles: BTreeSet<Key> = users.filter_map(|&user| Some(places[user].as_ref()?.key.clone())).collect();
        let first = set.iter().map(|&file| &graph.paths[file]).min().cloned().unwrap_or_default();
        for file in set {
            let (path, users) = (&graph.paths[file], name_some(graph, &graph.users[file]));
            let several = format!("needed by {users}, for {} bundles", bundles.len());
            let group =
                || rules.groups.iter().zip(1..).find_map(|(group, number)| Some((group.name_for(path)?, number)));
            places[file] = Some(match bundles.first().filter(|_| bundles.len() == 1) {
                Some(only) => Place::new(only.clone(), format!("needed by {users}, and by no other bundle")),
                None => match group() {
                    Some((name, number)) => Place::new(Key::Shared(name.into()), format!("{several}; group {number}")),
                    None => Place::new(Key::Shared(first.clone()), format!("{several}; no group matches it")),
                },
            });
        }
    }
}

fn name_some(graph: &Graph, files: &[usize]) -> String {
    some_of(files.iter().map(|&file| &*graph.paths[file]), MOST_NAMED)
}

pub(super) fn some_of<'a>(mut paths: impl ExactSizeIterator<Item = &'a str>, most: usize) -> String {
    let named: Vec<&str> = paths.by_ref().take(most).collect();
    match paths.len() {
        0 => named.join(" and "),
        rest => format!("{} and {rest} more", named.join(", ")),
    }
}

/// The bundles, from a place for each file of `graph`.
fn gather(graph: &Graph, places: Vec<Place>, rules: &Rules) -> Vec<PlannedBundle> {
    let mut members = BTreeMap::<&Key, Vec<usize>>::new();
    // game.toml lies in the manifest, and has a place only for what it needs to join.
    let is_bundled = |file: usize| graph.paths[file] != config::FILE;
    for (file, place) in places.iter().enumerate().filter(|&(file, _)| is_bundled(file)) {
        members.entry(&place.key).or_default().push(file);
    }
    let names = names::name_bundles(members.keys().copied(), rules);
    let name_of: BTreeMap<&Key, &String> = members.keys().copied().zip(&names).collect();
    let mut bundles = Vec::new();
    for ((key, mut files), stem) in members.into_iter().zip(names::stems(&names)) {
        files.sort_by_key(|&file| &graph.paths[file]);
        let needed = files.iter().flat_map(|&file| &graph.needs[file]).filter(|&&needed| is_bundled(needed));
        let others = needed.map(|&needed| &places[needed].key);
        let dependencies: BTreeSet<&String> =
            others.filter(|&other| other != key).map(|other| name_of[other]).collect();
        let planned = |&file: &usize| PlannedFile {
            path: graph.paths[file].clone(),
            reason: places[file].reason.clone(),
            may_compress: places[file].may_compress && !DENSE_EXTENSIONS.contains(&&*extension(&graph.paths[file])),
        };
        bundles.push(PlannedBundle {
            name: name_of[key].clone(),
            stem,
            files: files.iter().map(planned).collect(),
            dependencies: dependencies.into_iter().cloned().collect(),
        });
    }
    bundles.sort_by(|one, other| one.name.cmp(&other.name));
    bundles
}
