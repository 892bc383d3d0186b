//! Render targets: images that a camera draws. Their pixels are only on the GPU, and their data is blank.

use glam::UVec2;

use crate::assets::{AssetError, AssetId, Assets, Decoded, Image, Loader};

/// The most pixels along one side of a render target.
pub const MAX_SIDE: u32 = 8192;
/// A target's path is its name behind this.
const PREFIX: &str = "target:";

/// The render target called `name`, which is made or resized. No side of `size` is zero or above [`MAX_SIDE`].
pub fn define(assets: &mut Assets, name: &str, size: UVec2) -> Result<AssetId, AssetError> {
    let path = crate::vfs::normalize(&format!("{PREFIX}{name}"))?;
    match assets.find(&path).filter(|&id| is_target(assets, id)) {
        Some(id) if self::size(assets, id) == Ok(size) => Ok(id),
        _ => {
            assets.define(&path, Blank(size));
            assets.reload(&path)?;
            assets.load(&path)
        }
    }
}

/// Whether an asset is a render target.
pub fn is_target(assets: &Assets, id: AssetId) -> bool {
    assets.path(id).starts_with(PREFIX) && assets.is_defined(id)
}

/// A target's width and height.
pub fn size(assets: &mut Assets, id: AssetId) -> Result<UVec2, AssetError> {
    assets.get::<Image>(id).map(|image| UVec2::new(image.width, image.height))
}

struct Blank(UVec2);

impl Loader for Blank {
    fn kind(&self) -> &'static str {
        "image"
    }

    fn extensions(&self) -> &[&'static str] {
        &[]
    }

    fn decode(&self, _: Vec<u8>) -> Result<Decoded, String> {
        let UVec2 { x: width, y: height } = self.0;
        // Zeroed pages take no memory until they are touched, so this stands for the memory on the GPU.
        let bytes = 4 * width as usize * height as usize;
        Ok(Decoded::new(Image { width, height, rgba: vec![0; bytes] }, bytes))
    }
}
