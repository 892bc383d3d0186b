//! Neap's sockets, packets and HTTP client.

pub mod http;
