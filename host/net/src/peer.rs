//! A session on its socket: reading, writing, and lingering until the last words are out.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::mem::take;

use neap_core::net::Cause;

use crate::Transport;
use crate::hub::Context;
use crate::lag::Lag;
use crate::reliable::{self, Channels};
use crate::session::{KEPT_BYTES, Session, State};

/// How long an ended session goes on delivering what it has queued.
const LINGER_SECONDS: f64 = 5.0;
/// How many reads one socket gets before the others have their turn.
const READS_PER_TURN: usize = 16;
pub const DATAGRAMS_PER_TURN: usize = 1024;

pub struct Peer {
    pub session: Session,
    /// Of the "udp" transport.
    pub channels: Option<Box<Channels>>,
    /// Whether its own socket may have something to read. The datagrams of a server's peer come to the server's.
    pub is_readable: bool,
    /// Whether it takes one of its server's places.
    pub is_counted: bool,
    /// What the socket, or the window of the reliable channel, has had no room for.
    unsent: VecDeque<u8>,
    inward: Lag,
    outward: Lag,
    /// Why nothing more will come, once that is known.
    breach: Option<(Cause, String)>,
    has_shut: bool,
}

impl Peer {
    /// `token` is for the "udp" transport.
    pub fn new(session: Session, token: u64, now: f64) -> Self {
        let transport = session.settings.transport;
        Self {
            channels: (transport == Transport::Udp).then(|| Box::new(Channels::new(token, now))),
            is_readable: transport.is_stream() || session.server.is_none(),
            is_counted: false,
            unsent: VecDeque::new(),
            inward: Lag::default(),
            outward: Lag::default(),
            breach: None,
            has_shut: false,
            session,
        }
    }

    /// Whether it needs another turn soon, with no word from its socket.
    pub fn is_busy(&self, context: &Context) -> bool {
        self.inward.bytes + self.outward.bytes > 0 || self.is_readable && !self.session.is_held(&context.report)
    }

    /// Does all that can be done now. False once it is over.
    pub fn serve(&mut self, context: &mut Context) -> bool {
        let now = context.now;
        self.session.keep_time(now, &context.report);
        let mut buffer = take(&mut context.buffer);
        match self.session.settings.transport.is_stream() {
            true => self.read_stream(&mut buffer, context),
            false => self.read_datagrams(&mut buffer, context),
        }
        context.buffer = buffer;
        while let Some(piece) = self.inward.take(now) {
            self.take_in(&piece, context);
        }
        self.drain_channels(context);
        if let Some(breach) = self.breach.take_if(|_| self.inward.bytes == 0) {
            self.session.lose(breach, now, &mut context.report);
            return false;
        }
        self.session.beat(now, &mut context.report);
        self.write(context);
        let queued_bytes = self.session.settings.queued_bytes;
        if self.unsent.len() > queued_bytes || self.outward.bytes > queued_bytes.saturating_mul(2) {
            let reason = format!("more than {queued_bytes} bytes wait for it to read them (limits.queued_bytes)");
            self.session.lose((Cause::Limit, reason), now, &mut context.report);
            return false;
        }
        self.goes_on(context)
    }

    fn goes_on(&mut self, context: &mut Context) -> bool {
        let State::Ended(since) = self.session.state else { return true };
        let is_out = self.unsent.is_empty() && self.outward.bytes == 0;
        if !self.session.settings.transport.is_stream() {
            if is_out && self.channels.as_ref().is_none_or(|channels| channels.is_settled()) {
                return false;
            }
        } else if is_out && !std::mem::replace(&mut self.has_shut, true) {
            // Closing with input unread would reset the stream, and could take the goodbye with it.
            context.sockets.shut(self.session.link);
        }
        context.now - since < LINGER_SECONDS
    }

    fn break_off(&mut self, cause: Cause, reason: String) {
        self.breach.get_or_insert((cause, reason));
    }

    fn fail(&mut self, error: &io::Error) {
        self.is_readable = false;
        self.break_off(Cause::Lost, format!("the connection was lost: {}", error.kind()));
    }

    fn read_stream(&mut self, buffer: &mut [u8], context: &mut Context) {
        for _ in 0..READS_PER_TURN {
            let settings = &self.session.settings;
            if !self.is_readable || self.session.is_held(&context.report) || self.inward.bytes > settings.queued_bytes {
                return;
            }
            match context.sockets.read(self.session.link, buffer) {
                Ok(0) => {
                    let cause = if settings.transport.is_raw() { Cause::Closed } else { Cause::Lost };
                    self.is_readable = false;
                    self.break_off(cause, "the other side closed the connection".into());
                }
                Ok(length) if self.inward.is_in_use(settings.simulate) => {
                    self.inward.add_to_stream(
                        buffer[..length].into(),
                        settings.simulate,
                        context.now,
                        &mut context.dice,
                    );
                }
                Ok(length) => self.take_in(&buffer[..length], context),
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.is_readable = false,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => self.fail(&error),
            }
        }
    }

    fn read_datagrams(&mut self, buffer: &mut [u8], context: &mut Context) {
        for _ in 0..DATAGRAMS_PER_TURN {
            if !self.is_readable {
                return;
            }
            match context.sockets.receive(self.session.link, buffer) {
                Ok((length, _)) => self.hear_datagram(&buffer[..length], context),
                Err(error) if error.kind() == ErrorKind::WouldBlock => self.is_readable = false,
                // The system reports an error ahead of the datagrams that came before it.
                Err(error) => self.break_off(Cause::Lost, format!("the connection was lost: {}", error.kind())),
            }
        }
    }

    pub fn hear_datagram(&mut self, datagram: &[u8], context: &mut Context) {
        let settings = &self.session.settings;
        if !self.inward.is_in_use(settings.simulate) {
            self.take_in(datagram, context);
        } else if self.inward.bytes < settings.queued_bytes {
            self.inward.add_datagram(datagram.into(), settings.simulate, context.now, &mut context.dice);
        }
    }

    fn take_in(&mut self, piece: &[u8], context: &mut Context) {
        let (now, report) = (context.now, &mut context.report);
        let Some(channels) = &mut self.channels else {
            if self.session.settings.transport.is_stream() || !self.session.is_held(report) {
                self.session.hear(piece, now, report);
            }
            return;
        };
        match reliable::open(piece).filter(|(_, token, _)| *token == channels.token) {
            Some((reliable::DATA, _, packet)) if channels.hear(packet) => self.session.heard_at = now,
            Some((reliable::DATA, ..)) => {
                self.session.end((Cause::Invalid, "a malformed datagram".into()), now, report)
            }
            Some((reliable::RESET, ..)) => self.break_off(Cause::Lost, "the other side dropped the connection".into()),
            _ => {}
        }
    }

    fn drain_channels(&mut self, context: &mut Context) {
        let Some(channels) = &mut self.channels else { return };
        let (session, now, report) = (&mut self.session, context.now, &mut context.report);
        // One event for all the pieces. After a breach there is no later chance for them.
        let mut stream = Vec::new();
        while (self.breach.is_some() || !session.is_held(report))
            && let Some(piece) = channels.next_ordered()
        {
            stream.extend_from_slice(&piece);
        }
        if !stream.is_empty() {
            session.hear(&stream, now, report);
        }
        while let Some(piece) = channels.next_loose() {
            session.hear_loose(&piece, now, report);
        }
    }

    fn write(&mut self, context: &mut Context) {
        let (settings, now) = (&self.session.settings, context.now);
        let (simulation, is_stream) = (settings.simulate, settings.transport.is_stream());
        let (ordered, mut datagrams) = (take(&mut self.session.ordered), take(&mut self.session.loose));
        if is_stream && !ordered.is_empty() && self.outward.is_in_use(simulation) {
            self.outward.add_to_stream(ordered, simulation, now, &mut context.dice);
        } else if self.unsent.is_empty() && !ordered.is_empty() {
            self.unsent = ordered.into();
        } else {
            self.unsent.extend(&ordered);
        }
        if let Some(channels) = &mut self.channels {
            datagrams = channels.speak(&mut self.unsent, datagrams, now);
        }
        for datagram in datagrams {
            match self.outward.is_in_use(simulation) {
                true => self.outward.add_datagram(datagram, simulation, now, &mut context.dice),
                false => self.send_datagram(&datagram, context),
            }
        }
        while let Some(piece) = self.outward.take(now) {
            match is_stream {
                true => self.unsent.extend(&piece),
                false => self.send_datagram(&piece, context),
            }
        }
        while is_stream && !self.unsent.is_empty() {
            match context.sockets.write(self.session.link, self.unsent.as_slices().0) {
                Ok(length) => drop(self.unsent.drain(..length)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                // Reading finds the same fault, and any goodbye that came before it.
                Err(_) => (self.unsent, self.is_readable) = (VecDeque::new(), true),
            }
        }
        if self.unsent.is_empty() {
            self.unsent.shrink_to(KEPT_BYTES);
        }
    }

    /// A datagram that the system has no room for is lost like any other.
    fn send_datagram(&mut self, datagram: &[u8], context: &mut Context) {
        let sent = match self.session.server {
            Some(server) => context.sockets.send_to(server, datagram, self.session.address),
            None => context.sockets.write(self.session.link, datagram),
        };
        if sent.is_err_and(|error| error.kind() == ErrorKind::ConnectionRefused) && self.session.server.is_none() {
            self.break_off(Cause::Lost, "the connection was lost: connection refused".into());
            self.is_readable = true;
        }
    }

    /// Lets go of its socket, and tells a UDP peer that has missed the goodbye.
    pub fn close(&mut self, context: &mut Context) {
        if let Some(token) = self.channels.as_ref().map(|channels| channels.token) {
            self.send_datagram(&reliable::datagram(reliable::RESET, token, &[]), context);
        }
        context.sockets.close(self.session.link);
    }
}
