//! Turning the screens that are shown into the overlay's marks. Edges are put on the window's pixels.

use glam::{DVec2, dvec2};
use neap_core::color::Color;
use neap_core::draw::Figure;
use neap_core::overlay::{Mark, Overlay};
use neap_core::visual::{Align, Blend, Geometry, Rect, Shape, Sprite, Text};

use super::content::{Content, Fit, Picture, SLACK, Skin};
use super::place::{Space, overlap};
use super::properties::Band;
use super::{Outcome, Surroundings, Widget, WidgetId, Widgets};

/// A shadow is this many boxes, each larger than the last.
const SHADOW_STEPS: u32 = 6;
/// In ems: how far the ink of a text is taken to reach past its box.
const INK_REACH: f64 = 0.25;

struct Brush<'a, 'b> {
    marks: &'a mut Vec<Mark>,
    with: &'a mut Surroundings<'b>,
}

fn grown(area: Rect, by: f64) -> Rect {
    Rect { origin: area.origin - by, size: (area.size + 2.0 * by).max(DVec2::ZERO) }
}

fn holds(clip: Option<Rect>, area: Rect) -> bool {
    clip.is_none_or(|clip| {
        let clip = grown(clip, SLACK);
        clip.origin.cmple(area.origin).all() && (area.origin + area.size).cmple(clip.origin + clip.size).all()
    })
}

impl Brush<'_, '_> {
    fn snap_point(&self, point: DVec2) -> DVec2 {
        (point * self.with.screen.scale()).round() / self.with.screen.scale()
    }

    /// An area of the screen with its edges on pixels. What has a size keeps at least one.
    fn snap(&self, area: Rect) -> Rect {
        let origin = self.snap_point(area.origin);
        let least = DVec2::select(area.size.cmpgt(DVec2::ZERO), DVec2::ONE / self.with.screen.scale(), DVec2::ZERO);
        Rect { origin, size: (self.snap_point(area.origin + area.size) - origin).max(least) }
    }

    fn shows(&self, space: Space, area: Rect) -> bool {
        let sight = space.clip.unwrap_or(Rect { origin: DVec2::ZERO, size: self.with.screen.size() });
        area.origin.is_finite() && area.size.is_finite() && overlap(sight, area).size.min_element() > 0.0
    }

    /// Adds a figure that covers `area`. Where no clip makes a difference it keeps the last, and so the draw call.
    fn add(&mut self, space: Space, area: Rect, figure: Figure, origin: DVec2, scale: DVec2) {
        let last = self.marks.last().and_then(|mark| mark.clip);
        let clip = if holds(space.clip, area) && holds(last, area) { last } else { space.clip };
        self.marks.push(Mark { figure, origin, scale, alpha: space.alpha as f32, clip });
    }

    /// Fills an area of the screen, or a band of the given width inside its edges.
    fn rounded(&mut self, space: Space, area: Rect, radius: f64, color: Color, band: Option<f64>) {
        if color.0[3] > 0.0 && self.shows(space, area) {
            let inset = band.unwrap_or(0.0) / 2.0;
            let geometry = Geometry::Rect { area: grown(area, -inset), radius: (radius - inset).max(0.0) };
            let shape = Shape { geometry, stroke: band, color, blend: Blend::Normal };
            self.add(space, area, Figure::Shape(shape), DVec2::ZERO, DVec2::ONE);
        }
    }

    fn band(&mut self, space: Space, area: Rect, radius: f64, Band { width, color }: Band) {
        if width > 0.0 {
            let width = self.snap(Rect { origin: DVec2::ZERO, size: DVec2::splat(width * space.scale) }).size.x;
            self.rounded(space, area, radius, color, Some(width.min(area.size.min_element() / 2.0)));
        }
    }

    fn shadow(&mut self, space: Space, area: Rect, radius: f64, Band { width, mut color }: Band) {
        let (reach, steps, strength) = (width * space.scale, f64::from(SHADOW_STEPS), color.0[3]);
        let area = Rect { origin: area.origin + dvec2(0.0, reach / 4.0), ..area };
        for step in if reach > 0.0 { 0..SHADOW_STEPS } else { 0..0 } {
            let out = (f64::from(step) + 0.5) / steps;
            color.0[3] = strength * (1.0 - out) * 1.5 / steps;
            self.rounded(space, grown(area, reach * out), radius + reach * out, color, None);
        }
    }

    /// Stretches `source`, which counts from the corner of the untrimmed picture, over an area of the screen.
    fn piece(&mut self, space: Space, picture: &Picture, source: Rect, area: Rect, color: Color) {
        let trim = dvec2(picture.trim[0], picture.trim[1]);
        let (kept, scale) = (overlap(source, Rect { origin: trim, ..picture.region }), area.size / source.size);
        if kept.size.min_element() > 0.0 && self.shows(space, area) {
            let region = Some(Rect { origin: picture.region.origin + kept.origin - trim, ..kept });
            let sprite = Sprite { region, pivot: DVec2::ZERO, color, ..Sprite::new(picture.image, picture.filter) };
            self.add(space, area, Figure::Sprite(sprite), area.origin + (kept.origin - source.origin) * scale, scale);
        }
    }

    fn skin(&mut self, space: Space, area: Rect, Skin { picture, borders, scale }: &Skin, color: Color) {
        let whole = picture.size();
        let start = dvec2(borders[0], borders[1]).max(DVec2::ZERO).min(whole);
        let end = dvec2(borders[2], borders[3]).max(DVec2::ZERO).min(whole - start);
        // In a box that is too small for them, the corners shrink alike.
        let scale = (scale * space.scale).min((area.size / (start + end).max(DVec2::ONE)).min_element());
        let far = area.origin + area.size;
        let sources = [DVec2::ZERO, start, whole - end, whole];
        let places = [area.origin, area.origin + start * scale, far - end * scale, far].map(|at| self.snap_point(at));
        let cell = |lines: [DVec2; 4], column: usize, row: usize| {
            let origin = dvec2(lines[column].x, lines[row].y);
            Rect { origin, size: dvec2(lines[column + 1].x, lines[row + 1].y) - origin }
        };
        for (column, row) in (0..9).map(|index| (index % 3, index / 3)) {
            self.piece(space, picture, cell(sources, column, row), cell(places, column, row), color);
        }
    }

    fn image(&mut self, space: Space, room: Rect, picture: &Picture, fit: Fit, color: Color) {
        let whole = Rect { origin: DVec2::ZERO, size: picture.size() };
        let centered = |around: Rect, size: DVec2| Rect { origin: around.center() - size / 2.0, size };
        let (source, area) = match fit {
            Fit::Stretch => (whole, room),
            Fit::Contain => (whole, centered(room, whole.size * (room.size / whole.size).min_element())),
            Fit::Cover => (centered(whole, room.size / (room.size / whole.size).max_element()), room),
        };
        self.piece(space, picture, source, self.snap(area), color);
    }

    /// Draws a text in the middle of the height of `room`, which is in its widget's units.
    fn text(&mut self, space: Space, room: Rect, text: &Text, wraps: bool) {
        if text.text.is_empty() || wraps && !self.shows(space, space.rect(grown(room, text.size))) {
            return;
        }
        let natural = self.with.measure(text, None);
        let is_too_wide = natural.x > room.size.x + SLACK;
        // Only its own layout knows at which end a paragraph starts.
        let has_direction = matches!(text.align, Align::Start | Align::End) && !text.text.is_ascii();
        let width = if is_too_wide {
            wraps.then_some(room.size.x)
        } else {
            has_direction.then_some(room.size.x.max(natural.x))
        };
        let width = width.map(|width| width.max(SLACK));
        let size = if width.is_some() { self.with.measure(text, width) } else { natural };
        let along = match text.align {
            Align::Left | Align::Start => 0.0,
            Align::Center => 0.5,
            Align::Right | Align::End => 1.0,
        };
        let block = Rect { origin: room.origin + (room.size - size).max(DVec2::ZERO) * dvec2(along, 0.5), size };
        let (origin, ink) = (space.rect(block).origin, space.rect(grown(block, INK_REACH * text.size)));
        if self.shows(space, ink) {
            let text = Text { width, pivot: DVec2::ZERO, ..text.clone() };
            self.add(space, ink, Figure::Text(text), origin, DVec2::splat(space.scale));
        }
    }

    /// What lies under a widget's content.
    fn ground(&mut self, space: Space, area: Rect, widget: &Widget) {
        let (looks, radius) = (&widget.looks, widget.looks.radius * space.scale);
        self.shadow(space, area, radius, looks.shadow);
        match &widget.skin {
            Some(skin) => self.skin(space, area, skin, looks.tint),
            None => self.rounded(space, area, radius, looks.background, None),
        }
        self.rounded(space, area, radius, looks.highlight, None);
        if widget.skin.is_none() {
            self.band(space, area, radius, looks.border);
        }
    }
}

impl Widgets {
    /// Lays out the screens that are shown and paints them, unless nothing has changed.
    pub fn paint(&mut self, overlay: &mut Overlay, with: &mut Surroundings) -> Outcome {
        self.lay_out(with)?;
        if !std::mem::replace(&mut self.is_painted, true) {
            let mut brush = Brush { marks: overlay.rewrite(), with };
            self.shown.iter().for_each(|&screen| self.paint_tree(screen, Space::SCREEN, &mut brush));
        }
        Ok(())
    }

    fn paint_tree(&self, id: WidgetId, around: Space, brush: &mut Brush) {
        let widget = self.at(id);
        let own = widget.space(around);
        if widget.shape.is_hidden || own.alpha <= 0.0 || own.scale <= 0.0 {
            return;
        }
        let (area, inner) = (brush.snap(own.rect(widget.bounds())), widget.inner_space(own));
        brush.ground(own, area, widget);
        match widget.content.as_deref() {
            Some(Content::Text { text, wraps }) => brush.text(inner, widget.inside(), text, *wraps),
            Some(Content::Image { picture, fit }) => {
                brush.image(inner, inner.rect(widget.inside()), picture, *fit, widget.looks.tint);
            }
            None => {}
        }
        if inner.clip.is_none_or(|clip| clip.size.min_element() > 0.0) {
            widget.children.iter().for_each(|&child| self.paint_tree(child, inner, brush));
        }
        for (thumb, _) in (0..2).filter_map(|axis| widget.thumb(axis)) {
            let thumb = brush.snap(own.rect(thumb));
            brush.rounded(own, thumb, thumb.size.min_element() / 2.0, widget.looks.bar.color, None);
        }
        brush.band(own, area, widget.looks.radius * own.scale, widget.looks.ring);
    }
}
