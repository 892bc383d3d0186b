use std::sync::Arc;

use glam::{dvec2, uvec2};
use neap_core::assets::{Assets, Image};
use neap_core::door::MemoryDoor;
use neap_core::draw::{Figure, Painter};
use neap_core::overlay::Overlay;
use neap_core::screen::ScaleMode;
use neap_core::text_map::TextMap;
use neap_core::vfs::Vfs;
use neap_core::visual::{Geometry, Rect, Shape as Flat};
use neap_core::world::World;

use super::*;

struct Blind;

impl Painter for Blind {
    fn measure(&mut self, _: &Text, _: &mut Assets) -> Result<DVec2, String> {
        Err("it has no font".into())
    }

    fn map_text(&mut self, _: &Text, _: &mut Assets) -> Result<Arc<TextMap>, String> {
        Err("it has no font".into())
    }

    fn picture(&mut self, _: &mut World) -> Result<Image, String> {
        Err("it has no GPU".into())
    }
}

/// A column that fills a screen of 100 by 100.
struct Rig {
    widgets: Widgets,
    column: WidgetId,
    overlay: Overlay,
    screen: Screen,
}

impl Rig {
    fn new() -> Self {
        let mut widgets = Widgets::default();
        let column = widgets.create(Flow::Column).unwrap();
        let top = widgets.create_screen(column).unwrap();
        widgets.show_screen(top).unwrap();
        let screen = Screen::new(uvec2(100, 100), ScaleMode::Expand, uvec2(100, 100));
        Self { widgets, column, overlay: Overlay::default(), screen }
    }

    fn add_box(&mut self, parent: WidgetId, height: f64) -> WidgetId {
        let id = self.widgets.create(Flow::Column).unwrap();
        self.widgets.set(id, "height", Value::Number(Some(height))).unwrap();
        self.widgets.set(id, "background", Value::Four([1.0; 4])).unwrap();
        self.widgets.attach(parent, id, usize::MAX).unwrap();
        id
    }

    /// Gives how many layouts and paintings there have been.
    fn paint(&mut self) -> (u64, u64) {
        let assets = &mut Assets::new(Vfs::new(Arc::new(MemoryDoor::new())));
        let with = &mut Surroundings { screen: self.screen, assets, painter: &mut Blind };
        self.widgets.paint(&mut self.overlay, with).unwrap();
        (self.widgets.layouts(), self.overlay.version())
    }

    fn areas(&self) -> Vec<[f64; 4]> {
        let area = |figure: &Figure| match figure {
            Figure::Shape(Flat { geometry: Geometry::Rect { area, .. }, .. }) => area.to_array(),
            other => panic!("{other:?} is no box"),
        };
        self.overlay.marks().iter().map(|mark| area(&mark.figure)).collect()
    }
}

#[test]
fn only_a_change_of_shape_takes_a_layout_and_only_a_change_takes_painting() {
    let mut rig = Rig::new();
    let boxes: Vec<_> = (0..1000).map(|_| rig.add_box(rig.column, 1.0)).collect();
    assert_eq!([rig.paint(), rig.paint()], [(1, 1); 2]);
    for name in ["opacity", "offset_x", "scale", "scroll_y", "radius"] {
        rig.widgets.set(boxes[0], name, Value::Number(Some(0.5))).unwrap();
    }
    assert_eq!(rig.paint(), (1, 2));
    rig.widgets.set(boxes[0], "height", Value::Number(Some(2.0))).unwrap();
    assert_eq!(rig.paint(), (2, 3));
    rig.screen.resize(uvec2(200, 200));
    assert_eq!(rig.paint(), (2, 4));
    rig.screen.resize(uvec2(400, 200));
    assert_eq!([rig.paint(), rig.paint()], [(3, 5); 2]);
    assert_eq!(rig.areas()[1], [0.0, 2.0, 200.0, 1.0]);
}

#[test]
fn edges_lie_on_the_pixels_of_the_window() {
    let mut rig = Rig::new();
    rig.screen.resize(uvec2(200, 200));
    for height in [10.3, 10.3, 0.01] {
        rig.add_box(rig.column, height);
    }
    rig.paint();
    assert_eq!(rig.areas(), [[0.0, 0.0, 100.0, 10.5], [0.0, 10.5, 100.0, 10.0], [0.0, 20.5, 100.0, 0.5]]);
}

#[test]
fn what_is_scrolled_away_is_left_out_and_one_clip_serves_the_rest() {
    let mut rig = Rig::new();
    let view = rig.add_box(rig.column, 30.0);
    rig.widgets.set(view, "direction", Value::Word("vertical")).unwrap();
    rig.widgets.set(view, "scroll_y", Value::Number(Some(505.0))).unwrap();
    (0..100).for_each(|_| _ = rig.add_box(view, 10.0));
    rig.paint();
    let clips: Vec<_> = rig.overlay.marks().iter().map(|mark| mark.clip).collect();
    let clip = Some(Rect { origin: DVec2::ZERO, size: dvec2(100.0, 30.0) });
    assert_eq!(clips, [None, clip, clip, clip, clip]);
    assert_eq!(rig.areas()[1], [0.0, -5.0, 100.0, 10.0]);
}

#[test]
fn any_edits_and_numbers_leave_a_tree_that_paints() {
    let names = ["width", "height", "left", "gap", "grow", "hidden", "scale", "aspect_ratio", "row_span", "cell_width"];
    let numbers = [0.0, 1.0, -3.0, 25.0, 1e300, f64::NAN, f64::NEG_INFINITY];
    let (mut random, mut rig) = (fastrand::Rng::with_seed(8), Rig::new());
    for _ in 0..3000 {
        let (a, b) = (random.usize(2..40), random.usize(..40));
        _ = match random.u8(..12) {
            0..3 => rig.widgets.create([Flow::Row, Flow::Column, Flow::Stack, Flow::Grid][b % 4]).map(drop),
            3..7 => rig.widgets.attach(b, a, random.usize(..3)),
            7 => rig.widgets.destroy(a),
            _ => rig.widgets.set(a, names[b % names.len()], Value::Number(random.choice(numbers))),
        };
        rig.paint();
        assert!(rig.areas().iter().flatten().all(|number| number.is_finite()));
    }
}
