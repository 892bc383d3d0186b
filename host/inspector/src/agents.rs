//! The list from which an agent of a machine or a tree is chosen, and its blackboard.

use egui::{Button, ScrollArea, Ui};
use serde::Deserialize;
use serde_json::json;

use crate::sheet::Sheet;
use crate::{Link, ask, or_show_error};

#[derive(Deserialize, Default)]
struct Page {
    total: usize,
    rows: Vec<Agent>,
}

#[derive(Deserialize)]
struct Agent {
    id: u64,
    title: String,
    doing: String,
}

#[derive(Default)]
pub(crate) struct Agents {
    /// At first, the first one.
    pub chosen: Option<u64>,
    total: usize,
    board: Sheet,
}

impl Agents {
    /// Lists those of the definition `name`. `request` gives the ones that are in sight.
    pub fn show(&mut self, ui: &mut Ui, game: &mut dyn Link, request: &str, name: &str, height: f32) {
        ui.strong(format!("Agents ({})", self.total));
        let area = ScrollArea::vertical().id_salt(request).max_height(height).min_scrolled_height(0.0);
        area.auto_shrink([false, true]).show_rows(ui, ui.spacing().interact_size.y, self.total, |ui, range| {
            let arguments = json!({ "name": name, "from": range.start, "count": range.len().max(1) });
            let page: Page = ask(game, request, arguments).unwrap_or_default();
            self.total = page.total;
            for agent in page.rows {
                let is_chosen = *self.chosen.get_or_insert(agent.id) == agent.id;
                let button = Button::selectable(is_chosen, agent.title).right_text(agent.doing).truncate();
                if ui.add(button.min_size([ui.available_width(), ui.spacing().interact_size.y].into())).clicked() {
                    self.chosen = Some(agent.id);
                }
            }
        });
    }

    /// Fills `ui` with the blackboard of the chosen one.
    pub fn show_board(&mut self, ui: &mut Ui, game: &mut dyn Link) {
        let Some(id) = self.chosen else { return };
        let mut arguments = self.board.arguments();
        arguments["id"] = id.into();
        let Some(rows) = or_show_error(ui, ask(game, "boards.sheet", arguments)) else { return };
        if let Some(node) = self.board.show(ui, game, id, rows) {
            crate::scene::visit(ui, node);
        }
    }
}
