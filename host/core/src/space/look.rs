//! How a node shows a model.

use glam::Vec3;

use super::model::Sampler;
use crate::assets::AssetId;

/// A node's model. Nodes that differ only in `size` and `tint` are drawn together.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ModelLook {
    /// Of the kind "model". Primitives, and meshes that scripts build, are assets too.
    pub asset: AssetId,
    /// Scales the model but not the node's children, so that all boxes share one mesh.
    pub size: Vec3,
    /// Multiplies every finish's colour. Linear. Below an alpha of 1, as for the node's own, the model is blended.
    pub tint: [f32; 4],
    /// Whether it casts shadows.
    pub casts_shadow: bool,
    /// What it changes in every finish.
    pub overrides: Overrides,
}

/// Each field that is set replaces that of a model's own finishes.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Overrides {
    /// An image or a render target, as the colour map.
    pub image: Option<(AssetId, Sampler)>,
    /// How often `image` repeats, across and down.
    pub tiling: Option<[f32; 2]>,
    /// From 0 to 1.
    pub metallic: Option<f32>,
    /// From 0 to 1.
    pub roughness: Option<f32>,
    /// Linear.
    pub emissive: Option<Vec3>,
    /// Whether it shows its colour whatever the light.
    pub is_unlit: Option<bool>,
    /// Whether the backs of triangles show.
    pub is_double_sided: Option<bool>,
}

impl ModelLook {
    /// The assets that it holds.
    pub fn assets(&self) -> impl Iterator<Item = AssetId> + use<> {
        std::iter::once(self.asset).chain(self.overrides.image.map(|(image, _)| image))
    }
}
