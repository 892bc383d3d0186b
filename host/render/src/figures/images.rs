//! Sprites, and the images that they show.

use std::sync::Arc;

use glam::{DVec2, UVec2, dvec2, uvec2};
use neap_core::assets::{AssetId, Assets, Image};
use neap_core::target;
use neap_core::visual::{Rect, Sprite};
use rustc_hash::FxHashMap;

use super::Outdated;
use crate::atlas::{Atlas, Patch};
use crate::frame::Look;

struct Known {
    version: u32,
    /// A failure is kept, so that a missing file is not looked for in every frame.
    size: Result<UVec2, String>,
    /// Absent until something near a view shows it.
    patch: Option<Patch>,
}

#[derive(Default)]
pub struct Images(FxHashMap<AssetId, Known>);

fn load(id: AssetId, assets: &mut Assets) -> Result<Arc<Image>, String> {
    assets.get(id).map_err(|error| error.to_string())
}

fn size(id: AssetId, assets: &mut Assets) -> Result<UVec2, String> {
    load(id, assets).map(|image| uvec2(image.width, image.height))
}

impl Images {
    /// Drops the images that were reloaded or evicted.
    pub fn follow(&mut self, assets: &mut Assets, atlas: &mut Atlas) -> Outdated {
        let mut outdated = Outdated::Nothing;
        self.0.retain(|&id, known| {
            let exists = assets.id(id.index()).is_some();
            let same_version = exists && assets.version(id) == known.version;
            if same_version && assets.is_loaded(id) && known.size.is_ok() {
                return true;
            }
            known.patch.into_iter().for_each(|patch| atlas.remove(patch));
            // No node uses an evicted image, so none has a reach that came from it.
            let evicted = exists && !assets.is_loaded(id) && known.size.is_ok();
            let same_size = exists && assets.is_loaded(id) && size(id, assets) == known.size;
            outdated = outdated.max(if evicted || same_size { Outdated::Looks } else { Outdated::LooksAndReaches });
            if same_size {
                (known.version, known.patch) = (assets.version(id), None);
            }
            same_size
        });
        outdated
    }

    pub fn clear(&mut self, atlas: &mut Atlas) {
        self.0.drain().filter_map(|(_, known)| known.patch).for_each(|patch| atlas.remove(patch));
    }

    pub fn reach(&mut self, sprite: &Sprite, assets: &mut Assets) -> Result<f32, String> {
        let size = self.known(sprite.image, assets).size.clone()?;
        Ok(lay_out(sprite, size).map_or(0.0, |([from, to], _)| from.abs().max(to.abs()).length() as f32))
    }

    pub fn look(&mut self, sprite: &Sprite, assets: &mut Assets, atlas: &mut Atlas) -> Result<Option<Look>, String> {
        let known = self.known(sprite.image, assets);
        let Some((corners, source)) = lay_out(sprite, known.size.clone()?) else { return Ok(None) };
        let patch = match known.patch {
            Some(patch) => patch,
            None if target::is_target(assets, sprite.image) => Patch::of_target(sprite.image),
            None => *known.patch.insert(atlas.add(load(sprite.image, assets)?)),
        };
        Ok(Some(Look::image(corners, &patch, source, sprite.filter).painted(sprite.color, sprite.blend)))
    }

    fn known(&mut self, id: AssetId, assets: &mut Assets) -> &mut Known {
        assets.touch(id);
        self.0.entry(id).or_insert_with(|| Known { version: assets.version(id), size: size(id, assets), patch: None })
    }
}

/// Two corners in the sprite's space, and the pixels between them. What a region has outside the image is cut off.
pub fn lay_out(sprite: &Sprite, image: UVec2) -> Option<([DVec2; 2], Rect)> {
    let region = sprite.region.unwrap_or(Rect { origin: DVec2::ZERO, size: image.as_dvec2() });
    let (start, end) = (region.origin.max(DVec2::ZERO), (region.origin + region.size).min(image.as_dvec2()));
    let sign = |flipped: bool| if flipped { -1.0 } else { 1.0 };
    let [left, top, right, bottom] = sprite.trim.map(f64::from);
    let pivot = region.origin - dvec2(left, top) + (region.size + dvec2(left + right, top + bottom)) * sprite.pivot;
    let flip = dvec2(sign(sprite.flip_x), sign(sprite.flip_y));
    let corners = [start, end].map(|pixel| (pixel - pivot) * flip);
    start.cmplt(end).all().then_some((corners, Rect { origin: start, size: end - start }))
}
