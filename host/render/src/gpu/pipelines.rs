//! The layouts, the built-in shader, and a pipeline for each way of using it.

use std::sync::{Mutex, PoisonError};

use neap_core::visual::Blend;
use rustc_hash::FxHashMap;
use wgpu::AddressMode::{ClampToEdge, Repeat};
use wgpu::FilterMode::{Linear, Nearest};
use wgpu::{BindingType, BlendFactor, BufferBindingType, ShaderStages, TextureSampleType, TextureViewDimension};

use super::shaders::{MAX_PASSES, MAX_TEXTURES};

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
    /// Group 2 of a game's shader: its values, at an offset, the samplers, and its textures.
    pub material_layout: wgpu::BindGroupLayout,
    /// In the order of shaders/pixel.wgsl.
    pub material_samplers: [wgpu::Sampler; 4],
    /// Group 0 of a post effect: the picture, and those of its passes.
    pub pictures_layout: wgpu::BindGroupLayout,
    pub surface_layout: wgpu::PipelineLayout,
    pub effect_layout: wgpu::PipelineLayout,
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
        let record =
            BindingType::Buffer { ty: BufferBindingType::Uniform, has_dynamic_offset: true, min_binding_size: None };
        let texture =
            |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        let table = texture(TextureSampleType::Uint, TextureViewDimension::D2);
        let frame_layout = group(ShaderStages::VERTEX, &[record, table, table, table]);
        let pages = texture(TextureSampleType::Float { filterable: true }, TextureViewDimension::D2Array);
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let texture_layout = group(ShaderStages::FRAGMENT, &[pages, sampler]);
        let picture = texture(TextureSampleType::Float { filterable: true }, TextureViewDimension::D2);
        let material = [&[record][..], &[sampler; 4], &[picture; MAX_TEXTURES]].concat();
        let material_layout = group(ShaderStages::VERTEX_FRAGMENT, &material);
        let pictures_layout = group(ShaderStages::FRAGMENT, &[picture; 1 + MAX_PASSES]);
        let layout = |bind_group_layouts: &[Option<&wgpu::BindGroupLayout>]| {
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() })
        };
        let samplers = [(Linear, ClampToEdge), (Linear, Repeat), (Nearest, ClampToEdge), (Nearest, Repeat)];
        let samplers = samplers.map(|(filter, address)| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                address_mode_u: address,
                address_mode_v: address,
                ..Default::default()
            })
        });
        Self {
            layout: layout(&[Some(&frame_layout), Some(&texture_layout)]),
            surface_layout: layout(&[Some(&frame_layout), Some(&texture_layout), Some(&material_layout)]),
            effect_layout: layout(&[Some(&pictures_layout), None, Some(&material_layout)]),
            sampler: samplers[0].clone(),
            material_samplers: samplers,
            material_layout,
            pictures_layout,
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
        let entries = match variant.has_shapes {
            true => ["any_vertex", "any_fragment"],
            false => ["image_vertex", "image_fragment"],
        };
        create(device, &self.layout, &self.shader, entries, variant.format, Some(variant.blend))
    }
}

/// A pipeline with these two entry points, and no vertex buffers.
pub fn create(
    device: &wgpu::Device,
    layout: &wgpu::PipelineLayout,
    module: &wgpu::ShaderModule,
    [vertex, fragment]: [&str; 2],
    format: wgpu::TextureFormat,
    blend: Option<Blend>,
) -> wgpu::RenderPipeline {
    let (blend, write_mask) = (blend.map(blend_state), wgpu::ColorWrites::ALL);
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState { format, blend, write_mask })],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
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
