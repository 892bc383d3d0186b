//! The GPU's copy of a table.
//!
//! It is a texture of whole numbers, not a storage buffer: a software rasteriser reads a buffer one
//! checked word at a time, which took it longer than all the rest of a frame of small sprites.

use bytemuck::Pod;
use glam::uvec2;
use wgpu::{TextureFormat, TextureUsages};

use super::Device;
use crate::error::RenderError;
use crate::frame::Table;

/// How many rows of the table lie side by side in one line of the texture. quads.wgsl has the same number.
const LINE_ROWS: usize = 1024;

#[derive(Default)]
pub struct Mirror(Option<wgpu::TextureView>);

impl Mirror {
    /// Uploads what has changed in `table`, whose rows take 8 bytes or a multiple of 16. Gives the
    /// texture, which is a new one if the table outgrew the last.
    pub fn update<T: Pod>(&mut self, device: &Device, table: &mut Table<T>) -> Result<wgpu::TextureView, RenderError> {
        let (format, row_texels) = match size_of::<T>() {
            8 => (TextureFormat::Rg32Uint, 1),
            bytes => (TextureFormat::Rgba32Uint, bytes / 16),
        };
        let (lines, limit) = (table.len().div_ceil(LINE_ROWS as u32), device.largest_side);
        if lines > limit {
            let (count, most) = (table.len(), limit as usize * LINE_ROWS);
            return Err(RenderError::TooLarge(format!(
                "the frame has {count} sprites, glyphs and triangles, and this GPU's limit is {most}"
            )));
        }
        self.0.take_if(|view| view.texture().height() < lines);
        let view = self.0.get_or_insert_with(|| {
            table.change_all();
            let size = uvec2((LINE_ROWS * row_texels) as u32, (lines + lines / 4).clamp(1, limit));
            let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
            device.texture(size, 1, format, usage).create_view(&Default::default())
        });
        table.take_changes(|mut first, mut rows| {
            // At most three rectangles: the end of a line, whole lines, and the start of a line.
            while !rows.is_empty() {
                let (column, line) = (first % LINE_ROWS, first / LINE_ROWS);
                let width = rows.len().min(LINE_ROWS - column);
                let height = if width == LINE_ROWS { rows.len() / LINE_ROWS } else { 1 };
                let origin = glam::uvec3((column * row_texels) as u32, line as u32, 0);
                let size = uvec2((width * row_texels) as u32, height as u32);
                device.write(view.texture(), origin, size, bytemuck::cast_slice(&rows[..width * height]));
                (first, rows) = (first + width * height, &rows[width * height..]);
            }
        });
        Ok(view.clone())
    }
}
