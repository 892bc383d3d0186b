//! The names that a module may use. They are written into Lua source, so nothing else gets there.

use std::collections::BTreeSet;

const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in", "local", "nil",
    "not", "or", "repeat", "return", "then", "true", "until", "while",
];

fn is_word(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

fn check_each<'a>(what: &str, names: impl IntoIterator<Item = &'a str>, fits: fn(&str) -> bool) -> Result<(), String> {
    let mut seen = BTreeSet::new();
    names.into_iter().try_for_each(|name| match (fits(name), seen.insert(name)) {
        (false, _) => Err(format!("{name:?} cannot be the name of a {what} in Lua")),
        (_, false) => Err(format!("the {what} '{name}' is declared twice")),
        _ => Ok(()),
    })
}

/// Fails unless all are different, and each could be the name of a Lua variable.
pub(super) fn check<'a>(what: &str, names: impl IntoIterator<Item = &'a str>) -> Result<(), String> {
    check_each(what, names, |name| is_word(name) && !KEYWORDS.contains(&name))
}

pub(super) fn check_record<'a>(name: &str, fields: impl IntoIterator<Item = &'a str>) -> Result<(), String> {
    if !(is_word(name) && name.starts_with(char::is_uppercase)) {
        return Err(format!("a record's name is one word that begins with a capital letter, not {name:?}"));
    }
    check_each("field", fields, is_word)
}

pub(super) fn check_words(words: &[String]) -> Result<(), String> {
    let fits = |word: &&String| word.chars().all(|letter| letter.is_alphanumeric() || " _-.:/+".contains(letter));
    match words.iter().find(|word| !fits(word)) {
        Some(word) => Err(format!("a word has only letters, digits, spaces and any of _-.:/+, unlike {word:?}")),
        None if words.is_empty() => Err("a type has one word at least".into()),
        None => Ok(()),
    }
}
