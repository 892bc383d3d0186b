//! What scripts can learn of a model.

use glam::{Affine3A, Vec3};
use neap_core::space::model::{Model, Piece};
use rustc_hash::FxHashSet;
use serde::Serialize;

/// A model's counts and names. The lists are in the model's order.
#[derive(Debug, Serialize)]
pub struct Facts {
    vertex_count: usize,
    triangle_count: usize,
    joint_count: usize,
    bones: Vec<String>,
    /// For each bone, whether it bends a mesh.
    is_joint: Vec<bool>,
    morphs: Vec<String>,
    clips: Vec<String>,
    durations: Vec<f64>,
}

impl Facts {
    /// Vertices and triangles count as often as they are drawn, and joints once.
    pub fn of(model: &Model) -> Self {
        let meshes = || model.pieces.iter().map(|piece| &model.meshes[piece.mesh]);
        let joints: FxHashSet<_> = model.skins.iter().flat_map(|skin| &skin.joints).map(|(bone, _)| bone).collect();
        Self {
            vertex_count: meshes().map(|mesh| mesh.positions.len()).sum(),
            triangle_count: meshes().map(|mesh| mesh.indices.len() / 3).sum(),
            joint_count: joints.len(),
            bones: model.bones.iter().map(|bone| bone.name.clone()).collect(),
            is_joint: (0..model.bones.len()).map(|bone| joints.contains(&bone)).collect(),
            morphs: model.morph_names.clone(),
            clips: model.clips.iter().map(|clip| clip.name.clone()).collect(),
            // By way of the shortest decimal, so that a clip of 0.1 seconds ends in its sixth frame, not its seventh.
            durations: model.clips.iter().map(|clip| clip.seconds.to_string().parse().unwrap_or_default()).collect(),
        }
    }
}

/// The lowest and the highest corner of the box around a model at rest, without its morphs.
pub fn bounds(model: &Model) -> [Vec3; 2] {
    let points = model.pieces.iter().flat_map(|piece| {
        (0..model.meshes[piece.mesh].positions.len()).map(move |vertex| place_at_rest(model, piece, vertex))
    });
    let boxes = points.filter(|point| point.is_finite()).map(|point| [point; 2]);
    boxes.reduce(|[low, high], [point, _]| [low.min(point), high.max(point)]).unwrap_or_default()
}

fn place_at_rest(model: &Model, piece: &Piece, vertex: usize) -> Vec3 {
    let (mesh, bones): (_, &[Affine3A]) = (&model.meshes[piece.mesh], &model.rest.bones);
    let position = mesh.positions[vertex];
    let Some(skin) = piece.skin else { return bones[piece.bone].transform_point3(position) };
    let pulls = mesh.joints[vertex].iter().zip(mesh.joint_weights[vertex]).map(|(&joint, weight)| {
        let (bone, to_bone) = model.skins[skin].joints[usize::from(joint)];
        bones[bone].transform_point3(to_bone.transform_point3(position)) * weight
    });
    pulls.sum()
}
