//! Writing declarations as files for lua-language-server.

use std::fmt::Write as _;

use super::pages;
use crate::declare::annotations::{self, Class, Declarations, Function, Typed};
use crate::library;

fn header(module: &str) -> String {
    format!("---@meta {module}\n-- Generated from Neap's source; edits here are lost.\n")
}

/// What games see of one page. The name `_` keeps `require` from finding the file.
pub fn public(page: &Declarations) -> String {
    let mut text = header("_");
    for (name, alias) in &page.aliases {
        text.push('\n');
        write_doc(&mut text, alias.doc.lines());
        _ = writeln!(text, "---@alias {name} {}", alias.lua_type);
    }
    for (name, class) in &page.classes {
        match pages::is_module(name) {
            true => write_class(&mut text, name, class, "", name),
            false => write_class(&mut text, name, class, "local ", name.rsplit('.').next().unwrap_or(name)),
        }
    }
    text
}

/// What std-lua sees of `native.<module>`.
pub fn native(module: &str) -> String {
    let name = format!("native.{module}");
    let (mut text, mut found) = (header(&name), Declarations::default());
    annotations::scan(&library::source(&name).unwrap_or_default(), &mut found);
    write_class(&mut text, &name, &found.classes[&name], "local ", "native");
    let public_name = format!("neap.{module}");
    if let Some(public) = found.classes.get(&public_name) {
        write_class(&mut text, &public_name, public, "", "native.public");
    }
    text + "\nreturn native\n"
}

/// The `utf8` library, which the language server does not expect in LuaJIT.
pub fn utf8() -> String {
    let mut text = header("_") + "\n---Lua 5.4's `utf8` library.\nutf8 = {}\n";
    for paragraph in library::source("lib.utf8").unwrap_or_default().split("\n\n") {
        let declaration = paragraph.lines().find(|line| !line.starts_with("---")).unwrap_or_default();
        let comments: String = paragraph.split_inclusive('\n').take_while(|line| line.starts_with("---")).collect();
        if declaration.starts_with("function utf8.") {
            _ = writeln!(text, "\n{comments}{declaration} end");
        } else if declaration.starts_with("utf8.") {
            _ = writeln!(text, "\n{comments}{declaration}");
        }
    }
    text
}

fn write_doc<'a>(text: &mut String, lines: impl IntoIterator<Item = &'a str>) {
    lines.into_iter().for_each(|line| _ = writeln!(text, "---{line}"));
}

/// `variable` is the table that has the functions, and `keyword` goes before it.
fn write_class(text: &mut String, name: &str, class: &Class, keyword: &str, variable: &str) {
    text.push('\n');
    write_doc(text, class.doc.iter().map(String::as_str));
    let parents = if class.parents.is_empty() { String::new() } else { format!(": {}", class.parents.join(", ")) };
    _ = writeln!(text, "---@class {name}{parents}");
    class.fields.iter().for_each(|field| write_typed(text, "field", field));
    write_doc(text, class.tags.iter().map(String::as_str));
    if pages::is_module(name) || !class.functions.is_empty() {
        _ = writeln!(text, "{keyword}{variable} = {{}}");
    }
    class.functions.iter().for_each(|function| write_function(text, variable, function));
}

fn write_function(text: &mut String, table: &str, function: &Function) {
    text.push('\n');
    write_doc(text, function.doc.iter().chain(&function.tags).map(String::as_str));
    function.params.iter().for_each(|param| write_typed(text, "param", param));
    function.returns.iter().for_each(|result| write_typed(text, "return", result));
    let names: Vec<&str> = function.params.iter().map(|param| param.name.as_str()).collect();
    let separator = if function.is_method { ':' } else { '.' };
    _ = writeln!(text, "function {table}{separator}{}({}) end", function.name, names.join(", "));
}

fn write_typed(text: &mut String, tag: &str, typed: &Typed) {
    // A result's first word would be taken for its name, which is right only if there is no other.
    let mark = if tag == "return" && typed.doc.contains(' ') { "#" } else { "" };
    let words = [&typed.name, &typed.lua_type, mark, &typed.doc];
    _ = writeln!(text, "---@{tag} {}", words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "));
}
