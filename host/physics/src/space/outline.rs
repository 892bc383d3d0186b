//! The shapes of colliders and queries, before and after scaling.

use std::sync::Arc;

use glam::{DQuat, DVec3, Mat3, Vec3};
use rapier3d::prelude::{Cuboid, Pose, Rotation, SharedShape};

use super::solid::{SPECK_RADIUS, Solid};
use crate::PhysicsError::{self, TooManyPoints};

const MAX_POINTS: usize = 1_000_000;

/// A shape about its own origin.
#[derive(Clone)]
pub struct Form(Kind);

#[derive(Clone)]
enum Kind {
    Box { half: Vec3 },
    Sphere { radius: f32 },
    Capsule { radius: f32, half_height: f32 },
    Cylinder { radius: f32, half_height: f32 },
    Solid(Arc<Solid>),
}

impl Form {
    /// A box, centred.
    pub fn cuboid(size: DVec3) -> Form {
        Form(Kind::Box { half: size.as_vec3() / 2.0 })
    }

    /// A ball.
    pub fn sphere(radius: f64) -> Form {
        Form(Kind::Sphere { radius: radius as f32 })
    }

    /// Upright, with half spheres for ends, which count in its height.
    pub fn capsule(width: f64, height: f64) -> Form {
        Form(Kind::Capsule { radius: width as f32 / 2.0, half_height: height as f32 / 2.0 })
    }

    /// Upright.
    pub fn cylinder(width: f64, height: f64) -> Form {
        Form(Kind::Cylinder { radius: width as f32 / 2.0, half_height: height as f32 / 2.0 })
    }

    /// The smallest convex shape about some points.
    pub fn convex(points: &[Vec3]) -> Result<Form, PhysicsError> {
        if points.len() > MAX_POINTS {
            return Err(TooManyPoints("convex shape", MAX_POINTS));
        }
        Ok(Form(Kind::Solid(Solid::convex(points)?.into())))
    }

    /// Triangles that are solid from both sides. Their indices are in range.
    pub(super) fn mesh(points: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Result<Form, PhysicsError> {
        Ok(Form(Kind::Solid(Solid::mesh(points, triangles)?.into())))
    }

    /// Whether the two are copies of one convex shape or mesh.
    pub(super) fn is_copy_of(&self, other: &Form) -> bool {
        matches!((&self.0, &other.0), (Kind::Solid(one), Kind::Solid(other)) if Arc::ptr_eq(one, other))
    }

    /// Whether it is a convex shape or a mesh of which there is another copy.
    pub(super) fn has_copies(&self) -> bool {
        matches!(&self.0, Kind::Solid(solid) if Arc::strong_count(solid) > 1)
    }
}

/// A shape at its place in a node's space.
#[derive(Clone)]
pub struct Outline {
    /// The shape.
    pub form: Form,
    /// Where its origin is.
    pub offset: DVec3,
    /// Its rotation about that.
    pub angle: DQuat,
}

impl Outline {
    /// The side from which a one-way collider stops things, in the space of a body with this scale.
    pub(super) fn up(&self, scale: Vec3) -> Vec3 {
        (self.angle.as_quat() * Vec3::Y / scale).normalize_or(Vec3::Y)
    }

    /// The shape and its place in the space of a body with this scale. What is round stays round.
    pub(super) fn scaled(&self, scale: Vec3) -> (SharedShape, Pose) {
        let (origin, own) = (self.offset.as_vec3() * scale, self.angle.as_quat());
        let map = Mat3::from_diagonal(scale) * Mat3::from_quat(own);
        let stretch = Vec3::new(map.x_axis.length(), map.y_axis.length(), map.z_axis.length());
        let [x_axis, y_axis, z_axis] = [map.x_axis, map.y_axis, map.z_axis].map(Vec3::normalize_or_zero);
        let rotation = if scale == Vec3::splat(scale.x) { own } else { upright_along(x_axis, y_axis) };
        let skew = Vec3::new(x_axis.dot(y_axis), y_axis.dot(z_axis), z_axis.dot(x_axis)).abs().max_element();
        let mapped = |solid: &Solid| {
            (solid.mapped(|point| map * point, scale.element_product() < 0.0), Pose::from_translation(origin))
        };
        let shape = match &self.form.0 {
            Kind::Box { half } => {
                let skewed = (skew > 1e-4).then(|| Solid::convex(&Cuboid::new(*half).local_aabb().vertices()));
                if let Some(Ok(solid)) = skewed {
                    return mapped(&solid);
                }
                SharedShape::new(Cuboid::new(*half * stretch))
            }
            Kind::Sphere { radius } => SharedShape::ball(radius * scale.abs().max_element()),
            Kind::Capsule { radius, half_height } => {
                let radius = (radius * stretch.x.max(stretch.z)).min(half_height * stretch.y);
                match half_height * stretch.y - radius {
                    end if end < SPECK_RADIUS => SharedShape::ball(radius),
                    end => SharedShape::capsule_y(end, radius),
                }
            }
            Kind::Cylinder { radius, half_height } => {
                SharedShape::cylinder(half_height * stretch.y, radius * stretch.x.max(stretch.z))
            }
            Kind::Solid(solid) if scale == Vec3::ONE => solid.shape(),
            Kind::Solid(solid) => return mapped(solid),
        };
        (shape, Pose::from_parts(origin, rotation))
    }
}

/// The rotation that takes the y axis to a unit vector, and the x axis as near to another as it can.
fn upright_along(x_axis: Vec3, y_axis: Vec3) -> Rotation {
    let z_axis = x_axis.cross(y_axis).try_normalize().unwrap_or_else(|| y_axis.any_orthonormal_vector());
    let x_axis = y_axis.cross(z_axis).normalize();
    Rotation::from_mat3(&Mat3::from_cols(x_axis, y_axis, x_axis.cross(y_axis))).normalize()
}
