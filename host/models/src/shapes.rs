//! The built-in shapes. Each fills a box of one metre around its origin, and a node's size stretches it.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3};
use neap_core::assets::{AssetError, AssetId, Assets};
use neap_core::space::model::Mesh;

use crate::built::Built;

/// The steps around a round shape, and from its waist to a pole.
const AROUND: u32 = 32;
const TO_POLE: u32 = 8;
/// A capsule's mesh depends on its height over its width. That is rounded to this many steps for each doubling, so
/// that a tween of its size makes few meshes.
const STEPS_A_DOUBLING: f32 = 16.0;
const MOST_STEPS: f32 = 8.0 * STEPS_A_DOUBLING;

/// A built-in shape.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// With the whole image on each face.
    Box,
    /// With its poles on y.
    Sphere,
    /// It faces up, and has no height.
    Plane,
    /// Upright, with round ends.
    Capsule,
    /// Upright.
    Cylinder,
}

impl Shape {
    /// The model that has this shape when it is stretched to `size`.
    pub fn load(self, assets: &mut Assets, size: Vec3) -> Result<AssetId, AssetError> {
        let steps = ((size.y / size.x.max(size.z)).log2() * STEPS_A_DOUBLING).round().clamp(0.0, MOST_STEPS) as u32;
        let capsule;
        let path = match self {
            Shape::Box => "shape:box",
            Shape::Sphere => "shape:sphere",
            Shape::Plane => "shape:plane",
            Shape::Cylinder => "shape:cylinder",
            Shape::Capsule => {
                capsule = format!("shape:capsule{steps}");
                &capsule
            }
        };
        if let Some(id) = assets.find(path) {
            return Ok(id);
        }
        assets.define(path, Built::new(self.mesh((steps as f32 / STEPS_A_DOUBLING).exp2())));
        assets.load(path)
    }

    /// `slimness` is a capsule's height over its width.
    fn mesh(self, slimness: f32) -> Mesh {
        let mut mesh = Mesh::default();
        match self {
            Shape::Box => {
                for normal in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
                    add_square(&mut mesh, normal / 2.0, normal, Vec3::Y);
                }
                add_square(&mut mesh, Vec3::Y / 2.0, Vec3::Y, Vec3::NEG_Z);
                add_square(&mut mesh, Vec3::NEG_Y / 2.0, Vec3::NEG_Y, Vec3::Z);
            }
            Shape::Plane => add_square(&mut mesh, Vec3::ZERO, Vec3::Y, Vec3::NEG_Z),
            Shape::Sphere => add_rounded(&mut mesh, 1.0),
            Shape::Capsule => add_rounded(&mut mesh, slimness),
            Shape::Cylinder => {
                let ring = |radius, y, normal| Ring { radius, y, normal, v: 0.5 - y };
                add_turned(&mut mesh, &[ring(0.0, 0.5, Vec2::Y), ring(0.5, 0.5, Vec2::Y)]);
                add_turned(&mut mesh, &[ring(0.5, -0.5, Vec2::NEG_Y), ring(0.0, -0.5, Vec2::NEG_Y)]);
                // The ends show a disc of the image.
                mesh.uvs[0] = mesh.positions.iter().map(|at| Vec2::new(at.x, at.z * at.y.signum()) + 0.5).collect();
                add_turned(&mut mesh, &[ring(0.5, 0.5, Vec2::X), ring(0.5, -0.5, Vec2::X)]);
            }
        }
        mesh
    }
}

fn add_vertex(mesh: &mut Mesh, position: Vec3, normal: Vec3, uv: Vec2) {
    mesh.positions.push(position);
    mesh.normals.push(normal);
    mesh.uvs[0].push(uv);
}

fn add_square(mesh: &mut Mesh, center: Vec3, normal: Vec3, up: Vec3) {
    let first = mesh.positions.len() as u32;
    for uv in [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X] {
        add_vertex(mesh, center + up.cross(normal) * (uv.x - 0.5) + up * (0.5 - uv.y), normal, uv);
    }
    mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
}

/// A circle around y.
struct Ring {
    radius: f32,
    y: f32,
    /// Outward, and up.
    normal: Vec2,
    v: f32,
}

/// The surface through some rings, from the top down. The image's middle faces +z.
fn add_turned(mesh: &mut Mesh, rings: &[Ring]) {
    let first = mesh.positions.len() as u32;
    for ring in rings {
        for step in 0..=AROUND {
            let (sine, cosine) = (TAU * (step % AROUND) as f32 / AROUND as f32).sin_cos();
            let outward = Vec3::new(-sine, 0.0, -cosine);
            let normal = outward * ring.normal.x + Vec3::Y * ring.normal.y;
            add_vertex(
                mesh,
                outward * ring.radius + Vec3::Y * ring.y,
                normal,
                Vec2::new(step as f32 / AROUND as f32, ring.v),
            );
        }
    }
    for (row, pair) in (0..).zip(rings.windows(2)) {
        for above in (0..AROUND).map(|step| first + row * (AROUND + 1) + step) {
            let below = above + AROUND + 1;
            mesh.indices.extend([above, below, below + 1].iter().filter(|_| pair[1].radius > 0.0));
            mesh.indices.extend([above, below + 1, above + 1].iter().filter(|_| pair[0].radius > 0.0));
        }
    }
}

/// A capsule, squashed to a height of 1.
fn add_rounded(mesh: &mut Mesh, slimness: f32) {
    let waist = slimness - 1.0;
    let upper = (0..=TO_POLE).map(|step| {
        let angle = FRAC_PI_2 * step as f32 / TO_POLE as f32;
        let (out, up) = angle.sin_cos();
        let normal = Vec2::new(out, up * slimness).normalize();
        Ring { radius: out / 2.0, y: (up + waist) / 2.0 / slimness, normal, v: angle / 2.0 / (FRAC_PI_2 + waist) }
    });
    let mirror = |ring: Ring| Ring { y: -ring.y, normal: ring.normal * Vec2::new(1.0, -1.0), v: 1.0 - ring.v, ..ring };
    let lower = upper.clone().rev().skip(usize::from(waist == 0.0)).map(mirror);
    add_turned(mesh, &upper.chain(lower).collect::<Vec<_>>());
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;

    #[test]
    fn each_shape_faces_outward_and_holds_its_volume() {
        let capsule = (PI / 6.0 + 2.0 * PI / 4.0) / 3.0;
        let volumes =
            [(Shape::Box, 1.0), (Shape::Sphere, PI / 6.0), (Shape::Cylinder, PI / 4.0), (Shape::Capsule, capsule)];
        for (shape, volume) in volumes.into_iter().chain([(Shape::Plane, 0.0)]) {
            let (mesh, mut sum) = (shape.mesh(3.0), 0.0);
            for corners in mesh.indices.chunks_exact(3) {
                let [a, b, c] = [0, 1, 2].map(|corner| mesh.positions[corners[corner] as usize]);
                let face = (b - a).cross(c - a).normalize();
                assert!(corners.iter().all(|&corner| mesh.normals[corner as usize].dot(face) > 0.9), "{shape:?}");
                sum += a.dot(b.cross(c)) / 6.0;
            }
            assert!((sum - volume).abs() <= 0.02 * volume, "{shape:?}: {sum}");
            assert!(mesh.positions.iter().all(|at| at.abs().max_element() <= 0.5), "{shape:?}");
            assert!(mesh.uvs[0].iter().all(|uv| uv.min_element() >= 0.0 && uv.max_element() <= 1.0), "{shape:?}");
        }
    }
}
