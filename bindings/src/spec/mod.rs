//! Running a game's specs.
//!
//! A spec file is a tree of groups with tests as leaves. Each place in that tree is visited by a
//! new engine (`std-lua/spec/suite.lua`): the visit of a group tells what is in it, and the visit of
//! a test runs it.

mod files;
mod visit;

use std::fmt::{self, Write as _};
use std::io::Write;

use neap_core::vfs::Vfs;

use crate::{Fault, Host};
pub(crate) use visit::KeptLog;
use visit::{Kind, Outcome};

/// Groups that declare groups without end would otherwise be followed for ever.
const MAX_NESTING: usize = 32;

/// How a run of the specs went.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Summary {
    /// Tests that passed.
    pub passed: usize,
    /// Tests that failed, and files and groups that did not load.
    pub failed: usize,
    /// Tests that were declared but not run.
    pub pending: usize,
}

/// Runs the specs of the game in `files` and writes a report, whose last line is "N passed, N failed".
///
/// `new_host` gives a host on which nothing has run, with an empty `user/`. With a `filter`, only
/// the tests that have it in their full name run; one that has `_spec` in it may also pick files.
pub fn run(
    files: &Vfs,
    new_host: &dyn Fn() -> Result<Host, Fault>,
    filter: Option<&str>,
    report: &mut dyn Write,
) -> Result<Summary, Fault> {
    let mut run = Run { new_host, filter, report, summary: Summary::default() };
    for file in files::find(files).map_err(Fault::new)? {
        run.group(&file, &mut Vec::new(), "")?;
    }
    let summary = run.summary;
    if summary == Summary::default() {
        match filter {
            Some(filter) => run.say(format_args!("no test has {filter:?} in its name")),
            None => run.say(format_args!("no tests were found in tests/**/*_spec.lua")),
        }
    } else if summary.pending > 0 {
        run.say(format_args!("{} pending", summary.pending));
    }
    run.say(format_args!("{} passed, {} failed", summary.passed, summary.failed));
    Ok(summary)
}

struct Run<'a> {
    new_host: &'a dyn Fn() -> Result<Host, Fault>,
    filter: Option<&'a str>,
    report: &'a mut dyn Write,
    summary: Summary,
}

impl Run<'_> {
    /// Runs all that is in the group at `place`, whose full name is `name`.
    fn group(&mut self, file: &str, place: &mut Vec<usize>, name: &str) -> Result<(), Fault> {
        let outcome = match place.len() > MAX_NESTING {
            true => Outcome::failure(format_args!("groups can be nested {MAX_NESTING} deep")),
            false => visit::visit((self.new_host)()?, file, place)?,
        };
        if !outcome.failures.is_empty() {
            self.fail(file, name, &outcome);
        }
        for (index, item) in outcome.items.iter().enumerate() {
            let name = if name.is_empty() { item.name.clone() } else { format!("{name} {}", item.name) };
            place.push(index + 1);
            match item.kind {
                Kind::Group => self.group(file, place, &name)?,
                _ if !self.is_chosen(file, &name) => {}
                Kind::Pending => self.put_off(file, &name, ""),
                Kind::Test => self.test(file, place, &name)?,
            }
            place.pop();
        }
        Ok(())
    }

    fn test(&mut self, file: &str, place: &[usize], name: &str) -> Result<(), Fault> {
        let outcome = visit::visit((self.new_host)()?, file, place)?;
        match &outcome.pending {
            _ if !outcome.failures.is_empty() => self.fail(file, name, &outcome),
            Some(reason) => self.put_off(file, name, reason),
            None => self.summary.passed += 1,
        }
        Ok(())
    }

    fn is_chosen(&self, file: &str, name: &str) -> bool {
        self.filter.is_none_or(|filter| name.contains(filter) || filter.contains("_spec") && file.contains(filter))
    }

    fn fail(&mut self, file: &str, name: &str, outcome: &Outcome) {
        self.summary.failed += 1;
        let mut text = format!("FAILED {file}: {}", if name.is_empty() { "the file does not load" } else { name });
        for failure in &outcome.failures {
            // A traceback of one frame, at the line that the message names, says nothing new.
            let only_place = failure.traceback.split_once(": in ").filter(|(_, rest)| !rest.contains('\n'));
            _ = match only_place.is_some_and(|(place, _)| failure.message.starts_with(&format!("{place}:"))) {
                true => write!(text, "\n{}", failure.message),
                false => write!(text, "\n{failure}"),
            };
        }
        outcome.log.iter().for_each(|(level, message)| _ = write!(text, "\nlog: {}: {message}", level.name()));
        self.say(format_args!("{text}"));
    }

    fn put_off(&mut self, file: &str, name: &str, reason: &str) {
        self.summary.pending += 1;
        let reason = if reason.is_empty() { String::new() } else { format!(" ({reason})") };
        self.say(format_args!("pending {file}: {name}{reason}"));
    }

    /// Names and messages are the spec's own text, so none of it can start at the margin as the count does.
    fn say(&mut self, text: fmt::Arguments) {
        // The exit status still tells the result when the reader has gone.
        let _ = writeln!(self.report, "{}", neap_core::log::indent(&text.to_string()));
    }
}
