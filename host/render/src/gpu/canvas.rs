//! Uploading a frame, and having it drawn.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use neap_core::assets::AssetId;
use neap_core::scene::MAX_CAMERAS;

use super::Device;
use super::mirror::Mirror;
use super::programs::Programs;
use super::recorder::Recorder;
use super::scratch::Scratch;
use super::textures::Textures;
use super::values::Values;
use crate::atlas::Atlas;
use crate::error::RenderError;
use crate::frame::{Frame, split};
use crate::lens::Lens;

/// How many quads the indices cover; quads.wgsl has the same number. A longer batch is drawn as
/// instances of that many, since an instance for each quad is slow on software and on some GPUs.
const RUN: u32 = 8192;
/// The cameras', that of a screen with no camera, the screen's and the window's.
const MAX_LENSES: usize = MAX_CAMERAS + 3;

/// A lens as quads.wgsl declares it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct LensRecord {
    /// The point that it looks at.
    focus: [f32; 4],
    axes: [f32; 4],
    /// Where the focus lands.
    pixel: [f32; 2],
    /// The size of a pixel in clip space.
    pixel_size: [f32; 2],
    /// Up to 256 bytes, which every GPU takes as the step between offsets.
    padding: [[f32; 4]; 13],
}

impl LensRecord {
    fn new(lens: &Lens, target: UVec2) -> Self {
        let focus = lens.sight().center;
        Self {
            focus: split(focus),
            axes: lens.to_pixels.matrix2.as_mat2().to_cols_array(),
            pixel: lens.to_pixels.transform_point2(focus).as_vec2().into(),
            pixel_size: (Vec2::new(2.0, -2.0) / target.as_vec2()).into(),
            ..Self::zeroed()
        }
    }
}

/// The buffers that never grow.
struct Fixed {
    indices: wgpu::Buffer,
    lenses: wgpu::Buffer,
}

impl Fixed {
    fn new(device: &Device) -> Self {
        let corners = (0..RUN as u16).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| 4 * quad + corner));
        let corners: Vec<u16> = corners.collect();
        let indices = device.buffer(size_of_val(&*corners) as u64, wgpu::BufferUsages::INDEX);
        device.queue.write_buffer(&indices, 0, bytemuck::cast_slice(&corners));
        Self {
            indices,
            lenses: device.buffer(size_of::<[LensRecord; MAX_LENSES]>() as u64, wgpu::BufferUsages::UNIFORM),
        }
    }
}

/// The GPU's copy of one renderer's frame and atlas.
#[derive(Default)]
pub struct Canvas {
    fixed: Option<Fixed>,
    quads: Mirror,
    stances: Mirror,
    looks: Mirror,
    textures: Textures,
    values: Values,
    programs: Programs,
    scratch: Scratch,
    #[cfg(feature = "3d")]
    space: super::space::SpaceCanvas,
}

/// Where the lens at `index` is in its buffer.
pub fn lens_offset(index: usize) -> u32 {
    (index * size_of::<LensRecord>()) as u32
}

/// The draw calls for `quads`: the first quad of each, its quads per instance, and its instances.
pub fn calls(quads: &Range<u32>) -> impl Iterator<Item = (u32, u32, u32)> {
    let (runs, rest) = (quads.len() as u32 / RUN, quads.len() as u32 % RUN);
    [(quads.start, RUN, runs), (quads.end - rest, rest, 1)].into_iter().filter(|(_, length, count)| length * count > 0)
}

impl Canvas {
    pub fn draw_calls(frame: &Frame) -> usize {
        let effects = frame.passes.iter().filter_map(|pass| pass.effect.as_ref());
        let passes =
            effects.map(|effect| 1 + effect.shading.as_ref().map_or(0, |shading| shading.shader.0.passes.len()));
        #[cfg(feature = "3d")]
        let passes = passes.chain([frame.space.draws().count()]);
        frame.batches.iter().flat_map(|batch| calls(&batch.quads)).count() + passes.sum::<usize>()
    }

    /// The shaders that the GPU has refused since the last call, and why.
    pub fn take_refusals(&mut self) -> Vec<(AssetId, String)> {
        std::mem::take(&mut self.programs.refusals)
    }

    /// Draws `frame` over all of `target`, which has the frame's size.
    pub fn draw(
        &mut self,
        device: &Device,
        frame: &mut Frame,
        atlas: &mut Atlas,
        target: &wgpu::Texture,
    ) -> Result<wgpu::SubmissionIndex, RenderError> {
        self.textures.update(device, atlas)?;
        self.textures.update_pictures(device, frame)?;
        self.values.update(device, frame);
        let quads = self.quads.update(device, &mut frame.quads)?;
        let stances = self.stances.update(device, &mut frame.stances)?;
        let looks = self.looks.update(device, &mut frame.looks)?;
        let fixed = self.fixed.get_or_insert_with(|| Fixed::new(device));
        let record = |(index, lens): (usize, &Lens)| {
            LensRecord::new(lens, if index < frame.target_lenses { lens.scissor[1] } else { frame.size })
        };
        let lenses: Vec<LensRecord> = frame.lenses.iter().enumerate().map(record).collect();
        device.queue.write_buffer(&fixed.lenses, 0, bytemuck::cast_slice(&lenses));
        let size = wgpu::BufferSize::new(size_of::<LensRecord>() as u64);
        let lens = wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &fixed.lenses, offset: 0, size });
        let tables = [&quads, &stances, &looks].map(wgpu::BindingResource::TextureView);
        let tables = device.bind(&device.pipelines.frame_layout, [lens].into_iter().chain(tables));

        let format = target.format().remove_srgb_suffix();
        let view = target.create_view(&wgpu::TextureViewDescriptor { format: Some(format), ..Default::default() });
        let mut encoder = device.raw.create_command_encoder(&Default::default());
        #[cfg(feature = "3d")]
        let space = self.space.update(device, &mut encoder, &mut frame.space, &self.textures, &looks)?;
        let recorder = Recorder {
            #[cfg(feature = "3d")]
            space: space.as_ref(),
            device,
            frame,
            window: &view,
            window_format: format,
            indices: &fixed.indices,
            tables: &tables,
            textures: &self.textures,
            values: &mut self.values,
            programs: &mut self.programs,
            scratch: &mut self.scratch,
        };
        recorder.record(&mut encoder);
        self.scratch.end_frame();
        let submission = device.queue.submit([encoder.finish()]);
        device.check().map(|()| submission)
    }
}
