//! Which characters go on which line, and in what order.

use neap_core::assets::AssetId;
use neap_core::draw::Painter;
use neap_core::visual::{Align, Outline, Span, Text, TextExtras};

use crate::rig::*;

/// tools/fonts.py makes these. Han characters are one em wide in the first, and half an em in the second.
const HAN: &[u8] = include_bytes!("../../../../tests/engine/assets/han.ttf");
const NARROW: &[u8] = include_bytes!("../../../../tests/engine/assets/narrow.ttf");

fn with(extras: TextExtras, text: Text) -> Text {
    Text { extras: Some(extras.into()), ..text }
}

fn chinese_rig() -> Rig {
    let mut rig = Rig::sized(128, 64);
    let han = rig.asset("han.ttf", HAN);
    rig.world.assets.set_fallback_fonts(vec![han]);
    rig
}

fn within(ems: f64, text: &str) -> Text {
    Text { width: Some(ems * 10.0), ..label(text, 10.0) }
}

/// The graphemes of each line, from left to right.
fn seen(rig: &mut Rig, text: &Text) -> Vec<String> {
    let map = rig.renderer.map_text(text, &mut rig.world.assets).unwrap();
    map.lines.iter().map(|line| line.cells.iter().map(|cell| &text.text[cell.bytes.clone()]).collect()).collect()
}

fn width(rig: &mut Rig, text: &Text) -> f64 {
    rig.renderer.measure(text, &mut rig.world.assets).unwrap().x
}

#[test]
fn chinese_breaks_between_characters_and_keeps_words_whole() {
    let rig = &mut chinese_rig();
    assert_eq!(seen(rig, &within(4.0, "我们用Neap做游戏")), ["我们用", "Neap做", "游戏"]);
    assert_eq!(seen(rig, &within(4.0, "今天很好。明天见")), ["今天很", "好。明天", "见"]);
    assert_eq!(seen(rig, &within(4.0, "他说了「你好」")), ["他说了", "「你好」"]);
    assert_eq!(seen(rig, &within(1.5, "好。」好")), ["好。」", "好"]);
}

#[test]
fn at_no_width_does_a_line_begin_with_closing_punctuation() {
    let rig = &mut chinese_rig();
    let text = "用Neapolitan。说「好！」，سلام，（是）“对”、oui ! « non » (end).";
    for tenths in 1..150 {
        let text = within(f64::from(tenths) / 10.0, text);
        let map = rig.renderer.map_text(&text, &mut rig.world.assets).unwrap();
        let lines: Vec<_> = map.lines.iter().map(|line| &text.text[line.bytes.clone()]).collect();
        assert_eq!(lines.concat(), text.text);
        let closing = ['。', '！', '」', '，', '）', '”', '、', '!', '»', ')', '.'];
        assert!(!lines.iter().any(|line| line.starts_with(closing)), "{lines:?}");
    }
}

#[test]
fn a_word_longer_than_a_line_is_cut_between_graphemes() {
    let rig = &mut Rig::new();
    assert_eq!(seen(rig, &within(0.1, "e\u{301}\u{1f1f5}\u{1f1f9}x")), ["e\u{301}", "\u{1f1f5}\u{1f1f9}", "x"]);
    assert_eq!(seen(rig, &within(2.0, "123456.")), ["123", "45", "6."]);
    assert!(seen(rig, &within(2.0, &"!".repeat(40))).iter().all(|line| line.len() <= 7));
}

#[test]
fn arabic_joins_and_runs_right_to_left() {
    let rig = &mut Rig::new();
    assert_eq!(seen(rig, &label("ab بتث 12 cd", 10.0)), ["ab 12 ثتب cd"]);
    assert_eq!(seen(rig, &label("بت ab!", 10.0)), ["!ab تب"]);
    assert_eq!(seen(rig, &within(2.5, "ببب تتت")), [" ببب", "تتت"]);
    assert!(width(rig, &label("ببب", 10.0)) < 2.0 * width(rig, &label("ب", 10.0)));
}

#[test]
fn start_and_end_follow_each_paragraph() {
    let rig = &mut Rig::new();
    let mut on_the_left = |align| {
        let map = rig.renderer.map_text(&Text { align, ..within(9.0, "ab\nبت") }, &mut rig.world.assets).unwrap();
        map.lines.iter().map(|line| line.left == 0.0).collect::<Vec<_>>()
    };
    assert_eq!(
        [Align::Start, Align::End, Align::Left].map(&mut on_the_left),
        [[true, false], [false, true], [true; 2]]
    );
}

#[test]
fn too_many_lines_end_in_an_ellipsis() {
    let rig = &mut chinese_rig();
    let most = |lines, text| with(TextExtras { max_lines: Some(lines), ..Default::default() }, text);
    assert_eq!(seen(rig, &most(2, within(3.0, "一二三四五六七"))), ["一二三", "四五"]);
    assert_eq!(seen(rig, &most(2, within(3.0, "一二三四五六\n"))), ["一二三", "四五六"]);
    let mut shot = |text| {
        rig.world.drawings.clear();
        rig.draw(None, 2.0, 2.0, text);
        rig.shot()
    };
    assert_eq!(shot(most(1, within(3.0, "123456"))).differences(&shot(label("123\u{2026}", 10.0))), 0);
    assert_eq!(shot(most(1, label("12 \n3", 10.0))).differences(&shot(label("12\u{2026}", 10.0))), 0);
}

#[test]
fn fallbacks_are_tried_in_order_and_reload() {
    let rig = &mut chinese_rig();
    let [han, narrow] = [("han.ttf", HAN), ("narrow.ttf", NARROW)].map(|(path, bytes)| rig.asset(path, bytes));
    let own =
        |fonts: &[AssetId]| with(TextExtras { fallback_fonts: fonts.into(), ..Default::default() }, label("好", 10.0));
    assert_eq!([&[][..], &[narrow], &[han, narrow]].map(|fonts| width(rig, &own(fonts))), [10.0, 5.0, 10.0]);

    rig.spawn(4.0, 4.0, label("好", 40.0));
    let wide = rig.shot().area();
    rig.world.assets.set_fallback_fonts(vec![narrow]);
    assert!(rig.shot().area() < 0.5 * wide);
    rig.asset("narrow.ttf", HAN);
    assert_eq!(rig.shot().area(), wide);
}

#[test]
fn spans_and_an_outline_have_their_own_colours() {
    let mut rig = chinese_rig();
    let spans = vec![Span { bytes: 3..6, color: color(RED) }];
    let outline = Some(Outline { width: 4.0, color: color(BLUE) });
    rig.spawn(10.0, 4.0, label("一二", 40.0));
    let bare = rig.shot();
    rig.draw(None, 10.0, 4.0, with(TextExtras { spans, outline, ..Default::default() }, label("一二", 40.0)));
    let (shot, [left, top, right, bottom]) = (rig.shot(), bare.bounds());
    assert_eq!([shot.count(WHITE), shot.count(RED)], [bare.count(WHITE) / 2; 2]);
    assert_eq!(shot.bounds(), [left - 4, top - 4, right + 4, bottom + 4]);
    assert!(shot.count(BLUE) > 900);
}

#[test]
fn an_outline_leaves_out_the_anchors_of_a_glyph() {
    // The built-in "u" has one between its stems.
    let (mut rig, outline) = (Rig::sized(64, 128), Some(Outline { width: 3.0, color: color(BLUE) }));
    rig.spawn(0.0, 0.0, with(TextExtras { outline, ..Default::default() }, label("u", 90.0)));
    let shot = rig.shot();
    let [left, top, right, bottom] = shot.bounds();
    assert!((top..top.midpoint(bottom)).all(|y| shot.at(left.midpoint(right), y) != BLUE));
}
