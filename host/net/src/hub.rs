//! All of a game's servers and connections.
//!
//! The hub works in passes. A pass gives a turn to each link that is due: because its socket is ready, because the game
//! has sent on it, or because a tick has passed, which is how time-outs and heartbeats come about. The hub knows neither
//! threads nor clocks, so the same code runs on the system's sockets and, in specs, on sockets in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::mem::take;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use neap_core::net::{Cause, Happening, Link};

use crate::Settings;
use crate::dial::Dial;
use crate::peer::Peer;
use crate::report::Report;
use crate::server::Server;
use crate::sockets::Sockets;

const TICK_SECONDS: f64 = 0.01;
/// Holds the largest datagram.
const BUFFER_BYTES: usize = 64 << 10;

/// What a game asks of a link, with no answer to wait for.
#[derive(Debug)]
pub enum Command {
    /// Makes a connection.
    Connect {
        /// A name or an address.
        host: String,
        /// The server's.
        port: u16,
        /// The connection's.
        settings: Settings,
        /// Seconds to wait first. Up to a quarter is taken off by chance, so that clients do not all return at once.
        delay: f64,
    },
    /// Sends whole frames or, on a raw transport, bytes.
    Send {
        /// Those of a raw datagram are one datagram.
        bytes: Vec<u8>,
        /// Whether they must arrive.
        is_reliable: bool,
    },
    /// Gives new settings to a connection, or to a server and its connections.
    Configure(Settings),
    /// Ends a connection, or a server and its connections.
    Close(Cause, String),
}

/// What a link works with in its turn.
pub struct Context {
    pub sockets: Box<dyn Sockets>,
    pub now: f64,
    pub report: Report,
    pub dice: fastrand::Rng,
    pub buffer: Vec<u8>,
    /// The links that have a turn coming.
    pub due: BTreeSet<Link>,
    last_link: Link,
}

impl Context {
    /// A number for a connection that a server accepts.
    pub fn next_link(&mut self) -> Link {
        self.last_link += 2;
        self.last_link
    }
}

pub struct Hub {
    pub context: Context,
    servers: BTreeMap<Link, Server>,
    dials: BTreeMap<Link, Dial>,
    peers: BTreeMap<Link, Peer>,
    next_tick: f64,
}

impl Hub {
    pub fn new(sockets: Box<dyn Sockets>, dice: fastrand::Rng) -> Self {
        let (report, due, buffer) = (Report::default(), BTreeSet::new(), vec![0; BUFFER_BYTES]);
        let context = Context { sockets, now: 0.0, report, dice, buffer, due, last_link: 0 };
        Self { context, servers: BTreeMap::new(), dials: BTreeMap::new(), peers: BTreeMap::new(), next_tick: 0.0 }
    }

    /// Opens a server, and gives its port.
    pub fn listen(&mut self, link: Link, address: SocketAddr, settings: Settings) -> Result<u16, String> {
        // A closed server's last words do not hold up the one that takes its place.
        let leaving = self.servers.iter().find(|(_, server)| server.is_closed && server.port == address.port());
        if let Some(&old) = leaving.map(|(old, _)| old) {
            for link in self.peers_of(old) {
                self.serve_peer(link);
                self.drop_peer(link);
            }
            self.serve_server(old);
        }
        match self.context.sockets.listen(link, address, settings.transport.is_stream()) {
            Ok(port) => {
                self.servers.insert(link, Server::new(link, port, settings.into()));
                Ok(port)
            }
            Err(error) if error.kind() == ErrorKind::AddrInUse => {
                Err(format!("cannot listen on {address}: the port is in use"))
            }
            Err(error) => Err(format!("cannot listen on {address}: {error}")),
        }
    }

    /// The link itself if it is a connection, and else the server's connections.
    fn peers_of(&self, link: Link) -> Vec<Link> {
        if !self.servers.contains_key(&link) {
            return vec![link];
        }
        self.peers.iter().filter(|(_, peer)| peer.session.server == Some(link)).map(|(link, _)| *link).collect()
    }

    /// A link that has ended meanwhile ignores its command.
    pub fn obey(&mut self, link: Link, command: Command) {
        self.context.due.insert(link);
        match command {
            Command::Connect { host, port, settings, delay } => {
                let starts_at = self.context.now + delay * (1.0 - self.context.dice.f64() / 4.0);
                self.dials.insert(link, Dial::new(link, host, port, settings.into(), starts_at));
            }
            Command::Send { bytes, is_reliable } => {
                if let Some(peer) = self.peers.get_mut(&link).filter(|peer| !peer.session.has_ended()) {
                    peer.session.send(bytes, is_reliable);
                }
            }
            Command::Configure(settings) => self.configure(link, settings.into()),
            Command::Close(cause, reason) => self.close(link, cause, &reason),
        }
    }

    fn configure(&mut self, link: Link, new: Arc<Settings>) {
        let replace = |old: &mut Arc<Settings>| {
            if old.transport == new.transport {
                *old = new.clone();
            }
        };
        for link in self.peers_of(link) {
            self.peers.get_mut(&link).into_iter().for_each(|peer| replace(&mut peer.session.settings));
        }
        self.servers.get_mut(&link).into_iter().for_each(|server| replace(&mut server.settings));
        self.dials.get_mut(&link).into_iter().for_each(|dial| replace(&mut dial.settings));
    }

    fn close(&mut self, link: Link, cause: Cause, reason: &str) {
        for link in self.peers_of(link) {
            if let Some(peer) = self.peers.get_mut(&link) {
                // The game knows already.
                peer.session.end((cause, reason.into()), self.context.now, &mut Report::default());
                self.context.due.insert(link);
            }
        }
        if let Some(server) = self.servers.get_mut(&link) {
            server.is_closed = true;
            self.serve_server(link);
        } else if self.dials.remove(&link).is_some() {
            self.context.sockets.close(link);
        }
    }

    /// Ends everything, as the game has ended.
    pub fn close_all(&mut self) {
        let links: Vec<Link> = self.servers.keys().chain(self.dials.keys()).chain(self.peers.keys()).copied().collect();
        links.into_iter().for_each(|link| self.close(link, Cause::Closed, "the game has ended"));
    }

    pub fn is_empty(&self) -> bool {
        self.servers.is_empty() && self.dials.is_empty() && self.peers.is_empty()
    }

    /// The game has taken all that was reported.
    pub fn forget_waiting(&mut self) {
        if take(&mut self.context.report.bytes) > 0 {
            self.peers.values_mut().for_each(|peer| peer.session.forget_waiting());
        }
    }

    /// Waits until there is something to do, or the sockets are woken.
    pub fn wait(&mut self) {
        let seconds = if self.context.due.is_empty() { (self.next_tick - self.context.now).max(0.0) } else { 0.0 };
        let patience = (!self.is_empty()).then(|| Duration::from_secs_f64(seconds));
        for link in self.context.sockets.wait(patience) {
            self.peers.get_mut(&link).into_iter().for_each(|peer| peer.is_readable = true);
            self.context.due.insert(link);
        }
    }

    /// Gives their turns to the links that are due.
    pub fn pass(&mut self) {
        let is_tick = self.context.now >= self.next_tick;
        let mut due = take(&mut self.context.due);
        if is_tick {
            self.next_tick = self.context.now + TICK_SECONDS;
            due.extend(self.servers.keys().chain(self.dials.keys()));
        }
        let mut again = Vec::new();
        for &link in &due {
            again.extend(self.serve_server(link).then_some(link));
            self.serve_dial(link);
        }
        due.append(&mut self.context.due);
        let peers: Vec<Link> = if is_tick { self.peers.keys().copied().collect() } else { due.into_iter().collect() };
        again.extend(peers.into_iter().filter(|link| self.serve_peer(*link)));
        self.context.due.extend(again);
    }

    /// True if it needs another turn soon.
    fn serve_server(&mut self, link: Link) -> bool {
        let Some(server) = self.servers.get_mut(&link) else { return false };
        if server.is_closed && (server.total == 0 || server.settings.transport.is_stream()) {
            self.servers.remove(&link);
            self.context.sockets.close(link);
            return false;
        }
        server.serve(&mut self.peers, &mut self.context)
    }

    fn serve_dial(&mut self, link: Link) {
        let Some(dial) = self.dials.get_mut(&link) else { return };
        match dial.advance(&mut self.context) {
            Ok(None) => return,
            Ok(Some(mut peer)) => {
                peer.session.start(&mut self.context.report);
                self.peers.insert(link, peer);
            }
            Err(reason) => self.context.report.add(link, Happening::Closed(Cause::Unreachable, reason)),
        }
        self.dials.remove(&link);
    }

    /// True if it needs another turn soon.
    fn serve_peer(&mut self, link: Link) -> bool {
        let Some(peer) = self.peers.get_mut(&link) else { return false };
        let goes_on = peer.serve(&mut self.context);
        if peer.session.has_ended()
            && take(&mut peer.is_counted)
            && let Some(server) = peer.session.server.and_then(|server| self.servers.get_mut(&server))
        {
            server.live -= 1;
        }
        if goes_on {
            return peer.is_busy(&self.context);
        }
        self.drop_peer(link);
        false
    }

    fn drop_peer(&mut self, link: Link) {
        let Some(mut peer) = self.peers.remove(&link) else { return };
        peer.close(&mut self.context);
        if let Some(server) = peer.session.server.and_then(|server| self.servers.get_mut(&server)) {
            server.forget(&peer);
        }
    }
}
