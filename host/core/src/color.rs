//! Colours.

/// An sRGB colour with straight (not premultiplied) alpha. Channels are doubles so that a script
/// reads back what it wrote; drawing clamps them to 0..1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Color(pub [f64; 4]);

impl Color {
    /// Opaque white, which leaves an image as it is.
    pub const WHITE: Color = Color([1.0; 4]);
    /// Opaque black.
    pub const BLACK: Color = Color([0.0, 0.0, 0.0, 1.0]);

    /// Reads `#rrggbb` or `#rrggbbaa`.
    pub fn from_hex(text: &str) -> Option<Color> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        let value = u32::from_str_radix(digits, 16).ok()?;
        let rgba = match digits.len() {
            6 => value << 8 | 0xff,
            8 => value,
            _ => return None,
        };
        Some(Color(rgba.to_be_bytes().map(|byte| f64::from(byte) / 255.0)))
    }

    /// The channels in linear light, with the alpha as it is. Only the alpha has an upper limit.
    pub fn to_linear(self) -> [f32; 4] {
        let linear = |channel: f64| {
            if channel <= 0.04045 { channel.max(0.0) / 12.92 } else { ((channel + 0.055) / 1.055).powf(2.4) }
        };
        let [red, green, blue, alpha] = self.0;
        [linear(red), linear(green), linear(blue), alpha.clamp(0.0, 1.0)].map(|channel| channel as f32)
    }

    /// Red, green, blue and alpha as bytes.
    #[inline]
    pub fn to_bytes(self) -> [u8; 4] {
        self.0.map(|channel| (channel * 255.0 + 0.5) as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_both_hex_forms_and_nothing_else() {
        assert_eq!(Color::from_hex("#FF8000").unwrap().to_bytes(), [255, 128, 0, 255]);
        assert_eq!(Color::from_hex("#01020304").unwrap().to_bytes(), [1, 2, 3, 4]);
        for text in ["ff8000", "#f80", "#+f8000", "#gg0000", "#", ""] {
            assert_eq!(Color::from_hex(text), None, "{text}");
        }
    }

    #[test]
    fn channels_out_of_range_are_clamped() {
        assert_eq!(Color([-1.0, 2.0, 0.5, 1.0]).to_bytes(), [0, 255, 128, 255]);
    }
}
