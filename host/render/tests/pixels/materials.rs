//! Figures that are drawn with a shader.

use neap_core::door::FrameInput;
use neap_core::material::{Material, Role};
use neap_core::scene::Slot;
use neap_core::visual::{Blend, Filter, Geometry, Rect, Sprite};

use crate::rig::*;

#[test]
fn a_shader_that_changes_nothing_draws_every_figure_as_it_was() {
    let mut rig = Rig::new();
    let image = rig.image("ramp", 12, 8, |x, y| [x as u8 * 20, y as u8 * 30, 90, 255 - x as u8 * 10]);
    let (region, tint) = (Some(Rect::from_array([2.0, 1.0, 7.0, 6.0])), color([255, 128, 255, 200]));
    let top = rig.spawn(0.0, 0.0, block(40.0, BLUE));
    let corners = points(&[(0.0, 0.0), (12.0, 3.0), (4.0, 12.0)]);
    let slots = [
        rig.spawn_in(top, 10.5, 10.0, Sprite { region, color: tint, flip_x: true, ..image }),
        rig.spawn_in(top, 30.0, 12.0, Sprite { filter: Filter::Nearest, blend: Blend::Add, ..image }),
        rig.spawn_in(top, 10.0, 19.0, Sprite { blend: Blend::Multiply, ..image }),
        rig.spawn_in(top, 50.0, 12.0, shape(Geometry::Circle { radius: 7.0 }, Some(2.0), GREEN)),
        rig.spawn_in(top, 4.0, 30.0, shape(Geometry::Polygon(corners.clone()), None, RED)),
        rig.spawn_in(top, 24.0, 30.0, shape(Geometry::Line(corners), Some(2.5), WHITE)),
        rig.spawn_in(top, 4.0, 44.0, label("Ag", 16.0)),
    ];
    rig.draw(Some(slots[6]), 40.0, 0.0, block(9.0, GREEN));
    rig.scale(slots[1], 2.0);
    (rig.pose(slots[3]).alpha, rig.pose(slots[3]).rotation) = (0.5, 0.4);
    let plain = rig.shot();
    let material = Material { covers_subtree: true, ..rig.shader("same", "", "pixel.color") };
    rig.shade(top, &material);
    assert_eq!(rig.shot().differences(&plain), 0);
    rig.shader("same", "", "vec4f()");
    assert_eq!(rig.shot().count(BLACK), 64 * 64);
}

#[test]
fn a_pixel_knows_where_and_when_it_is() {
    let mut rig = Rig::new();
    rig.camera(1000.0, 0.0, 2.0, WHOLE);
    rig.world.begin_frame(&FrameInput { dt: 0.05, ..FrameInput::default() });
    let image = rig.square(16, WHITE);
    let slot = rig.spawn(1004.0, 0.0, image);
    // The pixel (48, 24) has its middle at (4.25, -3.75) from the sprite's.
    let cases = [
        ("pixel.uv * 255.0", [195, 68]),
        ("pixel.size", [16, 16]),
        ("pixel.step * 320.0", [10, 10]),
        ("pixel.local * 4.0 + 100.0", [117, 85]),
        ("(pixel.world - vec2f(1000.0, -10.0)) * 4.0", [33, 25]),
        ("vec2f(pixel.time * 1000.0)", [50, 50]),
    ];
    for (value, [red, green]) in cases {
        let material = rig.shader("probe", "", &format!("vec4f(({value}) / 255.0, 0.0, 1.0)"));
        rig.shade(slot, &material);
        rig.shot().assert_near(48, 24, [red, green, 0, 255]);
    }
}

#[test]
fn an_opaque_shader_fills_just_the_box_and_its_margin() {
    let mut rig = Rig::new();
    let (slot, material) = (rig.spawn(32.0, 32.0, block(20.0, RED)), rig.shader("fill", "", "vec4f(1.0)"));
    rig.shade(slot, &material);
    assert_eq!(rig.shot().count(WHITE), 20 * 20);
    rig.shader("fill", "fn margin() -> f32 { return 3.0; }", "vec4f(1.0)");
    assert_eq!(rig.shot().count(WHITE), 26 * 26);
}

#[test]
fn uniforms_of_each_type_and_textures_arrive() {
    let mut rig = Rig::new();
    let declarations = "var<uniform> count: i32; var<uniform> is_on: bool; var<uniform> palette: array<vec2f, 3>;
        var<uniform> index: u32 = 1; var mask: texture_2d<f32>; var unset: texture_2d<f32>;";
    let color = "vec4f(select(0.0, f32(-count) / 255.0, is_on), palette[index].y,
        textureSample(mask, nearest_repeat, pixel.uv * 2.0).b + textureLoad(unset, vec2i(), 0).a, 1.0)";
    let mut material = rig.shader("types", declarations, color);
    material.set_uniform("count", Some(vec![-99.6]));
    material.set_uniform("is_on", Some(vec![1.0]));
    material.set_uniform("palette", Some(vec![0.0, 0.0, 0.0, 0.2, 0.0, 0.0]));
    material.set_texture("mask", Some(rig.image("mask", 2, 1, |x, _| [0, 0, 200 * x as u8, 0]).image));
    let slot = rig.spawn(32.0, 32.0, block(64.0, RED));
    rig.shade(slot, &material);
    let shot = rig.shot();
    assert_eq!([8, 24, 40, 56].map(|x| shot.at(x, 9)), [0, 200, 0, 200].map(|blue| [100, 51, blue, 255]));
    rig.image("mask", 1, 1, |_, _| [0, 0, 7, 255]);
    assert_eq!(rig.shot().at(8, 9), [100, 51, 7, 255]);
}

#[test]
fn neighbours_with_equal_values_share_a_draw_call() {
    let mut rig = Rig::new();
    let image = rig.square(4, RED);
    let slots: Vec<Slot> = (0..10).map(|index| rig.spawn(f64::from(index) * 6.0 + 2.0, 2.0, image)).collect();
    let [unset, zero, full] =
        [&[][..], &[("amount", &[0.0][..])], &[("amount", &[1.0][..])]].map(|set| rig.stock("flash", set));
    slots.iter().zip([&unset, &zero].into_iter().cycle()).for_each(|(&slot, material)| rig.shade(slot, material));
    assert_eq!((rig.shot().count(RED), rig.renderer.draw_calls()), (160, 1));
    rig.shade(slots[4], &full);
    assert_eq!((rig.shot().count(WHITE), rig.renderer.draw_calls()), (16, 3));
    slots.iter().for_each(|&slot| rig.world.scene.remove_material(slot, Role::Surface));
    assert_eq!((rig.shot().count(RED), rig.renderer.draw_calls()), (160, 1));
}

#[test]
fn an_edit_keeps_the_values_that_still_fit_and_a_broken_one_changes_nothing() {
    let mut rig = Rig::new();
    let mut material = rig.shader("a", "var<uniform> red: f32; var<uniform> rest: f32;", "vec4f(red, rest, 0.0, 1.0)");
    ["red", "rest"].into_iter().for_each(|name| material.set_uniform(name, Some(vec![1.0])));
    let slot = rig.spawn(32.0, 32.0, block(64.0, WHITE));
    rig.shade(slot, &material);
    assert_eq!(rig.shot().at(0, 0), [255, 255, 0, 255]);
    rig.shader("a", "var<uniform> rest = vec2f(0.0, 0.2); var<uniform> red: f32;", "vec4f(red, rest, 1.0)");
    assert_eq!(rig.shot().at(0, 0), [255, 0, 51, 255]);
    rig.files.insert("a.wgsl", "\n\nfn fragment(").unwrap();
    assert!(rig.world.assets.reload("a.wgsl").unwrap_err().to_string().starts_with("a.wgsl:3: "));
    assert_eq!(rig.shot().at(0, 0), [255, 0, 51, 255]);
}

#[test]
fn a_shader_that_the_gpu_refuses_is_logged_once_and_the_last_good_one_is_used() {
    let mut rig = Rig::new();
    // The corners of a quad cannot read its image.
    let unfit = "fn margin() -> f32 { return source(vec2f()).a; }";
    let (image, material) = (rig.square(64, RED), rig.shader("a", unfit, "vec4f(1.0)"));
    let slot = rig.spawn(32.0, 32.0, image);
    rig.shade(slot, &material);
    assert_eq!(rig.shot().at(0, 0), RED);
    rig.shader("a", "", "vec4f(0.0, 1.0, 0.0, 1.0)");
    assert_eq!(rig.shot().at(0, 0), GREEN);
    rig.shader("a", unfit, "vec4f(1.0)");
    assert_eq!([rig.shot().at(0, 0), rig.shot().at(0, 0)], [GREEN; 2]);
    let logged = rig.logged.lock().unwrap();
    assert_eq!(logged.iter().filter(|line| line.starts_with("the GPU cannot run the shader 'a.wgsl': ")).count(), 2);
}

fn stock_on_a_square(name: &str, uniforms: &[(&str, &[f64])]) -> Shot {
    let mut rig = Rig::new();
    let (image, material) = (rig.square(32, RED), rig.stock(name, uniforms));
    let slot = rig.spawn(32.0, 32.0, image);
    rig.shade(slot, &material);
    rig.shot()
}

#[test]
fn flash_and_grayscale_recolour() {
    stock_on_a_square("flash", &[("amount", &[0.5]), ("color", &[0.0, 0.0, 1.0])]).assert_near(
        32,
        32,
        [128, 0, 128, 255],
    );
    assert_eq!(stock_on_a_square("grayscale", &[]).count([76, 76, 76, 255]), 32 * 32);
}

#[test]
fn an_outline_reaches_outside_the_sprite() {
    let shot = stock_on_a_square("outline", &[("width", &[3.0])]);
    assert_eq!((shot.bounds(), shot.count(RED)), ([13, 13, 51, 51], 32 * 32));
    assert_eq!([shot.at(13, 32), shot.at(32, 50), shot.at(13, 13)], [WHITE, WHITE, BLACK]);
}

#[test]
fn dissolving_goes_from_whole_to_gone() {
    let [whole, half, gone] = [0.0, 0.5, 1.0].map(|amount| stock_on_a_square("dissolve", &[("amount", &[amount])]));
    assert_eq!((whole.count(RED), gone.count(BLACK)), (32 * 32, 64 * 64));
    assert!((200..800).contains(&half.count(RED)) && half.count([255, 153, 51, 255]) > 20);
}

#[test]
fn blur_spreads_a_sprite_and_keeps_its_light() {
    let shot = stock_on_a_square("blur", &[("radius", &[4.0])]);
    assert_eq!((shot.bounds(), shot.at(32, 32)), ([12, 12, 52, 52], RED));
    assert!((shot.area() - 1024.0).abs() < 8.0, "{}", shot.area());
}
