use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_8};

use glam::Vec3;
use neap_core::space::model::Posture;

use super::*;
use crate::Poser;

fn posture(model: &Model, clip: usize, seconds: f32) -> Posture {
    let (mut poser, mut posture) = (Poser::default(), Posture::default());
    poser.begin(model, model.clips.get(clip), seconds);
    poser.finish(model, &mut posture);
    posture
}

/// The node's x before, at, between and after two keys, which are at one and three seconds.
fn course(interpolation: &str, xs: &[f32]) -> [f32; 5] {
    let values: Vec<f32> = xs.iter().flat_map(|&x| [x, 0.0, 0.0]).collect();
    let model = File::triangle().clip(0, "translation", interpolation, &[1.0, 3.0], &values).load().unwrap();
    [0.0, 1.0, 1.5, 3.0, 9.0].map(|seconds| posture(&model, 0, seconds).bones[0].translation.x)
}

#[test]
fn the_three_interpolations_follow_the_standard() {
    assert_eq!(course("STEP", &[2.0, 6.0]), [2.0, 2.0, 2.0, 6.0, 6.0]);
    assert_eq!(course("LINEAR", &[2.0, 6.0]), [2.0, 2.0, 3.0, 6.0, 6.0]);
    // A spline holds any cubic exactly: this is the cube of the time, with its slopes. The outer tangents have no say.
    assert_eq!(course("CUBICSPLINE", &[99.0, 1.0, 3.0, 27.0, 27.0, 99.0]), [1.0, 1.0, 3.375, 27.0, 27.0]);
}

#[test]
fn a_turn_takes_the_short_way_at_an_even_pace() {
    let quarter = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, -FRAC_1_SQRT_2, -FRAC_1_SQRT_2];
    let model = File::triangle().clip(0, "rotation", "LINEAR", &[0.0, 1.0], &quarter).load().unwrap();
    let right = posture(&model, 0, 0.25).bones[0].transform_vector3(Vec3::X);
    assert!(right.abs_diff_eq(Vec3::new(FRAC_PI_8.cos(), FRAC_PI_8.sin(), 0.0), 1e-5), "{right}");
}

#[test]
fn a_mix_takes_the_rest_pose_where_a_clip_says_nothing() {
    let model = File::rich().clip(2, "scale", "STEP", &[0.0], &[4.0; 3]).load().unwrap();
    let (mut poser, mut mixed) = (Poser::default(), Posture::default());
    poser.begin(&model, model.clips.get(1), 1.0);
    poser.mix(&model, model.clips.get(2), 0.0, 0.5);
    poser.finish(&model, &mut mixed);
    assert_eq!((mixed.bones[2].translation.y, mixed.weights[0]), (12.0, 0.625));
}

#[test]
fn a_clip_lasts_as_long_as_its_longest_channel_and_has_a_name_of_its_own() {
    let mut file = File::triangle();
    for _ in 0..4 {
        file.clip(0, "scale", "STEP", &[0.0, 1.0], &[1.0, 1.0, 1.0, 2.0, 2.0, 2.0]);
    }
    let sampler = json!({ "input": file.floats("SCALAR", &[3.0]), "output": file.floats("VEC3", &[0.0; 3]) });
    let first = &mut file.json["animations"][0];
    first["samplers"].as_array_mut().unwrap().push(sampler);
    for target in [json!({ "node": 0, "path": "translation" }), json!({ "path": "pointer" })] {
        first["channels"].as_array_mut().unwrap().push(json!({ "sampler": 1, "target": target }));
    }
    for (index, name) in [(1, "run"), (2, "run"), (3, "run_3")] {
        file.json["animations"][index]["name"] = name.into();
    }
    let model = file.load().unwrap();
    let clips: Vec<_> = model.clips.iter().map(|clip| (&*clip.name, clip.seconds)).collect();
    assert_eq!(clips, [("clip_1", 3.0), ("run", 1.0), ("run_3_", 1.0), ("run_3", 1.0)]);
    assert_eq!(posture(&model, 0, 2.5).bones[0].x_axis.x, 2.0);
}
