//! Neap's sockets, packets and HTTP client.
