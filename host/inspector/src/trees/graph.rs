//! The tree on its canvas, and what the pointer does to it.

use std::collections::BTreeMap;

use egui::{Align2, DragAndDrop, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::document::Document;
use super::dropping::{Dragged, Mover};
use super::layout::GAP;
use super::live::Live;
use super::palette::Palette;
use super::picture::{Picture, caption};
use super::tree::{Id, Place, TOP};
use crate::canvas::{FAINT, TEXT};

/// Smaller than this, a tree's words are hard to read.
const LEGIBLE_ZOOM: f32 = 0.7;
const PORT_RADIUS: f32 = 4.0;

/// Gives the name of a subtree that was double-clicked. `shows_all` lets the first view be as small as it must.
pub(super) fn show(
    ui: &mut Ui,
    document: &mut Document,
    palette: &Palette,
    live: &Live,
    shows_all: bool,
) -> Option<String> {
    let canvas = document.camera.show(ui, document.layout.bounds, if shows_all { 0.0 } else { LEGIBLE_ZOOM });
    if std::mem::take(&mut document.wants_reveal) {
        document.camera.reveal(&canvas, document.layout.boxes[&document.selected]);
    }
    let picture = Picture { canvas: &canvas, document, palette, live };
    let (tree, area) = (&document.tree, canvas.response.rect);
    let problems: BTreeMap<Id, &str> =
        document.problems.iter().map(|problem| (problem.id, &*problem.message)).collect();
    let (mut selected, mut opened) = (canvas.response.clicked().then_some(TOP), None);
    let pointer = ui.ctx().pointer_latest_pos().filter(|_| ui.rect_contains_pointer(area));
    let mut target = None;

    picture.lines();
    for &id in document.layout.boxes.keys().filter(|&&id| picture.rect(id).intersects(area)) {
        let (rect, problem) = (picture.rect(id), problems.get(&id).copied());
        let words = picture.node(id, problem);
        if pointer.is_some_and(|pointer| rect.expand(GAP.y / 2.0 * canvas.zoom).contains(pointer)) {
            target = Some(id);
        }
        let mut response = ui.interact(rect.intersect(area), ui.id().with(("node", id)), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, format!("node {words}")));
        if let Some(problem) = problem {
            response = response.on_hover_text(problem);
        }
        if response.clicked() || response.drag_started() {
            selected = Some(id);
        }
        if response.double_clicked() && tree[id].content.kind == "subtree" {
            opened = tree[id].content.text("tree").map(String::from);
        }
        if document.is_file && id != TOP {
            response.dnd_set_drag_payload(Dragged::Node(id));
        }
        if document.is_file && palette.room(tree, id) > 0 && area.contains(rect.right_center()) {
            let reach = Rect::from_center_size(rect.right_center(), Vec2::splat(4.0 * PORT_RADIUS * canvas.zoom));
            let port = ui.interact(reach, ui.id().with(("port", id)), Sense::drag());
            port.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, format!("port of {words}")));
            let (radius, color) = if port.hovered() { (1.5 * PORT_RADIUS, TEXT) } else { (PORT_RADIUS, FAINT) };
            canvas.painter.circle_filled(reach.center(), radius * canvas.zoom, color);
            port.on_hover_text("Drag to a node to make that a child").dnd_set_drag_payload(Dragged::Wire(id));
        }
    }
    if document.is_blank() {
        let at = picture.rect(TOP).right_center() + vec2(GAP.x, 0.0);
        canvas.text(at, Align2::LEFT_CENTER, "Click a node in the palette, or drag it here", 13.0, 400.0, FAINT);
    }

    // An undo during the drag may have taken the node away.
    let is_there = |dragged: &Dragged| !matches!(*dragged, Dragged::Node(id) | Dragged::Wire(id) if !tree.has(id));
    let dragged = DragAndDrop::payload::<Dragged>(ui.ctx()).filter(|dragged| is_there(dragged));
    let plan = dragged.as_deref().zip(pointer).and_then(|(dragged, pointer)| aim(&picture, dragged, target, pointer));
    document.selected = selected.unwrap_or(document.selected);
    if let Some((dragged, place)) = dragged.zip(plan).filter(|_| ui.input(|input| input.pointer.any_released())) {
        let id = document.edit(|tree| match (&*dragged, target) {
            (Dragged::New(content), _) => tree.add(content.clone(), place),
            (&Dragged::Node(id), _) | (Dragged::Wire(_), Some(id)) => {
                tree.put(id, place);
                id
            }
            (&Dragged::Wire(id), None) => id,
        });
        document.select(id);
    }
    opened
}

/// Shows what letting go at `pointer` would do, and gives where the node would be put.
fn aim(picture: &Picture, dragged: &Dragged, target: Option<Id>, pointer: Pos2) -> Option<Place> {
    let (tree, painter) = (&picture.document.tree, &picture.canvas.painter);
    let mover = |content, id| Mover::new(tree, picture.palette, content, id);
    let drop = |mover: Mover| match target {
        Some(target) => mover.dropped(target, picture.rect(target), pointer),
        None => Some(Place::Loose),
    };
    let (content, place) = match *dragged {
        Dragged::New(ref content) if target.is_none() && tree[TOP].children.is_empty() => {
            (content, Some(Place::Into(TOP)))
        }
        Dragged::New(ref content) => (content, drop(mover(content, None))),
        Dragged::Node(id) => (&tree[id].content, drop(mover(&tree[id].content, Some(id)))),
        Dragged::Wire(parent) => {
            painter.line_segment([picture.rect(parent).right_center(), pointer], Stroke::new(2.0, TEXT));
            let child = target?;
            (&tree[child].content, mover(&tree[child].content, Some(child)).under(parent))
        }
    };
    let (words, mark) = match place {
        Some(Place::Into(id)) => ("as a child", picture.rect(id)),
        Some(Place::Before(id)) => ("before", picture.rect(id).with_max_y(picture.rect(id).top())),
        Some(Place::After(id)) => ("after", picture.rect(id).with_min_y(picture.rect(id).bottom())),
        Some(Place::Guard(id)) => ("as a guard", picture.rect(id).with_max_x(picture.rect(id).left())),
        Some(Place::Around(id)) => ("as the parent", picture.rect(id).with_max_x(picture.rect(id).left())),
        Some(Place::Instead(id)) => ("in its place", picture.rect(id)),
        Some(Place::Loose) => ("not connected", Rect::from_pos(pointer)),
        None => ("not here", Rect::from_pos(pointer)),
    };
    painter.rect_stroke(mark.expand(2.0), 2.0, Stroke::new(2.0, TEXT), StrokeKind::Outside);
    let hint = painter.layout_no_wrap(format!("{}: {words}", caption(content).0), Default::default(), TEXT);
    let corner = pointer + vec2(14.0, 14.0);
    painter.rect_filled(
        Rect::from_min_size(corner, hint.size()).expand(4.0),
        3.0,
        egui::Color32::from_black_alpha(220),
    );
    painter.galley(corner, hint, TEXT);
    place
}
