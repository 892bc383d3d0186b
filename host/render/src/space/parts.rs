//! A model's meshes and finishes, with what a node changes in them.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2, Vec3};
use neap_core::assets::Image;
use neap_core::space::look::Overrides;
use neap_core::space::model::{AlphaMode, Model, Piece, Sampler};
use rustc_hash::FxHashMap;

use super::rigging::Rigging;
use crate::atlas::TextureId;
use crate::frame::Picture;

/// How many textures a finish has: colour, emissive, metallic-roughness, normal and occlusion, in this order.
pub const MAPS: usize = 5;
/// The first ones hold colours, in sRGB.
pub const COLOR_MAPS: usize = 2;

const IS_UNLIT: u32 = 1;
const IS_BLENDED: u32 = 2;
const IS_SKINNED: u32 = 4;
const IS_MORPHED: u32 = 8;
const SHOWS_TARGET: u32 = 16;
const HAS_NORMAL_MAP: u32 = 32;
const HAS_COLOR_MAP: u32 = 64;

/// A finish as gpu/shaders/model.wgsl declares it.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct FinishRecord {
    color: [f32; 4],
    emissive: Vec3,
    /// The least alpha that is drawn.
    cutoff: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    flags: u32,
    vertex_count: u32,
    padding: [u32; 2],
    /// For each map: the two rows of its uvs' transform, each with the set of uvs last.
    to_maps: [[[f32; 4]; 2]; MAPS],
}

/// One of a part's textures.
#[derive(Debug, Clone)]
pub struct Map {
    pub image: Arc<Image>,
    /// Where the pixels are, if it is a render target.
    pub target: Option<TextureId>,
    pub sampler: Sampler,
}

/// What a shader can leave out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Features {
    pub has_color_map: bool,
    pub has_other_maps: bool,
    /// By a skin or by morph targets.
    pub is_deformed: bool,
    /// Whether some of its pixels may be left out.
    pub has_holes: bool,
}

/// A mesh with a finish.
#[derive(Debug)]
pub struct Part {
    pub model: Arc<Model>,
    pub mesh: usize,
    pub record: FinishRecord,
    pub maps: [Option<Map>; MAPS],
    pub features: Features,
    pub is_double_sided: bool,
    /// The rigging's pieces that show it.
    pub pieces: Vec<usize>,
}

/// The parts of a model. `image` is that of `overrides`.
pub fn parts(rigging: &Rigging, overrides: &Overrides, image: Option<&Picture>) -> Vec<Arc<Part>> {
    let (mut parts, mut indices) = (Vec::new(), FxHashMap::default());
    for (index, piece) in rigging.pieces.iter().map(|rigged| rigged.piece).enumerate() {
        let part = *indices.entry((piece.mesh, piece.finish, piece.skin.is_some())).or_insert_with(|| {
            parts.push(Part::new(&rigging.model, piece, overrides, image));
            parts.len() - 1
        });
        parts[part].pieces.push(index);
    }
    parts.into_iter().map(Arc::new).collect()
}

impl Part {
    fn new(model: &Arc<Model>, piece: Piece, overrides: &Overrides, image: Option<&Picture>) -> Self {
        let (mesh, finish) = (&model.meshes[piece.mesh], &model.finishes[piece.finish]);
        let textures = [
            finish.color_map,
            finish.emissive_map,
            finish.metallic_roughness_map,
            finish.normal_map,
            finish.occlusion_map,
        ];
        let mut maps = textures.map(|texture| {
            texture.map(|texture| Map {
                image: model.images[texture.image].clone(),
                target: None,
                sampler: texture.sampler,
            })
        });
        let mut to_maps =
            textures.map(|texture| texture.map_or((Affine2::IDENTITY, 0), |own| (own.transform, own.uv_set)));
        let mut alpha = finish.alpha;
        if let Some((picture, (_, sampler))) = image.zip(overrides.image) {
            let target = picture.is_target.then_some(picture.texture);
            maps[0] = Some(Map { image: picture.image.0.clone(), target, sampler });
            to_maps[0] = (Affine2::IDENTITY, 0);
            if alpha == AlphaMode::Opaque {
                alpha = AlphaMode::Mask(0.5);
            }
        }
        if let Some(tiling) = overrides.tiling {
            to_maps.iter_mut().for_each(|(transform, _)| *transform *= Affine2::from_scale(Vec2::from(tiling)));
        }
        // A glow that the node asks for is not confined to where the model has its own.
        if overrides.emissive.is_some() {
            maps[1] = None;
        }
        let flags = [
            (IS_UNLIT, overrides.is_unlit.unwrap_or(finish.is_unlit)),
            (IS_BLENDED, alpha == AlphaMode::Blend),
            (IS_SKINNED, piece.skin.is_some()),
            (IS_MORPHED, !mesh.morphs.is_empty()),
            (SHOWS_TARGET, image.is_some_and(|picture| picture.is_target)),
            (HAS_NORMAL_MAP, finish.normal_map.is_some()),
            (HAS_COLOR_MAP, maps[0].is_some()),
        ];
        let record = FinishRecord {
            color: finish.color,
            emissive: overrides.emissive.unwrap_or(finish.emissive),
            cutoff: if let AlphaMode::Mask(cutoff) = alpha { cutoff } else { 0.0 },
            metallic: overrides.metallic.unwrap_or(finish.metallic),
            roughness: overrides.roughness.unwrap_or(finish.roughness),
            normal_scale: finish.normal_scale,
            occlusion_strength: finish.occlusion_strength,
            flags: flags.into_iter().filter_map(|(flag, is_set)| is_set.then_some(flag)).sum(),
            vertex_count: mesh.positions.len() as u32,
            padding: [0; 2],
            to_maps: to_maps.map(|(transform, set)| {
                let [x, y, shift] = transform.to_cols_array_2d();
                [0, 1].map(|row| [x[row], y[row], shift[row], set as f32])
            }),
        };
        let features = Features {
            has_color_map: maps[0].is_some(),
            has_other_maps: maps[1..].iter().any(Option::is_some),
            is_deformed: record.flags & (IS_SKINNED | IS_MORPHED) != 0,
            has_holes: alpha != AlphaMode::Opaque,
        };
        let is_double_sided = overrides.is_double_sided.unwrap_or(finish.is_double_sided);
        Self { model: model.clone(), mesh: piece.mesh, record, maps, features, is_double_sided, pieces: Vec::new() }
    }

    /// Whether its finish lets what is behind show through.
    pub fn is_blended(&self) -> bool {
        self.record.flags & IS_BLENDED != 0
    }
}
