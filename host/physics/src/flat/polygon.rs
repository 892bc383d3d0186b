//! Tidying lists of points, and cutting a polygon into convex parts.

use glam::Vec2;
use rapier2d::parry::transformation::hertel_mehlhorn;
use rapier2d::prelude::TriMesh;

use crate::PhysicsError::{self, Degenerate};

/// Points that are closer than this are one point, in pixels.
const WELD: f32 = 0.005;
/// The sine of the least bend that makes a corner.
const STRAIGHT: f64 = 1e-6;

/// Twice the area of the triangle; negative if it winds from the y axis to the x axis.
fn turn(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    (b.as_dvec2() - a.as_dvec2()).perp_dot(c.as_dvec2() - b.as_dvec2())
}

fn is_straight(a: Vec2, b: Vec2, c: Vec2) -> bool {
    (b - a).dot(c - b) > 0.0 && turn(a, b, c).abs() <= STRAIGHT * f64::from(a.distance(b) * b.distance(c))
}

/// The points without repeats, and without those that lie on a straight stretch.
pub(super) fn corners(points: &[Vec2], is_closed: bool) -> Vec<Vec2> {
    let mut kept: Vec<Vec2> = Vec::with_capacity(points.len());
    for &point in points {
        match kept[..] {
            [.., last] if last.distance(point) < WELD => {}
            [.., before, ref mut last] if is_straight(before, *last, point) => *last = point,
            _ => kept.push(point),
        }
    }
    if !is_closed {
        return kept;
    }
    loop {
        match kept[..] {
            [first, .., last] if first.distance(last) < WELD => _ = kept.pop(),
            [first, .., before, last] if is_straight(before, last, first) => _ = kept.pop(),
            [first, second, .., last] if is_straight(last, first, second) => _ = kept.remove(0),
            _ => return kept,
        }
    }
}

/// Each point with the next, and the last with the first.
pub(super) fn edges<T: Copy>(points: &[T]) -> impl Iterator<Item = (T, T)> + Clone {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

fn doubled_area(points: &[Vec2]) -> f64 {
    edges(points).map(|(a, b)| turn(points[0], a, b)).sum()
}

fn crosses_itself(points: &[Vec2]) -> bool {
    let is_across = |(a, b), (c, d)| turn(a, b, c) * turn(a, b, d) < 0.0;
    let mut firsts = edges(points).enumerate();
    firsts.any(|(index, one)| edges(points).take(index).any(|other| is_across(one, other) && is_across(other, one)))
}

/// Convex parts that cover a polygon, each winding from the x axis to the y axis.
pub(super) fn convex_parts(points: &[Vec2]) -> Result<Vec<Vec<Vec2>>, PhysicsError> {
    let mut points = corners(points, true);
    if crosses_itself(&points) {
        return Err(Degenerate("the polygon's edges cross each other"));
    }
    let area = doubled_area(&points);
    let perimeter: f32 = edges(&points).map(|(a, b)| a.distance(b)).sum();
    if points.len() < 3 || area.abs() <= f64::from(perimeter * WELD) {
        return Err(Degenerate("the polygon has no area; it needs three points that are not in a line"));
    }
    if area < 0.0 {
        points.reverse();
    }
    if edges(&points).zip(points.iter().cycle().skip(2)).all(|((a, b), &c)| turn(a, b, c) > 0.0) {
        return Ok(vec![points]);
    }
    let mesh = TriMesh::from_polygon(points).ok_or(Degenerate("the polygon's edges touch each other"))?;
    let parts = hertel_mehlhorn(mesh.vertices(), mesh.indices()).into_iter().map(|part| corners(&part, true));
    Ok(parts.filter(|part| part.len() >= 3 && doubled_area(part) > 0.0).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A skyline of columns, one unit wide, which has many points in line with each other.
    fn skyline(heights: &[u32]) -> Vec<Vec2> {
        let tops = heights.iter().enumerate().flat_map(|(x, &y)| [x, x + 1].map(|x| Vec2::new(x as f32, y as f32)));
        tops.chain([Vec2::new(heights.len() as f32, 0.0), Vec2::ZERO]).collect()
    }

    #[test]
    fn the_parts_of_every_skyline_are_convex_and_have_its_area() {
        for code in 0..4u32.pow(6) {
            let heights: Vec<u32> = (0..6).map(|column| (code >> (2 * column)) % 4 + 1).collect();
            let parts = convex_parts(&skyline(&heights)).expect("a simple polygon");
            let area: f64 = parts.iter().map(|part| doubled_area(part) / 2.0).sum();
            assert_eq!(area, f64::from(heights.iter().sum::<u32>()), "{heights:?}");
            for part in parts {
                assert!(edges(&part).all(|(a, b)| part.iter().all(|&c| turn(a, b, c) >= 0.0)), "{heights:?}");
            }
        }
    }

    #[test]
    fn corners_leave_out_repeats_and_straight_stretches_also_across_the_seam() {
        let points =
            [[1, 0], [2, 0], [2, 0], [2, 1], [2, 2], [0, 0], [1, 0]].map(|[x, y]| Vec2::new(x as f32, y as f32));
        assert_eq!(corners(&points, true), [points[1], points[4], points[5]]);
        assert_eq!(corners(&points, false), [points[0], points[1], points[4], points[5], points[6]]);
    }
}
