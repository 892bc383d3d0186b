//! The GPU's copy of a table.

use bytemuck::Pod;

use super::Device;
use crate::error::RenderError;
use crate::frame::Table;

const SMALLEST_BYTES: u64 = 4096;

#[derive(Default)]
pub struct Mirror(Option<wgpu::Buffer>);

impl Mirror {
    /// Uploads what has changed in `table`, and gives the buffer, which is a new one if the table outgrew the last.
    pub fn update<T: Pod>(&mut self, device: &Device, table: &mut Table<T>) -> Result<wgpu::Buffer, RenderError> {
        let bytes = size_of_val(table.rows()) as u64;
        let limit = device.limits.max_storage_buffer_binding_size.min(device.limits.max_buffer_size);
        if bytes > limit {
            let (count, most) = (table.len(), limit / size_of::<T>() as u64);
            return Err(RenderError::TooLarge(format!(
                "the frame has {count} sprites, glyphs and triangles, and this GPU's limit is {most}"
            )));
        }
        self.0.take_if(|buffer| buffer.size() < bytes);
        let buffer = self.0.get_or_insert_with(|| {
            table.change_all();
            let size = (bytes + bytes / 4).max(SMALLEST_BYTES).min(limit);
            device.buffer(size - size % wgpu::COPY_BUFFER_ALIGNMENT, wgpu::BufferUsages::STORAGE)
        });
        table.take_changes(|first, rows| {
            device.queue.write_buffer(buffer, (first * size_of::<T>()) as u64, bytemuck::cast_slice(rows));
        });
        Ok(buffer.clone())
    }
}
