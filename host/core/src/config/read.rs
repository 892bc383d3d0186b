//! Walks the parsed file and reports every mistake with its line and key.

use toml::de::DeTable;

use super::keys::{KEYS, TABLES, expected};
use super::{Config, ConfigError, FILE, id_from_title};
use crate::suggest;

/// More mistakes than this mean that the file is something else altogether.
const MOST_REPORTED: usize = 20;
/// How much of a line a syntax error quotes, in characters.
const LONGEST_QUOTE: usize = 80;

struct Reader {
    config: Config,
    /// The table and name of each key that the file has.
    given: Vec<(&'static str, &'static str)>,
    /// Byte offsets and messages.
    mistakes: Vec<(usize, String)>,
}

pub(super) fn read(text: &str, default_title: &str) -> Result<Config, ConfigError> {
    let config = Config { title: default_title.into(), ..Config::default() };
    let mut reader = Reader { config, given: Vec::new(), mistakes: Vec::new() };
    match DeTable::parse(text) {
        Ok(root) => reader.read_table("", root.get_ref()),
        Err(error) => reader.mistakes.push(syntax_error(text, &error)),
    }
    reader.fill_in_defaults();
    if reader.mistakes.is_empty() {
        return Ok(reader.config);
    }
    reader.mistakes.sort();
    let describe = |(offset, message): &(usize, String)| format!("{FILE}:{}: {message}", line_at(text, *offset));
    Err(ConfigError(reader.mistakes.iter().take(MOST_REPORTED).map(describe).collect()))
}

impl Reader {
    fn read_table(&mut self, table: &str, entries: &DeTable) {
        for (key, value) in entries {
            let (offset, name, value) = (key.span().start, &**key.get_ref(), value.get_ref());
            let problem = if let Some(&(table, name, set)) = KEYS.iter().find(|key| (key.0, key.1) == (table, name)) {
                self.given.push((table, name));
                set(&mut self.config, value).err()
            } else if !table.is_empty() || !TABLES.contains(&name) {
                self.mistakes.push((offset, unknown_key(table, name, value.is_table())));
                None
            } else if let Some(entries) = value.as_table() {
                self.read_table(name, entries);
                None
            } else {
                Some(expected(&format!("a table, written [{name}]"), value))
            };
            self.mistakes.extend(problem.map(|problem| (offset, format!("'{}' {problem}", full_name(table, name)))));
        }
    }

    /// Sets the defaults that depend on other keys.
    fn fill_in_defaults(&mut self) {
        let config = &mut self.config;
        if !self.given.contains(&("", "id")) {
            config.id = id_from_title(&config.title);
        }
        if !self.given.contains(&("screen", "width")) {
            config.screen.width = config.window.width;
        }
        if !self.given.contains(&("screen", "height")) {
            config.screen.height = config.window.height;
        }
    }
}

fn unknown_key(table: &str, name: &str, is_table: bool) -> String {
    if is_table && table.is_empty() {
        return format!("unknown table [{}]{}", name.escape_debug(), suggest::hint(name, TABLES));
    }
    let tables = TABLES.into_iter().filter(|_| table.is_empty());
    let siblings = KEYS.iter().filter(|key| key.0 == table).map(|key| key.1).chain(tables);
    // A key of this table wins unless one of another table is nearer.
    let elsewhere = suggest::nearest(name, KEYS.iter().map(|key| key.1))
        .filter(|&found| found == name || suggest::nearest(name, siblings.clone()).is_none());
    let hint = match elsewhere {
        None => suggest::hint(name, siblings),
        Some(found) => {
            let place = |table: &str| match table {
                "" => "at the top of the file, before any [table]".to_string(),
                _ => format!("under [{table}]"),
            };
            let places: Vec<_> = KEYS.iter().filter(|key| key.1 == found).map(|key| place(key.0)).collect();
            format!("; '{found}' belongs {}", places.join(" or "))
        }
    };
    format!("unknown key '{}'{hint}", full_name(table, name).escape_debug())
}

/// The byte offset and the message of a TOML error. The parser's message knows no key, so the line is quoted with it.
pub fn syntax_error(text: &str, error: &toml::de::Error) -> (usize, String) {
    let offset = error.span().unwrap_or_default().start;
    let line = text.lines().nth(line_at(text, offset) - 1).unwrap_or_default();
    let quote: String = line.trim().chars().take(LONGEST_QUOTE).collect();
    // The character is to blame if the line reads without it.
    let retyped = line.replace(crate::text::is_invisible, " ");
    let blame = crate::text::blame_invisible(line).filter(|_| retyped.parse::<toml::Table>().is_ok());
    let message = blame.as_deref().unwrap_or(error.message());
    (offset, if quote.is_empty() { message.into() } else { format!("{message}, in: {quote}") })
}

/// The line, from 1, of a byte offset.
pub fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

fn full_name(table: &str, name: &str) -> String {
    if table.is_empty() { name.into() } else { format!("{table}.{name}") }
}
