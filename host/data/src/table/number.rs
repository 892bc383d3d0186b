//! Numbers as people in different countries write them.

use std::borrow::Cow;

/// Above this, a Lua number skips whole numbers.
const LARGEST_INT: f64 = ((1u64 << 53) - 1) as f64;
/// As many as a spreadsheet shows and exports.
const SHOWN_DIGITS: usize = 15;
/// They stand between thousands, and never before decimals.
const GROUPERS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

const NOT_A_NUMBER: &str = "is not a number";
const AMBIGUOUS: &str = "is ambiguous, as the mark may stand before decimals or between thousands; write it \
    without a mark between thousands, or give the option 'decimal' as \".\" or \",\"";

/// What tells the decimal mark from one between thousands.
pub(super) trait Marks {
    /// The decimal mark, if an option gives it.
    fn stated(&self) -> Option<char>;
    /// Whether the rest of the file shows that `mark` stands before decimals.
    fn is_decimal(&self, mark: char) -> bool;
}

/// Whether a number's only mark could stand between thousands, as in `1,234` but not `0,125` or `1,5`.
fn may_group(whole: &str, fraction: &str) -> bool {
    fraction.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0')
}

/// The decimal mark of a text that can be read in only one way, if it has one.
pub(super) fn decimal_mark(text: &str) -> Option<char> {
    let text = text.trim_start_matches(['-', '+', '−']).trim_end_matches(['%', ' ']);
    let at = text.bytes().rposition(|byte| !byte.is_ascii_digit())?;
    let mark = Some(char::from(text.as_bytes()[at])).filter(|mark| matches!(mark, '.' | ','))?;
    let (whole, fraction) = (&text[..at], &text[at + 1..]);
    (!may_group(whole, fraction) && !whole.contains(mark)).then_some(mark)
}

/// Just digits, or if `may_have_point` also a point that cannot stand between thousands. Most numbers are so.
#[inline]
pub(super) fn read_plain(text: &str, may_have_point: bool) -> Option<f64> {
    const POWERS: [f64; 7] = [1.0, 1e1, 1e2, f64::NAN, 1e4, 1e5, 1e6];
    let (mut digits, mut decimals) = (0i64, None);
    if text.len() > SHOWN_DIGITS {
        return None;
    }
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'0'..=b'9' => digits = digits * 10 + i64::from(byte - b'0'),
            b'.' if may_have_point && at > 0 && decimals.is_none() => decimals = Some(text.len() - at - 1),
            _ => return None,
        }
    }
    // Both are exact, so their quotient is the nearest number.
    Some(digits as f64 / POWERS.get(decimals.unwrap_or(0))?).filter(|number| !number.is_nan())
}

/// An error is the end of a sentence about the text.
#[inline]
pub(super) fn read(text: &str, marks: &impl Marks) -> Result<f64, &'static str> {
    let may_be_grouped = text.len() > 4 && text.as_bytes()[text.len() - 4] == b'.';
    match text.parse::<f64>() {
        Ok(number) if !number.is_finite() => Err(NOT_A_NUMBER),
        Ok(number) if marks.stated().is_none() && (!may_be_grouped || marks.is_decimal('.')) => Ok(number + 0.0),
        _ => read_local(text, marks.stated(), &|mark| marks.is_decimal(mark)),
    }
}

#[inline]
pub(super) fn read_int(text: &str, marks: &impl Marks) -> Result<f64, &'static str> {
    match text.parse::<i64>() {
        Ok(number) => whole(number as f64),
        // Excel exports a long number as it shows it.
        Err(_) if text.contains("E+") && text.contains(['.', ',']) => {
            Err("may have lost digits to the spreadsheet; write the number in full, in a cell formatted as text")
        }
        // Whatever the file's decimal mark is, the 1.000 of a column of whole numbers may be a thousand.
        Err(_) => whole(read_local(text, marks.stated(), &|_| false)?),
    }
}

pub(super) fn whole(number: f64) -> Result<f64, &'static str> {
    if number.abs() > LARGEST_INT {
        Err("is too large to keep all its digits; make the column a string")
    } else if number as i64 as f64 != number {
        Err("is not a whole number")
    } else {
        Ok(number + 0.0)
    }
}

/// A workbook's number as the sheet shows it: the stored result of 0.1 * 30 is a little more than 3.
pub(super) fn as_shown(stored: &str) -> Cow<'_, str> {
    if stored.len() <= SHOWN_DIGITS || !stored.contains('.') {
        return stored.into();
    }
    let rounded = stored.parse::<f64>().and_then(|number| format!("{number:.*e}", SHOWN_DIGITS - 1).parse::<f64>());
    rounded.map_or(stored.into(), |number| number.to_string().into())
}

fn read_local(text: &str, stated: Option<char>, is_decimal: &dyn Fn(char) -> bool) -> Result<f64, &'static str> {
    let text: String = text.chars().map(to_ascii).collect();
    let (text, is_percent) = text.strip_suffix('%').map_or((&*text, false), |rest| (rest.trim_end(), true));
    let (text, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent = exponent.parse::<i16>().map_err(|_| NOT_A_NUMBER)?;
    let (sign, text) = text.split_at(usize::from(text.starts_with(['-', '+'])));
    if !text.chars().all(|c| c.is_ascii_digit() || matches!(c, '.' | ',') || GROUPERS.contains(&c)) {
        return Err(NOT_A_NUMBER);
    }

    let last_mark = text.rfind(['.', ',']).map(|at| (char::from(text.as_bytes()[at]), &text[..at], &text[at + 1..]));
    let (whole, fraction) = match last_mark {
        None => (text, ""),
        Some((mark, whole, _)) if stated.is_some_and(|stated| stated != mark) || whole.contains(mark) => (text, ""),
        Some((mark, whole, fraction)) if stated.is_none() && may_group(whole, fraction) && !is_decimal(mark) => {
            return Err(AMBIGUOUS);
        }
        Some((_, whole, fraction)) => (whole, fraction),
    };
    let digits = ungroup(whole, stated).ok_or(match stated {
        Some(_) => "is not a number with the mark that the option 'decimal' gives",
        None => NOT_A_NUMBER,
    })?;
    let exponent = i32::from(exponent) - if is_percent { 2 } else { 0 };
    let number = format!("{sign}{digits}.{fraction}e{exponent}").parse::<f64>();
    number.ok().filter(|number| number.is_finite()).map(|number| number + 0.0).ok_or(NOT_A_NUMBER)
}

/// The digits of `1,234,567`, if one mark stands between all the thousands.
fn ungroup(whole: &str, decimal: Option<char>) -> Option<String> {
    let Some(mark) = whole.chars().find(|character| !character.is_ascii_digit()) else { return Some(whole.into()) };
    let groups: Vec<&str> = whole.split(mark).collect();
    let is_grouped = groups[1..].iter().all(|group| may_group(groups[0], group));
    let digits = groups.concat();
    (is_grouped && Some(mark) != decimal && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}

/// Typesetting and East Asian keyboards have their own minus signs and digits.
fn to_ascii(character: char) -> char {
    match character {
        '−' | '–' => '-',
        '！'..='～' => char::from((character as u32 - 0xFEE0) as u8),
        other => other,
    }
}
