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

/// The number of the last piece in a packet of the reliable channel, unless that is malformed.
fn last_piece(mut packet: &[u8]) -> Option<u64> {
    varint(&mut packet)?;
    let [_channel, high, low] = *packet.split_off(..3)? else { return None };
    (0..u16::from_be_bytes([high, low])).try_fold(0, |last: u64, _| {
        let number = varint(&mut packet)?;
        let length = varint(&mut packet).filter(|length| *length <= PIECE_BYTES as u64)?;
        packet.split_off(..length as usize).map(|_| last.max(number))
    })
}

/// Both channels of one session.
pub struct Channels {
    pub token: u64,
    renet: RenetClient,
    /// The number of the next piece in order.
    next_piece: u64,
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
        Self { token, renet, next_piece: 0, owes_ack: false, clock: now }
    }

    /// Takes the body of a [`DATA`] datagram. False if it is malformed.
    pub fn hear(&mut self, packet: &[u8]) -> bool {
        match packet.split_first() {
            Some((&ORDERED_PACKET, rest)) => match last_piece(rest) {
                None => return false,
                // Unacknowledged, it is sent again. This is what holds a sender back.
                Some(last) if last >= self.next_piece + WINDOW_PIECES => return true,
                Some(_) => self.owes_ack = true,
            },
            Some((&(LOOSE_PACKET | ACK_PACKET), _)) => {}
            _ => return false,
        }
        self.renet.process_packet(packet);
        !self.renet.is_disconnected()
    }

    pub fn next_ordered(&mut self) -> Option<Bytes> {
        self.renet.receive_message(ORDERED).inspect(|_| self.next_piece += 1)
    }

    pub fn next_loose(&mut self) -> Option<Bytes> {
        self.renet.receive_message(LOOSE)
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
