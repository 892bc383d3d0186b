//! A column's type and rules, and the one line of text that can state them all.

use regex_lite::Regex;

use super::grid::{Kind, trim};
use super::problems::{hint, quoted};

const TYPE_NAMES: [&str; 9] = ["int", "number", "string", "bool", "date", "enum", "list", "asset", "ref"];

/// What other tools call the same types. A sheet's row of types may have been written for one of them.
const FOREIGN_NAMES: [(&str, &[&str]); 5] = [
    ("int", &["integer", "long", "short", "byte", "int32", "int64"]),
    ("number", &["float", "double"]),
    ("string", &["text", "str"]),
    ("bool", &["boolean"]),
    ("date", &["datetime"]),
];

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) enum Type {
    /// Text, which may be empty.
    #[default]
    Unstated,
    Int,
    Number,
    String,
    Bool,
    Date,
    Enum(Vec<String>),
    Asset,
    /// A table's path, perhaps with `:sheet`.
    Ref(String),
}

/// In a list, the type and the rules hold for each item.
#[derive(Debug, Clone, Default)]
pub(super) struct Rule {
    pub kind: Type,
    pub is_list: bool,
    pub is_key: bool,
    pub is_optional: bool,
    pub is_unique: bool,
    /// As the cells that stand in for an empty one. Only a list has other than one.
    pub default: Option<Vec<(String, Kind)>>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// As it was written, and as it is matched.
    pub pattern: Option<(String, Regex)>,
    /// Between the items of a list.
    pub separator: Option<String>,
    /// What the file calls the column, if not by its name.
    pub header: Option<String>,
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|character: char| !character.is_ascii_alphanumeric()).unwrap_or(text.len()))
}

fn own_name(foreign: &str) -> Option<&'static str> {
    FOREIGN_NAMES.iter().find(|(_, names)| names.contains(&foreign)).map(|(own, _)| *own)
}

/// Whether a cell was probably meant for a type, though it is none.
pub(super) fn resembles_type(text: &str) -> bool {
    let word = first_word(text).0.to_ascii_lowercase();
    let is_near =
        |name: &&str| name.len().abs_diff(word.len()) <= 1 && neap_core::suggest::nearest(&word, [*name]).is_some();
    own_name(&word).is_some() || TYPE_NAMES.iter().any(is_near)
}

impl Rule {
    /// Reads a line such as `int? unique 1..99 = 5`.
    pub fn parse(text: &str, is_from_sheet: bool) -> Result<Self, String> {
        let mut rule = Self::default();
        let mut rest = rule.read_type(text, is_from_sheet)?;
        loop {
            rest = trim(rest);
            if rest.is_empty() {
                return Ok(rule);
            } else if let Some(after) = rest.strip_prefix('?') {
                (rule.is_optional, rest) = (true, after);
            } else if let Some(default) = rest.strip_prefix('=').map(trim) {
                let unquoted = default.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
                (rule.default, rest) = (Some(vec![(unquoted.unwrap_or(default).into(), Kind::Text)]), "");
            } else if let Some(after) = rest.strip_prefix('/') {
                let end = after.find("/ ").or(after.strip_suffix('/').map(str::len));
                let end = end.ok_or("a pattern stands between two slashes")?;
                rule.set_pattern(&after[..end])?;
                rest = &after[end + 1..];
            } else {
                let (word, after) = rest.split_at(rest.find([' ', '=']).unwrap_or(rest.len()));
                rule.read_word(word)?;
                rest = after;
            }
        }
    }

    /// Gives what follows the type.
    fn read_type<'a>(&mut self, text: &'a str, is_from_sheet: bool) -> Result<&'a str, String> {
        let (word, mut rest) = first_word(trim(text));
        let (word, mut inside) = (word.to_ascii_lowercase(), None);
        if let Some(opened) = rest.trim_start().strip_prefix('(') {
            let mut depth = 1;
            let closes = |character| {
                depth += i32::from(character == '(') - i32::from(character == ')');
                depth == 0
            };
            let (within, after) = opened.split_once(closes).ok_or("a bracket is not closed")?;
            (inside, rest) = (Some(trim(within)).filter(|within| !within.is_empty()), after);
        }
        self.kind = match (own_name(&word).filter(|_| is_from_sheet).unwrap_or(&word), inside) {
            ("int", None) => Type::Int,
            ("number", None) => Type::Number,
            ("string", None) => Type::String,
            ("bool", None) => Type::Bool,
            ("date", None) => Type::Date,
            ("asset", None) => Type::Asset,
            ("ref", Some(table)) => Type::Ref(table.into()),
            ("enum", Some(words)) => {
                let separator = if words.contains('|') { '|' } else { ',' };
                Type::Enum(words.split(separator).map(trim).filter(|word| !word.is_empty()).map(Into::into).collect())
            }
            ("list", _) if self.is_list => return Err("a list cannot hold lists".into()),
            ("list", item) => {
                self.is_list = true;
                let is_bare = trim(self.read_type(item.unwrap_or("string"), is_from_sheet)?).is_empty();
                return if is_bare { Ok(rest) } else { Err("rules go after the brackets of a list".into()) };
            }
            ("enum", None) => return Err("an enum lists its words, as in enum(common|rare)".into()),
            ("ref", None) => return Err("a ref names its table, as in ref(items.csv)".into()),
            (name, _) if TYPE_NAMES.contains(&name) => return Err(format!("the type {name} takes no brackets")),
            (name, _) => {
                let hint = hint(own_name(name).unwrap_or(name), TYPE_NAMES);
                return Err(format!("there is no type {}{hint}", quoted(text)));
            }
        };
        match rest.strip_prefix("[]") {
            Some(after) if is_from_sheet && !std::mem::replace(&mut self.is_list, true) => Ok(after),
            Some(_) => Err("a list is written list(int), and cannot hold lists".into()),
            None => Ok(rest),
        }
    }

    fn read_word(&mut self, word: &str) -> Result<(), String> {
        let bound = |text: &str| match text.parse::<f64>() {
            _ if text.is_empty() => Ok(None),
            Ok(number) if number.is_finite() => Ok(Some(number)),
            _ => Err(format!("{} is not a range, such as 1..99 or 0..", quoted(word))),
        };
        match word.split_once("..") {
            Some((low, high)) => (self.min, self.max) = (bound(low)?, bound(high)?),
            None if word.eq_ignore_ascii_case("key") => self.is_key = true,
            None if word.eq_ignore_ascii_case("unique") => self.is_unique = true,
            None => {
                return Err(format!(
                    "there is no rule {}; they are ?, key, unique, 1..99, /pattern/ and = default",
                    quoted(word)
                ));
            }
        }
        Ok(())
    }

    pub fn set_pattern(&mut self, pattern: &str) -> Result<(), String> {
        if ["%a", "%d", "%l", "%s", "%u", "%w", "%x"].iter().any(|class| pattern.contains(class)) {
            return Err("a pattern is a regular expression, not one of Lua's: write \\d for %d, and [%] for %".into());
        }
        // Alone first, or `a)(b` would pass.
        let regex = Regex::new(pattern).and_then(|_| Regex::new(&format!("^(?:{pattern})$")));
        let regex = regex.map_err(|error| format!("{} is not a regular expression: {error}", quoted(pattern)))?;
        self.pattern = Some((pattern.into(), regex));
        Ok(())
    }

    /// Fails if the rules do not suit the type.
    pub fn check(self) -> Result<Self, String> {
        let is_number = matches!(self.kind, Type::Int | Type::Number);
        let mistake = if !is_number && (self.min.is_some() || self.max.is_some()) {
            "only an int or a number has a range"
        } else if self.min.zip(self.max).is_some_and(|(min, max)| min > max) {
            "its range begins above its end"
        } else if self.pattern.is_some() && (is_number || self.kind == Type::Bool) {
            "only text has a pattern"
        } else if self.separator.is_some() && !self.is_list {
            "only a list has a separator"
        } else if !self.is_list && self.default.as_ref().is_some_and(|cells| cells.len() != 1) {
            "only a list has a list for its default"
        } else {
            return Ok(self);
        };
        Err(mistake.into())
    }
}
