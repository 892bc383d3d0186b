//! What can be shown under the graph: each is the answer to a request.

use std::collections::BTreeMap;

use egui::{ScrollArea, Ui};
use serde::Deserialize;

use crate::table::Width::{Number, Path, Text};
use crate::table::{self, Column, Row, bytes};

/// One of the answer to `profiler.costs`.
#[derive(Deserialize)]
pub struct Cost {
    kind: String,
    name: String,
    instances: u64,
    ms: f64,
    most_ms: f64,
    bytes: f64,
    stages: BTreeMap<String, f64>,
}

const TIME: Column = Column("ms", "Milliseconds in a frame", Number(52.0));
const MOST: Column = Column("Most", "Milliseconds in its slowest frame", Number(52.0));
const ALLOCATES: Column = Column("Allocates", "Lua memory in a frame, whether kept or not", Number(70.0));

impl Cost {
    fn figures(&self) -> [String; 3] {
        let time = |ms: f64| format!("{ms:.*}", if ms < 100.0 { 3 } else { 0 });
        [time(self.ms), time(self.most_ms), bytes(self.bytes)]
    }

    fn slowest_hook(&self) -> String {
        self.stages.iter().max_by(|a, b| a.1.total_cmp(b.1)).map(|(stage, _)| stage.clone()).unwrap_or_default()
    }
}

fn show_table<T, const N: usize>(ui: &mut Ui, columns: [Column; N], items: &[T], row: impl Fn(&T) -> Row<N>) {
    table::show_headings(ui, &columns, None);
    table::show_rows(ui, &columns, items.len(), |at| Some(row(&items[at])));
}

/// The stages and the owners apart, and the milliseconds of all stages.
fn split(costs: &[Cost]) -> (Vec<&Cost>, Vec<&Cost>, f64) {
    let (stages, owners): (Vec<&Cost>, _) = costs.iter().partition(|cost| cost.kind == "stage");
    let total: f64 = stages.iter().map(|stage| stage.ms).sum();
    (stages, owners, total.max(f64::MIN_POSITIVE))
}

pub fn show_scripts(ui: &mut Ui, costs: &[Cost]) {
    let (_, owners, _) = split(costs);
    let total = owners.iter().map(|owner| owner.ms).sum::<f64>().max(f64::MIN_POSITIVE);
    let columns = [
        Column("Name", "The bar is its share of all that is listed", Text(3.0)),
        Column("Kind", "A manager, a component type, or a brain: a state machine or a tree", Text(3.0)),
        Column("Mostly in", "The hook that takes most of its time", Text(3.0)),
        Column("Count", "Its instances", Number(52.0)),
        TIME,
        MOST,
        ALLOCATES,
    ];
    show_table(ui, columns, &owners, |cost| {
        let ([time, most, allocates], count) = (cost.figures(), cost.instances.to_string());
        let cells = [cost.name.clone(), cost.kind.clone(), cost.slowest_hook(), count, time, most, allocates];
        Row::new(cells, cost.ms / total)
    });
}

pub fn show_stages(ui: &mut Ui, costs: &[Cost]) {
    let (stages, _, total) = split(costs);
    let columns = [Column("Stage", "The bar is its share of the frame", Text(1.0)), TIME, MOST, ALLOCATES];
    show_table(ui, columns, &stages, |cost| {
        let [time, most, allocates] = cost.figures();
        Row::new([cost.name.clone(), time, most, allocates], cost.ms / total)
    });
}

#[derive(Deserialize)]
struct HotSpot {
    /// None for the engine's own work.
    file: Option<String>,
    line: Option<i64>,
    text: Option<String>,
    samples: f64,
    compiled: f64,
    interpreted: f64,
    native: f64,
    collector: f64,
    compiler: f64,
}

#[derive(Deserialize)]
struct JitNote {
    file: String,
    line: i64,
    text: Option<String>,
    why: String,
    outcome: String,
}

/// The answer to `profiler.findings`.
#[derive(Default, Deserialize)]
pub struct Findings {
    samples: f64,
    hot_spots: Vec<HotSpot>,
    jit: Vec<JitNote>,
    is_jit_on: bool,
}

/// Most scripts are in that folder, and a column is narrow.
fn place(file: &str, line: i64) -> String {
    format!("{}:{line}", file.strip_prefix("scripts/").unwrap_or(file))
}

impl Findings {
    /// Tells whether the samples are to be forgotten.
    pub fn show_hot_spots(&self, ui: &mut Ui) -> bool {
        let is_cleared =
            ui.horizontal(|ui| (ui.button("Clear").clicked(), ui.label(format!("{} samples", self.samples))));
        let columns = [
            Column("Share", "Of the samples, with the engine's work that the line calls for", Number(50.0)),
            Column("Line", "The file and line", Path(3.5)),
            Column("Mostly", "Compiled or interpreted code, a native call, the collector or the compiler", Text(2.3)),
            Column("Code", "The line's text", Text(6.0)),
        ];
        show_table(ui, columns, &self.hot_spots, |spot| {
            let activities = [
                ("compiled", spot.compiled),
                ("interpreted", spot.interpreted),
                ("native", spot.native),
                ("collector", spot.collector),
                ("compiler", spot.compiler),
            ];
            let mostly = activities.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default().0;
            let line = spot.file.as_ref().zip(spot.line).map_or("the engine".into(), |(file, line)| place(file, line));
            let (share, code) = (spot.samples / self.samples, spot.text.clone().unwrap_or_default());
            Row::new([format!("{:.1}%", share * 100.0), line, mostly.into(), code], share)
        });
        is_cleared.inner.0
    }

    pub fn show_jit(&self, ui: &mut Ui) {
        if !self.is_jit_on {
            ui.label("The JIT is off, as it is while a debugger follows the game.");
        } else if self.jit.is_empty() {
            ui.label("The JIT has given up nowhere in the game's scripts.");
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for note in &self.jit {
                let color =
                    if note.outcome == "gave up" { ui.visuals().warn_fg_color } else { ui.visuals().text_color() };
                ui.horizontal(|ui| (ui.strong(place(&note.file, note.line)), ui.colored_label(color, &note.outcome)));
                note.text.iter().for_each(|text| _ = ui.monospace(text));
                ui.label(&note.why);
                ui.separator();
            }
        });
    }
}

#[derive(Deserialize)]
struct Amount {
    bytes: f64,
    objects: i64,
}

#[derive(Deserialize)]
struct Growth {
    path: String,
    bytes: f64,
    grew: Amount,
}

/// The answer to `profiler.snapshot`.
#[derive(Deserialize)]
pub struct Snapshot {
    frame: u64,
    /// The frame of the one before.
    since: Option<u64>,
    bytes: f64,
    objects: i64,
    grew: f64,
    paths: Vec<Growth>,
}

impl Snapshot {
    pub fn show(&self, ui: &mut Ui) {
        let alive = format!("Frame {}: {} in {} objects", self.frame, bytes(self.bytes), self.objects);
        let (amount, way) = (bytes(self.grew.abs()), if self.grew < 0.0 { "less" } else { "more" });
        ui.label(match self.since {
            Some(since) => format!("{alive}, {amount} {way} than in frame {since}"),
            None => format!("{alive}. Play on, and take another to see what grew."),
        });
        let columns = [
            Column("Reached through", "The shortest way to it. [*] stands for all items of a collection", Text(1.0)),
            Column("Grew", "Since the snapshot before", Number(72.0)),
            Column("Objects", "How many more there are", Number(64.0)),
            Column("Now", "Without what lies further on", Number(72.0)),
        ];
        let total: f64 = self.paths.iter().map(|path| path.grew.bytes).sum();
        show_table(ui, columns, &self.paths, |Growth { path, bytes: now, grew }| {
            Row::new([path.clone(), bytes(grew.bytes), format!("{:+}", grew.objects), bytes(*now)], grew.bytes / total)
        });
    }
}
