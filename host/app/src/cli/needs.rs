//! The files that each kind of file names, which the packer follows.

use std::collections::BTreeSet;
use std::path::Path;

use neap_core::assets::{Assets, file_of};
use neap_core::config::{self, Config};
use neap_core::located::{Located, Value};
use neap_core::sheet::{Sheet, SheetLoader};
use neap_core::vfs::Vfs;
use neap_core::{prefab, text};
use neap_data::table;
use neap_pack::build::Need;
use serde_json::Value as Json;

/// In a spec, text with one of these endings can only be meant as a path.
const ASSET_EXTENSIONS: [&str; 19] = [
    "flac", "glb", "gltf", "jpeg", "jpg", "json", "mp3", "oga", "ogg", "otf", "png", "tmj", "tmx", "toml", "ttc",
    "ttf", "wav", "webp", "wgsl",
];
/// The keys of a spec whose text is for people or for finding nodes.
const WORDS: [&str; 4] = ["text", "name", "mount", "tags"];

/// What the file at `path` names itself. An error begins with the path.
pub(super) fn of(path: &str, vfs: &Vfs, config: &Config) -> Result<Vec<Need>, String> {
    let read = || vfs.read(path).map_err(|error| error.to_string());
    match &*extension(path) {
        _ if path == config::FILE => Ok(config.window.icon.iter().map(certain).collect()),
        _ if path.ends_with(".prefab.toml") || path.ends_with(".scene.toml") => {
            let mut spec = Spec { vfs, needs: Vec::new() };
            spec.visit(&Located { line: 1, value: prefab::parse(path, &read()?)? }, "", false);
            Ok(spec.needs)
        }
        _ if path.ends_with(".tree.json") => {
            let mut needs = Vec::new();
            visit_tree(&parse_json(path, &read()?)?, &mut needs);
            Ok(needs)
        }
        "tmx" | "tmj" => of_tiled(path, &read()?, "map"),
        "tsx" | "tsj" => of_tiled(path, &read()?, "tileset"),
        "tx" | "tj" => of_tiled(path, &read()?, "template"),
        #[cfg(feature = "3d")]
        "gltf" | "glb" => {
            let named = neap_models::named_files(path, &read()?).map_err(|cause| format!("{path}: {cause}"))?;
            Ok(named.into_iter().map(certain).collect())
        }
        "json" => of_json(path, &read()?, vfs),
        "toml" => Ok(of_data(path, &read()?)),
        _ if table::is_table_file(path) => {
            let mut needs = of_data(path, &read()?);
            needs.push(possible(table::schema_file_for(path)));
            Ok(needs)
        }
        _ => Ok(Vec::new()),
    }
}

fn extension(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn certain(path: impl Into<String>) -> Need {
    Need { path: path.into(), line: None, is_certain: true }
}

fn possible(path: impl Into<String>) -> Need {
    Need { is_certain: false, ..certain(path) }
}

/// The values that look like paths in a table, a theme or a game's own data, and the tables that it refers to.
fn of_data(path: &str, bytes: &[u8]) -> Vec<Need> {
    let text = text::decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes));
    let values = text.split(['"', '\'', ',', ';', '|', '\t', '\n']).map(str::trim);
    let is_path = |value: &&str| value.rsplit_once('/').is_some_and(|(_, name)| name.contains('.'));
    let mut paths: BTreeSet<String> = values.filter(is_path).map(|value| file_of(value).into()).collect();
    let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
    for table in text.split("ref(").skip(1).filter_map(|rest| rest.split([')', ':']).next()) {
        paths.insert(if table.contains('/') { table.into() } else { format!("{folder}{table}") });
    }
    paths.into_iter().map(possible).collect()
}

fn parse_json(path: &str, bytes: &[u8]) -> Result<Json, String> {
    let text = text::decode(bytes).map_err(|error| format!("{path}: {error}"))?;
    serde_json::from_str(&text).map_err(|error| format!("{path}: {error}"))
}

/// A walk through a prefab or a scene. A component's values have no types, so text is judged by how it looks.
struct Spec<'a> {
    vfs: &'a Vfs,
    needs: Vec<Need>,
}

impl Spec<'_> {
    /// A list's items have the list's `key`.
    fn visit(&mut self, item: &Located, key: &str, is_override: bool) {
        let line = Some(item.line);
        match &item.value {
            Value::Text(module) if matches!(key, "module" | "components") && !is_override => {
                let stem = format!("scripts/{}", module.replace('.', "/"));
                let package = Some(format!("{stem}/init.lua")).filter(|path| self.vfs.exists(path) == Ok(true));
                self.needs.push(Need { line, ..certain(package.unwrap_or(stem + ".lua")) });
            }
            Value::Text(text) if text.contains(['.', '/']) && (is_override || !WORDS.contains(&key)) => {
                let path = file_of(text);
                let is_asset = ASSET_EXTENSIONS.contains(&&*extension(path));
                let is_certain = is_asset && (!is_override || path.starts_with("assets/"));
                self.needs.push(Need { path: path.into(), line, is_certain });
            }
            Value::List(items) => items.iter().for_each(|item| self.visit(item, key, is_override)),
            Value::Table(entries) => {
                entries.iter().for_each(|(key, entry)| self.visit(entry, key, is_override || key == "overrides"));
            }
            _ => {}
        }
    }
}

/// The subtrees, and any other text that is the path of a file, such as a leaf's parameter.
fn visit_tree(value: &Json, needs: &mut Vec<Need>) {
    match value {
        Json::String(text) if text.contains('.') => needs.push(possible(file_of(text))),
        Json::Array(items) => items.iter().for_each(|item| visit_tree(item, needs)),
        Json::Object(entries) => {
            let subtree = value["tree"].as_str().filter(|tree| value["type"] == "subtree" && tree.ends_with(".json"));
            needs.extend(subtree.map(certain));
            entries.values().for_each(|entry| visit_tree(entry, needs));
        }
        _ => {}
    }
}

fn of_tiled(path: &str, bytes: &[u8], kind: &str) -> Result<Vec<Need>, String> {
    let named = neap_maps::named_files(path, bytes, kind)?.into_iter();
    Ok(named.map(|file| Need { path: file.path, line: file.line, is_certain: file.is_required }).collect())
}

/// A sheet, one of Tiled's files, or a game's own data, which may be anything.
fn of_json(path: &str, bytes: &[u8], vfs: &Vfs) -> Result<Vec<Need>, String> {
    if Sheet::is_meant(bytes) {
        let mut assets = Assets::new(vfs.clone());
        assets.register(SheetLoader);
        let sheet = assets.load(path).and_then(|id| assets.get::<Sheet>(id));
        // One that Neap cannot read may be for a library of the game's own.
        return Ok(sheet.iter().map(|sheet| certain(sheet.image_path(path, vfs))).collect());
    }
    let value = parse_json(path, bytes).unwrap_or_default();
    match value["type"].as_str() {
        Some("tileset") if value["tilewidth"].is_number() => of_tiled(path, bytes, "tileset"),
        Some("template") if value["object"].is_object() => of_tiled(path, bytes, "template"),
        _ => Ok(of_data(path, bytes)),
    }
}
