//! The system's sockets, through mio.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{IpAddr, Shutdown, SocketAddr, ToSocketAddrs};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use mio::net::{TcpListener, TcpStream, UdpSocket};
use mio::{Events, Interest, Poll, Token, Waker};
use neap_core::net::Link;
use rustc_hash::FxHashMap;
use socket2::{Domain, Type};

use super::{Answer, Sockets};

/// No link has the number 0.
const WAKER: Token = Token(0);
/// Callers that the system keeps waiting, if it allows so many.
const BACKLOG: i32 = 4096;
/// What the system keeps of datagrams that have not been read, if it allows so much.
const DATAGRAM_BUFFER_BYTES: usize = 4 << 20;
/// Each look-up has a thread, since the system's resolver blocks.
const MAX_LOOK_UPS: usize = 1024;

pub struct SystemSockets {
    poll: Poll,
    events: Events,
    listeners: FxHashMap<Link, TcpListener>,
    streams: FxHashMap<Link, TcpStream>,
    datagrams: FxHashMap<Link, UdpSocket>,
    /// Each look-up holds a count.
    look_ups: Arc<()>,
}

impl SystemSockets {
    pub fn new() -> io::Result<(Self, Waker)> {
        raise_file_limit();
        let (poll, events) = (Poll::new()?, Events::with_capacity(1024));
        let waker = Waker::new(poll.registry(), WAKER)?;
        let (listeners, streams, datagrams, look_ups) = Default::default();
        Ok((Self { poll, events, listeners, streams, datagrams, look_ups }, waker))
    }

    fn add_stream(&mut self, link: Link, mut stream: TcpStream) -> io::Result<()> {
        // A frame's messages are written together, so there is nothing to wait for.
        _ = stream.set_nodelay(true);
        self.poll.registry().register(&mut stream, Token(link as usize), Interest::READABLE | Interest::WRITABLE)?;
        self.streams.insert(link, stream);
        Ok(())
    }

    fn add_datagrams(&mut self, link: Link, socket: socket2::Socket) -> io::Result<()> {
        _ = socket.set_recv_buffer_size(DATAGRAM_BUFFER_BYTES);
        _ = socket.set_send_buffer_size(DATAGRAM_BUFFER_BYTES);
        let mut socket = UdpSocket::from_std(socket.into());
        self.poll.registry().register(&mut socket, Token(link as usize), Interest::READABLE)?;
        self.datagrams.insert(link, socket);
        Ok(())
    }
}

/// Many systems start a process with room for 256 or 1,024 files, and let it ask for more.
#[cfg(unix)]
fn raise_file_limit() {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls take a pointer to a live `rlimit`, and keep nothing of it.
    unsafe {
        if libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit) == 0 {
            // macOS refuses more than the second.
            for wanted in [1 << 20, 10_240] {
                let raised = libc::rlimit { rlim_cur: limit.rlim_max.min(wanted), ..limit };
                if raised.rlim_cur <= limit.rlim_cur || libc::setrlimit(libc::RLIMIT_NOFILE, &raised) == 0 {
                    return;
                }
            }
        }
    }
}

#[cfg(not(unix))]
fn raise_file_limit() {}

fn new_socket(address: SocketAddr, is_stream: bool) -> io::Result<socket2::Socket> {
    let socket =
        socket2::Socket::new(Domain::for_address(address), if is_stream { Type::STREAM } else { Type::DGRAM }, None)?;
    socket.set_nonblocking(true)?;
    if address.is_ipv6() {
        // Systems differ in whether "::" takes IPv4 too.
        _ = socket.set_only_v6(false);
    }
    Ok(socket)
}

fn find<T>(sockets: &mut FxHashMap<Link, T>, link: Link) -> io::Result<&mut T> {
    sockets.get_mut(&link).ok_or_else(|| ErrorKind::NotConnected.into())
}

impl Sockets for SystemSockets {
    fn look_up(&mut self, host: &str, port: u16) -> io::Result<Answer> {
        let (sender, answer) = mpsc::channel();
        if let Ok(address) = host.parse::<IpAddr>() {
            _ = sender.send(Ok(vec![SocketAddr::new(address, port)]));
        } else if Arc::strong_count(&self.look_ups) > MAX_LOOK_UPS {
            return Err(io::Error::other(format!("{MAX_LOOK_UPS} names are already being looked up")));
        } else {
            let (place, count) = ((host.to_owned(), port), self.look_ups.clone());
            thread::Builder::new().name("neap-look-up".into()).spawn(move || {
                _ = sender.send(place.to_socket_addrs().map(Vec::from_iter));
                drop(count);
            })?;
        }
        Ok(answer)
    }

    fn listen(&mut self, link: Link, address: SocketAddr, is_stream: bool) -> io::Result<u16> {
        let socket = new_socket(address, is_stream)?;
        // Lets a server start again at once. On Windows it would let two share the port.
        socket.set_reuse_address(is_stream && cfg!(unix))?;
        socket.bind(&address.into())?;
        let port = socket.local_addr()?.as_socket().map_or(0, |address| address.port());
        if !is_stream {
            return self.add_datagrams(link, socket).map(|()| port);
        }
        socket.listen(BACKLOG)?;
        let mut listener = TcpListener::from_std(socket.into());
        self.poll.registry().register(&mut listener, Token(link as usize), Interest::READABLE)?;
        self.listeners.insert(link, listener);
        Ok(port)
    }

    fn accept(&mut self, server: Link, link: Link) -> io::Result<SocketAddr> {
        let (stream, address) = find(&mut self.listeners, server)?.accept()?;
        self.add_stream(link, stream).map(|()| address)
    }

    fn connect(&mut self, link: Link, address: SocketAddr, is_stream: bool) -> io::Result<()> {
        if is_stream {
            return self.add_stream(link, TcpStream::connect(address)?);
        }
        let socket = new_socket(address, false)?;
        socket.connect(&address.into())?;
        self.add_datagrams(link, socket)
    }

    fn is_connected(&mut self, link: Link) -> io::Result<bool> {
        let stream = find(&mut self.streams, link)?;
        if let Some(error) = stream.take_error()? {
            return Err(error);
        }
        let Ok(address) = stream.peer_addr() else { return Ok(false) };
        // With nobody on a local port, the system may give that very port to the caller, which then reaches itself.
        match stream.local_addr()? == address {
            true => Err(ErrorKind::ConnectionRefused.into()),
            false => Ok(true).inspect(|_| _ = stream.set_nodelay(true)),
        }
    }

    fn read(&mut self, link: Link, buffer: &mut [u8]) -> io::Result<usize> {
        find(&mut self.streams, link)?.read(buffer)
    }

    fn receive(&mut self, link: Link, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)> {
        // Windows has its own name for a datagram that found nobody.
        find(&mut self.datagrams, link)?.recv_from(buffer).map_err(|error| match error.kind() {
            ErrorKind::ConnectionReset => ErrorKind::ConnectionRefused.into(),
            _ => error,
        })
    }

    fn write(&mut self, link: Link, bytes: &[u8]) -> io::Result<usize> {
        match self.streams.get_mut(&link) {
            Some(stream) => stream.write(bytes),
            None => find(&mut self.datagrams, link)?.send(bytes),
        }
    }

    fn send_to(&mut self, link: Link, bytes: &[u8], address: SocketAddr) -> io::Result<usize> {
        find(&mut self.datagrams, link)?.send_to(bytes, address)
    }

    fn shut(&mut self, link: Link) {
        _ = find(&mut self.streams, link).and_then(|stream| stream.shutdown(Shutdown::Write));
    }

    fn close(&mut self, link: Link) {
        let registry = self.poll.registry();
        _ = self.listeners.remove(&link).map(|mut listener| registry.deregister(&mut listener));
        _ = self.streams.remove(&link).map(|mut stream| registry.deregister(&mut stream));
        _ = self.datagrams.remove(&link).map(|mut socket| registry.deregister(&mut socket));
    }

    fn wait(&mut self, patience: Option<Duration>) -> Vec<Link> {
        // It fails only when a signal interrupts it, which leaves no events.
        _ = self.poll.poll(&mut self.events, patience);
        self.events.iter().filter(|event| event.token() != WAKER).map(|event| event.token().0 as Link).collect()
    }
}
