//! The shader, its layouts, and a pipeline for each way of using it.

use std::sync::{Mutex, PoisonError};

use neap_core::visual::Blend;
use rustc_hash::FxHashMap;
use wgpu::{BindingType, BlendFactor, BufferBindingType, ShaderStages, TextureSampleType, TextureViewDimension};

/// What sets one pipeline apart from another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    pub format: wgpu::TextureFormat,
    pub blend: Blend,
    pub has_shapes: bool,
}

pub struct Pipelines {
    /// Group 0: the lens, at an offset, and the frame's tables.
    pub frame_layout: wgpu::BindGroupLayout,
    /// Group 1: a texture and the sampler.
    pub texture_layout: wgpu::BindGroupLayout,
    /// Linear. The shader gets nearest filtering by sampling at the middle of a pixel.
    pub sampler: wgpu::Sampler,
    layout: wgpu::PipelineLayout,
    shader: wgpu::ShaderModule,
    built: Mutex<FxHashMap<Variant, wgpu::RenderPipeline>>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let group = |visibility, types: &[BindingType]| {
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let lens =
            BindingType::Buffer { ty: BufferBindingType::Uniform, has_dynamic_offset: true, min_binding_size: None };
        let texture =
            |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        let table = texture(TextureSampleType::Uint, TextureViewDimension::D2);
        let frame_layout = group(ShaderStages::VERTEX, &[lens, table, table, table]);
        let pages = texture(TextureSampleType::Float { filterable: true }, TextureViewDimension::D2Array);
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let texture_layout = group(ShaderStages::FRAGMENT, &[pages, sampler]);
        Self {
            layout: device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &[Some(&frame_layout), Some(&texture_layout)],
                ..Default::default()
            }),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            shader: device.create_shader_module(wgpu::include_wgsl!("quads.wgsl")),
            built: Mutex::default(),
            frame_layout,
            texture_layout,
        }
    }

    pub fn get(&self, device: &wgpu::Device, variant: Variant) -> wgpu::RenderPipeline {
        let mut built = self.built.lock().unwrap_or_else(PoisonError::into_inner);
        built.entry(variant).or_insert_with(|| self.build(device, variant)).clone()
    }

    fn build(&self, device: &wgpu::Device, variant: Variant) -> wgpu::RenderPipeline {
        let (vertex, fragment) = match variant.has_shapes {
            true => ("any_vertex", "any_fragment"),
            false => ("image_vertex", "image_fragment"),
        };
        let (blend, write_mask) = (Some(blend_state(variant.blend)), wgpu::ColorWrites::ALL);
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.shader,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &self.shader,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { format: variant.format, blend, write_mask })],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// For premultiplied colours. An opaque target stays opaque.
fn blend_state(blend: Blend) -> wgpu::BlendState {
    let (src_factor, dst_factor) = match blend {
        Blend::Normal | Blend::Add => (BlendFactor::One, BlendFactor::OneMinusSrcAlpha),
        Blend::Multiply => (BlendFactor::Dst, BlendFactor::OneMinusSrcAlpha),
        Blend::Screen => (BlendFactor::One, BlendFactor::OneMinusSrc),
    };
    let color = wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    wgpu::BlendState { color, alpha: wgpu::BlendComponent::OVER }
}
