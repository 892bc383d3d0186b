//! CSV and TSV files.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::io::{Cursor, Read};

use rustc_hash::FxHashSet;

use super::grid::{EXPLICIT_EMPTY, Grid, trim};
use super::header::fold;
use super::options::Options;
use crate::encoding;

/// The earlier wins a tie, since it is less likely to stand in a cell.
const DELIMITERS: [u8; 3] = *b"\t;,";
/// How many lines, and at most how many bytes of them, tell the delimiter.
const SAMPLE_LINES: usize = 50;
const SAMPLE_BYTES: usize = 1 << 18;

pub(super) fn read(bytes: Vec<u8>, is_tsv: bool, options: &Options) -> Result<Grid, String> {
    let decoded = encoding::decode(&bytes, options.encoding)?;
    let (stated, text) = split_sep_line(&decoded);
    let delimiter = options.delimiter.or(stated).unwrap_or_else(|| find_delimiter(text, is_tsv, options));
    let (text, is_cut_short) = tidy_quotes(text, delimiter, options);
    let length = text.len();
    let owned = |text: Cow<str>| if let Cow::Owned(text) = text { Some(text.into_bytes()) } else { None };
    let rewritten = owned(text);
    let mut buffer = rewritten.or(owned(decoded)).unwrap_or(bytes);
    buffer.drain(..buffer.len() - length);
    parse(buffer, delimiter, is_cut_short)
}

/// Each record is written back over bytes that have been read, since fresh memory costs as much as parsing does.
/// A record is shorter than its line, so the end of the line stays for `blank_lines` to see.
fn parse(buffer: Vec<u8>, delimiter: u8, is_cut_short: bool) -> Result<Grid, String> {
    let mut grid = Grid::delimited(delimiter, buffer.len());
    let (mut reader, mut record) = (records(Cursor::new(buffer), delimiter), csv::StringRecord::new());
    let (mut number, mut last_column, mut read, mut written) = (0, 0, 0, 0);
    while reader.read_record(&mut record).map_err(|error| error.to_string())? {
        let start = std::mem::replace(&mut read, reader.position().byte() as usize);
        let (buffer, cells) = (reader.get_mut().get_mut(), record.as_slice().as_bytes());
        number += 1 + blank_lines(buffer, start);
        buffer[written..written + cells.len()].copy_from_slice(cells);
        grid.push_record(number, &record, written)?;
        (written, last_column) = (written + cells.len(), record.len().saturating_sub(1));
    }
    if is_cut_short {
        return Err(format!(
            "row {number}, column {}: a quote opens the cell, and none closes it; inside quotes, write a quote twice",
            super::problems::letters(last_column)
        ));
    }
    let mut buffer = reader.into_inner().into_inner();
    buffer.truncate(written);
    grid.text = String::from_utf8(buffer).map_err(|error| error.to_string())?;
    Ok(grid)
}

fn records<R: Read>(text: R, delimiter: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text)
}

/// How many empty lines there are from `start` on. The csv crate skips them, and a spreadsheet shows them.
fn blank_lines(text: &[u8], start: usize) -> u32 {
    let breaks = (start..text.len()).take_while(|&at| matches!(text[at], b'\r' | b'\n'));
    breaks.filter(|&at| !(text[at] == b'\n' && at > 0 && text[at - 1] == b'\r')).count() as u32
}

/// Excel takes a first line such as `sep=;` for the delimiter, and does not show it.
fn split_sep_line(text: &str) -> (Option<u8>, &str) {
    let (line, rest) = text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()));
    match line.trim_matches('"').as_bytes() {
        [name @ .., delimiter] if name.eq_ignore_ascii_case(b"sep=") => {
            (Some(*delimiter), rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default())
        }
        _ => (None, text),
    }
}

/// The delimiter under which a line has most of the expected names or, failing that, most lines have several cells.
fn find_delimiter(text: &str, is_tsv: bool, options: &Options) -> u8 {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let names: FxHashSet<String> = options.expected_headers().map(fold).collect();
    let usual = if is_tsv { b'\t' } else { b',' };
    let score = |delimiter: u8| {
        let sample = tidy_quotes(sample, delimiter, options).0;
        let lines: Vec<_> =
            records(sample.as_bytes(), delimiter).into_records().map_while(Result::ok).take(SAMPLE_LINES).collect();
        let named = |line: &csv::StringRecord| line.iter().filter(|cell| names.contains(&fold(trim(cell)))).count();
        let header = lines.iter().map(|line| (named(line), line.len() > 1)).max().unwrap_or_default();
        if header.0 > 0 && !header.1 {
            // The table has one column, so what looks like a delimiter is part of a cell.
            return (header.0, usize::from(delimiter == usual), 0);
        }
        let is_comment = |line: &csv::StringRecord| line.get(0).is_some_and(|cell| options.is_comment(trim(cell)));
        let widths: Vec<usize> =
            lines.iter().filter(|line| line.len() > 1 && !is_comment(line)).map(|line| line.len()).collect();
        let alike = widths.iter().map(|width| (widths.iter().filter(|other| *other == width).count(), *width)).max();
        // Only the names can speak against a file's being called tsv.
        let bonus = if is_tsv && delimiter == usual { 2 * SAMPLE_LINES } else { 0 };
        (header.0, bonus + widths.len() + alike.unwrap_or_default().0, alike.unwrap_or_default().1)
    };
    let best = DELIMITERS.into_iter().map(|delimiter| (Reverse(score(delimiter)), delimiter)).min_by_key(|pair| pair.0);
    best.filter(|(score, _)| score.0.1 > 0).map_or(usual, |(_, delimiter)| delimiter)
}

/// Rewrites what people type and the csv crate would misread in silence: spaces before an opening quote, and a cell
/// that only begins with a quotation, as in `"Big" sword`. Also says whether the text ends early, just after a quote
/// that nothing closes. A comment is free text, so such a quote in one is dropped.
fn tidy_quotes<'a>(text: &'a str, delimiter: u8, options: &Options) -> (Cow<'a, str>, bool) {
    let ends_cell = |character: char| matches!(character, '\r' | '\n') || character == char::from(delimiter);
    let is_space = |character: char| character.is_whitespace() && !ends_cell(character);
    let (mut tidy, mut copied, mut at) = (String::new(), 0, 0);
    while let Some(open) = text[at..].find('"').map(|offset| at + offset) {
        let before = text[..open].trim_end_matches(is_space);
        if !before.chars().next_back().is_none_or(ends_cell) {
            at = open + 1;
            continue;
        }
        let after = closing_quote(text, open).map(|close| close + 1);
        let is_closed =
            |after: &usize| text[*after..].trim_start_matches(is_space).chars().next().is_none_or(ends_cell);
        let replacement: Cow<str> = if let Some(after) = after.filter(is_closed) {
            at = after;
            match &text[open..after] {
                "\"\"" => char::from(EXPLICIT_EMPTY).to_string().into(),
                _ if before.len() == open => continue,
                cell => cell.into(),
            }
        } else {
            at = text[open..].find(ends_cell).map_or(text.len(), |length| open + length);
            if after.is_some_and(|after| after <= at) {
                format!("\"{}\"", text[open..at].replace('"', "\"\"")).into()
            } else if options.is_comment(trim(before.rsplit(['\r', '\n']).next().unwrap_or_default())) {
                at = text[open..].find(['\r', '\n']).map_or(text.len(), |length| open + length);
                text[open..at].replace('"', "").into()
            } else {
                return ((tidy + &text[copied..before.len()] + "\"").into(), true);
            }
        };
        tidy.extend([&text[copied..before.len()], &replacement]);
        copied = at;
    }
    (if copied == 0 { text.into() } else { (tidy + &text[copied..]).into() }, false)
}

/// The first quote after `open` that is not doubled.
fn closing_quote(text: &str, open: usize) -> Option<usize> {
    let mut at = open + 1;
    loop {
        at += text[at..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        at += 2;
    }
}
