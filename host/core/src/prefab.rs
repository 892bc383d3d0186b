//! Prefab and scene files as assets. Scripts judge what one says; here it is only parsed, and the assets that it
//! names are found.

use std::collections::BTreeSet;
use std::sync::Mutex;

use crate::assets::{self, Decoded, Loader, Sources};
use crate::located::{self, Value};
use crate::text;

/// The kind of such an asset.
pub const KIND: &str = "prefab";
const MAX_BYTES: usize = 16 << 20;

/// The table in the file at `path`, or what is wrong with it, behind the path and the line.
pub fn parse(path: &str, bytes: &[u8]) -> Result<Value, String> {
    if bytes.len() > MAX_BYTES {
        return Err(format!("{path}: a prefab or scene file has at most {MAX_BYTES} bytes"));
    }
    let text = text::decode(bytes).map_err(|error| format!("{path}: {error}"))?;
    located::parse(&text).map_err(|mistake| format!("{path}:{mistake}"))
}

/// The asset's data: what [`parse`] gave, until the scripts take it to keep in their own form.
pub struct Prefab(Mutex<Option<Result<Value, String>>>);

impl Prefab {
    /// None after the first call.
    pub fn take(&self) -> Option<Result<Value, String>> {
        self.0.lock().ok()?.take()
    }
}

/// Reads `.prefab.toml` and `.scene.toml` files. Every string that is the path of an asset counts as a need, since the
/// values of components have no types to tell by. A scene among those values does not: it is where an exit leads, and
/// the first level would bring the whole game with it.
pub struct PrefabLoader;

impl Loader for PrefabLoader {
    fn kind(&self) -> &'static str {
        KIND
    }

    fn extensions(&self) -> &[&'static str] {
        &["prefab.toml", "scene.toml"]
    }

    fn decode(&self, _: Vec<u8>) -> Result<Decoded, String> {
        Err("a prefab cannot be read apart from the files that it names".into())
    }

    fn decode_with(&self, bytes: Vec<u8>, sources: &mut Sources) -> Result<Decoded, String> {
        let (parsed, mut texts) = (parse(sources.path(), &bytes), BTreeSet::new());
        parsed.iter().for_each(|root| gather_texts(root, false, &mut texts));
        for text in texts {
            if text.contains('.') && sources.vfs().exists(assets::file_of(text)).unwrap_or(false) {
                sources.need(text);
            }
        }
        Ok(Decoded::new(Prefab(Mutex::new(Some(parsed))), bytes.len()))
    }
}

fn gather_texts<'a>(value: &'a Value, is_override: bool, texts: &mut BTreeSet<&'a str>) {
    match value {
        Value::Text(text) if is_override && text.ends_with(".scene.toml") => {}
        Value::Text(text) => _ = texts.insert(text),
        Value::List(items) => items.iter().for_each(|item| gather_texts(&item.value, is_override, texts)),
        Value::Table(entries) => {
            entries
                .iter()
                .for_each(|(key, entry)| gather_texts(&entry.value, is_override || key == "overrides", texts));
        }
        Value::Boolean(_) | Value::Number(_) => {}
    }
}
