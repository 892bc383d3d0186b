//! A table whose first column is keys, and whose others are languages.

use std::collections::BTreeSet;

use super::cell::Context;
use super::grid::Grid;
use super::header::{Layout, fold, untyped};
use super::options::Options;
use super::problems::{Report, hint, quoted};
use super::rows;
use super::rule::{Rule, Type};

/// The headers of columns that are for translators.
const NOTES: [&str; 6] = ["note", "notes", "comment", "comments", "context", "description"];

/// Leaves the key and the languages in `layout`, and gives the index of the fallback language.
pub(super) fn arrange(grid: &Grid, layout: &mut Layout, options: &Options, report: &mut Report) -> Option<usize> {
    // The corner above the keys is often left empty.
    if let Some(left) = layout.named.start.checked_sub(1).filter(|_| options.key.is_none())
        && grid.rows.get(layout.first).is_some_and(|row| !grid.cell(row, left).text.is_empty())
    {
        layout.fields.insert(0, untyped("key", left..left + 1));
        layout.named.start = left;
    }
    let key = options.key.as_deref().or(layout.fields.first().map(|field| field.name.as_str())).map(fold)?;
    layout.fields.retain(|field| fold(&field.name) == key || !NOTES.contains(&field.name.as_str()));
    for field in &mut layout.fields {
        let is_key = fold(&field.name) == key;
        field.rule = Rule { kind: Type::String, is_key, is_optional: !is_key, ..Rule::default() };
    }
    let languages = || layout.fields.iter().enumerate().filter(|(_, field)| !field.rule.is_key);
    let wanted = options.fallback.as_deref();
    let found = languages().find(|(_, field)| wanted.is_none_or(|wanted| fold(wanted) == fold(&field.title)));
    match (found, wanted) {
        (Some(_), _) => {}
        (None, Some(wanted)) => {
            let hint = hint(wanted, languages().map(|(_, field)| field.title.as_str()));
            report.add(format_args!("there is no column for the fallback language {}{hint}", quoted(wanted)));
        }
        (None, None) => report.add("translations need a column of keys, and one for each language"),
    }
    found.map(|(index, _)| index)
}

/// The names in `{name}`. `std-lua/data/translations.lua` fills them in, by the same rule.
fn placeholders(text: &str) -> BTreeSet<&str> {
    let (mut names, mut rest) = (BTreeSet::new(), text);
    while let Some((_, after)) = rest.split_once('{') {
        let is_name = |character: char| character.is_ascii_alphanumeric() || character == '_' || !character.is_ascii();
        let name = &after[..after.len() - after.trim_start_matches(is_name).len()];
        names.extend((!name.is_empty() && after[name.len()..].starts_with('}')).then_some(name));
        rest = after.strip_prefix('{').unwrap_or(after);
    }
    names
}

/// A script gives the values that the fallback language asks for, so no other may ask for more.
pub(super) fn check_placeholders(context: &Context, fallback: usize, report: &mut Report) {
    let (grid, fields) = (context.grid, &context.layout.fields);
    for row in grid.rows[context.layout.first..].iter().filter(|row| rows::is_data(context, row)) {
        let original = grid.cell(row, fields[fallback].columns.start).text;
        let known = placeholders(original);
        for field in fields.iter().filter(|field| !field.rule.is_key && !original.is_empty()) {
            for name in placeholders(grid.cell(row, field.columns.start).text).difference(&known) {
                let (language, hint) = (quoted(&fields[fallback].title), hint(name, known.iter().copied()));
                let cause = format_args!("the text in {language} has no placeholder {}{hint}", quoted(name));
                report.add_cell(row.number, field.columns.start, &field.title, cause);
            }
        }
        if report.is_full() {
            break;
        }
    }
}
