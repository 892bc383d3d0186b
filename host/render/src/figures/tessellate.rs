//! Cutting polygons and lines into triangles.

use std::panic::{AssertUnwindSafe, catch_unwind};

use glam::{DVec2, Vec2};
use lyon_tessellation::math::{Point, point};
use lyon_tessellation::path::Polygon;
use lyon_tessellation::{
    FillGeometryBuilder, FillOptions, FillTessellator, FillVertex, GeometryBuilder, GeometryBuilderError, Side,
    StrokeGeometryBuilder, StrokeOptions, StrokeTessellator, StrokeVertex, TessellationError, VertexId,
};
use neap_core::visual::MAX_POINTS;

use crate::frame::Corner;

/// A sharp bend's tip reaches at most this many stroke widths; past that it is cut off.
pub const MITER_LIMIT: f32 = 2.0;
/// Of a bend that is within some eight degrees of a half turn.
const HAIRPIN_COSINE: f32 = -0.99;
/// Each place where an outline crosses itself is a corner, so few points can make very many.
const MAX_CORNERS: usize = if cfg!(test) { 400 } else { 8 * MAX_POINTS };
/// No coordinate or stroke width is larger. The tessellator's products of floats would overflow.
const LARGEST: f32 = 1e9;
/// Details smaller than this part of a shape's size may be lost.
const PRECISION: f32 = 1e-6;

#[derive(Default)]
pub struct Tessellator {
    fill: FillTessellator,
    stroke: StrokeTessellator,
    points: Vec<Point>,
    mesh: Mesh,
}

#[derive(Default)]
struct Mesh {
    corners: Vec<Corner>,
    triangles: Vec<[VertexId; 3]>,
}

impl Tessellator {
    /// The triangles of a stroke along `points`, or without one of their inside, by the even-odd rule.
    pub fn triangles(
        &mut self,
        points: &[DVec2],
        closed: bool,
        stroke: Option<f32>,
    ) -> Result<impl Iterator<Item = [Corner; 3]>, String> {
        let size = points.iter().map(|point| point.abs().max_element() as f32).fold(stroke.unwrap_or(0.0), f32::max);
        if size > LARGEST || !points.iter().all(|point| point.is_finite()) {
            return Err(format!("a line or polygon reaches more than {LARGEST} units from its origin"));
        }
        self.points.clear();
        self.points.extend(points.iter().map(|at| point(at.x as f32, at.y as f32)));
        self.mesh.corners.clear();
        self.mesh.triangles.clear();
        let tolerance = (size * PRECISION).clamp(f32::EPSILON, FillOptions::DEFAULT_TOLERANCE);
        // The tessellator asserts things that rounding can make untrue.
        match catch_unwind(AssertUnwindSafe(|| self.run(closed, stroke, tolerance))) {
            Ok(Ok(())) => {}
            Ok(Err(TessellationError::GeometryBuilder(GeometryBuilderError::TooManyVertices))) => {
                return Err(format!("a line or polygon has more than {MAX_CORNERS} corners, counting its crossings"));
            }
            _ => {
                *self = Self::default();
                return Err("a line or polygon is too tangled to cut into triangles".into());
            }
        }
        Ok(self.mesh.triangles.iter().map(|ids| ids.map(|id| self.mesh.corners[id.to_usize()])))
    }

    fn run(&mut self, closed: bool, stroke: Option<f32>, tolerance: f32) -> Result<(), TessellationError> {
        match stroke {
            _ if self.points.len() < 2 => Ok(()),
            None => {
                let polygon = Polygon { points: &self.points, closed };
                self.fill.tessellate(polygon.path_events(), &FillOptions::tolerance(tolerance), &mut self.mesh)
            }
            Some(width) => {
                let options = StrokeOptions::tolerance(tolerance).with_line_width(width).with_miter_limit(MITER_LIMIT);
                let pieces = cut_at_hairpins(&mut self.points, closed);
                self.stroke.tessellate(pieces.iter().flat_map(Polygon::path_events), &options, &mut self.mesh)
            }
        }
    }
}

/// The pieces of a path between the places where it turns right round. The
/// tessellator would pinch a stroke to nothing there.
fn cut_at_hairpins(points: &mut Vec<Point>, closed: bool) -> Vec<Polygon<'_, Point>> {
    points.dedup();
    if closed && points.len() > 1 && points.first() == points.last() {
        points.pop();
    }
    let is_hairpin = |points: &[Point], index: usize| {
        let [before, at, after] = [points.len() - 1, 0, 1].map(|offset| points[(index + offset) % points.len()]);
        (at - before).normalize().dot((after - at).normalize()) < HAIRPIN_COSINE
    };
    if closed {
        let Some(first) = (0..points.len()).find(|&index| is_hairpin(points, index)) else {
            return vec![Polygon { points, closed }];
        };
        points.rotate_left(first);
        points.push(points[0]);
    }
    let last = points.len() - 1;
    let ends: Vec<usize> =
        (0..=last).filter(|&index| index == 0 || index == last || is_hairpin(points, index)).collect();
    ends.windows(2).map(|pair| Polygon { points: &points[pair[0]..=pair[1]], closed: false }).collect()
}

impl Mesh {
    fn add(&mut self, corner: Corner) -> Result<VertexId, GeometryBuilderError> {
        if self.corners.len() == MAX_CORNERS {
            return Err(GeometryBuilderError::TooManyVertices);
        }
        self.corners.push(corner);
        Ok(VertexId::from_usize(self.corners.len() - 1))
    }
}

impl GeometryBuilder for Mesh {
    fn add_triangle(&mut self, a: VertexId, b: VertexId, c: VertexId) {
        self.triangles.push([a, b, c]);
    }
}

impl FillGeometryBuilder for Mesh {
    fn add_fill_vertex(&mut self, vertex: FillVertex) -> Result<VertexId, GeometryBuilderError> {
        self.add(Corner { point: vertex.position().to_array().into(), outward: Vec2::ZERO, on_left: false })
    }
}

impl StrokeGeometryBuilder for Mesh {
    fn add_stroke_vertex(&mut self, vertex: StrokeVertex) -> Result<VertexId, GeometryBuilderError> {
        let (point, outward) = (vertex.position().to_array().into(), vertex.normal().to_array().into());
        self.add(Corner { point, outward, on_left: vertex.side() == Side::Positive })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outline_with_too_many_crossings_is_refused() {
        let star = |skip: f64| -> Vec<DVec2> {
            (0..41).map(|index| DVec2::from_angle(f64::from(index) * std::f64::consts::TAU * skip / 41.0)).collect()
        };
        let mut tessellator = Tessellator::default();
        let mut count = |points: &[DVec2]| tessellator.triangles(points, true, None).map(Iterator::count);
        assert_eq!(
            count(&star(19.0)).unwrap_err(),
            "a line or polygon has more than 400 corners, counting its crossings"
        );
        assert_eq!(count(&star(1.0)), Ok(39));
    }
}
