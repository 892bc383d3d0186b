//! Where widgets are on the screen, once offsets, scales, scrolling and clipping count.

use glam::DVec2;
use neap_core::visual::Rect;

use super::layout::corners;
use super::{Outcome, Surroundings, Widget, WidgetId, Widgets};

/// In screen units: the room between a bar and the edges of its view, and the shortest thumb.
const BAR_MARGIN: f64 = 3.0;
const SHORTEST_THUMB: f64 = 24.0;

/// How the units of a widget's box lie on the screen.
#[derive(Debug, Clone, Copy)]
pub struct Space {
    pub origin: DVec2,
    pub scale: f64,
    pub alpha: f64,
    pub clip: Option<Rect>,
}

pub fn overlap(a: Rect, b: Rect) -> Rect {
    let origin = a.origin.max(b.origin);
    Rect { origin, size: ((a.origin + a.size).min(b.origin + b.size) - origin).max(DVec2::ZERO) }
}

impl Space {
    pub const SCREEN: Space = Space { origin: DVec2::ZERO, scale: 1.0, alpha: 1.0, clip: None };

    pub fn rect(&self, local: Rect) -> Rect {
        Rect { origin: self.origin + local.origin * self.scale, size: local.size * self.scale }
    }
}

impl Widget {
    /// Its own space, from that in which its parent has its children.
    pub(super) fn space(&self, around: Space) -> Space {
        let corner = self.position + self.looks.offset + self.size * (1.0 - self.looks.scale) / 2.0;
        let (scale, alpha) = (around.scale * self.looks.scale, around.alpha * self.looks.opacity.min(1.0));
        Space { origin: around.origin + corner * around.scale, scale, alpha, ..around }
    }

    pub(super) fn bounds(&self) -> Rect {
        Rect { origin: DVec2::ZERO, size: self.size }
    }

    /// Its box without the padding.
    pub(super) fn inside(&self) -> Rect {
        let [start, end] = corners(self.shape.padding).map(|sides| sides.max(DVec2::ZERO));
        Rect { origin: start, size: (self.size - start - end).max(DVec2::ZERO) }
    }

    fn scroll(&self) -> DVec2 {
        self.looks.scroll.min(self.most_scroll)
    }

    /// The space of what is in it, from its own.
    pub(super) fn inner_space(&self, own: Space) -> Space {
        let cut = self.shape.cuts_off().then(|| own.rect(self.bounds()));
        let clip = cut.map(|cut| own.clip.map_or(cut, |clip| overlap(clip, cut))).or(own.clip);
        Space { origin: own.origin - self.scroll() * own.scale, clip, ..own }
    }

    /// The thumb of the bar that scrolls along `axis`, and how far it can travel.
    pub(super) fn thumb(&self, axis: usize) -> Option<(Rect, f64)> {
        let (across, width, most) = (1 - axis, self.looks.bar.width, self.most_scroll);
        let track = self.size[axis] - 2.0 * BAR_MARGIN - if most[across] > 0.0 { width } else { 0.0 };
        if most[axis] <= 0.0 || width <= 0.0 || track <= 0.0 {
            return None;
        }
        let length = (track * self.size[axis] / (self.size[axis] + most[axis])).max(SHORTEST_THUMB.min(track / 2.0));
        let mut thumb = Rect { origin: self.size - BAR_MARGIN - width, size: DVec2::splat(width) };
        thumb.origin[axis] = BAR_MARGIN + (track - length) * self.scroll()[axis] / most[axis];
        thumb.size[axis] = length;
        Some((thumb, track - length))
    }
}

impl Widgets {
    fn space_of(&self, id: WidgetId) -> Space {
        let widget = self.at(id);
        widget.space(widget.parent.map_or(Space::SCREEN, |parent| self.at(parent).inner_space(self.space_of(parent))))
    }

    /// Where a widget is drawn.
    pub fn rect(&mut self, id: WidgetId, with: &mut Surroundings) -> Outcome<Rect> {
        self.settle(id, with)?;
        Ok(self.space_of(id).rect(self.at(id).bounds()))
    }

    /// A widget's size, whatever its scale.
    pub fn size(&mut self, id: WidgetId, with: &mut Surroundings) -> Outcome<DVec2> {
        self.settle(id, with)?;
        Ok(self.at(id).size)
    }

    /// How far a widget is scrolled, and how far it can be.
    pub fn scroll(&mut self, id: WidgetId, with: &mut Surroundings) -> Outcome<[DVec2; 2]> {
        self.settle(id, with)?;
        Ok([self.at(id).scroll(), self.at(id).most_scroll])
    }

    /// Where the thumb of a widget's bar for `axis` is drawn, and how far it can travel; nothing if it has none.
    pub fn thumb(&mut self, id: WidgetId, axis: usize, with: &mut Surroundings) -> Outcome<Option<(Rect, f64)>> {
        self.settle(id, with)?;
        let space = self.space_of(id);
        Ok(self.at(id).thumb(axis.min(1)).map(|(thumb, travel)| (space.rect(thumb), travel * space.scale)))
    }

    /// Finds the widgets of a tree that show at a point, and gives their number. See [`hit`](Self::hit).
    pub fn find_hits(&mut self, top: WidgetId, point: DVec2, with: &mut Surroundings) -> Outcome<usize> {
        self.settle(top, with)?;
        let mut hits = std::mem::take(&mut self.hits);
        hits.clear();
        self.collect_hits(top, Space::SCREEN, point, &mut hits);
        self.hits = hits;
        Ok(self.hits.len())
    }

    /// One of the widgets that were found last, counted from the topmost.
    pub fn hit(&self, index: usize) -> Option<WidgetId> {
        self.hits.get(index).copied()
    }

    fn collect_hits(&self, id: WidgetId, around: Space, point: DVec2, hits: &mut Vec<WidgetId>) {
        let widget = self.at(id);
        if widget.shape.is_hidden {
            return;
        }
        let own = widget.space(around);
        let inner = widget.inner_space(own);
        let is_on_thumb =
            (0..2).filter_map(|axis| widget.thumb(axis)).any(|(thumb, _)| own.rect(thumb).contains(point));
        if inner.clip.is_none_or(|clip| clip.contains(point)) && !is_on_thumb {
            widget.children.iter().rev().for_each(|&child| self.collect_hits(child, inner, point, hits));
        }
        if !widget.is_screen && own.rect(widget.bounds()).contains(point) {
            hits.push(id);
        }
    }
}
