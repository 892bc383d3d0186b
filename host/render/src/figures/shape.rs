//! Shapes. Rectangles and circles are one look each, which the shader cuts out; the rest are triangles.

use std::ops::Range;

use glam::DVec2;
use neap_core::visual::{Geometry, Rect, Shape};

use super::tessellate::{MITER_LIMIT, Tessellator};
use crate::frame::{Look, Table};

/// The width of the shape's stroke; nothing if it is filled.
fn stroke(shape: &Shape) -> Option<f64> {
    shape.stroke.or(matches!(shape.geometry, Geometry::Line(_)).then_some(1.0))
}

pub fn shape_reach(shape: &Shape) -> f32 {
    let width = stroke(shape).unwrap_or(0.0);
    let reach = match &shape.geometry {
        Geometry::Rect { area, .. } => (area.center().abs() + (area.size + width) / 2.0).length(),
        Geometry::Circle { radius } => radius + width / 2.0,
        Geometry::Line(points) | Geometry::Polygon(points) => {
            points.iter().map(|point| point.length_squared()).fold(0.0, f64::max).sqrt()
                + width * f64::from(MITER_LIMIT)
        }
    };
    reach as f32
}

pub fn add_looks(shape: &Shape, tessellator: &mut Tessellator, looks: &mut Table<Look>) -> Result<Range<u32>, String> {
    let (stroke, paint) = (stroke(shape), |look: Look| look.painted(shape.color, shape.blend));
    if stroke.is_some_and(|width| width <= 0.0) {
        return Ok(0..0);
    }
    Ok(match &shape.geometry {
        &Geometry::Rect { area, radius } => looks.extend([paint(Look::rounded_box(area, radius, stroke))]),
        &Geometry::Circle { radius } => {
            let area = Rect { origin: DVec2::splat(-radius), size: DVec2::splat(2.0 * radius) };
            looks.extend([paint(Look::rounded_box(area, radius, stroke))])
        }
        Geometry::Line(points) | Geometry::Polygon(points) => {
            let (closed, stroke) = (matches!(shape.geometry, Geometry::Polygon(_)), stroke.map(|width| width as f32));
            let triangles = tessellator.triangles(points, closed, stroke)?;
            looks.extend(triangles.map(|corners| paint(Look::triangle(corners, stroke))))
        }
    })
}
