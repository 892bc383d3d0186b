//! Drawing colliders and joints as lines in space.

use glam::Vec3;
use neap_core::color::Color;
use neap_core::space::cards::{Line, MAX_LINES};
use neap_core::world::World;
use rapier3d::prelude::{Pose, Shape, TypedShape};

use super::Physics;
use super::frame::Frame;
use super::palette::JOINT;

/// The sides of a drawn circle.
const ROUNDNESS: u32 = 24;
/// Half the size of the mark on an anchor, in metres.
const MARK: f32 = 0.05;

/// Visits the edges that show a shape, in its own space, until `visit` gives false.
fn for_each_edge(shape: &dyn Shape, mut visit: impl FnMut([Vec3; 2]) -> bool) -> bool {
    let (points, edges) = match shape.as_typed_shape() {
        TypedShape::Ball(ball) => ball.to_outline(ROUNDNESS),
        TypedShape::Capsule(capsule) => capsule.to_outline(ROUNDNESS),
        TypedShape::Cylinder(cylinder) => cylinder.to_outline(ROUNDNESS),
        TypedShape::Cuboid(cuboid) => cuboid.to_outline(),
        TypedShape::ConvexPolyhedron(convex) => {
            let mut edges = convex.edges_adj_to_face().to_vec();
            edges.sort_unstable();
            edges.dedup();
            (convex.points().to_vec(), edges.into_iter().map(|edge| convex.edges()[edge as usize].vertices).collect())
        }
        TypedShape::TriMesh(mesh) => {
            return mesh.triangles().flat_map(|triangle| triangle.edges()).all(|edge| visit([edge.a, edge.b]));
        }
        _ => return true,
    };
    edges.into_iter().all(|edge| visit(edge.map(|end| points[end as usize])))
}

impl Physics {
    /// Adds the edges of all colliders, and the anchors of joints, to the frame's lines, where the nodes are drawn.
    pub fn draw_debug(&mut self, world: &mut World) {
        self.sync(&mut world.scene);
        self.index();
        // Meshes come last, as one can take all the lines.
        let mut colliders: Vec<_> = self.candidates(|_| true).collect();
        colliders.sort_unstable_by_key(|found| (found.piece.shape.as_trimesh().is_some(), found.order));
        world.as_drawn(|World { scene, lines, .. }| {
            let mut draw = |ends: [Vec3; 2], color: Color| {
                let has_room = lines.len() < MAX_LINES;
                lines.extend(has_room.then(|| Line { ends, color: color.to_bytes() }));
                has_room
            };
            let pose_of = |slot| Some(Frame::of(scene, slot)).filter(Frame::is_in_range).map(|frame| frame.pose());
            for joint in self.joints.values() {
                let ends = Self::joint_ends(joint, |slot| pose_of(slot).unwrap_or(Pose::IDENTITY));
                let ends = ends.map(|end| end.translation);
                draw(ends, JOINT);
                for (end, arm) in ends.into_iter().flat_map(|end| Vec3::AXES.map(|axis| (end, axis * MARK))) {
                    draw([end - arm, end + arm], JOINT);
                }
            }
            for found in &colliders {
                let Some(place) = pose_of(found.body.slot).map(|pose| pose * found.piece.local) else { continue };
                let color = self.color_of(found);
                if !for_each_edge(&*found.piece.shape, |ends| draw(ends.map(|end| place * end), color)) {
                    break;
                }
            }
        });
    }
}
