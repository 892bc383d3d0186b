//! Cameras, and how their views meet the flat scene, render targets and post effects.

use glam::{dvec2, uvec2};
use neap_core::camera::Camera;
use neap_core::space::cards::Line;
use neap_core::target;
use neap_core::visual::Sprite;

use super::*;

/// A studio with a red square at the origin, and the camera's node.
fn red_studio() -> (Rig, Slot) {
    let (mut rig, camera) = studio();
    rig.show([0.0; 3], model(square(), unlit([1.0, 0.0, 0.0, 1.0])));
    (rig, camera)
}

#[test]
fn perspective_shrinks_with_distance_between_the_near_and_the_far_plane() {
    let (mut rig, camera) = red_studio();
    let projection = Projection::Perspective(std::f64::consts::FRAC_PI_2);
    rig.film(camera, SpaceCamera { projection, near: 1.5, far: 9.0, ..flat_camera() });
    for (z, side) in [(1.4, 0), (2.0, 32), (8.0, 8), (9.1, 0)] {
        rig.turn(camera).z = z;
        assert_eq!(rig.shot().count(RED), side * side, "{z}");
    }
}

#[test]
fn the_flat_scene_and_screen_space_are_on_top() {
    let (mut rig, _) = red_studio();
    rig.spawn(28.0, 28.0, block(4.0, GREEN));
    rig.draw(None, 36.0, 36.0, block(4.0, BLUE));
    for _ in 0..2 {
        let shot = rig.shot();
        assert_eq!([GREEN, BLUE, RED].map(|color| shot.count(color)), [16, 16, 224]);
    }
}

#[test]
fn nothing_is_left_when_the_camera_goes_and_all_is_back_with_a_new_one() {
    let (mut rig, camera) = red_studio();
    assert_eq!(rig.shot().count(RED), 256);
    rig.world.scene.set_space_camera(camera, None).unwrap();
    assert_eq!((rig.shot().count(RED), rig.renderer.draw_calls()), (0, 0));
    rig.film(camera, SpaceCamera { shake: dvec2(4.0, 8.0), ..flat_camera() });
    assert_eq!(rig.shot().bounds(), [28, 32, 44, 48]);
}

#[test]
fn edges_are_smooth_if_the_camera_says_so() {
    let (mut rig, camera) = red_studio();
    rig.pose(camera).x = 0.5 / 8.0 - 1e-3;
    assert_eq!(rig.shot().count(RED), 256);
    rig.film(camera, SpaceCamera { is_antialiased: true, ..flat_camera() });
    rig.shot().assert_near(39, 32, [128, 0, 0, 255]);
}

#[test]
fn each_viewport_has_its_own_view_and_background_and_may_reach_past_the_screen() {
    let (mut rig, first) = red_studio();
    let part = |viewport, background| SpaceCamera {
        viewport: Rect::from_array(viewport),
        background: Some(color(background)),
        ..flat_camera()
    };
    rig.film(first, part([0.0, 0.0, 0.5, 1.0], BLUE));
    let second = rig.node_at([0.0, 0.0, 10.0]);
    rig.film(second, part([0.75, 0.5, 0.5, 0.5], GREEN));
    let shot = rig.shot();
    assert_eq!([BLUE, GREEN, RED].map(|color| shot.count(color)), [32 * 64 - 256, 16 * 32 - 32, 256 + 32]);
    assert_eq!([shot.at(16, 32), shot.at(63, 48), shot.at(59, 48), shot.at(40, 8)], [RED, RED, GREEN, BLACK]);
    rig.film(second, part(WHOLE, [0; 4]));
    let shot = rig.shot();
    assert_eq!([shot.at(2, 2), shot.at(36, 32)], [BLUE, RED]);
}

#[test]
fn a_target_takes_a_view_in_space_under_a_flat_one_and_a_sprite_shows_it() {
    let (mut rig, filmer) = red_studio();
    let id = target::define(&mut rig.world.assets, "studio", uvec2(32, 16)).unwrap();
    rig.film(filmer, SpaceCamera { target: Some(id), background: Some(color(BLUE)), ..flat_camera() });
    rig.spawn(16.0, 8.0, Sprite::new(id, Filter::Linear));
    let shot = rig.shot();
    assert_eq!((shot.bounds(), shot.count(RED), shot.at(16, 8)), ([0, 0, 32, 16], 16, RED));
    let flat = rig.node(Slot::ROOT, 5000.0, 0.0);
    rig.world.scene.set_camera(flat, Camera { target: Some(id), ..camera(1.0, WHOLE) }).unwrap();
    rig.spawn(5000.0, 0.0, block(2.0, GREEN));
    let shot = rig.shot();
    assert_eq!([GREEN, RED, BLUE].map(|color| shot.count(color)), [4, 12, 32 * 16 - 16]);
}

#[test]
fn a_model_shows_a_target_from_when_it_is_first_drawn() {
    let (mut rig, _) = studio();
    let id = target::define(&mut rig.world.assets, "monitor", uvec2(8, 8)).unwrap();
    let slot = rig.show([0.0; 3], model(square(), unlit([1.0; 4])));
    rig.restyle(slot, |look| look.overrides.image = Some((id, Sampler::default())));
    assert_eq!(rig.shot().count(BLACK), 64 * 64);
    let (flat, background) = (rig.node(Slot::ROOT, 5000.0, 0.0), Some(color([200, 100, 50, 255])));
    rig.world.scene.set_camera(flat, Camera { target: Some(id), background, ..camera(1.0, WHOLE) }).unwrap();
    rig.shot().assert_near(32, 32, [200, 100, 50, 255]);
}

#[test]
fn an_effect_under_the_camera_redraws_only_space_and_any_other_the_flat_scene_too() {
    let (mut rig, camera) = red_studio();
    rig.spawn(8.0, 8.0, block(4.0, RED));
    let swap = rig.shader("swap", "", "pixel.color.gbra");
    let effect = rig.effect(camera, &swap);
    let shot = rig.shot();
    assert_eq!([shot.at(32, 32), shot.at(8, 8)], [BLUE, RED]);
    rig.world.scene.set_parent(effect, Slot::ROOT).unwrap();
    let shot = rig.shot();
    assert_eq!([shot.at(32, 32), shot.at(8, 8)], [BLUE, BLUE]);
}

#[test]
fn a_gpu_with_only_the_default_limits_draws_the_same() {
    use neap_render::{Gpu, Renderer, wgpu};
    let (mut rig, camera) = red_studio();
    rig.film(camera, SpaceCamera { is_antialiased: true, ..flat_camera() });
    rig.light([0.0; 3], 1.0, Beam::Directional { shadow_distance: Some(20.0) });
    let finish = Finish { color_map: Some(sharp()), normal_map: Some(sharp()), ..matt() };
    let (slot, flash) = (rig.show([2.0, 0.0, 0.0], textured(finish, 2, &[WHITE; 4])), rig.stock("flash", &[]));
    rig.shade(slot, &flash);
    let expected = rig.shot();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
    rig.renderer = Renderer::new(Gpu::lent(device, queue).unwrap());
    assert_eq!((expected.bounds(), rig.shot().differences(&expected)), ([24, 24, 56, 40], 0));
}

#[test]
fn lines_are_drawn_over_models() {
    let (mut rig, _) = red_studio();
    rig.world.lines.push(Line { ends: [vec3(-2.0, 0.06, -5.0), vec3(2.0, 0.06, -5.0)], color: GREEN });
    let shot = rig.shot();
    assert_eq!((shot.count(GREEN), shot.at(32, 31)), (32, GREEN));
}
