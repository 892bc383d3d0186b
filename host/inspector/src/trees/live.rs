//! What the chosen agent's nodes are doing.

use std::collections::BTreeMap;

use egui::{Color32, Ui};
use serde::Deserialize;
use serde_json::json;

use super::document::{Document, node_of_row};
use super::tree::Id;
use crate::agents::Agents;
use crate::canvas::{ACTIVE, FAINT};
use crate::{Link, ask};

#[derive(Deserialize)]
struct Sight {
    id: u64,
    title: String,
    shape: Option<String>,
    has_ticked: bool,
    nodes: Vec<Status>,
}

#[derive(Deserialize)]
pub(super) struct Status {
    row: usize,
    #[serde(rename = "status")]
    pub word: String,
    /// From 0, for the last tick, to 1.
    age: f32,
}

impl Status {
    pub fn is_running(&self) -> bool {
        self.word == "running"
    }

    pub fn color(&self) -> Color32 {
        let color = match self.word.as_str() {
            "running" => ACTIVE,
            "success" => Color32::from_rgb(0x6f, 0xdc, 0x7f),
            "failure" => Color32::from_rgb(0xf2, 0x78, 0x70),
            _ => FAINT,
        };
        color.gamma_multiply(1.0 - 0.8 * self.age.clamp(0.0, 1.0))
    }
}

#[derive(Default)]
pub(super) struct Live {
    pub agents: Agents,
    pub statuses: BTreeMap<Id, Status>,
}

impl Live {
    /// Lists the agents that run a tree, and asks about the chosen one.
    pub fn show(&mut self, ui: &mut Ui, game: &mut dyn Link, document: &Document) {
        self.agents.show(ui, game, "trees.agents", &document.name, 84.0);
        self.statuses.clear();
        let Some(id) = self.agents.chosen else {
            ui.weak("None runs this tree.");
            return;
        };
        let words = match ask::<Option<Sight>>(game, "trees.watch", json!({ "name": document.name, "id": id })) {
            Err(error) => error,
            Ok(None) => {
                self.agents.has_ended = true;
                "The chosen one is not running it.".into()
            }
            Ok(Some(Sight { id, title, shape, has_ticked, nodes })) => {
                self.agents.chosen = Some(id);
                match shape.and_then(|shape| document.ids_for(&shape)) {
                    None => format!("{title} runs another version."),
                    Some(_) if !has_ticked => format!("{title} has yet to tick."),
                    Some(ids) => {
                        let placed = nodes.into_iter().filter_map(|node| Some((node_of_row(ids, node.row)?, node)));
                        self.statuses.extend(placed);
                        format!("Showing {title}.")
                    }
                }
            }
        };
        ui.weak(words);
    }
}
