//! What the renderer remembers of the scene from frame to frame.
//!
//! A node that shows something is near a view or far from all. A near node has a seat: a row in the
//! frame's table of stances, looks, and a place in the draw order. A far node has only a place in a
//! grid. The journal tells which nodes to look at, so one that does not change costs nothing.

mod area;
mod grid;
mod order;
mod wardrobe;

use std::ops::Range;

use neap_core::scene::{Changes, MAX_SLOTS, Placement, Scene, Slot};
use neap_core::vectors::{prefetch, with_wide_vectors};

pub use area::Area;
pub use order::Depth;
pub use wardrobe::Supplies;

use crate::frame::{Frame, Quad, Stance, Table};
use crate::lens::Lens;

/// A seat, with these flags above it; or else `FAR` or `ABSENT`.
type Whereabouts = u32;
const SEAT_MASK: u32 = MAX_SLOTS as u32 - 1;
/// Moving may change its place in the order.
const Y_SORTED: u32 = 1 << 28;
/// Moving may change the size of its glyphs.
const HAS_TEXT: u32 = 1 << 29;
const FAR: Whereabouts = u32::MAX - 1;
const ABSENT: Whereabouts = u32::MAX;
/// A crowd that was made together sits in order, and moves in that order. Its stances are prefetched this far ahead.
const SEATS_AHEAD: usize = 64;

#[derive(Debug, Clone, Copy)]
struct Node {
    whereabouts: Whereabouts,
    /// The radius that holds its figures, in its own space.
    reach: f32,
}

#[derive(Default)]
pub struct Stage {
    /// By slot.
    nodes: Vec<Node>,
    /// By seat.
    slots: Vec<Slot>,
    free_seats: Vec<u32>,
    surroundings: area::Surroundings,
    grid: grid::Grid,
    order: order::Order,
    wardrobe: wardrobe::Wardrobe,
    /// The views' zooms, when text was last fitted.
    zooms: Vec<f32>,
    /// Whether a text has moved, or says something else.
    text_changed: bool,
}

impl Stage {
    /// How many rows of the frame's stances and looks are its own.
    pub fn row_counts(&self) -> (u32, u32) {
        (self.slots.len() as u32, self.wardrobe.length())
    }

    /// Makes every look again in the next update.
    pub fn drop_looks(&mut self) {
        self.wardrobe.start_afresh(self.order.seats());
    }

    /// Catches up with the scene and the views, and drops the rows of the frame's stances and looks that
    /// are not its own. Tells whether [`Stage::draw`] would now list other quads.
    pub fn update(&mut self, changes: Changes, views: &[Lens], supplies: &mut Supplies, frame: &mut Frame) -> bool {
        let (scene, stances) = (supplies.scene, &mut frame.stances);
        if changes.start_over {
            *self = Self::default();
        } else if self.wardrobe.is_cluttered() {
            self.drop_looks();
        }
        stances.truncate(self.slots.len() as u32);
        self.nodes.resize(scene.slot_bound(), Node { whereabouts: ABSENT, reach: 0.0 });
        let views_left = self.surroundings.follow(views.iter().map(Lens::sight));

        if changes.start_over {
            scene.subtree(Slot::ROOT).for_each(|slot| self.refresh(slot, true, supplies, stances));
        }
        changes.destroyed.iter().for_each(|&slot| self.remove(slot));
        changes.reordered.iter().for_each(|&slot| self.refresh(slot, true, supplies, stances));
        changes.restyled.iter().for_each(|&slot| self.refresh(slot, false, supplies, stances));
        self.follow_moves(changes.moved, scene, stances);
        if views_left && !changes.start_over {
            self.follow_views(scene, stances);
        }

        let reordered = self.order.settle(&self.slots, scene);
        let dressed = self.wardrobe.dress(&self.slots, supplies, &mut frame.looks);
        let zoomed = !self.zooms.iter().copied().eq(views.iter().map(Lens::zoom));
        if zoomed {
            self.zooms = views.iter().map(Lens::zoom).collect();
        }
        let may_be_resized = std::mem::take(&mut self.text_changed) || dressed || zoomed;
        let resized = may_be_resized && self.wardrobe.fit_text(&self.zooms, supplies, frame);
        changes.start_over || reordered || dressed || resized
    }

    /// How many nodes are near.
    pub fn len(&self) -> usize {
        self.order.seats().len()
    }

    /// How many of the first `among` near nodes are drawn no later than something at `depth`.
    pub fn position(&self, depth: &Depth, among: usize, scene: &Scene) -> usize {
        depth.position(&self.order.seats()[..among], &self.slots, scene)
    }

    /// Draws the near nodes at `positions` in the order, for the view at that index. With `cull`,
    /// those out of its sight are left out.
    pub fn draw(&self, positions: Range<usize>, view: usize, cull: bool, with: &mut Supplies, frame: &mut Frame) {
        let seats = &self.order.seats()[positions];
        if !cull {
            return self.draw_seats(seats, view, with, frame);
        }
        let (scene, sight) = (with.scene, frame.lenses[view].sight());
        let is_seen = |seat: &u32| {
            let slot = self.slots[*seat as usize];
            sight.overlaps(&self.area(slot, &scene.placement(slot)))
        };
        self.draw_seats(&seats.iter().copied().filter(is_seen).collect::<Vec<_>>(), view, with, frame);
    }

    fn draw_seats(&self, mut seats: &[u32], view: usize, with: &mut Supplies, frame: &mut Frame) {
        while !seats.is_empty() {
            let first = frame.quads.len();
            if self.wardrobe.only_look(seats[0]).is_some() {
                let quad = |&seat: &u32| self.wardrobe.only_look(seat).map(|look| Quad { stance: seat, look });
                frame.draw(view, seats.iter().map_while(quad));
            }
            let [seat, rest @ ..] = &seats[(frame.quads.len() - first) as usize..] else { return };
            with.shaded(self.slots[*seat as usize], frame, |_, frame| {
                let runs = self.wardrobe.outfit(*seat, view).into_iter().filter(|looks| !looks.is_empty());
                runs.for_each(|looks| frame.draw_looks(view, *seat, looks));
            });
            seats = rest;
        }
    }

    /// Reads all of a node again.
    fn refresh(&mut self, slot: Slot, reordered: bool, supplies: &mut Supplies, stances: &mut Table<Stance>) {
        let scene = supplies.scene;
        let is_shown = scene.is_alive(slot) && scene.inherited(slot).shown;
        let Some(reach) = is_shown.then(|| self.wardrobe.reach(slot, supplies)).flatten() else {
            return self.remove(slot);
        };
        let node = &mut self.nodes[slot.index()];
        let is_settled = std::mem::replace(&mut node.reach, reach) == reach && node.whereabouts != ABSENT && !reordered;
        if node.whereabouts < FAR {
            let seat = node.whereabouts & SEAT_MASK;
            node.whereabouts = seat | flags(slot, scene);
            let has_only_text =
                scene.text(slot).is_some() && scene.sprite(slot).is_none() && scene.shape(slot).is_none();
            if is_settled && has_only_text && self.wardrobe.reword(seat) {
                self.text_changed = true;
            } else {
                self.wardrobe.undress(seat);
            }
            if reordered {
                self.order.place(seat);
            }
        }
        if !is_settled {
            self.locate(slot, scene.placement(slot), scene, stances);
        }
    }

    fn follow_moves(&mut self, moved: &[Slot], scene: &Scene, stances: &mut Table<Stance>) {
        with_wide_vectors(
            #[inline(always)]
            || self.follow_each(moved, scene, stances),
        );
    }

    #[inline(always)]
    fn follow_each(&mut self, moved: &[Slot], scene: &Scene, stances: &mut Table<Stance>) {
        let home = self.surroundings.areas().first().copied().unwrap_or_default();
        scene.for_each_placement(
            moved,
            #[inline(always)]
            |slot, placement| match self.nodes[slot.index()].whereabouts {
                // The usual case, in which nothing but its stance changes.
                seat @ ..=SEAT_MASK if home.holds(placement.origin) => {
                    prefetch(stances.rows(), seat as usize + SEATS_AHEAD);
                    stances.set(seat, Stance::from(&placement));
                }
                ABSENT => {}
                _ => self.locate(slot, placement, scene, stances),
            },
        );
    }

    /// Sends away the nodes that the views have left behind, and seats those that they came near to.
    fn follow_views(&mut self, scene: &Scene, stances: &mut Table<Stance>) {
        let mut slots: Vec<Slot> = self.order.seats().iter().map(|&seat| self.slots[seat as usize]).collect();
        slots.retain(|&slot| self.nodes[slot.index()].whereabouts < FAR && !self.is_near(slot, scene));
        self.surroundings.areas().iter().for_each(|area| self.grid.search(area, &mut slots));
        scene.for_each_placement(&slots, |slot, placement| self.locate(slot, placement, scene, stances));
    }

    #[inline]
    fn area(&self, slot: Slot, placement: &Placement) -> Area {
        Area::around(placement, self.nodes[slot.index()].reach)
    }

    fn is_near(&self, slot: Slot, scene: &Scene) -> bool {
        self.surroundings.overlap(&self.area(slot, &scene.placement(slot)))
    }

    /// Puts a node that shows something where its placement says: in a seat, or in the grid.
    #[inline(always)]
    fn locate(&mut self, slot: Slot, placement: Placement, scene: &Scene, stances: &mut Table<Stance>) {
        let area = self.area(slot, &placement);
        match (self.nodes[slot.index()].whereabouts, self.surroundings.overlap(&area)) {
            (FAR, false) => self.grid.update(slot, &area),
            (_, false) => {
                self.remove(slot);
                self.grid.insert(slot, &area);
                self.nodes[slot.index()].whereabouts = FAR;
            }
            (FAR | ABSENT, true) => {
                self.remove(slot);
                let seat = self.take_seat(slot, Stance::from(&placement), stances);
                self.nodes[slot.index()].whereabouts = seat | flags(slot, scene);
            }
            (seated, true) => {
                stances.set(seated & SEAT_MASK, Stance::from(&placement));
                self.text_changed |= seated & HAS_TEXT != 0;
                if seated & Y_SORTED != 0 {
                    self.order.place(seated & SEAT_MASK);
                }
            }
        }
    }

    fn take_seat(&mut self, slot: Slot, stance: Stance, stances: &mut Table<Stance>) -> u32 {
        let seat = self.free_seats.pop().unwrap_or_else(|| {
            self.slots.push(slot);
            stances.push(stance)
        });
        self.slots[seat as usize] = slot;
        stances.set(seat, stance);
        self.order.place(seat);
        self.wardrobe.undress(seat);
        seat
    }

    fn remove(&mut self, slot: Slot) {
        match std::mem::replace(&mut self.nodes[slot.index()].whereabouts, ABSENT) {
            ABSENT => {}
            FAR => self.grid.remove(slot),
            seated => {
                let seat = seated & SEAT_MASK;
                self.order.remove(seat);
                self.wardrobe.vacate(seat);
                self.free_seats.push(seat);
            }
        }
    }
}

#[inline]
fn flags(slot: Slot, scene: &Scene) -> u32 {
    scene.inherited(slot).y_sort.map_or(0, |_| Y_SORTED) | scene.text(slot).map_or(0, |_| HAS_TEXT)
}
