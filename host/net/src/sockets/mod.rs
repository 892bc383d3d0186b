//! What the hub needs of a network. Each socket goes by the number of its link, and no call blocks but `wait`.

mod memory;
mod system;

use std::io;
use std::net::SocketAddr;
use std::sync::mpsc::Receiver;
use std::time::Duration;

pub use memory::MemorySockets;
use neap_core::net::Link;
pub use system::SystemSockets;

/// The addresses of a name, once they are known.
pub type Answer = Receiver<io::Result<Vec<SocketAddr>>>;

pub trait Sockets: Send {
    fn look_up(&mut self, host: &str, port: u16) -> io::Result<Answer>;

    /// Gives the port.
    fn listen(&mut self, link: Link, address: SocketAddr, is_stream: bool) -> io::Result<u16>;

    /// Makes the next caller of `server` the socket of `link`.
    fn accept(&mut self, server: Link, link: Link) -> io::Result<SocketAddr>;

    fn connect(&mut self, link: Link, address: SocketAddr, is_stream: bool) -> io::Result<()>;

    /// Whether a stream is through yet.
    fn is_connected(&mut self, link: Link) -> io::Result<bool>;

    /// Reads from a stream.
    fn read(&mut self, link: Link, buffer: &mut [u8]) -> io::Result<usize>;

    /// Reads one datagram.
    fn receive(&mut self, link: Link, buffer: &mut [u8]) -> io::Result<(usize, SocketAddr)>;

    /// Writes to a stream, or one datagram to where the socket is connected.
    fn write(&mut self, link: Link, bytes: &[u8]) -> io::Result<usize>;

    fn send_to(&mut self, link: Link, bytes: &[u8], address: SocketAddr) -> io::Result<usize>;

    /// Ends what a stream writes. It can still be read.
    fn shut(&mut self, link: Link);

    /// Does nothing if the link has no socket.
    fn close(&mut self, link: Link);

    /// The links whose sockets have become readable or writable. Without `patience` it waits until it is woken.
    fn wait(&mut self, patience: Option<Duration>) -> Vec<Link>;
}
