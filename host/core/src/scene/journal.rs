//! The journal of scene changes, which each subsystem reads at its own cursor.

use std::sync::{Arc, Weak};

use super::Slot;

/// A reader that is this many entries behind, and as many again per node, starts over instead.
const BACKLOG: usize = 1 << 16;
const BACKLOG_PER_NODE: usize = 16;

#[derive(Debug, Clone, Copy)]
pub(super) enum Change {
    Destroyed,
    Reordered,
    Restyled,
    Moved,
}

/// A reader's place in the journal. Dropping it lets the journal forget the reader.
#[derive(Debug)]
pub struct Cursor(Arc<()>);

/// The nodes that changed since a reader last looked. Read the lists in the order of their fields,
/// and take each node's state from the scene: a slot may be listed twice, and may since have been
/// destroyed, or given to a new node.
#[derive(Debug, Clone, Copy)]
pub struct Changes<'a> {
    /// The journal cannot tell what changed, as on a first read: forget everything, and look at
    /// every node of the scene. The lists are empty.
    pub start_over: bool,
    /// Gone.
    pub destroyed: &'a [Slot],
    /// New, or changed in draw order, visibility or activity. Anything else may have changed too.
    pub reordered: &'a [Slot],
    /// Its sprite, shape or text changed.
    pub restyled: &'a [Slot],
    /// Its placement in the world changed, by its own pose or an ancestor's.
    pub moved: &'a [Slot],
}

#[derive(Debug)]
struct Reader {
    cursor: Weak<()>,
    /// How much of each list it has read; nothing, if it must start over.
    read: Option<[usize; 4]>,
}

#[derive(Debug, Default)]
pub(super) struct Journal {
    lists: [Vec<Slot>; 4],
    readers: Vec<Reader>,
}

/// Where one reader's unread entries begin.
#[derive(Debug, Clone, Copy)]
pub(super) struct Unread(Option<[usize; 4]>);

impl Journal {
    pub fn list(&mut self, change: Change) -> &mut Vec<Slot> {
        &mut self.lists[change as usize]
    }

    /// Drops what every reader has read, and gives up on readers that are too far behind.
    pub fn trim(&mut self, node_count: usize) {
        self.readers.retain(|reader| reader.cursor.strong_count() > 0);
        for (kind, list) in self.lists.iter_mut().enumerate() {
            for reader in &mut self.readers {
                reader.read.take_if(|read| list.len() - read[kind] > BACKLOG + BACKLOG_PER_NODE * node_count);
            }
            let done = self.readers.iter().filter_map(|reader| Some(reader.read?[kind])).min().unwrap_or(list.len());
            // Waiting for half of the list keeps the cost of shifting the rest linear overall.
            if done * 2 >= list.len() {
                list.drain(..done);
                self.readers.iter_mut().flat_map(|reader| &mut reader.read).for_each(|read| read[kind] -= done);
            }
        }
    }

    /// Moves `cursor` to the end. One that this journal has not seen starts over.
    pub fn advance(&mut self, cursor: &Cursor) -> Unread {
        let (cursor, end) = (Arc::downgrade(&cursor.0), self.lists.each_ref().map(Vec::len));
        match self.readers.iter_mut().find(|reader| reader.cursor.ptr_eq(&cursor)) {
            Some(reader) => Unread(reader.read.replace(end)),
            None => {
                self.readers.push(Reader { cursor, read: Some(end) });
                Unread(None)
            }
        }
    }

    pub fn changes(&self, Unread(from): Unread) -> Changes<'_> {
        let [destroyed, reordered, restyled, moved] =
            std::array::from_fn(|kind| from.map_or(&[][..], |from| &self.lists[kind][from[kind]..]));
        Changes { start_over: from.is_none(), destroyed, reordered, restyled, moved }
    }
}

impl Default for Cursor {
    fn default() -> Self {
        Self(Arc::new(()))
    }
}
