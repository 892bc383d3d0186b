//! Textures, alpha, and games' materials on models.

use std::f64::consts::FRAC_PI_4;

use neap_core::space::model::{AlphaMode, Wrap};

use super::*;

const QUARTERS: [Rgba; 4] = [RED, GREEN, BLUE, [128, 128, 128, 255]];

/// The pixels in the quarters of a square at the origin.
fn quarters(shot: &Shot) -> [Rgba; 4] {
    [(28, 28), (36, 28), (28, 36), (36, 36)].map(|(x, y)| shot.at(x, y))
}

fn shot_of(model: Model) -> Shot {
    let (mut rig, _) = studio();
    rig.show([0.0; 3], model);
    rig.shot()
}

fn painted(texture: Texture) -> Finish {
    Finish { color_map: Some(texture), ..unlit([1.0; 4]) }
}

#[test]
fn a_colour_map_lies_by_its_set_of_uvs_its_transform_and_its_wrapping() {
    let drawn = |texture| quarters(&shot_of(textured(painted(texture), 2, &QUARTERS)));
    assert_eq!(drawn(sharp()), QUARTERS);
    assert_eq!(drawn(Texture { uv_set: 1, ..sharp() }), [3, 2, 1, 0].map(|index| QUARTERS[index]));
    for (wrap, expected) in [(Wrap::Repeat, [0, 1, 2, 3]), (Wrap::Mirror, [1, 0, 3, 2]), (Wrap::Clamp, [1, 1, 3, 3])] {
        let (transform, sampler) = (Affine2::from_translation(Vec2::X), Sampler { wrap: [wrap; 2], ..sharp().sampler });
        assert_eq!(drawn(Texture { transform, sampler, ..sharp() }), expected.map(|index| QUARTERS[index]));
    }
}

#[test]
fn a_reduced_map_is_averaged_as_light_unless_it_skips_mipmaps() {
    let stripes: Vec<Rgba> = (0..256 * 256).map(|index| if index % 4 == 1 { WHITE } else { BLACK }).collect();
    shot_of(textured(painted(sharp()), 256, &stripes)).assert_near(30, 30, grey(0.25));
    let sampler = Sampler { skips_mipmaps: true, ..Sampler::default() };
    assert_eq!(shot_of(textured(painted(Texture { sampler, ..sharp() }), 256, &stripes)).at(30, 30), BLACK);
}

#[test]
fn the_finish_the_vertices_and_the_tint_multiply() {
    let (mut rig, _) = studio();
    let mesh = Mesh { colors: vec![[0.5, 1.0, 1.0, 1.0]; 4], ..square() };
    let slot = rig.show([0.0; 3], model(mesh, unlit([1.0, 0.5, 1.0, 1.0])));
    rig.restyle(slot, |look| look.tint = [1.0, 1.0, 0.5, 1.0]);
    rig.shot().assert_near(32, 32, grey(0.5));
}

#[test]
fn alpha_is_ignored_or_cuts_or_blends() {
    let pixels = [0, 100, 160, 255].map(|alpha| [255, 255, 255, alpha]);
    let drawn =
        |alpha| quarters(&shot_of(textured(Finish { alpha, ..painted(sharp()) }, 2, &pixels))).map(|pixel| pixel[0]);
    assert_eq!(drawn(AlphaMode::Opaque), [255; 4]);
    assert_eq!(drawn(AlphaMode::Mask(0.5)), [0, 0, 255, 255]);
    assert_eq!(drawn(AlphaMode::Blend), [0, 100, 160, 255]);
}

#[test]
fn what_is_translucent_is_drawn_from_the_back_and_behind_what_is_opaque() {
    let (mut rig, _) = studio();
    let red =
        rig.show([0.0, 0.0, 1.0], model(square(), Finish { alpha: AlphaMode::Blend, ..unlit([1.0, 0.0, 0.0, 0.5]) }));
    let blue = rig.show([0.0; 3], model(square(), unlit([0.0, 0.0, 1.0, 1.0])));
    rig.pose(blue).alpha = 0.5;
    rig.show([1.0, 0.0, 2.0], model(square(), unlit([0.0, 1.0, 0.0, 1.0])));
    let shot = rig.shot();
    shot.assert_near(28, 32, [128, 0, 64, 255]);
    assert_eq!(shot.at(36, 32), GREEN);
    rig.turn(red).z = -1.0;
    rig.shot().assert_near(28, 32, [64, 0, 128, 255]);
}

#[test]
fn a_nodes_image_replaces_the_colour_map_repeats_has_holes_and_follows_edits() {
    let (mut rig, _) = studio();
    let image = rig.image("bars", 2, 1, |x, _| if x == 0 { RED } else { [255, 255, 255, 0] }).image;
    let slot = rig.show([0.0; 3], model(square(), unlit([1.0; 4])));
    rig.restyle(slot, |look| {
        (look.overrides.image, look.overrides.tiling) = (Some((image, sharp().sampler)), Some([2.0, 1.0]))
    });
    let shot = rig.shot();
    assert_eq!([25, 29, 33, 37].map(|x| shot.at(x, 32)), [RED, BLACK, RED, BLACK]);
    rig.image("bars", 1, 1, |_, _| BLUE);
    assert_eq!(rig.shot().count(BLUE), 256);
}

#[test]
fn the_emissive_occlusion_and_metal_maps_each_have_their_channel() {
    let glowing = Finish { emissive: Vec3::ONE, emissive_map: Some(sharp()), ..matt() };
    assert_eq!(quarters(&shot_of(textured(glowing, 2, &QUARTERS))), QUARTERS);

    let (mut rig, _) = studio();
    rig.surround(Environment { ambient: Vec3::ONE, ..DARK });
    let slot = rig.show([0.0; 3], textured(Finish { occlusion_map: Some(sharp()), ..matt() }, 2, &QUARTERS));
    let shot = rig.shot();
    assert_eq!(quarters(&shot)[..3], [WHITE, BLACK, BLACK]);
    shot.assert_near(36, 36, grey(0.5));

    rig.world.scene.destroy(slot);
    rig.surround(DARK);
    rig.light([0.0; 3], 1.0, SUN);
    let metal = Finish { metallic: 1.0, metallic_roughness_map: Some(sharp()), ..matt() };
    rig.show([0.0; 3], textured(metal, 2, &[GREEN, [0, 255, 255, 255]]));
    let shot = rig.shot();
    // Head on, a wholly rough metal reflects a quarter.
    shot.assert_near(28, 32, grey(0.97));
    shot.assert_near(36, 32, grey(0.25));
}

#[test]
fn a_normal_map_leans_the_same_way_with_tangents_and_without() {
    // Toward the left, the right, the top and the bottom.
    let leaning = [[37, 128, 218, 255], [218, 128, 218, 255], [128, 218, 218, 255], [128, 37, 218, 255]];
    for tangents in [Vec::new(), vec![[1.0, 0.0, 0.0, 1.0]; 4]] {
        let (mut rig, _) = studio();
        let mut bumpy = textured(Finish { normal_map: Some(sharp()), ..matt() }, 2, &leaning);
        bumpy.meshes[0].tangents = tangents;
        let (slot, sun) = (rig.show([0.0; 3], bumpy), rig.light([0.0; 3], 0.8, SUN));
        let levels = |rig: &mut Rig| quarters(&rig.shot()).map(|pixel| pixel[0] / 100);
        rig.turn(sun).yaw = FRAC_PI_4;
        assert_eq!(levels(&mut rig), [0, 2, 1, 1]);
        rig.pose(slot).scale_x = -1.0;
        assert_eq!(levels(&mut rig), [0, 2, 1, 1]);
        (rig.turn(sun).yaw, rig.turn(sun).pitch) = (0.0, -FRAC_PI_4);
        assert_eq!(levels(&mut rig), [1, 1, 0, 2]);
    }
}

#[test]
fn a_material_gets_the_lit_colour_and_nodes_with_equal_values_share_a_call() {
    let (mut rig, _) = studio();
    rig.surround(Environment { ambient: Vec3::splat(0.2), ..DARK });
    let asset = rig.define("thing", model(square(), matt()));
    let slots = [-2.0, 0.0, 2.0].map(|x| rig.put([x, 0.0, 0.0], asset));
    let mut flash = rig.stock("flash", &[("color", &[1.0, 0.0, 0.0])]);
    slots.into_iter().for_each(|slot| rig.shade(slot, &flash));
    rig.shot().assert_near(32, 32, grey(0.2));
    assert_eq!(rig.calls(), 1);
    flash.set_uniform("amount", Some(vec![1.0]));
    rig.shade(slots[2], &flash);
    let shot = rig.shot();
    assert_eq!((shot.count(RED), shot.at(48, 32), rig.calls()), (256, RED, 2));
}

#[test]
fn a_material_knows_the_point_and_can_light_a_colour_of_its_own_or_be_translucent() {
    let (mut rig, _) = studio();
    rig.surround(Environment { ambient: Vec3::splat(0.2), ..DARK });
    let slot = rig.show([2.0, 0.0, 0.5], textured(Finish { color_map: Some(sharp()), ..matt() }, 2, &QUARTERS));
    let cases = [
        (
            "vec4f(pixel.world3d.x / 4.0, pixel.world3d.z, pixel.normal.z * pixel.to_camera.z, 1.0)",
            [100, 128, 255, 255],
        ),
        ("vec4f(pixel.uv, pixel.size.x / 4.0, 1.0)", [72, 72, 128, 255]),
        ("lit(vec4f(1.0))", grey(0.2)),
        ("vec4f(source(pixel.uv + vec2f(0.5, 0.0)).ggg, 1.0)", grey(0.2)),
        ("vec4f(1.0, 1.0, 1.0, 0.25)", [64, 64, 64, 255]),
    ];
    for (color, expected) in cases {
        let material = rig.shader("own", "", color);
        rig.shade(slot, &material);
        rig.shot().assert_near(44, 28, expected);
    }
}

#[test]
fn every_stock_shader_draws_a_model() {
    let (mut rig, _) = studio();
    let slot = rig.show([0.0; 3], model(square(), unlit([1.0; 4])));
    for name in ["bloom", "blur", "crt", "dissolve", "flash", "grayscale", "outline", "vignette"] {
        let material = rig.stock(name, &[]);
        rig.shade(slot, &material);
        assert!(rig.shot().area() > 100.0, "{name}");
    }
    assert_eq!(*rig.logged.lock().unwrap(), [""; 0]);
}
