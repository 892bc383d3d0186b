//! What the host hears when a game's code fails.

use std::fmt;

use mlua::{FromLua, Lua, LuaString, Table, Value};

/// An error in a game's scripts.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// What went wrong, after the script's file and line if they are known.
    pub message: String,
    /// The game's own frames, innermost first, one to a line. It may be empty.
    pub traceback: String,
    /// While files are watched, the locals of the innermost of those frames, one to a line.
    pub locals: String,
    /// Whether it happened in a task, which has then ended.
    pub has_ended_task: bool,
}

impl Fault {
    /// A fault with no traceback.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), traceback: String::new(), locals: String::new(), has_ended_task: false }
    }

    /// What may be the file and line that the message blames, and then those of the traceback.
    pub fn places(&self) -> impl Iterator<Item = (&str, usize)> {
        self.message.lines().take(1).chain(self.traceback.lines()).filter_map(|text| {
            let (path, line) = text.split_once(": ")?.0.rsplit_once(':')?;
            Some((path, line.parse().ok()?))
        })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)?;
        if !self.traceback.is_empty() {
            formatter.write_str("\nstack traceback:")?;
        }
        self.traceback.lines().try_for_each(|line| write!(formatter, "\n  {line}"))
    }
}

impl std::error::Error for Fault {}

impl From<mlua::Error> for Fault {
    fn from(error: mlua::Error) -> Self {
        match error {
            mlua::Error::SyntaxError { message, .. } => Self::new(message),
            other => Self::new(other),
        }
    }
}

/// From a record of `std-lua/core/failure.lua`.
impl FromLua for Fault {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Self> {
        let record = Table::from_lua(value, lua)?;
        let text = |key| {
            record.get::<Option<LuaString>>(key).map(|text| text.map(|text| text.to_string_lossy()).unwrap_or_default())
        };
        Ok(Self {
            message: text("message")?,
            traceback: text("traceback")?,
            locals: text("locals")?,
            has_ended_task: record.get("has_ended_task")?,
        })
    }
}
