//! A tree that is being edited. It may be wrong in any way but one: no node is inside itself.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

/// Stays with a node when it moves.
pub(super) type Id = u32;

/// Stands for the tree itself. It has the tree's settings, and the root as its child.
pub(super) const TOP: Id = 0;

/// Deeper than a file can be. It bounds the recursion over a tree.
const MAX_DEPTH: usize = 200;

/// What a node says, apart from its guard and children.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Content {
    pub kind: String,
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub fields: Map<String, Json>,
    /// Under a `random_selector`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// The file and line of a leaf that is written in Lua.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
}

impl Content {
    pub fn of_kind(kind: &str) -> Self {
        Self { kind: kind.into(), ..Self::default() }
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.fields.get(key)?.as_str()
    }
}

/// A node as `std-lua/inspector/brains/rows.lua` has it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Row {
    /// Counted from 1, or 0 for none.
    parent: usize,
    #[serde(default)]
    is_guard: bool,
    #[serde(flatten)]
    content: Content,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Node {
    pub content: Content,
    pub parent: Option<Id>,
    pub guard: Option<Id>,
    pub children: Vec<Id>,
}

/// Where a node can be put.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Place {
    /// As the last child.
    Into(Id),
    Before(Id),
    After(Id),
    /// As the guard, together with any that is there.
    Guard(Id),
    /// As the parent.
    Around(Id),
    /// In its place, which leaves that one loose.
    Instead(Id),
    /// Beside the tree.
    Loose,
}

/// Clones share the nodes that neither has changed.
#[derive(Clone)]
pub(super) struct Tree {
    nodes: BTreeMap<Id, Rc<Node>>,
    /// The nodes that have no parent, but for the top.
    pub loose: Vec<Id>,
    /// No node of this or an earlier version has a higher id.
    pub last_id: Id,
}

impl std::ops::Index<Id> for Tree {
    type Output = Node;

    fn index(&self, id: Id) -> &Node {
        &self.nodes[&id]
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.loose == other.loose && self.nodes == other.nodes
    }
}

impl Tree {
    pub fn new(last_id: Id) -> Self {
        let top = Node { content: Content::of_kind("tree"), ..Node::default() };
        Self { nodes: [(TOP, Rc::new(top))].into(), loose: Vec::new(), last_id }
    }

    /// None unless each row's parent comes before it.
    pub fn from_rows(rows: &[Row], last_id: Id) -> Option<Self> {
        let (mut tree, mut placed) = (Self::new(last_id), vec![(TOP, 0)]);
        tree.set(TOP, rows.first()?.content.clone());
        for row in &rows[1..] {
            let id = tree.insert(row.content.clone());
            let Some(above) = row.parent.checked_sub(1) else {
                tree.loose.push(id);
                placed.push((id, 0));
                continue;
            };
            let &(parent, depth) = placed.get(above).filter(|(_, depth)| *depth < MAX_DEPTH)?;
            placed.push((id, depth + 1));
            tree.edit(id).parent = Some(parent);
            match tree.edit(parent) {
                Node { guard: guard @ None, .. } if row.is_guard => *guard = Some(id),
                node => node.children.push(id),
            }
        }
        Some(tree)
    }

    /// All nodes, the loose ones last, and the id of each.
    pub fn rows(&self) -> (Vec<Row>, Vec<Id>) {
        let ids: Vec<Id> = [TOP].iter().chain(&self.loose).flat_map(|&id| self.branch(id)).collect();
        let numbers: BTreeMap<Id, usize> = ids.iter().copied().zip(1..).collect();
        let row = |&id: &Id| Row {
            parent: self[id].parent.map_or(0, |parent| numbers[&parent]),
            is_guard: self.is_guard(id),
            content: self[id].content.clone(),
        };
        (ids.iter().map(row).collect(), ids)
    }

    /// A node, then the nodes of its guard, then those of its children.
    pub fn branch(&self, id: Id) -> Vec<Id> {
        let (mut found, mut waiting) = (Vec::new(), vec![id]);
        while let Some(id) = waiting.pop() {
            found.push(id);
            waiting.extend(self[id].children.iter().rev().chain(&self[id].guard));
        }
        found
    }

    pub fn has(&self, id: Id) -> bool {
        self.nodes.contains_key(&id)
    }

    /// A node and those above it.
    pub fn ancestry(&self, id: Id) -> impl Iterator<Item = Id> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    pub fn is_guard(&self, id: Id) -> bool {
        self[id].parent.is_some_and(|parent| self[parent].guard == Some(id))
    }

    /// The child of the same parent that is this many places on.
    pub fn sibling(&self, id: Id, step: isize) -> Option<Id> {
        let children = &self[self[id].parent?].children;
        children.get(children.iter().position(|&child| child == id)?.checked_add_signed(step)?).copied()
    }

    pub fn set(&mut self, id: Id, content: Content) {
        self.edit(id).content = content;
    }

    pub fn add(&mut self, content: Content, place: Place) -> Id {
        let id = self.insert(content);
        self.put(id, place);
        id
    }

    /// A loose copy of a node and all under it.
    pub fn duplicate(&mut self, id: Id) -> Id {
        let branch = self.branch(id);
        let copies: BTreeMap<Id, Id> = branch.iter().copied().zip(self.last_id + 1..).collect();
        for &old in &branch {
            let Node { content, parent, guard, children } = self[old].clone();
            let copy = |id: Id| copies.get(&id).copied();
            let children = children.into_iter().filter_map(copy).collect();
            let node = Node { content, parent: parent.and_then(copy), guard: guard.and_then(copy), children };
            self.nodes.insert(copies[&old], Rc::new(node));
        }
        self.last_id += branch.len() as Id;
        self.loose.push(copies[&id]);
        copies[&id]
    }

    /// Removes a node and all under it.
    pub fn remove(&mut self, id: Id) {
        self.replace(id, None);
        for id in self.branch(id) {
            self.nodes.remove(&id);
        }
    }

    /// Removes a node that has one child, which takes its place. Its guard is left loose.
    pub fn unwrap(&mut self, id: Id) {
        let (guard, child) = (self[id].guard, self[id].children[0]);
        guard.into_iter().for_each(|guard| self.put(guard, Place::Loose));
        self.put(child, Place::Instead(id));
        self.remove(id);
    }

    /// Moves a node with all under it. `place` must not be among those.
    pub fn put(&mut self, id: Id, place: Place) {
        let (old_parent, weight) = (self[id].parent, self[id].content.weight);
        self.replace(id, None);
        match place {
            Place::Into(parent) => self.adopt(parent, self[parent].children.len(), id),
            Place::Before(other) | Place::After(other) => {
                let Some(parent) = self[other].parent else { return self.loose.push(id) };
                let position = self[parent].children.iter().position(|&child| child == other).unwrap_or_default();
                self.adopt(parent, position + usize::from(place == Place::After(other)), id);
            }
            Place::Guard(guarded) => match self[guarded].guard {
                Some(old) if self[old].content.kind == "all" => self.put(id, Place::Into(old)),
                Some(old) => {
                    let both = self.add(Content::of_kind("all"), Place::Around(old));
                    self.put(id, Place::Into(both));
                }
                None => (self.edit(guarded).guard, self.edit(id).parent) = (Some(id), Some(guarded)),
            },
            Place::Around(other) => {
                self.replace(other, Some(id));
                self.adopt(id, 0, other);
            }
            Place::Instead(other) => {
                self.replace(other, Some(id));
                self.loose.push(other);
            }
            Place::Loose => self.loose.push(id),
        }
        if self[id].parent == old_parent {
            self.edit(id).content.weight = weight;
        }
    }

    fn insert(&mut self, content: Content) -> Id {
        self.last_id += 1;
        self.nodes.insert(self.last_id, Rc::new(Node { content, ..Node::default() }));
        self.last_id
    }

    fn edit(&mut self, id: Id) -> &mut Node {
        Rc::make_mut(self.nodes.entry(id).or_default())
    }

    fn adopt(&mut self, parent: Id, position: usize, id: Id) {
        self.edit(parent).children.insert(position, id);
        self.edit(id).parent = Some(parent);
    }

    /// Takes a node out of wherever it is, and gives its place and weight to `new`.
    fn replace(&mut self, old: Id, new: Option<Id>) {
        let node = self.edit(old);
        let (parent, weight) = (node.parent.take(), node.content.weight.take());
        if let Some(new) = new {
            (self.edit(new).parent, self.edit(new).content.weight) = (parent, weight);
        }
        let list = match parent.map(|parent| Rc::make_mut(self.nodes.entry(parent).or_default())) {
            Some(parent) if parent.guard == Some(old) => return parent.guard = new,
            Some(parent) => &mut parent.children,
            None => &mut self.loose,
        };
        if let Some(position) = list.iter().position(|&id| id == old) {
            list.splice(position..=position, new);
        }
    }
}
