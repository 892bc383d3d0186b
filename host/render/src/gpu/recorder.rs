//! Recording the passes of a frame whose data has been uploaded.

use std::ops::Range;

use glam::{UVec2, Vec2, uvec2};
use neap_core::color::Color;
use neap_core::visual::Blend;

use super::Device;
use super::canvas::{calls, lens_offset};
use super::pipelines::Variant;
use super::programs::{Programs, Use};
use super::scratch::{Job, Scratch};
use super::shaders::{MAX_PASSES, Purpose};
use super::textures::Textures;
use super::values::Values;
use crate::atlas::TextureId;
use crate::frame::{Effect, Frame, Sheet};

pub struct Recorder<'a> {
    pub device: &'a Device,
    pub frame: &'a Frame,
    pub window: &'a wgpu::TextureView,
    /// Of the view of the window.
    pub window_format: wgpu::TextureFormat,
    pub indices: &'a wgpu::Buffer,
    pub tables: &'a wgpu::BindGroup,
    pub textures: &'a Textures,
    pub values: &'a mut Values,
    pub programs: &'a mut Programs,
    pub scratch: &'a mut Scratch,
    /// Absent if the frame has no view in space.
    #[cfg(feature = "3d")]
    pub space: Option<&'a super::space::Uploaded<'a>>,
}

/// The picture that an effect reads, and then those of its passes so far.
type Inputs = Vec<wgpu::TextureView>;

/// Premultiplied.
pub fn clear_color(color: Color) -> wgpu::Color {
    let [r, g, b, a] = color.to_bytes().map(|byte| f64::from(byte) / 255.0);
    wgpu::Color { r: r * a, g: g * a, b: b * a, a }
}

pub fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    clear: Option<Color>,
) -> wgpu::RenderPass<'a> {
    let load = clear.map_or(wgpu::LoadOp::Load, |color| wgpu::LoadOp::Clear(clear_color(color)));
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() })
}

fn size_of_view(view: &wgpu::TextureView) -> UVec2 {
    uvec2(view.texture().width(), view.texture().height())
}

fn set_viewport(pass: &mut wgpu::RenderPass, [start, end]: [UVec2; 2]) {
    let (start, size) = (start.as_vec2(), (end - start).as_vec2());
    pass.set_viewport(start.x, start.y, size.x, size.y, 0.0, 1.0);
}

impl Recorder<'_> {
    pub fn record(mut self, encoder: &mut wgpu::CommandEncoder) {
        let frame = self.frame;
        for (index, step) in frame.passes.iter().enumerate() {
            let (view, drawn_on) = match &step.sheet {
                Sheet::Window => (self.window.clone(), None),
                Sheet::Backstage => (self.backstage(), None),
                Sheet::Target(target) => match self.textures.view(Some(target.texture)) {
                    Some(view) => (view.clone(), Some(target.texture)),
                    None => continue,
                },
            };
            let format = if step.sheet == Sheet::Window { self.window_format } else { view.texture().format() };
            let record = frame.shadings.len() + index;
            let effect = step.effect.as_ref().map(|effect| {
                #[cfg(feature = "3d")]
                if let Some(view) = effect.view {
                    return (effect, vec![self.draw_space(encoder, view, record)]);
                }
                let source = if step.sheet == Sheet::Window { self.backstage() } else { view.clone() };
                (effect, self.prepare_effect(encoder, effect, record, &source, &view))
            });
            let mut pass = begin(encoder, &view, step.clear);
            if let Some((effect, inputs)) = effect {
                set_viewport(&mut pass, effect.area);
                self.draw_effect(&mut pass, effect, record, &inputs, format, drawn_on);
                set_viewport(&mut pass, [UVec2::ZERO, size_of_view(&view)]);
            }
            self.draw_batches(&mut pass, step.batches.clone(), format, drawn_on);
        }
    }

    fn backstage(&mut self) -> wgpu::TextureView {
        self.scratch.get(self.device, Job::Backstage, self.frame.size)
    }

    /// Runs all but the last pass of an effect that reads `source` and ends on `sheet`.
    fn prepare_effect(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        effect: &Effect,
        record: usize,
        source: &wgpu::TextureView,
        sheet: &wgpu::TextureView,
    ) -> Inputs {
        let [start, end] = effect.area;
        let (size, mut inputs) = (end - start, vec![source.clone()]);
        if source == sheet || size != size_of_view(source) {
            inputs[0] = self.scratch.get(self.device, Job::Source, size);
            let origin = wgpu::Origin3d { x: start.x, y: start.y, z: 0 };
            let (from, to) =
                (wgpu::TexelCopyTextureInfo { origin, ..source.texture().as_image_copy() }, inputs[0].texture());
            encoder.copy_texture_to_texture(from, to.as_image_copy(), to.size());
        }
        for (index, &scale) in effect.shading.iter().flat_map(|shading| &shading.shader.0.passes).enumerate() {
            let size = (size.as_vec2() * scale).ceil().max(Vec2::ONE).as_uvec2();
            let output = self.scratch.get(self.device, Job::Pass(index), size);
            let mut pass = begin(encoder, &output, Some(Color([0.0; 4])));
            self.draw_effect(&mut pass, effect, record, &inputs, output.texture().format(), None);
            inputs.push(output);
        }
        inputs
    }

    /// Draws the pass of an effect that comes after those in `inputs`.
    fn draw_effect(
        &mut self,
        pass: &mut wgpu::RenderPass,
        effect: &Effect,
        record: usize,
        inputs: &Inputs,
        format: wgpu::TextureFormat,
        drawn_on: Option<TextureId>,
    ) {
        let (device, shading) = (self.device, effect.shading.as_ref());
        let how = Use {
            purpose: Purpose::Effect { pass: inputs.len() - 1 },
            format,
            blend: effect.view.map(|_| Blend::Normal),
        };
        let Some(pipeline) = self.programs.get(device, shading, how) else { return };
        let views = (0..=MAX_PASSES).filter_map(|index| inputs.get(index).or(self.textures.view(None)));
        pass.set_pipeline(&pipeline);
        let pictures = device.bind(&device.pipelines.pictures_layout, views.map(wgpu::BindingResource::TextureView));
        pass.set_bind_group(0, &pictures, &[]);
        self.values.bind(pass, device, self.textures, (record, shading), drawn_on);
        pass.draw(0..3, 0..1);
    }

    fn draw_batches(
        &mut self,
        pass: &mut wgpu::RenderPass,
        batches: Range<usize>,
        format: wgpu::TextureFormat,
        drawn_on: Option<TextureId>,
    ) {
        let (device, frame) = (self.device, self.frame);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        let (mut last_lens, mut last_variant) = (None, None);
        for batch in &frame.batches[batches] {
            if last_lens.replace((batch.lens, batch.clip)) != Some((batch.lens, batch.clip)) {
                let [start, end] = batch.clip.unwrap_or(frame.lenses[batch.lens].scissor);
                pass.set_scissor_rect(start.x, start.y, end.x - start.x, end.y - start.y);
                pass.set_bind_group(0, self.tables, &[lens_offset(batch.lens)]);
            }
            let (blend, has_shapes) = (batch.blend, batch.has_shapes);
            if let Some(index) = batch.shading.map(|index| index as usize) {
                let shading = Some(&frame.shadings[index]);
                let how = Use { purpose: Purpose::Surface { has_shapes }, format, blend: Some(blend) };
                let Some(pipeline) = self.programs.get(device, shading, how) else { continue };
                pass.set_pipeline(&pipeline);
                self.values.bind(pass, device, self.textures, (index, shading), drawn_on);
                last_variant = None;
            } else {
                let variant = Variant { format, blend, has_shapes };
                if last_variant.replace(variant) != Some(variant) {
                    pass.set_pipeline(&device.pipelines.get(&device.raw, variant));
                }
            }
            pass.set_bind_group(1, self.textures.binding(batch.texture.filter(|&id| Some(id) != drawn_on)), &[]);
            for (first, length, instances) in calls(&batch.quads) {
                pass.draw_indexed(0..6 * length, 4 * first as i32, 0..instances);
            }
        }
    }
}
