//! The GPU's copies of meshes, images and parts. Each is made when first drawn, and lasts as long as its original.

use std::collections::hash_map::Entry;
use std::sync::{Arc, Weak};

use neap_core::assets::Image;
use neap_core::space::model::{Model, Sampler};
use rustc_hash::FxHashMap;
use wgpu::BindingResource;

use super::maps;
use super::meshes::Geometry;
use crate::error::RenderError;
use crate::gpu::Device;
use crate::gpu::textures::Textures;
use crate::space::{COLOR_MAPS, MAPS, Map, Part};

/// Copies by the address of their original and a number. The weak pointer keeps that address from being used again.
struct Copies<O, C>(FxHashMap<(usize, usize), (Weak<O>, C)>);

impl<O, C> Default for Copies<O, C> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<O, C> Copies<O, C> {
    fn get(&self, original: &Arc<O>, number: usize) -> Option<&C> {
        self.0.get(&(Arc::as_ptr(original).addr(), number)).map(|(_, copy)| copy)
    }

    fn get_or_make(
        &mut self,
        (original, number): (&Arc<O>, usize),
        make: impl FnOnce() -> Result<C, RenderError>,
    ) -> Result<&mut C, RenderError> {
        Ok(match self.0.entry((Arc::as_ptr(original).addr(), number)) {
            Entry::Occupied(known) => &mut known.into_mut().1,
            Entry::Vacant(new) => &mut new.insert((Arc::downgrade(original), make()?)).1,
        })
    }

    fn sweep(&mut self) {
        self.0.retain(|_, (original, _)| original.strong_count() > 0);
    }
}

struct Bound {
    group: wgpu::BindGroup,
    /// The texture of the render target that it shows, which is another once that is first drawn.
    target: Option<wgpu::TextureView>,
}

#[derive(Default)]
pub struct Store {
    meshes: Copies<Model, Geometry>,
    images: Copies<Image, wgpu::TextureView>,
    parts: Copies<Part, Option<Bound>>,
    samplers: FxHashMap<Sampler, wgpu::Sampler>,
}

impl Store {
    /// Frees the copies of what has been evicted, edited or given up.
    pub fn sweep(&mut self) {
        self.parts.sweep();
        self.meshes.sweep();
        self.images.sweep();
    }

    /// What a part that has been [added](Self::add) is drawn with.
    pub fn get(&self, part: &Arc<Part>) -> Option<(&Geometry, &wgpu::BindGroup)> {
        Some((self.meshes.get(&part.model, part.mesh)?, &self.parts.get(part, 0)?.as_ref()?.group))
    }

    /// Makes whatever is missing of a part. `encoder` must run before it is drawn.
    pub fn add(
        &mut self,
        device: &Device,
        encoder: &mut wgpu::CommandEncoder,
        textures: &Textures,
        part: &Arc<Part>,
    ) -> Result<(), RenderError> {
        let target = part.maps[0].as_ref().and_then(|map| textures.view(Some(map.target?)));
        let bound = self.parts.get_or_make((part, 0), || Ok(None))?;
        if bound.as_ref().is_some_and(|bound| bound.target.as_ref() == target) {
            return Ok(());
        }
        let (pipelines, mesh) = (device.space_pipelines(), &part.model.meshes[part.mesh]);
        let geometry = self.meshes.get_or_make((&part.model, part.mesh), || Geometry::new(device, mesh))?;
        let mut maps = Vec::with_capacity(MAPS);
        for (index, map) in part.maps.iter().enumerate() {
            let view = match map {
                Some(Map { image, target: None, .. }) => {
                    let is_color = index < COLOR_MAPS;
                    let upload = || maps::upload(device, encoder, image, is_color);
                    self.images.get_or_make((image, is_color.into()), upload)?.clone()
                }
                _ => target.filter(|_| map.is_some()).unwrap_or(&pipelines.white).clone(),
            };
            let sampler = map.as_ref().map(|map| map.sampler).unwrap_or_default();
            maps.push((view, self.samplers.entry(sampler).or_insert_with(|| maps::sampler(device, sampler)).clone()));
        }
        let record = device.filled_buffer(bytemuck::bytes_of(&part.record), wgpu::BufferUsages::UNIFORM);
        let morphs = BindingResource::TextureView(geometry.morphs.as_ref().unwrap_or(&pipelines.no_table));
        let maps = maps
            .iter()
            .flat_map(|(view, sampler)| [BindingResource::TextureView(view), BindingResource::Sampler(sampler)]);
        let group = device.bind(&pipelines.part_layout, [record.as_entire_binding(), morphs].into_iter().chain(maps));
        *bound = Some(Bound { group, target: target.cloned() });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_made_once_and_goes_with_its_original() {
        let (mut copies, [kept, dropped]) = (Copies::default(), [1, 1].map(Arc::new));
        for (original, copy) in [(&kept, "first"), (&dropped, "other"), (&kept, "second")] {
            copies.get_or_make((original, 0), || Ok(copy)).unwrap();
        }
        drop(dropped);
        copies.sweep();
        assert_eq!((copies.0.len(), copies.get(&kept, 0), copies.get(&kept, 1)), (1, Some(&"first"), None));
    }
}
