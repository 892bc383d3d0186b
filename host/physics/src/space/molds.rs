//! The shapes that are made from models. Each is made once, and again when its model is edited.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};
use neap_core::assets::{AssetId, Assets};
use neap_core::space::model::{Model, Piece};

use super::{Form, Physics};
use crate::PhysicsError;

/// In a model that a collider is made from.
const MAX_TRIANGLES: usize = 2_000_000;

/// The convex hulls and the meshes of models.
#[derive(Default)]
pub struct Molds {
    /// By the model and by whether it is convex, each with the model's version.
    forms: BTreeMap<(AssetId, bool), (u32, Form)>,
    /// The assets' counts of changes and of evictions, when it last looked.
    seen: [u64; 2],
}

impl Molds {
    /// The convex hull or the mesh of a model at rest. An error names the model.
    pub fn form(&mut self, assets: &mut Assets, model: AssetId, is_convex: bool) -> Result<Form, String> {
        if let Some((_, form)) = self.forms.get(&(model, is_convex)) {
            return Ok(form.clone());
        }
        let form = cast(assets, model, is_convex)?;
        self.forms.insert((model, is_convex), (assets.version(model), form.clone()));
        Ok(form)
    }

    /// Whether [`Molds::follow_edits`] may have something to do.
    pub fn lags(&self, assets: &Assets) -> bool {
        self.seen != [assets.changes(), assets.evictions()]
    }

    /// Gives colliders the new shapes of edited models, and forgets the unused ones of evicted models. Where an edit
    /// makes no shape, the old one stays, and this gives the reason.
    pub fn follow_edits(&mut self, assets: &mut Assets, physics: &mut Physics) -> Vec<String> {
        let mut problems = Vec::new();
        self.seen = [assets.changes(), assets.evictions()];
        self.forms.retain(|&(model, is_convex), (version, form)| {
            let is_edited = std::mem::replace(version, assets.version(model)) != *version;
            if !form.has_copies() {
                return !is_edited && assets.is_loaded(model);
            }
            match is_edited.then(|| cast(assets, model, is_convex)) {
                Some(Ok(new)) => physics.replace_form(&std::mem::replace(form, new.clone()), &new),
                Some(Err(problem)) => problems.push(problem),
                None => {}
            }
            true
        });
        problems
    }
}

fn cast(assets: &mut Assets, id: AssetId, is_convex: bool) -> Result<Form, String> {
    let model = assets.get::<Model>(id).map_err(|error| error.to_string())?;
    form_of(&model, is_convex).map_err(|error| format!("'{}': {error}", assets.path(id)))
}

fn form_of(model: &Model, is_convex: bool) -> Result<Form, PhysicsError> {
    let meshes = || model.pieces.iter().map(|piece| &model.meshes[piece.mesh]);
    if meshes().map(|mesh| (mesh.indices.len() / 3).max(mesh.positions.len() / 3)).sum::<usize>() > MAX_TRIANGLES {
        return Err(PhysicsError::TooManyTriangles(MAX_TRIANGLES));
    }
    let (mut points, mut triangles) = (Vec::new(), Vec::new());
    for (piece, mesh) in model.pieces.iter().zip(meshes()) {
        let first = points.len() as u32;
        points.extend((0..mesh.positions.len()).map(|vertex| at_rest(model, piece, vertex)));
        let is_mirrored = piece.skin.is_none() && model.rest.bones[piece.bone].matrix3.determinant() < 0.0;
        let order = if is_mirrored { [2, 1, 0] } else { [0, 1, 2] };
        triangles.extend(mesh.indices.chunks_exact(3).map(|corners| order.map(|corner| first + corners[corner])));
    }
    if is_convex { Form::convex(&points) } else { Form::mesh(points, triangles) }
}

/// Where a vertex is in the model's space while no clip plays.
fn at_rest(model: &Model, piece: &Piece, vertex: usize) -> Vec3 {
    let (mesh, bones) = (&model.meshes[piece.mesh], &model.rest.bones);
    let morphs = mesh.morphs.iter().zip(&model.rest.weights[model.bones[piece.bone].weights.clone()]);
    let shift: Vec3 = morphs.filter_map(|(morph, &weight)| Some(*morph.positions.get(vertex)? * weight)).sum();
    let moved = |place: Affine3A| place.transform_point3(mesh.positions[vertex] + shift);
    let Some(skin) = piece.skin else { return moved(bones[piece.bone]) };
    let pulls = mesh.joints[vertex].into_iter().zip(mesh.joint_weights[vertex]).filter_map(|(joint, weight)| {
        let &(bone, to_bone) = model.skins[skin].joints.get(usize::from(joint))?;
        Some(moved(bones[bone] * to_bone) * weight)
    });
    pulls.sum()
}

impl Physics {
    fn replace_form(&mut self, old: &Form, new: &Form) {
        for slot in self.slots() {
            let (Ok(velocity), Ok(body)) = (self.velocity(slot), self.bodies.get_mut(slot)) else { continue };
            let mut has_changed = false;
            for piece in body.pieces.iter_mut().filter(|piece| piece.outline.form.is_copy_of(old)) {
                (piece.outline.form, has_changed) = (new.clone(), true);
            }
            if has_changed {
                Self::rescale(body);
                self.refit(slot, velocity);
            }
        }
    }
}
