//! The crate's face.

use glam::DVec2;
use neap_core::assets::{Assets, Image};
use neap_core::draw::Painter;
use neap_core::visual::Text;
use neap_core::world::World;

use crate::compose::Composer;
use crate::error::RenderError;
use crate::gpu::{Canvas, Gpu, Offscreen, WindowSurface};

/// Draws one [`World`]: call [`prepare`](Self::prepare), then [`present`](Self::present) or
/// [`submit_offscreen`](Self::submit_offscreen).
pub struct Renderer {
    gpu: Gpu,
    composer: Composer,
    canvas: Canvas,
    offscreen: Offscreen,
}

impl Renderer {
    /// Costs next to nothing: neither the GPU nor a font is touched until it is needed.
    pub fn new(gpu: Gpu) -> Self {
        Self { gpu, composer: Composer::default(), canvas: Canvas::default(), offscreen: Offscreen::default() }
    }

    /// The GPU that it draws with.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Turns the world into data for the GPU, without needing one. Call it inside [`World::as_drawn`].
    /// A figure that cannot be drawn is left out, with a warning in the world's log.
    pub fn prepare(&mut self, world: &mut World) {
        self.composer.compose(world);
    }

    /// How many draw calls the prepared frame takes.
    pub fn draw_calls(&self) -> usize {
        Canvas::draw_calls(&self.composer.frame)
    }

    /// Draws the prepared frame off screen. It waits only if the GPU is two frames behind.
    pub fn submit_offscreen(&mut self) -> Result<(), RenderError> {
        let (device, Composer { frame, figures, .. }) = (self.gpu.device(None)?, &mut self.composer);
        let target = self.offscreen.target(device, frame.size)?;
        let submission = self.canvas.draw(device, frame, &mut figures.atlas, &target)?;
        self.offscreen.pace(device, submission)
    }

    /// Draws the prepared frame into a window, whose size is taken to be that of the world's screen.
    /// False if the window could not take a frame, as when it is hidden; vsync has then not waited.
    pub fn present(&mut self, surface: &mut WindowSurface) -> Result<bool, RenderError> {
        let Composer { frame, figures, .. } = &mut self.composer;
        surface.present(&self.gpu, frame.size, |device, target| {
            self.canvas.draw(device, frame, &mut figures.atlas, target).map(drop)
        })
    }

    /// Waits until the GPU has drawn all that was submitted. Does nothing if it was never used.
    pub fn wait(&self) -> Result<(), RenderError> {
        self.gpu.opened().map_or(Ok(()), |device| device.wait(None))
    }

    /// Draws the prepared frame off screen, and reads it back. It is opaque.
    pub fn read_frame(&mut self) -> Result<Image, RenderError> {
        self.submit_offscreen()?;
        self.offscreen.read(self.gpu.device(None)?, self.composer.frame.size)
    }
}

impl Painter for Renderer {
    fn measure(&mut self, text: &Text, assets: &mut Assets) -> Result<DVec2, String> {
        self.composer.figures.measure(text, assets)
    }

    fn picture(&mut self, world: &mut World) -> Result<Image, String> {
        world.as_drawn(|world| self.prepare(world));
        self.read_frame().map_err(|error| error.to_string())
    }
}
