use glam::{Vec2, Vec3};
use neap_core::space::model::{AlphaMode, Sampler, Wrap};
use neap_core::visual::Filter;

use super::*;
use crate::{bounds, named_files};

#[test]
fn every_way_to_save_a_file_gives_one_model() {
    let file = File::rich();
    let embedded = file.gltf(&format!("data:application/gltf-buffer;base64,{}", BASE64_STANDARD.encode(&file.buffer)));
    let utf16: Vec<u8> = format!("\u{feff}{embedded}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = format!("{:?}", file.load().unwrap());
    for bytes in
        [format!("\u{feff}{}", embedded.replace('\n', "\r\n")).into(), utf16, [file.glb(), vec![0; 3]].concat()]
    {
        assert_eq!(format!("{:?}", load(bytes).unwrap()), expected);
    }
    let pointed = embedded.replace("\"count\": 3", "\"count\": 3.0").replace("\"mesh\": 0", "\"mesh\": 0e0");
    assert_eq!(format!("{:?}", load(pointed).unwrap()), expected);
    for uri in ["../bin/caf%C3%A9%20a.bin", "./..\\bin\\café a.bin"] {
        let (mut assets, files) = setup();
        files.insert("m/A.GLTF", file.gltf(uri)).unwrap();
        files.insert("bin/café a.bin", file.buffer.clone()).unwrap();
        let id = assets.load("m/A.GLTF").unwrap();
        assert_eq!(format!("{:?}", assets.get::<Model>(id).unwrap()), expected);
        assert_eq!(named_files("m/A.GLTF", file.gltf(uri).as_bytes()).unwrap(), ["bin/café a.bin"]);
    }
}

#[test]
fn an_edit_of_its_buffer_reloads_a_model_and_a_broken_one_leaves_it() {
    let (mut file, (mut assets, files)) = (File::triangle(), setup());
    files.insert("a.gltf", file.gltf("a.bin")).unwrap();
    files.insert("a.bin", file.buffer.clone()).unwrap();
    let id = assets.load("a.gltf").unwrap();
    file.buffer[..4].copy_from_slice(&(-7f32).to_le_bytes());
    files.insert("a.bin", file.buffer.clone()).unwrap();
    assert_eq!(assets.reload("a.bin"), Ok(Some(id)));
    files.insert("a.bin", &file.buffer[..8]).unwrap();
    assert!(assets.reload("a.bin").unwrap_err().to_string().ends_with("buffers[0]: it is cut short, at 8 of 36 bytes"));
    assert_eq!(bounds(&assets.get::<Model>(id).unwrap())[0].x, -7.0);
}

#[test]
fn skins_sparse_morphs_and_samplers_are_read() {
    let model = File::rich().load().unwrap();
    let mesh = &model.meshes[0];
    let bones: Vec<_> = model.bones.iter().map(|bone| (&*bone.name, bone.parent)).collect();
    assert_eq!(bones, [("", None), ("root", None), ("tip", Some(1))]);
    assert_eq!(
        (mesh.joints[0], mesh.joint_weights[0], mesh.normals[0]),
        ([1, 0, 0, 0], [0.75, 0.25, 0.0, 0.0], Vec3::Z)
    );
    assert_eq!(mesh.morphs[0].positions, [Vec3::ZERO, Vec3::ZERO, Vec3::X]);
    assert_eq!((&model.rest.weights[..], &*model.morph_names[0]), (&[0.25][..], "morph_1"));
    assert_eq!(bounds(&model), [Vec3::new(0.0, 6.0, 0.0), Vec3::new(2.0, 8.0, 0.0)]);
    let (magnify, minify, mipmap) = (Filter::Nearest, Filter::Linear, Filter::Nearest);
    let sampler = Sampler { wrap: [Wrap::Clamp, Wrap::Mirror], magnify, minify, mipmap, skips_mipmaps: false };
    assert_eq!(model.finishes[0].color_map.unwrap().sampler, sampler);
    assert_eq!(model.images[0].rgba, [255, 0, 0, 255]);
}

#[test]
fn a_material_has_its_extensions_and_shares_its_image() {
    let transform =
        json!({ "offset": [0, 1], "rotation": std::f32::consts::FRAC_PI_2, "scale": [2, 2], "texCoord": 1 });
    let material = json!({
        "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true, "emissiveFactor": [1, 0.5, 0],
        "normalTexture": { "index": 0, "scale": 2, "extensions": { "KHR_texture_transform": transform } },
        "extensions": { "KHR_materials_unlit": {}, "KHR_materials_emissive_strength": { "emissiveStrength": 4 }, "X": {} },
    });
    let mut file = File::rich();
    let model = file.set("/materials/0", material).set("", json!({ "extensionsUsed": ["X"] })).load().unwrap();
    let (finish, map) = (&model.finishes[0], model.finishes[0].normal_map.unwrap());
    assert_eq!(
        (finish.alpha, finish.emissive, finish.normal_scale),
        (AlphaMode::Mask(0.25), Vec3::new(4.0, 2.0, 0.0), 2.0)
    );
    assert!(finish.is_unlit && finish.is_double_sided);
    assert_eq!((map.uv_set, map.image, model.images.len()), (1, 0, 1));
    assert!(map.transform.transform_point2(Vec2::X).abs_diff_eq(Vec2::NEG_Y, 1e-6));
}

#[test]
fn interleaved_and_quantised_numbers_are_read() {
    let mut file = File::triangle();
    let rows: Vec<u8> =
        [[i16::MIN, 0, i16::MAX, 0x33ff]; 3].as_flattened().iter().flat_map(|n| n.to_le_bytes()).collect();
    let positions = file.accessor("VEC3", SHORT, 3, &rows);
    let uvs = json!({ "bufferView": 1, "byteOffset": 6, "type": "VEC2", "componentType": BYTE, "count": 3, "normalized": true });
    let uvs = file.push("accessors", uvs);
    file.set("/bufferViews/1", json!({ "byteStride": 8 })).set("/accessors/1", json!({ "normalized": true }));
    file.set(PRIMITIVE, json!({ "attributes": { "POSITION": positions, "TEXCOORD_1": uvs, "_OWN": 99 } }));
    let model = file.attribute("COLOR_0", "VEC3", &[0.5; 9]).load().unwrap();
    let mesh = &model.meshes[0];
    assert_eq!((mesh.positions[2], mesh.uvs[1][2]), (Vec3::new(-1.0, 0.0, 1.0), Vec2::new(1.0, 0.2)));
    assert_eq!(mesh.colors[2], [0.5, 0.5, 0.5, 1.0]);
}

#[test]
fn strips_and_fans_become_triangles_and_lines_are_left_out() {
    let indices = |mode: u32| {
        let mut file = File::triangle();
        let model =
            file.attribute("POSITION", "VEC3", &[0.0; 12]).set(PRIMITIVE, json!({ "mode": mode })).load().unwrap();
        model.meshes.first().map(|mesh| mesh.indices.clone())
    };
    assert_eq!([5, 6, 1].map(indices), [Some(vec![0, 1, 2, 1, 3, 2]), Some(vec![1, 2, 0, 2, 3, 0]), None]);
}

#[test]
fn a_primitive_keeps_only_its_share_of_a_long_list_of_vertices() {
    let mut file = File::triangle();
    let indices = file.accessor("SCALAR", BYTE, 3, &[90, 5, 40]);
    file.attribute("POSITION", "VEC3", &(0..300).map(|number| number as f32).collect::<Vec<_>>());
    let model = file.set(PRIMITIVE, json!({ "indices": indices })).load().unwrap();
    let mesh = &model.meshes[0];
    assert_eq!(mesh.positions.len(), 3);
    assert_eq!([0, 1, 2].map(|corner| mesh.positions[mesh.indices[corner] as usize].x), [270.0, 15.0, 120.0]);
}

#[test]
fn the_default_scene_is_shown_or_else_the_first_or_else_everything() {
    let pieces = |fields: Value| {
        let nodes = json!([{ "mesh": 0, "children": [1] }, { "mesh": 0 }, { "mesh": 0, "matrix": vec![0; 16] }]);
        let model = File::triangle().set("", json!({ "nodes": nodes })).set("", fields).load().unwrap();
        (model.pieces.len(), model.meshes.len())
    };
    assert_eq!(pieces(json!({ "scene": 1, "scenes": [{}, { "nodes": [0] }] })), (2, 1));
    assert_eq!(pieces(json!({ "scenes": [{}, { "nodes": [0] }] })), (0, 0));
    assert_eq!(pieces(json!({ "scenes": [] })), (3, 1));
}
