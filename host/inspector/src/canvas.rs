//! A plane that is panned by dragging and zoomed by the wheel, for the views that draw graphs.

use egui::{Align2, Color32, FontId, Painter, PointerButton, Pos2, Rect, Response, Sense, Ui, Vec2, text};

const BACKGROUND: Color32 = Color32::from_rgb(0x14, 0x16, 0x1c);
pub(crate) const BOX: Color32 = Color32::from_rgb(0x2a, 0x2e, 0x3a);
pub(crate) const LINE: Color32 = Color32::from_rgb(0x62, 0x69, 0x7c);
pub(crate) const TEXT: Color32 = Color32::from_rgb(0xe8, 0xea, 0xf0);
pub(crate) const FAINT: Color32 = Color32::from_rgb(0xa4, 0xab, 0xbc);
/// What is going on now.
pub(crate) const ACTIVE: Color32 = Color32::from_rgb(0xff, 0xc8, 0x4a);

const MIN_ZOOM: f32 = 0.1;
const MAX_ZOOM: f32 = 2.0;
/// Points of the screen that are left around what is brought into sight.
const MARGIN: f32 = 12.0;

/// Which part of a plane is shown. By default, all that fits.
#[derive(Default)]
pub(crate) struct Camera {
    /// Where the plane's origin is from the canvas's corner, and the zoom. None until the user has moved it.
    pose: Option<(Vec2, f32)>,
}

/// A plane as it is shown in one frame.
pub(crate) struct Canvas {
    pub response: Response,
    pub painter: Painter,
    pub zoom: f32,
    origin: Pos2,
}

impl Camera {
    /// Takes the rest of `ui` for a plane whose contents lie in `bounds`. Fitting them zooms out to `least` at most.
    pub fn show(&mut self, ui: &mut Ui, bounds: Rect, least: f32) -> Canvas {
        let (response, painter) =
            ui.allocate_painter(ui.available_size().max(Vec2::splat(64.0)), Sense::click_and_drag());
        let area = response.rect;
        painter.rect_filled(area, 4.0, BACKGROUND);
        let (mut offset, mut zoom) = self.pose.unwrap_or_else(|| {
            let room = area.size() - Vec2::splat(2.0 * MARGIN);
            let zoom = (room / bounds.size()).min_elem().clamp(least.max(MIN_ZOOM), 1.0);
            (Vec2::splat(MARGIN) - bounds.min.to_vec2() * zoom, zoom)
        });
        let before = (offset, zoom);
        if response.dragged_by(PointerButton::Primary) || response.dragged_by(PointerButton::Middle) {
            offset += response.drag_delta();
        }
        if let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|_| response.contains_pointer()) {
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 300.0).exp());
            if factor != 1.0 {
                let (anchor, next) = (pointer - area.min, (zoom * factor).clamp(MIN_ZOOM, MAX_ZOOM));
                (offset, zoom) = (anchor + (offset - anchor) * (next / zoom), next);
            }
        }
        if (offset, zoom) != before {
            self.pose = Some((offset, zoom));
        }
        Canvas { response, painter, zoom, origin: area.min + offset }
    }

    /// Pans, if need be, so that a part of the plane is in sight from the next frame on.
    pub fn reveal(&mut self, canvas: &Canvas, part: Rect) {
        let (area, part) = (canvas.response.rect, canvas.rect(part));
        if !area.contains_rect(part) {
            let sight = area.shrink(MARGIN);
            let shift = (sight.max - part.max).min(Vec2::ZERO).max(sight.min - part.min);
            self.pose = Some((canvas.origin - area.min + shift, canvas.zoom));
        }
    }
}

impl Canvas {
    /// Where a point of the plane is on the screen.
    pub fn point(&self, point: Pos2) -> Pos2 {
        self.origin + point.to_vec2() * self.zoom
    }

    pub fn rect(&self, rect: Rect) -> Rect {
        Rect::from_min_max(self.point(rect.min), self.point(rect.max))
    }

    /// One line at a place on the screen, cut short at `width`. That and `size` are in the plane's units.
    pub fn text(&self, at: Pos2, anchor: Align2, words: &str, size: f32, width: f32, color: Color32) -> Rect {
        // Each size takes room in the font's atlas.
        let size = (size * self.zoom * 2.0).round() / 2.0;
        if size < 4.0 {
            return Rect::from_pos(at);
        }
        let mut job = text::LayoutJob::simple_singleline(words.into(), FontId::proportional(size), color);
        job.wrap = text::TextWrapping::truncate_at_width(width * self.zoom);
        let galley = self.painter.layout_job(job);
        let rect = anchor.anchor_size(at, galley.size());
        self.painter.galley(rect.min, galley, color);
        rect
    }
}
