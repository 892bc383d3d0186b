//! What Snow RV and ACN share: both say one thing to a line.

use neap_core::text;

use super::Mistake;
use crate::value::shorten;

/// Hands `read` each line that is neither empty nor a comment, trimmed, with its number.
pub(super) fn each<'a>(
    text: &'a str,
    mut read: impl FnMut(usize, &'a str) -> Result<(), String>,
) -> Result<(), Mistake> {
    for (number, whole) in (1..).zip(text.lines()) {
        let line = whole.trim_matches(is_blank);
        if !line.is_empty() && !line.starts_with('#') {
            read(number, line).map_err(|why| Mistake::at(number, why))?;
        }
    }
    Ok(())
}

/// Whether a character shows as a space or as nothing.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || text::is_invisible(character)
}

/// A part of a line as a message shows it.
pub(super) fn quote(part: &str) -> String {
    let show = |mark: char| match mark.is_control() || text::is_invisible(mark) {
        true => mark.escape_default().to_string(),
        false => mark.to_string(),
    };
    format!("'{}'", shorten(part).chars().map(show).collect::<String>())
}
