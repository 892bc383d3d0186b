//! The GPU's copy of the atlas, and its other pictures.

use std::sync::{Arc, Weak};

use glam::{UVec2, uvec2};
use neap_core::assets::Image;
use rustc_hash::FxHashMap;
use wgpu::TextureUsages;

use super::{COLOR_FORMAT, Device};
use crate::atlas::{Atlas, PAGE_SIDE, Patch, TextureId};
use crate::error::RenderError;
use crate::frame::Frame;

const USAGE: TextureUsages =
    TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST).union(TextureUsages::COPY_SRC);
/// Of a texture that is drawn on.
pub const DRAWN_USAGE: TextureUsages = USAGE.union(TextureUsages::RENDER_ATTACHMENT);

struct Texture {
    raw: wgpu::Texture,
    binding: wgpu::BindGroup,
    /// Of its first layer.
    view: wgpu::TextureView,
    /// Outside the atlas: the image that it stands for, and lasts as long as.
    image: Option<Weak<Image>>,
}

impl Texture {
    fn new(device: &Device, size: UVec2, layers: u32) -> Texture {
        Texture::of(device, device.texture(size, layers, COLOR_FORMAT, USAGE), None)
    }

    fn of(device: &Device, raw: wgpu::Texture, image: Option<Weak<Image>>) -> Texture {
        let view = |dimension, array_layer_count| {
            let dimension = Some(dimension);
            raw.create_view(&wgpu::TextureViewDescriptor { dimension, array_layer_count, ..Default::default() })
        };
        let (pages, view) =
            (view(wgpu::TextureViewDimension::D2Array, None), view(wgpu::TextureViewDimension::D2, Some(1)));
        let resources =
            [wgpu::BindingResource::TextureView(&pages), wgpu::BindingResource::Sampler(&device.pipelines.sampler)];
        Texture { binding: device.bind(&device.pipelines.texture_layout, resources), raw, view, image }
    }
}

/// No id stands for a blank pixel, for batches that have no texture. So does a target that was never drawn.
#[derive(Default)]
pub struct Textures(FxHashMap<Option<TextureId>, Texture>);

impl Textures {
    pub fn binding(&self, id: Option<TextureId>) -> Option<&wgpu::BindGroup> {
        self.get(id).map(|texture| &texture.binding)
    }

    pub fn view(&self, id: Option<TextureId>) -> Option<&wgpu::TextureView> {
        self.get(id).map(|texture| &texture.view)
    }

    fn get(&self, id: Option<TextureId>) -> Option<&Texture> {
        self.0.get(&id).or_else(|| self.0.get(&None))
    }

    /// Makes the textures of the frame's render targets and materials, and frees those whose images are gone.
    pub fn update_pictures(&mut self, device: &Device, frame: &Frame) -> Result<(), RenderError> {
        self.0.retain(|_, texture| texture.image.as_ref().is_none_or(|image| image.strong_count() > 0));
        let sampled = frame.all_shadings().flat_map(|shading| shading.textures.iter().flatten());
        for picture in frame.targets().chain(sampled) {
            let image = &picture.image.0;
            let known = self.0.get(&Some(picture.texture)).and_then(|texture| texture.image.as_ref());
            if known.is_some_and(|known| known.as_ptr() == Arc::as_ptr(image)) {
                continue;
            }
            let size = uvec2(image.width, image.height);
            device.check_size("an image", size)?;
            let raw = device.texture(size, 1, COLOR_FORMAT, if picture.is_target { DRAWN_USAGE } else { USAGE });
            // A material's image may be data, such as noise, so it is not multiplied by its alpha.
            if !picture.is_target {
                device.write(&raw, glam::UVec3::ZERO, size, &image.rgba);
            }
            self.0.insert(Some(picture.texture), Texture::of(device, raw, Some(Arc::downgrade(image))));
        }
        Ok(())
    }

    pub fn update(&mut self, device: &Device, atlas: &mut Atlas) -> Result<(), RenderError> {
        self.0.entry(None).or_insert_with(|| Texture::new(device, UVec2::ONE, 1));
        atlas.abandoned.drain(..).for_each(|id| _ = self.0.remove(&Some(id)));
        self.grow_shared(device, atlas.page_count());
        for image in atlas.unsent.values() {
            device.check_size("an image", uvec2(image.width, image.height))?;
        }
        for (patch, image) in atlas.unsent.drain() {
            let own = || Texture::new(device, uvec2(image.width, image.height), 1);
            upload(device, &self.0.entry(Some(patch.texture)).or_insert_with(own).raw, &patch, &image);
        }
        Ok(())
    }

    fn grow_shared(&mut self, device: &Device, pages: u32) {
        let old = self.0.get(&Some(TextureId::SHARED)).map(|texture| &texture.raw);
        if pages > old.map_or(0, wgpu::Texture::depth_or_array_layers) {
            let new = Texture::new(device, UVec2::splat(PAGE_SIDE), pages);
            if let Some(old) = old {
                // Submitted now, since uploads go ahead of the next submission and this would undo them.
                let mut encoder = device.raw.create_command_encoder(&Default::default());
                encoder.copy_texture_to_texture(old.as_image_copy(), new.raw.as_image_copy(), old.size());
                device.queue.submit([encoder.finish()]);
            }
            self.0.insert(Some(TextureId::SHARED), new);
        }
    }
}

/// Multiplies the colours by their alpha, so that those of clear pixels do not seep out under filtering.
fn upload(device: &Device, texture: &wgpu::Texture, patch: &Patch, image: &Image) {
    let premultiply = |&[red, green, blue, alpha]: &[u8; 4]| {
        [red, green, blue, 255].map(|channel| ((u16::from(channel) * u16::from(alpha) + 127) / 255) as u8)
    };
    let pixels: Vec<[u8; 4]> = image.rgba.as_chunks().0.iter().map(premultiply).collect();
    device.write(texture, patch.origin.extend(patch.page), uvec2(image.width, image.height), pixels.as_flattened());
}
