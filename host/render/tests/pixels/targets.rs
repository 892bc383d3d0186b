//! Render targets, and cameras' backgrounds.

use glam::uvec2;
use neap_core::assets::AssetId;
use neap_core::camera::Camera;
use neap_core::scene::Slot;
use neap_core::target;
use neap_core::visual::{Filter, Sprite};

use crate::rig::*;

/// A target of 32 by 16 that films a red square far away, on `background`.
fn studio(rig: &mut Rig, background: Rgba) -> (AssetId, Slot) {
    let id = target::define(&mut rig.world.assets, "studio", uvec2(32, 16)).unwrap();
    rig.spawn(5004.0, 0.0, block(4.0, RED));
    let slot = rig.node(Slot::ROOT, 5000.0, 0.0);
    let camera = Camera { target: Some(id), background: Some(color(background)), ..camera(2.0, WHOLE) };
    rig.world.scene.set_camera(slot, camera).unwrap();
    (id, slot)
}

#[test]
fn a_sprite_shows_what_the_camera_sees_in_the_same_frame() {
    let mut rig = Rig::new();
    let (id, camera) = studio(&mut rig, BLUE);
    rig.spawn(16.0, 8.0, Sprite::new(id, Filter::Linear));
    let shot = rig.shot();
    assert_eq!((shot.bounds(), shot.count(RED), shot.at(20, 4), shot.at(19, 4)), ([0, 0, 32, 16], 64, RED, BLUE));
    rig.pose(camera).x += 4.0;
    assert_eq!(rig.shot().at(12, 4), RED);
    rig.world.scene.destroy(camera);
    assert_eq!(rig.shot().at(12, 4), RED);
}

#[test]
fn a_target_can_be_resized_and_is_clear_until_it_is_drawn() {
    let mut rig = Rig::new();
    let (id, camera) = studio(&mut rig, BLUE);
    rig.spawn(32.0, 32.0, Sprite::new(id, Filter::Linear));
    assert_eq!(rig.shot().bounds(), [16, 24, 48, 40]);
    assert_eq!(target::define(&mut rig.world.assets, "studio", uvec2(40, 60)), Ok(id));
    assert_eq!(rig.shot().bounds(), [12, 2, 52, 62]);
    rig.world.scene.destroy(camera);
    target::define(&mut rig.world.assets, "studio", uvec2(8, 8)).unwrap();
    assert_eq!(rig.shot().count(BLACK), 64 * 64);
}

#[test]
fn a_target_keeps_its_transparency_through_an_effect() {
    let mut rig = Rig::new();
    let ((id, camera), grey) = (studio(&mut rig, [0; 4]), rig.stock("grayscale", &[]));
    rig.effect(camera, &grey);
    rig.spawn(32.0, 32.0, block(64.0, GREEN));
    rig.draw(None, 16.0, 8.0, Sprite::new(id, Filter::Linear));
    let shot = rig.shot();
    assert_eq!((shot.count([76, 76, 76, 255]), shot.count(GREEN)), (64, 64 * 63));
}

#[test]
fn a_material_reads_a_target_which_is_blank_to_its_own_camera() {
    let mut rig = Rig::new();
    let (id, camera) = studio(&mut rig, BLUE);
    let mut material = rig.shader("show", "var film: texture_2d<f32>;", "textureSample(film, nearest_clamp, pixel.uv)");
    material.set_texture("film", Some(id));
    let slots = [rig.spawn(32.0, 32.0, block(64.0, WHITE)), rig.spawn_in(camera, 0.0, 0.0, block(64.0, WHITE))];
    slots.into_iter().for_each(|slot| rig.shade(slot, &material));
    rig.spawn_in(camera, 0.0, 0.0, Sprite::new(id, Filter::Linear));
    for shot in [rig.shot(), rig.shot()] {
        assert_eq!((shot.count(RED), shot.count(BLUE)), (16 * 32, 64 * 64 - 16 * 32));
    }
}

#[test]
fn a_camera_on_the_screen_fills_its_viewport_with_its_background() {
    let mut rig = Rig::new();
    let (slot, half) = (rig.node(Slot::ROOT, 0.0, 0.0), camera(1.0, [0.0, 0.0, 0.5, 1.0]));
    assert_eq!(rig.shot().count(BLUE), 0);
    for (background, count) in [(Some(color(BLUE)), 32 * 64), (None, 0)] {
        rig.world.scene.set_camera(slot, Camera { background, ..half }).unwrap();
        assert_eq!(rig.shot().count(BLUE), count);
    }
}
