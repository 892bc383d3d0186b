//! The GPU's copy of the uniforms and textures of a frame's materials and post effects.

use bytemuck::Zeroable;
use rustc_hash::FxHashMap;
use wgpu::BindingResource;

use super::Device;
use super::shaders::MAX_TEXTURES;
use super::textures::Textures;
use crate::atlas::TextureId;
use crate::frame::{Frame, Header, MAX_UNIFORM_ROWS, Shading};

/// Every GPU takes this as the step between offsets.
const ALIGNMENT: usize = 256;
/// What a shader declares. A record is only as long as it needs to be, and the next ones show through behind it.
const RECORD_BYTES: usize = size_of::<Header>() + MAX_UNIFORM_ROWS * 16;

#[derive(Default)]
pub struct Values {
    buffer: Option<wgpu::Buffer>,
    /// Of each record: first those of the frame's shadings, then one for each pass.
    offsets: Vec<u32>,
    /// This frame's.
    groups: FxHashMap<[Option<TextureId>; MAX_TEXTURES], wgpu::BindGroup>,
}

impl Values {
    pub fn update(&mut self, device: &Device, frame: &Frame) {
        self.offsets.clear();
        self.groups.clear();
        if frame.shadings.is_empty() && frame.passes.iter().all(|pass| pass.effect.is_none()) {
            return;
        }
        let surfaces = frame.shadings.iter().map(|shading| (Header::zeroed(), Some(shading)));
        let effects = frame.passes.iter().map(|pass| match &pass.effect {
            Some(effect) => (effect.header, effect.shading.as_ref()),
            None => (Header::zeroed(), None),
        });
        let mut bytes = Vec::new();
        for (header, shading) in surfaces.chain(effects) {
            self.offsets.push(bytes.len() as u32);
            bytes.extend(bytemuck::bytes_of(&Header { seconds: frame.seconds, ..header }));
            bytes.extend(bytemuck::cast_slice::<_, u8>(shading.map_or(&[][..], |shading| &shading.rows)));
            bytes.resize(bytes.len().next_multiple_of(ALIGNMENT), 0);
        }
        let size = (bytes.len() + RECORD_BYTES) as u64;
        self.buffer.take_if(|buffer| buffer.size() < size);
        let buffer = self.buffer.get_or_insert_with(|| device.buffer(size + size / 4, wgpu::BufferUsages::UNIFORM));
        device.queue.write_buffer(buffer, 0, &bytes);
    }

    /// Binds the record at `index`, which is that of `shading`. The texture `drawn_on` cannot be read, and is blank.
    pub fn bind(
        &mut self,
        pass: &mut wgpu::RenderPass,
        device: &Device,
        textures: &Textures,
        (index, shading): (usize, Option<&Shading>),
        drawn_on: Option<TextureId>,
    ) {
        let Some(buffer) = &self.buffer else { return };
        let id = |slot: usize| Some(shading?.textures.get(slot)?.as_ref()?.texture).filter(|&id| Some(id) != drawn_on);
        let group = self.groups.entry(std::array::from_fn(id)).or_insert_with_key(|ids| {
            let size = wgpu::BufferSize::new(RECORD_BYTES as u64);
            let record = BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size });
            let samplers = device.pipelines.material_samplers.iter().map(BindingResource::Sampler);
            let pictures = ids.iter().filter_map(|&id| textures.view(id)).map(BindingResource::TextureView);
            device.bind(&device.pipelines.material_layout, [record].into_iter().chain(samplers).chain(pictures))
        });
        pass.set_bind_group(2, &*group, &[self.offsets[index]]);
    }
}
