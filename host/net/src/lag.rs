//! One direction of a simulated bad network.

use std::collections::VecDeque;

use crate::Simulation;

/// What a loss costs a stream, which sends the piece again.
const RESEND_SECONDS: f64 = 0.2;
/// What a piece takes in memory beside its bytes.
const PIECE_BYTES: usize = 32;

/// Pieces on their way, by the time at which they arrive.
#[derive(Default)]
pub struct Lag {
    pieces: VecDeque<(f64, Vec<u8>)>,
    pub bytes: usize,
}

impl Lag {
    /// Whether pieces have to go through here, as they do for a while after a simulation has ended.
    pub fn is_in_use(&self, simulation: Simulation) -> bool {
        simulation != Simulation::default() || !self.pieces.is_empty()
    }

    /// Takes a datagram, which may be lost or overtaken.
    pub fn add_datagram(&mut self, piece: Vec<u8>, simulation: Simulation, now: f64, dice: &mut fastrand::Rng) {
        if dice.f64() >= simulation.loss {
            self.insert(now + simulation.delay + simulation.jitter * dice.f64(), piece);
        }
    }

    /// Takes a piece of a stream, which holds up those behind it.
    pub fn add_to_stream(&mut self, piece: Vec<u8>, simulation: Simulation, now: f64, dice: &mut fastrand::Rng) {
        let resend = if dice.f64() < simulation.loss { RESEND_SECONDS } else { 0.0 };
        let due = now + simulation.delay + simulation.jitter * dice.f64() + resend;
        self.insert(self.pieces.back().map_or(due, |(last, _)| due.max(*last)), piece);
    }

    fn insert(&mut self, due: f64, piece: Vec<u8>) {
        self.bytes += PIECE_BYTES + piece.len();
        self.pieces.insert(self.pieces.partition_point(|(other, _)| *other <= due), (due, piece));
    }

    /// The next piece that has arrived.
    pub fn take(&mut self, now: f64) -> Option<Vec<u8>> {
        let (_, piece) = self.pieces.pop_front_if(|(due, _)| *due <= now)?;
        self.bytes -= PIECE_BYTES + piece.len();
        Some(piece)
    }
}
