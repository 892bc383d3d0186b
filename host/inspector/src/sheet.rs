//! An outline of names and values, which the Scene and Managers views share. `std-lua/inspector/objects/sheet.lua`
//! makes its rows.

use std::collections::BTreeSet;

use egui::collapsing_header::paint_default_icon;
use egui::{Align, Label, Layout, Rect, RichText, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, vec2};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::editors::{Edit, Editor};
use crate::{Link, View, ask, or_show_error};

/// In points.
pub const INDENT: f32 = 14.0;
const WIDEST_NAME: f32 = 190.0;

#[derive(Deserialize)]
pub struct Row {
    name: String,
    key: String,
    depth: u16,
    doc: Option<String>,
    editor: Option<Editor>,
    /// What an edit assigns to.
    place: Option<String>,
    is_optional: Option<bool>,
    /// Absent if it has nothing under it.
    is_open: Option<bool>,
}

#[derive(Default)]
pub struct Sheet {
    /// The keys of the rows that have been opened or closed by hand.
    flipped: BTreeSet<String>,
    /// Why the last edit failed.
    refusal: Option<String>,
}

/// The triangle before a row that opens, or else a gap. Tells whether it was clicked.
pub fn fold_button(ui: &mut Ui, name: &str, is_open: Option<bool>) -> bool {
    let sense = if is_open.is_some() { Sense::CLICK } else { Sense::hover() };
    let (_, response) = ui.allocate_exact_size(vec2(INDENT, INDENT), sense);
    if let Some(is_open) = is_open {
        let verb = if is_open { "Close" } else { "Open" };
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("{verb} {name}")));
        paint_default_icon(ui, if is_open { 1.0 } else { 0.0 }, &response);
    }
    response.clicked()
}

/// The next row of a list, whose widgets keep their ids wherever it moves to.
pub fn row_ui(ui: &mut Ui, key: egui::Id) -> Ui {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ui.spacing().interact_size.y));
    let mut row = ui.new_child(UiBuilder::new().id(key).max_rect(rect).layout(Layout::left_to_right(Align::Center)));
    row.spacing_mut().item_spacing.x = 4.0;
    row
}

impl Sheet {
    /// The arguments of the request for its rows.
    pub fn arguments(&self) -> Json {
        json!({ "flipped": self.flipped })
    }

    pub fn forget_refusal(&mut self) {
        self.refusal = None;
    }

    /// Fills `ui`, and makes the edits. `subject` tells what the rows are of. Gives a node whose link was followed.
    pub fn show(&mut self, ui: &mut Ui, game: &mut dyn Link, subject: u64, mut rows: Vec<Row>) -> Option<u64> {
        if let Some(refusal) = &self.refusal {
            let label = Label::new(RichText::new(refusal).color(ui.visuals().error_fg_color)).sense(Sense::CLICK);
            if ui.add(label).clicked() {
                self.refusal = None;
            }
        }
        let (height, base, mut visited) = (ui.spacing().interact_size.y, ui.id().with(subject), None);
        ScrollArea::vertical().id_salt("sheet").auto_shrink(false).show_rows(ui, height, rows.len(), |ui, shown| {
            for mut row in rows.drain(shown) {
                let place = row.place.take();
                let arguments = match self.show_row(&mut row_ui(ui, base.with(&row.key)), row) {
                    Some(Edit::Value(value)) => json!({ "place": place, "value": value }),
                    Some(Edit::Code(code)) => json!({ "place": place, "code": code }),
                    Some(Edit::Visit(node)) => {
                        visited = Some(node);
                        continue;
                    }
                    None => continue,
                };
                self.refusal = game.ask("fields.set", arguments).err();
            }
        });
        visited
    }

    fn show_row(&mut self, ui: &mut Ui, row: Row) -> Option<Edit> {
        let whole = ui.max_rect();
        let values_start = whole.left() + (whole.width() * 0.4).min(WIDEST_NAME);
        ui.add_space(INDENT * f32::from(row.depth));
        let is_flipped = fold_button(ui, &row.name, row.is_open);
        let room =
            Rect::from_x_y_ranges(ui.cursor().left()..=values_start.max(ui.cursor().left() + 60.0), whole.y_range());
        let name = if row.depth == 0 { RichText::new(&row.name).strong() } else { RichText::new(&row.name) };
        let name = Label::new(name).truncate().selectable(false).sense(Sense::CLICK);
        let mut label = ui.new_child(UiBuilder::new().id_salt("name").max_rect(room)).add(name);
        ui.advance_cursor_after_rect(room);
        if let Some(doc) = row.doc.filter(|doc| !doc.is_empty()) {
            label = label.on_hover_text(doc);
        }
        if (is_flipped || label.clicked() && row.is_open.is_some()) && !self.flipped.remove(&row.key) {
            self.flipped.insert(row.key);
        }
        let mut edit = row.editor?.show(ui, label.id);
        if row.is_optional == Some(true) {
            label.context_menu(|ui| {
                if ui.button("Set to nil").clicked() {
                    edit = Some(Edit::Value(Json::Null));
                }
            });
        }
        edit
    }
}

/// The managers in running order, with their fields and what they own.
#[derive(Default)]
pub struct Managers(Sheet);

impl View for Managers {
    fn title(&self) -> &'static str {
        "Managers"
    }

    fn show(&mut self, ui: &mut Ui, game: &mut dyn Link) {
        let Some(rows) = or_show_error(ui, ask(game, "managers.sheet", self.0.arguments())) else { return };
        if let Some(node) = self.0.show(ui, game, 0, rows) {
            crate::scene::visit(ui, node);
        }
    }

    fn forget(&mut self, _game: &mut dyn Link) {
        self.0.forget_refusal();
    }
}
