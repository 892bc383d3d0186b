//! Recording the passes of one view in space.

use std::sync::Arc;

use glam::UVec2;
use wgpu::{BindingResource, LoadOp, StoreOp, TextureUsages};

use super::Uploaded;
use super::pipelines::{DEPTH_FORMAT, FlatUse, MeshUse};
use crate::gpu::programs::Use;
use crate::gpu::recorder::{Recorder, clear_color};
use crate::gpu::scratch::Job;
use crate::gpu::shaders::Purpose;
use crate::gpu::{COLOR_FORMAT, describe_texture};
use crate::space::{CASCADES, Coat, Draw, Features, Layer, SHADOW_SIDE, ViewRecord};

/// Every GPU has this many for the formats of a view.
const SAMPLES: u32 = 4;

fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color: Option<wgpu::RenderPassColorAttachment>,
    depth: &wgpu::TextureView,
) -> wgpu::RenderPass<'a> {
    let store = if color.is_some() { StoreOp::Discard } else { StoreOp::Store };
    let depth_ops = Some(wgpu::Operations { load: LoadOp::Clear(0.0), store });
    let colors = [color];
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &colors[..usize::from(colors[0].is_some())],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

impl Recorder<'_> {
    /// Draws the frame's view at `index`, and gives its picture. `blank` is a record of values that has no shading.
    pub fn draw_space(&mut self, encoder: &mut wgpu::CommandEncoder, index: usize, blank: usize) -> wgpu::TextureView {
        let (device, frame) = (self.device, self.frame);
        let (view, pipelines) = (&frame.space.views[index], device.space_pipelines());
        let picture = self.scratch.get(device, Job::Source, view.size);
        let Some(uploaded) = self.space else { return picture };
        let offset = |record: usize| [(record * size_of::<ViewRecord>()) as u32];
        let mut attachment = |job, size, layers, format, sample_count, usage| {
            let usage = usage | TextureUsages::RENDER_ATTACHMENT;
            let descriptor = wgpu::TextureDescriptor { sample_count, ..describe_texture(size, layers, format, usage) };
            self.scratch.get_or_make(job, size, || device.raw.create_texture(&descriptor))
        };
        let (samples, unread) = (if view.is_antialiased { SAMPLES } else { 1 }, TextureUsages::empty());
        let depth = attachment(Job::Depth(samples), view.size, 1, DEPTH_FORMAT, samples, unread);
        let sampled =
            view.is_antialiased.then(|| attachment(Job::Samples, view.size, 1, COLOR_FORMAT, samples, unread));
        let shadows = match view.shadows.is_empty() {
            true => pipelines.no_shadows.clone(),
            false => {
                let (size, usage) = (UVec2::splat(SHADOW_SIDE), TextureUsages::TEXTURE_BINDING);
                attachment(Job::Shadows, size, CASCADES as u32, DEPTH_FORMAT, 1, usage)
            }
        };

        for (cascade, draws) in view.shadows.iter().enumerate() {
            let layer = shadows.texture().create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer: cascade as u32,
                array_layer_count: Some(1),
                ..Default::default()
            });
            let mut pass = begin(encoder, None, &layer);
            pass.set_bind_group(
                0,
                &self.bind_view(uploaded, &pipelines.no_shadows),
                &offset(view.record + 1 + cascade),
            );
            self.draw_all(&mut pass, uploaded, draws, 1, blank);
        }
        let store = if sampled.is_some() { StoreOp::Discard } else { StoreOp::Store };
        let color = wgpu::RenderPassColorAttachment {
            view: sampled.as_ref().unwrap_or(&picture),
            depth_slice: None,
            resolve_target: sampled.is_some().then_some(&picture),
            ops: wgpu::Operations { load: LoadOp::Clear(clear_color(view.background)), store },
        };
        let mut pass = begin(encoder, Some(color), &depth);
        pass.set_bind_group(0, &self.bind_view(uploaded, &shadows), &offset(view.record));
        self.draw_all(&mut pass, uploaded, &view.draws, samples, blank);
        picture
    }

    fn bind_view(&self, uploaded: &Uploaded, shadows: &wgpu::TextureView) -> wgpu::BindGroup {
        let (pipelines, size) = (self.device.space_pipelines(), wgpu::BufferSize::new(size_of::<ViewRecord>() as u64));
        let record = BindingResource::Buffer(wgpu::BufferBinding { buffer: &uploaded.records, offset: 0, size });
        let textures = uploaded.tables.iter().chain([shadows]).map(BindingResource::TextureView);
        let sampler = BindingResource::Sampler(&pipelines.shadow_sampler);
        self.device.bind(&pipelines.view_layout, [record].into_iter().chain(textures).chain([sampler]))
    }

    fn draw_all(
        &mut self,
        pass: &mut wgpu::RenderPass,
        uploaded: &Uploaded,
        draws: &[Draw],
        samples: u32,
        blank: usize,
    ) {
        let (device, frame) = (self.device, self.frame);
        let mut last_part = None;
        for draw in draws {
            let (how, texture, vertices) = match draw {
                Draw::Meshes { coat, picks } => {
                    let record = coat.shading.map_or(blank, |index| index as usize);
                    let shading = coat.shading.map(|_| &frame.shadings[record]);
                    let how =
                        Use { purpose: Purpose::Mesh(mesh_use(coat, samples)), format: COLOR_FORMAT, blend: None };
                    let pipeline = self.programs.get(device, shading, how);
                    let Some((pipeline, (geometry, group))) = pipeline.zip(uploaded.store.get(&coat.part)) else {
                        continue;
                    };
                    pass.set_pipeline(&pipeline);
                    if last_part.replace(Arc::as_ptr(&coat.part)) != Some(Arc::as_ptr(&coat.part)) {
                        pass.set_bind_group(1, group, &[]);
                        pass.set_vertex_buffer(0, geometry.vertices.slice(..));
                        pass.set_index_buffer(geometry.indices.slice(..), wgpu::IndexFormat::Uint32);
                    }
                    self.values.bind(pass, device, self.textures, (record, shading), None);
                    pass.draw_indexed(0..geometry.index_count, 0, picks.clone());
                    continue;
                }
                Draw::Sky => (FlatUse::Sky, None, 0..3),
                Draw::Cards { flats, blend, texture } => {
                    (FlatUse::Cards(*blend), *texture, 6 * flats.start..6 * flats.end)
                }
                Draw::Lines { flats } => (FlatUse::Lines, None, 2 * flats.start..2 * flats.end),
            };
            last_part = None;
            pass.set_pipeline(&device.space_pipelines().flat(&device.raw, how, samples));
            pass.set_bind_group(1, self.textures.binding(texture), &[]);
            pass.draw(vertices, 0..1);
        }
    }
}

fn mesh_use(Coat { part, layer, is_mirrored, shading }: &Coat, samples: u32) -> MeshUse {
    let (mut features, is_shadow) = (part.features, *layer == Layer::Shadow);
    features.has_holes |= shading.is_some();
    // Most shadows then share one pipeline.
    if is_shadow && !features.has_holes {
        features = Features { has_color_map: false, has_other_maps: false, ..features };
    }
    // A wall with one side keeps the light out from either.
    let is_double_sided = part.is_double_sided || is_shadow;
    MeshUse { features, layer: *layer, is_mirrored: *is_mirrored, is_double_sided, samples }
}
