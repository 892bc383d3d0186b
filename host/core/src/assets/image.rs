//! The built-in image kind.

use std::io::Cursor;

use ::image::metadata::Orientation;
use ::image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::{Decoded, Loader};

/// The most pixels along one side of an image.
pub const MAX_IMAGE_SIDE: u32 = 16_384;
/// The most pixels in an image, which then takes 256 MiB.
pub const MAX_IMAGE_PIXELS: u64 = 8192 * 8192;

/// A decoded picture.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Image {
    /// In pixels. Never zero.
    pub width: u32,
    /// In pixels. Never zero.
    pub height: u32,
    /// Four bytes for each pixel, row by row from the top: sRGB with straight alpha.
    pub rgba: Vec<u8>,
}

impl Image {
    /// Decodes PNG, JPEG or WebP. The contents decide which, since files get renamed.
    pub fn decode(bytes: &[u8]) -> Result<Image, String> {
        let mut decoder = Self::decoder(bytes)?;
        // Cameras store photos sideways with a tag, and every viewer shows them upright.
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        image.apply_orientation(orientation);
        Ok(Image { width: image.width(), height: image.height(), rgba: image.into_rgba8().into_raw() })
    }

    /// The width and height that the file's header gives, without decoding its pixels.
    pub fn measure(bytes: &[u8]) -> Result<(u32, u32), String> {
        Ok(Self::decoder(bytes)?.dimensions())
    }

    fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder, String> {
        let format = match ::image::guess_format(bytes) {
            Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)) => format,
            Ok(other) => return Err(format!("it is in the {other:?} format; save it as PNG, JPEG or WebP")),
            Err(_) if bytes.is_empty() => return Err("the file is empty".into()),
            Err(_) => return Err("it is not a PNG, JPEG or WebP image".into()),
        };
        let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        Self::check_size(width, height).map(|()| decoder)
    }

    pub(crate) fn check_size(width: u32, height: u32) -> Result<(), String> {
        let pixels = u64::from(width) * u64::from(height);
        if width.max(height) > MAX_IMAGE_SIDE || !(1..=MAX_IMAGE_PIXELS).contains(&pixels) {
            return Err(format!(
                "it is {width}x{height}, and the limit is {MAX_IMAGE_SIDE} pixels a side and {MAX_IMAGE_PIXELS} in all"
            ));
        }
        Ok(())
    }

    pub(super) fn into_decoded(self) -> Decoded {
        let size = self.rgba.len();
        Decoded::new(self, size)
    }
}

fn damaged(error: ImageError) -> String {
    format!("the image is damaged ({})", error.to_string().trim_end())
}

pub(super) struct ImageLoader {
    /// A colour that stands for transparent.
    pub key: Option<[u8; 3]>,
}

impl Loader for ImageLoader {
    fn kind(&self) -> &'static str {
        "image"
    }

    fn extensions(&self) -> &[&'static str] {
        &["png", "jpg", "jpeg", "webp"]
    }

    fn decode(&self, bytes: Vec<u8>) -> Result<Decoded, String> {
        let mut image = Image::decode(&bytes)?;
        if let Some(key) = self.key {
            image.rgba.chunks_exact_mut(4).filter(|pixel| pixel[..3] == key).for_each(|pixel| pixel.fill(0));
        }
        Ok(image.into_decoded())
    }
}
