//! Files are made in code: a triangle, with what each test adds.

mod contents;
mod faults;
mod motion;

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use neap_core::assets::Assets;
use neap_core::door::MemoryDoor;
use neap_core::space::model::Model;
use neap_core::vfs::{MemorySource, Vfs};
use serde_json::{Value, json};

use super::ModelLoader;

const BYTE: u32 = 5121;
const SHORT: u32 = 5122;
const FLOAT: u32 = 5126;
const PRIMITIVE: &str = "/meshes/0/primitives/0";
const TRIANGLE: [f32; 9] = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];
/// A PNG file of one red pixel.
const RED: &str = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC";

#[derive(Clone)]
struct File {
    json: Value,
    buffer: Vec<u8>,
}

impl File {
    fn triangle() -> Self {
        let json = json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": {} }] }], "buffers": [{ "byteLength": 0 }],
        });
        let mut file = Self { json, buffer: Vec::new() };
        file.attribute("POSITION", "VEC3", &TRIANGLE);
        file
    }

    /// A file with one of everything.
    fn rich() -> Self {
        let mut file = Self::triangle();
        file.attribute("NORMAL", "VEC3", &[0.0, 0.0, 2.0].repeat(3));
        file.attribute("TEXCOORD_0", "VEC2", &[0.5; 6]);
        file.attribute("WEIGHTS_0", "VEC4", &[1.0, 3.0, 0.0, 0.0].repeat(3));
        let joints = file.accessor("VEC4", BYTE, 3, &[0, 1, 200, 0].repeat(3));
        let indices = file.accessor("SCALAR", BYTE, 3, &[0, 1, 2]);
        let matrices = file.floats("MAT4", &glam::Mat4::IDENTITY.to_cols_array().repeat(2));
        let sparse = json!({
            "count": 1, "indices": { "bufferView": file.view(&[2]), "componentType": BYTE },
            "values": { "bufferView": 0, "byteOffset": 12 },
        });
        let morph =
            file.push("accessors", json!({ "type": "VEC3", "componentType": FLOAT, "count": 3, "sparse": sparse }));
        let image = file.view(&BASE64_STANDARD.decode(RED).unwrap());
        file.set(&format!("{PRIMITIVE}/attributes"), json!({ "JOINTS_0": joints }));
        file.set(PRIMITIVE, json!({ "indices": indices, "material": 0, "targets": [{ "POSITION": morph }] }));
        let lists = json!({
            "scene": 0, "scenes": [{ "nodes": [0, 2] }],
            "nodes": [{ "mesh": 0, "skin": 0, "weights": [0.25] }, { "name": "tip", "translation": [0, 4, 0] },
                { "name": "root", "children": [1], "matrix": glam::Mat4::from_scale([2.0; 3].into()).to_cols_array() }],
            "skins": [{ "joints": [2, 1], "inverseBindMatrices": matrices }],
            "materials": [{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }],
            "textures": [{ "source": 0, "sampler": 0 }], "images": [{ "bufferView": image }],
            "samplers": [{ "magFilter": 9728, "minFilter": 9985, "wrapS": 33071, "wrapT": 33648 }],
        });
        file.set("", lists);
        file.clip(1, "rotation", "LINEAR", &[0.0, 1.0], &[0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 0.0]);
        file.clip(0, "weights", "CUBICSPLINE", &[0.0, 1.0], &[0.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
        file
    }

    /// Gives the object at `pointer` the fields of `fields`.
    fn set(&mut self, pointer: &str, fields: Value) -> &mut Self {
        let object = self.json.pointer_mut(pointer).unwrap().as_object_mut().unwrap();
        object.extend(fields.as_object().unwrap().clone());
        self
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let items = self.json.as_object_mut().unwrap().entry(list).or_insert(json!([])).as_array_mut().unwrap();
        items.push(item);
        items.len() - 1
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.json["buffers"][0]["byteLength"] = self.buffer.len().into();
        self.push("bufferViews", view)
    }

    fn accessor(&mut self, kind: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        self.push("accessors", json!({ "bufferView": view, "type": kind, "componentType": component, "count": count }))
    }

    fn floats(&mut self, kind: &str, numbers: &[f32]) -> usize {
        let width =
            kind.strip_prefix("VEC").map_or(if kind == "MAT4" { 16 } else { 1 }, |width| width.parse().unwrap());
        let bytes: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        self.accessor(kind, FLOAT, numbers.len() / width, &bytes)
    }

    fn attribute(&mut self, name: &str, kind: &str, numbers: &[f32]) -> &mut Self {
        let accessor = self.floats(kind, numbers);
        self.set(&format!("{PRIMITIVE}/attributes"), json!({ name: accessor }))
    }

    fn clip(&mut self, node: usize, path: &str, interpolation: &str, times: &[f32], values: &[f32]) -> &mut Self {
        let kind = match path {
            "rotation" => "VEC4",
            "weights" => "SCALAR",
            _ => "VEC3",
        };
        let (input, output) = (self.floats("SCALAR", times), self.floats(kind, values));
        let clip = json!({
            "channels": [{ "sampler": 0, "target": { "node": node, "path": path } }],
            "samplers": [{ "input": input, "output": output, "interpolation": interpolation }],
        });
        self.push("animations", clip);
        self
    }

    fn glb(&self) -> Vec<u8> {
        let (text, word) = (self.json.to_string(), |number: usize| (number as u32).to_le_bytes());
        let (json, buffer) = (text.as_bytes(), &self.buffer[..]);
        let total = word(28 + json.len() + buffer.len());
        [&b"glTF\x02\0\0\0"[..], &total, &word(json.len()), b"JSON", json, &word(buffer.len()), b"BIN\0", buffer]
            .concat()
    }

    /// The JSON alone, with this URI for its buffer.
    fn gltf(&self, uri: &str) -> String {
        format!("{:#}", self.clone().set("/buffers/0", json!({ "uri": uri })).json)
    }

    fn load(&self) -> Result<Arc<Model>, String> {
        load(self.glb())
    }
}

fn setup() -> (Assets, MemorySource) {
    let (files, vfs) = (MemorySource::new(), Vfs::new(Arc::new(MemoryDoor::new())));
    vfs.mount(files.clone(), "").unwrap();
    let mut assets = Assets::new(vfs);
    assets.register(ModelLoader);
    (assets, files)
}

fn load(bytes: impl Into<Vec<u8>>) -> Result<Arc<Model>, String> {
    let (mut assets, files) = setup();
    files.insert("a.glb", bytes).unwrap();
    assets.load("a.glb").and_then(|id| assets.get(id)).map_err(|error| error.to_string())
}
