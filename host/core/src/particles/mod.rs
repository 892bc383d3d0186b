//! Particles: each node's [`Emitter`], and moving them all on by a frame.
//!
//! `emitter` decides when and where particles are born, `swarm` keeps and moves them in any number of
//! dimensions, `site` has what differs between two and three, and `sights` and `cards` give what a renderer needs.

mod cards;
mod curve;
mod emitter;
mod settings;
mod sights;
mod site;
mod swarm;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use curve::STEPS;
pub use emitter::Emitter;
pub use settings::{Area, Settings, Solid, Space};
pub use sights::Sights;
pub use site::{Realm, Site};

use crate::assets::{AssetId, Assets};
use crate::draw::Figure;
use crate::scene::{Scene, Slot};

/// The most particles in a game, on the plane and again in space. Past it none are born.
pub const MAX_PARTICLES: usize = 2_000_000;

/// All emitters of a game in `D` dimensions. Whoever destroys a node first removes its emitter.
#[derive(Default)]
pub struct Particles<const D: usize = 2> {
    emitters: BTreeMap<Slot, Emitter<D>>,
    /// The particles that the emitters hold.
    stored: usize,
    /// How many emitters there have been, which sets their seeds apart.
    made: u64,
    changes: u64,
    /// Those whose last particle went in the last `advance`, newest first.
    finished: Vec<(u64, Slot)>,
}

fn image_of(figure: &Figure) -> Option<AssetId> {
    if let Figure::Sprite(sprite) = figure { Some(sprite.image) } else { None }
}

impl<const D: usize> Particles<D>
where
    Site<D>: Realm<D>,
{
    /// Every emitter, with its node.
    pub fn emitters(&self) -> impl Iterator<Item = (Slot, &Emitter<D>)> {
        self.emitters.iter().map(|(slot, emitter)| (*slot, emitter))
    }

    /// A node's emitter.
    pub fn emitter(&self, slot: Slot) -> Option<&Emitter<D>> {
        self.emitters.get(&slot)
    }

    /// Goes up whenever an emitter is changed other than by time.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// Gives a node an idle emitter, or changes the one that it has, whose particles stay.
    pub fn set(&mut self, slot: Slot, settings: Settings, figure: Figure, scene: &Scene, assets: &mut Assets) {
        self.changes += 1;
        image_of(&figure).into_iter().for_each(|image| assets.retain(image));
        if let Some(emitter) = self.emitters.get_mut(&slot) {
            image_of(emitter.figure()).into_iter().for_each(|image| assets.release(image));
            let stored = emitter.stored();
            emitter.revise(settings, figure);
            self.stored -= stored - emitter.stored();
        } else {
            self.made += 1;
            self.emitters.insert(slot, Emitter::new(settings, figure, self.made, Site::of(scene, slot)));
        }
    }

    /// Takes a node's emitter away, with its particles.
    pub fn remove(&mut self, slot: Slot, assets: &mut Assets) {
        if let Some(emitter) = self.emitters.remove(&slot) {
            self.changes += 1;
            self.stored -= emitter.stored();
            image_of(emitter.figure()).into_iter().for_each(|image| assets.release(image));
        }
    }

    /// Calls `change` with a node's emitter, and with how many more particles the game has room for.
    pub fn change<R>(&mut self, slot: Slot, change: impl FnOnce(&mut Emitter<D>, usize) -> R) -> Option<R> {
        let emitter = self.emitters.get_mut(&slot)?;
        let (others, room) = (self.stored - emitter.stored(), MAX_PARTICLES - self.stored);
        self.changes += 1;
        let result = change(emitter, room);
        self.stored = others + emitter.stored();
        Some(result)
    }

    /// Lets `dt` seconds of the game's time pass, on each node's own clock.
    pub fn advance(&mut self, dt: f64, scene: &Scene) {
        self.finished.clear();
        for (&slot, emitter) in self.emitters.iter_mut().filter(|(_, emitter)| emitter.is_busy()) {
            let Some(rate) = scene.inherited(slot).rate.filter(|_| !emitter.is_paused) else {
                emitter.forget_place();
                continue;
            };
            let others = self.stored - emitter.stored();
            emitter.advance(dt * rate, Site::of(scene, slot), MAX_PARTICLES - others);
            self.stored = others + emitter.stored();
            if !emitter.is_busy() {
                self.finished.push((emitter.serial(), slot));
            }
        }
        self.finished.sort_unstable_by(|a, b| b.cmp(a));
    }

    /// The next node whose emitter finished in the last `advance`, oldest emitter first.
    pub fn next_finished(&mut self) -> Option<Slot> {
        self.finished.pop().map(|(_, slot)| slot)
    }
}
