//! What scripts have sent during a frame, gathered for each connection so that the hub gets it in one piece.

use rustc_hash::FxHashMap;

use crate::Command;
use crate::payload::Draft;

/// How a message travels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lane {
    /// In the stream.
    Ordered,
    /// In the unreliable channel.
    Loose,
    /// As a datagram of its own.
    Datagram,
}

#[derive(Default)]
struct Gathered {
    ordered: Vec<u8>,
    loose: Vec<u8>,
    datagrams: Vec<Vec<u8>>,
}

/// Messages by the number that scripts have for their connection, which outlasts its links.
#[derive(Default)]
pub struct Outbox {
    /// The next message.
    pub draft: Draft,
    gathered: FxHashMap<usize, Gathered>,
}

impl Outbox {
    /// Adds a copy of the draft to what a connection has gathered, and gives its length.
    #[inline]
    pub fn post(&mut self, connection: usize, lane: Lane) -> usize {
        let (bytes, gathered) = (self.draft.finish(), self.gathered.entry(connection).or_default());
        match lane {
            Lane::Ordered => gathered.ordered.extend_from_slice(bytes),
            Lane::Loose => gathered.loose.extend_from_slice(bytes),
            Lane::Datagram => gathered.datagrams.push(bytes.into()),
        }
        bytes.len()
    }

    /// Takes all that a connection has gathered, as the commands that send it.
    pub fn take(&mut self, connection: usize) -> impl Iterator<Item = Command> + use<> {
        let Gathered { ordered, loose, datagrams } = self.gathered.remove(&connection).unwrap_or_default();
        let lanes = [(ordered, true), (loose, false)].into_iter().filter(|(bytes, _)| !bytes.is_empty());
        let all = lanes.chain(datagrams.into_iter().map(|bytes| (bytes, false)));
        all.map(|(bytes, is_reliable)| Command::Send { bytes, is_reliable })
    }
}
