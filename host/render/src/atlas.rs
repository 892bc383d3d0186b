//! Where pictures lie in textures. This is bookkeeping only: gpu/textures.rs holds the pixels.

use std::sync::Arc;

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, uvec2};
use neap_core::assets::{AssetId, Image};
use rustc_hash::FxHashMap;

/// The width and height of a page of the shared texture.
pub const PAGE_SIDE: u32 = 2048;
/// A picture with a longer side gets a texture of its own.
const LONGEST_SHARED_SIDE: u32 = PAGE_SIDE / 2;
/// With this many pages full, new pictures get textures of their own.
const MAX_PAGES: usize = 32;

/// Names a texture. An id that the atlas gives out is never used twice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TextureId(pub u32);

impl TextureId {
    /// The array of pages that small images and glyphs share, so that they are drawn together.
    pub const SHARED: TextureId = TextureId(0);

    /// The texture that holds all of an image and nothing else, outside the atlas.
    pub fn whole(image: AssetId) -> TextureId {
        TextureId(1 << 31 | image.index())
    }
}

/// The place of one picture. Patches touch: the shader keeps its samples inside each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Patch {
    pub texture: TextureId,
    pub page: u32,
    pub origin: UVec2,
    allocation: Option<AllocId>,
}

impl Patch {
    /// Where a render target is drawn.
    pub fn of_target(target: AssetId) -> Patch {
        Patch { texture: TextureId::whole(target), page: 0, origin: UVec2::ZERO, allocation: None }
    }
}

#[derive(Default)]
pub struct Atlas {
    pages: Vec<AtlasAllocator>,
    last_texture: u32,
    /// Pictures that the GPU has not been given yet.
    pub unsent: FxHashMap<Patch, Arc<Image>>,
    /// Textures that the GPU has, and that are no longer used.
    pub abandoned: Vec<TextureId>,
}

impl Atlas {
    pub fn page_count(&self) -> u32 {
        self.pages.len() as u32
    }

    pub fn add(&mut self, image: Arc<Image>) -> Patch {
        let patch = self.share(uvec2(image.width, image.height)).unwrap_or_else(|| {
            self.last_texture += 1;
            Patch { texture: TextureId(self.last_texture), page: 0, origin: UVec2::ZERO, allocation: None }
        });
        self.unsent.insert(patch, image);
        patch
    }

    pub fn remove(&mut self, patch: Patch) {
        let was_sent = self.unsent.remove(&patch).is_none();
        match patch.allocation {
            Some(allocation) => self.pages[patch.page as usize].deallocate(allocation),
            None if was_sent => self.abandoned.push(patch.texture),
            None => {}
        }
    }

    fn share(&mut self, size: UVec2) -> Option<Patch> {
        if size.max_element() > LONGEST_SHARED_SIDE {
            return None;
        }
        (0..MAX_PAGES).find_map(|page| {
            if page == self.pages.len() {
                self.pages.push(AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32)));
            }
            let allocation = self.pages[page].allocate(size2(size.x as i32, size.y as i32))?;
            let origin = uvec2(allocation.rectangle.min.x as u32, allocation.rectangle.min.y as u32);
            Some(Patch { texture: TextureId::SHARED, page: page as u32, origin, allocation: Some(allocation.id) })
        })
    }
}
