//! The classes through which lua-language-server knows a game's tables.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write as _;
use std::rc::Rc;

use super::Scalar;
use super::cell::Keys;
use super::header::Field;
use super::reader::Opened;
use super::rule::Type;

#[derive(Default)]
struct Class {
    path: String,
    sheet: Option<String>,
    /// Names and types. When two calls read one sheet, it has the fields of both.
    fields: Vec<(String, String)>,
}

/// By the place of each sheet.
#[derive(Default)]
pub(super) struct Definitions(BTreeMap<String, Class>);

/// Text from a file as a string in an annotation, unless it could end the string or the line.
fn literal(text: &str) -> Option<String> {
    (!text.contains(|c: char| c.is_control() || matches!(c, '"' | '\\'))).then(|| format!("\"{text}\""))
}

/// `ShopItems` for `shop_items`.
fn class_name(words: &str) -> String {
    let capitalized = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let name: String = words.split(|character: char| !character.is_alphanumeric()).map(capitalized).collect();
    if name.starts_with(char::is_alphabetic) { name } else { format!("_{name}") }
}

fn lua_type(field: &Field, keys: Option<Result<Rc<Keys>, String>>) -> String {
    let rule = &field.rule;
    let item = match (&rule.kind, keys) {
        (Type::Int, _) => "integer".into(),
        (Type::Number, _) => "number".into(),
        (Type::Bool, _) => "boolean".into(),
        (Type::Enum(words), _) => match words.iter().map(|word| literal(word)).collect::<Option<Vec<_>>>() {
            Some(words) if !words.is_empty() => format!("({})", words.join("|")),
            _ => "string".into(),
        },
        (_, Some(Ok(keys))) if keys.scalar == Scalar::Number => "integer".into(),
        (_, Some(Err(_))) => "any".into(),
        _ => String::from("string"),
    };
    let may_be_nil = rule.is_optional && rule.default.is_none() && !rule.is_key;
    item + if rule.is_list {
        "[]"
    } else if may_be_nil {
        "?"
    } else {
        ""
    }
}

impl Definitions {
    pub fn add(
        &mut self,
        path: &str,
        opened: &Opened,
        mut keys_of: impl FnMut(&Field) -> Option<Result<Rc<Keys>, String>>,
    ) {
        if opened.layout.fields.is_empty() {
            return;
        }
        let class = self.0.entry(opened.place.clone()).or_default();
        (class.path, class.sheet) = (path.into(), opened.sheet.clone());
        let known: BTreeSet<String> = class.fields.iter().map(|(name, _)| name.clone()).collect();
        let new = opened.layout.fields.iter().filter(|field| !known.contains(&field.name));
        class.fields.extend(new.map(|field| (field.name.clone(), lua_type(field, keys_of(field)))));
    }

    pub fn into_text(self) -> Option<String> {
        let mut text =
            String::from("---@meta _\n-- Generated from the game's tables by `neap types`; edits here are lost.\n");
        let (mut taken, mut by_path) = (BTreeSet::new(), BTreeMap::<&str, Vec<String>>::new());
        for class in self.0.values() {
            let file = class.path.rsplit('/').next().unwrap_or_default();
            let has_siblings = self.0.values().any(|other| other.path == class.path && other.sheet != class.sheet);
            let sheet = class.sheet.as_deref().filter(|_| has_siblings).unwrap_or_default();
            let stem = class_name(&format!("{} {sheet}", file.rsplit_once('.').map_or(file, |(stem, _)| stem)));
            let mut names = (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}{number}") });
            let name = names.find(|name| taken.insert(name.clone()))?;
            write_classes(&mut text, &name, class);
            by_path.entry(&class.path).or_default().push(format!("{name}Table"));
        }
        for (path, classes) in &by_path {
            let Some(path) = literal(path) else { continue };
            _ = write!(text, "\n---@param path {path}\n---@param options? neap.TableOptions\n");
            _ = writeln!(text, "---@return {}\nfunction neap.data.table(path, options) end", classes.join("|"));
        }
        (!by_path.is_empty()).then_some(text)
    }
}

fn write_classes(text: &mut String, name: &str, class: &Class) {
    _ = writeln!(text, "\n---@class (exact) {name}Row");
    for (field, lua_type) in &class.fields {
        let is_name = !field.starts_with(|first: char| first.is_ascii_digit())
            && field.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
        // `public` keeps a column called `private` from being taken for that word.
        if let Some(field) = if is_name { Some(field.clone()) } else { literal(field).map(|text| format!("[{text}]")) }
        {
            _ = writeln!(text, "---@field public {field} {lua_type}");
        }
    }
    let columns: Vec<String> = class.fields.iter().filter_map(|(field, _)| literal(field)).collect();
    let column = if columns.is_empty() { "string".into() } else { columns.join("|") };
    _ = writeln!(
        text,
        "\n---@class (exact) {name}Table: neap.Table\n---@field rows {name}Row[]\n\
         ---@field get fun(self: {name}Table, key: any): {name}Row\n\
         ---@field where fun(self: {name}Table, column: {column}, value: any): {name}Row[]"
    );
}
