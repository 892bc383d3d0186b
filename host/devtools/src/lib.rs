//! Neap's debug server: the socket behind `neap run --debug`, and who may use it.
//!
//! It speaks the Debug Adapter Protocol. A connection gets no further than its own thread until it has presented the
//! token. From then on its requests go to `std-lua/debugger`, which answers them on the game's thread.

mod admission;
mod server;
mod wire;

pub use server::Server;
