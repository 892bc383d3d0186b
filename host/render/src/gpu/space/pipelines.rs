//! The layouts and pipelines for drawing in space. None is made until a view of it is drawn.

use std::sync::{Mutex, OnceLock, PoisonError};

use glam::{UVec2, UVec3};
use neap_core::visual::Blend;
use rustc_hash::FxHashMap;
use wgpu::{
    BindingType, BufferBindingType, CompareFunction, SamplerBindingType, ShaderStages, TextureFormat,
    TextureSampleType, TextureUsages, TextureViewDimension,
};

use super::maps;
use super::meshes::VERTEX_LAYOUT;
use crate::gpu::pipelines::{self, Rasterizing, bind_layout, texture_binding};
use crate::gpu::{COLOR_FORMAT, Device, shaders};
use crate::space::{CASCADES, Features, Layer, MAPS};

/// Of views and of shadow maps. Nearer is greater.
pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

/// What sets apart the pipelines that draw meshes through one shader.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct MeshUse {
    pub features: Features,
    pub layer: Layer,
    pub is_mirrored: bool,
    pub is_double_sided: bool,
    pub samples: u32,
}

impl MeshUse {
    /// What shaders/model.wgsl needs to be told.
    pub fn constants(&self) -> String {
        let Features { has_color_map, has_other_maps, is_deformed, has_holes } = self.features;
        let constants = [
            ("has_color_map", has_color_map),
            ("has_other_maps", has_other_maps),
            ("is_deformed", is_deformed),
            ("has_holes", has_holes),
            ("is_shadow", self.layer == Layer::Shadow),
            ("is_opaque", self.layer == Layer::Opaque),
        ];
        constants.map(|(name, value)| format!("const neap_{name} = {value};\n")).concat()
    }
}

/// What flats.wgsl draws.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum FlatUse {
    Sky,
    Cards(Blend),
    Lines,
}

pub struct SpacePipelines {
    /// Group 0: the view, at an offset; the picks, instances, looks, bones and flats; shadow maps and their sampler.
    pub view_layout: wgpu::BindGroupLayout,
    /// Group 1 of a mesh: its finish, its morph targets, and each map with its sampler.
    pub part_layout: wgpu::BindGroupLayout,
    pub mipmap_layout: wgpu::BindGroupLayout,
    pub shadow_sampler: wgpu::Sampler,
    /// These three stand in for a map, a table and shadow maps that are not there.
    pub white: wgpu::TextureView,
    pub no_table: wgpu::TextureView,
    pub no_shadows: wgpu::TextureView,
    mesh_layout: wgpu::PipelineLayout,
    flat_layout: wgpu::PipelineLayout,
    flat_shader: OnceLock<wgpu::ShaderModule>,
    flats: Mutex<FxHashMap<(FlatUse, u32), wgpu::RenderPipeline>>,
    /// For data, and for colours.
    mipmaps: [OnceLock<wgpu::RenderPipeline>; 2],
}

fn layout(device: &wgpu::Device, groups: &[&wgpu::BindGroupLayout]) -> wgpu::PipelineLayout {
    let bind_group_layouts = &groups.iter().copied().map(Some).collect::<Vec<_>>();
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() })
}

fn depth(writes: bool, compare: CompareFunction) -> Option<wgpu::DepthStencilState> {
    Some(wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(writes),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: Default::default(),
    })
}

impl SpacePipelines {
    pub fn new(device: &Device) -> Self {
        let (raw, fragment) = (&device.raw, ShaderStages::FRAGMENT);
        let record = |has_dynamic_offset| {
            let ty = BindingType::Buffer { ty: BufferBindingType::Uniform, has_dynamic_offset, min_binding_size: None };
            (ShaderStages::VERTEX_FRAGMENT, ty)
        };
        let table = (ShaderStages::VERTEX, texture_binding(TextureSampleType::Uint, TextureViewDimension::D2));
        let shadows = [
            (fragment, texture_binding(TextureSampleType::Depth, TextureViewDimension::D2Array)),
            (fragment, BindingType::Sampler(SamplerBindingType::Comparison)),
        ];
        let map = [
            (fragment, texture_binding(TextureSampleType::Float { filterable: true }, TextureViewDimension::D2)),
            (fragment, BindingType::Sampler(SamplerBindingType::Filtering)),
        ];
        let view_layout = bind_layout(raw, [record(true)].into_iter().chain([table; 5]).chain(shadows));
        let part_layout = bind_layout(raw, [record(false), table].into_iter().chain(map.repeat(MAPS)));
        let pixel =
            |layers, format, usage| device.texture(UVec2::ONE, layers, format, usage | TextureUsages::TEXTURE_BINDING);
        let white = pixel(1, COLOR_FORMAT, TextureUsages::COPY_DST);
        device.write(&white, UVec3::ZERO, UVec2::ONE, &[255; 4]);
        Self {
            mesh_layout: layout(raw, &[&view_layout, &part_layout, &device.pipelines.material_layout]),
            flat_layout: layout(raw, &[&view_layout, &device.pipelines.texture_layout]),
            view_layout,
            part_layout,
            mipmap_layout: bind_layout(raw, map),
            shadow_sampler: raw.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(CompareFunction::GreaterEqual),
                ..Default::default()
            }),
            white: white.create_view(&Default::default()),
            no_table: pixel(1, TextureFormat::Rgba32Uint, TextureUsages::COPY_DST).create_view(&Default::default()),
            no_shadows: pixel(CASCADES as u32, DEPTH_FORMAT, TextureUsages::RENDER_ATTACHMENT)
                .create_view(&Default::default()),
            flat_shader: OnceLock::new(),
            flats: Mutex::default(),
            mipmaps: Default::default(),
        }
    }

    /// `module` was assembled for `how`.
    pub fn mesh(&self, device: &wgpu::Device, module: &wgpu::ShaderModule, how: MeshUse) -> wgpu::RenderPipeline {
        let is_shadow = how.layer == Layer::Shadow;
        let rasterizing = Rasterizing {
            buffers: &[Some(VERTEX_LAYOUT)],
            primitive: wgpu::PrimitiveState {
                front_face: if how.is_mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
                cull_mode: (!how.is_double_sided).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth: depth(how.layer != Layer::Clear, CompareFunction::GreaterEqual),
            samples: how.samples,
        };
        let fragment =
            if is_shadow { how.features.has_holes.then_some(shaders::SHADOW) } else { Some(shaders::FRAGMENT) };
        let target = (!is_shadow).then_some((COLOR_FORMAT, (how.layer != Layer::Opaque).then_some(Blend::Normal)));
        pipelines::create_with(device, &self.mesh_layout, module, (shaders::VERTEX, fragment), target, rasterizing)
    }

    pub fn flat(&self, device: &wgpu::Device, how: FlatUse, samples: u32) -> wgpu::RenderPipeline {
        const CODE: &str =
            concat!(include_str!("../quads.wgsl"), include_str!("view.wgsl"), include_str!("flats.wgsl"));
        let build = || {
            let module = self.flat_shader.get_or_init(|| {
                device.create_shader_module(wgpu::ShaderModuleDescriptor {
                    label: None,
                    source: wgpu::ShaderSource::Wgsl(CODE.into()),
                })
            });
            let mut rasterizing =
                Rasterizing { depth: depth(false, CompareFunction::GreaterEqual), samples, ..Rasterizing::default() };
            let (vertex, fragment, blend) = match how {
                FlatUse::Sky => ("sky_vertex", "sky_fragment", None),
                FlatUse::Cards(blend) => ("card_vertex", "card_fragment", Some(blend)),
                FlatUse::Lines => {
                    rasterizing.primitive.topology = wgpu::PrimitiveTopology::LineList;
                    rasterizing.depth = depth(false, CompareFunction::Always);
                    ("line_vertex", "line_fragment", Some(Blend::Normal))
                }
            };
            let target = Some((COLOR_FORMAT, blend));
            pipelines::create_with(device, &self.flat_layout, module, (vertex, Some(fragment)), target, rasterizing)
        };
        self.flats.lock().unwrap_or_else(PoisonError::into_inner).entry((how, samples)).or_insert_with(build).clone()
    }

    pub fn mipmap(&self, device: &wgpu::Device, is_color: bool) -> &wgpu::RenderPipeline {
        self.mipmaps[usize::from(is_color)].get_or_init(|| {
            let module = device.create_shader_module(wgpu::include_wgsl!("mipmap.wgsl"));
            let layout = layout(device, &[&self.mipmap_layout]);
            pipelines::create(device, &layout, &module, ["vertex", "fragment"], maps::format(is_color), None)
        })
    }
}
