//! State machines: the graph of a definition, and where one of its agents is and has been.

mod chart;
mod picture;

use egui::{CentralPanel, ComboBox, Frame, Label, Panel, ScrollArea, Ui};
use serde::Deserialize;
use serde_json::json;

use crate::agents::Agents;
use crate::canvas::Camera;
use crate::{Link, View, ask, or_show_error};
use chart::Chart;

#[derive(Clone, PartialEq, Deserialize)]
struct Definition {
    name: String,
    /// Changes when the graph may have.
    revision: u64,
}

#[derive(Deserialize)]
struct Move {
    from: String,
    to: String,
    /// On the game's clock, as `Agent::now` is.
    time: f64,
}

#[derive(Deserialize)]
struct Agent {
    title: String,
    /// Its states, outermost first.
    active: Vec<String>,
    /// In the innermost one.
    seconds: f64,
    now: f64,
    /// Newest first.
    moves: Vec<Move>,
}

/// The Machines tab.
#[derive(Default)]
pub struct Machines {
    chosen: Option<String>,
    /// The graph, and what it was made from.
    chart: Option<(Definition, Result<Chart, String>)>,
    camera: Camera,
    agents: Agents,
}

impl View for Machines {
    fn title(&self) -> &'static str {
        "Machines"
    }

    fn show(&mut self, ui: &mut Ui, game: &mut dyn Link) {
        let Some(definitions) = or_show_error(ui, ask::<Vec<Definition>>(game, "machines.list", json!({}))) else {
            return;
        };
        let chosen = definitions.iter().find(|definition| Some(&definition.name) == self.chosen.as_ref());
        let Some(mut definition) = chosen.or(definitions.first()) else {
            ui.weak("The game has defined no state machine.");
            return;
        };
        ui.horizontal(|ui| {
            ComboBox::from_id_salt("machine").width(200.0).truncate().selected_text(&definition.name).show_ui(
                ui,
                |ui| {
                    for other in &definitions {
                        if ui.selectable_label(other == definition, &other.name).clicked() {
                            (definition, self.chosen) = (other, Some(other.name.clone()));
                        }
                    }
                },
            );
            if ui.button("Fit").on_hover_text("Show the whole graph").clicked() {
                self.camera = Camera::default();
            }
        });
        self.follow(game, definition);

        let panel = Panel::bottom("agent").frame(Frame::NONE.inner_margin(6.0)).resizable(true).min_size(60.0);
        let panel = panel.default_size(ui.available_height() * 0.45);
        let agent = panel.show(ui, |ui| self.show_agent(ui, game, &definition.name)).inner;
        CentralPanel::no_frame().show(ui, |ui| match &self.chart {
            Some((_, Ok(chart))) => picture::show(&self.camera.show(ui, chart.bounds, 0.0), ui, chart, agent.as_ref()),
            Some((_, Err(words))) => _ = ui.weak(words),
            None => {}
        });
    }

    fn forget(&mut self, _game: &mut dyn Link) {
        self.chart = None;
        self.agents.forget();
    }
}

impl Machines {
    fn follow(&mut self, game: &mut dyn Link, definition: &Definition) {
        let shown = self.chart.as_ref().map(|(shown, _)| shown);
        if shown == Some(definition) {
            return;
        }
        if shown.is_some_and(|shown| shown.name != definition.name) {
            (self.camera, self.agents) = Default::default();
        }
        let chart = ask(game, "machines.graph", json!({ "name": definition.name })).and_then(Chart::new);
        self.chart = Some((definition.clone(), chart));
    }

    /// The list of agents, and all about the chosen one but its place in the graph.
    fn show_agent(&mut self, ui: &mut Ui, game: &mut dyn Link, name: &str) -> Option<Agent> {
        ui.take_available_space();
        ui.columns_const(|[left, right]| {
            self.agents.show(left, game, "machines.agents", name, 84.0);
            let id = self.agents.chosen?;
            let Some(agent) = or_show_error(right, ask::<Option<Agent>>(game, "machines.agent", json!({ "id": id })))?
            else {
                right.weak("The chosen machine has ended.");
                self.agents.has_ended = true;
                return None;
            };
            left.separator();
            transitions(left, &agent);
            right.add(Label::new(egui::RichText::new(format!("Blackboard of {}", agent.title)).strong()).truncate());
            self.agents.show_board(right, game);
            Some(agent)
        })
    }
}

fn transitions(ui: &mut Ui, agent: &Agent) {
    ui.strong("Transitions");
    ScrollArea::vertical().id_salt("moves").min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
        for Move { from, to, time } in &agent.moves {
            ui.horizontal(|ui| {
                ui.weak(format!("{:.1} s ago", agent.now - time));
                ui.add(Label::new(format!("{from} > {to}")).truncate());
            });
        }
    });
}
