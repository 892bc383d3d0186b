//! How a host program gets a game's picture.

use std::path::Path;

use image::{ColorType, ImageFormat};
use neap_core::input::Event;

use super::Engine;
use crate::{Error, play, wgpu};

/// As for a window in game.toml.
const LONGEST_SIDE: u32 = 16384;

/// The pixels of a frame.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Screenshot {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Four bytes for each pixel, in sRGB, row by row from the top.
    pub rgba: Vec<u8>,
}

impl Screenshot {
    /// Writes it as a PNG file. If its fields have been changed, they must still agree.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let (width, height, bytes) = (self.width, self.height, self.rgba.len());
        if bytes as u128 != 4 * u128::from(width) * u128::from(height) {
            return Err(Error::Usage(format!("a screenshot of {width}x{height} pixels cannot have {bytes} bytes")));
        }
        let (path, mut png) = (path.as_ref(), std::io::Cursor::new(Vec::new()));
        image::write_buffer_with_format(&mut png, &self.rgba, width, height, ColorType::Rgba8, ImageFormat::Png)
            .map_err(|error| Error::write(path, error))?;
        std::fs::write(path, png.into_inner()).map_err(|error| Error::write(path, error))
    }
}

/// Only drawing needs a GPU.
impl Engine {
    /// Draws the last frame off screen, at the size of the game's window.
    pub fn screenshot(&mut self) -> Result<Screenshot, Error> {
        let host = self.vm.host();
        let image = host.painter.picture(&mut host.world).map_err(Error::Device)?;
        Ok(Screenshot { width: image.width, height: image.height, rgba: image.rgba })
    }

    /// Draws the last frame over all of `texture`, whose size becomes that of the game's window. The work is
    /// submitted to the queue, and not waited for.
    ///
    /// The texture is from the device that was given to [`Options::gpu`](crate::Options::gpu), and may be a
    /// surface's. It has the usage `RENDER_ATTACHMENT`, and is `Rgba8Unorm` or `Bgra8Unorm`, or has that among its
    /// view formats. It gets sRGB bytes, as a [`Screenshot`] does.
    pub fn draw_to(&mut self, texture: &wgpu::Texture) -> Result<(), Error> {
        if !self.has_lent_gpu {
            return Err(Error::Usage("to draw into a texture, give its device to Options::gpu".into()));
        }
        let host = self.vm.host();
        if let Some(why) = play::renderer(&mut host.painter).gpu().why_not_a_target(texture) {
            return Err(Error::Usage(format!("the texture {why}")));
        }
        let (size, scale) = ([texture.width(), texture.height()], host.world.window.dpi_scale);
        if host.world.screen.window().to_array() != size {
            self.resize(size[0], size[1], scale)?;
        }
        let host = self.vm.host();
        let renderer = play::renderer(&mut host.painter);
        host.world.as_drawn(|world| renderer.prepare(world));
        renderer.submit_to(texture).map_err(Error::device)
    }

    /// Sets the size of the game's window in physical pixels, and how many of those make a logical one. Pictures
    /// have that size at once, and the game's `resize` event comes in the next frame. A side of zero, as a minimised
    /// window may have, changes nothing.
    pub fn resize(&mut self, width: u32, height: u32, dpi_scale: f64) -> Result<(), Error> {
        if width.min(height) == 0 {
            return Ok(());
        } else if width.max(height) > LONGEST_SIDE {
            return Err(Error::Usage(format!(
                "a window has at most {LONGEST_SIDE} pixels a side, not {width}x{height}"
            )));
        } else if !(0.1..=10.0).contains(&dpi_scale) {
            return Err(Error::Usage(format!("a window's scale is from 0.1 to 10, not {dpi_scale}")));
        }
        let event = Event::Resize { width, height, scale: dpi_scale };
        self.vm.host().world.follow_window(std::slice::from_ref(&event));
        self.send(event);
        Ok(())
    }
}
