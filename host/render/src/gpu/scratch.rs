//! Textures that a frame needs only while it is drawn.

use glam::UVec2;
use rustc_hash::FxHashMap;

use super::textures::DRAWN_USAGE;
use super::{COLOR_FORMAT, Device};

/// What a texture is for. Effects run one after another, so those of one size share theirs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Job {
    Backstage,
    /// The copy of a picture that an effect reads, or the picture of a view in space.
    Source,
    Pass(usize),
    /// Of a view in space, with this many samples a pixel.
    #[cfg(feature = "3d")]
    Depth(u32),
    /// Its colours, before the samples are averaged.
    #[cfg(feature = "3d")]
    Samples,
    #[cfg(feature = "3d")]
    Shadows,
}

#[derive(Default)]
pub struct Scratch {
    used: FxHashMap<(Job, UVec2), wgpu::TextureView>,
    /// Those of the last frame that this one has not asked for yet.
    spare: FxHashMap<(Job, UVec2), wgpu::TextureView>,
}

impl Scratch {
    pub fn get(&mut self, device: &Device, job: Job, size: UVec2) -> wgpu::TextureView {
        self.get_or_make(job, size, || device.texture(size, 1, COLOR_FORMAT, DRAWN_USAGE))
    }

    pub fn get_or_make(&mut self, job: Job, size: UVec2, make: impl FnOnce() -> wgpu::Texture) -> wgpu::TextureView {
        let new = || make().create_view(&Default::default());
        self.used.entry((job, size)).or_insert_with_key(|key| self.spare.remove(key).unwrap_or_else(new)).clone()
    }

    /// Frees the textures that this frame has not used.
    pub fn end_frame(&mut self) {
        self.spare = std::mem::take(&mut self.used);
    }
}
