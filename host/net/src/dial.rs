//! A connection that is being made: the wait before a retry, the look-up of the name, and each address in turn.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::mpsc::TryRecvError;

use neap_core::net::Link;

use crate::hub::Context;
use crate::peer::{DATAGRAMS_PER_TURN, Peer};
use crate::session::Session;
use crate::sockets::Answer;
use crate::{Settings, Transport, reliable};

/// How long it takes at most, whatever the connection's time-out is.
const MAX_SECONDS: f64 = 10.0;
const KNOCK_SECONDS: f64 = 0.2;

enum Stage {
    Waiting,
    LookingUp(Answer),
    Trying(Attempt),
}

struct Attempt {
    address: SocketAddr,
    until: f64,
    /// What the "udp" transport is asking, and when it asks again.
    question: (u8, u64),
    next_knock: f64,
}

pub struct Dial {
    link: Link,
    host: String,
    port: u16,
    pub settings: Arc<Settings>,
    starts_at: f64,
    stage: Stage,
    /// The addresses that are left, the next one last.
    untried: Vec<SocketAddr>,
}

impl Dial {
    pub fn new(link: Link, host: String, port: u16, settings: Arc<Settings>, starts_at: f64) -> Self {
        Self { link, host, port, settings, starts_at, stage: Stage::Waiting, untried: Vec::new() }
    }

    /// The connection once there is one, or why there will be none.
    pub fn advance(&mut self, context: &mut Context) -> Result<Option<Peer>, String> {
        let place = |dial: &Self| match dial.host.contains(':') {
            true => format!("[{}]:{}", dial.host, dial.port),
            false => format!("{}:{}", dial.host, dial.port),
        };
        self.try_to_advance(context).map_err(|error| match error.raw_os_error() {
            Some(_) if error.kind() == ErrorKind::ConnectionRefused => {
                format!("cannot connect to {}: {}", place(self), error.kind())
            }
            _ => format!("cannot connect to {}: {error}", place(self)),
        })
    }

    fn try_to_advance(&mut self, context: &mut Context) -> io::Result<Option<Peer>> {
        let (now, deadline) = (context.now, self.starts_at + self.settings.timeout.min(MAX_SECONDS));
        loop {
            let mut failure = match &mut self.stage {
                Stage::Waiting if now < self.starts_at => return Ok(None),
                Stage::Waiting => {
                    self.stage = Stage::LookingUp(context.sockets.look_up(&self.host, self.port)?);
                    continue;
                }
                Stage::LookingUp(answer) => match answer.try_recv() {
                    Ok(addresses) => {
                        // IPv4 comes first, since a raw datagram cannot tell that it went to the wrong one.
                        self.untried = addresses?;
                        self.untried.sort_by_key(SocketAddr::is_ipv6);
                        self.untried.reverse();
                        io::Error::other("the name has no address")
                    }
                    Err(TryRecvError::Empty) if now < deadline => return Ok(None),
                    Err(_) => return Err(io::Error::other("the name was not looked up in time")),
                },
                Stage::Trying(attempt) => match attempt.is_through(self.link, self.settings.transport, context) {
                    Ok(true) => {
                        let session = Session::new(self.link, None, attempt.address, self.settings.clone(), now);
                        return Ok(Some(Peer::new(session, attempt.question.1, now)));
                    }
                    Ok(false) if now < attempt.until => return Ok(None),
                    Ok(false) => ErrorKind::TimedOut.into(),
                    Err(error) => error,
                },
            };
            context.sockets.close(self.link);
            let address = loop {
                let Some(address) = self.untried.pop() else { return Err(failure) };
                match context.sockets.connect(self.link, address, self.settings.transport.is_stream()) {
                    Ok(()) => break address,
                    // That a machine has no IPv6 says less than the failure over IPv4 did.
                    Err(_) if matches!(self.stage, Stage::Trying(_)) => {}
                    Err(error) => failure = error,
                }
            };
            let until = now + (deadline - now) / (self.untried.len() + 1) as f64;
            let question = (reliable::KNOCK, u64::from(context.dice.u32(..)) << 32);
            self.stage = Stage::Trying(Attempt { address, until, question, next_knock: now });
        }
    }
}

impl Attempt {
    fn is_through(&mut self, link: Link, transport: Transport, context: &mut Context) -> io::Result<bool> {
        match transport {
            Transport::Tcp | Transport::RawTcp => context.sockets.is_connected(link),
            Transport::RawUdp => Ok(true),
            Transport::Udp => match self.join(link, context) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(false),
                outcome => outcome,
            },
        }
    }

    fn join(&mut self, link: Link, context: &mut Context) -> io::Result<bool> {
        for _ in 0..DATAGRAMS_PER_TURN {
            let (kind, token) = self.question;
            if context.now >= self.next_knock {
                self.next_knock = context.now + KNOCK_SECONDS;
                context.sockets.write(link, &reliable::datagram(kind, token, &[]))?;
            }
            let (length, _) = context.sockets.receive(link, &mut context.buffer)?;
            match (kind, reliable::open(&context.buffer[..length])) {
                (reliable::KNOCK, Some((reliable::TOKEN, given, _))) if given >> 32 == token >> 32 => {
                    (self.question, self.next_knock) = ((reliable::JOIN, given), context.now);
                }
                (reliable::JOIN, Some((reliable::JOINED | reliable::DATA, given, _))) if given == token => {
                    return Ok(true);
                }
                _ => {}
            }
        }
        Ok(false)
    }
}
