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
    /// Without one, it becomes the one that has `title`, or else the first.
    pub chosen: Option<u64>,
    /// Whether that has ended. One with its title then takes its place, as when a level begins again.
    pub has_ended: bool,
    title: String,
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
            let namesake = page.rows.iter().find(|agent| agent.title == self.title);
            self.chosen = self.chosen.or(namesake.map(|agent| agent.id));
            for agent in page.rows {
                let is_heir = self.has_ended && agent.title == self.title;
                let is_chosen = is_heir || self.chosen.is_none_or(|id| id == agent.id);
                let button = Button::selectable(is_chosen, &agent.title).right_text(agent.doing).truncate();
                let size = [ui.available_width(), ui.spacing().interact_size.y];
                if ui.add(button.min_size(size.into())).clicked() || is_chosen {
                    (self.chosen, self.title, self.has_ended) = (Some(agent.id), agent.title, false);
                }
            }
        });
    }

    /// The game has been replaced, and numbers its agents anew.
    pub fn forget(&mut self) {
        (self.chosen, self.has_ended) = (None, false);
    }

    /// Fills `ui` with the blackboard of the chosen one.
    pub fn show_board(&mut self, ui: &mut Ui, game: &mut dyn Link) {
        let Some(id) = self.chosen else { return };
        let mut arguments = self.board.arguments();
        arguments["id"] = id.into();
        let Some(rows) = or_show_error(ui, ask(game, "boards.sheet", arguments)) else { return };
        // What cannot be edited is faint elsewhere, but here it is all there is to read.
        ui.visuals_mut().weak_text_color = Some(ui.visuals().text_color());
        if let Some(node) = self.board.show(ui, game, id, rows) {
            crate::scene::visit(ui, node);
        }
    }
}
