//! What is wrong with a table, and where.

use std::fmt::{self, Display};

/// Reading stops at this many problems, since the file is then something else than was thought.
const MOST_REPORTED: usize = 1000;
/// How much of a cell a message quotes, in characters.
const LONGEST_QUOTE: usize = 60;

/// All that is wrong with a table, in the order of the file. Each message names its place.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Problems(pub Vec<String>);

impl Display for Problems {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0.join("\n"))
    }
}

impl std::error::Error for Problems {}

impl Problems {
    pub(super) fn at(place: &str, cause: impl Display) -> Self {
        Self(vec![format!("{place}: {cause}")])
    }
}

/// Gathers the problems of one sheet.
pub(super) struct Report<'a> {
    /// The file, and the sheet if it has any.
    pub place: &'a str,
    messages: Vec<String>,
}

impl<'a> Report<'a> {
    pub fn new(place: &'a str) -> Self {
        Self { place, messages: Vec::new() }
    }

    pub fn add(&mut self, cause: impl Display) {
        if self.messages.len() < MOST_REPORTED {
            self.messages.push(format!("{}: {cause}", self.place));
        } else if !self.is_full() {
            self.messages.push(format!("{}: reading stopped after {MOST_REPORTED} problems", self.place));
        }
    }

    /// `column` counts from 0, and `name` may be empty.
    pub fn add_cell(&mut self, row: u32, column: usize, name: &str, cause: impl Display) {
        let name =
            if name.is_empty() || name == letters(column) { String::new() } else { format!(" ({})", printable(name)) };
        self.add(format_args!("row {row}, column {}{name}: {cause}", letters(column)));
    }

    pub fn is_full(&self) -> bool {
        self.messages.len() > MOST_REPORTED
    }

    pub fn finish<T>(self, value: T) -> Result<T, Problems> {
        if self.messages.is_empty() { Ok(value) } else { Err(Problems(self.messages)) }
    }
}

/// What a spreadsheet calls the column with this index: A, B, … Z, AA.
pub(super) fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

/// Text from a file on one line, of bounded length, and with its invisible characters spelt out.
pub(super) fn printable(text: &str) -> String {
    let mut shown = String::new();
    for (index, character) in text.chars().enumerate() {
        if index == LONGEST_QUOTE {
            return shown + "...";
        } else if character.is_control() || neap_core::text::is_invisible(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

pub(super) fn quoted(text: &str) -> String {
    format!("'{}'", printable(text))
}

/// [`neap_core::suggest::hint`], for choices that come from a file.
pub(super) fn hint<'a>(name: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let choices: Vec<String> = choices.into_iter().map(printable).collect();
    neap_core::suggest::hint(name, choices.iter().map(String::as_str))
}
