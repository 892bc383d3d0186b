//! The ledger that gives each contact one beginning and one end.
//!
//! A step queues what the solver noticed, and scripts take reports one at a time, running handlers in
//! between. A contact is open from the report of its beginning to the report of its end. So a beginning
//! that has become stale can be dropped with no trace, and an end can be asked for twice.

use std::collections::{BTreeMap, VecDeque};

use neap_core::scene::Slot;
use rustc_hash::FxHashMap;

use crate::settings::Label;

/// Two colliders, by numbers that no others have had since the world was last empty. The one of the older body is first.
pub type Pair = [u64; 2];

/// How two colliders met. `V` is the type of vectors.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Contact<V> {
    /// Their nodes, in the order of the [`Pair`].
    pub nodes: [Slot; 2],
    /// Their names and layers.
    pub labels: [Label; 2],
    /// Where, in the world.
    pub point: V,
    /// From the second toward the first.
    pub normal: V,
    /// How fast they were closing along the normal.
    pub speed: f64,
    /// Whether either is a sensor.
    pub is_sensor: bool,
}

/// Something to report.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Notice<V> {
    Begin(Pair, Contact<V>),
    End(Pair),
}

/// The open contacts, and the notices that wait for scripts.
#[derive(Debug, Default)]
pub(crate) struct Ledger<V> {
    pub notices: VecDeque<Notice<V>>,
    /// Each with its place in the order of opening.
    open: FxHashMap<Pair, (u64, Contact<V>)>,
    by_node: BTreeMap<(Slot, u64), Pair>,
    openings: u64,
}

impl<V: Copy> Ledger<V> {
    /// False if the contact is open already.
    pub fn open(&mut self, pair: Pair, contact: Contact<V>) -> bool {
        if self.open.contains_key(&pair) {
            return false;
        }
        self.openings += 1;
        self.open.insert(pair, (self.openings, contact));
        self.by_node.extend(contact.nodes.map(|node| ((node, self.openings), pair)));
        true
    }

    /// Gives the contact as it began, if it was open.
    pub fn close(&mut self, pair: Pair) -> Option<Contact<V>> {
        let (opening, contact) = self.open.remove(&pair)?;
        for node in contact.nodes {
            self.by_node.remove(&(node, opening));
        }
        Some(contact)
    }

    /// A node's open contacts, oldest first.
    pub fn of_node(&self, node: Slot) -> impl Iterator<Item = (Pair, &Contact<V>)> {
        self.by_node.range((node, 0)..=(node, u64::MAX)).map(|(_, pair)| (*pair, &self.open[pair].1))
    }

    /// Queues the end of each of a node's contacts that has lost a collider.
    pub fn end_lost(&mut self, node: Slot, exists: impl Fn(u64) -> bool) {
        let pairs = self.by_node.range((node, 0)..=(node, u64::MAX)).map(|(_, pair)| *pair);
        self.notices.extend(pairs.filter(|pair| !pair.iter().all(|&collider| exists(collider))).map(Notice::End));
    }
}
