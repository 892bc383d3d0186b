//! One new engine's visit to one place in a spec file.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use mlua::{FromLua, Lua, LuaString, Table, Value};
use neap_core::log::{Level, Log};

use crate::{Fault, Host, Vm, VmOptions};

/// What `math.random` starts from in every test.
const SEED: u64 = 1;
/// The latest entries of a test's log that are kept.
const MAX_LOG_ENTRIES: usize = 10_000;
/// The latest of those that a failure shows.
const LOG_ENTRIES_SHOWN: usize = 20;

pub(super) enum Kind {
    Group,
    Test,
    Pending,
}

pub(super) struct Item {
    pub name: String,
    pub kind: Kind,
}

#[derive(Default)]
pub(super) struct Outcome {
    pub failures: Vec<Fault>,
    /// Why the test gave up, if it did.
    pub pending: Option<String>,
    /// What a group has in it.
    pub items: Vec<Item>,
    pub log: Vec<(Level, String)>,
}

impl Outcome {
    pub fn failure(message: impl std::fmt::Display) -> Self {
        Self { failures: vec![Fault::new(message)], ..Self::default() }
    }
}

/// What the engine has logged during a test.
#[derive(Clone, Default)]
pub(crate) struct KeptLog(Arc<Mutex<VecDeque<(Level, String)>>>);

impl KeptLog {
    fn push(&self, level: Level, message: &str) {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if entries.len() == MAX_LOG_ENTRIES {
            entries.pop_front();
        }
        entries.push_back((level, message.into()));
    }

    pub fn entries(&self) -> Vec<(Level, String)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }
}

/// `place` counts from 1, in each group from the file inwards. Only a fault of the engine is an `Err`.
pub(super) fn visit(mut host: Host, file: &str, place: &[usize]) -> Result<Outcome, Fault> {
    let log = host.rig.log.clone();
    let (kept, shown) = (log.clone(), host.world.log.clone());
    host.world.log = Log::new(move |level, message| match level {
        // The watchdog says this as it ends the process, and then no report follows.
        Level::Fatal => {
            shown.write(level, message);
            kept.push(level, message);
        }
        _ => kept.push(level, message),
    });
    let mut vm = Vm::new(host, VmOptions { seed: SEED, ..VmOptions::default() })?;
    let mut outcome = vm.call("spec.run", "visit", (file, place.to_vec())).unwrap_or_else(Outcome::failure);
    let mut entries = log.entries();
    outcome.log = entries.split_off(entries.len().saturating_sub(LOG_ENTRIES_SHOWN));
    Ok(outcome)
}

fn text(table: &Table, key: &str) -> mlua::Result<Option<String>> {
    Ok(table.get::<Option<LuaString>>(key)?.map(|text| text.to_string_lossy()))
}

impl FromLua for Item {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let item = Table::from_lua(value, lua)?;
        let kind = match text(&item, "kind")?.as_deref() {
            Some("group") => Kind::Group,
            Some("test") => Kind::Test,
            _ => Kind::Pending,
        };
        Ok(Self { name: text(&item, "name")?.unwrap_or_default(), kind })
    }
}

impl FromLua for Outcome {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let outcome = Table::from_lua(value, lua)?;
        let items = outcome.get::<Option<_>>("items")?.unwrap_or_default();
        Ok(Self { failures: outcome.get("failures")?, pending: text(&outcome, "pending")?, items, log: Vec::new() })
    }
}
