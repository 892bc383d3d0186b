use neap_core::space::model::Posture;

use super::*;
use crate::{Poser, bounds};

fn assert_refused(outcome: Result<Arc<Model>, String>, cause: &str) {
    let error = outcome.map(drop).expect_err(cause);
    assert!(error.starts_with("cannot load 'a.glb': ") && error.contains(cause), "{error}");
}

#[test]
fn what_is_no_model_says_what_it_is() {
    let glb = File::triangle().glb();
    let cases: [(&[u8], _); 10] = [
        (b"", "the file is empty"),
        (b"\x89PNG\r\n", "it is not a glTF file"),
        (b"version https://git-lfs.github.com/spec/v1", "it is a Git LFS pointer"),
        (b"{\n\"asset\": }", "its JSON is damaged: expected value at line 2"),
        ("{\n\u{a0}}".as_bytes(), "line 2 has the invisible character U+00A0"),
        (b"{\n\"caf\xe9\": 1}", "line 2 is not valid Unicode"),
        (b"[]", "it is JSON but not glTF"),
        (br#"{ "asset": { "version": "1.0" } }"#, "it is glTF 1.0; export it as glTF 2.0"),
        (b"glTF\x01\0\0\0", "it is binary glTF of version 1"),
        (&glb[..glb.len() - 1], "the file is cut short"),
    ];
    cases.into_iter().for_each(|(bytes, cause)| assert_refused(load(bytes), cause));
}

#[test]
fn each_fault_is_named_with_its_place() {
    let draco = json!({ "extensionsRequired": ["KHR_materials_unlit", "KHR_draco_mesh_compression"] });
    let cases = [
        ("", draco, "it requires the extension KHR_draco_mesh_compression, which Neap lacks; export it without compr"),
        ("", json!({ "scene": 3 }), "it names scene 3, and there are 1"),
        ("/nodes/0", json!({ "mesh": 1 }), "nodes[0]: it names mesh 1, and there are 1"),
        ("/nodes/0", json!({ "scale": "big" }), "nodes[0]: invalid type: string \"big\""),
        ("/nodes/0", json!({ "scale": [1e39, 1, 1] }), "nodes[0]: its 'scale' is too large"),
        ("/nodes/0", json!({ "children": [1] }), "nodes[1]: it has two parents"),
        ("/nodes/1", json!({ "children": [2] }), "nodes[1]: its ancestors form a ring"),
        ("/nodes/1", json!({ "translation": [3e38, 0, 0] }), "the node 'tip' is too large or too far away"),
        ("/skins/0", json!({ "joints": [1] }), "nodes[0]: its mesh uses joint 1, and its skin has 1"),
        ("/skins/0", json!({ "joints": [0, 1, 2] }), "skins[0]: it has 3 joints and 2 inverse bind matrices"),
        ("/accessors/0", json!({ "count": 2 }), "meshes[0].primitives[0]: an index is 2, and there are 2 vertices"),
        ("/accessors/0", json!({ "count": 4 }), "accessors[0]: its 4 items reach past the end of their buffer view"),
        ("/accessors/0", json!({ "type": "VEC2" }), "accessors[0] must be of the type Vec3, not Vec2"),
        ("/accessors/0", json!({ "bufferView": null, "count": 1u64 << 40 }), "more than 1024 MiB, which is the limit"),
        ("/accessors/1", json!({ "count": 2 }), "accessors[1] has 2 items for 3 vertices"),
        ("/accessors/7", json!({ "count": 2 }), "accessors[7]: it has a sparse value for item 2 of 2"),
        ("/bufferViews/0", json!({ "byteStride": 4 }), "its items take 12 bytes, and its view's stride is 4"),
        ("/bufferViews/0", json!({ "byteOffset": u64::MAX }), "bufferViews[0]: it reaches past the end of its buffer"),
        ("/buffers/0", json!({ "uri": "gone.bin" }), "buffers[0]: 'gone.bin' was not found"),
        ("/buffers/0", json!({ "uri": "../a.bin" }), "'..' could lead outside the game's files"),
        ("/buffers/0", json!({ "uri": "C:\\a.bin" }), "export the model with relative paths"),
        ("/buffers/0", json!({ "uri": "data:;base64,!" }), "buffers[0]: its base64 is damaged"),
        ("/images/0", json!({ "bufferView": 0 }), "images[0]: it is not a PNG, JPEG or WebP image"),
        ("/samplers/0", json!({ "wrapS": 1 }), "samplers[0]: its 'wrapS' is none of those that glTF has"),
        ("/animations/0/channels/0/target", json!({ "node": 9 }), "animations[0].channels[0]: it names node 9"),
        ("/animations/1/samplers/0", json!({ "interpolation": "STEP" }), "its 2 keys need 2 numbers, and it has 6"),
    ];
    for (pointer, fields, cause) in cases {
        assert_refused(File::rich().set(pointer, fields).load(), cause);
    }
    assert_refused(File::triangle().attribute("NORMAL", "VEC3", &[f32::NAN; 9]).load(), "item 0 has the number NaN");
    assert_refused(File::triangle().clip(0, "scale", "STEP", &[1.0, 0.0], &[1.0; 6]).load(), "keys do not rise");
}

#[test]
fn a_small_file_cannot_ask_for_endless_drawing() {
    let mut file = File::triangle();
    file.set("", json!({ "scenes": [], "nodes": vec![json!({ "mesh": 0 }); 600] }));
    let primitives = vec![json!({ "attributes": { "POSITION": 0 } }); 200];
    assert_refused(file.clone().set("/meshes/0", json!({ "primitives": primitives })).load(), "more than 65536 meshes");
    assert_refused(
        file.set("/accessors/0", json!({ "bufferView": null, "count": 30_000 })).load(),
        "16777216 vertices",
    );
}

/// Uses all of a model as the renderer may, which panics if an index is out of range.
fn exercise(model: &Model) {
    for piece in &model.pieces {
        let (mesh, finish) = (&model.meshes[piece.mesh], &model.finishes[piece.finish]);
        assert!(mesh.indices.iter().all(|&index| mesh.positions[index as usize].is_finite()));
        assert_eq!(mesh.morphs.len(), model.bones[piece.bone].weights.len());
        let lengths = [mesh.normals.len(), mesh.uvs[0].len(), mesh.joints.len(), mesh.joint_weights.len()];
        assert!(lengths.iter().all(|length| [0, mesh.positions.len()].contains(length)));
        assert!(finish.color_map.is_none_or(|map| model.images[map.image].width > 0));
    }
    assert!(bounds(model)[1].is_finite());
    for clip in &model.clips {
        let (mut poser, mut posture) = (Poser::default(), Posture::default());
        poser.begin(model, Some(clip), 0.5);
        poser.mix(model, Some(clip), clip.seconds, 0.5);
        poser.finish(model, &mut posture);
        assert_eq!(posture.weights.len(), model.morph_names.len());
    }
}

fn mutate(value: &mut Value, random: &mut fastrand::Rng) {
    let count = value.as_array().map(Vec::len).or(value.as_object().map(|object| object.len())).unwrap_or(0);
    match value {
        Value::Array(items) if count > 0 && random.u8(..16) > 0 => mutate(&mut items[random.usize(..count)], random),
        Value::Object(fields) if count > 0 && random.u8(..16) > 0 => {
            mutate(fields.values_mut().nth(random.usize(..count)).unwrap(), random);
        }
        _ if random.bool() => *value = random.usize(..14).into(),
        _ => {
            let odd = json!([null, -1, 0.5, 1e39, 5120, 5125, 65536, u32::MAX, u64::MAX, "VEC4", "scale", [], {}]);
            *value = random.choice(odd.as_array().unwrap()).unwrap().clone();
        }
    }
}

#[test]
fn no_damage_makes_the_reader_panic_or_give_an_unsound_model() {
    let (original, mut random, mut loaded) = (File::rich(), fastrand::Rng::with_seed(7), 0);
    for _ in 0..3000 {
        let mut file = original.clone();
        (0..random.usize(..3)).for_each(|_| mutate(&mut file.json, &mut random));
        let mut bytes = file.glb();
        let from = if random.u8(..4) == 0 { 0 } else { bytes.len() - file.buffer.len() };
        for _ in 0..random.usize(..3) {
            let place = random.usize(from..bytes.len());
            bytes[place] = random.u8(..);
        }
        match load(bytes) {
            Ok(model) => (_, loaded) = (exercise(&model), loaded + 1),
            // The asset layer catches a panic, and says this.
            Err(error) => assert!(!error.contains("the model decoder failed"), "{:#}", file.json),
        }
    }
    assert!((300..2700).contains(&loaded), "{loaded}");
}
