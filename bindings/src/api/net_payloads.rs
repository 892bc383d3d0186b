//! Reading and writing the payloads of packets. A form is an index of `neap_net::payload::Form`.

use mlua::{BString, LuaString};
use neap_net::json;
use neap_net::payload::{self, Form, Head};

use crate::Host;
use crate::declare::Reply;

natives!(
    /// The draft's payload as JSON, or nil and why it cannot be that.
    fn to_json(host: &mut Host) -> Reply<Result<BString, String>> {
        Ok(json::from_msgpack(host.network.outbox.draft.payload()).map(BString::from))
    }

    /// The MessagePack for a JSON text, or nil and what is wrong with that.
    fn from_json(_host: &mut Host, text: LuaString) -> Reply<Result<BString, String>> {
        Ok(json::to_msgpack(&text.as_bytes()).map(BString::from))
    }
);

fast_natives!(
    /// Starts a new draft, with `room` bytes for its payload: a frame or, for kind 0, bare bytes.
    fn begin(host: &mut Host, kind: u32, id: u32, number: u32, room: usize) -> Reply {
        host.network.outbox.draft.begin(kind as u8, id as u16, number, room);
        Ok(())
    }

    /// Adds `key`, which is MessagePack, and a number, a boolean or a count. False if it does not fit.
    fn put_number(host: &mut Host, key: &[u8], form: usize, value: f64) -> Reply<bool> {
        Ok(host.network.outbox.draft.put_number(key, Form::from_index(form), value))
    }

    /// The same for a string.
    fn put_string(host: &mut Host, key: &[u8], form: usize, value: &[u8]) -> Reply<bool> {
        Ok(host.network.outbox.draft.put_string(key, Form::from_index(form), value))
    }

    /// Adds bytes as they are. False if they do not fit.
    fn put_bytes(host: &mut Host, bytes: &[u8]) -> Reply<bool> {
        Ok(host.network.outbox.draft.put_bytes(bytes))
    }

    /// Whether the draft is within its room.
    fn fits(host: &mut Host) -> Reply<bool> {
        Ok(host.network.outbox.draft.fits())
    }

    /// The kind, packet, request, start of the payload and end of the frame at the offset `at`.
    fn read_head(_host: &mut Host, bytes: &[u8], at: usize) -> Reply<(u32, u32, u32, usize, usize)> {
        let (before, frame) = bytes.split_at(at.min(bytes.len()));
        let Head { kind, id, number, payload, length } = Head::read(frame);
        Ok((kind.into(), id.into(), number, before.len() + payload, before.len() + length))
    }

    /// Reads `key` and a value between two offsets. Gives the value, or a string's length, and where it ends; or 0 for
    /// both if they are not there.
    fn read(_host: &mut Host, bytes: &[u8], at: usize, stop: usize, key: &[u8], form: usize) -> Reply<(f64, usize)> {
        let Some(mut rest) = bytes.get(at..stop).and_then(|part| part.strip_prefix(key)) else { return Ok((0.0, 0)) };
        Ok(payload::read(&mut rest, Form::from_index(form)).map_or((0.0, 0), |value| (value, stop - rest.len())))
    }

    /// Whether a string is UTF-8.
    fn is_text(_host: &mut Host, bytes: &[u8]) -> Reply<bool> {
        Ok(str::from_utf8(bytes).is_ok())
    }
);
