//! Drawing a machine's states and transitions.

use std::collections::BTreeSet;

use egui::{Align2, Color32, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::Agent;
use super::chart::{BOX, Chart, State};
use crate::canvas::{self, ACTIVE, Canvas, FAINT, LINE, TEXT};
use crate::trees::short;

const OUTER_BOX: Color32 = Color32::from_rgba_premultiplied(10, 11, 14, 14);

pub(super) fn show(canvas: &Canvas, ui: &Ui, chart: &Chart, agent: Option<&Agent>) {
    let listed = chart.states.values().flat_map(|state| state.to.iter().flatten().map(|to| (&*state.name, &**to)));
    let mut arrows: BTreeSet<_> = listed.collect();
    let moves = agent.iter().flat_map(|agent| &agent.moves);
    // A transition that no list has, such as one from a state without `to`, is drawn once it has been made.
    let made: Vec<_> = moves.map(|step| arrow_for(chart, &arrows, &step.from, &step.to)).collect();
    arrows.extend(&made);
    for &(from, to) in &arrows {
        arrow(canvas, chart, from, to, Stroke::new(1.5, LINE));
    }
    if let Some(&(from, to)) = made.first() {
        arrow(canvas, chart, from, to, Stroke::new(2.5, ACTIVE));
    }
    let outers: BTreeSet<_> = chart.states.values().filter_map(|state| state.outer.as_ref()).collect();
    for (name, rect) in &chart.boxes {
        let (rect, area) = (canvas.rect(*rect), canvas.response.rect);
        if rect.intersects(area) {
            let agent = agent.filter(|agent| agent.active.contains(name));
            state(canvas, rect, &chart.states[name], outers.contains(name), agent);
            let words = format!("state {name}{}", if agent.is_some() { ": active" } else { "" });
            let response = ui.interact(rect.intersect(area), ui.id().with(name), Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, &words));
        }
    }
}

/// The listed transition that a move between two innermost states went by, or else the move itself.
fn arrow_for<'a>(chart: &'a Chart, listed: &BTreeSet<(&str, &str)>, from: &'a str, to: &'a str) -> (&'a str, &'a str) {
    let mut pairs = chart.ancestry(from).flat_map(|from| chart.ancestry(to).map(|to| (&*from.name, &*to.name)));
    pairs.find(|pair| listed.contains(pair)).unwrap_or((from, to))
}

/// `agent` is in it.
fn state(canvas: &Canvas, rect: Rect, state: &State, is_outer: bool, agent: Option<&Agent>) {
    let (painter, zoom) = (&canvas.painter, canvas.zoom);
    let stroke = if agent.is_some() { Stroke::new(2.0, ACTIVE) } else { Stroke::new(1.0, LINE) };
    painter.rect(rect, 6.0 * zoom, if is_outer { OUTER_BOX } else { canvas::BOX }, stroke, StrokeKind::Inside);
    if state.is_initial {
        painter.circle_filled(rect.min + Vec2::splat(9.0 * zoom), 3.0 * zoom, TEXT);
    }
    let notes = [
        agent.filter(|_| !is_outer).map(|agent| format!("{:.1} s", agent.seconds)),
        state.tree.as_deref().map(|tree| format!("tree {}", short(tree))),
        state.is_guarded.then(|| "guarded".into()),
    ];
    let notes = notes.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let (at, width) = (|y: f32| rect.center_top() + vec2(0.0, y * zoom), rect.width() / zoom - 12.0);
    let y = if notes.is_empty() { BOX.y / 2.0 } else { 13.0 };
    canvas.text(at(y), Align2::CENTER_CENTER, &state.name, 14.0, width - 16.0, agent.map_or(TEXT, |_| ACTIVE));
    canvas.text(at(29.0), Align2::CENTER_CENTER, &notes, 11.0, width, FAINT);
}

fn arrow(canvas: &Canvas, chart: &Chart, from: &str, to: &str, stroke: Stroke) {
    let Some((&from, &to)) = chart.boxes.get(from).zip(chart.boxes.get(to)) else { return };
    let points = if from == to {
        let corner = from.right_top();
        [(-24.0, 0.0), (-24.0, -12.0), (-10.0, -12.0), (-10.0, 0.0)].map(|(x, y)| corner + vec2(x, y)).to_vec()
    } else if from.contains_rect(to) {
        vec![Pos2::new(from.left(), to.center().y), to.left_center()]
    } else if to.contains_rect(from) {
        vec![from.right_center(), Pos2::new(to.right(), from.center().y)]
    } else {
        // Each keeps to its own side, so that the way back is another line.
        let along = (to.center() - from.center()).normalized();
        let aside = along.rot90() * 5.0;
        vec![way_out(from, aside, along), way_out(to, aside, -along)]
    };
    let points: Vec<_> = points.into_iter().map(|point| canvas.point(point)).collect();
    let [.., last, tip] = points[..] else { return };
    let back = (last - tip).normalized() * 9.0 * canvas.zoom;
    let head = vec![tip, tip + back + back.rot90() * 0.45, tip + back - back.rot90() * 0.45];
    canvas.painter.line(points, stroke);
    canvas.painter.add(Shape::convex_polygon(head, stroke.color, Stroke::NONE));
}

/// Where a ray that starts `aside` from a box's middle leaves it.
fn way_out(rect: Rect, aside: Vec2, direction: Vec2) -> Pos2 {
    let room = rect.size() / 2.0 - aside * vec2(direction.x.signum(), direction.y.signum());
    rect.center() + aside + direction * (room / direction.abs()).min_elem()
}
