use std::f64::consts::PI;

use neap_core::visual::{Geometry, Rect, Shape};

use crate::rig::*;

fn alone(geometry: Geometry, stroke: Option<f64>) -> Shot {
    let mut rig = Rig::new();
    rig.spawn(32.0, 32.0, shape(geometry, stroke, WHITE));
    rig.shot()
}

fn rect(area: [f64; 4], radius: f64) -> Geometry {
    Geometry::Rect { area: Rect::from_array(area), radius }
}

#[track_caller]
fn assert_area(shot: &Shot, expected: f64) {
    assert!((shot.area() / expected - 1.0).abs() < 0.02, "{} is not {expected}", shot.area());
}

#[test]
fn a_rectangle_on_whole_pixels_is_exact() {
    let filled = alone(rect([-10.0, 2.0, 30.0, 8.0], 0.0), None);
    assert_eq!((filled.bounds(), filled.count(WHITE)), ([22, 34, 52, 42], 240));
    let stroked = alone(rect([-10.0, -10.0, 20.0, 20.0], 0.0), Some(2.0));
    assert_eq!((stroked.bounds(), stroked.count(WHITE), stroked.area()), ([21, 21, 43, 43], 160, 160.0));
}

#[test]
fn edges_are_smooth_and_cover_the_true_area() {
    alone(rect([0.5, 0.0, 4.0, 4.0], 0.0), None).assert_near(32, 33, [128, 128, 128, 255]);
    assert_area(&alone(rect([-20.0, 0.3, 40.0, 0.25], 0.0), None), 10.0);
    assert_area(&alone(rect([-20.0, -10.0, 40.0, 20.0], 8.0), None), 800.0 - (4.0 - PI) * 64.0);
    assert_area(&alone(rect([-20.0, -10.0, 40.0, 20.0], 500.0), None), 400.0 + PI * 100.0);
    let circle = alone(Geometry::Circle { radius: 20.0 }, None);
    assert_area(&circle, PI * 400.0);
    assert!(64 * 64 - circle.count(WHITE) - circle.count(BLACK) > 100);
    let ring = alone(Geometry::Circle { radius: 20.0 }, Some(3.0));
    assert_area(&ring, 2.0 * PI * 20.0 * 3.0);
    assert_eq!(ring.at(32, 32), BLACK);
    assert_area(&alone(Geometry::Circle { radius: 5.0 }, Some(20.0)), PI * 225.0);
}

#[test]
fn an_edge_is_one_pixel_wide_however_the_shape_is_stretched() {
    let mut rig = Rig::new();
    let node = rig.spawn(32.0, 32.0, shape(Geometry::Circle { radius: 1.0 }, None, WHITE));
    let pose = rig.pose(node);
    (pose.scale_x, pose.scale_y, pose.rotation) = (28.0, -9.0, 0.7);
    let shot = rig.shot();
    assert_area(&shot, PI * 28.0 * 9.0);
    assert!((80..200).contains(&(64 * 64 - shot.count(WHITE) - shot.count(BLACK))));
}

#[test]
fn polygons_may_be_concave_or_cross_themselves() {
    let notched = points(&[(0.0, 0.0), (20.0, 0.0), (20.0, 10.0), (10.0, 10.0), (10.0, 20.0), (0.0, 20.0)]);
    let filled = alone(Geometry::Polygon(notched.clone()), None);
    assert_eq!((filled.count(WHITE), filled.at(47, 47)), (300, BLACK));
    assert_area(&alone(Geometry::Polygon(notched), Some(2.0)), 160.0);
    let bow_tie = points(&[(-20.0, -10.0), (20.0, 10.0), (20.0, -10.0), (-20.0, 10.0)]);
    assert_area(&alone(Geometry::Polygon(bow_tie), None), 400.0);
}

#[test]
fn lines_are_open_and_smooth() {
    let bent = alone(Geometry::Line(points(&[(0.0, 0.0), (20.0, 0.0), (20.0, 20.0)])), Some(4.0));
    assert_eq!((bent.bounds(), bent.count(WHITE)), ([32, 30, 54, 52], 160));
    let slanted = alone(Geometry::Line(points(&[(-20.0, -15.0), (20.0, 15.0)])), None);
    assert_area(&slanted, 50.0);
    assert!(64 * 64 - slanted.count(WHITE) - slanted.count(BLACK) > 50);
}

#[test]
fn a_polygon_in_small_units_keeps_its_outline() {
    let mut rig = Rig::new();
    let outline = points(&[(0.0, 0.0), (0.02, 0.0), (0.02, 0.01), (0.0, 0.01)]);
    rig.spawn(0.0, 0.0, shape(Geometry::Polygon(outline), None, WHITE));
    rig.camera(0.0, 0.0, 1000.0, WHOLE);
    assert_eq!(rig.shot().bounds(), [32, 32, 52, 42]);
}

#[test]
fn shapes_without_area_draw_nothing() {
    let mut rig = Rig::new();
    for outline in [&[][..], &[(1.0, 1.0)], &[(1.0, 1.0); 3]] {
        rig.spawn(32.0, 32.0, shape(Geometry::Polygon(points(outline)), None, WHITE));
        rig.spawn(32.0, 32.0, shape(Geometry::Line(points(outline)), None, WHITE));
    }
    rig.spawn(32.5, 32.5, shape(Geometry::Circle { radius: 0.0 }, None, WHITE));
    rig.spawn(32.5, 32.5, Shape { stroke: Some(0.0), ..block(9.0, WHITE) });
    let flat = rig.spawn(32.5, 32.5, block(9.0, WHITE));
    rig.pose(flat).scale_x = 0.0;
    assert_eq!(rig.shot().area(), 0.0);
    assert!(rig.logged.lock().unwrap().is_empty());
}

#[test]
fn a_line_past_the_limit_is_left_out_with_one_warning() {
    let mut rig = Rig::new();
    rig.draw(None, 0.0, 0.0, shape(Geometry::Line(points(&[(0.0, 0.0), (1e300, 9.0)])), None, RED));
    rig.draw(None, 8.0, 8.0, shape(Geometry::Polygon(points(&[(0.0, 0.0), (9.0, 0.0), (0.0, 9.0)])), None, BLUE));
    rig.shot();
    let shot = rig.shot();
    assert_eq!((shot.area(), shot.at(9, 9)), (0.0, BLUE));
    let expected = "not drawn: a line or polygon reaches more than 1000000000 units from its origin";
    assert_eq!(*rig.logged.lock().unwrap(), [expected]);
}

#[test]
fn a_line_that_doubles_back_keeps_its_width_and_length() {
    let [start, middle, end] = [-20.0, 0.0, 20.0].map(|x| glam::DVec2::new(x, 0.0));
    let straight = alone(Geometry::Line(vec![start, end]), Some(4.0));
    for geometry in [Geometry::Line(vec![start, end, end, middle]), Geometry::Polygon(vec![middle, end, start])] {
        let doubled = alone(geometry, Some(4.0));
        assert_eq!((doubled.bounds(), doubled.count(WHITE)), (straight.bounds(), straight.count(WHITE)));
    }
}
