//! The textures of finishes, with their mipmaps, and their samplers.

use glam::{UVec3, uvec2};
use neap_core::assets::Image;
use neap_core::space::model::{Sampler, Wrap};
use neap_core::visual::Filter;
use wgpu::{AddressMode, BindingResource, FilterMode, MipmapFilterMode, TextureFormat, TextureUsages};

use crate::error::RenderError;
use crate::gpu::recorder::begin;
use crate::gpu::{Device, describe_texture};

/// How many samples a surface that is seen at a slant may take.
const ANISOTROPY: u16 = 8;

pub const fn format(is_color: bool) -> TextureFormat {
    if is_color { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm }
}

/// Uploads `image`, and has `encoder` draw its mipmaps.
pub fn upload(
    device: &Device,
    encoder: &mut wgpu::CommandEncoder,
    image: &Image,
    is_color: bool,
) -> Result<wgpu::TextureView, RenderError> {
    let size = uvec2(image.width, image.height);
    device.check_size("an image", size)?;
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST | TextureUsages::RENDER_ATTACHMENT;
    let mip_level_count = size.max_element().ilog2() + 1;
    let descriptor = wgpu::TextureDescriptor { mip_level_count, ..describe_texture(size, 1, format(is_color), usage) };
    let texture = device.raw.create_texture(&descriptor);
    device.write(&texture, UVec3::ZERO, size, &image.rgba);
    let level = |base_mip_level| {
        texture.create_view(&wgpu::TextureViewDescriptor {
            base_mip_level,
            mip_level_count: Some(1),
            ..Default::default()
        })
    };
    let pipelines = device.space_pipelines();
    for index in 1..mip_level_count {
        let larger = level(index - 1);
        let resources = [BindingResource::TextureView(&larger), BindingResource::Sampler(&device.pipelines.sampler)];
        let mut pass = begin(encoder, &level(index), Some(neap_core::color::Color::BLACK));
        pass.set_pipeline(pipelines.mipmap(&device.raw, is_color));
        pass.set_bind_group(0, &device.bind(&pipelines.mipmap_layout, resources), &[]);
        pass.draw(0..3, 0..1);
    }
    Ok(texture.create_view(&Default::default()))
}

pub fn sampler(device: &Device, sampler: Sampler) -> wgpu::Sampler {
    let filter = |filter| if filter == Filter::Linear { FilterMode::Linear } else { FilterMode::Nearest };
    let [address_mode_u, address_mode_v] = sampler.wrap.map(|wrap| match wrap {
        Wrap::Repeat => AddressMode::Repeat,
        Wrap::Mirror => AddressMode::MirrorRepeat,
        Wrap::Clamp => AddressMode::ClampToEdge,
    });
    let blends_levels = sampler.mipmap == Filter::Linear && !sampler.skips_mipmaps;
    let is_smooth = blends_levels && [sampler.magnify, sampler.minify] == [Filter::Linear; 2];
    // A software rasteriser takes many times as long for those samples.
    let is_hardware = device.raw.adapter_info().device_type != wgpu::DeviceType::Cpu;
    device.raw.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: filter(sampler.magnify),
        min_filter: filter(sampler.minify),
        mipmap_filter: if blends_levels { MipmapFilterMode::Linear } else { MipmapFilterMode::Nearest },
        // At zero the image would never count as reduced.
        lod_max_clamp: if sampler.skips_mipmaps { 0.25 } else { 32.0 },
        anisotropy_clamp: if is_smooth && is_hardware { ANISOTROPY } else { 1 },
        ..Default::default()
    })
}
