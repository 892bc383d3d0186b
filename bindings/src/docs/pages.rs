//! Sorting the public declarations into pages.
//!
//! A module has a page, and so has a class of objects with methods. A type that only one of those
//! pages leads to is on that page, as a function's options are. Of the rest, a class with a description
//! has its own page, and the others share one.

use std::collections::{BTreeMap, BTreeSet};

use crate::declare::annotations::{Declarations, Typed};
use crate::library;

/// The page of the aliases and options that several pages use.
pub const SHARED: &str = "types";

/// By name.
pub type Pages = BTreeMap<String, Declarations>;

pub fn all() -> Pages {
    let mut all = library::declarations();
    all.classes.retain(|name, _| name.starts_with("neap"));

    let mut users: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
    for start in all.classes.keys().filter(|name| leads_a_page(&all, name)) {
        let mut waiting = mentioned_by(&all, start);
        while let Some(name) = waiting.pop() {
            if !leads_a_page(&all, name) && users.entry(name).or_default().insert(own_page(start)) {
                waiting.extend(mentioned_by(&all, name));
            }
        }
    }
    let home = |name: &str| match users.get(name).map(Vec::from_iter).as_deref() {
        Some([only]) => only.to_string(),
        _ if leads_a_page(&all, name) || all.classes.get(name).is_some_and(|class| !class.doc.is_empty()) => {
            own_page(name)
        }
        _ => SHARED.into(),
    };

    let mut pages = Pages::new();
    for (name, class) in &all.classes {
        pages.entry(home(name)).or_default().classes.insert(name.clone(), class.clone());
    }
    for (name, alias) in &all.aliases {
        pages.entry(home(name)).or_default().aliases.insert(name.clone(), alias.clone());
    }
    pages
}

fn leads_a_page(all: &Declarations, name: &str) -> bool {
    all.classes.get(name).is_some_and(|class| {
        is_module(name) || !class.functions.is_empty() || class.parents.iter().any(|parent| leads_a_page(all, parent))
    })
}

/// `scene` for `neap.scene`, and `quit-request` for `neap.QuitRequest`.
fn own_page(name: &str) -> String {
    let mut page = String::new();
    for letter in name.split('.').nth(1).unwrap_or(name).chars() {
        page.extend((letter.is_uppercase() && !page.is_empty()).then_some('-'));
        page.extend(letter.to_lowercase());
    }
    page
}

/// The declared types that appear in the declaration of `name`.
fn mentioned_by<'a>(all: &'a Declarations, name: &str) -> Vec<&'a str> {
    let (mut typed, mut texts): (Vec<&Typed>, Vec<&String>) = (all.alias(name).into_iter().collect(), Vec::new());
    if let Some(class) = all.classes.get(name) {
        typed.extend(&class.fields);
        texts.extend(class.parents.iter().chain(&class.tags));
        for function in &class.functions {
            typed.extend(function.params.iter().chain(&function.returns));
            texts.extend(&function.tags);
        }
    }
    texts.extend(typed.iter().map(|typed| &typed.lua_type));
    texts.into_iter().flat_map(|text| pieces(text)).filter(|piece| all.has_type(piece)).collect()
}

/// Whether a type's name is also the path to a table, as `neap.scene` is and `neap.Node` is not.
pub fn is_module(name: &str) -> bool {
    !name.contains(char::is_uppercase)
}

/// `lua_type` in pieces, each a name such as `neap.Node` or what lies between two names.
pub fn pieces(lua_type: &str) -> impl Iterator<Item = &str> {
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"._".contains(byte);
    let mut rest = lua_type;
    lua_type.as_bytes().chunk_by(move |a, b| is_name(a) == is_name(b)).map(move |chunk| {
        let piece;
        (piece, rest) = rest.split_at(chunk.len());
        piece
    })
}
