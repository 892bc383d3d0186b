//! Where the boxes of a tree go: children to the right of their parent, in order from the top, and a guard just above
//! what it guards. A parent is level with its first child, so an edit moves nothing that comes before it.

use std::collections::BTreeMap;

use egui::{Pos2, Rect, Vec2, vec2};

use super::tree::{Id, TOP, Tree};

pub(super) const BOX: Vec2 = vec2(164.0, 36.0);
const TOP_WIDTH: f32 = 44.0;
pub(super) const GAP: Vec2 = vec2(28.0, 8.0);
const GUARD_GAP: f32 = 2.0;

pub(super) struct Layout {
    pub boxes: BTreeMap<Id, Rect>,
    pub bounds: Rect,
}

impl Layout {
    pub fn new(tree: &Tree) -> Self {
        let mut layout = Self { boxes: BTreeMap::new(), bounds: Rect::NOTHING };
        let mut bottom = layout.place(tree, TOP, Pos2::ZERO);
        for &loose in &tree.loose {
            bottom = layout.place(tree, loose, Pos2::new(TOP_WIDTH + GAP.x, bottom + BOX.y));
        }
        layout
    }

    /// Gives the bottom of the branch.
    fn place(&mut self, tree: &Tree, id: Id, mut corner: Pos2) -> f32 {
        if let Some(guard) = tree[id].guard {
            corner.y = self.place(tree, guard, corner) + GUARD_GAP;
        }
        let rect = Rect::from_min_size(corner, if id == TOP { vec2(TOP_WIDTH, BOX.y) } else { BOX });
        self.boxes.insert(id, rect);
        self.bounds |= rect;
        let mut top = rect.top();
        for &child in &tree[id].children {
            top = self.place(tree, child, Pos2::new(rect.right() + GAP.x, top)) + GAP.y;
        }
        rect.bottom().max(top - GAP.y)
    }
}
