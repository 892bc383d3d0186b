use glam::{DAffine2, DVec2, dvec2};

use super::*;
use crate::color::Color;
use crate::scene::Placement;
use crate::visual::{Blend, Geometry, Shape};

fn settings() -> Settings {
    Settings { limit: 100_000, life: [10.0; 2], size: [1.0; 2], figure_width: 1.0, stretch: 1.0, ..Settings::default() }
}

fn started(settings: Settings) -> Emitter {
    let geometry = Geometry::Circle { radius: 0.5 };
    let disc = Figure::Shape(Shape { geometry, stroke: None, color: Color::WHITE, blend: Blend::Normal });
    let mut emitter = Emitter::new(settings, disc, 1, Site::identity());
    emitter.set_emitting(true);
    emitter
}

fn run(emitter: &mut Emitter, seconds: f64, frames: u32) {
    (0..frames).for_each(|_| emitter.advance(seconds / f64::from(frames), Site::identity(), MAX_PARTICLES));
}

fn living(emitter: &Emitter) -> Vec<Placement> {
    let mut placements = Vec::new();
    emitter.for_each_sights(&emitter.space(&Placement::IDENTITY), |sights| placements.extend(sights.placements()));
    placements.retain(|placement| placement.axes.determinant() != 0.0);
    placements
}

fn points(emitter: &Emitter) -> Vec<DVec2> {
    living(emitter).iter().map(|placement| placement.origin).collect()
}

#[test]
fn gravity_and_drag_give_the_same_flight_at_any_frame_rate() {
    for (drag, expected) in [(0.0, dvec2(200.0, 100.0)), (1.0, dvec2(86.466, 56.767))] {
        for frames in [1, 7, 120, 2000] {
            let flight = Settings { burst: [1; 2], speed: [100.0; 2], gravity: [0.0, 50.0], drag, ..settings() };
            let mut emitter = started(flight);
            run(&mut emitter, 2.0, frames);
            assert!(points(&emitter)[0].abs_diff_eq(expected, 0.02), "{frames}: {:?}", points(&emitter));
        }
    }
}

#[test]
fn curves_scale_size_and_speed() {
    let falling = vec![(0.0, [4.0]), (1.0, [0.0])];
    let curved = Settings { size_over_life: falling.clone(), speed_over_life: falling, ..settings() };
    let mut emitter = started(Settings { burst: [1; 2], speed: [1.0; 2], ..curved });
    run(&mut emitter, 5.01, 50);
    let [particle] = living(&emitter)[..] else { panic!() };
    assert!((particle.axes.x_axis.x - 1.996).abs() < 1e-3 && (particle.origin.x - 15.02).abs() < 1e-3, "{particle:?}");
}

#[test]
fn a_fast_node_leaves_an_even_trail_far_from_the_origin() {
    let mut emitter = started(Settings { rate: 4.0, ..settings() });
    for frame in 0..4 {
        let place = DAffine2::from_translation(dvec2(1e9 + 3000.0 * f64::from(frame), 0.0));
        emitter.advance(f64::from(frame.min(1)), place.into(), MAX_PARTICLES);
    }
    let expected: Vec<_> = (1..=12).map(|index| dvec2(1e9 + 750.0 * f64::from(index), 0.0)).collect();
    assert_eq!(points(&emitter), expected);
}

#[test]
fn deaths_keep_the_order_of_the_rest() {
    let mut emitter = started(Settings { rate: 1000.0, life: [0.1, 2.0], speed: [100.0; 2], ..settings() });
    for _ in 0..200 {
        run(&mut emitter, 0.016, 1);
        let points = points(&emitter);
        assert!(points.len() == emitter.count() && points.is_sorted_by(|older, newer| older.x > newer.x));
        assert!(emitter.stored() * 7 <= emitter.count() * 8);
    }
}

#[test]
fn areas_are_filled_evenly_or_along_their_edge() {
    let born = |area| {
        let mut emitter = started(Settings { burst: [4000; 2], area, ..settings() });
        run(&mut emitter, 0.0, 1);
        points(&emitter)
    };
    let percent = |points: &[DVec2], test: fn(&DVec2) -> bool| points.iter().filter(|point| test(point)).count() / 40;
    let (circle, rect) =
        (Area { radius: Some(10.0), ..Area::default() }, Area { width: 30.0, height: 10.0, ..Area::default() });
    assert!((22..28).contains(&percent(&born(circle), |point| point.length() < 5.0)));
    assert_eq!(percent(&born(Area { edge: true, ..circle }), |point| (point.length() - 10.0).abs() < 1e-3), 100);
    assert_eq!(percent(&born(rect), |point| point.x.abs() <= 15.0 && point.y.abs() <= 5.0), 100);
    let outline = born(Area { edge: true, ..rect });
    assert_eq!(percent(&outline, |point| point.x.abs() == 15.0 || point.y.abs() == 5.0), 100);
    assert!((72..78).contains(&percent(&outline, |point| point.y.abs() == 5.0)));
}

#[test]
fn a_very_long_step_makes_only_those_that_outlive_it() {
    for (burst, rate, count) in [(0, 100.0, 1000), (1, 0.0, 20), (1_000_000, 1e9, 100_000)] {
        let mut emitter = started(Settings { burst: [burst; 2], interval: Some(0.5), rate, ..settings() });
        run(&mut emitter, 1e9 + 0.25, 1);
        run(&mut emitter, 0.0, 1);
        assert_eq!(emitter.count(), count);
    }
}
