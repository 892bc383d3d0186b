//! A place in a recording, and the answers of the frame that is there.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::sync::Arc;

use super::entry::{Entry, Gauge, Question, Reply};
use super::file::Recording;
use super::mirror::{Key, Mirror};
use crate::door::FrameInput;
use crate::net::{Cause, Happening, Link, NetEvent};

/// A recorded frame, and what happened since the one before.
#[derive(Debug, Default)]
pub struct Turn {
    /// What entered the frame.
    pub input: FrameInput,
    /// Whether the window filled the display, if that is news.
    pub fullscreen: Option<bool>,
    /// The seconds by which sound went on while the game stood still.
    pub idle: Vec<f64>,
}

/// What happened to a recorded run between two frames.
#[derive(Debug, Default)]
pub struct Interlude {
    /// Lua that was run by hand.
    pub commands: Vec<String>,
    /// What a replay cannot repeat, such as a reload. Each is a sentence.
    pub notes: Vec<String>,
    /// The same for changes by hand.
    pub changes_by_hand: Vec<String>,
}

pub(super) struct Playback {
    pub recording: Arc<Recording>,
    /// The byte at which the next frame's entries begin.
    at: usize,
    frame: u64,
    coming: Turn,
    /// What came after the frame that has been played, and has not been taken.
    pub interlude: Interlude,
    readings: [VecDeque<f64>; 4],
    answers: HashMap<(Question, String), VecDeque<Reply>>,
    /// For each look at a path, the places in the recording's findings that have not reached the mirror.
    findings: HashMap<Key, VecDeque<usize>>,
    /// How many of the findings are of earlier frames.
    settled: usize,
    open_links: BTreeSet<Link>,
    pub checksum: Option<u64>,
    /// The latest of the notes before the frame that has been played, and the latest after it.
    pub last_note: Option<String>,
    coming_note: Option<String>,
}

impl Playback {
    pub fn new(recording: Arc<Recording>) -> Self {
        let mut findings = HashMap::<Key, VecDeque<usize>>::new();
        for (place, (_, look, path, _)) in recording.findings.iter().enumerate() {
            findings.entry((*look, path.clone())).or_default().push_back(place);
        }
        let mut playback = Self {
            recording,
            at: 0,
            frame: 0,
            coming: Turn::default(),
            interlude: Interlude::default(),
            readings: Default::default(),
            answers: HashMap::new(),
            findings,
            settled: 0,
            open_links: BTreeSet::new(),
            checksum: None,
            last_note: None,
            coming_note: None,
        };
        playback.take_in_frame();
        playback
    }

    /// The entries of the start and of the frames so far.
    pub fn played(&self) -> &[u8] {
        &self.recording.entries[..self.at]
    }

    /// Goes on to the next frame, if there is one.
    pub fn advance(&mut self, mirror: &mut Mirror) -> Option<Turn> {
        let mut rest = &self.recording.entries[self.at..];
        let Ok(Entry::Frame(input)) = Entry::read(&mut rest) else { return None };
        self.at = self.recording.entries.len() - rest.len();
        self.settle(mirror);
        self.frame += 1;
        for event in &input.net {
            match event.what {
                Happening::Opened { .. } => _ = self.open_links.insert(event.link),
                Happening::Closed(..) => _ = self.open_links.remove(&event.link),
                _ => {}
            }
        }
        let turn = Turn { input, ..std::mem::take(&mut self.coming) };
        self.last_note = self.coming_note.take().or(self.last_note.take());
        self.take_in_frame();
        Some(turn)
    }

    /// Reads up to the next frame's entry.
    fn take_in_frame(&mut self) {
        self.readings.iter_mut().for_each(VecDeque::clear);
        self.answers.clear();
        (self.checksum, self.interlude) = Default::default();
        let (frame, mut rest) = (self.frame, &self.recording.entries[self.at..]);
        let mut sentence =
            |text| self.coming_note.insert(format!("after frame {frame}, the recorded run {text}")).clone();
        while let Ok(entry) = Entry::read(&mut rest) {
            match entry {
                Entry::Frame(_) => break,
                Entry::Reading(gauge, value) => self.readings[gauge as usize].push_back(value),
                Entry::Answer(question, subject, reply) => {
                    self.answers.entry((question, subject)).or_default().push_back(reply);
                }
                Entry::Checksum(sum) => self.checksum = Some(sum),
                Entry::Fullscreen(is_on) => self.coming.fullscreen = Some(is_on),
                Entry::Idle(seconds) => self.coming.idle.push(seconds),
                Entry::Note(text) => self.interlude.notes.push(sentence(text)),
                Entry::ByHand(text) => self.interlude.changes_by_hand.push(sentence(text)),
                Entry::Command(code) => self.interlude.commands.push(code),
                Entry::Start(_) | Entry::Found(..) | Entry::End => {}
            }
            self.at = self.recording.entries.len() - rest.len();
        }
    }

    /// Puts into the mirror what the recorded run had found by the end of this frame, and this one has not asked for.
    pub fn settle(&mut self, mirror: &mut Mirror) {
        while let Some((frame, look, path, reply)) = self.recording.findings.get(self.settled)
            && *frame <= self.frame
        {
            let (key, place) = ((*look, path.clone()), self.settled);
            if self.findings.get_mut(&key).and_then(|places| places.pop_front_if(|first| *first == place)).is_some() {
                mirror.0.insert(key, reply.clone());
            }
            self.settled += 1;
        }
    }

    /// What the recorded run next found by this look, if it did so in this frame. A thread may ask sooner than its
    /// recorded twin did, so for what is not yet known, any frame will do.
    pub fn find(&mut self, key: &Key, is_known: bool) -> Option<Reply> {
        let (all, now) = (&self.recording.findings, self.frame);
        let place = self.findings.get_mut(key)?.pop_front_if(|place| !is_known || all[*place].0 <= now)?;
        Some(all[place].3.clone())
    }

    pub fn reading(&mut self, gauge: Gauge) -> Option<f64> {
        self.readings[gauge as usize].pop_front()
    }

    pub fn answer(&mut self, question: Question, subject: &str) -> Option<Reply> {
        self.answers.get_mut(&(question, subject.into()))?.pop_front()
    }

    /// The ends of the connections that the game takes to be open.
    pub fn lost_links(&self) -> Vec<NetEvent> {
        let lose =
            |&link: &Link| NetEvent { link, what: Happening::Closed(Cause::Lost, "it was only replayed".into()) };
        self.open_links.iter().map(lose).collect()
    }
}
