use glam::{DVec2, dvec2, uvec2};
use neap_core::draw::Painter;
use neap_core::visual::{Align, Text};

use crate::rig::*;

fn measure(rig: &mut Rig, text: &Text) -> DVec2 {
    rig.renderer.measure(text, &mut rig.world.assets).unwrap()
}

fn alone(x: f64, y: f64, text: Text) -> Shot {
    let mut rig = Rig::sized(128, 64);
    rig.spawn(x, y, text);
    rig.shot()
}

#[test]
fn measuring_follows_the_metrics_of_the_font() {
    let rig = &mut Rig::new();
    // In DejaVu Sans, of 2048 units to the em, a digit takes 1303 and a line 2384.
    let mut expect = |text: &str, digits: f64, lines: f64| {
        let size = measure(rig, &label(text, 2048.0));
        assert!(size.abs_diff_eq(dvec2(1303.0 * digits, 2384.0 * lines), 0.1), "{text:?}: {size}");
    };
    expect("123", 3.0, 1.0);
    expect("", 0.0, 1.0);
    expect("1\n", 1.0, 2.0);
    for line_end in ["\n", "\r\n", "\r", "\u{2028}", "\u{2029}"] {
        expect(&["1", "22", "3"].join(line_end), 2.0, 3.0);
    }
}

#[test]
fn text_wraps_to_its_width_and_fits_its_own() {
    let rig = &mut Rig::new();
    let text = label("one two three", 13.7);
    let line = measure(rig, &text);
    assert_eq!(measure(rig, &Text { width: Some(line.x), ..text.clone() }), line);
    assert_eq!(measure(rig, &Text { width: Some(line.x - 1.0), ..text }), dvec2(line.x - 1.0, 2.0 * line.y));
    assert!(measure(rig, &Text { width: Some(30.0), ..label("unbreakable", 13.7) }).y > 2.5 * line.y);
}

#[test]
fn alignment_and_pivot_place_it_in_its_box() {
    for word in ["HH", "\u{5dd}\u{5dd}"] {
        let bounds = |align| alone(10.0, 10.0, Text { width: Some(100.0), align, ..label(word, 20.0) }).bounds();
        let [left, center, right] = [Align::Left, Align::Center, Align::Right].map(bounds);
        assert!((10..=12).contains(&left[0]) && (107..=110).contains(&right[2]), "{left:?} {right:?}");
        assert!((center[0] + center[2]).abs_diff(120) <= 1, "{center:?}");
    }
    let [left, top, right, bottom] = alone(64.0, 32.0, Text { pivot: DVec2::splat(0.5), ..label("HH", 20.0) }).bounds();
    assert!((left + right).abs_diff(128) <= 1 && (top + bottom).abs_diff(64) <= 2);
}

#[test]
fn text_is_as_crisp_when_scaled_as_when_set_larger() {
    let large = alone(8.0, 8.0, label("Crisp", 32.0));
    assert!(large.count(WHITE) > 200);
    assert_eq!(alone(8.3, 7.8, label("Crisp", 32.0)).differences(&large), 0);

    let mut rig = Rig::sized(128, 64);
    let node = rig.spawn(8.0, 8.0, label("Crisp", 8.0));
    rig.shot();
    rig.scale(node, 4.0);
    assert_eq!(rig.shot().differences(&large), 0);
    rig.scale(node, 1.0);
    rig.shot();
    rig.camera(22.0, 14.0, 4.0, WHOLE);
    assert_eq!(rig.shot().differences(&large), 0);

    let mut dense = Rig::sized(32, 16);
    dense.draw(None, 2.0, 2.0, label("Crisp", 8.0));
    dense.world.screen.resize(uvec2(128, 64));
    assert_eq!(dense.shot().differences(&large), 0);
}

#[test]
fn text_takes_its_colour_and_turns() {
    let mut rig = Rig::new();
    let node = rig.spawn(32.0, 32.0, Text { color: color(RED), pivot: DVec2::splat(0.5), ..label("Hill", 30.0) });
    let upright = rig.shot();
    assert!(upright.count(RED) > 100 && upright.pixels().iter().all(|pixel| pixel[1] == 0));
    rig.pose(node).rotation = 0.8;
    let turned = rig.shot();
    assert!((turned.area() / upright.area() - 1.0).abs() < 0.03 && turned.differences(&upright) > 200);
}

#[test]
fn a_font_is_used_falls_back_and_reloads() {
    let mut rig = Rig::sized(128, 64);
    let font = Some(rig.asset("font.ttf", dejavu::sans::bold()));
    let node = rig.spawn(4.0, 4.0, Text { font, ..label("Bold", 30.0) });
    let regular = alone(4.0, 4.0, label("Bold", 30.0));
    assert!(rig.shot().area() > 1.4 * regular.area());
    rig.asset("font.ttf", dejavu::sans::regular());
    assert_eq!(rig.shot().differences(&regular), 0);

    // The light weight has no snowman.
    rig.asset("font.ttf", dejavu::sans::extra_light());
    rig.dress(node, Text { font, ..label("\u{2603}", 30.0) });
    let (fallen_back, built_in) = (rig.shot(), alone(4.0, 4.0, label("\u{2603}", 30.0)));
    assert!(built_in.area() > 30.0 && fallen_back.area() == built_in.area());
}

#[test]
fn a_bad_font_file_says_what_is_wrong() {
    let mut rig = Rig::new();
    let whole = dejavu::sans::regular();
    let cases: [(&[u8], &str); 4] = [
        (b"", "the file is empty"),
        (b"<html>not found</html>", "it is not a TrueType or OpenType font"),
        (b"wOF2\0\x01\0\0", "it is a web font (WOFF); convert it to TTF or OTF"),
        (&whole[..whole.len() / 2], "the font is damaged (the file is cut short)"),
    ];
    for (bytes, cause) in cases {
        rig.files.insert("bad.ttf", bytes).unwrap();
        let message = rig.world.assets.load("bad.ttf").unwrap_err().to_string();
        assert!(message.contains("bad.ttf") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_font_with_scrambled_bytes_is_refused_or_drawn() {
    let (mut rig, mut random, mut drawn) = (Rig::new(), fastrand::Rng::with_seed(3), 0);
    for round in 0..20 {
        let mut bytes = dejavu::sans::extra_light().to_vec();
        let length = if round % 4 == 0 { 400 } else { bytes.len() };
        (0..length / 300).for_each(|_| bytes[random.usize(..length)] = random.u8(..));
        let path = format!("{round}.ttf");
        rig.files.insert(&path, bytes).unwrap();
        match rig.world.assets.load(&path) {
            Ok(font) => {
                rig.world.drawings.clear();
                rig.draw(None, 0.0, 0.0, Text { font: Some(font), ..label("Waffle éÅ 09", 14.0) });
                drawn += usize::from(rig.shot().area() > 0.0);
            }
            Err(error) => assert!(error.to_string().contains("font"), "{error}"),
        }
    }
    assert!(drawn > 5);
}

#[test]
fn odd_characters_and_sizes_are_no_trouble() {
    let mut rig = Rig::new();
    for text in ["a\u{1c}\u{5d0}\u{85}b\u{2029}\u{5d0}", "\u{202e}ab\u{202c}\u{644}\u{627}", "\u{301}\t\u{10ffff}"] {
        for (size, width) in [(1e-300, Some(1.0)), (12.0, Some(0.0)), (1e5, None), (1e300, Some(1e300))] {
            rig.spawn(5.0, 5.0, Text { width, ..label(text, size) });
        }
    }
    assert!(rig.shot().area() > 0.0);
    assert_eq!(*rig.logged.lock().unwrap(), [""; 0]);
    assert_eq!(alone(5.0, 5.0, label("\0\u{7}\t\u{feff}", 20.0)).area(), 0.0);
}

#[test]
fn text_outlives_the_emptying_of_the_glyph_cache() {
    let mut rig = Rig::sized(128, 64);
    rig.spawn(4.0, 4.0, label("Stays", 20.0));
    let first = rig.shot();
    for size in (256..512).step_by(16) {
        rig.draw(None, 500.0, 0.0, label("@WM", size.into()));
        assert_eq!(rig.shot().differences(&first), 0);
        rig.world.drawings.clear();
    }
}
