//! Drawing a tree's boxes and lines.

use egui::{Align2, Color32, Pos2, Rect, Stroke, StrokeKind, pos2, vec2};
use serde_json::Value as Json;

use super::document::Document;
use super::layout::{BOX, GAP};
use super::live::Live;
use super::palette::{Palette, naming_key, short};
use super::tree::{Content, Id, TOP};
use crate::canvas::{self, ACTIVE, Canvas, FAINT, LINE, TEXT};

pub(super) const FAULT: Color32 = Color32::from_rgb(0xff, 0x8a, 0x8a);
const FAULTY_BOX: Color32 = Color32::from_rgb(0x55, 0x20, 0x28);
const GUARD_BOX: Color32 = Color32::from_rgb(0x3a, 0x30, 0x2a);

/// What a node is called, and a line about its other keys.
pub(super) fn caption(content: &Content) -> (String, String) {
    let key = naming_key(&content.kind);
    let name = key.and_then(|key| content.text(key)).map_or(content.kind.as_str(), short);
    let label = content.text("label").filter(|label| !label.is_empty());
    let mut parts = Vec::from_iter(label.map(|_| name.to_owned()));
    parts.extend((content.kind == "subtree").then(|| "subtree".into()));
    let params = content.fields.get("params").and_then(Json::as_object).into_iter().flatten();
    let own =
        content.fields.iter().filter(|(name, _)| !["label", "params", key.unwrap_or("")].contains(&name.as_str()));
    parts.extend(own.chain(params).map(|(name, value)| match value {
        Json::Bool(true) => name.clone(),
        Json::String(text) if name == "event" => text.clone(),
        Json::String(text) => format!("{name} {text}"),
        _ if name == "seconds" => format!("{value} s"),
        _ => format!("{name} {value}"),
    }));
    parts.extend(content.weight.map(|weight| format!("weight {weight}")));
    parts.extend(content.code.as_deref().map(|code| code.strip_prefix("scripts/").unwrap_or(code).into()));
    (label.unwrap_or(name).into(), parts.join(", "))
}

pub(super) struct Picture<'a> {
    pub canvas: &'a Canvas,
    pub document: &'a Document,
    pub palette: &'a Palette,
    pub live: &'a Live,
}

impl Picture<'_> {
    /// A node's box on the screen.
    pub fn rect(&self, id: Id) -> Rect {
        self.canvas.rect(self.document.layout.boxes[&id])
    }

    /// The lines to children, with those to running ones on top, and from guards to what they guard.
    pub fn lines(&self) {
        let (tree, zoom, mut running) = (&self.document.tree, self.canvas.zoom, Vec::new());
        for &id in self.document.layout.boxes.keys() {
            let Some(parent) = tree[id].parent else { continue };
            let (from, to) = (self.rect(parent), self.rect(id));
            if !from.union(to).intersects(self.canvas.response.rect) {
                continue;
            }
            if tree.is_guard(id) {
                let stroke = Stroke::new(3.0 * zoom, self.palette.color(&tree[id].content));
                self.canvas.painter.vline(from.left() + 1.5 * zoom, to.center().y..=from.center().y, stroke);
                continue;
            }
            let (from, to) = (from.right_center(), to.left_center());
            let x = from.x + GAP.x / 2.0 * zoom;
            let mut points = vec![from, pos2(x, from.y), pos2(x, to.y), to];
            points.dedup();
            if self.live.statuses.get(&id).is_some_and(|status| status.is_running()) {
                running.push(points);
            } else {
                self.canvas.painter.line(points, Stroke::new(1.5, LINE));
            }
        }
        for points in running {
            self.canvas.painter.line(points, Stroke::new(2.5, ACTIVE));
        }
    }

    /// Gives all that the box says, for a screen reader.
    pub fn node(&self, id: Id, problem: Option<&str>) -> String {
        let Self { canvas, document: Document { tree, selected, .. }, .. } = self;
        let (rect, zoom, painter, content) = (self.rect(id), canvas.zoom, &canvas.painter, &tree[id].content);
        let at = |x: f32, y: f32| -> Pos2 { rect.min + vec2(x, y) * zoom };
        let (mut title, details) = caption(content);
        let mut fill = canvas::BOX;
        if tree.is_guard(id) {
            (title, fill) = (format!("if {title}"), GUARD_BOX);
        }
        painter.rect_filled(rect, 3.0 * zoom, if problem.is_some() { FAULTY_BOX } else { fill });
        if id == *selected {
            painter.rect_stroke(rect, 3.0 * zoom, Stroke::new(2.0, TEXT), StrokeKind::Outside);
        }
        if id == TOP {
            canvas.text(rect.center(), Align2::CENTER_CENTER, &title, 13.0, BOX.x, TEXT);
            return title;
        }
        painter.rect_filled(rect.with_max_x(rect.left() + 3.0 * zoom), 0.0, self.palette.color(content));
        let (status, mut width) = (self.live.statuses.get(&id), BOX.x - 16.0);
        let below = problem.unwrap_or(&details);
        canvas.text(at(9.0, 26.0), Align2::LEFT_CENTER, below, 11.0, width, problem.map_or(FAINT, |_| FAULT));
        let y = if below.is_empty() { BOX.y / 2.0 } else { 11.0 };
        if let Some(status) = status {
            let stroke = Stroke::new(if status.is_running() { 2.0 } else { 1.0 }, status.color());
            painter.rect_stroke(rect, 3.0 * zoom, stroke, StrokeKind::Inside);
            let word = canvas.text(at(BOX.x - 8.0, y), Align2::RIGHT_CENTER, &status.word, 10.0, width, status.color());
            width -= word.width() / zoom + 2.0;
        }
        canvas.text(at(9.0, y), Align2::LEFT_CENTER, &title, 13.0, width, TEXT);
        status.map_or(title.clone(), |status| format!("{title}: {}", status.word))
    }
}
