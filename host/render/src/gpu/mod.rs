//! All that names wgpu: the device, its copies of a frame's data, and what it draws into.

mod canvas;
#[cfg(feature = "egui")]
mod egui_layer;
mod lent;
mod mirror;
mod offscreen;
mod pipelines;
mod programs;
mod recorder;
mod scratch;
mod shaders;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod software;
#[cfg(feature = "3d")]
mod space;
mod surface;
mod textures;
mod values;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::{UVec2, UVec3};

pub use canvas::Canvas;
pub use offscreen::Offscreen;
pub use shaders::register as register_shaders;
pub use surface::WindowSurface;

use crate::error::RenderError;

/// Not an sRGB format: colours are filtered and blended as the numbers that they are written as.
const COLOR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// The system's GPU, which is opened when something is first drawn. Clones share it and its
/// compiled shaders, so a further [`Renderer`](crate::Renderer) on it starts drawing at once.
#[derive(Clone, Default)]
pub struct Gpu(Arc<Shared>);

#[derive(Default)]
struct Shared {
    instance: OnceLock<wgpu::Instance>,
    device: OnceLock<Result<Device, RenderError>>,
}

impl Gpu {
    /// A GPU that is not open yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Opens the GPU, and gives its name.
    pub fn name(&self) -> Result<String, RenderError> {
        Ok(self.device(None)?.raw.adapter_info().name)
    }

    fn instance(&self) -> &wgpu::Instance {
        self.0
            .instance
            .get_or_init(|| wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env()))
    }

    /// Opens the GPU if need be, and then picks one that can draw into `window`.
    pub(crate) fn device(&self, window: Option<&wgpu::Surface>) -> Result<&Device, RenderError> {
        self.0.device.get_or_init(|| Device::open(self.instance(), window)).as_ref().map_err(Clone::clone)
    }

    pub(crate) fn opened(&self) -> Option<&Device> {
        self.0.device.get()?.as_ref().ok()
    }
}

/// The first thing that went wrong since anybody asked. wgpu reports errors to a callback, not to the caller.
#[derive(Clone, Default)]
struct Failure(Arc<Mutex<Option<String>>>);

impl Failure {
    fn note(&self, message: String) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(message);
    }

    fn take(&self) -> Option<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

/// An open GPU.
pub struct Device {
    /// Absent if a host program has lent the device.
    adapter: Option<wgpu::Adapter>,
    raw: wgpu::Device,
    queue: wgpu::Queue,
    /// Of a texture, in pixels.
    largest_side: u32,
    pipelines: pipelines::Pipelines,
    failure: Failure,
}

impl Device {
    fn open(instance: &wgpu::Instance, window: Option<&wgpu::Surface>) -> Result<Device, RenderError> {
        let wanted = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: window,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&wanted));
        let adapter = adapter.map_err(|error| RenderError::NoGpu(error.to_string()))?;
        let largest_side = adapter.limits().max_texture_dimension_2d;
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (raw, queue) = pollster::block_on(adapter.request_device(&descriptor)).map_err(failed)?;
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        if adapter.get_info().device_type == wgpu::DeviceType::Cpu {
            software::keep_freed_memory();
            software::let_the_game_go_first();
        }
        let failure = Failure::default();
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        raw.on_uncaptured_error(Arc::new(move |error: wgpu::Error| on_error.note(error.to_string())));
        raw.set_device_lost_callback(move |_, message| on_loss.note(format!("it was lost ({message})")));
        let (pipelines, adapter) = (pipelines::Pipelines::new(&raw), Some(adapter));
        let device = Device { pipelines, adapter, raw, queue, largest_side, failure };
        device.check().map(|()| device)
    }

    /// Fails if anything has gone wrong since the last check.
    fn check(&self) -> Result<(), RenderError> {
        self.failure.take().map_or(Ok(()), |message| Err(RenderError::Device(message)))
    }

    /// Fails unless a texture can have this size.
    fn check_size(&self, what: &str, UVec2 { x, y }: UVec2) -> Result<(), RenderError> {
        let limit = self.largest_side;
        if x.max(y) > limit {
            return Err(RenderError::TooLarge(format!("{what} is {x}x{y}, and this GPU's limit is {limit} a side")));
        }
        Ok(())
    }

    /// Waits for one submission, or for all.
    pub fn wait(&self, submission_index: Option<wgpu::SubmissionIndex>) -> Result<(), RenderError> {
        self.raw.poll(wgpu::PollType::Wait { submission_index, timeout: None }).map_err(failed)?;
        self.check()
    }

    fn texture(
        &self,
        size: UVec2,
        layers: u32,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.raw.create_texture(&describe_texture(size, layers, format, usage))
    }

    /// Fills a rectangle of one layer of `texture` with `texels`, which have no gaps between their lines.
    fn write(&self, texture: &wgpu::Texture, UVec3 { x, y, z }: UVec3, size: UVec2, texels: &[u8]) {
        let bytes_per_row = Some((texels.len() / size.y as usize) as u32);
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z }, ..texture.as_image_copy() },
            texels,
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None },
            wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        );
    }

    fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        self.raw.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    /// Binds `resources` to the bindings of `layout`, in order.
    fn bind<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entries: Vec<_> =
            (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        self.raw.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }
}

/// With one level and one sample.
fn describe_texture(
    size: UVec2,
    layers: u32,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

fn failed(error: impl std::fmt::Display) -> RenderError {
    RenderError::Device(error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn having_no_gpu_says_what_to_install() {
        let none = wgpu::InstanceDescriptor::new_without_display_handle();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { backends: wgpu::Backends::empty(), ..none });
        let gpu = Gpu(Arc::new(Shared { instance: instance.into(), ..Shared::default() }));
        let message = gpu.name().unwrap_err().to_string();
        assert!(message.starts_with("no GPU was found: "), "{message}");
        assert_eq!(message.contains("mesa-vulkan-drivers"), cfg!(target_os = "linux"), "{message}");
    }

    #[test]
    fn errors_of_wgpu_and_a_lost_device_are_returned() {
        let gpu = Gpu::new();
        let device = gpu.device(None).unwrap();
        device.texture(UVec2::ZERO, 1, COLOR_FORMAT, wgpu::TextureUsages::COPY_DST);
        assert!(device.check().unwrap_err().to_string().contains("zero"));
        assert_eq!(device.check(), Ok(()));

        let mut renderer = crate::Renderer::new(gpu.clone());
        renderer.read_frame().unwrap();
        device.raw.destroy();
        for _ in 0..3 {
            assert!(matches!(renderer.read_frame(), Err(RenderError::Device(_))));
        }
    }
}
