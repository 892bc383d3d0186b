//! The scene tree, picking, and the selected node's fields.

use egui::{Area, Button, Color32, CursorIcon, Id, LayerId, Order, Panel, Pos2, RichText, ScrollArea, Sense};
use egui::{Label, Stroke, TextEdit, Ui};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::sheet::{self, INDENT, Sheet, fold_button, row_ui};
use crate::{Link, View, ask, game_area, or_show_error, shell};

const TITLE: &str = "Scene";
/// Deeper rows are not indented further, so that their names stay in sight.
const DEEPEST_INDENT: u16 = 12;

#[derive(Deserialize)]
struct Row {
    id: u64,
    depth: u16,
    name: String,
    traits: String,
    is_shown: bool,
    is_open: Option<bool>,
}

#[derive(Deserialize)]
struct Tree {
    rows: Vec<Row>,
    /// Of all rows, of which `rows` are some.
    total: usize,
    nodes: usize,
    selected_row: Option<usize>,
}

#[derive(Deserialize)]
struct Selected {
    id: u64,
    slot: u32,
    title: String,
    rows: Vec<sheet::Row>,
}

#[derive(Default)]
pub struct Scene {
    search: String,
    is_picking: bool,
    sheet: Sheet,
    /// As of the last frame.
    counts: (usize, usize),
    /// Of the selected node.
    slot: Option<u32>,
    address: Json,
    /// Whether the tree is to scroll to the selected node.
    is_selection_new: bool,
}

/// Turns from another view to this one, and selects a node.
pub fn visit(ui: &Ui, node: u64) {
    ui.data_mut(|data| data.insert_temp(Id::new("visited node"), node));
    shell::turn_to(ui, TITLE);
}

impl Scene {
    /// `which` has the node's `id`, `slot` or `address`.
    fn select(&mut self, game: &mut dyn Link, which: Json) -> Result<(), String> {
        self.address = game.ask("scene.select", which)?;
        self.is_selection_new = true;
        self.sheet.forget_refusal();
        Ok(())
    }

    /// Takes the clicks on the game. Another click goes on to the next node underneath.
    fn pick(&mut self, ui: &Ui, game: &mut dyn Link, area: egui::Rect) -> Result<(), String> {
        let cover = Area::new(Id::new("picking")).order(Order::Middle).fixed_pos(area.min).constrain(false);
        let response = cover.show(ui.ctx(), |ui| ui.allocate_exact_size(area.size(), Sense::CLICK).1).inner;
        let response = response.on_hover_cursor(CursorIcon::Crosshair);
        let Some(point) = response.interact_pointer_pos().filter(|_| response.clicked()) else { return Ok(()) };
        let pixel = point * ui.pixels_per_point();
        let slots: Vec<u32> = ask(game, "picking.at", json!({ "x": pixel.x, "y": pixel.y }))?;
        let next = slots.iter().skip_while(|&&slot| Some(slot) != self.slot).nth(1).or(slots.first());
        self.search.clear();
        self.select(game, json!({ "slot": next }))
    }

    fn show_tree(&mut self, ui: &mut Ui, game: &mut dyn Link) -> Result<(), String> {
        let mut fetch = |rows: std::ops::Range<usize>| {
            ask::<Tree>(game, "scene.tree", json!({ "first": rows.start, "count": rows.len(), "search": self.search }))
        };
        let (height, mut area) = (ui.spacing().interact_size.y, ScrollArea::vertical().id_salt("tree"));
        if std::mem::take(&mut self.is_selection_new) {
            let Tree { total, selected_row, .. } = fetch(0..0)?;
            self.counts.0 = total;
            if let Some(row) = selected_row {
                let top = row as f32 * (height + ui.spacing().item_spacing.y);
                area = area.vertical_scroll_offset((top - ui.available_height() / 2.0).max(0.0));
            }
        }
        let (mut clicked, mut folded) = (None, None);
        let shown = area.auto_shrink(false).show_rows(ui, height, self.counts.0, |ui, rows| {
            let tree = fetch(rows.clone())?;
            for (at, row) in rows.zip(&tree.rows) {
                let ui = &mut row_ui(ui, Id::new(("node", row.id)));
                ui.add_space(INDENT * f32::from(row.depth.min(DEEPEST_INDENT)));
                if fold_button(ui, &row.name, row.is_open) {
                    folded = Some(json!({ "id": row.id, "is_open": row.is_open == Some(false) }));
                }
                let name = if row.is_shown { RichText::new(&row.name) } else { RichText::new(&row.name).weak() };
                if ui.add(Button::selectable(tree.selected_row == Some(at), name).truncate()).clicked() {
                    clicked = Some(row.id);
                }
                ui.add(Label::new(RichText::new(&row.traits).weak()).truncate().selectable(false));
            }
            Ok::<_, String>((tree.total, tree.nodes))
        });
        self.counts = shown.inner?;
        if let Some(id) = clicked {
            self.select(game, json!({ "id": id }))?;
            self.is_selection_new = false;
        }
        folded.map_or(Ok(()), |arguments| game.ask("scene.unfold", arguments).map(drop))
    }

    fn show_selected(&mut self, ui: &mut Ui, game: &mut dyn Link) -> Result<(), String> {
        let selected: Option<Selected> = ask(game, "scene.sheet", self.sheet.arguments())?;
        self.slot = selected.as_ref().map(|selected| selected.slot);
        let Some(Selected { id, slot, title, rows }) = selected else {
            ui.weak(if self.address.is_null() { "No node is selected." } else { "The node has been destroyed." });
            return Ok(());
        };
        ui.add(Label::new(RichText::new(format!("Selected: {title}")).strong()).truncate());
        if let Some(area) = game_area(ui.ctx()) {
            outline(ui, area, ask(game, "picking.outline", json!({ "slot": slot }))?);
        }
        self.sheet.show(ui, game, id, rows).map_or(Ok(()), |node| self.select(game, json!({ "id": node })))
    }

    fn show_all(&mut self, ui: &mut Ui, game: &mut dyn Link) -> Result<(), String> {
        if let Some(node) = ui.data_mut(|data| data.remove_temp::<u64>(Id::new("visited node"))) {
            self.select(game, json!({ "id": node }))?;
        }
        let area = game_area(ui.ctx()).filter(|area| area.is_positive());
        ui.horizontal(|ui| {
            if area.is_some() {
                let button = ui.add(Button::new("Pick").selected(self.is_picking));
                self.is_picking ^= button.on_hover_text("Select nodes by clicking on the game").clicked();
            }
            ui.label(if self.counts.1 == 1 { "1 node".into() } else { format!("{} nodes", self.counts.1) });
            let search = TextEdit::singleline(&mut self.search).hint_text("Name or component");
            self.is_selection_new |= ui.add(search.desired_width(f32::INFINITY)).changed();
        });
        if let Some(area) = area.filter(|_| self.is_picking) {
            self.pick(ui, game, area)?;
        }
        let room = ui.available_size();
        let panel = match room.x > room.y * 1.5 {
            true => Panel::left("scene tree beside").default_size(room.x * 0.4),
            false => Panel::top("scene tree above").default_size(room.y * 0.3),
        };
        let frame = egui::Frame::NONE.inner_margin(2);
        panel.resizable(true).frame(frame).show(ui, |ui| self.show_tree(ui, game)).inner?;
        frame.show(ui, |ui| self.show_selected(ui, game)).inner
    }
}

/// Draws lines, which are in the window's pixels, over the game.
fn outline(ui: &Ui, area: egui::Rect, lines: Vec<[[f32; 2]; 2]>) {
    let painter = egui::Painter::new(ui.ctx().clone(), LayerId::background(), area);
    for stroke in [Stroke::new(3.0, Color32::from_black_alpha(160)), Stroke::new(1.0, Color32::YELLOW)] {
        for line in &lines {
            painter.line_segment(line.map(|pixel| Pos2::from(pixel) / ui.pixels_per_point()), stroke);
        }
    }
}

impl View for Scene {
    fn title(&self) -> &'static str {
        TITLE
    }

    fn show(&mut self, ui: &mut Ui, game: &mut dyn Link) {
        let outcome = self.show_all(ui, game);
        or_show_error(ui, outcome);
    }

    fn hide(&mut self, _game: &mut dyn Link) {
        self.is_picking = false;
    }

    fn forget(&mut self, game: &mut dyn Link) {
        // At once, since the console's `selected` is this node whichever tab is up. A refusal leaves none selected.
        if !self.address.is_null() {
            _ = self.select(game, json!({ "address": self.address }));
        }
    }
}
