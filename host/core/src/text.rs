//! Turning the bytes of a file that a person saved into text.

use std::borrow::Cow;

/// The bytes are neither UTF-8 nor UTF-16 with a byte order mark.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("line {line} is not valid Unicode; save the file as UTF-8")]
pub struct NotUnicode {
    /// The first bad line, counted from 1.
    pub line: usize,
}

/// Decodes UTF-8, or whichever Unicode encoding a byte order mark names.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, NotUnicode> {
    decode_as(bytes, encoding_rs::UTF_8)
}

/// Decodes `encoding`, or whichever Unicode encoding a byte order mark names.
pub fn decode_as<'a>(bytes: &'a [u8], encoding: &'static encoding_rs::Encoding) -> Result<Cow<'a, str>, NotUnicode> {
    match encoding.decode(bytes) {
        (text, _, false) => Ok(text),
        (text, _, true) => {
            let valid = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            Err(NotUnicode { line: valid.matches('\n').count() + 1 })
        }
    }
}

/// The spaces and marks that come along with text pasted from a web page or a chat, and that look
/// like a plain space or like nothing.
pub fn is_invisible(character: char) -> bool {
    !character.is_ascii() && character.is_whitespace()
        || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// What to say of a `line` that does not read, if it has an invisible character.
pub fn blame_invisible(line: &str) -> Option<String> {
    let (column, character) = line.chars().enumerate().find(|&(_, character)| is_invisible(character))?;
    Some(format!("column {} has the invisible character U+{:04X}; type the line again", column + 1, character as u32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn byte_order_marks_are_followed_and_dropped() {
        assert_eq!(decode(b"\xEF\xBB\xBFa").unwrap(), "a");
        assert_eq!(decode(b"\xFF\xFEa\0\xE9\0").unwrap(), "aé");
    }

    #[test]
    fn other_encodings_name_their_first_bad_line() {
        assert_eq!(decode(b"a\ncaf\xE9\n"), Err(NotUnicode { line: 2 }));
    }
}
