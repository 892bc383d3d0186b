//! Finding the header and the row of types among titles and comments, and matching the columns to their rules.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::grid::{Cell, Grid, Kind, Row};
use super::options::Options;
use super::problems::{Report, hint, letters, quoted};
use super::rule::{Rule, Type, resembles_type};

/// How many rows may stand above the header.
const SEARCHED_ROWS: usize = 200;
/// How many lines a title may have, when no names tell the header.
const TITLE_ROWS: usize = 12;

/// A column that is read.
#[derive(Debug, Clone)]
pub(super) struct Field {
    pub name: String,
    pub title: String,
    /// Several for a merged header, and none for an optional column that the file lacks.
    pub columns: Range<usize>,
    pub rule: Rule,
}

/// Where a grid's table is.
#[derive(Debug, Default)]
pub(super) struct Layout {
    pub fields: Vec<Field>,
    /// The index of the first row that may hold data.
    pub first: usize,
    /// The columns from the header's first name to its last.
    pub named: Range<usize>,
    /// How many cells the header's line has.
    pub width: u32,
}

/// What is the same in `Max HP`, `max_hp` and `MaxHP`.
pub(super) fn fold(name: &str) -> String {
    name.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '_' | '-')).flat_map(char::to_lowercase).collect()
}

/// Whether a row is a comment. One begins in the table's first column, `left`, or before it.
#[inline]
pub(super) fn is_comment(grid: &Grid, row: &Row, left: usize, options: &Options) -> bool {
    let first = (0..=left).map(|column| grid.cell(row, column)).find(|cell| !cell.text.is_empty());
    first.is_some_and(|cell| cell.kind == Kind::Text && options.is_comment(cell.text))
}

struct Finder<'a> {
    grid: &'a Grid,
    options: &'a Options,
}

pub(super) fn find(grid: &Grid, options: &Options, report: &mut Report) -> Layout {
    let finder = Finder { grid, options };
    let (mut layout, mut is_typed, mut header_number) = (Layout::default(), false, 1);
    let header = finder.header();
    // Luban's sheets that run down the columns begin with a row of marks alone, which names nothing.
    let is_nameless = |index: usize| grid.filled(&grid.rows[index]).all(|(_, cell)| cell.text.starts_with("##"));
    if options.header == Some(0) || options.header.is_none() && header.is_some_and(is_nameless) {
        let last = grid.rows.iter().filter_map(|row| grid.filled(row).last().map(|(at, _)| finder.span(row, at).end));
        let lettered = |at| Field { name: letters(at), ..untyped(&letters(at), at..at + 1) };
        layout.fields = (0..last.max().unwrap_or(0)).map(lettered).collect();
        layout.width = u32::MAX;
    } else if let Some(index) = header {
        let header = &grid.rows[index];
        header_number = header.number;
        let first = grid.filled(header).next().map_or(0, |(column, _)| column);
        let end = grid.filled(header).last().map_or(0, |(column, _)| finder.span(header, column).end);
        let fields = finder.fields(header, report);
        layout = Layout { fields, first: finder.bottom(index) + 1, named: first..end, width: header.width };
        is_typed = finder.apply_types(&mut layout, report);
    } else {
        match options.header {
            Some(number) => report.add(format_args!("row {number} is empty, so it cannot be the header")),
            None => report.add("there is no header row"),
        }
        return layout;
    }
    layout.first = layout.first.max(grid.rows.partition_point(|row| Some(row.number) < options.first_row));
    layout.fields = declare(layout.fields, is_typed, header_number, options, report);
    layout
}

pub(super) fn untyped(title: &str, columns: Range<usize>) -> Field {
    let name = title.split_whitespace().collect::<Vec<_>>().join("_").to_lowercase();
    Field { name, title: title.into(), columns, rule: Rule::default() }
}

impl Finder<'_> {
    fn width(&self, row: &Row) -> usize {
        self.grid.filled(row).count()
    }

    fn first_text<'a>(&'a self, row: &'a Row) -> &'a str {
        self.grid.filled(row).next().map_or("", |(_, cell)| cell.text)
    }

    fn is_comment(&self, row: &Row) -> bool {
        self.grid.filled(row).next().is_some_and(|(column, _)| is_comment(self.grid, row, column, self.options))
    }

    /// Table tools such as Luban begin the header and the row of types with a cell like `##` or `##type`.
    fn is_marked(&self, row: &Row) -> bool {
        let first = self.first_text(row);
        first.starts_with("##") && !first.contains(' ') && self.width(row) > 1
    }

    fn has_values(&self, row: &Row) -> bool {
        let is_numeric = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.,:/ ".contains(&byte));
        self.grid.filled(row).any(|(_, cell)| cell.kind != Kind::Text || is_numeric(cell.text))
    }

    /// The columns that the cell in `column` is merged over.
    fn span(&self, row: &Row, column: usize) -> Range<usize> {
        column..column + 1 + (column + 1..).take_while(|&next| self.grid.cell(row, next).is_covered).count()
    }

    /// The index of the header's row.
    fn header(&self) -> Option<usize> {
        if let Some(number) = self.options.header {
            return self.grid.rows.binary_search_by_key(&number, |row| row.number).ok();
        }
        let rows = &self.grid.rows[..self.grid.rows.len().min(SEARCHED_ROWS)];
        let expected: FxHashSet<String> = self.options.expected_headers().map(fold).collect();
        let score = |row: &Row| {
            let names = self.grid.filled(row).map(|(_, cell)| fold(cell.text.trim_start_matches('#')));
            (names.filter(|name| expected.contains(name)).collect::<FxHashSet<_>>().len(), !self.is_comment(row))
        };
        let best = (0..rows.len()).rev().map(|index| (score(&rows[index]), index)).max_by_key(|(score, _)| *score);
        let top = match best {
            Some(((names, _), index)) if names > 0 => index,
            _ => self
                .above_types(rows)
                .or_else(|| (0..rows.len()).find(|&index| self.looks_like_header(&rows[index], &rows[index + 1..])))?,
        };
        // The upper rows of a tall header name groups of columns.
        let bottom = self.bottom(top);
        Some(if score(&self.grid.rows[bottom]) >= score(&rows[top]) { bottom } else { top })
    }

    /// The index of the last row that the header at `index` is merged down into.
    fn bottom(&self, index: usize) -> usize {
        let header = &self.grid.rows[index];
        let has_groups = self.grid.filled(header).any(|(column, _)| self.span(header, column).len() > 1);
        let continues = |row: &&Row| {
            // Merged cells share their text. A note beside the table may be merged too, down into the data.
            let is_shared = |(column, cell): (usize, Cell)| std::ptr::eq(cell.text, self.grid.cell(row, column).text);
            let shared = self.grid.filled(header).position(is_shared);
            shared.is_some_and(|place| place == 0 || has_groups && !self.has_values(row))
                && !self.is_comment(row)
                && !self.is_types(row)
        };
        index + self.grid.rows[index + 1..].iter().take(TITLE_ROWS).take_while(continues).count()
    }

    /// The row that has a type under each name, if all above it is narrower or set apart, as a title is.
    fn above_types(&self, rows: &[Row]) -> Option<usize> {
        (1..rows.len().saturating_sub(1).min(TITLE_ROWS)).find(|&index| {
            let (above, row, next) = (&rows[..index], &rows[index], &rows[index + 1]);
            let is_apart = row.number > above[index - 1].number + 1;
            self.width(row) > 1
                && self.width(next) == self.width(row)
                && (is_apart || above.iter().all(|title| self.width(title) < self.width(row)))
                && !(self.is_comment(row) || self.has_values(row) || self.is_types(row))
                && self.is_types(next)
                && self.grid.filled(next).all(|(_, cell)| Rule::parse(cell.text, true).is_ok())
        })
    }

    /// With no names to go by, the header is the first row that is neither a comment nor a title.
    fn looks_like_header(&self, row: &Row, below: &[Row]) -> bool {
        let width = self.width(row);
        if self.is_comment(row) {
            let heads = |next: &Row| width > 1 && self.width(next) == width && self.has_values(next);
            return self.is_marked(row) || below.first().is_some_and(|next| !self.is_comment(next) && heads(next));
        }
        let mut below = below.iter().filter(|row| !self.is_comment(row) || self.is_marked(row)).peekable();
        if below.peek().is_some_and(|next| self.is_types(next) && self.width(next) <= width) {
            return true;
        }
        // A title is a line, or a few of `Label: value`, or names groups of columns. Wider text follows it.
        let (first, mut last_number) = (self.first_text(row), row.number);
        let is_merged = self.grid.filled(row).any(|(column, _)| self.span(row, column).len() > 1);
        for next in below.take(if width <= 2 { TITLE_ROWS } else { 1 }) {
            let is_apart = next.number > std::mem::replace(&mut last_number, next.number) + 1;
            if self.width(next) > width {
                let is_title = is_merged || 2 * width <= self.width(next) || width <= 2 && is_apart;
                if !self.has_values(next) && (is_title || self.has_values(row) || first.ends_with(':')) {
                    return false;
                } else if self.width(next) > 2 {
                    break;
                }
            }
        }
        true
    }

    /// A header that begins like a comment names a column of notes, unless it is the first and so hides the row.
    fn fields(&self, header: &Row, report: &mut Report) -> Vec<Field> {
        let mut fields = Vec::new();
        for (position, (column, cell)) in self.grid.filled(header).enumerate() {
            let is_expected = || self.options.expected_headers().any(|name| name == cell.text);
            let title = match cell.text {
                text if cell.kind == Kind::Error => {
                    if self.options.columns.is_empty() {
                        report.add_cell(header.number, column, "", format_args!("the header is the error {text}"));
                    }
                    text
                }
                text if !self.options.is_comment(text) || is_expected() => text,
                text if position == 0 && !text.starts_with("##") => text.trim_start_matches(['#', '/', ' ']),
                _ => "",
            };
            fields.extend((!title.is_empty()).then(|| untyped(title, self.span(header, column))));
        }
        fields
    }

    /// Whether a row is one of types, perhaps with some that are misspelt.
    fn is_types(&self, row: &Row) -> bool {
        let cells = || self.grid.filled(row).map(|(_, cell)| cell.text).filter(|text| !self.options.is_comment(text));
        let types = cells().filter(|text| Rule::parse(text, true).is_ok()).count();
        let is_likely =
            || 2 * types > cells().count() || types > 0 && (self.is_marked(row) || cells().all(resembles_type));
        // One `short` or `text` by itself is more likely a word.
        let is_word = cells().count() == 1 && cells().all(|text| Rule::parse(text, false).is_err());
        self.options.types != Some(false) && !self.has_values(row) && !is_word && is_likely()
    }

    /// Takes the rules from the row of types, if there is one. Only comments, or rows that `first_row` leaves out,
    /// stand between it and the header.
    fn apply_types(&self, layout: &mut Layout, report: &mut Report) -> bool {
        let declared: FxHashSet<String> = self.options.columns.keys().map(|name| fold(name)).collect();
        for (index, row) in self.grid.rows.iter().enumerate().skip(layout.first).take(SEARCHED_ROWS) {
            let is_comment = is_comment(self.grid, row, layout.named.start, self.options);
            let is_stated = self.options.types == Some(true) && !is_comment;
            // Nothing would be reported of a declared column's type, so a row of data could be lost in silence.
            let is_data = |field: &Field| {
                let text = self.grid.cell(row, field.columns.start).text;
                declared.contains(&fold(&field.title)) && !text.is_empty() && Rule::parse(text, true).is_err()
            };
            let may_be_types = if is_comment { self.is_marked(row) } else { !layout.fields.iter().any(is_data) };
            if is_stated || may_be_types && self.is_types(row) {
                for field in layout.fields.iter_mut().filter(|field| !declared.contains(&fold(&field.title))) {
                    let text = self.grid.cell(row, field.columns.start).text;
                    match Rule::parse(text, true).and_then(Rule::check) {
                        // Another tool's row, which has types of its own and lets any cell be empty.
                        Ok(rule) if is_comment && rule.kind == Type::String && !rule.is_list => {}
                        Ok(rule) => field.rule = Rule { is_optional: rule.is_optional || is_comment, ..rule },
                        Err(_) if is_comment || text.is_empty() => {}
                        Err(cause) => report.add_cell(row.number, field.columns.start, &field.name, cause),
                    }
                }
                layout.first = index + 1;
                return !is_comment || self.options.columns.is_empty();
            } else if !is_comment && Some(row.number) >= self.options.first_row {
                break;
            }
        }
        false
    }
}

/// Gives the declared columns their names and rules. The key stays too, and the others if none is declared or the file
/// has types.
fn declare(found: Vec<Field>, is_typed: bool, header: u32, options: &Options, report: &mut Report) -> Vec<Field> {
    let mut by_title: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    found.iter().enumerate().for_each(|(index, field)| by_title.entry(fold(&field.title)).or_default().push(index));
    let twice = |report: &mut Report, first: &Field, second: &Field| {
        let cause = format_args!("column {} has the same header", letters(first.columns.start));
        report.add_cell(header, second.columns.start, &second.title, cause);
    };

    let (mut fields, mut missing, mut is_free) = (Vec::new(), Vec::new(), vec![true; found.len()]);
    for (name, rule) in &options.columns {
        let title = rule.header.as_ref().unwrap_or(name);
        let mut matches = by_title.get(&fold(title)).cloned().unwrap_or_default();
        if matches.iter().any(|&index| found[index].title == *title) {
            matches.retain(|&index| found[index].title == *title);
        }
        let field = Field { name: name.clone(), title: title.clone(), columns: 0..0, rule: rule.clone() };
        let Some((&first, others)) = matches.split_first() else {
            missing.push(field);
            continue;
        };
        others.iter().for_each(|&other| twice(report, &found[first], &found[other]));
        matches.iter().for_each(|&index| is_free[index] = false);
        fields.push(Field { title: found[first].title.clone(), columns: found[first].columns.clone(), ..field });
    }

    let free = || found.iter().zip(&is_free).filter(|(_, is_free)| **is_free).map(|(field, _)| field);
    let key = options.key.as_deref().filter(|key| !options.columns.contains_key(*key)).map(fold);
    let stays = |field: &&Field| is_typed || options.columns.is_empty() || key == Some(fold(&field.title));
    let mut by_name = FxHashMap::default();
    for field in free().filter(stays).filter(|field| !options.columns.contains_key(&field.name)) {
        match by_name.insert(&field.name, field) {
            Some(first) => twice(report, first, field),
            None => fields.push(field.clone()),
        }
    }
    fields.sort_by_key(|field| field.columns.start);
    for field in missing {
        let hint = hint(&field.title, free().map(|field| field.title.as_str()));
        // A header that is nearly right is more likely misspelt than left out.
        if (field.rule.is_optional || field.rule.default.is_some()) && !hint.starts_with("; did") {
            fields.push(field);
        } else {
            let hint = hint.replace("did you mean", "is it").replace("the choices are", "its other columns are");
            report.add(format_args!("row {header}: the header has no column {}{hint}", quoted(&field.title)));
        }
    }
    fields
}
