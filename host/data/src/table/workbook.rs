//! Workbooks: telling their format, refusing those that are too large, and reading a sheet.

use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};

use calamine::{Data, DataRef, Dimensions, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions, Xlsx};
use rustc_hash::FxHashMap;
use zip::ZipArchive;

use super::grid::{Area, Grid, Kind, Scatter};
use super::options::Sheet;
use super::problems::{hint, quoted};
use super::{MAX_BYTES, date, ods};

const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
/// Of xls files, and of xlsx files that have a password.
const COMPOUND_MAGIC: &[u8] = b"\xD0\xCF\x11\xE0";
/// calamine keeps each sheet of an xls file as a full rectangle, at 32 bytes for a cell.
const MAX_XLS_CELLS: usize = 4_000_000;
/// Numbers puts this sheet before the tables that it exports.
const NUMBERS_SUMMARY: &str = "Export Summary";

enum Format {
    Xlsx(Box<Xlsx<Cursor<Vec<u8>>>>),
    Xls(Box<Xls<Cursor<Vec<u8>>>>),
    /// Its content.xml.
    Ods(String),
}

pub(super) struct Workbook {
    format: Format,
    /// The name of each sheet that has cells, and whether it shows.
    sheets: Vec<(String, bool)>,
}

pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP_MAGIC) || bytes.starts_with(COMPOUND_MAGIC)
}

pub(super) fn damaged(cause: impl Display) -> String {
    format!("the workbook is damaged ({})", super::problems::printable(&cause.to_string()))
}

/// A damaged file may make calamine panic, which must not end the game.
fn guarded<T>(read: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(damaged("the reader failed on it")))
}

impl Workbook {
    /// The contents tell the format, since a file that is renamed keeps them.
    pub fn open(bytes: Vec<u8>) -> Result<Self, String> {
        guarded(|| {
            let format = if bytes.starts_with(ZIP_MAGIC) { open_zip(bytes)? } else { open_xls(bytes)? };
            let listed = |sheets: &[calamine::Sheet]| {
                let sheets = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
                sheets.map(|sheet| (sheet.name.clone(), sheet.visible == SheetVisible::Visible)).collect()
            };
            let sheets = match &format {
                Format::Xlsx(book) => listed(book.sheets_metadata()),
                Format::Xls(book) => listed(book.sheets_metadata()),
                Format::Ods(content) => ods::sheets(content)?,
            };
            Ok(Self { format, sheets })
        })
    }

    /// The sheets that a person sees.
    pub fn visible_sheets(&self) -> impl Iterator<Item = &str> {
        self.sheets.iter().filter(|(name, shows)| *shows && name != NUMBERS_SUMMARY).map(|(name, _)| name.as_str())
    }

    /// The name of a sheet, or of the first visible one.
    pub fn find(&self, sheet: Option<&Sheet>) -> Result<String, String> {
        let names = || self.sheets.iter().map(|(name, _)| name.as_str());
        let found = match sheet {
            None => self.visible_sheets().next().ok_or_else(|| "the workbook has no visible sheet of cells".into()),
            Some(Sheet::Number(number)) => names()
                .nth(number - 1)
                .ok_or_else(|| format!("there is no sheet {number}; the workbook has {}", self.sheets.len())),
            Some(sheet @ Sheet::Name(wanted)) => names().find(|name| sheet.is(name)).ok_or_else(|| {
                format!("there is no sheet of cells called {}{}", quoted(wanted), hint(wanted, names()))
            }),
        };
        found.map(String::from)
    }

    pub fn grid(&mut self, sheet: &str) -> Result<Grid, String> {
        let mut cells = Scatter::default();
        guarded(|| match &mut self.format {
            Format::Xlsx(book) => read_xlsx(book, sheet, &mut cells),
            Format::Xls(book) => read_xls(book, sheet, &mut cells),
            Format::Ods(content) => ods::read(content, sheet, &mut cells),
        })?;
        cells.into_grid()
    }
}

fn open_zip(bytes: Vec<u8>) -> Result<Format, String> {
    let mut zip = ZipArchive::new(Cursor::new(&bytes)).map_err(damaged)?;
    check_unzipped_size(&mut zip)?;
    let has = |name: &str| zip.index_for_name(name).is_some();
    if has("xl/workbook.bin") || has("Index/Document.iwa") {
        return Err("neither xlsb nor Numbers files can be read; save or export it as xlsx".into());
    }
    if has("encrypted-package") || has("content.xml") {
        let mut content = String::new();
        let read = zip.by_name("content.xml").ok().and_then(|mut file| file.read_to_string(&mut content).ok());
        return read.map(|_| Format::Ods(content)).ok_or_else(|| "the workbook has a password, or is damaged".into());
    }
    Ok(Format::Xlsx(Box::new(Xlsx::new(Cursor::new(bytes)).map_err(damaged)?)))
}

/// The zip's index is looked at first, which is quick, and then held to its word.
fn check_unzipped_size(zip: &mut ZipArchive<Cursor<&Vec<u8>>>) -> Result<(), String> {
    let mut total = 0u64;
    for index in 0..zip.len() {
        total = total.saturating_add(zip.by_index_raw(index).map_err(damaged)?.size());
    }
    if total > MAX_BYTES as u64 {
        return Err(format!("a workbook has at most {} MiB when unzipped, not {}", MAX_BYTES >> 20, total >> 20));
    }
    for index in 0..zip.len() {
        let file = zip.by_index(index).map_err(damaged)?;
        let size = file.size();
        if io::copy(&mut file.take(size + 1), &mut io::sink()).map_err(damaged)? != size {
            return Err(damaged("a size differs from its index"));
        }
    }
    Ok(())
}

fn open_xls(bytes: Vec<u8>) -> Result<Format, String> {
    if !bytes.starts_with(COMPOUND_MAGIC) {
        return Err("it is not a workbook, whatever its name says; save it as xlsx or, if it is text, as csv".into());
    }
    let mut options = XlsOptions::default();
    options.max_cells = MAX_XLS_CELLS;
    match Xls::new_with_options(Cursor::new(bytes), options) {
        Ok(book) => Ok(Format::Xls(Box::new(book))),
        Err(XlsError::CellLimitExceeded { .. }) => Err(format!(
            "an xls file has at most {MAX_XLS_CELLS} cells, counting the empty ones between the others; \
             clear any that are far from the rest, or save it as xlsx"
        )),
        Err(XlsError::Password | XlsError::Cfb(_)) => Err("the workbook has a password, or is damaged".into()),
        Err(error) => Err(damaged(error)),
    }
}

fn read_xlsx(book: &mut Xlsx<Cursor<Vec<u8>>>, sheet: &str, cells: &mut Scatter) -> Result<(), String> {
    let padded = padded_numbers(book, sheet)?;
    cells.merged = book.merge_cells_by_sheet_name(sheet).map_err(damaged)?.iter().map(area).collect();
    let mut reader = book.worksheet_cells_reader(sheet).map_err(damaged)?;
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        let place = Area::cell(cell.pos.0, cell.pos.1);
        match (cell.value, padded.get(&cell.pos)) {
            (DataRef::Empty, _) if cell.formula.is_some() => cells.put(place, "", Kind::Uncomputed)?,
            (DataRef::SharedString(text), _) => cells.put(place, text, Kind::Text)?,
            (DataRef::Float(number), Some(&digits)) if number.fract() == 0.0 => {
                cells.put(place, &format!("{number:0digits$}"), Kind::Number)?
            }
            (value, _) => put(cells, place, &value.into())?,
        }
    }
    Ok(())
}

/// The cells that a format such as `000` shows with leading zeros, and to how many digits.
fn padded_numbers(book: &mut Xlsx<Cursor<Vec<u8>>>, sheet: &str) -> Result<FxHashMap<(u32, u32), usize>, String> {
    let mut reader = book.worksheet_cells_reader(sheet).map_err(damaged)?;
    let digits = |style: &calamine::Style| {
        let code = &style.number_format.as_ref()?.format_code;
        ((2..=64).contains(&code.len()) && code.bytes().all(|byte| byte == b'0')).then_some(code.len())
    };
    let (by_style, mut padded): (Vec<_>, _) = (reader.styles().iter().map(digits).collect(), FxHashMap::default());
    if by_style.iter().any(Option::is_some) {
        while let Some((row, column, style)) = reader.next_style_id().map_err(damaged)? {
            padded.extend(by_style.get(style).copied().flatten().map(|digits| ((row, column), digits)));
        }
    }
    Ok(padded)
}

fn read_xls(book: &mut Xls<Cursor<Vec<u8>>>, sheet: &str, cells: &mut Scatter) -> Result<(), String> {
    cells.merged = book.merge_cells_by_sheet_name(sheet).map_err(damaged)?.iter().map(area).collect();
    let range = book.worksheet_range(sheet).map_err(damaged)?;
    let (top, left) = range.start().unwrap_or_default();
    range
        .used_cells()
        .try_for_each(|(row, column, value)| put(cells, Area::cell(top + row as u32, left + column as u32), value))
}

fn area(&Dimensions { start, end }: &Dimensions) -> Area {
    let length = |first: u32, last: u32| last.saturating_sub(first).saturating_add(1);
    Area { row: start.0, column: start.1, rows: length(start.0, end.0), columns: length(start.1, end.1) }
}

fn put(cells: &mut Scatter, place: Area, value: &Data) -> Result<(), String> {
    let (text, kind) = match value {
        Data::Empty => return Ok(()),
        Data::String(text) => return cells.put(place, text, Kind::Text),
        Data::Int(number) => (number.to_string(), Kind::Number),
        Data::Float(number) => (number.to_string(), Kind::Number),
        Data::Bool(value) => (if *value { "TRUE" } else { "FALSE" }.into(), Kind::Bool),
        Data::Error(error) => (error.to_string(), Kind::Error),
        Data::DateTime(moment) => match date::from_serial(moment) {
            Some(text) => (text, Kind::Date),
            None => (moment.as_f64().to_string(), Kind::Number),
        },
        Data::DateTimeIso(text) | Data::DurationIso(text) => date::from_iso(text),
    };
    cells.put(place, &text, kind)
}
