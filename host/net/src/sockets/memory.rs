//! Sockets that reach only each other, at once. Every name and address is this one machine, so only ports count.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, ErrorKind, Read};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::mpsc;
use std::time::Duration;

use neap_core::net::Link;

use super::{Answer, Sockets};

/// The ports that a socket gets when it names none.
const SPARE_PORTS: std::ops::RangeInclusive<u16> = 49_152..=u16::MAX;
/// What a stream holds before its writer has to wait, and how many datagrams a socket holds before it loses them.
const STREAM_BYTES: usize = 1 << 20;
const MAX_DATAGRAMS: usize = 4096;

#[derive(Default)]
struct Socket {
    port: u16,
    is_stream: bool,
    /// The other end of a stream, once it has been accepted.
    partner: Option<Link>,
    /// The port that it is connected to.
    target: u16,
    bytes: VecDeque<u8>,
    /// Whether the other end of a stream writes no more.
    is_over: bool,
    datagrams: VecDeque<(Vec<u8>, u16)>,
    /// Whether a datagram of its found nobody.
    is_refused: bool,
    callers: VecDeque<Link>,
}

#[derive(Default)]
pub struct MemorySockets {
    sockets: BTreeMap<Link, Socket>,
    /// Who has each port, of TCP or of UDP.
    ports: BTreeMap<(bool, u16), Link>,
    last_spare: u16,
    ready: Vec<Link>,
}

fn address(port: u16) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port).into()
}

impl MemorySockets {
    fn find(&mut self, link: Link) -> io::Result<&mut Socket> {
        self.sockets.get_mut(&link).ok_or_else(|| ErrorKind::NotConnected.into())
    }

    /// The socket of a link that is about to have something to read.
    fn wake(&mut self, link: Link) -> io::Result<&mut Socket> {
        self.ready.push(link);
        self.find(link)
    }

    fn bind(&mut self, link: Link, wanted: u16, is_stream: bool) -> io::Result<u16> {
        let is_free = |port: &u16| !self.ports.contains_key(&(is_stream, *port));
        let unused = SPARE_PORTS.filter(|port| *port > self.last_spare);
        let port = if wanted == 0 { unused.chain(SPARE_PORTS).find(is_free) } else { Some(wanted).filter(is_free) };
        let port = port.ok_or(ErrorKind::AddrInUse)?;
        self.last_spare = if wanted == 0 { port } else { self.last_spare };
        self.ports.insert((is_stream, port), link);
        self.sockets.insert(link, Socket { port, is_stream, ..Socket::default() });
        Ok(port)
    }
}

impl Sockets for MemorySockets {
    fn look_up(&mut self, _: &str, port: u16) -> io::Result<Answer> {
        let (sender, answer) = mpsc::channel();
        _ = sender.send(Ok(vec![address(port)]));
        Ok(answer)
    }

    fn listen(&mut self, link: Link, address: SocketAddr, is_stream: bool) -> io::Result<u16> {
        self.bind(link, address.port(), is_stream)
    }

    fn accept(&mut self, server: Link, link: Link) -> io::Result<SocketAddr> {
        let caller = self.find(server)?.callers.pop_front().ok_or(ErrorKind::WouldBlock)?;
        let socket = self.wake(caller)?;
        socket.partner = Some(link);
        let port = socket.port;
        self.sockets.insert(link, Socket { is_stream: true, partner: Some(caller), ..Socket::default() });
        Ok(address(port))
    }

    fn connect(&mut self, link: Link, address: SocketAddr, is_stream: bool) -> io::Result<()> {
        if is_stream {
            let server = *self.ports.get(&(true, address.port())).ok_or(ErrorKind::ConnectionRefused)?;
            self.wake(server)?.callers.push_back(link);
        }
        self.bind(link, 0, is_stream)?;
        self.find(link).map(|socket| socket.target = address.port())
    }

    fn is_connected(&mut self, link: Link) -> io::Result<bool> {
        self.find(link).map(|socket| socket.partner.is_some())
    }

    fn read(&mut self, link: Link, buffer: &mut [u8]) -> io::Result<usize> {
        let socket = self.find(link)?;
        if socket.bytes.is_empty() && !socket.is_over {
            return Err(ErrorKind::WouldBlock.into());
        }
        let (length, partner) = (socket.bytes.read(buffer), socket.partner);
        self.ready.extend(partner);
        length
    }

    fn receive(&mut self, link: Link, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        let socket = self.find(link)?;
        let why_none =
            if std::mem::take(&mut socket.is_refused) { ErrorKind::ConnectionRefused } else { ErrorKind::WouldBlock };
        let (datagram, port) = socket.datagrams.pop_front().ok_or(why_none)?;
        Ok((datagram.as_slice().read(buffer)?, address(port)))
    }

    fn write(&mut self, link: Link, bytes: &[u8]) -> io::Result<usize> {
        let Socket { is_stream, partner, target, .. } = *self.find(link)?;
        if !is_stream {
            return self.send_to(link, bytes, address(target));
        }
        let other = self.wake(partner.ok_or(ErrorKind::NotConnected)?)?;
        let length = bytes.len().min(STREAM_BYTES - other.bytes.len());
        other.bytes.extend(&bytes[..length]);
        if length == 0 { Err(ErrorKind::WouldBlock.into()) } else { Ok(length) }
    }

    fn send_to(&mut self, link: Link, bytes: &[u8], address: SocketAddr) -> io::Result<usize> {
        let port = self.find(link)?.port;
        match self.ports.get(&(false, address.port())) {
            None => self.wake(link)?.is_refused = true,
            Some(&other) => {
                let datagrams = &mut self.wake(other)?.datagrams;
                datagrams.extend((datagrams.len() < MAX_DATAGRAMS).then(|| (bytes.into(), port)));
            }
        }
        Ok(bytes.len())
    }

    fn shut(&mut self, link: Link) {
        if let Some(partner) = self.sockets.get(&link).and_then(|socket| socket.partner) {
            _ = self.wake(partner).map(|other| other.is_over = true);
        }
    }

    fn close(&mut self, link: Link) {
        self.shut(link);
        if let Some(socket) = self.sockets.remove(&link) {
            self.ports.remove(&(socket.is_stream, socket.port));
        }
    }

    fn wait(&mut self, _: Option<Duration>) -> Vec<Link> {
        std::mem::take(&mut self.ready)
    }
}
