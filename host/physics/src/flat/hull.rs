//! Convex shapes in double precision, for characters.
//!
//! Parry's casts iterate in single precision, and their normals tilt when a small shape is very near a large
//! one, which is where a character always is. These are closed forms, so a flat floor is exactly flat.

use glam::{DAffine2, DVec2};
use rapier2d::prelude::{Aabb, Pose, Shape, TypedShape};

use super::polygon::edges;

/// All within `radius` of a point, a segment, or a convex polygon that winds from the x axis to the y axis.
#[derive(Debug, Clone)]
pub(super) struct Hull {
    pub points: Vec<DVec2>,
    pub radius: f64,
}

/// Where one hull is nearest to another, or meets it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Touch {
    /// The gap, which is negative for an overlap; or the length of the way to the meeting.
    pub distance: f64,
    /// Out of the other hull.
    pub normal: DVec2,
    /// On the other hull.
    pub point: DVec2,
}

/// A pose in double precision.
pub(super) fn affine(pose: &Pose) -> DAffine2 {
    let x_axis = DVec2::new(pose.rotation.re.into(), pose.rotation.im.into());
    DAffine2::from_cols(x_axis, x_axis.perp(), pose.translation.as_dvec2())
}

pub(super) fn transform(place: &DAffine2, point: DVec2) -> DVec2 {
    place.transform_point2(point)
}

/// Visits the convex parts of a shape, placed by `place`. Of a shape with many, only those near `area`, in its own space.
pub(super) fn for_each_hull(shape: &dyn Shape, place: &DAffine2, area: &Aabb, visit: &mut dyn FnMut(Hull)) {
    if let Some(composite) = shape.as_composite_shape() {
        for part in composite.bvh().intersect_aabb(area) {
            // The parts of polygons and chains have no poses of their own.
            composite.map_part_at(part, &mut |_, part, _| for_each_hull(part, place, area, visit));
        }
        return;
    }
    let (points, radius): (&[_], _) = match shape.as_typed_shape() {
        TypedShape::Ball(ball) => (&[glam::Vec2::ZERO], ball.radius),
        TypedShape::Capsule(capsule) => (&[capsule.segment.a, capsule.segment.b], capsule.radius),
        TypedShape::Segment(segment) => (&[segment.a, segment.b], 0.0),
        TypedShape::Cuboid(cuboid) => (&cuboid.local_aabb().vertices(), 0.0),
        TypedShape::ConvexPolygon(polygon) => (polygon.points(), 0.0),
        _ => return,
    };
    let points = points.iter().map(|point| place.transform_point2(point.as_dvec2())).collect();
    visit(Hull { points, radius: radius.into() });
}

fn nearest_on_segment(point: DVec2, a: DVec2, b: DVec2) -> DVec2 {
    if a == b { a } else { a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)) }
}

fn least(touches: impl Iterator<Item = Touch>) -> Option<Touch> {
    touches.min_by(|a, b| a.distance.total_cmp(&b.distance))
}

impl Hull {
    /// Each edge with its outward normal. A segment has two, and a point has none.
    pub fn faces(&self) -> impl Iterator<Item = (DVec2, DVec2, DVec2)> {
        edges(&self.points).filter_map(|(a, b)| Some((a, b, (a - b).perp().try_normalize()?)))
    }

    /// The hull with its surface moved inward.
    pub fn shrunk(self, by: f64) -> Hull {
        if self.radius > 0.0 {
            return Hull { radius: (self.radius - by).max(0.0), ..self };
        }
        let faces: Vec<_> = self.faces().collect();
        let inset = |((_, corner, before), (_, _, after)): ((DVec2, DVec2, DVec2), (DVec2, DVec2, DVec2))| {
            corner - (before + after) * by / (1.0 + before.dot(after)).max(0.1)
        };
        Hull { points: edges(&faces).map(inset).collect(), radius: 0.0 }
    }

    /// How far the hull reaches along a direction.
    pub fn reach(&self, direction: DVec2) -> f64 {
        self.points.iter().map(|point| point.dot(direction)).fold(f64::MIN, f64::max) + self.radius
    }

    /// Whether a point of its surface is on an edge whose normal passes a test.
    pub fn has_face_at(&self, point: DVec2, test: impl Fn(DVec2) -> bool) -> bool {
        self.faces()
            .any(|(a, b, normal)| test(normal) && nearest_on_segment(point, a, b).distance(point) < self.radius + 0.01)
    }

    /// The gap between this hull, moved by `at`, and another, unless it is wider than `most`.
    pub fn gap_within(&self, at: DVec2, other: &Hull, most: f64) -> Option<Touch> {
        Some(self.gap(at, other)).filter(|gap| gap.distance <= most)
    }

    fn gap(&self, at: DVec2, other: &Hull) -> Touch {
        let radii = self.radius + other.radius;
        let finish = |Touch { distance, normal, point }| Touch {
            distance: distance - radii,
            normal,
            point: point + normal * other.radius,
        };
        // The polygons overlap if no normal separates them, and then the one that comes nearest is the way out.
        let along = |normal: DVec2| {
            let distance = at.dot(normal) - self.reach(-normal) - other.reach(normal) + radii;
            let deepest = self.points.iter().min_by(|a, b| a.dot(normal).total_cmp(&b.dot(normal)));
            Touch { distance, normal, point: deepest.copied().unwrap_or_default() + at - normal * distance }
        };
        let ends = [self, other].into_iter().filter(|hull| hull.points.len() == 2).flat_map(Hull::faces);
        let normals = other.faces().map(|face| face.2).chain(self.faces().map(|face| -face.2));
        let axes = normals.chain(ends.map(|face| face.2.perp())).map(along);
        if let Some(way_out) =
            axes.max_by(|a, b| a.distance.total_cmp(&b.distance)).filter(|touch| touch.distance <= 1e-9)
        {
            return finish(way_out);
        }
        let between = |own: DVec2, point: DVec2| Touch {
            distance: own.distance(point),
            normal: (own - point).normalize_or(DVec2::NEG_Y),
            point,
        };
        let to_edges = edges(&other.points).flat_map(|(a, b)| {
            self.points.iter().map(move |&own| between(own + at, nearest_on_segment(own + at, a, b)))
        });
        let to_corners = edges(&self.points).flat_map(|(a, b)| {
            other.points.iter().map(move |&point| between(nearest_on_segment(point, a + at, b + at), point))
        });
        finish(least(to_edges.chain(to_corners)).unwrap_or(between(DVec2::MAX, DVec2::ZERO)))
    }

    /// Where this hull, from `at` and along the unit vector `direction`, first meets another that it does not overlap.
    pub fn sweep(&self, at: DVec2, direction: DVec2, other: &Hull) -> Option<Touch> {
        let radii = self.radius + other.radius;
        let corners_on_faces = other.faces().flat_map(|face| {
            self.points.iter().filter_map(move |&own| {
                let distance = way_to_face(own + at, direction, face, radii)?;
                Some(Touch { distance, normal: face.2, point: own + at + direction * distance - face.2 * self.radius })
            })
        });
        let faces_on_corners = self.faces().flat_map(|face| {
            other.points.iter().filter_map(move |&corner| {
                let distance = way_to_face(corner - at, -direction, face, radii)?;
                Some(Touch { distance, normal: -face.2, point: corner - face.2 * other.radius })
            })
        });
        let corners_on_corners = other.points.iter().filter(|_| radii > 0.0).flat_map(|&corner| {
            self.points.iter().filter_map(move |&own| {
                let apart = own + at - corner;
                let (closing, miss) = (-apart.dot(direction), apart.perp_dot(direction));
                let distance =
                    (closing > 0.0 && miss.abs() < radii).then(|| closing - (radii * radii - miss * miss).sqrt())?;
                let normal = (apart + direction * distance).try_normalize()?;
                Some(Touch { distance, normal, point: corner + normal * other.radius })
            })
        });
        least(corners_on_faces.chain(faces_on_corners).chain(corners_on_corners))
    }
}

/// How far a point goes before it is `radius` in front of an edge.
fn way_to_face(point: DVec2, direction: DVec2, (a, b, normal): (DVec2, DVec2, DVec2), radius: f64) -> Option<f64> {
    let (closing, height) = (-direction.dot(normal), (point - a).dot(normal) - radius);
    let distance = (closing > 1e-9 && height >= -1e-9).then(|| height.max(0.0) / closing)?;
    let along = (point + direction * distance - a).dot(b - a) / a.distance_squared(b);
    (-1e-9..=1.0 + 1e-9).contains(&along).then_some(distance)
}
