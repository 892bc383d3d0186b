//! A file's JSON, and the other files that it names.

use gltf::json;
use neap_core::text;
use percent_encoding::percent_decode_str;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{Outcome, at};

/// The extensions that a file may require.
const SUPPORTED: [&str; 5] = [
    "EXT_texture_webp",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];
const GLB_HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;

/// The lists of a file. Nothing in them has been checked but its type.
pub struct Document {
    /// For what the types leave out.
    pub raw: Value,
    pub accessors: Vec<json::Accessor>,
    pub animations: Vec<json::Animation>,
    pub buffers: Vec<json::Buffer>,
    pub views: Vec<json::buffer::View>,
    pub images: Vec<json::Image>,
    pub materials: Vec<json::Material>,
    pub meshes: Vec<json::Mesh>,
    pub nodes: Vec<json::Node>,
    pub samplers: Vec<json::texture::Sampler>,
    pub scenes: Vec<json::Scene>,
    pub skins: Vec<json::Skin>,
    pub textures: Vec<json::Texture>,
}

impl Document {
    /// Also gives the binary chunk, if the file has one.
    pub fn parse(bytes: &[u8]) -> Outcome<(Document, Option<&[u8]>)> {
        let (mut raw, binary) = split(bytes)?;
        check_demands(&raw)?;
        // The types refuse what glTF allows: an index of 1.0, an empty scene, and an extension's channel with no node.
        make_whole(&mut raw);
        for scene in items_mut(&mut raw, "scenes").filter_map(Value::as_object_mut) {
            scene.entry("nodes").or_insert(Value::Array(Vec::new()));
        }
        for channels in items_mut(&mut raw, "animations").filter_map(|clip| clip.get_mut("channels")?.as_array_mut()) {
            channels.retain(|channel| !(channel["target"].is_object() && channel["target"]["node"].is_null()));
        }
        let document = Document {
            accessors: list(&raw, "accessors")?,
            animations: list(&raw, "animations")?,
            buffers: list(&raw, "buffers")?,
            views: list(&raw, "bufferViews")?,
            images: list(&raw, "images")?,
            materials: list(&raw, "materials")?,
            meshes: list(&raw, "meshes")?,
            nodes: list(&raw, "nodes")?,
            samplers: list(&raw, "samplers")?,
            scenes: list(&raw, "scenes")?,
            skins: list(&raw, "skins")?,
            textures: list(&raw, "textures")?,
            raw,
        };
        Ok((document, binary))
    }
}

fn make_whole(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(make_whole),
        Value::Object(fields) => fields.values_mut().for_each(make_whole),
        _ => {
            if let Some(number) = value.as_f64().filter(|&number| number == f64::from(number as u32)) {
                *value = (number as u32).into();
            }
        }
    }
}

fn items_mut<'a>(raw: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    raw.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}

pub fn typed<T: DeserializeOwned>(value: &Value) -> Outcome<T> {
    T::deserialize(value).map_err(|error| error.to_string())
}

fn list<T: DeserializeOwned>(raw: &Value, key: &str) -> Outcome<Vec<T>> {
    match &raw[key] {
        Value::Null => Ok(Vec::new()),
        Value::Array(items) => (0..).zip(items).map(|(index, item)| typed(item).map_err(at(key, index))).collect(),
        _ => Err(format!("'{key}' is not a list")),
    }
}

fn check_demands(raw: &Value) -> Outcome<()> {
    let asset = &raw["asset"];
    let Some(version) = asset["version"].as_str() else {
        return Err("it is JSON but not glTF: it has no 'asset' with a 'version'".into());
    };
    let least = asset["minVersion"].as_str().unwrap_or("2.0");
    if version.split('.').next() != Some("2") {
        return Err(format!("it is glTF {}; export it as glTF 2.0", version.escape_debug()));
    } else if least != "2.0" {
        return Err(format!("it needs glTF {}, and Neap reads 2.0", least.escape_debug()));
    }
    let required: Vec<String> = list(raw, "extensionsRequired")?;
    let Some(name) = required.iter().find(|name| !SUPPORTED.contains(&name.as_str())) else { return Ok(()) };
    let advice = match name.as_str() {
        "KHR_draco_mesh_compression" | "EXT_meshopt_compression" | "KHR_meshopt_compression" => "without compression",
        "KHR_texture_basisu" | "EXT_texture_avif" => "with PNG, JPEG or WebP images",
        "KHR_lights_punctual" => "without lights",
        "KHR_materials_pbrSpecularGlossiness" => "with metallic-roughness materials",
        _ => "without that",
    };
    Err(format!("it requires the extension {}, which Neap lacks; export it {advice}", name.escape_debug()))
}

/// The JSON and the binary chunk. The contents decide which form a file has, since files get renamed.
fn split(bytes: &[u8]) -> Outcome<(Value, Option<&[u8]>)> {
    let (json, binary) = if bytes.starts_with(b"glTF") { chunks(bytes)? } else { (bytes, None) };
    if json.is_empty() {
        return Err("the file is empty".into());
    } else if json.starts_with(b"version https://git-lfs") {
        return Err("it is a Git LFS pointer; run `git lfs pull` to get the model".into());
    }
    let is_json = json.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'{');
    let text = match text::decode(json) {
        Ok(text) => text,
        Err(error) if is_json => return Err(error.to_string()),
        Err(_) => return Err("it is not a glTF file".into()),
    };
    // Some exporters pad the chunk with zeros.
    let value = serde_json::from_str(text.trim_end_matches('\0')).map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).filter(|_| error.column() > 0).unwrap_or_default();
        let culprit = line.get(error.column().saturating_sub(1)..).and_then(|rest| rest.chars().next());
        match culprit.filter(|&character| text::is_invisible(character)) {
            Some(character) => format!("line {} has the invisible character U+{:04X}", error.line(), character as u32),
            None if is_json => format!("its JSON is damaged: {error}"),
            None => "it is not a glTF file".into(),
        }
    })?;
    Ok((value, binary))
}

fn chunks(bytes: &[u8]) -> Outcome<(&[u8], Option<&[u8]>)> {
    let cut_short = || "the file is cut short".to_owned();
    let word = |offset: usize| bytes.get(offset..).and_then(|rest| rest.first_chunk::<4>()).ok_or_else(cut_short);
    let number = |offset| word(offset).map(|word| u32::from_le_bytes(*word) as usize);
    let chunk = |offset: usize| -> Outcome<_> {
        let (length, kind) = (number(offset)?, word(offset + 4)?);
        Ok((kind, bytes[offset + CHUNK_HEADER_BYTES..].get(..length).ok_or_else(cut_short)?))
    };
    if number(4)? != 2 {
        return Err(format!("it is binary glTF of version {}; export it as glTF 2.0", number(4)?));
    }
    let (kind, json) = chunk(GLB_HEADER_BYTES)?;
    if kind != b"JSON" {
        return Err("its first chunk is not the JSON".into());
    }
    let next = GLB_HEADER_BYTES + CHUNK_HEADER_BYTES + json.len();
    let second = if next < number(8)? { Some(chunk(next)?) } else { None };
    Ok((json, second.filter(|(kind, _)| *kind == b"BIN\0").map(|(_, binary)| binary)))
}

/// The path of what the file at `path` calls `uri`. It may lead out of the game, which reading refuses.
pub fn resolve(path: &str, uri: &str) -> String {
    let relative = percent_decode_str(uri).decode_utf8_lossy();
    let mut names: Vec<&str> = path.split('/').collect();
    names.pop();
    for name in relative.split(['/', '\\']).filter(|&name| name != ".") {
        if name != ".." || names.pop_if(|last| *last != "..").is_none() {
            names.push(name);
        }
    }
    names.join("/")
}

/// The buffers and the images that the model at `path` does not hold itself.
pub fn named_files(path: &str, bytes: &[u8]) -> Result<Vec<String>, String> {
    let (raw, _) = split(bytes)?;
    let items = ["buffers", "images"].into_iter().filter_map(|key| raw[key].as_array()).flatten();
    let uris = items.filter_map(|item| item["uri"].as_str()).filter(|uri| !uri.starts_with("data:"));
    Ok(uris.map(|uri| resolve(path, uri)).collect())
}
