//! A listening socket: who is let in, and whose each datagram is.

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::io::ErrorKind;
use std::net::SocketAddr;
use std::sync::Arc;

use neap_core::net::{Cause, Link};

use crate::hub::Context;
use crate::peer::{DATAGRAMS_PER_TURN, Peer};
use crate::session::Session;
use crate::{Settings, Transport, reliable};

/// How many sessions there may be beyond the limit on connections: those that are saying goodbye.
const MAX_LEAVING: usize = 256;
const ACCEPTS_PER_TURN: usize = 256;
/// A token admits for one or two such periods, so whoever once had an address cannot go on speaking in its name.
const TOKEN_SECONDS: f64 = 15.0;

pub struct Server {
    link: Link,
    pub port: u16,
    pub settings: Arc<Settings>,
    /// A closed UDP server keeps its socket for the last words of its sessions.
    pub is_closed: bool,
    /// The sessions that have not ended, and all of them.
    pub live: usize,
    pub total: usize,
    /// UDP sessions, by address and token.
    senders: HashMap<(SocketAddr, u64), Link>,
    secret: RandomState,
}

impl Server {
    pub fn new(link: Link, port: u16, settings: Arc<Settings>) -> Self {
        let (senders, secret) = Default::default();
        Self { link, port, settings, is_closed: false, live: 0, total: 0, senders, secret }
    }

    /// Takes what has come to the socket. True if there may be more.
    pub fn serve(&mut self, peers: &mut BTreeMap<Link, Peer>, context: &mut Context) -> bool {
        if self.settings.transport.is_stream() {
            for _ in 0..ACCEPTS_PER_TURN {
                // While the game stands still, or the process has no file to spare, callers wait in the system's queue.
                if context.report.is_full() {
                    return false;
                }
                let link = context.next_link();
                let Ok(address) = context.sockets.accept(self.link, link) else { return false };
                if !self.admit(link, address, 0, peers, context) {
                    context.sockets.close(link);
                }
            }
            return true;
        }
        let mut buffer = std::mem::take(&mut context.buffer);
        let has_more = (0..DATAGRAMS_PER_TURN).all(|_| match context.sockets.receive(self.link, &mut buffer) {
            Ok((length, address)) => {
                self.route(&buffer[..length], address, peers, context);
                true
            }
            // Windows reports here that an earlier datagram found nobody.
            Err(error) => error.kind() != ErrorKind::WouldBlock,
        });
        context.buffer = buffer;
        has_more
    }

    fn admit(
        &mut self,
        link: Link,
        address: SocketAddr,
        token: u64,
        peers: &mut BTreeMap<Link, Peer>,
        context: &mut Context,
    ) -> bool {
        let most = self.settings.connections;
        if self.is_closed || context.report.is_full() || self.total >= most.saturating_add(MAX_LEAVING) {
            return false;
        }
        let mut session = Session::new(link, Some(self.link), address, self.settings.clone(), context.now);
        if self.live >= most {
            let reason = format!("the server is full: limits.connections is {most}");
            session.end((Cause::Full, reason), context.now, &mut context.report);
        } else {
            session.start(&mut context.report);
        }
        let mut peer = Peer::new(session, token, context.now);
        peer.is_counted = self.live < most;
        (self.live, self.total) = (self.live + usize::from(peer.is_counted), self.total + 1);
        if !self.settings.transport.is_stream() {
            self.senders.insert((address, token), link);
        }
        peers.insert(link, peer);
        context.due.insert(link);
        true
    }

    /// Forgets a session that is over.
    pub fn forget(&mut self, peer: &Peer) {
        self.total -= 1;
        self.senders.remove(&(peer.session.address, peer.channels.as_ref().map_or(0, |channels| channels.token)));
    }

    /// The token with the lower half that belongs to its upper half, this address and this time.
    fn sign(&self, address: SocketAddr, token: u64, now: f64) -> u64 {
        let period = (now / TOKEN_SECONDS).floor() as i64;
        (token >> 32 << 32) | (self.secret.hash_one((address, token >> 32, period)) >> 32)
    }

    fn has_signed(&self, address: SocketAddr, token: u64, now: f64) -> bool {
        [now, now - TOKEN_SECONDS].into_iter().any(|then| self.sign(address, token, then) == token)
    }

    /// No answer is longer than its question, and only a sender that has heard one costs any memory.
    fn route(&mut self, datagram: &[u8], from: SocketAddr, peers: &mut BTreeMap<Link, Peer>, context: &mut Context) {
        let is_raw = self.settings.transport == Transport::RawUdp;
        let Some((kind, token, _)) =
            (if is_raw { Some((reliable::DATA, 0, datagram)) } else { reliable::open(datagram) })
        else {
            return;
        };
        let known = self.senders.get(&(from, token)).copied();
        let answer = match (kind, known) {
            (reliable::KNOCK, _) if !self.is_closed => (reliable::TOKEN, self.sign(from, token, context.now)),
            (reliable::JOIN, Some(_)) => (reliable::JOINED, token),
            (reliable::JOIN, None) if self.has_signed(from, token, context.now) => {
                if !self.admit(context.next_link(), from, token, peers, context) {
                    return;
                }
                (reliable::JOINED, token)
            }
            (reliable::DATA, None) if !is_raw => (reliable::RESET, token),
            (reliable::DATA | reliable::RESET, _) => {
                let link = known.unwrap_or_else(|| context.next_link());
                if known.is_none() && is_raw {
                    self.admit(link, from, token, peers, context);
                }
                if let Some(peer) = peers.get_mut(&link) {
                    peer.hear_datagram(datagram, context);
                    context.due.insert(link);
                }
                return;
            }
            _ => return,
        };
        _ = context.sockets.send_to(self.link, &reliable::datagram(answer.0, answer.1, &[]), from);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_holds_for_its_own_address_and_for_a_short_time() {
        let settings = serde_json::json!({
            "transport": "udp", "version": "", "codec": "json", "heartbeat": 1, "timeout": 10, "message_bytes": 1,
            "message_rate": 1, "byte_rate": 1, "queued_bytes": 1, "connections": 1, "simulate": {},
        });
        let server = Server::new(1, 1, Arc::new(serde_json::from_value(settings).unwrap()));
        let [own, other] = [1, 2].map(|port| SocketAddr::from(([127, 0, 0, 1], port)));
        let token = server.sign(own, 7 << 32, 14.0);
        assert_eq!([14.0, 29.0, 30.0].map(|now| server.has_signed(own, token, now)), [true, true, false]);
        assert!(!server.has_signed(other, token, 14.0));
    }
}
