//! From a glTF 2.0 file to a model.
//!
//! The gltf crate gives only the types of the JSON. Its own checks and readers trust some indices and sizes, and panic,
//! so every lookup here goes through [`item`] and every read through `data.rs`. Only what the scene shows is read, each
//! thing once. An error names its place as the file does, such as `meshes[2].primitives[0]`.

mod clips;
mod data;
mod document;
mod finishes;
mod meshes;
mod tree;

use gltf::json::Index;
use gltf::json::validation::Checked;
use neap_core::assets::{Decoded, Loader, Sources};
use neap_core::space::model::{KIND, Model, Piece};
use rustc_hash::FxHashMap;

use crate::Poser;
use data::Data;
use document::Document;
pub use document::named_files;
use finishes::Finishes;

/// The most meshes that one model draws, counting each of a mesh's primitives on each node that has it.
const MAX_PIECES: usize = 1 << 16;
/// The most vertices that one model draws, and the most triangles.
pub(crate) const MAX_DRAWN: usize = 1 << 24;
const EXTENSIONS: [&str; 2] = ["glb", "gltf"];

type Outcome<T> = Result<T, String>;

/// Whether `path` ends like a model's file.
pub fn is_model_file(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| EXTENSIONS.contains(&&*extension.to_ascii_lowercase()))
}

/// Reads `.gltf` and `.glb` files.
pub struct ModelLoader;

impl Loader for ModelLoader {
    fn kind(&self) -> &'static str {
        KIND
    }

    fn extensions(&self) -> &[&'static str] {
        &EXTENSIONS
    }

    fn decode(&self, _: Vec<u8>) -> Outcome<Decoded> {
        Err("a model is read together with the files that it names".into())
    }

    fn decode_with(&self, bytes: Vec<u8>, sources: &mut Sources) -> Outcome<Decoded> {
        let (document, binary) = Document::parse(&bytes)?;
        let mut data = Data::new(&document, binary, sources);
        let model = read(&document, &mut data)?;
        let pixels: usize = model.images.iter().map(|image| image.rgba.len()).sum();
        Ok(Decoded::new(model, data.spent() + pixels))
    }
}

fn read(document: &Document, data: &mut Data) -> Outcome<Model> {
    let mut model = Model::default();
    let tree = tree::read(document, &mut model)?;
    let mut finishes = Finishes::default();
    let (mut meshes, mut skins) = (FxHashMap::default(), FxHashMap::default());
    let (mut vertices, mut triangles) = (0, 0);
    for &index in &tree.shown {
        let (node, bone) = (&document.nodes[index], tree.bone_of[index]);
        let Some(mesh) = node.mesh else { continue };
        let primitives: &Vec<_> = once(&mut meshes, mesh.value(), || {
            item(&document.meshes, mesh, "mesh").map_err(at("nodes", index))?;
            meshes::read(document, mesh.value(), data, &mut finishes, &mut model)
        })?;
        let skin = node.skin.map(|skin| {
            item(&document.skins, skin, "skin").map_err(at("nodes", index))?;
            let read = || tree.read_skin(document, skin.value(), data, &mut model).map_err(at("skins", skin.value()));
            once(&mut skins, skin.value(), read).copied()
        });
        let skin = skin.transpose()?;
        for primitive in primitives {
            let skin = skin.filter(|_| primitive.joint_count > 0);
            if let Some(count) = skin.map(|skin| model.skins[skin].joints.len())
                && count < primitive.joint_count
            {
                let last = primitive.joint_count - 1;
                return Err(format!("nodes[{index}]: its mesh uses joint {last}, and its skin has {count}"));
            }
            vertices += model.meshes[primitive.mesh].positions.len();
            triangles += model.meshes[primitive.mesh].indices.len() / 3;
            model.pieces.push(Piece { bone, mesh: primitive.mesh, finish: primitive.finish, skin });
        }
        if model.pieces.len() > MAX_PIECES {
            return Err(format!("it draws more than {MAX_PIECES} meshes, which is the limit"));
        }
        if vertices.max(triangles) > MAX_DRAWN {
            return Err(format!("it draws more than {MAX_DRAWN} vertices or triangles, which is the limit"));
        }
        let count = primitives.first().map_or(0, |primitive| model.meshes[primitive.mesh].morphs.len());
        tree::read_weights(document, index, count, bone, &mut model).map_err(at("nodes", index))?;
    }
    model.clips = clips::read(document, &tree, &model, data)?;
    finishes.finish(data, &mut model)?;
    model.rest = Poser::rest(&model);
    match model.rest.bones.iter().position(|bone| !bone.is_finite()) {
        Some(bone) => Err(format!("the node '{}' is too large or too far away", model.bones[bone].name)),
        None => Ok(model),
    }
}

/// What `make` gave for this index, now or earlier.
fn once<T>(made: &mut FxHashMap<usize, T>, index: usize, make: impl FnOnce() -> Outcome<T>) -> Outcome<&T> {
    use std::collections::hash_map::Entry;
    Ok(match made.entry(index) {
        Entry::Occupied(entry) => entry.into_mut(),
        Entry::Vacant(entry) => entry.insert(make()?),
    })
}

fn item<'a, T>(list: &'a [T], index: Index<T>, noun: &str) -> Outcome<&'a T> {
    list.get(index.value()).ok_or_else(|| format!("it names {noun} {}, and there are {}", index.value(), list.len()))
}

/// Puts a place in the file before an error.
fn at(list: &str, index: usize) -> impl Fn(String) -> String {
    move |cause| format!("{list}[{index}]: {cause}")
}

fn valid<T: Copy>(value: &Checked<T>, key: &str) -> Outcome<T> {
    match value {
        Checked::Valid(value) => Ok(*value),
        Checked::Invalid => Err(format!("its '{key}' is none of those that glTF has")),
    }
}

fn finite<const N: usize>(numbers: [f32; N], key: &str) -> Outcome<[f32; N]> {
    if numbers.iter().all(|number| number.is_finite()) { Ok(numbers) } else { Err(format!("its '{key}' is too large")) }
}

#[cfg(test)]
mod tests;
