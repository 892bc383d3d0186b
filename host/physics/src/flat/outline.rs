//! The shapes of colliders and queries, before and after scaling.

use glam::{DVec2, Vec2};
use rapier2d::prelude::{Compound, CompoundFlags, Pose, SharedShape};

use super::polygon;
use crate::PhysicsError::{self, Degenerate, TooManyPoints};

/// Cutting a polygon into convex parts takes up to the cube of its points in time: a fraction of a second for this many.
const MAX_POLYGON_POINTS: usize = 1_024;
const MAX_CHAIN_POINTS: usize = 1_000_000;
/// In pixels. Against a longer segment, rounding tilts normals and makes continuous detection stop a body that slides.
const LONGEST_SEGMENT: f32 = 256.0;
/// Cutting adds at most this many points to a chain.
const MAX_CUTS: f32 = 65_536.0;
/// What is left of a polygon that is scaled down beyond single precision.
const SPECK_RADIUS: f32 = 1e-3;

/// A shape about its own origin.
#[derive(Debug, Clone, PartialEq)]
pub struct Form(Kind);

#[derive(Debug, Clone, PartialEq)]
enum Kind {
    Box { half: Vec2 },
    Circle { radius: f32 },
    Capsule { half: Vec2 },
    Polygon { parts: Vec<Vec<Vec2>> },
    Chain { points: Vec<Vec2>, is_closed: bool },
}

impl Form {
    /// A rectangle, centred.
    pub fn rect(size: DVec2) -> Form {
        Form(Kind::Box { half: size.as_vec2() / 2.0 })
    }

    /// A disc.
    pub fn circle(radius: f64) -> Form {
        Form(Kind::Circle { radius: radius as f32 })
    }

    /// A rectangle whose shorter sides are half circles.
    pub fn capsule(size: DVec2) -> Form {
        Form(Kind::Capsule { half: size.as_vec2() / 2.0 })
    }

    /// A solid polygon, which may be concave and wind either way.
    pub fn polygon(points: &[Vec2]) -> Result<Form, PhysicsError> {
        if points.len() > MAX_POLYGON_POINTS {
            return Err(TooManyPoints("polygon", MAX_POLYGON_POINTS));
        }
        Ok(Form(Kind::Polygon { parts: polygon::convex_parts(points)? }))
    }

    /// Lines from point to point, which are solid from both sides.
    pub fn chain(points: &[Vec2], is_closed: bool) -> Result<Form, PhysicsError> {
        if points.len() > MAX_CHAIN_POINTS {
            return Err(TooManyPoints("chain", MAX_CHAIN_POINTS));
        }
        let points = polygon::corners(points, is_closed);
        match points.len() {
            0 | 1 => Err(Degenerate("the chain has no length; it needs two different points")),
            2 if is_closed => Err(Degenerate("the closed chain needs three points that are not in a line")),
            _ => Ok(Form(Kind::Chain { points, is_closed })),
        }
    }
}

/// A shape at its place in a node's space.
#[derive(Debug, Clone, PartialEq)]
pub struct Outline {
    /// The shape.
    pub form: Form,
    /// Where its origin is.
    pub offset: DVec2,
    /// Its rotation about that.
    pub angle: f64,
}

impl Outline {
    fn pose(&self) -> Pose {
        Pose::new(self.offset.as_vec2(), (self.angle % std::f64::consts::TAU) as f32)
    }

    /// The side from which a one-way collider stops things, in the space of a body with this scale.
    pub(super) fn up(&self, scale: Vec2) -> Vec2 {
        (self.pose().rotation * Vec2::NEG_Y / scale).normalize_or(Vec2::NEG_Y)
    }

    /// The shape and its place in the space of a body with this scale. What is round stays round.
    pub(super) fn scaled(&self, scale: Vec2) -> (SharedShape, Pose) {
        let own = self.pose();
        let place = |point: &Vec2| own.transform_point(*point) * scale;
        let [x_axis, y_axis] = [Vec2::X, Vec2::Y].map(|axis| own.rotation * axis * scale);
        let stretch = Vec2::new(x_axis.length(), y_axis.length());
        let is_mirrored = scale.x * scale.y < 0.0;
        let pose = Pose::new(own.translation * scale, x_axis.to_angle());
        let convex = |points: &[Vec2]| {
            let mut points: Vec<Vec2> = points.iter().map(place).collect();
            if is_mirrored {
                points.reverse();
            }
            SharedShape::convex_polyline_unmodified(points)
        };
        match &self.form.0 {
            Kind::Box { half } if x_axis.dot(y_axis).abs() <= 1e-5 * stretch.element_product() => {
                (SharedShape::cuboid(half.x * stretch.x, half.y * stretch.y), pose)
            }
            Kind::Box { half } => {
                let corners = [*half, Vec2::new(-half.x, half.y), -*half, Vec2::new(half.x, -half.y)];
                (joined(convex(&corners).into_iter().collect()), Pose::IDENTITY)
            }
            Kind::Circle { radius } => (SharedShape::ball(radius * scale.abs().max_element()), pose),
            Kind::Capsule { half } => {
                let radius = (*half * stretch).min_element();
                match *half * stretch - radius {
                    end if end.length() < SPECK_RADIUS => (SharedShape::ball(radius), pose),
                    end => (SharedShape::capsule(-end, end, radius), pose),
                }
            }
            Kind::Polygon { parts } => (joined(parts.iter().filter_map(|part| convex(part)).collect()), Pose::IDENTITY),
            Kind::Chain { points, is_closed } => {
                let points = cut_long_segments(&points.iter().map(place).collect::<Vec<_>>(), *is_closed);
                let count = points.len() as u32;
                let segments = (0..count - u32::from(!is_closed)).map(|index| [index, (index + 1) % count]).collect();
                (SharedShape::polyline(points, Some(segments)), Pose::IDENTITY)
            }
        }
    }
}

/// One shape from convex parts, on whose seams nothing snags.
fn joined(mut parts: Vec<SharedShape>) -> SharedShape {
    if parts.len() < 2 {
        return parts.pop().unwrap_or_else(|| SharedShape::ball(SPECK_RADIUS));
    }
    let parts = parts.into_iter().map(|part| (Pose::IDENTITY, part)).collect();
    SharedShape::new(Compound::with_flags(parts, CompoundFlags::FIX_INTERNAL_EDGES, None))
}

fn cut_long_segments(points: &[Vec2], is_closed: bool) -> Vec<Vec2> {
    let edges = polygon::edges(points).take(points.len() - usize::from(!is_closed));
    let longest = LONGEST_SEGMENT.max(edges.clone().map(|(from, to)| from.distance(to)).sum::<f32>() / MAX_CUTS);
    let cut = |(from, to): (Vec2, Vec2)| {
        let count = (from.distance(to) / longest).ceil().max(1.0);
        (0..count as u32).map(move |index| from + (to - from) * (index as f32 / count))
    };
    edges.flat_map(cut).chain(points.last().copied().filter(|_| !is_closed)).collect()
}
