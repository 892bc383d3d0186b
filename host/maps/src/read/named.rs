//! The files that one of Tiled's files names, for the packer.

use super::element::{Element, File, Outcome};

/// A tileset, a template, an image, or the value of a property of the type file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NamedFile {
    /// In the game.
    pub path: String,
    /// From 1. JSON's are not known.
    pub line: Option<usize>,
    /// False for a property, since the map loads without that file.
    pub is_required: bool,
}

/// What the file at `path` names itself, and not through another. `kind` is `"map"`, `"tileset"` or `"template"`.
pub fn named_files(path: &str, bytes: &[u8], kind: &str) -> Result<Vec<NamedFile>, String> {
    let mut named = Vec::new();
    gather(&Element::parse(File { path: path.into(), is_map: false }, bytes, kind)?, &mut named)?;
    Ok(named)
}

fn gather(element: &Element, named: &mut Vec<NamedFile>) -> Outcome {
    let line = Some(element.line).filter(|&line| line > 0);
    let attribute = match &*element.name {
        "tileset" | "image" => Some("source"),
        "object" => Some("template"),
        _ => None,
    };
    let is_given = |name: &&str| element.get(name).is_some_and(|path| !path.is_empty() && !path.starts_with("data:"));
    if let Some(attribute) = attribute.filter(is_given) {
        named.push(NamedFile { path: element.path(attribute)?, line, is_required: true });
    } else if matches!(&*element.name, "property" | "item") && element.get("type") == Some("file") {
        let path = element.get("value").and_then(|value| element.resolve(value));
        named.extend(path.map(|path| NamedFile { path, line, is_required: false }));
    }
    element.children.iter().try_for_each(|child| gather(child, named))
}
