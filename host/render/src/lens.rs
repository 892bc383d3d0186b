//! How a space maps onto a part of the window's pixels.

use glam::{DAffine2, DVec2, Mat2, UVec2};
use neap_core::camera::View;
use neap_core::screen::Screen;
use neap_core::visual::Rect;

use crate::stage::Area;

/// Smooth edges and snapped text reach this many pixels past a figure's outline.
const SPILL: f64 = 2.0;

/// A transform to the window's pixels, and the pixels that may be drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lens {
    /// Turns and scales alike in all directions.
    pub to_pixels: DAffine2,
    /// The first pixel, and the one past the last. Within the window.
    pub scissor: [UVec2; 2],
}

impl Lens {
    /// Pixels as they are, over the whole window.
    pub fn window(screen: &Screen) -> Self {
        Self { to_pixels: DAffine2::IDENTITY, scissor: [UVec2::ZERO, screen.window()] }
    }

    /// Screen space.
    pub fn screen(screen: &Screen) -> Self {
        Self::view(screen, &View::whole(screen.size()))
    }

    /// World space, as a camera sees it.
    pub fn view(screen: &Screen, view: &View) -> Self {
        let to_window = DAffine2::from_scale_angle_translation(DVec2::splat(screen.scale()), 0.0, screen.origin());
        let pixel = |point: DVec2| screen.to_window(point.max(DVec2::ZERO).min(screen.size())).round().as_uvec2();
        let end = pixel(view.viewport.origin + view.viewport.size).min(screen.window());
        Self { to_pixels: to_window * view.to_screen, scissor: [pixel(view.viewport.origin).min(end), end] }
    }

    /// The pixels that may be drawn.
    pub fn pixels(&self) -> Rect {
        let [start, end] = self.scissor;
        Rect { origin: start.as_dvec2(), size: (end - start).as_dvec2() }
    }

    /// Whether it has pixels, and a transform that can be undone.
    pub fn shows_anything(&self) -> bool {
        self.pixels().size.min_element() > 0.0 && self.to_pixels.matrix2.determinant().is_normal()
    }

    pub fn overlaps(&self, other: &Lens) -> bool {
        self.scissor[0].max(other.scissor[0]).cmplt(self.scissor[1].min(other.scissor[1])).all()
    }

    /// Pixels per unit.
    pub fn zoom(&self) -> f32 {
        self.to_pixels.matrix2.x_axis.length() as f32
    }

    /// Pixels per unit of something that has these axes, along the longer one.
    #[inline]
    pub fn scale_of(&self, axes: Mat2) -> f32 {
        scale_at(self.zoom(), axes)
    }

    /// The part of its space in which a figure can affect a pixel.
    pub fn sight(&self) -> Area {
        let (from_pixels, pixels) = (self.to_pixels.inverse(), self.pixels());
        let reach = from_pixels.matrix2.abs() * (pixels.size / 2.0 + SPILL);
        Area { center: from_pixels.transform_point2(pixels.center()), reach }
    }
}

/// [`Lens::scale_of`] for a lens that has this zoom.
#[inline]
pub fn scale_at(zoom: f32, axes: Mat2) -> f32 {
    // Rounded to 16 bits, so that it stays the same while the thing or the camera merely turns.
    let scale = zoom * axes.x_axis.length_squared().max(axes.y_axis.length_squared()).sqrt();
    f32::from_bits(scale.to_bits().wrapping_add(1 << 7) & !0xff)
}
