//! The kinds of node that can be added, and the list that offers them.

use egui::{Align, Button, CollapsingHeader, Color32, Layout, ScrollArea, Sense, TextEdit, Ui};
use serde::Deserialize;
use serde_json::{Map, Value as Json};

use super::dropping::Dragged;
use super::tree::{Content, Id, TOP, Tree};

const GROUPS: [(&str, Color32); 7] = [
    ("Composites", Color32::from_rgb(0x5b, 0x9c, 0xf5)),
    ("Actions", Color32::from_rgb(0x3f, 0xc1, 0xb0)),
    ("Conditions", Color32::from_rgb(0xf0, 0x96, 0x5a)),
    ("Leaves", Color32::from_rgb(0x3f, 0xc1, 0xb0)),
    ("Decorators", Color32::from_rgb(0xb1, 0x84, 0xf0)),
    ("Logic", Color32::from_rgb(0xf0, 0x96, 0x5a)),
    ("Subtrees", Color32::from_rgb(0xe8, 0x7c, 0xb8)),
];

/// A key of a node, or a parameter of a leaf. `std-lua/inspector/brains/palette.lua` explains each part.
#[derive(Clone, Default, PartialEq, Deserialize)]
pub(super) struct Field {
    pub name: String,
    pub types: Vec<String>,
    pub initial: Option<Json>,
    pub default: Option<Json>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    #[serde(default)]
    pub choices: Vec<String>,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
pub(super) struct Entry {
    pub group: String,
    pub kind: String,
    /// Of a registered leaf, or a subtree.
    pub name: Option<String>,
    pub help: String,
    /// How many children it takes.
    pub room: usize,
    /// Whether it can be a guard.
    #[serde(default)]
    pub is_test: bool,
    /// A leaf's are its parameters.
    pub fields: Vec<Field>,
}

/// The key that says which leaf or tree a node of this kind is.
pub(super) fn naming_key(kind: &str) -> Option<&'static str> {
    match kind {
        "leaf" => Some("name"),
        "subtree" => Some("tree"),
        _ => None,
    }
}

/// A tree's name without the folder and the ending that files have.
pub(crate) fn short(name: &str) -> &str {
    name.strip_suffix(".tree.json").map_or(name, |stem| stem.rsplit('/').next().unwrap_or(stem))
}

impl Entry {
    pub fn subtree(name: &str) -> Self {
        let help = format!("Runs {name} in this place, on the same blackboard.");
        Self { group: "Subtrees".into(), kind: "subtree".into(), name: Some(name.into()), help, ..Self::default() }
    }

    pub fn title(&self) -> &str {
        self.name.as_deref().map_or(&self.kind, short)
    }

    /// A node of this kind, which keeps what it can of `old`.
    pub fn content(&self, old: &Content) -> Content {
        let is_leaf = self.kind == "leaf";
        let kept = if is_leaf { old.fields.get("params").and_then(Json::as_object) } else { Some(&old.fields) };
        let value = |field: &Field| kept.and_then(|kept| kept.get(&field.name)).or(field.initial.as_ref()).cloned();
        let mut fields: Map<_, _> =
            self.fields.iter().filter_map(|field| Some((field.name.clone(), value(field)?))).collect();
        if is_leaf && !fields.is_empty() {
            fields = Map::from_iter([("params".into(), fields.into())]);
        }
        fields.extend(naming_key(&self.kind).zip(self.name.clone()).map(|(key, name)| (key.into(), name.into())));
        fields.extend(old.fields.get("label").map(|label| ("label".into(), label.clone())));
        Content { kind: self.kind.clone(), fields, weight: old.weight, code: None }
    }
}

#[derive(Default)]
pub(super) struct Palette {
    pub entries: Vec<Entry>,
    filter: String,
}

impl Palette {
    pub fn entry(&self, content: &Content) -> Option<&Entry> {
        let name = naming_key(&content.kind).and_then(|key| content.text(key));
        self.entries.iter().find(|entry| entry.kind == content.kind && entry.name.as_deref() == name)
    }

    /// How many children a node takes in all.
    pub fn room(&self, tree: &Tree, id: Id) -> usize {
        if id == TOP { 1 } else { self.entry(&tree[id].content).map_or(0, |entry| entry.room) }
    }

    pub fn color(&self, content: &Content) -> Color32 {
        let group = match content.kind.as_str() {
            "action" | "task" => "Actions",
            "condition" => "Conditions",
            _ => self.entry(content).map_or("", |entry| &entry.group),
        };
        GROUPS.iter().find(|(name, _)| *name == group).map_or(Color32::GRAY, |(_, color)| *color)
    }

    /// Gives a new node of the kind that was clicked. One that is dragged becomes egui's payload.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Content> {
        ui.add(TextEdit::singleline(&mut self.filter).hint_text("Find a node").desired_width(f32::INFINITY));
        let (filter, mut clicked) = (self.filter.to_lowercase(), None);
        ScrollArea::vertical().id_salt("palette").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (group, color) in GROUPS {
                let is_found = |entry: &&Entry| entry.group == group && entry.title().to_lowercase().contains(&filter);
                let entries: Vec<_> = self.entries.iter().filter(is_found).collect();
                if entries.is_empty() {
                    continue;
                }
                let header = CollapsingHeader::new(egui::RichText::new(group).color(color)).default_open(true);
                header.open((!filter.is_empty()).then_some(true)).show_unindented(ui, |ui| {
                    for entry in entries {
                        let button = Button::new(entry.title()).truncate().sense(Sense::click_and_drag());
                        let response =
                            ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| ui.add(button)).inner;
                        let content = || entry.content(&Content::default());
                        if response.drag_started() {
                            response.dnd_set_drag_payload(Dragged::New(content()));
                        }
                        if response.on_hover_text(&entry.help).clicked() {
                            clicked = Some(content());
                        }
                    }
                });
            }
        });
        clicked
    }
}
