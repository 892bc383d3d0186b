//! Turning one cell, or one item of its list, into a value that keeps its column's rules.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use neap_core::assets::file_of;
use neap_core::vfs::{self, Entry, Vfs};
use rustc_hash::{FxHashMap, FxHashSet};

use super::grid::{Grid, Kind};
use super::header::Layout;
use super::number::{self, Marks};
use super::options::Options;
use super::problems::{hint, quoted};
use super::rule::{Rule, Type};
use super::{Scalar, date};

/// Spreadsheets export booleans in the language of their menus.
const TRUE_WORDS: [&str; 15] = [
    "true",
    "1",
    "yes",
    "y",
    "wahr",
    "vrai",
    "verdadero",
    "verdadeiro",
    "vero",
    "waar",
    "prawda",
    "sant",
    "истина",
    "是",
    "真",
];
const FALSE_WORDS: [&str; 13] =
    ["false", "0", "no", "n", "falsch", "faux", "falso", "onwaar", "fałsz", "falskt", "ложь", "否", "假"];
/// Looking for the nearest among more keys than this would make each message slow.
const MOST_SUGGESTED_KEYS: usize = 2000;

/// A number, which may stand for a boolean, or a text. Numbers are kept as bits, so that values can be keys.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Value<'a> {
    Number(u64),
    Text(Cow<'a, str>),
}

impl Value<'_> {
    pub fn number(number: f64) -> Self {
        Self::Number(number.to_bits())
    }

    pub fn into_owned(self) -> Value<'static> {
        match self {
            Self::Number(bits) => Value::Number(bits),
            Self::Text(text) => Value::Text(text.into_owned().into()),
        }
    }
}

/// The keys of a table that a column refers to.
pub(super) struct Keys {
    /// Its file and sheet.
    pub place: String,
    pub scalar: Scalar,
    pub values: FxHashSet<Value<'static>>,
}

/// What the cells of one sheet are read with.
pub(super) struct Context<'a> {
    pub grid: &'a Grid,
    pub layout: &'a Layout,
    pub options: &'a Options,
    vfs: &'a Vfs,
    /// Whether any of its numbers clearly has a decimal point, and whether any has a decimal comma.
    marks: OnceCell<(bool, bool)>,
    /// By its path, what is wrong with each asset, if anything.
    pub assets: RefCell<FxHashMap<String, Option<String>>>,
}

impl Marks for Context<'_> {
    fn stated(&self) -> Option<char> {
        self.options.decimal
    }

    fn is_decimal(&self, mark: char) -> bool {
        let (has_points, has_commas) = *self.marks.get_or_init(|| self.find_marks());
        // Spreadsheets separate cells with semicolons where the comma is taken.
        let has_semicolons = self.grid.delimiter == Some(b';');
        match mark {
            '.' => !has_commas && (has_points || !has_semicolons),
            _ => !has_points && (has_semicolons || has_commas && self.grid.delimiter == Some(b'\t')),
        }
    }
}

/// For a number that a schema states, which is no part of the file.
struct DecimalPoint;

impl Marks for DecimalPoint {
    fn stated(&self) -> Option<char> {
        Some('.')
    }

    fn is_decimal(&self, mark: char) -> bool {
        mark == '.'
    }
}

impl<'a> Context<'a> {
    pub fn new(grid: &'a Grid, layout: &'a Layout, options: &'a Options, vfs: &'a Vfs) -> Self {
        Self { grid, layout, options, vfs, marks: OnceCell::new(), assets: RefCell::default() }
    }

    fn find_marks(&self) -> (bool, bool) {
        let fields = self.layout.fields.iter().filter(|field| field.rule.kind == Type::Number && !field.rule.is_list);
        let columns: Vec<usize> = fields.filter_map(|field| field.columns.clone().next()).collect();
        let (mut has_points, mut has_commas) = (false, false);
        for row in &self.grid.rows[self.layout.first..] {
            for cell in columns.iter().map(|&column| self.grid.cell(row, column)).filter(|cell| cell.kind == Kind::Text)
            {
                let mark = number::decimal_mark(cell.text);
                has_points |= mark == Some('.');
                has_commas |= mark == Some(',');
            }
        }
        (has_points, has_commas)
    }

    /// `keys` are those that the column refers to, if they could be read.
    #[inline(always)]
    pub fn read<'t>(
        &self,
        text: &'t str,
        kind: Kind,
        rule: &'t Rule,
        keys: Option<&Rc<Keys>>,
    ) -> Result<Value<'t>, String> {
        let wrong = |cause: &str| format!("{} {cause}", quoted(text));
        let shown = || if kind == Kind::Number { number::as_shown(text) } else { text.into() };
        let value = match &rule.kind {
            _ if kind == Kind::Error => return Err(format!("the cell has the error {text}")),
            _ if kind == Kind::Uncomputed => {
                return Err("the formula has no stored value; open the file in a spreadsheet, and save it".into());
            }
            Type::Int | Type::Number => {
                let number = self.read_number(text, kind, rule.kind == Type::Int).map_err(wrong)?;
                return match (rule.min, rule.max) {
                    (Some(min), _) if number < min => Err(wrong(&format!("is below the minimum, {min}"))),
                    (_, Some(max)) if number > max => Err(wrong(&format!("is above the maximum, {max}"))),
                    _ => Ok(Value::number(number)),
                };
            }
            Type::Bool => return read_bool(text).map(Value::number).ok_or_else(|| wrong("is neither true nor false")),
            Type::Unstated | Type::String => Value::Text(shown()),
            Type::Date if kind == Kind::Date => Value::Text(text.into()),
            Type::Date if kind == Kind::Number => return Err(wrong("is a number; format the cell as a date")),
            Type::Date => Value::Text(date::read(text, self.options.dates).map_err(wrong)?),
            Type::Enum(words) => Value::Text(read_word(text, words).map_err(|cause| wrong(&cause))?),
            Type::Asset => Value::Text(self.read_asset(text)?),
            Type::Ref(_) => {
                let value = match keys {
                    Some(keys) if keys.scalar == Scalar::Number => {
                        self.read_number(text, kind, false).map_or_else(|_| Value::Text(shown()), Value::number)
                    }
                    _ => Value::Text(shown()),
                };
                keys.map_or(Ok(()), |keys| keys.find(&value, text)).map_err(|cause| wrong(&cause))?;
                value
            }
        };
        match (&rule.pattern, &value) {
            (Some((pattern, regex)), Value::Text(text)) if !regex.is_match(text) => {
                Err(wrong(&format!("does not match the pattern {}", quoted(pattern))))
            }
            _ => Ok(value),
        }
    }

    #[inline]
    fn read_number(&self, text: &str, kind: Kind, is_int: bool) -> Result<f64, &'static str> {
        match (kind, is_int) {
            (Kind::Date, _) => Err("is a date, not a number; format the cell as a number, and type it again"),
            (Kind::Number, true) => number::whole(number::read(&number::as_shown(text), &DecimalPoint)?),
            (Kind::Number, false) => number::read(text, &DecimalPoint),
            (_, true) => number::read_int(text, self),
            (_, false) => number::read(text, self),
        }
    }

    fn read_asset<'t>(&self, text: &'t str) -> Result<Cow<'t, str>, String> {
        let mut assets = self.assets.borrow_mut();
        if let Some(problem) = assets.get(text) {
            return problem.clone().map_or(Ok(text.into()), Err);
        }
        // Windows copies paths with backslashes.
        let path = vfs::normalize(&text.replace('\\', "/")).map_err(|error| error.to_string())?;
        let problem = assets.entry(path.clone()).or_insert_with(|| match self.vfs.entry(file_of(&path)) {
            Ok(Some(Entry::File)) => None,
            // Reading names the nearest file, and has the watcher wait for this one.
            _ => self.vfs.read(file_of(&path)).err().map(|error| error.to_string()),
        });
        problem.clone().map_or(Ok(path.into()), Err)
    }
}

impl Keys {
    fn find(&self, value: &Value, text: &str) -> Result<(), String> {
        let values: &FxHashSet<Value> = &self.values;
        if values.contains(value) {
            return Ok(());
        }
        let texts = values.iter().filter_map(|key| if let Value::Text(text) = key { Some(&**text) } else { None });
        let hint = if values.len() <= MOST_SUGGESTED_KEYS { hint(text, texts) } else { String::new() };
        Err(format!("is not a key of {}{hint}", self.place))
    }
}

#[inline]
fn read_bool(text: &str) -> Option<f64> {
    let find = |word: &str| {
        let has = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
        match word {
            "true" | "TRUE" => Some(1.0),
            "false" | "FALSE" => Some(0.0),
            _ => has(&TRUE_WORDS).then_some(1.0).or_else(|| has(&FALSE_WORDS).then_some(0.0)),
        }
    };
    find(text).or_else(|| find(&text.to_lowercase()))
}

/// The enum's own spelling of a word.
#[inline]
fn read_word<'t>(text: &'t str, words: &'t [String]) -> Result<Cow<'t, str>, String> {
    if words.iter().any(|word| word == text) {
        return Ok(text.into());
    }
    let lower = text.to_lowercase();
    let word = words.iter().find(|word| word.to_lowercase() == lower).map(Cow::from);
    word.ok_or_else(|| format!("is not one of the column's words{}", hint(text, words.iter().map(String::as_str))))
}
