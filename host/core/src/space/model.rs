//! The asset kind "model". Whoever makes one has checked it: indices are in range, and numbers are finite.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine2, Affine3A, Quat, Vec2, Vec3};

use crate::assets::Image;
use crate::visual::Filter;

/// What scripts and messages call this kind of asset.
pub const KIND: &str = "model";

/// Meshes on a tree of bones, and the clips that move them.
#[derive(Debug, Clone, Default)]
pub struct Model {
    /// Each parent comes before its children.
    pub bones: Vec<Bone>,
    /// What is drawn.
    pub pieces: Vec<Piece>,
    /// Several pieces may show one.
    pub meshes: Vec<Mesh>,
    /// Several pieces may have one.
    pub finishes: Vec<Finish>,
    /// Several textures may show one.
    pub images: Vec<Arc<Image>>,
    /// Several pieces may have one.
    pub skins: Vec<Skin>,
    /// In the file's order.
    pub clips: Vec<Clip>,
    /// One for each of [`Posture::weights`]. Several bones may have a morph target of one name.
    pub morph_names: Vec<String>,
    /// How it stands while no clip plays.
    pub rest: Posture,
}

/// A node of the model's own tree.
#[derive(Debug, Clone)]
pub struct Bone {
    /// Empty if it has none.
    pub name: String,
    /// An earlier bone.
    pub parent: Option<usize>,
    /// At rest, in its parent's space.
    pub translation: Vec3,
    /// At rest.
    pub rotation: Quat,
    /// At rest.
    pub scale: Vec3,
    /// Its morph weights in [`Posture::weights`], one for each morph target of its meshes.
    pub weights: Range<usize>,
}

/// A mesh on a bone. The numbers are indices into the model's lists.
#[derive(Debug, Clone, Copy)]
pub struct Piece {
    /// It places the mesh, unless there is a skin.
    pub bone: usize,
    /// What it shows.
    pub mesh: usize,
    /// What it is made of.
    pub finish: usize,
    /// With one, the mesh has `joints` and `joint_weights`.
    pub skin: Option<usize>,
}

/// Triangles, anticlockwise from the front. A list of values for the vertices is empty, or as long as `positions`.
#[derive(Debug, Clone, Default)]
pub struct Mesh {
    /// Three for each triangle.
    pub indices: Vec<u32>,
    /// In its bone's space.
    pub positions: Vec<Vec3>,
    /// Without them it is shaded flat.
    pub normals: Vec<Vec3>,
    /// With the handedness last. Without them a normal map follows the uvs.
    pub tangents: Vec<[f32; 4]>,
    /// Two sets, from the top left of an image.
    pub uvs: [Vec<Vec2>; 2],
    /// Linear, with straight alpha.
    pub colors: Vec<[f32; 4]>,
    /// Indices into the skin's `joints`.
    pub joints: Vec<[u16; 4]>,
    /// They add up to 1.
    pub joint_weights: Vec<[f32; 4]>,
    /// What its bone's weights blend in.
    pub morphs: Vec<Morph>,
}

/// What a morph target adds to each vertex at weight 1.
#[derive(Debug, Clone, Default)]
pub struct Morph {
    /// May be empty.
    pub positions: Vec<Vec3>,
    /// May be empty.
    pub normals: Vec<Vec3>,
}

/// The bones that bend a mesh.
#[derive(Debug, Clone, Default)]
pub struct Skin {
    /// Each bone, with the way from the mesh's space to its own.
    pub joints: Vec<(usize, Affine3A)>,
}

/// A metallic-roughness material, as glTF defines it. Colours are linear.
#[derive(Debug, Clone, PartialEq)]
pub struct Finish {
    /// Empty if it has none.
    pub name: String,
    /// With straight alpha.
    pub color: [f32; 4],
    /// From 0 to 1.
    pub metallic: f32,
    /// From 0 to 1.
    pub roughness: f32,
    /// May be above 1.
    pub emissive: Vec3,
    /// Multiplies the x and y of the normal map.
    pub normal_scale: f32,
    /// From 0 to 1.
    pub occlusion_strength: f32,
    /// In sRGB.
    pub color_map: Option<Texture>,
    /// Roughness in green, and metal in blue.
    pub metallic_roughness_map: Option<Texture>,
    /// In tangent space.
    pub normal_map: Option<Texture>,
    /// In red.
    pub occlusion_map: Option<Texture>,
    /// In sRGB.
    pub emissive_map: Option<Texture>,
    /// What its alpha does.
    pub alpha: AlphaMode,
    /// Whether it shows its colour whatever the light.
    pub is_unlit: bool,
    /// Whether the backs of triangles show.
    pub is_double_sided: bool,
}

impl Default for Finish {
    /// Matt white.
    fn default() -> Self {
        Self {
            name: String::new(),
            color: [1.0; 4],
            metallic: 0.0,
            roughness: 0.8,
            emissive: Vec3::ZERO,
            normal_scale: 1.0,
            occlusion_strength: 1.0,
            color_map: None,
            metallic_roughness_map: None,
            normal_map: None,
            occlusion_map: None,
            emissive_map: None,
            alpha: AlphaMode::Opaque,
            is_unlit: false,
            is_double_sided: false,
        }
    }
}

/// What a finish's alpha does.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum AlphaMode {
    /// Nothing.
    Opaque,
    /// Below this, nothing is drawn.
    Mask(f32),
    /// What is behind shows through.
    Blend,
}

/// An image, and how it lies on a mesh.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Texture {
    /// In the model's `images`.
    pub image: usize,
    /// 0 or 1.
    pub uv_set: usize,
    /// Applied to the uvs.
    pub transform: Affine2,
    /// How it is read.
    pub sampler: Sampler,
}

/// How an image is read.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// Across, and down.
    pub wrap: [Wrap; 2],
    /// When it is enlarged.
    pub magnify: Filter,
    /// When it is reduced.
    pub minify: Filter,
    /// Between mipmaps.
    pub mipmap: Filter,
    /// Whether only the full-size image is read.
    pub skips_mipmaps: bool,
}

/// What lies beyond an image's edge.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// The image again.
    #[default]
    Repeat,
    /// Its mirror image.
    Mirror,
    /// Its last pixels.
    Clamp,
}

/// An animation.
#[derive(Debug, Clone, Default)]
pub struct Clip {
    /// Unique in the model.
    pub name: String,
    /// The time of the last key of its longest channel.
    pub seconds: f32,
    /// What it moves.
    pub channels: Vec<Channel>,
}

/// The keys of one property of one bone.
#[derive(Debug, Clone)]
pub struct Channel {
    /// In the model's `bones`.
    pub bone: usize,
    /// What it sets.
    pub property: Property,
    /// What happens between keys.
    pub interpolation: Interpolation,
    /// In seconds, rising. Never empty.
    pub times: Arc<[f32]>,
    /// For each key, the property's numbers; if cubic, the tangent in, those numbers and the tangent out.
    pub values: Arc<[f32]>,
}

/// What a channel sets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Property {
    /// Three numbers.
    Translation,
    /// A quaternion, with w last.
    Rotation,
    /// Three numbers.
    Scale,
    /// As many numbers as the bone has weights.
    Weights,
}

/// What happens between two keys.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Interpolation {
    /// The first holds.
    Step,
    /// A straight line, or the shortest arc.
    Linear,
    /// A Hermite spline.
    Cubic,
}

/// How a model stands at one moment.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Posture {
    /// From each bone's space to the model's.
    pub bones: Vec<Affine3A>,
    /// All bones' morph weights.
    pub weights: Vec<f32>,
}
