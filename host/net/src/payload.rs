//! Single MessagePack values, which std-lua puts together into packets and takes apart again.
//!
//! A value has many forms, by its size. Telling them apart here keeps that choice out of compiled Lua, where each
//! combination of forms in a packet would need a trace of its own.

use rmp::{Marker, decode, encode};

use crate::frames::{MAX_HEADER_BYTES, PACKET, PREFIX_BYTES};

/// From here on, a double no longer tells neighbouring whole numbers apart.
const MAX_WHOLE: f64 = ((1u64 << 53) - 1) as f64;

/// What a value is to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// Finite.
    Number,
    /// Whole, and exact in a double.
    Integer,
    /// As 0 or 1.
    Boolean,
    /// UTF-8.
    Text,
    /// Any bytes.
    Bytes,
    /// The head of a list, as its count.
    List,
    /// The head of a map, as its count.
    Map,
    /// Nil.
    Nil,
}

impl Form {
    /// The form at this place in the list above, counting from 0. Any other number is nil.
    #[inline]
    pub fn from_index(index: usize) -> Self {
        let all = [Self::Number, Self::Integer, Self::Boolean, Self::Text, Self::Bytes, Self::List, Self::Map];
        all.get(index).copied().unwrap_or(Self::Nil)
    }
}

#[inline]
fn is_whole(number: f64) -> bool {
    number.abs() <= MAX_WHOLE && number as i64 as f64 == number
}

/// Takes a value of this form from the front of `bytes`, and gives it as a number: for a string, its length.
#[inline]
pub fn read(bytes: &mut &[u8], form: Form) -> Option<f64> {
    let marker = Marker::from_u8(*bytes.first()?);
    // Each item takes a byte at least, so a count cannot claim more than there is.
    let within = |count: u32, rest: &[u8]| (count as usize <= rest.len()).then_some(f64::from(count));
    match form {
        Form::Number | Form::Integer => {
            let number = match marker {
                Marker::F64 => decode::read_f64(bytes).ok()?,
                Marker::F32 => decode::read_f32(bytes).ok()?.into(),
                _ => decode::read_int(bytes).ok()?,
            };
            (if form == Form::Integer { is_whole(number) } else { number.is_finite() }).then_some(number)
        }
        Form::Boolean => decode::read_bool(bytes).ok().map(f64::from),
        Form::Text | Form::Bytes => {
            let is_binary = matches!(marker, Marker::Bin8 | Marker::Bin16 | Marker::Bin32);
            let length = (if is_binary { decode::read_bin_len(bytes) } else { decode::read_str_len(bytes) }).ok()?;
            let run = bytes.split_off(..length as usize)?;
            (form == Form::Bytes || run.is_ascii() || str::from_utf8(run).is_ok()).then_some(length.into())
        }
        Form::List => within(decode::read_array_len(bytes).ok()?, bytes),
        Form::Map => within(decode::read_map_len(bytes).ok()?, bytes),
        Form::Nil => decode::read_nil(bytes).ok().map(|()| 0.0),
    }
}

/// The head of one of the scripts' frames.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Head {
    /// Of the frame.
    pub kind: u8,
    /// Of the packet.
    pub id: u16,
    /// Of the request, or 0.
    pub number: u32,
    /// Where the payload begins, counting from the frame's prefix. Past `length` if the head is cut short.
    pub payload: usize,
    /// Of the frame with its prefix.
    pub length: usize,
}

impl Head {
    /// Reads the frame at the start of `bytes`.
    #[inline]
    pub fn read(bytes: &[u8]) -> Self {
        let mut head = [0; PREFIX_BYTES + MAX_HEADER_BYTES];
        let known = bytes.len().min(head.len());
        head[..known].copy_from_slice(&bytes[..known]);
        let [a, b, c, d, kind, high, low, number @ ..] = head;
        Self {
            kind,
            id: u16::from_be_bytes([high, low]),
            number: if kind == PACKET { 0 } else { u32::from_be_bytes(number) },
            payload: if kind == PACKET { head.len() - number.len() } else { head.len() },
            length: (u32::from_be_bytes([a, b, c, d]) as usize).saturating_add(PREFIX_BYTES).min(bytes.len()),
        }
    }
}

/// The message that a script is putting together.
#[derive(Default)]
pub struct Draft {
    bytes: Vec<u8>,
    /// Where the payload begins. 0 for bytes that are not a frame.
    start: usize,
    /// The longest payload.
    room: usize,
}

impl Draft {
    /// Starts afresh with the head of a frame or, for kind 0, with none.
    #[inline]
    pub fn begin(&mut self, kind: u8, id: u16, number: u32, room: usize) {
        self.bytes.clear();
        if kind != 0 {
            let [high, low] = id.to_be_bytes();
            self.bytes.extend([0, 0, 0, 0, kind, high, low]);
        }
        if kind > PACKET {
            self.bytes.extend(number.to_be_bytes());
        }
        (self.start, self.room) = (self.bytes.len(), room);
    }

    /// Adds `key`, which is MessagePack already, and a number, a boolean or a count. False if that has not this form,
    /// or the payload has grown too long.
    #[inline]
    pub fn put_number(&mut self, key: &[u8], form: Form, value: f64) -> bool {
        let bytes = &mut self.bytes;
        bytes.extend_from_slice(key);
        let is_written = match form {
            Form::Number | Form::Integer if is_whole(value) => encode::write_sint(bytes, value as i64).is_ok(),
            Form::Number if value.is_finite() => encode::write_f64(bytes, value).is_ok(),
            Form::Boolean => encode::write_bool(bytes, value != 0.0).is_ok(),
            Form::List => encode::write_array_len(bytes, value as u32).is_ok(),
            Form::Map => encode::write_map_len(bytes, value as u32).is_ok(),
            _ => false,
        };
        is_written && self.fits()
    }

    /// The same for a string.
    #[inline]
    pub fn put_string(&mut self, key: &[u8], form: Form, value: &[u8]) -> bool {
        let bytes = &mut self.bytes;
        bytes.extend_from_slice(key);
        let is_written = match form {
            Form::Text => str::from_utf8(value).is_ok_and(|text| encode::write_str(bytes, text).is_ok()),
            _ => encode::write_bin(bytes, value).is_ok(),
        };
        is_written && self.fits()
    }

    /// Adds bytes as they are.
    pub fn put_bytes(&mut self, bytes: &[u8]) -> bool {
        self.bytes.extend_from_slice(bytes);
        self.fits()
    }

    /// Whether the payload is within its room.
    #[inline]
    pub fn fits(&self) -> bool {
        self.payload().len() <= self.room
    }

    /// All that has been added.
    #[inline]
    pub fn payload(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    /// The message as it is sent.
    #[inline]
    pub fn finish(&mut self) -> &[u8] {
        if self.start > 0 {
            let length = (self.bytes.len() - PREFIX_BYTES) as u32;
            self.bytes[..PREFIX_BYTES].copy_from_slice(&length.to_be_bytes());
        }
        &self.bytes
    }
}
