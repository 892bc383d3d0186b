//! One frame or slice of a sheet, as an image of its own.

use super::{Frame, Sheet};
use crate::assets::Image;
use crate::suggest;

impl Sheet {
    /// Copies a part out of the sheet's `image`, with the empty margins that trimming took away. The part is a frame's
    /// number, a frame's name or a slice's name, in that order.
    pub fn cut(&self, part: &str, image: &Image) -> Result<Image, String> {
        let (frame, [left, top, width, height]) = self.locate(part)?;
        let [width, height] = [width, height].map(|side| side.max(0) as u32);
        Image::check_size(width, height)?;
        let mut cut = Image { width, height, rgba: vec![0; 4 * width as usize * height as usize] };
        let (region, trim) = (frame.region.map(i64::from), frame.trim.map(i64::from));
        // Along one axis: the pixels of the image that are in both the frame and the part, and where the part begins.
        let span = |axis: usize, start: i64, length: u32, limit: u32| {
            let origin = region[axis] - trim[axis] + start;
            let end = (origin + i64::from(length)).min(region[axis] + region[axis + 2]).min(limit.into());
            (origin.max(region[axis])..end, origin)
        };
        let ((columns, x), (rows, y)) = (span(0, left, width, image.width), span(1, top, height, image.height));
        let offset = |column: i64, row: i64, width: u32| 4 * (row * i64::from(width) + column) as usize;
        for row in rows.filter(|_| !columns.is_empty()) {
            let line = &image.rgba[offset(columns.start, row, image.width)..offset(columns.end, row, image.width)];
            cut.rgba[offset(columns.start - x, row - y, width)..][..line.len()].copy_from_slice(line);
        }
        Ok(cut)
    }

    /// The part's frame, and its left, top, width and height in that frame before trimming.
    fn locate(&self, part: &str) -> Result<(&Frame, [i64; 4]), String> {
        let frame = |number: usize| {
            let found = self.frames.get(number.wrapping_sub(1));
            found.ok_or_else(|| format!("the sheet's frames go from 1 to {}", self.frames.len()))
        };
        if let Some(number) = part.parse().ok().or_else(|| self.frame_names.get(part).copied()) {
            let frame = frame(number)?;
            let ([.., width, height], [left, top, right, bottom]) =
                (frame.region.map(i64::from), frame.trim.map(i64::from));
            return Ok((frame, [0, 0, left + width + right, top + height + bottom]));
        }
        let Some(key) = self.slices.get(part).and_then(|slice| slice.keys.first()) else {
            let names = self.frame_names.keys().chain(self.slices.keys()).map(String::as_str);
            return Err(format!("the sheet has no frame or slice '{part}'{}", suggest::hint(part, names)));
        };
        Ok((frame(key.frame)?, key.bounds.map(i64::from)))
    }
}
