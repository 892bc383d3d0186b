//! What is worked out once for a model: how far its pieces reach, and which rows of bones they are drawn with.

use std::sync::Arc;

use bytemuck::Zeroable;
use glam::{Affine3A, Vec3};
use neap_core::space::model::{Mesh, Model, Piece, Posture};
use rustc_hash::FxHashMap;

use super::bounds::Bounds;
use super::records::Rows;
use crate::frame::Table;

/// The most of one mesh. Then its vertices, and its indices, fit in a buffer of any GPU.
const MAX_VERTICES: usize = 3_500_000;
const MAX_TRIANGLES: usize = 20_000_000;
/// The most vertices of a mesh times its morph targets, which a texture of any GPU holds.
const MAX_MORPHED: usize = 8_000_000;

/// A piece of the model that has triangles.
pub struct Rigged {
    pub piece: Piece,
    /// Its bone's row among those that [`Rigging::write`] adds.
    pub row: u32,
    /// At rest, in the model's space.
    pub bounds: Bounds,
    /// At rest.
    pub is_mirrored: bool,
}

pub struct Rigging {
    pub model: Arc<Model>,
    pub pieces: Vec<Rigged>,
    /// At rest.
    pub bounds: Bounds,
    /// The pieces that do not share the rows of an earlier one.
    writers: Vec<Piece>,
    /// For each bone that moves vertices: those vertices, in its space.
    reaches: Vec<(usize, Bounds)>,
}

impl Rigging {
    /// Fails, with the end of a sentence that begins with the model's name, if a GPU may not take it.
    pub fn new(model: Arc<Model>) -> Result<Self, String> {
        model.meshes.iter().try_for_each(check_size)?;
        let (mut pieces, mut writers, mut row_count) = (Vec::new(), Vec::new(), 0);
        let (mut rows, mut moved) = (FxHashMap::default(), FxHashMap::default());
        let mut reaches: Vec<Option<Bounds>> = vec![None; model.bones.len()];
        for &piece in model.pieces.iter().filter(|piece| !model.meshes[piece.mesh].indices.is_empty()) {
            let mesh = &model.meshes[piece.mesh];
            let bone = (piece.skin.is_none() || !mesh.morphs.is_empty()).then_some(piece.bone);
            let row = *rows.entry((piece.skin, bone, mesh.morphs.len())).or_insert_with(|| {
                writers.push(piece);
                let first = row_count + morph_rows(mesh);
                row_count = first + piece.skin.map_or(1, |skin| model.skins[skin].joints.len());
                first as u32
            });
            let moved = moved.entry((piece.mesh, piece.skin.is_some())).or_insert_with(|| moved_by_joints(mesh, piece));
            let mut at_rest = Vec::new();
            for &(joint, bounds) in &*moved {
                let (bone, inward) =
                    piece.skin.map_or((piece.bone, Affine3A::IDENTITY), |skin| model.skins[skin].joints[joint]);
                let bounds = bounds.transformed(&inward);
                reaches[bone] = Some(Bounds::union(reaches[bone].into_iter().chain([bounds])));
                at_rest.push(bounds.transformed(&model.rest.bones[bone]));
            }
            let joint = piece.skin.and_then(|skin| model.skins[skin].joints.first().copied());
            let (bone, inward) = joint.unwrap_or((piece.bone, Affine3A::IDENTITY));
            let is_mirrored = (model.rest.bones[bone] * inward).matrix3.determinant() < 0.0;
            pieces.push(Rigged { piece, row, bounds: Bounds::union(at_rest.into_iter()), is_mirrored });
        }
        let reaches = reaches.into_iter().enumerate().filter_map(|(bone, bounds)| Some((bone, bounds?))).collect();
        let bounds = Bounds::union(pieces.iter().map(|piece| piece.bounds));
        Ok(Self { model, pieces, bounds, writers, reaches })
    }

    /// `posture`, or the rest if that is absent or from another version of the model.
    pub fn fitting<'a>(&'a self, posture: Option<&'a Posture>) -> &'a Posture {
        let lengths = |posture: &Posture| (posture.bones.len(), posture.weights.len());
        posture.filter(|posture| lengths(posture) == lengths(&self.model.rest)).unwrap_or(&self.model.rest)
    }

    /// What holds the model while it stands so.
    pub fn bounds_in(&self, posture: &Posture) -> Bounds {
        Bounds::union(self.reaches.iter().map(|(bone, bounds)| bounds.transformed(&posture.bones[*bone])))
    }

    /// Adds the rows of all pieces, and gives the index of the first.
    pub fn write(&self, posture: &Posture, table: &mut Table<Rows>) -> u32 {
        let (model, first) = (&*self.model, table.len());
        for piece in &self.writers {
            // The shader reads back from the bone's row, until it finds a weight of zero.
            let mesh = &model.meshes[piece.mesh];
            let weights = posture.weights[model.bones[piece.bone].weights.clone()].iter().take(mesh.morphs.len());
            let used = weights.enumerate().filter(|(_, weight)| **weight != 0.0);
            table.extend(std::iter::repeat_n(Rows::zeroed(), morph_rows(mesh) - used.clone().count()));
            table.extend(used.map(|(morph, &weight)| Rows([[weight, morph as f32, 0.0, 0.0], [0.0; 4], [0.0; 4]])));
            match piece.skin.map(|skin| model.skins[skin].joints.iter()) {
                Some(joints) => {
                    _ = table.extend(joints.map(|&(bone, inward)| Rows::of(&(posture.bones[bone] * inward))))
                }
                None => _ = table.push(Rows::of(&posture.bones[piece.bone])),
            }
        }
        first
    }
}

fn morph_rows(mesh: &Mesh) -> usize {
    mesh.morphs.len() + usize::from(!mesh.morphs.is_empty())
}

fn check_size(mesh: &Mesh) -> Result<(), String> {
    let vertices = mesh.positions.len();
    let counts = [
        (vertices, MAX_VERTICES, "vertices"),
        (mesh.indices.len() / 3, MAX_TRIANGLES, "triangles"),
        (vertices * mesh.morphs.len(), MAX_MORPHED, "vertices in all its morph targets"),
    ];
    match counts.into_iter().find(|(count, most, _)| count > most) {
        Some((count, most, what)) => Err(format!("has a mesh with {count} {what}, and the limit is {most}")),
        None => Ok(()),
    }
}

/// What holds the vertices that each joint moves, with morph weights from -1 to 1. With no skin, joint 0 moves all.
fn moved_by_joints(mesh: &Mesh, piece: Piece) -> Vec<(usize, Bounds)> {
    let mut corners: Vec<Option<[Vec3; 2]>> = Vec::new();
    for (vertex, &position) in mesh.positions.iter().enumerate() {
        let slack: Vec3 = mesh.morphs.iter().filter_map(|morph| Some(morph.positions.get(vertex)?.abs())).sum();
        let (joints, weights) = match piece.skin {
            Some(_) => (mesh.joints[vertex], mesh.joint_weights[vertex]),
            None => ([0; 4], [1.0, 0.0, 0.0, 0.0]),
        };
        for (joint, _) in joints.map(usize::from).into_iter().zip(weights).filter(|(_, weight)| *weight != 0.0) {
            corners.resize(corners.len().max(joint + 1), None);
            let [least, most] = corners[joint].get_or_insert([position; 2]);
            (*least, *most) = (least.min(position - slack), most.max(position + slack));
        }
    }
    corners.into_iter().enumerate().filter_map(|(joint, corners)| Some((joint, Bounds::around(corners?)?))).collect()
}
