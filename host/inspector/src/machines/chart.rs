//! Where the states of a machine go. Those inside one state stand in a ring, in the order in which transitions reach
//! them from the initial one, so a straight arrow between two of them crosses no third.

use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::TAU;

use egui::{Rect, Vec2, vec2};
use serde::Deserialize;

/// A ring is laid out pair by pair, and a larger one could not be read.
const MAX_STATES: usize = 500;
pub(super) const BOX: Vec2 = vec2(124.0, 40.0);
/// The least room between two boxes, which an arrow needs.
const GAP: Vec2 = vec2(44.0, 40.0);
/// Around the states inside another, below its name.
const PADDING: f32 = 14.0;
/// How much wider than high a ring is.
const STRETCH: f32 = 1.7;

#[derive(Deserialize)]
pub(super) struct State {
    pub name: String,
    pub outer: Option<String>,
    pub is_initial: bool,
    /// None if it lists no states.
    pub to: Option<Vec<String>>,
    /// Whether a function says where it may go.
    pub is_guarded: bool,
    pub tree: Option<String>,
}

pub(super) struct Chart {
    pub states: BTreeMap<String, State>,
    pub boxes: BTreeMap<String, Rect>,
    pub bounds: Rect,
}

impl Chart {
    pub fn new(states: Vec<State>) -> Result<Self, String> {
        if states.len() > MAX_STATES {
            return Err(format!("A graph is drawn for at most {MAX_STATES} states, and this has {}.", states.len()));
        }
        let states = states.into_iter().map(|state| (state.name.clone(), state)).collect();
        let mut chart = Self { states, boxes: BTreeMap::new(), bounds: Rect::NOTHING };
        let boxes = chart.arrange(None);
        let bounds = bounds(&boxes).expand(PADDING);
        chart.boxes = boxes.into_iter().map(|(name, rect)| (name.to_owned(), rect)).collect();
        chart.bounds = bounds;
        Ok(chart)
    }

    /// A state and those around it, outward.
    pub fn ancestry(&self, name: &str) -> impl Iterator<Item = &State> {
        let first = self.states.get(name);
        std::iter::successors(first, |state| self.states.get(state.outer.as_ref()?)).take(self.states.len())
    }

    /// The states directly inside `outer`, depth first along the transitions between them or what they hold.
    fn ring(&self, outer: Option<&str>) -> Vec<&State> {
        let members = || self.states.values().filter(|state| state.outer.as_deref() == outer);
        if members().next().is_none() {
            return Vec::new();
        }
        let member_around = |name: &str| self.ancestry(name).find(|state| state.outer.as_deref() == outer);
        let mut leads = BTreeMap::<&str, Vec<&State>>::new();
        for (state, member) in self.states.values().filter_map(|state| Some((state, member_around(&state.name)?))) {
            leads.entry(&member.name).or_default().extend(state.to.iter().flatten().filter_map(|to| member_around(to)));
        }
        let mut waiting: Vec<_> = members().rev().chain(members().filter(|state| state.is_initial)).collect();
        let (mut ring, mut seen) = (Vec::new(), BTreeSet::new());
        while let Some(state) = waiting.pop() {
            if seen.insert(&state.name) {
                ring.push(state);
                waiting.extend(leads[&*state.name].iter().rev());
            }
        }
        ring
    }

    /// The boxes of all states inside `outer`, at any depth.
    fn arrange(&self, outer: Option<&str>) -> Vec<(&str, Rect)> {
        let ring = self.ring(outer);
        let insides: Vec<_> = ring.iter().map(|state| self.arrange(Some(&state.name))).collect();
        let frame = |inside: &Vec<(&str, Rect)>| match inside.is_empty() {
            true => Rect::from_min_size(Default::default(), BOX),
            false => bounds(inside).expand(PADDING).with_min_y(bounds(inside).top() - BOX.y - PADDING / 2.0),
        };
        let frames: Vec<_> = insides.iter().map(frame).collect();
        // The first is at the left, and the others follow clockwise.
        let direction = |at: usize| -Vec2::angled(TAU * at as f32 / ring.len() as f32) * vec2(STRETCH, 1.0);
        let pairs = (0..ring.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let apart = |(a, b): (usize, usize)| {
            let needed = (frames[a].size() + frames[b].size()) / 2.0 + GAP;
            (needed / (direction(a) - direction(b)).abs()).min_elem()
        };
        let (radius, mut boxes) = (pairs.map(apart).fold(0.0, f32::max), Vec::new());
        for (at, inside) in insides.into_iter().enumerate() {
            let shift = direction(at) * radius - frames[at].center().to_vec2();
            let own = (ring[at].name.as_str(), frames[at]);
            boxes.extend(inside.into_iter().chain([own]).map(|(name, rect)| (name, rect.translate(shift))));
        }
        boxes
    }
}

fn bounds(boxes: &[(&str, Rect)]) -> Rect {
    boxes.iter().fold(Rect::NOTHING, |all, (_, rect)| all | *rect)
}
