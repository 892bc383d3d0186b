//! Snow RV: lines such as `INT A = 1`, `FLOAT B = 1.5` and `STR C = "text"`.

use std::collections::BTreeMap;

use super::Mistake;
use super::lines::{self, is_blank, quote};
use crate::value::{Value, exactly};

type Read = fn(&str) -> Result<Value, String>;

const TYPES: [(&str, Read); 3] = [("INT", int), ("FLOAT", float), ("STR", string)];

pub(super) fn read(text: &str) -> Result<Value, Mistake> {
    // By name: the type, the line and the value.
    let mut found = BTreeMap::new();
    lines::each(text, |number, line| {
        let (head, written) = line.split_once('=').unwrap_or_default();
        let mut words = head.split(is_blank).filter(|word| !word.is_empty());
        let (Some(kind), Some(name), None) = (words.next(), words.next(), words.next()) else {
            return Err(format!("{} is not a type, a name, '=' and a value, as in: INT lives = 3", quote(line)));
        };
        let known = TYPES.iter().find(|(known, _)| known.eq_ignore_ascii_case(kind));
        let (kind, read) = known.ok_or_else(|| format!("{} is not INT, FLOAT or STR", quote(kind)))?;
        match found.insert(name, (kind, number, read(written.trim_matches(is_blank))?)) {
            Some((other, line, _)) if other != kind => {
                Err(format!("{} is {kind} here, but {other} in line {line}", quote(name)))
            }
            _ => Ok(()),
        }
    })?;
    Ok(Value::record(found.into_iter().map(|(name, (_, _, value))| (name, value))))
}

fn refuse(written: &str, expected: &str) -> String {
    let hint = if written.contains('#') { "; a comment needs a line of its own" } else { "" };
    format!("{} is not {expected}{hint}", quote(written))
}

fn int(written: &str) -> Result<Value, String> {
    let whole: i64 = written.parse().map_err(|_| refuse(written, "a whole number"))?;
    exactly(whole.into()).map(Value::Number)
}

fn float(written: &str) -> Result<Value, String> {
    let number = written.parse().ok().filter(|number: &f64| number.is_finite());
    number.map(Value::Number).ok_or_else(|| refuse(written, "a number such as 1.5"))
}

/// There are no escapes, so the text is all between the first quote and the last.
fn string(written: &str) -> Result<Value, String> {
    let text = written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let hides_comment = |text: &str| text.split('"').nth(1).is_some_and(|rest| rest.trim_start().starts_with('#'));
    let text = text.filter(|text| !hides_comment(text));
    text.map(Value::from).ok_or_else(|| refuse(written, "text in straight double quotes"))
}
