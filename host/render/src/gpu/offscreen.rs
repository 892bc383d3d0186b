//! A texture in place of a window.

use glam::{UVec2, uvec2};
use neap_core::assets::Image;

use super::{COLOR_FORMAT, Device, failed};
use crate::error::RenderError;

#[derive(Default)]
pub struct Offscreen {
    texture: Option<wgpu::Texture>,
    last_submission: Option<wgpu::SubmissionIndex>,
}

impl Offscreen {
    /// The texture, which is a new one if it had another size.
    pub fn target(&mut self, device: &Device, size: UVec2) -> Result<wgpu::Texture, RenderError> {
        device.check_size("the window", size)?;
        self.texture.take_if(|texture| uvec2(texture.width(), texture.height()) != size);
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        Ok(self.texture.get_or_insert_with(|| device.texture(size, 1, COLOR_FORMAT, usage)).clone())
    }

    /// Waits for the frame before `submission`. With no display to wait for, frames would pile up without end.
    pub fn pace(&mut self, device: &Device, submission: wgpu::SubmissionIndex) -> Result<(), RenderError> {
        self.last_submission.replace(submission).map_or(Ok(()), |last| device.wait(Some(last)))
    }

    /// What was last drawn at this size.
    pub fn read(&mut self, device: &Device, size: UVec2) -> Result<Image, RenderError> {
        let texture = self.target(device, size)?;
        let stride = (4 * size.x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = device.buffer(u64::from(stride) * u64::from(size.y), wgpu::BufferUsages::MAP_READ);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
        let mut encoder = device.raw.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        device.queue.submit([encoder.finish()]);
        let (sender, mapped) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
        device.wait(None)?;
        // Another thread that waits on the same GPU may be the one to finish the mapping.
        mapped.recv().map_err(failed)?.map_err(failed)?;
        let padded = buffer.get_mapped_range(..).map_err(failed)?;
        let rows: Vec<&[u8]> = padded.chunks(stride as usize).map(|row| &row[..4 * size.x as usize]).collect();
        Ok(Image { width: size.x, height: size.y, rgba: rows.concat() })
    }
}
