//! How a table is to be read: what a call says, laid over what the schema file beside the table says.

use std::collections::BTreeMap;

use encoding_rs::Encoding;
use neap_core::{config, text};
use toml::Value;

use super::date::Order;
use super::grid::{Kind, trim};
use super::problems::{Problems, Report, hint, printable, quoted};
use super::rule::Rule;

const OPTIONS: [&str; 12] = [
    "key",
    "columns",
    "sheet",
    "header",
    "first_row",
    "types",
    "comment",
    "encoding",
    "delimiter",
    "decimal",
    "dates",
    "fallback",
];
const RULES: [&str; 9] = ["type", "optional", "default", "unique", "min", "max", "pattern", "separator", "header"];

/// The options of a call, not yet checked.
#[derive(Debug, Clone, Default, PartialEq, serde::Deserialize)]
#[serde(transparent)]
pub struct Given(pub(super) toml::Table);

/// One call that reads a table.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Request {
    /// In its plainest spelling.
    pub path: String,
    /// They override the table's schema file.
    pub options: Given,
    /// Whether the columns are languages.
    pub is_translations: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Sheet {
    Name(String),
    /// From 1.
    Number(usize),
}

impl Sheet {
    /// Spreadsheets too ignore the letter case of a sheet's name.
    pub fn is(&self, name: &str) -> bool {
        matches!(self, Self::Name(own) if trim(own).to_lowercase() == trim(name).to_lowercase())
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Options {
    pub key: Option<String>,
    pub columns: BTreeMap<String, Rule>,
    pub sheet: Option<Sheet>,
    /// The header's row; 0 if there is none.
    pub header: Option<u32>,
    pub first_row: Option<u32>,
    /// Whether a row of types is under the header.
    pub types: Option<bool>,
    /// What begins a comment; empty if nothing does.
    pub comment: Option<String>,
    pub encoding: Option<&'static Encoding>,
    pub delimiter: Option<u8>,
    pub decimal: Option<char>,
    pub dates: Option<Order>,
    pub fallback: Option<String>,
}

impl Options {
    /// Takes on `given`, in place of what it had for the same options and columns.
    pub fn apply(&mut self, given: &toml::Table, report: &mut Report) {
        for (name, value) in given {
            match (name.as_str(), value) {
                ("columns", Value::Table(columns)) => {
                    for (name, value) in columns {
                        match read_rule(value) {
                            Ok(rule) => _ = self.columns.insert(name.clone(), rule),
                            Err(cause) => report.add(format_args!("'columns.{}': {cause}", printable(name))),
                        }
                    }
                }
                (name, _) if OPTIONS.contains(&name) => {
                    if let Err(expected) = self.set(name, value) {
                        report.add(format_args!("'{name}' must be {expected}, not {}", printable(&value.to_string())));
                    }
                }
                (name, _) => report.add(format_args!("there is no option {}{}", quoted(name), hint(name, OPTIONS))),
            }
        }
    }

    /// An error says what the value must be.
    fn set(&mut self, name: &str, value: &Value) -> Result<(), &'static str> {
        let (text, is_false) = (value.as_str(), value.as_bool() == Some(false));
        let count = value.as_integer().and_then(|number| u32::try_from(number).ok()).filter(|&number| number > 0);
        match name {
            "key" => self.key = Some(text.ok_or("the name of a column")?.into()),
            "fallback" => self.fallback = Some(text.ok_or("the name of a language")?.into()),
            "sheet" => {
                let sheet = text.map(|name| Sheet::Name(name.into())).or(count.map(|at| Sheet::Number(at as usize)));
                self.sheet = Some(sheet.ok_or("a name, or a number from 1")?);
            }
            "header" => self.header = Some(count.or(is_false.then_some(0)).ok_or("a row's number, or false")?),
            "first_row" => self.first_row = Some(count.ok_or("a row's number")?),
            "types" => self.types = Some(value.as_bool().ok_or("true or false")?),
            "comment" => self.comment = Some(text.or(is_false.then_some("")).ok_or("a string, or false")?.into()),
            "encoding" => self.encoding = Some(crate::encoding::named(text.unwrap_or_default())?),
            "delimiter" => match text.map(str::as_bytes) {
                Some(&[byte]) if !b"\0\"\r\n".contains(&byte) => self.delimiter = Some(byte),
                _ => return Err(r#"one character, such as "|""#),
            },
            "decimal" => match text {
                Some(mark @ ("." | ",")) => self.decimal = mark.chars().next(),
                _ => return Err(r#""." or ",""#),
            },
            "dates" => match text {
                Some("dmy") => self.dates = Some(Order::DayFirst),
                Some("mdy") => self.dates = Some(Order::MonthFirst),
                _ => return Err(r#""dmy" or "mdy""#),
            },
            _ => return Err("a table of the columns by name"),
        }
        Ok(())
    }

    /// The headers that the file should have.
    pub fn expected_headers(&self) -> impl Iterator<Item = &str> {
        let key = self.key.iter().filter(|key| !self.columns.contains_key(*key));
        self.columns.iter().map(|(name, rule)| rule.header.as_ref().unwrap_or(name)).chain(key).map(String::as_str)
    }

    /// Whether a row that begins with this text is a comment. A colour is none.
    pub fn is_comment(&self, text: &str) -> bool {
        let is_color = |hex: &str| matches!(hex.len(), 6 | 8) && hex.bytes().all(|byte| byte.is_ascii_hexdigit());
        match &self.comment {
            Some(mark) => !mark.is_empty() && text.starts_with(mark),
            None => text.strip_prefix('#').map_or(text.starts_with("//"), |rest| !is_color(rest)),
        }
    }
}

fn read_rule(value: &Value) -> Result<Rule, String> {
    let parse = |text: Option<&str>| Rule::parse(text.ok_or("it must be a type, or a table with a 'type'")?, false);
    let Value::Table(rules) = value else { return parse(value.as_str())?.check() };
    let mut rule = parse(rules.get("type").and_then(Value::as_str))?;
    for (name, value) in rules {
        let wrong = |expected: &str| format!("'{name}' must be {expected}, not {}", printable(&value.to_string()));
        let flag = || value.as_bool().ok_or_else(|| wrong("true or false"));
        let text = || value.as_str().filter(|text| !text.is_empty()).ok_or_else(|| wrong("a string"));
        let number = value.as_float().or(value.as_integer().map(|number| number as f64));
        let number = || number.filter(|number| number.is_finite()).ok_or_else(|| wrong("a number"));
        match name.as_str() {
            "type" => {}
            "optional" => rule.is_optional = flag()?,
            "unique" => rule.is_unique = flag()?,
            "min" => rule.min = Some(number()?),
            "max" => rule.max = Some(number()?),
            "pattern" => rule.set_pattern(text()?)?,
            "separator" => rule.separator = Some(text()?.into()),
            "header" => rule.header = Some(text()?.into()),
            "default" => rule.default = Some(as_cells(value).ok_or_else(|| wrong("a value or a list of values"))?),
            name => return Err(format!("there is no rule {}{}", quoted(name), hint(name, RULES))),
        }
    }
    rule.check()
}

fn as_cells(default: &Value) -> Option<Vec<(String, Kind)>> {
    let as_cell = |value: &Value| match value {
        Value::String(text) => Some((text.clone(), Kind::Text)),
        Value::Integer(number) => Some((number.to_string(), Kind::Number)),
        Value::Float(number) => Some((number.to_string(), Kind::Number)),
        Value::Boolean(value) => Some((value.to_string(), Kind::Bool)),
        Value::Datetime(date) => Some((date.to_string(), Kind::Text)),
        _ => None,
    };
    match default {
        Value::Array(items) => items.iter().map(as_cell).collect(),
        // Lua's empty list.
        Value::Table(table) if table.is_empty() => Some(Vec::new()),
        value => Some(vec![as_cell(value)?]),
    }
}

/// What the TOML file beside a table says.
#[derive(Default)]
pub(super) struct Schema {
    /// For every sheet.
    pub options: Options,
    /// For those under `[sheets]`, with the others laid under them.
    pub sheets: Vec<(Sheet, Options)>,
}

impl Schema {
    pub const SUFFIX: &str = ".schema.toml";

    /// The path of the schema file of the table at `path`.
    pub fn path_for(path: &str) -> String {
        let stem = path.rsplit_once('.').filter(|(_, extension)| !extension.contains('/'));
        format!("{}{}", stem.map_or(path, |(stem, _)| stem), Self::SUFFIX)
    }

    pub fn parse(path: &str, bytes: &[u8]) -> Result<Self, Problems> {
        let text = text::decode(bytes).map_err(|error| Problems::at(path, error))?;
        let mut root = text.parse::<toml::Table>().map_err(|error| {
            let (offset, message) = config::syntax_error(&text, &error);
            Problems::at(&format!("{path}:{}", config::line_at(&text, offset)), message)
        })?;
        let (mut schema, mut report, sheets) = (Self::default(), Report::new(path), root.remove("sheets"));
        schema.options.apply(&root, &mut report);
        if sheets.as_ref().is_some_and(|sheets| !sheets.as_table().is_some_and(|all| all.values().all(Value::is_table)))
        {
            report.add("'sheets' must have a table for each sheet, written [sheets.Name]");
        }
        let mut problems = report.finish(()).err().unwrap_or_default();
        for (name, given) in sheets.iter().filter_map(Value::as_table).flatten() {
            let place = format!("{path}: [sheets.{}]", printable(name));
            let (mut options, mut report) = (schema.options.clone(), Report::new(&place));
            given.as_table().into_iter().for_each(|given| options.apply(given, &mut report));
            problems.0.extend(report.finish(()).err().unwrap_or_default().0);
            schema.sheets.push((Sheet::Name(name.clone()), options));
        }
        if problems.0.is_empty() { Ok(schema) } else { Err(problems) }
    }
}
