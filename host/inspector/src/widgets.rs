//! What is on screen and where, for tests and tools that click on it. It is read from egui's accessibility tree, which
//! `Context::enable_accesskit` turns on. A widget that is painted by hand is listed once it calls `widget_info`.

use std::path::Path;

use serde::{Deserialize, Serialize};

/// One widget.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Widget {
    /// What it says. A field has the text of its `labelled_by` and a colon, or else its hint.
    pub name: String,
    /// The text or number in a field, or whether a box is ticked.
    pub value: String,
    /// Left, top, right and bottom in physical pixels. A transformed layer's widgets are listed untransformed.
    pub place: [f32; 4],
}

impl Widget {
    /// In physical pixels.
    pub fn middle(&self) -> [f32; 2] {
        let [left, top, right, bottom] = self.place;
        [(left + right) / 2.0, (top + bottom) / 2.0]
    }
}

/// The widgets of a frame that have a name or a value, from the top.
pub fn list(output: &egui::FullOutput) -> Vec<Widget> {
    use egui::accesskit::{Node, NodeId, Role, Toggled};
    let nodes = output.platform_output.accesskit_update.as_ref().map_or(&[][..], |tree| &tree.nodes);
    let text_of = |id: &NodeId| {
        let (_, label) = nodes.iter().find(|(other, _)| other == id)?;
        Some(format!("{}:", label.value().or(label.label())?))
    };
    let describe = |node: &Node| {
        let bounds = node.bounds().filter(|_| node.role() != Role::TextRun)?;
        let own = if node.role() == Role::Label { node.value() } else { node.label().or(node.placeholder()) };
        let name = node.labelled_by().first().and_then(text_of).or(own.map(String::from)).unwrap_or_default();
        let value = (node.value().filter(|_| node.role() != Role::Label).map(String::from))
            .or(node.toggled().map(|toggled| (toggled == Toggled::True).to_string()))
            .unwrap_or_default();
        let place = [bounds.x0, bounds.y0, bounds.x1, bounds.y1].map(|side| side as f32 * output.pixels_per_point);
        (!name.is_empty() || !value.is_empty()).then_some(Widget { name, value, place })
    };
    let mut widgets: Vec<_> = nodes.iter().filter_map(|(_, node)| describe(node)).collect();
    widgets.sort_by(|a, b| a.place[1].total_cmp(&b.place[1]).then(a.place[0].total_cmp(&b.place[0])));
    widgets
}

/// Writes `[frame, widgets]` as JSON. A reader never finds half of it.
pub fn save(path: &Path, frame: u64, output: &egui::FullOutput) {
    let (text, draft) = (serde_json::json!([frame, list(output)]).to_string(), path.with_extension("draft"));
    // The next frame tries again, and whoever asked for the file sees that it is missing.
    let _ = std::fs::write(&draft, text).and_then(|()| std::fs::rename(draft, path));
}
