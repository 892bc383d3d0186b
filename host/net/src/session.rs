//! What two sides say to each other, whatever carries it: the greeting, frames, heartbeats, limits and the goodbye.

use std::mem::take;
use std::net::SocketAddr;
use std::sync::Arc;

use neap_core::net::{Cause, Happening, Link};

use crate::frames::{self, MAX_CONTROL_BYTES, MAX_HEADER_BYTES, PREFIX_BYTES};
use crate::reliable::PIECE_BYTES;
use crate::report::{EVENT_BYTES, Report};
use crate::{Settings, Transport};

/// A sender that has been quiet may send this many seconds' worth at once.
const BURST_SECONDS: f64 = 2.0;
/// A buffer that a burst has made larger than this is let go.
pub const KEPT_BYTES: usize = 16 << 10;

type Ending = (Cause, String);

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Greeting,
    Open,
    /// Since this time. It only has its last words to deliver.
    Ended(f64),
}

pub struct Session {
    pub link: Link,
    pub server: Option<Link>,
    pub address: SocketAddr,
    pub settings: Arc<Settings>,
    pub state: State,
    /// What is to be sent reliably.
    pub ordered: Vec<u8>,
    /// What is to be sent as datagrams.
    pub loose: Vec<Vec<u8>>,
    /// The start of a frame whose rest has not come.
    partial: Vec<u8>,
    /// When the frame that is under way began; while greeting, when the session did.
    partial_since: f64,
    pub heard_at: f64,
    next_ping: f64,
    round_trip: Option<f64>,
    has_told_round_trip: bool,
    /// The frames and bytes that may still come, and when they were last topped up.
    allowance: [f64; 2],
    topped_up_at: f64,
    /// Its share of [`Report::bytes`].
    waiting: usize,
}

impl Session {
    pub fn new(link: Link, server: Option<Link>, address: SocketAddr, settings: Arc<Settings>, now: f64) -> Self {
        Self {
            link,
            server,
            address,
            state: State::Greeting,
            ordered: Vec::new(),
            loose: Vec::new(),
            partial: Vec::new(),
            partial_since: now,
            heard_at: now,
            next_ping: now,
            round_trip: None,
            has_told_round_trip: false,
            allowance: [settings.message_rate, settings.byte_rate].map(|rate| rate * BURST_SECONDS),
            topped_up_at: now,
            waiting: 0,
            settings,
        }
    }

    pub fn start(&mut self, report: &mut Report) {
        if self.settings.transport.is_raw() {
            self.open(report);
        } else if self.server.is_none() {
            self.ordered = frames::hello(&self.settings);
        }
    }

    fn open(&mut self, report: &mut Report) {
        self.state = State::Open;
        report.add(self.link, Happening::Opened { server: self.server, address: self.shown_address() });
    }

    /// A socket for both versions of IP has IPv4 addresses in IPv6's spelling.
    fn shown_address(&self) -> String {
        SocketAddr::new(self.address.ip().to_canonical(), self.address.port()).to_string()
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.state, State::Ended(_))
    }

    /// Whether the game is so far behind that nothing more is to be read for it.
    pub fn is_held(&self, report: &Report) -> bool {
        !self.has_ended() && (self.waiting >= self.settings.queued_bytes || report.is_full())
    }

    /// The game has taken all that was waiting.
    pub fn forget_waiting(&mut self) {
        (self.waiting, self.has_told_round_trip) = (0, false);
    }

    /// Ends it without a word to the other side.
    pub fn lose(&mut self, (cause, reason): Ending, now: f64, report: &mut Report) {
        match (self.state, self.server) {
            (State::Ended(_), _) => return,
            (State::Greeting, Some(_)) if cause == Cause::Lost || report.is_full() => {}
            (State::Greeting, Some(server)) => {
                report.add(server, Happening::Refused(cause, format!("{} {reason}", self.shown_address())));
            }
            _ => report.add(self.link, Happening::Closed(cause, reason)),
        }
        (self.state, self.partial) = (State::Ended(now), Vec::new());
    }

    /// Ends it, and tells the other side why.
    pub fn end(&mut self, ending: Ending, now: f64, report: &mut Report) {
        if !self.has_ended() && !self.settings.transport.is_raw() {
            self.ordered.extend(frames::goodbye(ending.0, &ending.1));
        }
        self.lose(ending, now, report);
    }

    /// Queues the scripts' frames or, on a raw transport, their bytes.
    pub fn send(&mut self, bytes: Vec<u8>, is_reliable: bool) {
        match self.settings.transport {
            Transport::RawUdp => self.loose.push(bytes),
            Transport::Udp if !is_reliable => {
                let mut rest = &bytes[..];
                while let Some(frame) = frames::claimed_length(rest).and_then(|n| rest.split_off(..PREFIX_BYTES + n)) {
                    match self.loose.last_mut() {
                        _ if frame.len() > PIECE_BYTES => self.ordered.extend(frame),
                        Some(piece) if piece.len() + frame.len() <= PIECE_BYTES => piece.extend(frame),
                        _ => self.loose.push(frame.into()),
                    }
                }
            }
            _ if self.ordered.is_empty() => self.ordered = bytes,
            _ => self.ordered.extend(bytes),
        }
    }

    /// Takes the next piece of the reliable stream, or a raw datagram.
    pub fn hear(&mut self, bytes: &[u8], now: f64, report: &mut Report) {
        if self.has_ended() {
            return;
        }
        self.heard_at = now;
        if self.settings.transport.is_raw() {
            return self.hear_raw(bytes, now, report);
        }
        let mut partial = take(&mut self.partial);
        let is_fresh = partial.is_empty();
        partial.extend(bytes);
        let used = self.hear_frames(&partial, now, report);
        if self.state == State::Open && (is_fresh || used > 0) {
            self.partial_since = now;
        }
        partial.drain(..used);
        if !self.has_ended() && (!partial.is_empty() || partial.capacity() <= KEPT_BYTES) {
            self.partial = partial;
        }
    }

    /// Takes a piece of the unreliable channel. One that has overtaken the welcome is lost.
    pub fn hear_loose(&mut self, bytes: &[u8], now: f64, report: &mut Report) {
        if self.state == State::Open && !self.is_held(report) && self.hear_frames(bytes, now, report) < bytes.len() {
            self.end((Cause::Invalid, "a datagram ends inside a frame".into()), now, report);
        }
    }

    fn hear_raw(&mut self, bytes: &[u8], now: f64, report: &mut Report) {
        let is_message = !self.settings.transport.is_stream();
        let outcome = match is_message && bytes.len() > self.settings.message_bytes {
            true => Err(self.too_long(bytes.len())),
            false => self.spend(f64::from(u8::from(is_message)), bytes.len()),
        };
        match outcome {
            Ok(()) => self.deliver(bytes.into(), report),
            Err(ending) => self.end(ending, now, report),
        }
    }

    fn deliver(&mut self, bytes: Vec<u8>, report: &mut Report) {
        self.waiting += EVENT_BYTES + bytes.len();
        report.add(self.link, Happening::Received(bytes));
    }

    /// Deals with the whole frames at the start of `bytes`, and gives their length.
    fn hear_frames(&mut self, bytes: &[u8], now: f64, report: &mut Report) -> usize {
        // The scripts' frames from `run` to `at` go to them as one event.
        let (mut run, mut at) = (0, 0);
        while !self.has_ended() {
            let frame = self.next_frame(&bytes[at..]);
            if let Ok(Some([frames::PACKET..=frames::FAILURE, body @ ..])) = frame
                && self.state == State::Open
            {
                at += PREFIX_BYTES + 1 + body.len();
                continue;
            }
            if run < at {
                self.deliver(bytes[run..at].into(), report);
            }
            let outcome = match frame {
                Ok(Some([kind, body @ ..])) => {
                    at += PREFIX_BYTES + 1 + body.len();
                    run = at;
                    self.obey(*kind, body, now, report)
                }
                Ok(_) => break,
                Err(ending) => Err(ending),
            };
            outcome.unwrap_or_else(|ending| self.end(ending, now, report));
        }
        at
    }

    /// The frame at the start of `bytes`, once it is whole. Its length is judged before that.
    fn next_frame<'a>(&mut self, bytes: &'a [u8]) -> Result<Option<&'a [u8]>, Ending> {
        let Some(length) = frames::claimed_length(bytes) else { return Ok(None) };
        if length == 0 || length > MAX_CONTROL_BYTES && self.state == State::Greeting {
            return Err((Cause::Invalid, "what came is not Neap's wire format".into()));
        } else if length > MAX_CONTROL_BYTES.max(self.settings.message_bytes.saturating_add(MAX_HEADER_BYTES)) {
            return Err(self.too_long(length));
        }
        let Some(frame) = bytes[PREFIX_BYTES..].get(..length) else { return Ok(None) };
        self.spend(1.0, length).map(|()| Some(frame))
    }

    fn too_long(&self, length: usize) -> Ending {
        (
            Cause::Limit,
            format!("a message of {length} bytes, where limits.message_bytes is {}", self.settings.message_bytes),
        )
    }

    fn spend(&mut self, messages: f64, bytes: usize) -> Result<(), Ending> {
        self.allowance = [self.allowance[0] - messages, self.allowance[1] - bytes as f64];
        let Settings { message_rate, byte_rate, .. } = *self.settings;
        if self.allowance[0] < 0.0 {
            Err((Cause::Limit, format!("more than {message_rate} messages a second (limits.message_rate)")))
        } else if self.allowance[1] < 0.0 {
            Err((Cause::Limit, format!("more than {byte_rate} bytes a second (limits.byte_rate)")))
        } else {
            Ok(())
        }
    }

    fn obey(&mut self, kind: u8, body: &[u8], now: f64, report: &mut Report) -> Result<(), Ending> {
        match (kind, self.state, self.server) {
            (frames::HELLO, State::Greeting, Some(_)) => {
                frames::check_hello(body, &self.settings)?;
                self.ordered.extend(frames::frame(frames::WELCOME, &[]));
                self.open(report);
            }
            (frames::WELCOME, State::Greeting, None) => self.open(report),
            (frames::GOODBYE, ..) if body.len() < MAX_CONTROL_BYTES => {
                self.lose(frames::read_goodbye(body), now, report)
            }
            (frames::PING, State::Open, _) if body.len() == frames::PING_BYTES => {
                self.send(frames::frame(frames::PONG, body), false);
            }
            (frames::PONG, State::Open, _) if body.len() == frames::PING_BYTES => {
                let sent_at = body.first_chunk().map(|time| f64::from_be_bytes(*time));
                if let Some(sample) = sent_at.filter(|time| (0.0..=now).contains(time)).map(|time| now - time) {
                    self.note_round_trip(sample, report);
                }
            }
            _ => return Err((Cause::Invalid, format!("an unexpected frame of kind {kind}"))),
        }
        Ok(())
    }

    fn note_round_trip(&mut self, sample: f64, report: &mut Report) {
        let smoothed = *self.round_trip.insert(self.round_trip.map_or(sample, |old| old + (sample - old) / 4.0));
        if !std::mem::replace(&mut self.has_told_round_trip, true) {
            report.add(self.link, Happening::RoundTrip(smoothed));
        }
    }

    /// Lets time pass for the limits. Time in which nothing is read is not held against the other side.
    pub fn keep_time(&mut self, now: f64, report: &Report) {
        let (is_held, passed) = (self.is_held(report), now - std::mem::replace(&mut self.topped_up_at, now));
        for (left, rate) in self.allowance.iter_mut().zip([self.settings.message_rate, self.settings.byte_rate]) {
            let most = if is_held { f64::INFINITY } else { left.max(rate * BURST_SECONDS) };
            // An infinite rate over no time is NaN, which `min` passes over.
            *left = most.min(*left + rate * passed);
        }
        if is_held {
            (self.heard_at, self.partial_since) = (now, now);
        }
    }

    /// Sends a ping or gives up on the other side, if it is time.
    pub fn beat(&mut self, now: f64, report: &mut Report) {
        let timeout = self.settings.timeout;
        let is_stalled = now - self.partial_since > timeout;
        let failing = match self.state {
            State::Ended(_) => return,
            State::Greeting if is_stalled => "no greeting",
            State::Open if is_stalled && !self.partial.is_empty() => "a message was not finished",
            State::Open if now - self.heard_at > timeout => "nothing was heard",
            State::Open if now >= self.next_ping && !self.settings.transport.is_raw() => {
                self.next_ping = now + self.settings.heartbeat;
                return self.send(frames::frame(frames::PING, &now.to_be_bytes()), false);
            }
            _ => return,
        };
        self.end((Cause::Timeout, format!("{failing} in {timeout} s")), now, report);
    }
}
