//! The latest frames: when each stage and each owner of hooks ran, and what it allocated.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use serde::Serialize;

/// In all frames that are kept.
const MAX_SPANS: usize = 1_000_000;
/// Further names share one label.
const MAX_LABELS: usize = 10_000;
/// The kind of a label that is no owner.
pub const STAGE: &str = "stage";

/// What a span is of: a stage, or a manager, component type, machine or tree.
#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Label {
    pub kind: String,
    pub name: String,
}

#[derive(Clone, Copy)]
pub struct Span {
    pub label: u32,
    /// Its own label, if it is a stage.
    pub stage: u32,
    pub instances: u32,
    /// In nanoseconds since the profiler started.
    pub start: u64,
    pub end: u64,
    /// While it is open, how many had been allocated before it.
    pub bytes: u64,
}

impl Span {
    pub fn is_stage(&self) -> bool {
        self.label == self.stage
    }

    fn milliseconds(&self) -> f64 {
        (self.end - self.start) as f64 / 1e6
    }
}

/// How things stood at the end of a frame.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Counts {
    /// `neap.time.frame`.
    pub frame: u64,
    pub lua_bytes: usize,
    pub nodes: usize,
    pub voices: usize,
    /// None if the frame was not drawn.
    pub draw_calls: Option<usize>,
}

#[derive(Default)]
pub struct Frame {
    pub counts: Counts,
    /// In the order in which they ended.
    pub spans: Vec<Span>,
}

/// One column of the graph.
#[derive(Serialize)]
pub struct Summary {
    #[serde(flatten)]
    counts: Counts,
    allocated: u64,
    /// Milliseconds, by the stage's name.
    stages: FxHashMap<String, f64>,
}

/// What a stage or an owner costs in a frame, on average.
#[derive(Serialize)]
pub struct Cost {
    #[serde(flatten)]
    label: Label,
    /// In the last of the frames in which it ran.
    instances: u32,
    ms: f64,
    /// In its slowest frame.
    most_ms: f64,
    bytes: f64,
    /// An owner's milliseconds, by the stage's name.
    stages: FxHashMap<String, f64>,
}

pub struct Frames {
    began: Instant,
    capacity: usize,
    pub labels: Vec<Label>,
    by_label: FxHashMap<Label, u32>,
    /// Oldest first.
    pub kept: VecDeque<Frame>,
    span_count: usize,
    stage: Option<Span>,
    owner: Option<Span>,
}

impl Frames {
    /// Keeps up to `capacity` frames, and at least the latest.
    pub fn new(capacity: usize) -> Self {
        let (labels, by_label, kept) = Default::default();
        Self { began: Instant::now(), capacity, labels, by_label, kept, span_count: 0, stage: None, owner: None }
    }

    pub fn label(&mut self, kind: &str, name: &str) -> u32 {
        let mut label = Label { kind: kind.into(), name: name.into() };
        if self.labels.len() >= MAX_LABELS && kind != STAGE && !self.by_label.contains_key(&label) {
            label.name = "(others)".into();
        }
        *self.by_label.entry(label).or_insert_with_key(|label| {
            self.labels.push(label.clone());
            self.labels.len() as u32 - 1
        })
    }

    pub fn begin_frame(&mut self) {
        let mut frame = Frame::default();
        while (self.kept.len() >= self.capacity || self.span_count > MAX_SPANS)
            && let Some(oldest) = self.kept.pop_front()
        {
            self.span_count -= oldest.spans.len();
            frame.spans = oldest.spans;
        }
        frame.spans.clear();
        self.kept.push_back(frame);
    }

    fn since_start(&self, moment: Instant) -> u64 {
        moment.saturating_duration_since(self.began).as_nanos() as u64
    }

    fn add(&mut self, span: Span) {
        if let Some(frame) = self.kept.back_mut().filter(|_| (span.label as usize) < self.labels.len()) {
            frame.spans.push(span);
            self.span_count += 1;
        }
    }

    /// Ends what is open, and begins a stage. `allocated` counts all bytes that scripts have ever been given.
    pub fn enter(&mut self, stage: Option<u32>, allocated: u64) {
        let now = self.own(None, 0, allocated);
        let next =
            stage.map(|label| Span { label, stage: label, instances: 0, start: now, end: now, bytes: allocated });
        if let Some(open) = std::mem::replace(&mut self.stage, next) {
            self.add(Span { end: now, bytes: allocated - open.bytes, ..open });
        }
    }

    /// Ends the open owner's span, and begins another's within the stage. Gives the moment.
    pub fn own(&mut self, owner: Option<u32>, instances: u32, allocated: u64) -> u64 {
        let now = self.since_start(Instant::now());
        let open = |(label, stage)| Span { label, instances, start: now, bytes: allocated, ..stage };
        let next = owner.zip(self.stage).map(open);
        if let Some(open) = std::mem::replace(&mut self.owner, next) {
            self.add(Span { end: now, bytes: allocated - open.bytes, ..open });
        }
        now
    }

    /// Adds a stage in which no script ran.
    pub fn add_stage(&mut self, name: &str, start: Instant, length: Duration) {
        let (label, start) = (self.label(STAGE, name), self.since_start(start));
        self.add(Span { label, stage: label, instances: 0, start, end: start + length.as_nanos() as u64, bytes: 0 });
    }

    fn name(&self, label: u32) -> String {
        self.labels.get(label as usize).map(|label| label.name.clone()).unwrap_or_default()
    }

    /// The frames from the number `first` on.
    pub fn summaries(&self, first: u64) -> Vec<Summary> {
        let summarise = |frame: &Frame| {
            let mut summary = Summary { counts: frame.counts, allocated: 0, stages: FxHashMap::default() };
            for span in frame.spans.iter().filter(|span| span.is_stage()) {
                *summary.stages.entry(self.name(span.label)).or_default() += span.milliseconds();
                summary.allocated += span.bytes;
            }
            summary
        };
        self.kept.iter().filter(|frame| frame.counts.frame >= first).map(summarise).collect()
    }

    /// Over the frames with the numbers from `first` to `last`, the slowest first.
    pub fn costs(&self, first: u64, last: u64) -> Vec<Cost> {
        let frames: Vec<_> = self.kept.iter().filter(|frame| (first..=last).contains(&frame.counts.frame)).collect();
        let (mut costs, mut in_frame) = (FxHashMap::<u32, Cost>::default(), FxHashMap::<u32, f64>::default());
        let mut in_stage = FxHashMap::<(u32, u32), f64>::default();
        for frame in &frames {
            in_frame.clear();
            for span in &frame.spans {
                let cost = costs.entry(span.label).or_insert_with(|| {
                    let label = self.labels[span.label as usize].clone();
                    Cost { label, instances: 0, ms: 0.0, most_ms: 0.0, bytes: 0.0, stages: FxHashMap::default() }
                });
                let so_far = in_frame.entry(span.label).or_default();
                *so_far += span.milliseconds();
                (cost.instances, cost.most_ms) = (span.instances, cost.most_ms.max(*so_far));
                cost.bytes += span.bytes as f64;
                *in_stage.entry((span.label, span.stage)).or_default() += span.milliseconds() / frames.len() as f64;
            }
        }
        for ((label, stage), ms) in in_stage {
            costs.entry(label).and_modify(|cost| {
                cost.ms += ms;
                cost.stages.insert(self.name(stage), ms);
            });
        }
        let mut costs: Vec<_> =
            costs.into_values().map(|cost| Cost { bytes: cost.bytes / frames.len() as f64, ..cost }).collect();
        costs.sort_by(|a, b| b.ms.total_cmp(&a.ms));
        costs
    }
}
