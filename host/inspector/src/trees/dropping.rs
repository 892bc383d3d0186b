//! Where a node goes when it is dropped, connected, or chosen from the palette.

use egui::{Pos2, Rect};

use super::palette::Palette;
use super::tree::{Content, Id, Place, TOP, Tree};

/// egui's payload.
pub(super) enum Dragged {
    /// From the palette.
    New(Content),
    Node(Id),
    /// A line from this node's port to a child to be.
    Wire(Id),
}

/// The shares of a node's box that mean something other than "into it": at its left, and at its top and bottom.
const LEFT_PART: f32 = 0.25;
const EDGE_PART: f32 = 0.25;

/// A node that is on its way somewhere.
pub(super) struct Mover<'a> {
    tree: &'a Tree,
    palette: &'a Palette,
    /// None for a new one.
    id: Option<Id>,
    has_room: bool,
    is_test: bool,
    is_logic: bool,
}

impl<'a> Mover<'a> {
    pub fn new(tree: &'a Tree, palette: &'a Palette, content: &Content, id: Option<Id>) -> Self {
        let entry = palette.entry(content);
        let has_room = entry.is_some_and(|entry| entry.room > id.map_or(0, |id| tree[id].children.len()));
        let (is_test, is_logic) = entry.map_or((false, false), |entry| (entry.is_test, entry.group == "Logic"));
        Self { tree, palette, id, has_room, is_test, is_logic }
    }

    /// Whether `target` is the node itself, or under it.
    fn holds(&self, target: Id) -> bool {
        self.id == Some(TOP) || self.tree.ancestry(target).any(|above| Some(above) == self.id)
    }

    fn fits_in(&self, parent: Id) -> bool {
        let others = self.tree[parent].children.iter().filter(|&&child| Some(child) != self.id);
        others.count() < self.palette.room(self.tree, parent)
    }

    /// As a child. An only child makes way for it.
    pub fn under(&self, parent: Id) -> Option<Place> {
        match self.tree[parent].children[..] {
            _ if self.holds(parent) => None,
            _ if self.fits_in(parent) => Some(Place::Into(parent)),
            [_] if self.palette.room(self.tree, parent) == 0 => None,
            [only] if self.has_room => Some(Place::Around(only)),
            [only] => Some(Place::Instead(only)),
            _ => None,
        }
    }

    fn beside(&self, target: Id, place: fn(Id) -> Place) -> Option<Place> {
        let parent = self.tree[target].parent.filter(|_| !self.tree.is_guard(target) && !self.holds(target))?;
        self.fits_in(parent).then(|| place(target))
    }

    /// For a drop at `pointer`, on the box of `target`.
    pub fn dropped(&self, target: Id, area: Rect, pointer: Pos2) -> Option<Place> {
        let share = (pointer - area.min) / area.size();
        if self.holds(target) {
            return None;
        }
        if share.x < LEFT_PART && target != TOP {
            let is_on_test = self.palette.entry(&self.tree[target].content).is_some_and(|entry| entry.is_test);
            if self.has_room && (is_on_test || !self.is_logic) {
                return Some(Place::Around(target));
            } else if self.is_test {
                return Some(Place::Guard(target));
            }
        }
        let beside = self.beside(target, if share.y < 0.5 { Place::Before } else { Place::After });
        let is_at_edge = !(EDGE_PART..1.0 - EDGE_PART).contains(&share.y);
        beside.filter(|_| is_at_edge).or_else(|| self.under(target)).or(beside)
    }

    /// For a click in the palette: under the selected node, or else after it or the nearest above it that has room.
    pub fn near(&self, selected: Id) -> Place {
        if self.fits_in(selected) {
            return Place::Into(selected);
        }
        let root = self.tree[TOP].children.first().filter(|&&root| selected == TOP && self.fits_in(root));
        let after = || self.tree.ancestry(selected).find_map(|above| self.beside(above, Place::After));
        root.map(|&root| Place::Into(root)).or_else(after).unwrap_or(Place::Loose)
    }
}
