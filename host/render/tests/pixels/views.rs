use glam::uvec2;
use neap_core::draw::Painter;
use neap_core::screen::ScaleMode;

use crate::rig::*;

#[test]
fn an_empty_world_is_its_background_and_always_opaque() {
    let mut rig = Rig::sized(33, 7);
    rig.world.config.screen.background = color([10, 20, 30, 40]);
    assert_eq!((rig.shot().count([10, 20, 30, 255]), rig.renderer.draw_calls()), (33 * 7, 0));
}

#[test]
fn a_camera_moves_zooms_and_turns_the_view() {
    let mut rig = Rig::new();
    rig.spawn(510.0, -300.0, block(4.0, WHITE));
    assert_eq!((rig.shot().area(), rig.renderer.draw_calls()), (0.0, 0));
    let camera = rig.camera(500.0, -300.0, 2.0, WHOLE);
    assert_eq!(rig.shot().bounds(), [48, 28, 56, 36]);
    rig.pose(camera).rotation = std::f64::consts::FRAC_PI_2;
    assert_eq!(rig.shot().bounds(), [28, 8, 36, 16]);
}

#[test]
fn a_panning_camera_misses_nothing() {
    let mut rig = Rig::new();
    let tile = rig.square(8, WHITE);
    (0..80 * 10).for_each(|index| _ = rig.spawn(f64::from(index % 80 - 40) * 8.0, f64::from(index / 80) * 8.0, tile));
    let camera = rig.camera(0.0, 36.0, 1.0, WHOLE);
    for x in (-280..280).step_by(5) {
        rig.pose(camera).x = x.into();
        assert_eq!(rig.shot().count(WHITE), 64 * 64, "{x}");
    }
}

#[test]
fn a_large_figure_shows_though_its_origin_is_far_away() {
    let mut rig = Rig::new();
    let (dot, camera) = (rig.square(2, RED), rig.camera(1e6, 0.0, 1.0, WHOLE));
    let node = rig.spawn(5000.0, 0.0, dot);
    rig.shot();
    rig.scale(node, 5000.0);
    rig.shot();
    rig.pose(camera).x = 0.0;
    assert_eq!(rig.shot().bounds(), [32, 0, 64, 64]);
}

#[test]
fn things_far_from_the_origin_keep_their_place() {
    let mut rig = Rig::new();
    rig.spawn(1e10 + 3.0, -1e10 + 0.5, block(1.0, WHITE));
    rig.camera(1e10, -1e10, 4.0, WHOLE);
    let overflowing = rig.spawn(1e300, 0.0, block(1.0, WHITE));
    rig.scale(overflowing, 1e200);
    assert_eq!(rig.shot().bounds(), [42, 32, 46, 36]);
}

#[test]
fn each_view_keeps_to_its_viewport() {
    let mut rig = Rig::new();
    rig.spawn(0.0, 0.0, block(200.0, RED));
    let marker = rig.spawn(1000.0, 0.0, block(4.0, GREEN));
    rig.camera(0.0, 0.0, 1.0, [0.0, 0.0, 0.5, 1.0]);
    rig.camera(1000.0, 0.0, 2.0, [0.5, 0.0, 0.5, 1.0]);
    rig.camera(0.0, 0.0, 1.0, [2.0, 0.0, 1.0, 1.0]);
    let shot = rig.shot();
    assert_eq!((shot.count(RED), shot.count(GREEN), shot.at(48, 32)), (32 * 64, 64, GREEN));
    rig.pose(marker).x = 0.0;
    let shot = rig.shot();
    assert_eq!((shot.count(GREEN), shot.at(16, 32)), (16, GREEN));
}

#[test]
fn a_view_over_another_hides_it() {
    let mut rig = Rig::new();
    rig.world.config.screen.background = color(BLUE);
    rig.spawn(0.0, 0.0, block(80.0, RED));
    rig.camera(0.0, 0.0, 1.0, WHOLE);
    rig.camera(0.0, 0.0, 0.1, [0.75, 0.0, 0.25, 0.25]);
    for _ in 0..2 {
        let shot = rig.shot();
        assert_eq!((shot.count(BLUE), shot.at(56, 8)), (16 * 16 - 8 * 8, RED));
    }
}

#[test]
fn the_screen_is_fitted_to_the_window_between_black_bars() {
    let mut rig = Rig::sized(20, 10);
    rig.world.config.screen.background = color(BLUE);
    rig.spawn(0.0, 0.0, block(8.0, RED));
    rig.draw(None, 20.0, 10.0, block(8.0, GREEN));
    let cases = [
        (ScaleMode::Letterbox, uvec2(50, 45), [0, 10, 50, 35], 100),
        (ScaleMode::Letterbox, uvec2(60, 20), [10, 0, 50, 20], 64),
        (ScaleMode::Integer, uvec2(50, 46), [5, 13, 45, 33], 64),
        (ScaleMode::Expand, uvec2(60, 20), [0, 0, 60, 20], 64),
    ];
    for (mode, window, bounds, red) in cases {
        rig.world.screen.mode = mode;
        rig.world.screen.resize(window);
        let shot = rig.shot();
        assert_eq!((uvec2(shot.0.width, shot.0.height), shot.bounds(), shot.count(RED)), (window, bounds, red));
    }
}

#[test]
fn a_window_too_large_for_the_gpu_is_an_error_that_passes() {
    let mut rig = Rig::new();
    rig.world.screen.resize(uvec2(100_000, 8));
    let message = rig.renderer.picture(&mut rig.world).unwrap_err();
    assert!(message.starts_with("the window is 100000x8, and this GPU's limit is "), "{message}");
    rig.world.screen.resize(uvec2(8, 8));
    assert_eq!(rig.shot().count(BLACK), 64);
}

#[test]
fn a_picture_shows_nodes_between_steps_and_leaves_their_poses_alone() {
    let mut rig = Rig::new();
    let node = rig.spawn(10.0, 10.0, block(2.0, WHITE));
    rig.world.scene.set_interpolated(node, true);
    rig.world.scene.begin_fixed_step();
    rig.pose(node).x = 30.0;
    rig.world.scene.end_fixed_step();
    assert_eq!(rig.shot().bounds(), [9, 9, 11, 11]);
    let within_drawing = rig.world.as_drawn(|world| rig.renderer.picture(world)).unwrap();
    assert_eq!((Shot(within_drawing).bounds(), rig.world.scene.pose(node).x), ([9, 9, 11, 11], 30.0));
}
