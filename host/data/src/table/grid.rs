//! A sheet of any format, as rows of trimmed text.

use std::ops::Range;

use neap_core::text::is_invisible;

use super::{MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS};

/// What spreadsheets write into a text file for a formula that failed, in English and in other languages.
const ERROR_VALUES: &str = "#REF! #N/A #DIV/0! #VALUE! #NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR! #BLOCKED! #FIELD! \
    #BUSY! #CONNECT! #UNKNOWN! #BEZUG! #NV #WERT! #ZAHL! #VALEUR! #NOM? #NOMBRE! #¡REF! #¡VALOR! #¡DIV/0! #¿NOMBRE? \
    #N/D #VALOR! #NOME? #RIF! #VALORE! #VERW! #N/B #WAARDE! #ССЫЛКА! #Н/Д #ЗНАЧ! #ДЕЛ/0! #ИМЯ? #ЧИСЛО! \
    #DEEL/0! #NAAM? #GETAL! #ADR! #ARG! #DZIEL/0! #NAZWA? #N/D! #LICZBA! #REFERENS! #SAKNAS! #VÄRDEFEL! #DIVISION/0! \
    #NAMN? #ODKAZ! #HODNOTA! #VIITTAUS! #ARVO! #PUUTTUU! #BAŞV! #DEĞER! #YOK";

/// Stands for `""` in a record, since the csv crate reads that like nothing at all. No file that is read has it.
pub(super) const EXPLICIT_EMPTY: u8 = 0;

/// What the file says that a cell is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(super) enum Kind {
    #[default]
    Empty,
    /// All cells of a text file. It is empty only if it was written `""`.
    Text,
    /// Written with a decimal point and nothing between the thousands.
    Number,
    Bool,
    /// A date or a time, in the form of [`super::date`].
    Date,
    /// Such as `#REF!`.
    Error,
    /// A formula that has no stored value.
    Uncomputed,
}

/// Eight bytes, as a large table has millions.
#[derive(Debug, Clone, Copy, Default)]
struct Slot {
    start: u32,
    /// The length, above `IS_COVERED` and three bits for the kind.
    bits: u32,
}

const IS_COVERED: u32 = 8;
const KINDS: [Kind; 8] =
    [Kind::Empty, Kind::Text, Kind::Number, Kind::Bool, Kind::Date, Kind::Error, Kind::Uncomputed, Kind::Empty];

impl Slot {
    fn new(start: usize, length: usize, kind: Kind) -> Self {
        Self { start: start as u32, bits: (length as u32) << 4 | kind as u32 }
    }

    fn len(self) -> usize {
        (self.bits >> 4) as usize
    }

    fn is_blank(self) -> bool {
        self.len() == 0 && self.bits & 7 <= Kind::Text as u32
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Cell<'a> {
    pub text: &'a str,
    pub kind: Kind,
    /// It is merged with the cell to its left, whose value it repeats.
    pub is_covered: bool,
}

#[derive(Debug)]
pub(super) struct Row {
    /// As a spreadsheet shows it.
    pub number: u32,
    /// How many cells its line of a text file has, with the empty ones at the end.
    pub width: u32,
    slots: Range<u32>,
}

/// The rows that have anything in them.
#[derive(Debug, Default)]
pub(super) struct Grid {
    pub text: String,
    pub rows: Vec<Row>,
    /// None for a workbook.
    pub delimiter: Option<u8>,
    slots: Vec<Slot>,
}

impl Grid {
    /// For a text file of this many bytes. Its text is set once it has all its records.
    pub fn delimited(delimiter: u8, bytes: usize) -> Self {
        Self { slots: Vec::with_capacity((bytes / 4).min(MAX_CELLS)), delimiter: Some(delimiter), ..Self::default() }
    }

    /// An empty one past the row's end.
    #[inline]
    pub fn cell(&self, row: &Row, column: usize) -> Cell<'_> {
        let index = row.slots.start as usize + column;
        if index >= row.slots.end as usize {
            return Cell::default();
        }
        let slot = self.slots[index];
        let text = &self.text[slot.start as usize..slot.start as usize + slot.len()];
        Cell { text, kind: KINDS[(slot.bits & 7) as usize], is_covered: slot.bits & IS_COVERED != 0 }
    }

    /// The cells that have text, with their columns. A merged one counts once.
    pub fn filled<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = (usize, Cell<'a>)> {
        let cells = (0..row.slots.len()).map(|column| (column, self.cell(row, column)));
        cells.filter(|(_, cell)| !cell.text.is_empty() && !cell.is_covered)
    }

    /// Adds a line of a text file, whose cells will stand in the text from `start` on, with nothing between them.
    pub fn push_record(&mut self, number: u32, record: &csv::StringRecord, mut start: usize) -> Result<(), String> {
        let first = self.slots.len();
        for field in record {
            let text = trim(field);
            let (text, kind) = match text.as_bytes() {
                [] => (text, Kind::Empty),
                [EXPLICIT_EMPTY] => (&text[..0], Kind::Text),
                [b'#' | b'E', ..] if is_error_value(text) => (text, Kind::Error),
                // A formula with which programs keep a spreadsheet from dropping leading zeros.
                [b'=', b'"', inside @ .., b'"'] if !inside.contains(&b'"') => (&text[2..text.len() - 1], Kind::Text),
                _ => (text, Kind::Text),
            };
            self.slots.push(Slot::new(start + (text.as_ptr().addr() - field.as_ptr().addr()), text.len(), kind));
            start += field.len();
        }
        self.end_row(number, first, record.len())?;
        check_size(0, start)
    }

    /// Makes a row of the slots from `first` on.
    fn end_row(&mut self, number: u32, first: usize, width: usize) -> Result<(), String> {
        while self.slots.len() > first && self.slots.last().is_some_and(|slot| slot.bits == 0) {
            self.slots.pop();
        }
        if self.slots[first..].iter().all(|slot| slot.is_blank()) {
            self.slots.truncate(first);
            return Ok(());
        }
        self.rows.push(Row { number, width: width as u32, slots: first as u32..self.slots.len() as u32 });
        check_place(number.into(), (self.slots.len() - first) as u64)?;
        check_size(self.slots.len(), self.text.len())
    }
}

#[inline]
pub(super) fn trim(text: &str) -> &str {
    match text.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => text,
        [only] if only.is_ascii_graphic() => text,
        _ => text.trim_matches(|character: char| character.is_whitespace() || is_invisible(character)),
    }
}

fn is_error_value(text: &str) -> bool {
    match text.strip_prefix('#') {
        Some(rest) => (rest.ends_with(['!', '?']) || rest.len() < 6) && ERROR_VALUES.split(' ').any(|e| e == text),
        // LibreOffice numbers those that Excel has no name for.
        None => text.strip_prefix("Err:").is_some_and(|code| code.len() == 3 && code.parse::<u16>().is_ok()),
    }
}

/// Both count from 1.
fn check_place(row: u64, column: u64) -> Result<(), String> {
    match row <= MAX_ROWS.into() && column <= MAX_COLUMNS.into() {
        true => Ok(()),
        false => Err(format!("a table has at most {MAX_ROWS} rows and {MAX_COLUMNS} columns")),
    }
}

pub(super) fn check_size(cells: usize, bytes: usize) -> Result<(), String> {
    if cells > MAX_CELLS {
        return Err(format!("a table has at most {MAX_CELLS} cells, counting the empty ones between the others"));
    }
    if bytes >= MAX_BYTES {
        return Err(format!("a table has at most {} MiB of text", MAX_BYTES >> 20));
    }
    Ok(())
}

/// A rectangle of cells, whose rows and columns count from 0.
#[derive(Debug, Clone, Copy)]
pub(super) struct Area {
    pub row: u32,
    pub column: u32,
    pub rows: u32,
    pub columns: u32,
}

impl Area {
    pub fn cell(row: u32, column: u32) -> Self {
        Self { row, column, rows: 1, columns: 1 }
    }
}

/// Gathers a workbook's cells, in any order. Its memory follows the cells that have values, wherever they are.
#[derive(Default)]
pub(super) struct Scatter {
    text: String,
    cells: Vec<((u32, u32), Slot)>,
    /// As if each repeat of a text were a copy, since each is checked.
    bytes: usize,
    pub merged: Vec<Area>,
}

impl Scatter {
    pub fn put(&mut self, area: Area, text: &str, kind: Kind) -> Result<(), String> {
        let text = trim(text);
        if text.is_empty() && kind != Kind::Uncomputed {
            return Ok(());
        }
        // Pasting values turns a failed formula into text.
        let kind = if kind == Kind::Text && is_error_value(text) { Kind::Error } else { kind };
        check_size(0, self.bytes + text.len())?;
        self.fill(area, Slot::new(self.text.len(), text.len(), kind), 0)?;
        self.text.push_str(text);
        Ok(())
    }

    /// `mark` goes on all but the area's first column.
    fn fill(&mut self, area: Area, slot: Slot, mark: u32) -> Result<(), String> {
        check_place(u64::from(area.row) + u64::from(area.rows), u64::from(area.column) + u64::from(area.columns))?;
        let count = area.rows as usize * area.columns as usize;
        self.bytes = self.bytes.saturating_add(count.saturating_mul(slot.len()));
        check_size(self.cells.len() + count, self.bytes)?;
        for row in area.row..area.row + area.rows {
            let slot_at = |offset| Slot { bits: slot.bits | if offset > 0 { mark } else { 0 }, ..slot };
            self.cells.extend((0..area.columns).map(|offset| ((row, area.column + offset), slot_at(offset))));
        }
        Ok(())
    }

    /// Each cell of a merged area gets the value of its first.
    pub fn into_grid(mut self) -> Result<Grid, String> {
        self.cells.sort_by_key(|&(place, _)| place);
        let unmerged = self.cells.len();
        for area in std::mem::take(&mut self.merged) {
            if let Ok(first) = self.cells[..unmerged].binary_search_by_key(&(area.row, area.column), |cell| cell.0) {
                self.fill(area, self.cells[first].1, IS_COVERED)?;
            }
        }
        // Stable, so that a merged value comes after one that it hides.
        self.cells.sort_by_key(|&(place, _)| place);
        let mut grid = Grid { text: self.text, ..Grid::default() };
        for cells in self.cells.chunk_by(|a, b| a.0.0 == b.0.0) {
            let (first, (row, last_column)) = (grid.slots.len(), cells[cells.len() - 1].0);
            grid.slots.resize(first + last_column as usize + 1, Slot::default());
            cells.iter().for_each(|&((_, column), slot)| grid.slots[first + column as usize] = slot);
            grid.end_row(row + 1, first, MAX_COLUMNS as usize)?;
        }
        Ok(grid)
    }
}
