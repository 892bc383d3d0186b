//! The looks of the nodes that are near.
//!
//! Looks are added to the frame's table, and only glyphs are ever rewritten there. When too many are out of use, or the
//! atlas has changed under them, all are dropped and the nodes are dressed again.

use std::ops::Range;

use neap_core::assets::Assets;
use neap_core::scene::{Scene, Slot, SpriteId};
use neap_core::vectors::with_wide_vectors;
use neap_core::visual::Sprite;

use crate::figures::{Figures, shape_reach};
use crate::frame::{Frame, Look, Table};
use crate::lens::scale_at;

/// This many looks may be added after a fresh start, besides as many as it took, before the next.
const SPARE_LOOKS: u32 = 1 << 14;

/// In place of a look's index: the seat is free.
const VACANT: u32 = u32::MAX;
/// It is waiting to be dressed.
const BARE: u32 = u32::MAX - 1;
/// From here up to those: it has the [`Outfit`] at this distance.
const OUTFITS: u32 = 1 << 31;

/// In place of the scale of a text's glyphs: they must be made anew.
const UNFITTED: f32 = -1.0;

/// What it takes to turn a node's figures into looks.
pub struct Supplies<'a> {
    pub scene: &'a Scene,
    pub assets: &'a mut Assets,
    pub figures: &'a mut Figures,
}

impl Supplies<'_> {
    /// Runs `draw`, whose quads get the node's material.
    #[inline]
    pub fn shaded(&mut self, slot: Slot, frame: &mut Frame, draw: impl FnOnce(&mut Self, &mut Frame)) {
        let shading = self.scene.surface(slot).and_then(|material| self.figures.shading(material, self.assets));
        if shading.is_none() || self.figures.has_room_to_shade(frame.shadings.len()) {
            frame.shade(shading);
            draw(self, frame);
            frame.shade(None);
        }
    }
}

/// The looks of a node that has text or a material, or not exactly one look.
#[derive(Default)]
struct Outfit {
    /// The node and its seat, if the outfit is in use and has text.
    writer: Option<(Slot, u32)>,
    shape: Range<u32>,
    sprite: Range<u32>,
    /// For each view: pixels per unit, and the glyphs for that.
    text: Vec<(f32, Range<u32>)>,
}

impl Outfit {
    /// As [`Wardrobe::fit_text`].
    #[inline(always)]
    fn fit_text(&mut self, zooms: &[f32], with: &mut Supplies, frame: &mut Frame) -> bool {
        let Some((slot, seat)) = self.writer else { return false };
        let (axes, looks, mut changed) = (frame.stances.rows()[seat as usize].axes(), &mut frame.looks, false);
        if self.text.len() != zooms.len() {
            self.text.resize(zooms.len(), (UNFITTED, 0..0));
        }
        for (&zoom, (fitted, rows)) in zooms.iter().zip(&mut self.text) {
            let scale = scale_at(zoom, axes);
            if std::mem::replace(fitted, scale).to_bits() != scale.to_bits()
                && let Some(text) = with.scene.text(slot)
                && (Range::is_empty(rows) || !with.figures.rewrite_text(text, scale, with.assets, looks.rewrite(rows)))
            {
                changed |= refit(rows, with.figures.add_text(text, scale, with.assets, looks), looks);
            }
        }
        changed
    }
}

/// Gives a text the `new` looks, at the table's end, in its old `rows` if their quads can stay. Tells if they cannot.
fn refit(rows: &mut Range<u32>, new: Range<u32>, looks: &mut Table<Look>) -> bool {
    let at = |range: &Range<u32>| &looks.rows()[range.start as usize..range.end as usize];
    let fits = rows.len() == new.len() && at(rows).iter().zip(at(&new)).all(|(a, b)| a.is_batched_as(b));
    if !fits {
        *rows = new;
    } else if !new.is_empty() {
        // A text that cannot be drawn has an empty range, which is not at the end.
        looks.move_tail(new.start, rows.start);
    }
    !fits
}

/// What is known of a sprite that nodes share.
#[derive(Debug, Clone, Default)]
struct Shared {
    serial: u64,
    reach: f32,
    looks: Option<Range<u32>>,
}

#[derive(Default)]
pub struct Wardrobe {
    /// By seat: the index of its one look, or one of the constants above.
    worn: Vec<u32>,
    outfits: Vec<Outfit>,
    free_outfits: Vec<u32>,
    bare: Vec<u32>,
    /// By the index of the sprite's id.
    sprites: Vec<Shared>,
    /// How many rows of the table are its own.
    length: u32,
    /// The length at which to start afresh; nothing until it has dressed everyone once.
    limit: Option<u32>,
}

impl Wardrobe {
    pub fn length(&self) -> u32 {
        self.length
    }

    /// The seat's look, if it has just one and no material.
    #[inline]
    pub fn only_look(&self, seat: u32) -> Option<u32> {
        Some(self.worn[seat as usize]).filter(|&look| look < OUTFITS)
    }

    /// The looks of any other seat, in draw order.
    #[inline]
    pub fn outfit(&self, seat: u32, view: usize) -> [Range<u32>; 3] {
        let outfit = self.outfits.get(self.worn[seat as usize].wrapping_sub(OUTFITS) as usize);
        outfit.map_or_else(Default::default, |outfit| {
            let text = outfit.text.get(view).map_or(0..0, |(_, glyphs)| glyphs.clone());
            [outfit.shape.clone(), outfit.sprite.clone(), text]
        })
    }

    /// The radius that holds the node's figures, if it has any.
    #[inline]
    pub fn reach(&mut self, slot: Slot, supplies: &mut Supplies) -> Option<f32> {
        let scene = supplies.scene;
        let sprite = scene.sprite(slot).map(|(id, sprite)| self.shared(id, sprite, supplies).reach);
        let text = scene.text(slot).map(|text| supplies.figures.text_reach(text, supplies.assets));
        let larger = |a: Option<f32>, b: Option<f32>| a.map(|a| b.map_or(a, |b| a.max(b))).or(b);
        larger(larger(sprite, scene.shape(slot).map(shape_reach)), text)
    }

    /// Notes that the seat is newly taken, or that its figures may have changed.
    #[inline]
    pub fn undress(&mut self, seat: u32) {
        if self.worn.len() <= seat as usize {
            self.worn.resize(seat as usize + 1, VACANT);
        }
        if self.change(seat, BARE) != BARE {
            self.bare.push(seat);
        }
    }

    /// As [`Wardrobe::undress`] for a node that has only a text, if the seat wore only a text. It keeps its rows, so
    /// the frame may keep its quads. False if it wore something else.
    #[inline]
    pub fn reword(&mut self, seat: u32) -> bool {
        let outfit = self.outfits.get_mut(self.worn[seat as usize].wrapping_sub(OUTFITS) as usize);
        let Some(outfit) = outfit.filter(|old| old.writer.is_some() && old.shape.is_empty() && old.sprite.is_empty())
        else {
            return false;
        };
        outfit.text.iter_mut().for_each(|(scale, _)| *scale = UNFITTED);
        true
    }

    pub fn vacate(&mut self, seat: u32) {
        self.change(seat, VACANT);
    }

    fn change(&mut self, seat: u32, worn: u32) -> u32 {
        let old = std::mem::replace(&mut self.worn[seat as usize], worn);
        if (OUTFITS..BARE).contains(&old) {
            self.outfits[(old - OUTFITS) as usize].writer = None;
            self.free_outfits.push(old - OUTFITS);
        }
        old
    }

    pub fn is_cluttered(&self) -> bool {
        self.limit.is_some_and(|limit| self.length > limit)
    }

    /// Drops all looks. `seats` are those that are taken.
    pub fn start_afresh(&mut self, seats: &[u32]) {
        seats.iter().for_each(|&seat| self.undress(seat));
        self.sprites.iter_mut().for_each(|shared| shared.looks = None);
        (self.length, self.limit) = (0, None);
    }

    /// Gives looks to the seats that wait for them, text aside, and tells whether there were any.
    pub fn dress(&mut self, slots: &[Slot], supplies: &mut Supplies, looks: &mut Table<Look>) -> bool {
        looks.truncate(self.length);
        let (scene, any) = (supplies.scene, !self.bare.is_empty());
        while let Some(seat) = self.bare.pop() {
            if self.worn[seat as usize] != BARE {
                continue;
            }
            let slot = slots[seat as usize];
            let shape = scene.shape(slot).map_or(0..0, |shape| supplies.figures.add_shape(shape, looks));
            let sprite = scene.sprite(slot).map_or(0..0, |(id, sprite)| {
                let shared = &mut self.shared(id, sprite, supplies).looks;
                shared.get_or_insert_with(|| supplies.figures.add_sprite(sprite, supplies.assets, looks)).clone()
            });
            self.worn[seat as usize] = match (shape.len(), sprite.len(), scene.text(slot), scene.surface(slot)) {
                (1, 0, None, None) => shape.start,
                (0, 1, None, None) => sprite.start,
                (_, _, text, _) => {
                    let index = self.free_outfits.pop().unwrap_or_else(|| {
                        self.outfits.push(Outfit::default());
                        self.outfits.len() as u32 - 1
                    });
                    let outfit = &mut self.outfits[index as usize];
                    (outfit.writer, outfit.shape, outfit.sprite) = (text.map(|_| (slot, seat)), shape, sprite);
                    outfit.text.clear();
                    OUTFITS + index
                }
            };
        }
        self.length = looks.len();
        any
    }

    /// Gives each text glyphs of the size that it has at each view's zoom, and tells whether any has other rows now.
    pub fn fit_text(&mut self, zooms: &[f32], with: &mut Supplies, frame: &mut Frame) -> bool {
        let changed = with_wide_vectors(
            #[inline(always)]
            || {
                let mut changed = false;
                for outfit in &mut self.outfits {
                    changed |= outfit.fit_text(zooms, with, frame);
                }
                changed
            },
        );
        self.length = frame.looks.len();
        self.limit.get_or_insert(self.length.saturating_mul(2) + SPARE_LOOKS + self.worn.len() as u32);
        changed
    }

    #[inline]
    fn shared(&mut self, id: SpriteId, sprite: &Sprite, supplies: &mut Supplies) -> &mut Shared {
        if self.sprites.len() <= id.index as usize {
            self.sprites.resize(id.index as usize + 1, Shared::default());
        }
        let shared = &mut self.sprites[id.index as usize];
        if shared.serial != id.serial {
            let reach = supplies.figures.sprite_reach(sprite, supplies.assets);
            *shared = Shared { serial: id.serial, reach, looks: None };
        }
        shared
    }
}
