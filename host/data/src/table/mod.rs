//! Designers' tables: CSV, TSV and workbooks, read into checked columns.
//!
//! Every format is first made into a `Grid` of trimmed text, whose rows are numbered as a spreadsheet shows them.
//! `header` finds the names and types in it, and `rows` checks each cell and files its value by column. `reader`
//! ties these to the game's files: the schema beside a table, and the tables that it refers to.

mod cell;
mod date;
mod definitions;
mod delimited;
mod grid;
mod header;
mod library;
mod number;
mod ods;
mod options;
mod problems;
mod reader;
mod rows;
mod rule;
mod seen;
mod survey;
#[cfg(test)]
mod tests;
mod translations;
mod workbook;

use std::ops::Range;

pub use library::Library;
pub use options::{Given, Request};
pub use problems::Problems;
pub use survey::{Survey, is_schema_file, is_table_file, schema_file_for};

/// The most bytes in a table's file, in a workbook once it is unzipped, and in the text of all cells.
const MAX_BYTES: usize = 256 << 20;
/// The most rows of a sheet.
const MAX_ROWS: u32 = 2_000_000;
/// The most columns, which is also Excel's limit.
const MAX_COLUMNS: u32 = 16_384;
/// The most cells of a sheet, counting the empty ones between the others.
const MAX_CELLS: usize = 20_000_000;

/// What a column's values are to a script.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scalar {
    /// Whole or not.
    Number,
    /// True or false.
    Bool,
    /// Strings, dates, paths and the words of enums.
    Text,
}

/// A cell's value, or one item of its list.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Item<'a> {
    /// An empty cell of an optional column.
    Nil,
    /// See [`Scalar::Number`].
    Number(f64),
    /// See [`Scalar::Bool`].
    Bool(bool),
    /// See [`Scalar::Text`].
    Text(&'a str),
}

/// One column's values, from the first row to the last.
#[derive(Debug)]
pub struct Column {
    /// The field of a row.
    pub name: String,
    /// The header, as the file has it.
    pub title: String,
    /// What its items are.
    pub scalar: Scalar,
    /// For a column of lists, how many items there are up to the end of each row.
    pub list_ends: Option<Vec<u32>>,
    /// Numbers and booleans. NaN is nil.
    numbers: Vec<f64>,
    /// Ranges of the table's text. One that runs backwards is nil.
    texts: Vec<Range<u32>>,
}

/// A table in which nothing is wrong.
#[derive(Debug)]
pub struct Table {
    /// How many rows it has.
    pub rows: usize,
    /// In the order of the file.
    pub columns: Vec<Column>,
    /// Which of them is the key.
    pub key: Option<usize>,
    /// In a table of translations, the column of the fallback language.
    pub fallback: Option<usize>,
    text: String,
}

impl Table {
    /// The items of one of this table's columns: one for each row, or those of all its lists.
    pub fn items<'a>(&'a self, column: &'a Column) -> impl ExactSizeIterator<Item = Item<'a>> {
        (0..column.numbers.len().max(column.texts.len())).map(move |index| match column.scalar {
            Scalar::Text => {
                let range = &column.texts[index];
                self.text.get(range.start as usize..range.end as usize).map_or(Item::Nil, Item::Text)
            }
            _ if column.numbers[index].is_nan() => Item::Nil,
            Scalar::Number => Item::Number(column.numbers[index]),
            Scalar::Bool => Item::Bool(column.numbers[index] != 0.0),
        })
    }
}
