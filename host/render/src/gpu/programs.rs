//! The pipelines of games' shaders.

use std::sync::Arc;

use neap_core::assets::AssetId;
use neap_core::material::Shader;
use neap_core::visual::Blend;
use rustc_hash::FxHashMap;
use wgpu::ErrorFilter;

use super::shaders::{self, Purpose};
use super::{Device, pipelines};
use crate::frame::Shading;

/// What sets the pipelines of one shader apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Use {
    pub purpose: Purpose,
    pub format: wgpu::TextureFormat,
    /// Absent if it replaces what is there.
    pub blend: Option<Blend>,
}

struct Program {
    /// The last version that was tried.
    shader: Arc<Shader>,
    /// That of the last version that the GPU took.
    pipeline: Option<wgpu::RenderPipeline>,
}

#[derive(Default)]
pub struct Programs {
    /// No asset stands for the shader that changes nothing.
    built: FxHashMap<(Option<AssetId>, Use), Program>,
    /// The shaders that the GPU has refused since this was last emptied, and why.
    pub refusals: Vec<(AssetId, String)>,
}

impl Programs {
    /// The pipeline of `shading`. If the GPU refuses it, the last good one; with none, one that changes nothing.
    pub fn get(&mut self, device: &Device, shading: Option<&Shading>, how: Use) -> Option<wgpu::RenderPipeline> {
        let asset = shading.map(|shading| shading.asset);
        let shader = shading.map_or_else(shaders::plain, |shading| shading.shader.0.clone());
        let known = self.built.get(&(asset, how));
        let mut pipeline = known.and_then(|known| known.pipeline.clone());
        if known.is_none_or(|known| !Arc::ptr_eq(&known.shader, &shader)) {
            match shaders::sheltered(|| build(device, &shader, how)) {
                Ok(new) => pipeline = Some(new),
                Err(why) => match asset {
                    Some(asset) => self.refusals.push((asset, why)),
                    None => device.failure.note(why),
                },
            }
            self.built.insert((asset, how), Program { shader, pipeline: pipeline.clone() });
        }
        pipeline.or_else(|| shading.and_then(|_| self.get(device, None, how)))
    }
}

fn build(device: &Device, shader: &Shader, how: Use) -> Result<wgpu::RenderPipeline, String> {
    let scopes = [ErrorFilter::Validation, ErrorFilter::Internal, ErrorFilter::OutOfMemory];
    let scopes = scopes.map(|filter| device.raw.push_error_scope(filter));
    let source = wgpu::ShaderSource::Wgsl(shaders::assemble(shader, how.purpose).into());
    let module = device.raw.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let entries = [shaders::VERTEX, shaders::FRAGMENT];
    let flat = |layout| pipelines::create(&device.raw, layout, &module, entries, how.format, how.blend);
    let pipeline = match how.purpose {
        Purpose::Surface { .. } => flat(&device.pipelines.surface_layout),
        Purpose::Effect { .. } => flat(&device.pipelines.effect_layout),
        #[cfg(feature = "3d")]
        Purpose::Mesh(how) => device.space_pipelines().mesh(&device.raw, &module, how),
    };
    let errors: Vec<_> = scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
    errors.first().map_or(Ok(pipeline), |error| Err(error.to_string().split_whitespace().collect::<Vec<_>>().join(" ")))
}
