//! Which of a game's background loads is which in a recording.
//!
//! Edited code may ask for one more asset, which shifts the numbers of all later requests. So a recording has numbers of
//! its own, which a request finds by its frame and its path.

use std::collections::HashMap;

use super::entry::{Question, Reply};
use super::lock;
use super::tape::Tape;
use crate::assets::LoadProgress;

#[derive(Default)]
pub(super) struct Loads {
    /// The recording's number for each unfinished request, and the reverse.
    numbers: HashMap<u32, u32>,
    requests: HashMap<u32, u32>,
    last_number: u32,
    /// The requests that the recorded run did not make.
    unrecorded: Vec<u32>,
}

/// Renumbers what `by` knows of, drops the rest, and forgets what has finished.
fn renumber(loads: &mut Vec<LoadProgress>, by: &mut HashMap<u32, u32>, reverse: &mut HashMap<u32, u32>) {
    loads.retain_mut(|load| {
        let Some(&other) = by.get(&load.request) else { return false };
        if load.fraction >= 1.0 {
            by.remove(&load.request);
            reverse.remove(&other);
        }
        load.request = other;
        true
    });
}

impl Loads {
    /// Makes what a frame is told into what is recorded.
    pub fn write(&mut self, loads: &mut Vec<LoadProgress>) {
        renumber(loads, &mut self.numbers, &mut self.requests);
    }

    /// Makes what was recorded into what a frame is told. Whatever the recording lacks finishes at once.
    pub fn read(&mut self, loads: &mut Vec<LoadProgress>) {
        renumber(loads, &mut self.requests, &mut self.numbers);
        loads.extend(self.unrecorded.drain(..).map(|request| LoadProgress { request, fraction: 1.0 }));
    }
}

impl Tape {
    /// Notes that the game has made `request`, for the asset at `path`.
    pub fn add_load(&self, request: u32, path: &str) {
        if !self.is_running() {
            return;
        }
        let next = lock(&self.reel).loads.last_number.wrapping_add(1);
        let reply = self.ask(Question::Load, path, || Reply::Number(next.into()), || Reply::Nothing);
        let loads = &mut lock(&self.reel).loads;
        match reply {
            Reply::Number(number) => {
                loads.last_number = loads.last_number.max(number as u32);
                loads.numbers.insert(request, number as u32);
                loads.requests.insert(number as u32, request);
            }
            _ => loads.unrecorded.push(request),
        }
    }
}
