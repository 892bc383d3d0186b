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
    #[cfg(feature = "3d")]
    pub space: std::sync::OnceLock<super::space::SpacePipelines>,
    layout: wgpu::PipelineLayout,
    shader: wgpu::ShaderModule,
    built: Mutex<FxHashMap<Variant, wgpu::RenderPipeline>>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let group = |visibility, types: &[BindingType]| bind_layout(device, types.iter().map(|&ty| (visibility, ty)));
        let record =
            BindingType::Buffer { ty: BufferBindingType::Uniform, has_dynamic_offset: true, min_binding_size: None };
        let table = texture_binding(TextureSampleType::Uint, TextureViewDimension::D2);
        let frame_layout = group(ShaderStages::VERTEX, &[record, table, table, table]);
        let pages = texture_binding(TextureSampleType::Float { filterable: true }, TextureViewDimension::D2Array);
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let texture_layout = group(ShaderStages::FRAGMENT, &[pages, sampler]);
        let picture = texture_binding(TextureSampleType::Float { filterable: true }, TextureViewDimension::D2);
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
            #[cfg(feature = "3d")]
            space: Default::default(),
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

/// The bindings of a group, in order.
pub fn bind_layout(
    device: &wgpu::Device,
    bindings: impl IntoIterator<Item = (ShaderStages, BindingType)>,
) -> wgpu::BindGroupLayout {
    let entry = |(binding, (visibility, ty))| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

pub fn texture_binding(sample_type: TextureSampleType, view_dimension: TextureViewDimension) -> BindingType {
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

/// How a pipeline gets from vertices to fragments.
pub struct Rasterizing<'a> {
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub primitive: wgpu::PrimitiveState,
    pub depth: Option<wgpu::DepthStencilState>,
    pub samples: u32,
}

impl Default for Rasterizing<'_> {
    /// Triangles with no vertex buffers and no depth.
    fn default() -> Self {
        Self { buffers: &[], primitive: Default::default(), depth: None, samples: 1 }
    }
}

/// A pipeline with these two entry points, which rasterises in the default way.
pub fn create(
    device: &wgpu::Device,
    layout: &wgpu::PipelineLayout,
    module: &wgpu::ShaderModule,
    [vertex, fragment]: [&str; 2],
    format: wgpu::TextureFormat,
    blend: Option<Blend>,
) -> wgpu::RenderPipeline {
    create_with(device, layout, module, (vertex, Some(fragment)), Some((format, blend)), Rasterizing::default())
}

/// Without a `target` it draws only depths.
pub fn create_with(
    device: &wgpu::Device,
    layout: &wgpu::PipelineLayout,
    module: &wgpu::ShaderModule,
    (vertex, fragment): (&str, Option<&str>),
    target: Option<(wgpu::TextureFormat, Option<Blend>)>,
    Rasterizing { buffers, primitive, depth, samples }: Rasterizing,
) -> wgpu::RenderPipeline {
    let write_mask = wgpu::ColorWrites::ALL;
    let targets =
        [target.map(|(format, blend)| wgpu::ColorTargetState { format, blend: blend.map(blend_state), write_mask })];
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: Default::default(),
            buffers,
        },
        fragment: fragment.map(|fragment| wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: Default::default(),
            targets: &targets[..usize::from(target.is_some())],
        }),
        primitive,
        depth_stencil: depth,
        multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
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
