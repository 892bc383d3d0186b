//! The kept frames in Chrome's Trace Event format, which Perfetto and `chrome://tracing` open.

use serde::{Serialize, Serializer};

use super::frames::{Counts, Frame, Frames, Span};

#[derive(Serialize)]
#[serde(untagged)]
enum Arguments {
    Process { name: &'static str },
    Frame(Counts),
    Stage { allocated: u64 },
    Owner { allocated: u64, instances: u32 },
    Counter { value: usize },
}

#[derive(Serialize)]
struct Event<'a> {
    name: &'a str,
    cat: &'a str,
    /// Metadata, a complete span, or a counter.
    ph: char,
    /// In microseconds.
    ts: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    dur: Option<f64>,
    pid: u8,
    tid: u8,
    args: Arguments,
}

impl<'a> Event<'a> {
    fn at(name: &'a str, cat: &'a str, ph: char, nanoseconds: u64, args: Arguments) -> Self {
        Self { name, cat, ph, ts: nanoseconds as f64 / 1e3, dur: None, pid: 1, tid: 1, args }
    }

    fn span(name: &'a str, cat: &'a str, start: u64, end: u64, args: Arguments) -> Self {
        Self { dur: Some((end - start) as f64 / 1e3), ..Self::at(name, cat, 'X', start, args) }
    }
}

/// A whole file. `Other` is what has no place in time, which viewers show as metadata.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Trace<'a, Other> {
    #[serde(serialize_with = "events")]
    pub trace_events: &'a Frames,
    pub other_data: Other,
}

fn events<S: Serializer>(frames: &&Frames, serializer: S) -> Result<S::Ok, S::Error> {
    let process = Event::at("process_name", "", 'M', 0, Arguments::Process { name: "Neap" });
    serializer.collect_seq([process].into_iter().chain(frames.kept.iter().flat_map(|frame| of_frame(frames, frame))))
}

/// In the order of their starts, and each before what is inside it.
fn of_frame<'a>(frames: &'a Frames, frame: &Frame) -> Vec<Event<'a>> {
    let mut spans = frame.spans.clone();
    spans.sort_by_key(|span| (span.start, !span.is_stage()));
    let (Some(first), Some(end)) = (spans.first(), spans.iter().map(|span| span.end).max()) else { return Vec::new() };
    let mut events = vec![Event::span("frame", "frame", first.start, end, Arguments::Frame(frame.counts))];
    events.extend(spans.iter().map(|span| {
        let (Span { bytes: allocated, instances, .. }, label) = (*span, &frames.labels[span.label as usize]);
        let args =
            if span.is_stage() { Arguments::Stage { allocated } } else { Arguments::Owner { allocated, instances } };
        Event::span(&label.name, &label.kind, span.start, span.end, args)
    }));
    let Counts { lua_bytes, nodes, voices, draw_calls, .. } = frame.counts;
    let counters =
        [("Lua bytes", Some(lua_bytes)), ("nodes", Some(nodes)), ("voices", Some(voices)), ("draw calls", draw_calls)];
    let count =
        |(name, value): (_, Option<_>)| Some(Event::at(name, "count", 'C', end, Arguments::Counter { value: value? }));
    events.extend(counters.into_iter().filter_map(count));
    events
}
