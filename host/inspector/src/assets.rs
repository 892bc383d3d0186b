//! What is loaded, and what holds it. The game sorts and filters, and sends one page at a time.

use egui::{Panel, ScrollArea, TextEdit, Ui};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::pace::Pace;
use crate::table::Width::{Number, Path, Text};
use crate::table::{self, Column, Row, bytes};
use crate::{Link, View, ask, or_show_error};

/// Each census visits every node.
const SECONDS_BETWEEN_CENSUSES: f64 = 1.0;
/// More than twice as many rows as fit on a screen, and at most `MAX_PAGE` of `std-lua/inspector/assets.lua`.
const PAGE: usize = 400;

const COLUMNS: [Column; 6] = [
    Column("Asset", "Click on a row for all that holds it", Path(5.0)),
    Column("From", "The mounted source, or the bundle of a pack", Text(2.0)),
    Column("Size", "In memory", Number(68.0)),
    Column("Load", "Milliseconds that reading and decoding took", Number(52.0)),
    Column("Count", "How often it is held. At 0 it may be evicted", Number(56.0)),
    Column("Held by", "The first of its holders", Text(4.0)),
];
/// What the game calls each column, and whether it is first sorted downward.
const KEYS: [(&str, bool); 6] =
    [("path", false), ("origin", false), ("bytes", true), ("load_ms", true), ("count", true), ("holders", true)];

#[derive(Clone, Deserialize)]
struct Asset {
    path: String,
    kind: String,
    origin: String,
    /// None while it is evicted.
    bytes: Option<f64>,
    load_ms: f64,
    count: u64,
    /// The first of so many.
    holders: Vec<String>,
    holder_count: usize,
    /// The name of a scene.
    outlived: Option<String>,
}

/// The answer to `assets.list`.
#[derive(Default, Deserialize)]
struct Page {
    first: usize,
    rows: Vec<Asset>,
    found: usize,
    total: usize,
    bytes: f64,
    idle_bytes: f64,
    outlived: usize,
    chosen: Option<Asset>,
}

#[derive(Clone, Default, PartialEq)]
struct Query {
    filter: String,
    only_outlived: bool,
    /// A column, and whether downward.
    sorted: (usize, bool),
    first: usize,
    /// A path.
    chosen: Option<String>,
}

/// The Assets tab.
#[derive(Default)]
pub struct Assets {
    query: Query,
    /// What `page` is the answer to.
    asked: Query,
    page: Option<Result<Page, String>>,
    pace: Pace,
}

impl Asset {
    fn row(&self, visuals: &egui::Visuals, is_chosen: bool) -> Row<6> {
        let size = self.bytes.map_or("evicted".into(), bytes);
        let holder = self.holders.first().cloned().unwrap_or_default();
        let (load, count) = (format!("{:.1}", self.load_ms), self.count.to_string());
        let color = match self {
            Self { outlived: Some(_), .. } => Some(visuals.warn_fg_color),
            Self { count: 0, .. } => Some(visuals.weak_text_color()),
            _ => None,
        };
        Row { cells: [self.path.clone(), self.origin.clone(), size, load, count, holder], color, share: 0.0, is_chosen }
    }

    fn show_holders(&self, ui: &mut Ui) {
        ui.strong(format!("{} ({}, from {})", self.path, self.kind, self.origin));
        if let Some(scene) = &self.outlived {
            ui.colored_label(ui.visuals().warn_fg_color, format!("It has outlived the scene {scene}."));
        }
        if self.holders.is_empty() {
            ui.label("Nothing holds it.");
        }
        self.holders.iter().for_each(|holder| _ = ui.label(format!("Held by {holder}")));
        if self.holder_count > self.holders.len() {
            ui.label(format!("and {} more", self.holder_count - self.holders.len()));
        }
    }
}

impl Assets {
    fn fetch(&mut self, ui: &Ui, game: &mut dyn Link) {
        let is_due = self.pace.is_due(ui, SECONDS_BETWEEN_CENSUSES);
        if is_due || self.query != self.asked {
            let Query { filter, only_outlived, sorted: (column, descending), first, chosen } = &self.query;
            let query = json!({
                "filter": filter, "only_outlived": only_outlived, "sort": KEYS[*column].0, "descending": descending,
                "first": first, "count": PAGE, "chosen": chosen, "reuse": !is_due,
            });
            (self.page, self.asked) = (Some(ask(game, "assets.list", query)), self.query.clone());
        }
    }
}

fn show_page(ui: &mut Ui, page: &Page, query: &mut Query) {
    let (all, idle) = (bytes(page.bytes), bytes(page.idle_bytes));
    ui.label(format!("{} assets in {all}, of which nothing holds {idle}", page.total));
    ui.horizontal(|ui| {
        ui.checkbox(&mut query.only_outlived, format!("Outlived their scene ({})", page.outlived));
        ui.add(TextEdit::singleline(&mut query.filter).hint_text("Search").desired_width(f32::INFINITY));
    });
    if let Some(asset) = &page.chosen {
        Panel::bottom("holders").default_size(110.0).resizable(true).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| asset.show_holders(ui));
        });
    }
    if let Some(column) = table::show_headings(ui, &COLUMNS, Some(query.sorted)) {
        query.sorted = (column, if column == query.sorted.0 { !query.sorted.1 } else { KEYS[column].1 });
    }
    let (visuals, asset_at) = (ui.visuals().clone(), |at: usize| page.rows.get(at.checked_sub(page.first)?));
    let clicked = table::show_rows(ui, &COLUMNS, page.found, |at| {
        if asset_at(at).is_none() {
            query.first = at.saturating_sub(PAGE / 2);
        }
        asset_at(at).map(|asset| asset.row(&visuals, query.chosen.as_ref() == Some(&asset.path)))
    });
    if let Some(asset) = clicked.and_then(asset_at) {
        query.chosen = Some(asset.path.clone()).filter(|path| query.chosen.as_ref() != Some(path));
    }
}

impl View for Assets {
    fn title(&self) -> &'static str {
        "Assets"
    }

    fn show(&mut self, ui: &mut Ui, game: &mut dyn Link) {
        self.fetch(ui, game);
        let page = self.page.as_ref().and_then(|page| or_show_error(ui, page.as_ref().map_err(String::clone)));
        page.into_iter().for_each(|page| show_page(ui, page, &mut self.query));
        if self.query != self.asked {
            ui.ctx().request_repaint();
        }
    }

    fn hide(&mut self, game: &mut dyn Link) {
        // A game that cannot be reached has nothing to let go of.
        let _ = game.ask("assets.close", Json::Null);
        self.forget(game);
    }

    fn forget(&mut self, _game: &mut dyn Link) {
        self.pace.hurry();
    }
}
