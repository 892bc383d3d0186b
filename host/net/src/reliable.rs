//! The "udp" transport: its datagrams, and the two channels that renet makes of them.
//!
//! The reliable channel carries the same stream of frames as TCP does, cut into pieces that fit a datagram. So many
//! small frames cost renet one message, and its own slicing, which trusts the sender, is never used.

use std::collections::VecDeque;
use std::time::Duration;

use renet::{Bytes, ChannelConfig, ConnectionConfig, RenetClient, SendType};

/// A client asks for a token. It chooses the upper half.
pub const KNOCK: u8 = 1;
/// The server fills in the lower half, which only someone at the client's address then knows.
pub const TOKEN: u8 = 2;
pub const JOIN: u8 = 3;
pub const JOINED: u8 = 4;
pub const DATA: u8 = 5;
/// The sender has no session with this token.
pub const RESET: u8 = 6;

/// With all headers, a piece of this size fits the smallest datagram that IPv6 carries whole.
pub const PIECE_BYTES: usize = 1150;
/// renet writes no longer packet.
const PACKET_BYTES: usize = 1400;
/// What may be on its way without an acknowledgement.
const WINDOW_BYTES: usize = 64 << 10;
/// How far past the next piece in order another is kept.
const WINDOW_PIECES: u64 = 1024;
const RESEND: Duration = Duration::from_millis(200);

const ORDERED: u8 = 0;
const LOOSE: u8 = 1;

// The first byte of renet's packets.
const ORDERED_PACKET: u8 = 0;
const LOOSE_PACKET: u8 = 1;
const ACK_PACKET: u8 = 4;

pub fn datagram(kind: u8, token: u64, body: &[u8]) -> Vec<u8> {
    [&[kind][..], &token.to_be_bytes(), body].concat()
}

/// A datagram's kind, token and body.
pub fn open(datagram: &[u8]) -> Option<(u8, u64, &[u8])> {
    let (kind, rest) = datagram.split_first()?;
    let (token, body) = rest.split_first_chunk()?;
    Some((*kind, u64::from_be_bytes(*token), body))
}

/// Reads one of QUIC's numbers, whose top two bits give its length.
fn varint(bytes: &mut &[u8]) -> Option<u64> {
    let number = bytes.split_off(..1usize << (bytes.first()? >> 6))?;
    Some(number[1..].iter().fold(u64::from(number[0] & 0x3f), |value, byte| (value << 8) | u64::from(*byte)))
}

fn put_varint(bytes: &mut Vec<u8>, number: u64) {
    bytes.extend((number | 3 << 62).to_be_bytes());
}

/// A piece with its number, which is 0 on the unreliable channel.
type Piece<'a> = (u64, &'a [u8]);

/// The number and the pieces of a packet of this channel, from its second byte on, unless it is malformed.
fn read_pieces(mut packet: &[u8], channel: u8) -> Option<(u64, Vec<Piece<'_>>)> {
    let sequence = varint(&mut packet)?;
    let [named, high, low] = *packet.split_off(..3)? else { return None };
    let pieces = (0..u16::from_be_bytes([high, low])).map(|_| {
        let number = if channel == ORDERED { varint(&mut packet)? } else { 0 };
        let length = varint(&mut packet).filter(|length| (1..=PIECE_BYTES as u64).contains(length))?;
        Some((number, packet.split_off(..length as usize)?))
    });
    Some((sequence, pieces.collect::<Option<_>>()?)).filter(|_| named == channel)
}

fn ordered_packet(sequence: u64, pieces: &[Piece]) -> Vec<u8> {
    let mut packet = vec![ORDERED_PACKET];
    put_varint(&mut packet, sequence);
    packet.push(ORDERED);
    packet.extend((pieces.len() as u16).to_be_bytes());
    for (number, piece) in pieces {
        put_varint(&mut packet, *number);
        put_varint(&mut packet, piece.len() as u64);
        packet.extend(*piece);
    }
    packet
}

/// Both channels of one session.
pub struct Channels {
    pub token: u64,
    renet: RenetClient,
    /// The number of the next piece in order.
    next_piece: u64,
    /// The number of the last packet of the reliable channel that was taken whole.
    last_sequence: Option<u64>,
    /// The unreliable pieces that have come. renet never sees them: it would acknowledge each, and it breaks off when
    /// losses leave more gaps than one acknowledgement can list.
    loose: VecDeque<Vec<u8>>,
    owes_ack: bool,
    clock: f64,
}

impl Channels {
    pub fn new(token: u64, now: f64) -> Self {
        let channels = |max_memory_usage_bytes| {
            let ordered = SendType::ReliableOrdered { resend_time: RESEND };
            vec![
                ChannelConfig { channel_id: ORDERED, max_memory_usage_bytes, send_type: ordered },
                ChannelConfig { channel_id: LOOSE, max_memory_usage_bytes: 1 << 20, send_type: SendType::Unreliable },
            ]
        };
        // To renet each side is a client, which sends on the client's channels and receives on the server's.
        let mut renet = RenetClient::new(ConnectionConfig {
            available_bytes_per_tick: u64::MAX,
            client_channels_config: channels(WINDOW_BYTES),
            server_channels_config: channels(WINDOW_PIECES as usize * PIECE_BYTES),
        });
        renet.set_connected();
        Self { token, renet, next_piece: 0, last_sequence: None, loose: VecDeque::new(), owes_ack: false, clock: now }
    }

    /// Takes the body of a [`DATA`] datagram. False if it is malformed.
    pub fn hear(&mut self, packet: &[u8]) -> bool {
        match packet.split_first().filter(|_| packet.len() <= PACKET_BYTES) {
            Some((&ORDERED_PACKET, rest)) => {
                let Some((sequence, pieces)) = read_pieces(rest, ORDERED) else { return false };
                self.hear_ordered(packet, sequence, pieces);
            }
            Some((&LOOSE_PACKET, rest)) => {
                let Some((_, pieces)) = read_pieces(rest, LOOSE) else { return false };
                self.loose.extend(pieces.into_iter().map(|(_, piece)| piece.to_vec()));
            }
            Some((&ACK_PACKET, _)) => self.renet.process_packet(packet),
            _ => return false,
        }
        !self.renet.is_disconnected()
    }

    /// A packet that reaches past the window is not acknowledged, and so is sent again, which holds its sender back.
    fn hear_ordered(&mut self, packet: &[u8], sequence: u64, mut pieces: Vec<Piece>) {
        let count = pieces.len();
        pieces.retain(|(number, _)| *number < self.next_piece + WINDOW_PIECES);
        if pieces.len() == count {
            (self.last_sequence, self.owes_ack) = (Some(sequence), true);
            self.renet.process_packet(packet);
        } else if let Some(acknowledged) = self.last_sequence.filter(|_| !pieces.is_empty()) {
            // The piece that the window waits for may be resent in the same company for ever.
            self.renet.process_packet(&ordered_packet(acknowledged, &pieces));
        }
    }

    pub fn next_ordered(&mut self) -> Option<Bytes> {
        self.renet.receive_message(ORDERED).inspect(|_| self.next_piece += 1)
    }

    pub fn next_loose(&mut self) -> Option<Vec<u8>> {
        self.loose.pop_front()
    }

    /// Whether all that was sent reliably has been acknowledged.
    pub fn is_settled(&self) -> bool {
        self.renet.channel_available_memory(ORDERED) == WINDOW_BYTES
    }

    /// The datagrams to send now, with as much of `stream` as the window admits, and all of `loose`.
    pub fn speak(&mut self, stream: &mut VecDeque<u8>, loose: Vec<Vec<u8>>, now: f64) -> Vec<Vec<u8>> {
        self.renet.update(Duration::from_secs_f64((now - self.clock).max(0.0)));
        self.clock = now;
        while !stream.is_empty() && self.renet.can_send_message(ORDERED, PIECE_BYTES) {
            let front = stream.as_slices().0;
            let piece = Bytes::copy_from_slice(&front[..front.len().min(PIECE_BYTES)]);
            stream.drain(..piece.len());
            self.renet.send_message(ORDERED, piece);
        }
        if !self.owes_ack && loose.is_empty() && self.is_settled() {
            return Vec::new();
        }
        loose.into_iter().for_each(|piece| self.renet.send_message(LOOSE, piece));
        let packets = self.renet.get_packets_to_send();
        // renet adds an acknowledgement to every call, and acknowledges those too, which would never end.
        let is_needed = std::mem::take(&mut self.owes_ack) || packets.iter().any(|packet| packet[0] != ACK_PACKET);
        packets.iter().filter(|_| is_needed).map(|packet| datagram(DATA, self.token, packet)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bodies(datagrams: Vec<Vec<u8>>) -> Vec<Vec<u8>> {
        datagrams.iter().map(|datagram| open(datagram).unwrap().2.to_vec()).collect()
    }

    fn say(side: &mut Channels, bytes: &[u8], now: f64) -> Vec<Vec<u8>> {
        bodies(side.speak(&mut bytes.to_vec().into(), Vec::new(), now))
    }

    #[test]
    fn a_lost_piece_that_is_resent_with_one_past_the_window_arrives() {
        let (mut sender, mut receiver, mut stream) = (Channels::new(1, 0.0), Channels::new(1, 0.0), Vec::new());
        let mut step = |bytes: &[u8], now: f64, is_lost: bool| {
            for packet in say(&mut sender, bytes, now).iter().filter(|_| !is_lost) {
                assert!(receiver.hear(packet));
            }
            stream.extend(std::iter::from_fn(|| receiver.next_ordered()).flatten());
            say(&mut receiver, b"", now).iter().for_each(|packet| assert!(sender.hear(packet)));
        };
        let sent: Vec<u8> = (0..=WINDOW_PIECES).map(|number| number as u8).collect();
        sent.iter().enumerate().for_each(|(index, byte)| step(&[*byte], 0.0, index == 0));
        (1..=2).for_each(|second| step(b"", second.into(), false));
        assert_eq!(stream, sent);
        assert!(sender.is_settled());
    }

    #[test]
    fn many_lost_and_overtaken_unreliable_packets_break_nothing() {
        let (mut sender, mut receiver) = (Channels::new(1, 0.0), Channels::new(1, 0.0));
        let packets: Vec<_> =
            (0..4000).flat_map(|_| bodies(sender.speak(&mut VecDeque::new(), vec![vec![7]], 0.0))).collect();
        packets.iter().rev().step_by(2).for_each(|packet| assert!(receiver.hear(packet)));
        assert_eq!(std::iter::from_fn(|| receiver.next_loose()).count(), 2000);
        say(&mut receiver, b"on", 0.0).iter().for_each(|packet| assert!(sender.hear(packet)));
        assert_eq!(sender.next_ordered().as_deref(), Some(&b"on"[..]));
    }

    #[test]
    fn empty_pieces_and_long_packets_are_malformed() {
        let loose = |count: u16, piece: &[u8]| {
            [&[LOOSE_PACKET, 0, LOOSE][..], &count.to_be_bytes(), &piece.repeat(count.into())].concat()
        };
        let hear = |packet: Vec<u8>| Channels::new(1, 0.0).hear(&packet);
        assert!(hear(loose(600, &[1, 7])) && hear(ordered_packet(0, &[(0, b"x")])));
        assert!(!hear(loose(700, &[1, 7])));
        assert!(!hear(loose(1, &[0])));
        assert!(!hear(ordered_packet(0, &[(0, b"")])));
    }
}
