//! A file's nodes as bones, with their skins and morph weights.

use glam::{Affine3A, Mat4, Quat, Vec3};
use gltf::json::accessor::Type;
use gltf::json::{Index, Node};
use neap_core::space::model::{Bone, Model, Skin};

use super::data::Data;
use super::document::{Document, typed};
use super::{Outcome, at, finite, item};

const MAX_BONES: usize = 1 << 16;
/// Of all bones together.
const MAX_WEIGHTS: usize = 1 << 16;

pub struct Tree {
    /// By node.
    pub bone_of: Vec<usize>,
    /// The nodes of the scene, in the order of their bones. The others are bones too, since a skin may name them.
    pub shown: Vec<usize>,
}

/// Adds a bone for each node.
pub fn read(document: &Document, model: &mut Model) -> Outcome<Tree> {
    let nodes = &document.nodes;
    if nodes.len() > MAX_BONES {
        return Err(format!("it has {} nodes, and the limit is {MAX_BONES}", nodes.len()));
    }
    let mut parents = vec![None; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        for &child in node.children.iter().flatten() {
            item(nodes, child, "node").map_err(at("nodes", index))?;
            if parents[child.value()].replace(index).is_some() {
                return Err(format!("nodes[{}]: it has two parents", child.value()));
            }
        }
    }
    let mut is_shown = in_scene(document)?;
    let mut tree = Tree { bone_of: vec![usize::MAX; nodes.len()], shown: Vec::new() };
    let mut waiting: Vec<usize> = (0..nodes.len()).rev().filter(|&index| parents[index].is_none()).collect();
    while let Some(index) = waiting.pop() {
        let parent = parents[index].map(|parent| tree.bone_of[parent]);
        tree.bone_of[index] = model.bones.len();
        model.bones.push(bone(&nodes[index], parent).map_err(at("nodes", index))?);
        is_shown[index] |= parents[index].is_some_and(|parent| is_shown[parent]);
        tree.shown.extend(is_shown[index].then_some(index));
        waiting.extend(nodes[index].children.iter().flatten().rev().map(Index::value));
    }
    match tree.bone_of.iter().position(|&bone| bone == usize::MAX) {
        Some(index) => Err(format!("nodes[{index}]: its ancestors form a ring")),
        None => Ok(tree),
    }
}

/// By node, whether the scene names it: the default scene, or else the first. A file with none shows all.
fn in_scene(document: &Document) -> Outcome<Vec<bool>> {
    let mut is_named = vec![document.scenes.is_empty(); document.nodes.len()];
    if !document.scenes.is_empty() {
        let index: Option<_> = typed(&document.raw["scene"]).map_err(|cause| format!("'scene': {cause}"))?;
        let index = index.unwrap_or(Index::new(0));
        for &node in &item(&document.scenes, index, "scene")?.nodes {
            item(&document.nodes, node, "node").map_err(at("scenes", index.value()))?;
            is_named[node.value()] = true;
        }
    }
    Ok(is_named)
}

fn bone(node: &Node, parent: Option<usize>) -> Outcome<Bone> {
    let (scale, rotation, translation) = match node.matrix {
        Some(matrix) => Mat4::from_cols_array(&finite(matrix, "matrix")?).to_scale_rotation_translation(),
        None => (
            finite(node.scale.unwrap_or([1.0; 3]), "scale")?.into(),
            Quat::from_array(finite(node.rotation.unwrap_or_default().0, "rotation")?),
            Vec3::from(finite(node.translation.unwrap_or_default(), "translation")?),
        ),
    };
    let (name, rotation) = (node.name.clone().unwrap_or_default(), crate::posing::unit(rotation));
    Ok(Bone { name, parent, translation, rotation, scale, weights: 0..0 })
}

/// Gives the bone of a node whose mesh exists `count` morph weights.
pub fn read_weights(document: &Document, node: usize, count: usize, bone: usize, model: &mut Model) -> Outcome<()> {
    let (node, start) = (&document.nodes[node], model.rest.weights.len());
    if start + count > MAX_WEIGHTS {
        return Err(format!("the nodes have more than {MAX_WEIGHTS} morph targets in all, which is the limit"));
    }
    let mesh = node.mesh.map_or(0, |mesh| mesh.value());
    let weights = node.weights.as_deref().or(document.meshes[mesh].weights.as_deref()).unwrap_or_default();
    // Not in the standard, but where Blender and most other tools put them.
    let names = &document.raw["meshes"][mesh]["extras"]["targetNames"];
    for index in 0..count {
        model.rest.weights.extend(finite([weights.get(index).copied().unwrap_or(0.0)], "weights")?);
        let name = names[index].as_str().map(|name| name[..name.floor_char_boundary(256)].to_owned());
        model.morph_names.push(name.unwrap_or_else(|| format!("morph_{}", index + 1)));
    }
    model.bones[bone].weights = start..start + count;
    Ok(())
}

impl Tree {
    pub fn bone(&self, document: &Document, node: Index<Node>) -> Outcome<usize> {
        item(&document.nodes, node, "node").map(|_| self.bone_of[node.value()])
    }

    /// Adds a skin that exists to the model, and gives its index there.
    pub fn read_skin(&self, document: &Document, index: usize, data: &mut Data, model: &mut Model) -> Outcome<usize> {
        let skin = &document.skins[index];
        let matrices = skin.inverse_bind_matrices.map(|accessor| data.rows(accessor, &[Type::Mat4])).transpose()?;
        if let Some(count) = matrices.as_ref().map(|rows| rows.count()).filter(|&count| count < skin.joints.len()) {
            return Err(format!("it has {} joints and {count} inverse bind matrices", skin.joints.len()));
        }
        if skin.joints.len() > document.nodes.len() {
            return Err("it has more joints than there are nodes".into());
        }
        let joints = skin.joints.iter().enumerate().map(|(index, &node)| {
            let matrix = matrices.as_ref().map_or(Mat4::IDENTITY, |rows| Mat4::from_cols_slice(rows.row(index)));
            Ok((self.bone(document, node)?, Affine3A::from_mat4(matrix)))
        });
        model.skins.push(Skin { joints: joints.collect::<Outcome<_>>()? });
        Ok(model.skins.len() - 1)
    }
}
