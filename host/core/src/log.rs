//! The engine's log: where messages go is the host program's choice.

use std::fmt::{self, Write as _};
use std::io::Write as _;
use std::sync::Arc;

/// How serious a message is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Detail for finding a fault.
    Debug,
    /// Something ordinary happened.
    Info,
    /// Something is missing or odd, and the game goes on.
    Warn,
    /// Something failed.
    Error,
    /// The game cannot go on.
    Fatal,
}

impl Level {
    /// The level as the log and scripts spell it.
    pub fn name(self) -> &'static str {
        match self {
            Level::Debug => "debug",
            Level::Info => "info",
            Level::Warn => "warn",
            Level::Error => "error",
            Level::Fatal => "fatal",
        }
    }
}

type Handler = dyn Fn(Level, &str) + Send + Sync;

/// A destination for messages. Clones share it.
#[derive(Clone)]
pub struct Log(Arc<Handler>);

impl Log {
    /// A log that hands each message, unescaped, to `handler`.
    pub fn new(handler: impl Fn(Level, &str) + Send + Sync + 'static) -> Self {
        Self(Arc::new(handler))
    }

    /// A log on standard error.
    pub fn stderr() -> Self {
        Self::new(|level, message| {
            // A closed standard error is no reason to stop the game.
            let _ = std::io::stderr().write_all(format_entry(level, message).as_bytes());
        })
    }

    /// Logs `message` at `level`.
    pub fn write(&self, level: Level, message: impl fmt::Display) {
        (self.0)(level, &message.to_string());
    }
}

/// One entry as text, with its line end.
pub fn format_entry(level: Level, message: &str) -> String {
    format!("{}: {}\n", level.name(), indent(message))
}

/// `message` with only its first line at the margin and its control characters escaped, so that it
/// can neither forge another entry nor drive the terminal.
pub fn indent(message: &str) -> String {
    let mut entry = String::new();
    for character in message.trim_end_matches('\n').chars() {
        match character {
            '\n' => entry.push_str("\n  "),
            '\t' => entry.push_str("  "),
            '\u{2028}' | '\u{2029}' => _ = write!(entry, "{}", character.escape_unicode()),
            _ if character.is_control() => _ = write!(entry, "{}", character.escape_default()),
            _ => entry.push(character),
        }
    }
    entry
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_stays_inside_its_entry() {
        assert_eq!(format_entry(Level::Info, "a\nerror: b\r\x1b[2J"), "info: a\n  error: b\\r\\u{1b}[2J\n");
    }
}
