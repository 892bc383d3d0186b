//! Which file needs which.

use neap_core::vfs::{self, Entry};
use rustc_hash::FxHashMap;

use super::survey::{self, Survey};
use super::{Need, Project, Rules};
use crate::PackError;

/// More than this would scroll the first ones away.
const MOST_REPORTED: usize = 50;

/// The files that are packed. They are numbered, with those that the rules chose first.
pub(super) struct Graph {
    pub paths: Vec<String>,
    pub needs: Vec<Vec<usize>>,
    pub users: Vec<Vec<usize>>,
}

impl Graph {
    /// `chosen`, and all that they need. It fails with every need that cannot be met, and who has it.
    pub fn follow(chosen: Vec<String>, project: &Project, rules: &Rules, survey: &Survey) -> Result<Self, PackError> {
        let mut numbers: FxHashMap<String, usize> = chosen.iter().cloned().zip(0..).collect();
        let (mut paths, mut needs, mut problems) = (chosen, Vec::new(), Vec::new());
        while let Some(user) = paths.get(needs.len()).cloned() {
            let mut needed = Vec::new();
            for need in (project.needs)(&user).map_err(|problem| problems.push(problem)).unwrap_or_default() {
                let found = if numbers.contains_key(&need.path) {
                    Ok(Some(need.path.clone()))
                } else {
                    locate(&need, project, rules, survey)
                };
                match found {
                    Ok(Some(path)) => needed.push(*numbers.entry(path).or_insert_with_key(|path| {
                        paths.push(path.clone());
                        paths.len() - 1
                    })),
                    Ok(None) => {}
                    Err(why) => {
                        let line = need.line.map(|line| format!(":{line}")).unwrap_or_default();
                        problems.push(format!("{user}{line}: needs a file that cannot be packed: {why}"));
                    }
                }
            }
            needed.sort_unstable();
            needed.dedup();
            needed.retain(|&file| file != needs.len());
            needs.push(needed);
        }
        problems.dedup();
        if problems.len() > MOST_REPORTED {
            let rest = problems.drain(MOST_REPORTED..).count();
            problems.push(format!("and {rest} more"));
        }
        if !problems.is_empty() {
            return Err(PackError::Content(problems.join("\n")));
        }
        let mut users = vec![Vec::new(); paths.len()];
        for (user, needed) in needs.iter().enumerate() {
            needed.iter().for_each(|&file| users[file].push(user));
        }
        Ok(Self { paths, needs, users })
    }

    /// The files that are `open`, in sets that each come after all that need them. A set is one file, or a circle.
    /// This is Kosaraju's algorithm, without recursion, since a chain of files can be of any length.
    pub fn in_order(&self, open: &[bool]) -> Vec<Vec<usize>> {
        let (mut unseen, mut finished) = (open.to_vec(), Vec::new());
        for start in 0..open.len() {
            let mut stack = if std::mem::take(&mut unseen[start]) { vec![(start, 0)] } else { continue };
            while let Some((file, next)) = stack.pop() {
                let Some(&needed) = self.needs[file].get(next) else {
                    finished.push(file);
                    continue;
                };
                stack.push((file, next + 1));
                stack.extend(std::mem::take(&mut unseen[needed]).then_some((needed, 0)));
            }
        }
        let (mut unseen, mut sets) = (open.to_vec(), Vec::new());
        for &start in finished.iter().rev() {
            let mut set = if std::mem::take(&mut unseen[start]) { vec![start] } else { continue };
            let mut done = 0;
            while let Some(&file) = set.get(done) {
                set.extend(self.users[file].iter().filter(|&&user| std::mem::take(&mut unseen[user])));
                done += 1;
            }
            sets.push(set);
        }
        sets
    }
}

/// The path of the file to pack for `need`, if there is to be one.
fn locate(need: &Need, project: &Project, rules: &Rules, survey: &Survey) -> Result<Option<String>, String> {
    let path = match vfs::normalize(&need.path) {
        Ok(path) if super::inside(&path, "user").is_some() => return Ok(None),
        Ok(path) => path,
        Err(error) => return if need.is_certain { Err(error.to_string()) } else { Ok(None) },
    };
    if project.vfs.entry(&path) == Ok(Some(Entry::File)) {
        return match survey.why_private(&path) {
            Some(why) if need.is_certain => Err(format!("'{path}' is {why}")),
            None if need.is_certain || survey::is_for_players(&path) => Ok(Some(path)),
            _ => Ok(None),
        };
    }
    if !need.is_certain || rules.mounted.as_ref().is_some_and(|mounted| mounted.matches(&path)) {
        return Ok(None);
    }
    // Reading gives the reason, with the nearest name.
    project.vfs.read(&path).map(|_| Some(path)).map_err(|error| error.to_string())
}
