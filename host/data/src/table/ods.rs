//! The cells of an OpenDocument spreadsheet's content.xml.
//!
//! calamine reads these too, but it tells nothing of merged cells, and fills the whole rectangle up to the
//! farthest cell of every sheet, which takes gigabytes for one stray value.

use quick_xml::XmlVersion;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashSet;

use super::date;
use super::grid::{Area, Kind, Scatter, check_size};
use super::workbook::damaged;

type Xml<'a> = quick_xml::Reader<&'a [u8]>;

fn open(content: &str) -> Xml<'_> {
    let mut xml = Xml::from_str(content);
    xml.config_mut().expand_empty_elements = true;
    xml
}

/// The next event inside an element, which must not end with the file.
fn next<'a>(xml: &mut Xml<'a>) -> Result<Event<'a>, String> {
    match xml.read_event().map_err(damaged)? {
        Event::Eof => Err(damaged("it ends early")),
        event => Ok(event),
    }
}

fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

/// An attribute that says how many times, which is 1 if it is left out.
fn count(element: &BytesStart, name: &str) -> u32 {
    attribute(element, name).map_or(1, |text| text.parse().unwrap_or(u32::MAX).max(1))
}

/// The name of each sheet, and whether it shows.
pub(super) fn sheets(content: &str) -> Result<Vec<(String, bool)>, String> {
    let (mut xml, mut style, mut hiding, mut sheets) = (open(content), None, FxHashSet::default(), Vec::new());
    loop {
        match xml.read_event().map_err(damaged)? {
            Event::Eof => return Ok(sheets),
            Event::Start(element) => match element.name().as_ref() {
                "style:style" => style = attribute(&element, "style:name"),
                "style:table-properties" if attribute(&element, "table:display").as_deref() == Some("false") => {
                    hiding.extend(style.take());
                }
                "table:table" => {
                    let is_hidden = attribute(&element, "table:style-name").is_some_and(|name| hiding.contains(&name));
                    sheets.push((attribute(&element, "table:name").unwrap_or_default(), !is_hidden));
                    xml.read_to_end(element.name()).map_err(damaged)?;
                }
                _ => {}
            },
            _ => {}
        }
    }
}

pub(super) fn read(content: &str, sheet: &str, cells: &mut Scatter) -> Result<(), String> {
    let mut xml = open(content);
    loop {
        if let Event::Start(element) = next(&mut xml)?
            && element.name().as_ref() == "table:table"
            && attribute(&element, "table:name").unwrap_or_default() == sheet
        {
            break;
        }
    }
    let mut place = Area::cell(0, 0);
    loop {
        match next(&mut xml)? {
            Event::Start(element) => match element.name().as_ref() {
                "table:table-row" => (place.column, place.rows) = (0, count(&element, "table:number-rows-repeated")),
                "table:table-cell" | "table:covered-table-cell" => {
                    place.columns = count(&element, "table:number-columns-repeated");
                    let (text, kind) = value(&element, shown_text(&mut xml)?);
                    cells.put(place, &text, kind)?;
                    let rows = count(&element, "table:number-rows-spanned");
                    let columns = count(&element, "table:number-columns-spanned");
                    if rows > 1 || columns > 1 {
                        cells.merged.push(Area { rows, columns, ..place });
                    }
                    place.column = place.column.saturating_add(place.columns);
                }
                _ => {}
            },
            Event::End(element) => match element.name().as_ref() {
                "table:table-row" => place.row = place.row.saturating_add(place.rows),
                "table:table" => return Ok(()),
                _ => {}
            },
            _ => {}
        }
    }
}

/// Reads to the end of a cell, and gives what it shows. Comments and drawings are left out.
fn shown_text(xml: &mut Xml) -> Result<String, String> {
    /// No spreadsheet has longer cells.
    const MOST_SPACES: u32 = 32_767;
    let (mut text, mut depth, mut spaces_left) = (String::new(), 0, MOST_SPACES);
    loop {
        match next(xml)? {
            Event::Start(element) => {
                match element.name().as_ref() {
                    "text:p" | "text:line-break" if !text.is_empty() => text.push('\n'),
                    "text:tab" => text.push('\t'),
                    // Those at the start would be trimmed.
                    "text:s" if !text.is_empty() => {
                        let spaces = count(&element, "text:c").min(spaces_left);
                        spaces_left -= spaces;
                        text += &" ".repeat(spaces as usize);
                    }
                    name if name.starts_with("text:") => {}
                    _ => {
                        xml.read_to_end(element.name()).map_err(damaged)?;
                        continue;
                    }
                }
                depth += 1;
            }
            Event::End(_) if depth == 0 => return check_size(0, text.len()).map(|()| text),
            Event::End(_) => depth -= 1,
            Event::Text(piece) if depth > 0 => text += &piece.xml10_content(),
            Event::GeneralRef(name) => match name.resolve_char_ref().map_err(damaged)? {
                Some(character) => text.push(character),
                None => text += resolve_predefined_entity(&name.xml10_content()).unwrap_or_default(),
            },
            _ => {}
        }
    }
}

fn value(cell: &BytesStart, shown: String) -> (String, Kind) {
    let stored = |name: &str| attribute(cell, name).unwrap_or_default();
    match stored("office:value-type").as_str() {
        _ if stored("calcext:value-type") == "error" => (shown, Kind::Error),
        "float" | "percentage" | "currency" => match stored("office:value").parse::<f64>() {
            // A format such as `000` shows leading zeros.
            Ok(number) if shown.bytes().all(|byte| byte.is_ascii_digit()) && shown.parse() == Ok(number) => {
                (shown, Kind::Number)
            }
            Ok(number) => (number.to_string(), Kind::Number),
            Err(_) => (shown, Kind::Text),
        },
        "boolean" => (stored("office:boolean-value").to_uppercase(), Kind::Bool),
        "date" => date::from_iso(&stored("office:date-value")),
        "time" => date::from_iso(&stored("office:time-value")),
        _ => (attribute(cell, "office:string-value").filter(|text| !text.is_empty()).unwrap_or(shown), Kind::Text),
    }
}
