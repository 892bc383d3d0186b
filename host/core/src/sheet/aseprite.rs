//! Reading what Aseprite's "Export Sprite Sheet" writes, in its array and its hash form.

use std::collections::BTreeMap;
use std::{fmt, iter};

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Clip, Direction, Frame, MAX_SHEET_BYTES, Sheet, Slice, SliceKey};
use crate::text;

#[derive(Deserialize)]
#[serde(expecting = "an object with \"frames\"")]
struct Export {
    frames: Frames,
    #[serde(default)]
    meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    frame_tags: Vec<Tag>,
    slices: Vec<ExportedSlice>,
}

/// In the order of the file. Sorted by their keys, frame 10 would come before frame 2.
struct Frames(Vec<ExportedFrame>);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame")]
struct ExportedFrame {
    filename: Option<String>,
    frame: Area<u16>,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Area<u16>>,
    source_size: Option<Size>,
    /// In milliseconds.
    duration: Option<u32>,
}

#[derive(Deserialize)]
#[serde(expecting = "x, y, w and h")]
struct Area<T> {
    x: T,
    y: T,
    w: T,
    h: T,
}

#[derive(Deserialize)]
#[serde(expecting = "w and h")]
struct Size {
    w: u16,
    h: u16,
}

#[derive(Deserialize)]
#[serde(expecting = "x and y")]
struct Point {
    x: i32,
    y: i32,
}

#[derive(Deserialize)]
#[serde(expecting = "a tag")]
struct Tag {
    name: String,
    from: u32,
    to: u32,
    #[serde(default)]
    direction: Direction,
    /// Aseprite writes the number in quotes.
    repeat: Option<serde_json::Value>,
}

#[derive(Deserialize)]
#[serde(expecting = "a slice")]
struct ExportedSlice {
    name: String,
    data: Option<String>,
    #[serde(default)]
    keys: Vec<ExportedKey>,
}

#[derive(Deserialize)]
#[serde(expecting = "a slice's key")]
struct ExportedKey {
    frame: u32,
    bounds: Area<i32>,
    center: Option<Area<i32>>,
    pivot: Option<Point>,
}

impl<T> Area<T> {
    fn into_array(self) -> [T; 4] {
        [self.x, self.y, self.w, self.h]
    }
}

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(FramesVisitor).map(Frames)
    }
}

struct FramesVisitor;

impl<'de> Visitor<'de> for FramesVisitor {
    type Value = Vec<ExportedFrame>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an array or a hash of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        iter::from_fn(|| items.next_element().transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let named = |(name, frame): (String, ExportedFrame)| ExportedFrame { filename: Some(name), ..frame };
        iter::from_fn(|| entries.next_entry().transpose()).map(|entry| entry.map(named)).collect()
    }
}

pub(super) fn read(bytes: &[u8]) -> Result<Sheet, String> {
    if bytes.len() > MAX_SHEET_BYTES {
        return Err(format!("a sheet has at most {MAX_SHEET_BYTES} bytes, not {}", bytes.len()));
    }
    let text = text::decode(bytes).map_err(|error| error.to_string())?;
    let Export { frames: Frames(frames), meta } = serde_json::from_str(&text).map_err(|error| {
        match text.lines().nth(error.line().saturating_sub(1)).and_then(text::blame_invisible) {
            Some(blame) if error.is_syntax() => format!("in line {}, {blame}", error.line()),
            _ => format!("it is not a sprite sheet as Aseprite exports it: {error}"),
        }
    })?;
    if frames.is_empty() {
        return Err("it has no frames".into());
    }
    let names = frames.iter().enumerate().rev().filter_map(|(index, frame)| Some((frame.filename.clone()?, index + 1)));
    let frame_names = names.collect();
    let frames = iter::zip(1.., frames)
        .map(|(number, frame): (usize, _)| read_frame(frame).map_err(|cause| format!("frame {number} {cause}")))
        .collect::<Result<Vec<_>, _>>()?;

    // Aseprite lets names repeat, and itself finds the first.
    let (mut clips, mut slices) = (BTreeMap::new(), BTreeMap::new());
    for tag in meta.frame_tags {
        let clip = read_tag(&tag, frames.len()).map_err(|cause| format!("the tag {:?} {cause}", tag.name))?;
        clips.entry(tag.name).or_insert(clip);
    }
    for ExportedSlice { name, data, keys } in meta.slices {
        let mut keys: Vec<_> = keys.into_iter().map(read_key).collect();
        keys.sort_by_key(|key| key.frame);
        slices.entry(name).or_insert(Slice { data, keys });
    }
    Ok(Sheet { image: meta.image, frames, frame_names, clips, slices })
}

fn read_frame(exported: ExportedFrame) -> Result<Frame, &'static str> {
    if exported.rotated {
        return Err("is rotated; export the sheet without rotation");
    }
    if exported.duration == Some(0) {
        return Err("has a duration of 0");
    }
    let region = exported.frame;
    let trim = exported.sprite_source_size.zip(exported.source_size).map(|(kept, whole)| {
        // Inner padding makes the region larger than what was kept, by as much on each side.
        let [pad_x, pad_y] = [region.w.saturating_sub(kept.w) / 2, region.h.saturating_sub(kept.h) / 2];
        let right = whole.w.saturating_sub(kept.x).saturating_sub(kept.w);
        let bottom = whole.h.saturating_sub(kept.y).saturating_sub(kept.h);
        ([pad_x, pad_y], [kept.x, kept.y, right, bottom])
    });
    let ([pad_x, pad_y], trim) = trim.unwrap_or_default();
    let Area { x, y, w, h } = region;
    let region = [x.saturating_add(pad_x), y.saturating_add(pad_y), w - 2 * pad_x, h - 2 * pad_y];
    Ok(Frame { region, trim, duration: f64::from(exported.duration.unwrap_or(100)) / 1000.0 })
}

fn read_tag(tag: &Tag, frame_count: usize) -> Result<Clip, String> {
    let (from, to) = (tag.from as usize + 1, tag.to as usize + 1);
    if from > to || to > frame_count {
        return Err(format!("goes from frame {from} to {to}, but the frames go from 1 to {frame_count}"));
    }
    let count = |repeat: &serde_json::Value| {
        let digits = repeat.as_str().map_or_else(|| repeat.to_string(), String::from);
        digits.parse::<u32>().map_err(|_| format!("has the repeat {repeat}, which is not a count"))
    };
    let loops = tag.repeat.as_ref().map(count).transpose()?.filter(|&loops| loops > 0);
    Ok(Clip { from, to, direction: tag.direction, loops })
}

fn read_key(key: ExportedKey) -> SliceKey {
    SliceKey {
        frame: key.frame as usize + 1,
        bounds: key.bounds.into_array(),
        center: key.center.map(Area::into_array),
        pivot: key.pivot.map(|Point { x, y }| [x, y]),
    }
}
