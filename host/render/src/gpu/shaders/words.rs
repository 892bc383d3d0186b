//! The little that is read from WGSL text without parsing it.

use super::Mistake;

/// `text` with the same lines, and spaces in place of comments.
pub fn without_comments(text: &str) -> Result<String, Mistake> {
    let (mut code, mut rest, mut open) = (String::new(), text, Vec::new());
    while let Some(character) = rest.chars().next() {
        let skipped = if rest.starts_with("/*") {
            open.push(text.len() - rest.len());
            2
        } else if rest.starts_with("*/") && open.pop().is_some() {
            2
        } else if rest.starts_with("//") && open.is_empty() {
            rest.find('\n').unwrap_or(rest.len())
        } else {
            0
        };
        let is_kept = skipped == 0 && (open.is_empty() || character == '\n');
        code.push(if is_kept { character } else { ' ' });
        rest = &rest[skipped.max(character.len_utf8())..];
    }
    open.first().map_or(Ok(code), |&start| Err(Mistake::at(text, start, "this comment has no end")))
}

/// Each name, keyword or number, with its offset.
pub fn words(code: &str) -> impl Iterator<Item = (usize, &str)> {
    let words = code.split(|character: char| !character.is_alphanumeric() && character != '_');
    words.filter(|word| !word.is_empty()).map(|word| (word.as_ptr().addr() - code.as_ptr().addr(), word))
}

/// The names that are declared outside all braces, with their offsets.
pub fn declared(code: &str) -> Vec<(usize, &str)> {
    const SPACES: [&str; 2] = ["uniform", "private"];
    let (mut names, mut depth, mut last) = (Vec::new(), 0, (0, ""));
    for (offset, word) in words(code) {
        let between = &code[last.0..offset];
        depth += between.matches('{').count() as isize - between.matches('}').count() as isize;
        let is_named = ["fn", "const", "struct", "alias", "var"].contains(&last.1) || SPACES.contains(&last.1);
        if depth == 0 && is_named && !SPACES.contains(&word) {
            names.push((offset, word));
        }
        last = (offset, word);
    }
    names
}
