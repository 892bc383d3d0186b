//! What a timeline shows of a recording.

use super::entry::Entry;

/// How many characters of a landmark's text are kept.
const LONGEST_TEXT: usize = 200;

/// How long a recording is, and what stands out in it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Outline {
    /// How many frames it has.
    pub frames: u64,
    /// How long those took.
    pub seconds: f64,
    /// In order.
    pub landmarks: Vec<Landmark>,
}

/// Something that happened between two frames.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
pub struct Landmark {
    /// The frame before it.
    pub frame: u64,
    /// What sort of thing it was.
    pub kind: LandmarkKind,
    /// A command's code, or words that follow "the recorded run".
    pub text: String,
}

/// The entries that make a [`Landmark`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LandmarkKind {
    /// A reload or a rewind.
    Note,
    /// Lua that was run by hand, and that a replay runs again.
    Command,
    /// A change by hand that a replay lacks.
    ByHand,
}

impl Outline {
    pub(super) fn take_in(&mut self, entry: &Entry) {
        let (kind, text) = match entry {
            Entry::Frame(input) => {
                (self.frames, self.seconds) = (self.frames + 1, self.seconds + input.dt);
                return;
            }
            Entry::Note(text) => (LandmarkKind::Note, text),
            Entry::Command(code) => (LandmarkKind::Command, code),
            Entry::ByHand(text) => (LandmarkKind::ByHand, text),
            _ => return,
        };
        self.landmarks.push(Landmark { frame: self.frames, kind, text: text.chars().take(LONGEST_TEXT).collect() });
    }
}
