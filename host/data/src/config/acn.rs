//! ACN: `@Name` opens a node, `-key:v1,v2` gives it an attribute, and `$end` closes it.

use super::Mistake;
use super::lines::{self, is_blank, quote};
use crate::value::{MAX_DEPTH, Value};

/// Each level takes two tables, the node and its children, and the file and an attribute's values take four more.
const MAX_LEVELS: usize = (MAX_DEPTH - 4) / 2;

#[derive(Default)]
struct Node<'a> {
    name: &'a str,
    line: usize,
    attributes: Vec<Value>,
    children: Vec<Value>,
}

impl Node<'_> {
    fn close(self) -> Value {
        let (attributes, children) = (Value::List(self.attributes), Value::List(self.children));
        Value::record([("attributes", attributes), ("children", children), ("name", self.name.into())])
    }
}

/// The file is itself a node, whose name is empty.
pub(super) fn read(text: &str) -> Result<Value, Mistake> {
    let (mut node, mut outer) = (Node::default(), Vec::new());
    lines::each(text, |number, line| {
        let bare = line.split('#').next().unwrap_or_default().trim_matches(is_blank);
        if let Some(rest) = line.strip_prefix('-') {
            node.attributes.push(attribute(rest)?);
        } else if let Some(name) = bare.strip_prefix('@').map(|name| name.trim_matches(is_blank)) {
            if name.is_empty() {
                return Err("'@' needs the node's name after it".into());
            } else if outer.len() == MAX_LEVELS {
                return Err(format!("nodes nest at most {MAX_LEVELS} deep"));
            }
            outer.push(std::mem::replace(&mut node, Node { name, line: number, ..Node::default() }));
        } else if bare.eq_ignore_ascii_case("$end") {
            let parent = outer.pop().ok_or("'$end' closes no node")?;
            let closed = std::mem::replace(&mut node, parent).close();
            node.children.push(closed);
        } else {
            return Err(format!("{} is none of '@Name', '-key:values' and '$end'", quote(line)));
        }
        Ok(())
    })?;
    if !outer.is_empty() {
        return Err(Mistake::at(node.line, format!("the node {} has no '$end'", quote(node.name))));
    }
    Ok(node.close())
}

/// What follows the `-`.
fn attribute(line: &str) -> Result<Value, String> {
    let (key, rest) = line.split_at(line.find([':', '#']).unwrap_or(line.len()));
    let key = key.trim_matches(is_blank);
    match rest.strip_prefix(':') {
        Some(rest) if !key.is_empty() => {
            Ok(Value::record([("key", key.into()), ("values", Value::List(values(rest)?))]))
        }
        _ => Err(format!("{} needs a key and a ':' before its values", quote(&format!("-{line}")))),
    }
}

fn values(written: &str) -> Result<Vec<Value>, String> {
    let (mut values, mut value) = (Vec::new(), String::new());
    let (mut is_quoted, mut has_any) = (false, false);
    for (offset, character) in written.char_indices() {
        match character {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => value.push(character),
            '#' if value.is_empty()
                && !written[..offset].trim_end().ends_with('"')
                && written[offset + 1..].starts_with(|next| !is_blank(next)) =>
            {
                return Err(format!(
                    "{} would be a comment; put a value with '#' in quotes",
                    quote(&written[offset..])
                ));
            }
            '#' => break,
            '“' | '”' => return Err(format!("{character} is a curly quote; type a straight one")),
            ',' => values.push(Value::Text(std::mem::take(&mut value).into())),
            _ if is_blank(character) => continue,
            _ => value.push(character),
        }
        has_any = true;
    }
    if is_quoted {
        return Err("a quote is not closed".into());
    }
    values.extend(has_any.then(|| Value::Text(value.into())));
    Ok(values)
}
