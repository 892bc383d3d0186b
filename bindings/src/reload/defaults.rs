//! Reading the names of a component's defaults from its module, without running it.

use super::tokens::{Kind, tokenize};

/// The names in `local X = neap.component("X", { ... })`, for a script that ends with `return X`. None for a
/// script of any other form, about which only running it can tell.
pub(crate) fn declared_defaults(source: &str) -> Option<Vec<String>> {
    let tokens = tokenize(source.as_bytes());
    let texts: Vec<&[u8]> = tokens.iter().map(|token| token.text).collect();
    let [.., b"return", name] = texts[..] else { return None };
    let head: [&[u8]; 7] = [b"local", name, b"=", b"neap", b".", b"component", b"("];
    let mut starts = texts.windows(head.len()).enumerate().filter(|(_, window)| *window == head);
    let at = starts.next().filter(|_| starts.next().is_none())?.0 + head.len();
    match (tokens.get(at)?.kind, &texts[at + 1..]) {
        (Kind::String, [b")", ..]) => Some(Vec::new()),
        (Kind::String, [b",", table @ ..]) if table.first() == Some(&&b"{"[..]) => keys_of(table),
        _ => None,
    }
}

/// The keys of the constructor that `texts` begin with, if all are plain names.
fn keys_of(texts: &[&[u8]]) -> Option<Vec<String>> {
    let (mut keys, mut depth) = (Vec::new(), 0);
    for at in 0..texts.len() {
        match texts[at] {
            b"{" | b"(" | b"[" => depth += 1,
            b"}" | b")" | b"]" => depth -= 1,
            _ => {}
        }
        match (depth, &texts[at..]) {
            (0, _) => return Some(keys),
            (1, [b"{" | b"," | b";", b"[", ..]) => return None,
            (1, [b"{" | b"," | b";", key, b"=", ..]) => keys.push(String::from_utf8_lossy(key).into_owned()),
            _ => {}
        }
    }
    None
}
