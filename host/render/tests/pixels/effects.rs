//! Post effects.

use glam::uvec2;
use neap_core::scene::Slot;

use crate::rig::*;

const INVERT: &str = "vec4f(1.0 - pixel.color.rgb, 1.0)";
const CYAN: Rgba = [0, 255, 255, 255];

#[test]
fn effects_run_in_draw_order_under_screen_space() {
    let mut rig = Rig::new();
    rig.spawn(32.0, 32.0, block(32.0, RED));
    rig.draw(None, 4.0, 4.0, block(8.0, BLUE));
    let effects = [rig.shader("invert", "", INVERT), rig.shader("halve", "", "vec4f(pixel.color.rgb * 0.4, 1.0)")];
    let [invert, halve] = effects.map(|material| rig.effect(Slot::ROOT, &material));
    let shot = rig.shot();
    assert_eq!([shot.at(32, 32), shot.at(63, 63), shot.at(4, 4)], [[0, 102, 102, 255], [102, 102, 102, 255], BLUE]);
    assert_eq!(rig.renderer.draw_calls(), 4);
    rig.set(invert, |settings| settings.z_index = 1.0);
    assert_eq!(rig.shot().at(32, 32), [153, 255, 255, 255]);
    rig.set(halve, |settings| settings.visible = false);
    rig.pose(invert).alpha = 0.2;
    assert_eq!(rig.shot().at(32, 32), [204, 51, 51, 255]);
    rig.world.scene.destroy(invert);
    assert_eq!((rig.shot().at(32, 32), rig.renderer.draw_calls()), (RED, 2));
}

#[test]
fn an_effect_under_a_camera_sees_only_its_viewport() {
    let mut rig = Rig::new();
    rig.spawn(0.0, 0.0, block(16.0, RED));
    let [left, right] = [0.0, 0.5].map(|x| rig.camera(0.0, 0.0, 1.0, [x, 0.0, 0.5, 1.0]));
    let invert = rig.shader("invert", "", INVERT);
    for (camera, expected) in [(left, [CYAN, WHITE, BLACK, RED]), (right, [RED, BLACK, WHITE, CYAN])] {
        let effect = rig.effect(camera, &invert);
        let shot = rig.shot();
        assert_eq!([16, 31, 32, 48].map(|x| shot.at(x, 32)), expected);
        rig.world.scene.destroy(effect);
    }
    let probe =
        rig.shader("probe", "", "vec4f(vec3f(pixel.size.x, pixel.local.x * 2.0, pixel.world.y * 2.0) / 255.0, 1.0)");
    rig.effect(right, &probe);
    assert_eq!(rig.shot().at(42, 52), [32, 21, 41, 255]);
}

#[test]
fn the_bars_are_no_part_of_the_picture() {
    let mut rig = Rig::new();
    rig.world.screen.resize(uvec2(160, 128));
    rig.spawn(32.0, 32.0, block(64.0, RED));
    let shifted = rig.shader("shift", "", "vec4f(source(pixel.uv + 0.5).r, pixel.size.x / 255.0, 0.0, 1.0)");
    rig.effect(Slot::ROOT, &shifted);
    let shot = rig.shot();
    assert_eq!((shot.bounds(), shot.count([255, 64, 0, 255])), ([16, 0, 144, 128], 128 * 128));
}

#[test]
fn a_pass_has_its_own_resolution() {
    let mut rig = Rig::new();
    let pass =
        "const pass_1_scale = 0.25; fn pass_1(pixel: Pixel) -> vec4f { return vec4f(pixel.step.x, 0.2, 0.0, 0.0); }";
    let material = rig.shader("two", pass, "vec4f(read_pass_1(pixel.uv).rg, pixel.step.x, 1.0)");
    rig.effect(Slot::ROOT, &material);
    assert_eq!((rig.shot().count([16, 51, 4, 255]), rig.renderer.draw_calls()), (64 * 64, 2));
}

fn stock_over(side: f64, color: Rgba, name: &str, uniforms: &[(&str, &[f64])]) -> Shot {
    let mut rig = Rig::new();
    rig.spawn(32.0, 32.0, block(side, color));
    let material = rig.stock(name, uniforms);
    rig.effect(Slot::ROOT, &material);
    rig.shot()
}

#[test]
fn blur_softens_edges_and_a_radius_of_zero_does_nothing() {
    let shot = stock_over(24.0, WHITE, "blur", &[]);
    assert!((shot.area() - 576.0).abs() < 6.0 && (20..100).contains(&shot.at(17, 32)[0]), "{:?}", shot.at(17, 32));
    assert_eq!(stock_over(24.0, WHITE, "blur", &[("radius", &[0.0])]).count(WHITE), 576);
}

#[test]
fn only_what_is_bright_blooms() {
    let [red, green, ..] = stock_over(16.0, RED, "bloom", &[]).at(20, 32);
    assert!(red > 20 && green == 0, "{red}");
    assert_eq!(stock_over(16.0, [150, 0, 0, 255], "bloom", &[]).bounds(), [24, 24, 40, 40]);
}

#[test]
fn a_vignette_darkens_the_corners() {
    let shot = stock_over(64.0, WHITE, "vignette", &[]);
    assert_eq!(shot.at(32, 32), WHITE);
    shot.assert_near(0, 63, [128, 128, 128, 255]);
}

#[test]
fn a_tube_has_lines_and_round_corners() {
    let shot = stock_over(64.0, WHITE, "crt", &[("line_height", &[4.0])]);
    let [dark, light, next_dark] = [32, 34, 36].map(|y| shot.at(32, y)[0]);
    assert!(dark == next_dark && light > dark + 40 && shot.at(0, 0) == BLACK, "{dark} {light} {next_dark}");
}
