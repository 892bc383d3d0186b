//! Dates and times. Scripts get `2026-04-03`, `2026-04-03T10:30:00` or `10:30:00`, which sort as text.

use std::borrow::Cow;

use calamine::ExcelDateTime;
use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, SubsecRound, Timelike};

use super::grid::Kind;

/// Which comes first in `03/04/2026`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    DayFirst,
    MonthFirst,
}

/// Those that can be read in only one way. No country writes the month first with dots.
const PLAIN_FORMATS: [&str; 9] =
    ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%Y年%m月%d日", "%d.%m.%Y", "%d %B %Y", "%d-%B-%Y", "%B %d, %Y", "%B %d %Y"];
const TIME_FORMATS: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];
const SECONDS_PER_DAY: f64 = 86_400.0;

/// To the second, as a spreadsheet's days are fractions that miss it.
fn write(moment: NaiveDateTime) -> String {
    let moment = moment.round_subsecs(0);
    if moment.time() == NaiveTime::MIN { moment.date().to_string() } else { format!("{moment:?}") }
}

fn write_time(seconds: f64) -> String {
    let (sign, seconds) = (if seconds < 0.0 { "-" } else { "" }, seconds.abs().round() as u64);
    format!("{sign}{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// A workbook's count of days, unless no calendar has it.
pub(super) fn from_serial(moment: &ExcelDateTime) -> Option<String> {
    let days = Some(moment.as_f64()).filter(|days| days.abs() < 3e6)?;
    if moment.is_duration() || (0.0..1.0).contains(&days) {
        return Some(write_time(days * SECONDS_PER_DAY));
    }
    moment.as_datetime().map(write)
}

/// A workbook's ISO 8601 date, or its time such as `PT10H30M00S`.
pub(super) fn from_iso(text: &str) -> (String, Kind) {
    let duration = || {
        let (hours, rest) = text.trim_start_matches('-').strip_prefix("PT")?.split_once('H')?;
        let (minutes, seconds) = rest.strip_suffix('S')?.split_once('M')?;
        let total =
            [hours, minutes, seconds].iter().try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?));
        Some(write_time(if text.starts_with('-') { -total? } else { total? }))
    };
    let date = duration().or_else(|| read(text, None).ok().map(Cow::into_owned));
    date.map_or_else(|| (text.into(), Kind::Text), |date| (date, Kind::Date))
}

/// An error is the end of a sentence about the text.
pub(super) fn read(text: &str, order: Option<Order>) -> Result<Cow<'_, str>, &'static str> {
    if is_plain_date(text.as_bytes()) {
        return Ok(text.into());
    }
    let Some(colon) = text.find(':') else { return Ok(read_day(text, order)?.to_string().into()) };
    let (day, time) = text.split_at(text[..colon].trim_end_matches(|digit: char| digit.is_ascii_digit()).len());
    // Google Sheets puts a narrow space before AM and PM.
    let time = time.trim_end_matches('Z').replace('\u{202f}', " ");
    let clock = TIME_FORMATS.iter().find_map(|format| NaiveTime::parse_from_str(&time, format).ok());
    match (day.trim_end_matches(['T', ' ', ',']), clock) {
        ("", Some(clock)) => Ok(write_time(clock.num_seconds_from_midnight().into()).into()),
        ("", None) => read_duration(&time).map(Cow::Owned).ok_or("is not a time, such as 10:30:00"),
        (day, Some(clock)) => Ok(write(read_day(day, order)?.and_time(clock)).into()),
        (_, None) => Err("does not end in a time such as 10:30:00, with no time zone"),
    }
}

/// The usual form, which a large table has so often that it is worth not parsing a format.
fn is_plain_date(text: &[u8]) -> bool {
    let number = |digits: &[u8]| {
        digits.iter().try_fold(0, |sum, digit| digit.is_ascii_digit().then(|| sum * 10 + u32::from(digit - b'0')))
    };
    let date = || NaiveDate::from_ymd_opt(number(&text[..4])? as i32, number(&text[5..7])?, number(&text[8..])?);
    text.len() == 10 && text[4] == b'-' && text[7] == b'-' && date().is_some()
}

fn read_duration(text: &str) -> Option<String> {
    let (hours, rest) = text.split_once(':')?;
    let within_hour = NaiveTime::parse_from_str(&format!("0:{rest}"), "%H:%M:%S").ok()?;
    Some(write_time(
        f64::from(hours.parse::<u32>().ok()?) * 3600.0 + f64::from(within_hour.num_seconds_from_midnight()),
    ))
}

fn read_day(text: &str, order: Option<Order>) -> Result<NaiveDate, &'static str> {
    // chrono would take the 26 of 03/04/26 for a year of the first century.
    let parse = |text: &str, format| {
        NaiveDate::parse_from_str(text, format).ok().filter(|day| (1000..=9999).contains(&day.year()))
    };
    if let Some(day) = PLAIN_FORMATS.iter().find_map(|format| parse(text, format)) {
        return Ok(day);
    }
    let text = text.replace('-', "/");
    let day_first = parse(&text, "%d/%m/%Y").filter(|_| order != Some(Order::MonthFirst));
    let month_first = parse(&text, "%m/%d/%Y").filter(|_| order != Some(Order::DayFirst));
    match (day_first, month_first) {
        (Some(one), Some(other)) if one != other => Err("is ambiguous, as the day or the month may come first; \
            write it like 2026-12-31, or give the option 'dates' as \"dmy\" or \"mdy\""),
        (Some(day), _) | (_, Some(day)) => Ok(day),
        _ => Err("is not a date of the calendar with a year of four digits, such as 2026-12-31"),
    }
}
