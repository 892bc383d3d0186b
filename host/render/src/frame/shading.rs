//! Materials as the GPU takes them, and the passes of a frame.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::UVec2;
use neap_core::assets::{AssetError, AssetId, Assets, Image};
use neap_core::color::Color;
use neap_core::material::{Material, Scalar, Shader};
use neap_core::target;

use crate::atlas::TextureId;

/// The most uniforms of a shader, with each item of an array. gpu/shaders/pixel.wgsl has the same number.
pub const MAX_UNIFORM_ROWS: usize = 128;

/// Equal only to its clones, so that comparing takes no time, and an asset differs from its reloaded self.
#[derive(Debug)]
pub struct Same<T>(pub Arc<T>);

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// An image with a texture to itself: a material's, which may repeat, or a render target.
#[derive(Debug, Clone, PartialEq)]
pub struct Picture {
    pub texture: TextureId,
    pub image: Same<Image>,
    pub is_target: bool,
}

impl Picture {
    pub fn of(id: AssetId, assets: &mut Assets) -> Result<Self, AssetError> {
        Ok(Self {
            texture: TextureId::whole(id),
            image: Same(assets.get(id)?),
            is_target: target::is_target(assets, id),
        })
    }
}

/// A shader and all its values.
#[derive(Debug, Clone, PartialEq)]
pub struct Shading {
    pub asset: AssetId,
    pub shader: Same<Shader>,
    /// The bits of each uniform, or of each of its items.
    pub rows: Vec<[u32; 4]>,
    pub textures: Vec<Option<Picture>>,
}

impl Shading {
    pub fn of(material: &Material, assets: &mut Assets) -> Result<Self, AssetError> {
        let shader: Arc<Shader> = assets.get(material.shader)?;
        let mut rows = Vec::new();
        for uniform in &shader.uniforms {
            let bits = |&number: &f64| match uniform.scalar {
                Scalar::Float => (number as f32).to_bits(),
                Scalar::Signed => (number.round() as i32).cast_unsigned(),
                Scalar::Unsigned | Scalar::Bool => number.round() as u32,
            };
            let items = material.numbers(uniform).chunks(uniform.width);
            rows.extend(items.map(|item| [0, 1, 2, 3].map(|index| item.get(index).map_or(0, bits))));
        }
        let picture = |name: &String| material.texture(name).map(|id| Picture::of(id, assets)).transpose();
        let textures = shader.textures.iter().map(picture).collect::<Result<_, _>>()?;
        Ok(Self { asset: material.shader, shader: Same(shader), rows, textures })
    }
}

/// What comes before a shading's rows, as gpu/shaders/pixel.wgsl declares it. But for the time, it is for post effects.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct Header {
    pub seconds: f32,
    /// How much of the effect is mixed into the picture.
    pub strength: f32,
    /// 1 where the picture must stay opaque.
    pub least_alpha: f32,
    pub padding: f32,
    /// The picture's size.
    pub units: [f32; 2],
    /// From the uv to the world.
    pub world_origin: [f32; 2],
    pub world_axes: [f32; 4],
}

/// Redraws a part of what a pass draws on.
#[derive(Debug, Clone, PartialEq)]
pub struct Effect {
    /// Without one, the picture stays as it is.
    pub shading: Option<Shading>,
    /// The frame's view in space whose picture it lays over the area, which it then does not read.
    pub view: Option<usize>,
    /// The first pixel, and the one past the last. Never empty.
    pub area: [UVec2; 2],
    pub header: Header,
}

/// What a pass draws on.
#[derive(Debug, Clone, PartialEq)]
pub enum Sheet {
    /// The window. An effect there reads the backstage.
    Window,
    /// Stands in for the window, which cannot be read, until the last post effect.
    Backstage,
    Target(Picture),
}

/// A stretch of drawing on one sheet: its steps come in the order of the fields.
#[derive(Debug, Clone, PartialEq)]
pub struct Pass {
    pub sheet: Sheet,
    pub clear: Option<Color>,
    pub effect: Option<Effect>,
    pub batches: Range<usize>,
}
