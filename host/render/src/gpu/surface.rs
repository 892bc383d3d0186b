//! A window to draw into.

use std::sync::Arc;

use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, PresentMode};

use super::{Device, Gpu};
use crate::error::RenderError;

/// The pixels of a window, for [`Renderer::present`](crate::Renderer::present).
pub struct WindowSurface {
    gpu: Gpu,
    window: Arc<dyn wgpu::DisplayAndWindowHandle>,
    /// Absent from when it is lost until the next frame.
    surface: Option<wgpu::Surface<'static>>,
    vsync: bool,
    /// The size that the surface is set up for, unless it must be set up again.
    configured: Option<UVec2>,
    /// What is painted over each frame.
    #[cfg(feature = "egui")]
    pub egui: super::egui_layer::EguiLayer,
}

fn refused(error: impl std::fmt::Display) -> RenderError {
    RenderError::Window(error.to_string())
}

impl WindowSurface {
    /// Opens `gpu` for a window, which is anything with raw window and display handles, such as winit's.
    pub fn new(gpu: &Gpu, window: Arc<dyn wgpu::DisplayAndWindowHandle>, vsync: bool) -> Result<Self, RenderError> {
        // With no driver there is no surface either, and the missing driver is the thing to report.
        let surface = gpu.instance().create_surface(window.clone());
        gpu.device(surface.as_ref().ok())?;
        Ok(Self {
            gpu: gpu.clone(),
            surface: Some(surface.map_err(refused)?),
            window,
            vsync,
            configured: None,
            #[cfg(feature = "egui")]
            egui: Default::default(),
        })
    }

    /// Sets whether frames wait for the display.
    pub fn set_vsync(&mut self, vsync: bool) {
        if std::mem::replace(&mut self.vsync, vsync) != vsync {
            self.configured = None;
        }
    }

    /// Shows what [`egui`](Self::egui) has, and nothing under it. `size` is not zero.
    #[cfg(feature = "egui")]
    pub fn present_egui(&mut self, size: UVec2) -> Result<(), RenderError> {
        self.present(&self.gpu.clone(), size, |_, _| Ok(())).map(drop)
    }

    /// Shows what `draw` draws on `gpu`, and tells whether the window took it. `size` is not zero.
    pub(crate) fn present(
        &mut self,
        gpu: &Gpu,
        size: UVec2,
        draw: impl FnOnce(&Device, &wgpu::Texture) -> Result<(), RenderError>,
    ) -> Result<bool, RenderError> {
        if !Arc::ptr_eq(&gpu.0, &self.gpu.0) {
            return Err(refused("it was opened on another `Gpu` than the renderer"));
        }
        let device = gpu.device(None)?;
        let mut next = self.acquire(device, size)?;
        if next.is_none() && self.configured.is_none() {
            next = self.acquire(device, size)?;
        }
        let Some(next) = next else { return Ok(false) };
        draw(device, &next.texture)?;
        #[cfg(feature = "egui")]
        self.egui.paint(device, &next.texture);
        device.queue.present(next);
        device.check().map(|()| true)
    }

    fn acquire(&mut self, device: &Device, size: UVec2) -> Result<Option<wgpu::SurfaceTexture>, RenderError> {
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(self.gpu.instance().create_surface(self.window.clone()).map_err(refused)?),
        };
        if self.configured != Some(size) {
            configure(surface, device, size, self.vsync)?;
            self.configured = Some(size);
        }
        match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => return Ok(Some(texture)),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.configured = None;
                return Ok(Some(texture));
            }
            CurrentSurfaceTexture::Outdated => self.configured = None,
            CurrentSurfaceTexture::Lost => (self.surface, self.configured) = (None, None),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded | CurrentSurfaceTexture::Validation => {}
        }
        device.check().map(|()| None)
    }
}

fn configure(surface: &wgpu::Surface, device: &Device, size: UVec2, vsync: bool) -> Result<(), RenderError> {
    use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};
    device.check_size("the window", size)?;
    let adapter = device.adapter.as_ref().ok_or_else(|| refused("the GPU is the host program's"))?;
    let unfit = || refused(format!("the GPU {} cannot show 8-bit colour in it", adapter.get_info().name));
    let offered = surface.get_capabilities(adapter).formats;
    let wanted = [Bgra8Unorm, Rgba8Unorm, Bgra8UnormSrgb, Rgba8UnormSrgb];
    let format = wanted.into_iter().find(|format| offered.contains(format)).ok_or_else(unfit)?;
    let configuration = wgpu::SurfaceConfiguration {
        format,
        view_formats: format.is_srgb().then(|| format.remove_srgb_suffix()).into_iter().collect(),
        present_mode: if vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync },
        ..surface.get_default_config(adapter, size.x, size.y).ok_or_else(unfit)?
    };
    surface.configure(&device.raw, &configuration);
    device.check()
}
