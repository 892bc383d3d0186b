use glam::dvec2;
use neap_core::visual::{Blend, Filter, Rect, Sprite};

use crate::rig::*;

/// Red, green, and below them blue, white, each `side` pixels wide.
fn quarters(rig: &mut Rig, side: u32) -> Sprite {
    rig.image("quarters", 2 * side, 2 * side, |x, y| [RED, GREEN, BLUE, WHITE][(y / side * 2 + x / side) as usize])
}

fn corners(shot: &Shot) -> [Rgba; 4] {
    let [left, top, right, bottom] = shot.bounds();
    [shot.at(left, top), shot.at(right - 1, top), shot.at(left, bottom - 1), shot.at(right - 1, bottom - 1)]
}

#[test]
fn a_sprite_is_centred_and_keeps_every_pixel() {
    let mut rig = Rig::new();
    let pixel = |x: u32, y: u32| [(x * 12) as u8, (y * 25) as u8, 200, 255];
    let sprite = rig.image("ramp", 20, 10, pixel);
    rig.spawn(30.0, 20.0, sprite);
    let shot = rig.shot();
    assert_eq!(shot.bounds(), [20, 15, 40, 25]);
    (0..200).for_each(|index| assert_eq!(shot.at(20 + index % 20, 15 + index / 20), pixel(index % 20, index / 20)));
}

#[test]
fn pivot_flips_and_rotation_place_it() {
    let mut rig = Rig::new();
    let sprite = Sprite { pivot: dvec2(0.0, 1.0), ..quarters(&mut rig, 4) };
    let node = rig.spawn(32.0, 32.0, sprite);
    let expect = |rig: &mut Rig, bounds, colors| {
        let shot = rig.shot();
        assert_eq!((shot.bounds(), corners(&shot)), (bounds, colors));
    };
    expect(&mut rig, [32, 24, 40, 32], [RED, GREEN, BLUE, WHITE]);
    rig.dress(node, Sprite { flip_x: true, ..sprite });
    expect(&mut rig, [24, 24, 32, 32], [GREEN, RED, WHITE, BLUE]);
    rig.dress(node, Sprite { flip_y: true, ..sprite });
    expect(&mut rig, [32, 32, 40, 40], [BLUE, WHITE, RED, GREEN]);
    rig.dress(node, sprite);
    rig.pose(node).rotation = std::f64::consts::FRAC_PI_2;
    expect(&mut rig, [32, 32, 40, 40], [BLUE, RED, WHITE, GREEN]);
}

#[test]
fn nothing_bleeds_from_outside_a_region_or_from_a_neighbour() {
    let mut rig = Rig::new();
    let region = Sprite { region: Some(Rect::from_array([2.0, 0.0, 2.0, 2.0])), ..quarters(&mut rig, 2) };
    let neighbours = [RED, GREEN, BLUE].map(|color| rig.square(2, color));
    neighbours.into_iter().for_each(|sprite| rig.draw(None, -9.0, 0.0, sprite));
    for sprite in [region, neighbours[1], Sprite { filter: Filter::Nearest, ..region }] {
        let node = rig.spawn(31.3, 32.6, sprite);
        rig.scale(node, 19.7);
        rig.pose(node).rotation = 0.4;
        let shot = rig.shot();
        assert!(shot.count(GREEN) > 1500 && shot.count(GREEN) + shot.count(BLACK) == 64 * 64);
        rig.world.scene.destroy(node);
    }
}

#[test]
fn a_region_is_cut_off_where_the_image_ends() {
    let mut rig = Rig::new();
    let sprite = Sprite { pivot: dvec2(0.0, 0.0), ..quarters(&mut rig, 4) };
    rig.spawn(10.0, 10.0, Sprite { region: Some(Rect::from_array([4.0, -2.0, 20.0, 6.0])), ..sprite });
    rig.spawn(30.0, 30.0, Sprite { region: Some(Rect::from_array([8.0, 0.0, 4.0, 4.0])), ..sprite });
    let shot = rig.shot();
    assert_eq!((shot.bounds(), shot.count(GREEN)), ([10, 12, 14, 16], 16));
}

#[test]
fn nearest_is_sharp_and_linear_is_smooth_in_one_draw_call() {
    let mut rig = Rig::new();
    let sprite = rig.image("pair", 2, 1, |x, _| [RED, BLUE][x as usize]);
    for (y, filter) in [(16.0, Filter::Nearest), (48.0, Filter::Linear)] {
        let node = rig.spawn(32.0, y, Sprite { filter, ..sprite });
        rig.scale(node, 20.0);
    }
    let shot = rig.shot();
    assert_eq!([shot.at(31, 16), shot.at(32, 16)], [RED, BLUE]);
    shot.assert_near(31, 48, [134, 0, 121, 255]);
    assert_eq!(rig.renderer.draw_calls(), 1);
}

#[test]
fn the_colour_of_clear_pixels_does_not_seep_out() {
    let mut rig = Rig::new();
    let sprite = rig.image("edge", 2, 1, |x, _| [RED, [0, 255, 0, 0]][x as usize]);
    let node = rig.spawn(32.0, 32.0, sprite);
    rig.scale(node, 20.0);
    let shot = rig.shot();
    assert!(shot.area() > 300.0 && shot.pixels().iter().all(|pixel| pixel[1] == 0));
}

#[test]
fn tint_and_alpha_blend_in_gamma_space() {
    let mut rig = Rig::new();
    let (white, faint) = (rig.square(8, WHITE), rig.square(8, [255, 0, 0, 128]));
    rig.spawn(8.0, 8.0, Sprite { color: color([255, 0, 0, 128]), ..white });
    rig.spawn(24.0, 8.0, faint);
    rig.spawn(40.0, 8.0, block(8.0, [255, 0, 0, 128]));
    let parent = rig.node(neap_core::scene::Slot::ROOT, 0.0, 0.0);
    let child = rig.spawn_in(parent, 56.0, 8.0, white);
    (rig.pose(parent).alpha, rig.pose(child).alpha) = (0.5, 0.5);
    let shot = rig.shot();
    [8, 24, 40].into_iter().for_each(|x| shot.assert_near(x, 8, [128, 0, 0, 255]));
    shot.assert_near(56, 8, [64, 64, 64, 255]);
}

#[test]
fn each_blend_mode_follows_its_formula() {
    let cases = [
        (Blend::Normal, [200, 100, 0], [150, 100, 100]),
        (Blend::Add, [255, 200, 200], [200, 150, 200]),
        (Blend::Multiply, [78, 39, 0], [89, 69, 100]),
        (Blend::Screen, [222, 161, 200], [161, 130, 200]),
    ];
    let mut rig = Rig::new();
    rig.world.config.screen.background = color([100, 100, 200, 255]);
    let sprite = rig.square(8, [200, 100, 0, 255]);
    for (blend, opaque, half) in cases {
        rig.world.drawings.clear();
        rig.draw(None, 8.0, 8.0, Sprite { blend, ..sprite });
        rig.draw(None, 24.0, 8.0, Sprite { blend, color: color([255, 255, 255, 128]), ..sprite });
        rig.draw(None, 40.0, 8.0, neap_core::visual::Shape { blend, ..block(8.0, [200, 100, 0, 128]) });
        let shot = rig.shot();
        for (x, [red, green, blue]) in [(8, opaque), (24, half), (40, half)] {
            shot.assert_near(x, 8, [red, green, blue, 255]);
        }
    }
}

#[test]
fn many_images_shapes_and_text_share_a_draw_call() {
    let mut rig = Rig::new();
    for index in 0..60 {
        let sprite = rig.square(1, [index + 1, 0, 0, 255]);
        rig.spawn(f64::from(index) + 0.5, 0.5, sprite);
        rig.spawn(30.0, 30.0, block(4.0, BLUE));
        rig.spawn(10.0, 40.0, label("a", 10.0));
    }
    let shot = rig.shot();
    (0..60).for_each(|index| assert_eq!(shot.at(index.into(), 0), [index + 1, 0, 0, 255]));
    assert_eq!(rig.renderer.draw_calls(), 1);
}

#[test]
fn a_long_batch_is_drawn_whole_and_in_order() {
    let mut rig = Rig::sized(128, 128);
    let (red, green) = (rig.square(1, RED), rig.square(1, GREEN));
    let pixel = |index: u32| (f64::from(index % 128) + 0.5, f64::from(index / 128) + 0.5);
    (0..128 * 128).map(pixel).for_each(|(x, y)| _ = rig.spawn(x, y, red));
    (0..9000).map(pixel).for_each(|(x, y)| _ = rig.spawn(x, y, green));
    let shot = rig.shot();
    assert_eq!((shot.count(GREEN), shot.count(RED), rig.renderer.draw_calls()), (9000, 128 * 128 - 9000, 2));
}

#[test]
fn the_atlas_grows_and_a_large_image_stands_apart() {
    let mut rig = Rig::new();
    let small = rig.square(4, WHITE);
    rig.spawn(60.0, 60.0, small);
    rig.shot();
    let strip = |rig: &mut Rig, index: u8, width| {
        let sprite = rig.image(&format!("strip{index}"), width, 700, |_, _| [0, 40 * index, 255, 255]);
        rig.spawn(
            f64::from(index) * 8.0 + 4.0,
            4.0,
            Sprite { region: Some(Rect::from_array([690.0; 4])), pivot: dvec2(0.005, 0.005), ..sprite },
        );
    };
    (0..5).for_each(|index| strip(&mut rig, index, 700));
    rig.shot();
    assert_eq!(rig.renderer.draw_calls(), 1);
    strip(&mut rig, 5, 1100);
    let shot = rig.shot();
    (0..6).for_each(|index| assert_eq!(shot.at(u32::from(index) * 8 + 4, 4), [0, 40 * index, 255, 255]));
    assert_eq!((shot.at(60, 60), rig.renderer.draw_calls()), (WHITE, 2));
}
