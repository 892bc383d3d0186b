//! The selected node's fields and commands, and the list of problems.

use egui::{Button, ComboBox, DragValue, Grid, Label, RichText, Sense, Ui};
use serde_json::Value as Json;

use super::document::{Document, Problem};
use super::fields::{self, field};
use super::palette::{Field, Palette, naming_key};
use super::picture::{FAULT, caption};
use super::tree::{Content, Place, TOP};

/// More are only counted. Each is on its node too.
const MAX_LISTED: usize = 20;

/// What can be done to the selected node.
#[derive(Clone, Copy)]
pub(super) enum Command {
    Up,
    Down,
    Duplicate,
    Disconnect,
    Unwrap,
    Delete,
}

const COMMANDS: [(Command, &str, &str); 6] = [
    (Command::Up, "Up", "Run it earlier (Alt+Up)"),
    (Command::Down, "Down", "Run it later (Alt+Down)"),
    (Command::Duplicate, "Duplicate", "Copy it with all under it (Ctrl+D)"),
    (Command::Disconnect, "Disconnect", "Put it beside the tree"),
    (Command::Unwrap, "Unwrap", "Delete it, and give its place to its only child"),
    (Command::Delete, "Delete", "Delete it with all under it (Delete)"),
];

impl Command {
    fn applies(self, document: &Document) -> bool {
        let (tree, id) = (&document.tree, document.selected);
        id != TOP
            && match self {
                Self::Up => tree.sibling(id, -1).is_some(),
                Self::Down => tree.sibling(id, 1).is_some(),
                Self::Disconnect => tree[id].parent.is_some(),
                Self::Unwrap => tree[id].children.len() == 1,
                Self::Duplicate | Self::Delete => true,
            }
    }

    pub fn run(self, document: &mut Document, palette: &Palette) {
        if !self.applies(document) {
            return;
        }
        let id = document.selected;
        let selected = document.edit(|tree| {
            let (parent, mut selected) = (tree[id].parent, id);
            match self {
                Self::Up => tree.put(id, tree.sibling(id, -1).map_or(Place::Loose, Place::Before)),
                Self::Down => tree.put(id, tree.sibling(id, 1).map_or(Place::Loose, Place::After)),
                Self::Disconnect => tree.put(id, Place::Loose),
                Self::Duplicate => {
                    selected = tree.duplicate(id);
                    let has_room =
                        parent.is_some_and(|parent| tree[parent].children.len() < palette.room(tree, parent));
                    if has_room && !tree.is_guard(id) {
                        tree.put(selected, Place::After(id));
                        tree.set(selected, tree[id].content.clone());
                    }
                }
                Self::Unwrap => {
                    selected = tree[id].children[0];
                    tree.unwrap(id);
                }
                Self::Delete => {
                    selected = parent.unwrap_or(TOP);
                    tree.remove(id);
                }
            }
            selected
        });
        document.select(selected);
    }
}

pub(super) fn show(ui: &mut Ui, document: &mut Document, palette: &Palette) {
    let id = document.selected;
    let mut content = document.tree[id].content.clone();
    ui.add_enabled_ui(document.is_file, |ui| {
        ui.push_id((&document.name, id), |ui| keys(ui, &mut content, document, palette));
        if document.is_file && content != document.tree[id].content {
            document.edit_fields(id, |tree| tree.set(id, content));
        }
    });
    if document.is_file && id != TOP {
        ui.horizontal_wrapped(|ui| commands(ui, document, palette));
    }
    if !document.problems.is_empty() {
        ui.separator();
        problems(ui, document);
    }
}

fn keys(ui: &mut Ui, content: &mut Content, document: &Document, palette: &Palette) {
    let (tree, id) = (&document.tree, document.selected);
    if id == TOP {
        ui.strong("The tree");
        let interval = Field { min: Some(0.001), ..field("interval", "number") };
        Grid::new("keys").show(ui, |ui| fields::show(ui, &[interval], &mut content.fields, &[]));
        ui.weak("Seconds between an agent's ticks. Without it, every frame.");
        return;
    }
    let entry = palette.entry(content);
    let title = entry.map_or(content.kind.as_str(), |entry| entry.title()).to_owned();
    ComboBox::from_id_salt("kind").width(ui.available_width()).truncate().selected_text(title).show_ui(ui, |ui| {
        for other in palette.entries.iter().filter(|other| other.room >= tree[id].children.len()) {
            if ui.selectable_label(Some(other) == entry, other.title()).clicked() && Some(other) != entry {
                *content = other.content(content);
            }
        }
    });
    let entry = palette.entry(content);
    entry.map(|entry| &entry.help).into_iter().chain(&content.code).for_each(|words| _ = ui.weak(words));
    let declared = entry.map_or(&[][..], |entry| &entry.fields);
    let mut own = vec![field("label", "string")];
    own.extend(naming_key(&content.kind).map(|key| Field { initial: Some("".into()), ..field(key, "string") }));
    Grid::new("keys").show(ui, |ui| {
        if content.kind == "leaf" && content.fields.get("params").is_none_or(Json::is_object) {
            fields::show(ui, &own, &mut content.fields, &["params"]);
            let mut params = content.fields.get("params").and_then(Json::as_object).cloned().unwrap_or_default();
            fields::show(ui, declared, &mut params, &[]);
            match params.is_empty() {
                true => content.fields.remove("params"),
                false => content.fields.insert("params".into(), params.into()),
            };
        } else {
            own.extend_from_slice(declared);
            fields::show(ui, &own, &mut content.fields, &[]);
        }
        if !tree.is_guard(id) && tree[id].parent.is_some_and(|parent| tree[parent].content.kind == "random_selector") {
            let (label, mut weight) = (ui.label("weight"), content.weight.unwrap_or(1.0));
            let drag = DragValue::new(&mut weight).speed(0.02).range(0.0..=f64::MAX).clamp_existing_to_range(false);
            if ui.add(drag.custom_formatter(|number, _| number.to_string())).labelled_by(label.id).changed() {
                content.weight = Some(weight);
            }
            ui.end_row();
        }
    });
}

fn commands(ui: &mut Ui, document: &mut Document, palette: &Palette) {
    for (command, name, help) in COMMANDS {
        if ui.add_enabled(command.applies(document), Button::new(name)).on_hover_text(help).clicked() {
            command.run(document, palette);
        }
    }
    ui.menu_button("Add guard", |ui| {
        egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            let mut tests: Vec<_> = palette.entries.iter().filter(|entry| entry.is_test).collect();
            tests.sort_by_key(|entry| entry.name.is_none());
            for entry in tests {
                if ui.button(format!("if {}", entry.title())).clicked() {
                    let place = Place::Guard(document.selected);
                    let guard = document.edit(|tree| tree.add(entry.content(&Content::default()), place));
                    document.select(guard);
                }
            }
        });
    });
}

fn problems(ui: &mut Ui, document: &mut Document) {
    ui.strong(format!("Problems ({})", document.problems.len()));
    let (mut chosen, is_selected) = (None, |problem: &&Problem| problem.id == document.selected);
    let others = document.problems.iter().filter(|problem| !is_selected(problem));
    for problem in document.problems.iter().filter(is_selected).chain(others).take(MAX_LISTED) {
        let words = format!("{}: {}", caption(&document.tree[problem.id].content).0, problem.message);
        if ui.add(Label::new(RichText::new(words).color(FAULT)).selectable(false).sense(Sense::click())).clicked() {
            chosen = Some(problem.id);
        }
    }
    chosen.into_iter().for_each(|id| document.select(id));
}
