//! Cuts a script into tokens. LuaJIT has already accepted the text, so nothing is validated here.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    /// A name or a keyword.
    Word,
    Number,
    String,
    Symbol,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a [u8],
    /// The offset of the first byte in the script.
    pub start: usize,
    pub line: u32,
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

pub fn tokenize(source: &[u8]) -> Vec<Token<'_>> {
    let mut at = if source.starts_with(b"\xef\xbb\xbf") { 3 } else { 0 };
    if source.get(at) == Some(&b'#') {
        at += line_length(&source[at..]);
    }
    let (mut tokens, mut line) = (Vec::with_capacity(source.len() / 5), 1);
    while at < source.len() {
        let (kind, length) = scan(&source[at..]);
        let text = &source[at..source.len().min(at + length)];
        if let Some(kind) = kind {
            tokens.push(Token { kind, text, start: at, line });
        }
        if matches!(kind, None | Some(Kind::String)) {
            line += count_lines(text);
        }
        at += length;
    }
    tokens
}

/// The kind and length of what `rest` starts with. Blanks and comments have no kind.
fn scan(rest: &[u8]) -> (Option<Kind>, usize) {
    let symbol = |length| (Some(Kind::Symbol), length);
    match rest {
        [b' ' | b'\t'..=b'\r', ..] => (None, run_length(rest, |byte| matches!(byte, b' ' | b'\t'..=b'\r'))),
        [b'-', b'-', comment @ ..] => (None, 2 + long_bracket_length(comment).unwrap_or_else(|| line_length(comment))),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Some(Kind::Number), number_length(rest)),
        [first, ..] if is_word_byte(*first) => (Some(Kind::Word), run_length(rest, is_word_byte)),
        [b'"' | b'\'', ..] => (Some(Kind::String), quoted_length(rest)),
        [b'[', ..] => long_bracket_length(rest).map_or(symbol(1), |length| (Some(Kind::String), length)),
        [b'.', b'.', b'.', ..] | [b'~', b'>', b'>', ..] => symbol(3),
        [b'=' | b'<' | b'>' | b'~' | b'!', b'=', ..] | [b'-', b'>', ..] | [b'?', b'.', ..] => symbol(2),
        [first @ (b'.' | b':' | b'<' | b'>' | b'?' | b'&' | b'|'), second, ..] if first == second => symbol(2),
        _ => symbol(1),
    }
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte >= 0x80
}

fn run_length(text: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    text.iter().position(|&byte| !belongs(byte)).unwrap_or(text.len())
}

fn line_length(text: &[u8]) -> usize {
    run_length(text, |byte| byte != b'\n' && byte != b'\r')
}

fn number_length(text: &[u8]) -> usize {
    let exponent = if matches!(text, [b'0', b'x' | b'X', ..]) { b'p' } else { b'e' };
    let continues = |pair: &[u8]| {
        is_word_byte(pair[1]) || pair[1] == b'.' || (matches!(pair[1], b'+' | b'-') && pair[0] | 0x20 == exponent)
    };
    1 + text.windows(2).take_while(|pair| continues(pair)).count()
}

fn quoted_length(text: &[u8]) -> usize {
    let mut at = 1;
    while at < text.len() && text[at] != text[0] {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    at + 1
}

/// The length of the `[==[ ... ]==]` that `text` starts with, if it does.
fn long_bracket_length(text: &[u8]) -> Option<usize> {
    let level = run_length(text.strip_prefix(b"[")?, |byte| byte == b'=');
    if text.get(level + 1) != Some(&b'[') {
        return None;
    }
    let closes = |at: &usize| {
        text[*at] == b']'
            && run_length(&text[at + 1..], |byte| byte == b'=') == level
            && text.get(at + level + 1) == Some(&b']')
    };
    Some((level + 2..text.len()).find(closes).map_or(text.len(), |at| at + level + 2))
}

/// Counts as LuaJIT does: CR LF and LF CR are one line end each.
fn count_lines(text: &[u8]) -> u32 {
    let (mut lines, mut unpaired) = (0, None);
    for &byte in text {
        let is_line_end = byte == b'\n' || byte == b'\r';
        let starts_one = is_line_end && unpaired.is_none_or(|first| first == byte);
        lines += u32::from(starts_one);
        unpaired = starts_one.then_some(byte);
    }
    lines
}
