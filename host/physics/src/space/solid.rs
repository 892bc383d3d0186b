//! Convex hulls and meshes, from points that may be anything.

use glam::Vec3;
use rapier3d::parry::transformation::try_convex_hull;
use rapier3d::prelude::{Aabb, SharedShape, TriMeshFlags};

use crate::PhysicsError::{self, Degenerate};

/// A hull of more points is made from this many of the outermost. Contacts take time for each corner.
const MAX_CORNERS: usize = 256;
/// In metres from a shape's origin. Scaled up, its inertia must still fit single precision.
const MAX_REACH: f32 = 1e5;
/// What is left of a shape that is scaled down beyond single precision.
pub(super) const SPECK_RADIUS: f32 = 1e-4;

/// The triangles of a convex hull or a mesh, with the shape that they make as they are.
pub(super) struct Solid {
    points: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    is_convex: bool,
    shape: SharedShape,
}

impl Solid {
    /// The smallest convex shape about some points.
    pub fn convex(points: &[Vec3]) -> Result<Solid, PhysicsError> {
        const FLAT: PhysicsError =
            Degenerate("the convex shape has no volume; it needs four points that are not in a plane");
        check_reach(points)?;
        if !has_volume(points) {
            return Err(FLAT);
        }
        let (points, triangles) = try_convex_hull(&outermost(points)).map_err(|_| FLAT)?;
        let shape = SharedShape::convex_mesh(points.clone(), &triangles).filter(|_| has_volume(&points)).ok_or(FLAT)?;
        Ok(Solid { points, triangles, is_convex: true, shape })
    }

    /// Triangles that are solid from both sides. Their indices are in range.
    pub fn mesh(points: Vec<Vec3>, mut triangles: Vec<[u32; 3]>) -> Result<Solid, PhysicsError> {
        check_reach(&points)?;
        let shape =
            mesh_of(points.clone(), &mut triangles).ok_or(Degenerate("the mesh has no triangle with an area"))?;
        Ok(Solid { points, triangles, is_convex: false, shape })
    }

    /// The shape as it is.
    pub fn shape(&self) -> SharedShape {
        self.shape.clone()
    }

    /// The shape with each of its points moved by a linear map.
    pub fn mapped(&self, map: impl Fn(Vec3) -> Vec3, is_mirrored: bool) -> SharedShape {
        let (points, mut triangles) = (self.points.iter().copied().map(map).collect(), self.triangles.clone());
        if is_mirrored {
            triangles.iter_mut().for_each(|triangle| triangle.reverse());
        }
        let shape = match self.is_convex {
            true => SharedShape::convex_mesh(points, &triangles).filter(is_whole),
            false => mesh_of(points, &mut triangles),
        };
        shape.unwrap_or_else(|| SharedShape::ball(SPECK_RADIUS))
    }
}

/// Parry leaves out the faces whose normals it cannot tell.
fn is_whole(shape: &SharedShape) -> bool {
    shape.as_convex_polyhedron().is_some_and(|convex| convex.faces().len() >= 4)
}

fn check_reach(points: &[Vec3]) -> Result<(), PhysicsError> {
    match points.iter().all(|point| point.abs().cmple(Vec3::splat(MAX_REACH)).all()) {
        true => Ok(()),
        false => Err(Degenerate("the shape reaches more than 100000 metres from its origin")),
    }
}

/// Leaves out the triangles that have no area. Nothing snags on the edges between the others.
fn mesh_of(points: Vec<Vec3>, triangles: &mut Vec<[u32; 3]>) -> Option<SharedShape> {
    triangles.retain(|triangle| {
        let [a, b, c] = triangle.map(|index| points[index as usize]);
        (b - a).cross(c - a).length() > f32::EPSILON
    });
    SharedShape::trimesh_with_flags(points, triangles.clone(), TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED).ok()
}

fn furthest(points: &[Vec3], measure: impl Fn(Vec3) -> f32) -> Vec3 {
    let measured = points.iter().map(|&point| (measure(point), point));
    measured.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec3::ZERO, |(_, point)| point)
}

/// Whether the points are thick enough for single precision to tell their sides apart.
fn has_volume(points: &[Vec3]) -> bool {
    let Some(&start) = points.first() else { return false };
    let long = furthest(points, |point| point.distance(start)) - start;
    let normal = long.cross(furthest(points, |point| long.cross(point - start).length()) - start).normalize_or_zero();
    let thickness = normal.dot(furthest(points, |point| normal.dot(point - start).abs()) - start).abs();
    thickness > SPECK_RADIUS.max(long.length() * 1e-4)
}

/// Of many points, the furthest along each axis and in directions that are spread evenly over their bounds.
fn outermost(points: &[Vec3]) -> Vec<Vec3> {
    let mut kept = points.to_vec();
    let distinct = |points: &mut Vec<Vec3>| {
        points.sort_unstable_by_key(|point| (*point + 0.0).to_array().map(f32::to_bits));
        points.dedup();
    };
    distinct(&mut kept);
    if kept.len() > MAX_CORNERS {
        let (size, count) = (Aabb::from_points(kept.iter().copied()).extents(), MAX_CORNERS - 6);
        let golden_angle = std::f32::consts::PI * (3.0 - 5f32.sqrt());
        let spiral = (0..count).map(|index| {
            let y = 1.0 - (2 * index + 1) as f32 / count as f32;
            let around = glam::Vec2::from_angle(golden_angle * index as f32) * (1.0 - y * y).sqrt();
            Vec3::new(around.x, y, around.y) / size
        });
        let directions = spiral.chain(Vec3::AXES).chain(Vec3::AXES.map(|axis| -axis));
        kept = directions.map(|direction| furthest(&kept, |point| point.dot(direction))).collect();
        distinct(&mut kept);
    }
    kept
}
