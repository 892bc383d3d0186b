//! Lights, shadows, and what surrounds the scene.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_3, FRAC_PI_4};

use neap_core::space::lighting::{Fog, Sky};
use neap_core::space::model::AlphaMode;

use super::*;

/// Of the light that falls on it head on, a wholly rough surface sends this much straight back.
const MATT: f32 = 0.97;

/// A studio with a matt wall that fills the view, and the wall's node.
fn walled() -> (Rig, Slot, Slot) {
    let (mut rig, camera) = studio();
    let wall = rig.show([0.0; 3], model(square(), matt()));
    rig.scale(wall, 40.0);
    (rig, camera, wall)
}

#[test]
fn a_directional_light_falls_off_with_its_angle_and_lights_add_up() {
    let (mut rig, ..) = walled();
    assert_eq!(rig.shot().at(32, 32), BLACK);
    let sun = rig.light([0.0; 3], 0.6, SUN);
    rig.shot().assert_near(32, 32, grey(0.6 * MATT));
    rig.turn(sun).yaw = FRAC_PI_3;
    rig.shot().assert_near(32, 32, grey(0.3 * MATT));
    rig.light([0.0; 3], 0.2, SUN);
    rig.shot().assert_near(32, 32, grey(0.5 * MATT));
    rig.set(sun, |settings| settings.visible = false);
    rig.shot().assert_near(32, 32, grey(0.2 * MATT));
}

#[test]
fn a_mesh_without_normals_is_flat_and_a_stretched_one_keeps_its_normals_upright() {
    let slope = Affine3A::from_rotation_y(FRAC_PI_4 as f32);
    for normals in [Vec::new(), vec![Vec3::Z; 4]] {
        let (mut rig, _) = studio();
        rig.light([0.0; 3], 1.0, SUN);
        let slot = rig.show([0.0; 3], model_on(&[slope], Mesh { normals, ..square() }, matt()));
        rig.turn(slot).scale_z = 3f64.sqrt();
        rig.shot().assert_near(32, 32, grey(0.5 * 0.98));
    }
}

#[test]
fn a_point_light_fades_with_the_square_of_the_distance_and_ends_at_its_range() {
    let (mut rig, ..) = walled();
    let lamp = rig.light([0.0, 0.0, 2.0], 2.0, Beam::Point { range: 100.0 });
    rig.shot().assert_near(32, 32, grey(0.5 * MATT));
    rig.turn(lamp).z = 4.0;
    rig.shot().assert_near(32, 32, grey(0.125 * MATT));
    rig.world.scene.set_light(lamp, Some(Light { color: Vec3::splat(1e6), beam: Beam::Point { range: 5.0 } }));
    assert_eq!(rig.shot().bounds(), [8, 8, 56, 56]);
}

#[test]
fn a_spot_light_is_a_cone() {
    let (mut rig, ..) = walled();
    let beam = Beam::Spot { range: 100.0, inner: 0.5, outer: FRAC_PI_4 as f32 };
    rig.light([1.0, 0.0, 2.0], 2.0, beam);
    let shot = rig.shot();
    shot.assert_near(40, 32, grey(0.5 * MATT));
    assert_eq!(shot.bounds(), [24, 16, 56, 48]);
}

#[test]
fn of_too_many_lights_those_that_reach_the_view_shine() {
    let (mut rig, ..) = walled();
    (0..200).for_each(|index| _ = rig.light([20.0 + f64::from(index), 0.0, 1.0], 1.0, Beam::Point { range: 5.0 }));
    (0..200).for_each(|_| _ = rig.light([0.0, 0.0, 2.0], 2.0 / 64.0, Beam::Point { range: 100.0 }));
    rig.shot().assert_near(32, 32, grey(0.5 * MATT));
}

/// A wall in a slanting sun, and a square whose shadow lies two metres to its left.
fn shadowed(finish: Finish) -> (Rig, Slot, Slot) {
    let (mut rig, camera, _) = walled();
    let sun = rig.light([0.0; 3], 1.0, Beam::Directional { shadow_distance: Some(60.0) });
    rig.turn(sun).yaw = FRAC_PI_4;
    let caster = rig.show([0.0, 0.0, 2.0], model(square(), finish));
    (rig, camera, caster)
}

#[test]
fn a_shadow_falls_where_it_should_in_each_cascade_and_nothing_shades_itself() {
    let (mut rig, camera, caster) = shadowed(matt());
    let open = rig.shot().at(60, 32);
    for z in [10.0, 30.0, 50.0] {
        rig.turn(camera).z = z;
        let shot = rig.shot();
        assert_eq!([9, 22].map(|x| shot.at(x, 32)), [BLACK; 2], "{z}");
        assert_eq!((shot.count(BLACK), shot.count(open)), (256, 64 * 64 - 256), "{z}");
    }
    rig.turn(camera).z = 70.0;
    assert_eq!(rig.shot().count(BLACK), 0);
    rig.turn(camera).z = 10.0;
    rig.restyle(caster, |look| look.casts_shadow = false);
    assert_eq!(rig.shot().count(BLACK), 0);
}

#[test]
fn what_is_out_of_sight_casts_a_shadow_in_perspective_too() {
    let (mut rig, camera, caster) = shadowed(matt());
    rig.film(camera, SpaceCamera { projection: Projection::Perspective(2.0 * 0.4f64.atan()), ..flat_camera() });
    (rig.pose(caster).x, rig.turn(caster).z) = (98.0, 100.0);
    let shot = rig.shot();
    assert_eq!((shot.count(BLACK), shot.at(16, 32)), (256, BLACK));
}

#[test]
fn holes_of_a_finish_or_of_a_material_let_the_light_through() {
    let (mut rig, ..) = shadowed(Finish { color: [1.0, 1.0, 1.0, 0.3], alpha: AlphaMode::Mask(0.5), ..matt() });
    assert_eq!(rig.shot().count(BLACK), 0);
    let (mut rig, _, caster) = shadowed(matt());
    let half = rig.shader("half", "", "vec4f(pixel.color.rgb, f32(pixel.uv.y < 0.5))");
    rig.shade(caster, &half);
    let shot = rig.shot();
    assert_eq!((shot.count(BLACK), shot.at(16, 28)), (128, BLACK));
}

#[test]
fn a_crowd_with_shadows_and_a_sky_takes_few_calls() {
    let (mut rig, camera) = studio();
    rig.film(camera, SpaceCamera { projection: Projection::Perspective(1.0), ..flat_camera() });
    rig.surround(Environment { sky: Some(Sky { top: Vec3::Z, horizon: Vec3::ONE, ground: Vec3::Y }), ..DARK });
    rig.light([0.0; 3], 1.0, Beam::Directional { shadow_distance: Some(60.0) });
    let asset = rig.define("thing", model(square(), matt()));
    (0..2000).for_each(|index| _ = rig.put([f64::from(index % 40) - 20.0, 0.0, 8.0 - f64::from(index / 40)], asset));
    rig.renderer.prepare(&mut rig.world);
    assert_eq!(rig.renderer.draw_calls(), 6);
}

#[test]
fn the_sky_is_behind_all_and_shows_in_a_mirror() {
    let (mut rig, camera) = studio();
    rig.surround(Environment { sky: Some(Sky { top: Vec3::Z, horizon: Vec3::X, ground: Vec3::Y }), ..DARK });
    rig.film(camera, SpaceCamera { projection: Projection::Perspective(0.001), ..flat_camera() });
    for (pitch, channel) in [(FRAC_PI_2, 2), (-FRAC_PI_2, 1), (0.0, 0)] {
        rig.turn(camera).pitch = pitch;
        let pixel = rig.shot().at(32, 32);
        assert!(pixel[channel] == 255 && pixel.map(u32::from).iter().sum::<u32>() < 515, "{pixel:?}");
    }
    let mirror = rig.show([0.0; 3], model(square(), Finish { metallic: 1.0, roughness: 0.0, ..matt() }));
    rig.turn(mirror).pitch = -FRAC_PI_4;
    let [red, green, blue, _] = rig.shot().at(32, 32);
    assert!(red < 5 && green < 5 && blue > 240, "{red} {green} {blue}");
}

#[test]
fn fog_grows_from_near_to_far() {
    let (mut rig, camera) = studio();
    rig.surround(Environment { fog: Some(Fog { color: Vec3::Z, near: 20.0, far: 40.0 }), ..DARK });
    rig.show([0.0; 3], model(square(), unlit([1.0, 0.0, 0.0, 1.0])));
    for (z, expected) in [(19.0, RED), (25.0, [191, 0, 64, 255]), (41.0, BLUE)] {
        rig.turn(camera).z = z;
        rig.shot().assert_near(32, 32, expected);
    }
}

#[test]
fn tone_mapping_keeps_bright_lights_apart_and_exposure_multiplies_them() {
    let (mut rig, ..) = walled();
    let mut level = |tone_mapping, ambient, exposure| {
        rig.surround(Environment { ambient: Vec3::splat(ambient), exposure, tone_mapping, ..DARK });
        rig.shot().at(32, 32)[0]
    };
    assert_eq!([level(ToneMapping::None, 1.0, 1.0), level(ToneMapping::None, 0.1, 2.0)], [255, grey(0.2)[0]]);
    assert_eq!(
        [level(ToneMapping::Neutral, 0.7, 1.0), level(ToneMapping::Filmic, 0.18, 1.0)],
        [grey(0.7)[0], grey(0.18)[0]]
    );
    for mapping in [ToneMapping::Neutral, ToneMapping::Filmic] {
        let levels = [1.0, 1.5, 3.0].map(|light| level(mapping, light, 1.0));
        assert!(levels[0] > 220 && levels.is_sorted_by(|a, b| a < b) && levels[2] < 255, "{levels:?}");
    }
}
