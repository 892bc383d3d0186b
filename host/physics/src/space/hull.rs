//! Convex shapes in double precision, for characters.
//!
//! Parry's casts iterate in single precision, and their normals tilt when a small shape is very near a large
//! one, which is where a character always is.

use glam::{DAffine3, DVec3, Vec3};
use rapier3d::prelude::{Aabb, Pose, Shape, TypedShape};

use super::nearest::{Span, shortest};
use super::walk::SKIN;

/// A sweep has arrived when the gap is this small.
const ARRIVAL: f64 = SKIN / 16.0;
/// A sweep arrives at a flat face in one stride, and at a round one in a few.
const MAX_STRIDES: usize = 32;

/// All within `radius` of a core, which is the convex hull of some points, or of a disc about each.
#[derive(Debug, Clone)]
pub(super) struct Hull {
    points: Vec<DVec3>,
    /// The axis and the radius of the discs, which make a cylinder.
    disc: Option<(DVec3, f64)>,
    radius: f64,
    /// Out of its flat faces.
    normals: Vec<DVec3>,
    /// The least and the greatest corner of a box about it.
    bounds: [DVec3; 2],
}

/// Where one hull is nearest to another, or meets it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Touch {
    /// The gap, which is negative for an overlap; or the length of the way to the meeting.
    pub distance: f64,
    /// Out of the other hull.
    pub normal: DVec3,
    /// On the other hull.
    pub point: DVec3,
}

/// A pose in double precision.
pub(super) fn affine(pose: &Pose) -> DAffine3 {
    DAffine3::from_rotation_translation(pose.rotation.as_dquat().normalize(), pose.translation.as_dvec3())
}

pub(super) fn transform(place: &DAffine3, point: DVec3) -> DVec3 {
    place.transform_point3(point)
}

/// Visits the convex parts of a shape, placed by `place`. Of a shape with many, only those near `area`, in its own space.
pub(super) fn for_each_hull(shape: &dyn Shape, place: &DAffine3, area: &Aabb, visit: &mut dyn FnMut(Hull)) {
    let mut add = |points: &[Vec3], normals: &[Vec3], disc: Option<f32>, radius: f32| {
        visit(Hull::new(
            points.iter().map(|point| place.transform_point3(point.as_dvec3())).collect(),
            normals.iter().filter_map(|normal| place.transform_vector3(normal.as_dvec3()).try_normalize()).collect(),
            disc.map(|radius| (place.y_axis, radius.into())),
            radius.into(),
        ))
    };
    match shape.as_typed_shape() {
        TypedShape::Ball(ball) => add(&[Vec3::ZERO], &[], None, ball.radius),
        TypedShape::Capsule(capsule) => add(&[capsule.segment.a, capsule.segment.b], &[], None, capsule.radius),
        TypedShape::Cylinder(cylinder) => {
            let ends = [Vec3::Y, Vec3::NEG_Y];
            add(&ends.map(|end| end * cylinder.half_height), &ends, Some(cylinder.radius), 0.0)
        }
        TypedShape::Cuboid(cuboid) => {
            let normals = [Vec3::Y, Vec3::NEG_Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
            add(&cuboid.local_aabb().vertices(), &normals, None, 0.0)
        }
        TypedShape::ConvexPolyhedron(convex) => {
            add(convex.points(), &convex.faces().iter().map(|face| face.normal).collect::<Vec<_>>(), None, 0.0)
        }
        TypedShape::TriMesh(mesh) => {
            for triangle in mesh.bvh().intersect_aabb(area).map(|index| mesh.triangle(index)) {
                let normal = (triangle.b - triangle.a).cross(triangle.c - triangle.a);
                add(&[triangle.a, triangle.b, triangle.c], &[normal, -normal], None, 0.0);
            }
        }
        _ => {}
    }
}

impl Hull {
    fn new(points: Vec<DVec3>, normals: Vec<DVec3>, disc: Option<(DVec3, f64)>, radius: f64) -> Hull {
        let margin = radius + disc.map_or(0.0, |(_, radius)| radius);
        let [least, most] = corners(&points);
        Hull { points, disc, radius, normals, bounds: [least - margin, most + margin] }
    }

    /// The hull with its surface moved inward: by `by` where it is round or faces along an axis, and else by about that.
    pub fn shrunk(mut self, by: f64) -> Hull {
        if self.radius > 0.0 {
            return Hull { radius: (self.radius - by).max(0.0), ..self };
        }
        let [least, most] = corners(&self.points);
        let (middle, half) = (least.midpoint(most), (most - least) / 2.0);
        let factor = half.map(|half| if half > by { 1.0 - by / half } else { 1.0 });
        self.points.iter_mut().for_each(|point| *point = middle + (*point - middle) * factor);
        Hull { disc: self.disc.map(|(axis, radius)| (axis, (radius - by).max(0.0))), ..self }
    }

    /// The point of its core that is furthest along a direction.
    fn furthest(&self, direction: DVec3) -> DVec3 {
        let corner = self.points.iter().max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)));
        let rim = self.disc.map(|(axis, radius)| axis.cross(direction.cross(axis)).normalize_or_zero() * radius);
        corner.copied().unwrap_or_default() + rim.unwrap_or_default()
    }

    /// How far the hull reaches along a unit vector.
    pub fn reach(&self, direction: DVec3) -> f64 {
        self.furthest(direction).dot(direction) + self.radius
    }

    /// Whether a point is on a flat face of it whose normal passes a test.
    pub fn has_face_at(&self, point: DVec3, test: impl Fn(DVec3) -> bool) -> bool {
        let has_plane = |&normal: &DVec3| test(normal) && self.reach(normal) - point.dot(normal) < SKIN / 4.0;
        self.normals.iter().any(has_plane)
            && Hull::new(vec![point], Vec::new(), None, 0.0).gap_within(DVec3::ZERO, self, SKIN / 4.0).is_some()
    }

    /// The gap between this hull, moved by `at`, and another, unless it is wider than `most`.
    pub fn gap_within(&self, at: DVec3, other: &Hull, most: f64) -> Option<Touch> {
        let between_boxes = (self.bounds[0] + at - other.bounds[1]).max(other.bounds[0] - self.bounds[1] - at);
        (between_boxes.max_element() <= most).then(|| self.gap(at, other)).filter(|gap| gap.distance <= most)
    }

    fn gap(&self, at: DVec3, other: &Hull) -> Touch {
        let guess = self.middle() + at - other.middle();
        let span = shortest(guess, |direction| {
            let point = other.furthest(-direction);
            Span { apart: self.furthest(direction) + at - point, point }
        });
        if let Some((span, normal)) = span.and_then(|span| Some((span, span.apart.try_normalize()?))) {
            let distance = span.apart.length() - self.radius - other.radius;
            return Touch { distance, normal, point: span.point + normal * other.radius };
        }
        // The cores overlap. Any direction leads out, and the shortest way is nearly always through a face.
        let along = |normal: DVec3| {
            let distance = at.dot(normal) - self.reach(-normal) - other.reach(normal);
            Touch { distance, normal, point: self.furthest(-normal) + at - normal * (self.radius + distance) }
        };
        let sideways = guess.reject_from_normalized(other.disc.map_or(DVec3::Y, |(axis, _)| axis));
        let faces = other.normals.iter().copied().chain(self.normals.iter().map(|&normal| -normal));
        let ways = faces.chain([sideways.normalize_or(DVec3::X)]).map(along);
        ways.fold(along(DVec3::Y), |best, way| if way.distance > best.distance { way } else { best })
    }

    fn middle(&self) -> DVec3 {
        self.bounds[0].midpoint(self.bounds[1])
    }

    /// Where this hull, from `at` and along the unit vector `direction`, first meets another that it does not overlap.
    pub fn sweep(&self, at: DVec3, direction: DVec3, other: &Hull) -> Option<Touch> {
        // The gap is a convex function of the way, so Newton's method never goes too far.
        let mut way = 0.0;
        for _ in 0..MAX_STRIDES {
            let gap = self.gap(at + direction * way, other);
            let closing = Some(-direction.dot(gap.normal)).filter(|&closing| closing > 1e-7)?;
            if gap.distance <= ARRIVAL {
                return Some(Touch { distance: way + gap.distance / closing, ..gap });
            }
            way += (gap.distance - ARRIVAL / 2.0) / closing;
        }
        None
    }
}

fn corners(points: &[DVec3]) -> [DVec3; 2] {
    points.iter().fold([DVec3::MAX, DVec3::MIN], |[least, most], &point| [least.min(point), most.max(point)])
}

#[cfg(test)]
mod tests {
    use rapier3d::parry::query;
    use rapier3d::prelude::SharedShape;

    use super::*;

    fn hull(shape: &SharedShape, pose: &Pose) -> Hull {
        let mut found = None;
        for_each_hull(&**shape, &affine(pose), &shape.compute_local_aabb(), &mut |hull| found = Some(hull));
        found.expect("a hull")
    }

    #[test]
    fn gaps_agree_with_parry_s_and_sweeps_end_in_a_touch_for_all_pairs_of_shapes() {
        let tetrahedron = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::splat(-0.5)];
        let shapes = [
            SharedShape::ball(0.6),
            SharedShape::capsule_y(0.5, 0.3),
            SharedShape::cylinder(0.4, 0.7),
            SharedShape::cuboid(0.9, 0.2, 0.5),
            SharedShape::convex_hull(&tetrahedron).expect("a solid"),
        ];
        let scattered = |seed: usize| Vec3::new(1.3, 2.9, 7.1).map(|rate| (rate * seed as f32).sin());
        let mut apart = 0;
        for seed in 0..1_000 {
            let (one, other) = (&shapes[seed % 5], &shapes[seed / 5 % 5]);
            let poses =
                [Pose::new(scattered(seed) * 2.0, scattered(seed * 3) * 3.0), Pose::rotation(scattered(seed * 7))];
            let (own, theirs) = (hull(one, &poses[0]), hull(other, &poses[1]));
            let gap = own.gap(DVec3::ZERO, &theirs);
            let expected = query::contact(&poses[0], &**one, &poses[1], &**other, 10.0).ok().flatten().expect("a gap");
            if gap.distance <= 0.0 {
                let outside = own.gap(gap.normal * (0.01 - gap.distance), &theirs);
                assert!(expected.dist < 0.005 && outside.distance > 0.0099, "{seed}: {gap:?} {outside:?}");
                continue;
            }
            apart += 1;
            assert!((gap.distance - f64::from(expected.dist)).abs() < 0.005, "{seed}: {gap:?} {expected:?}");
            let direction = -poses[0].translation.as_dvec3().normalize();
            let way = own.sweep(DVec3::ZERO, direction, &theirs).expect("a meeting").distance;
            let rest = own.gap(direction * way * (1.0 - 1e-6), &theirs).distance;
            assert!((0.0..ARRIVAL).contains(&rest), "{seed}: {rest}");
        }
        assert!((500..950).contains(&apart), "{apart}");
    }
}
