//! Neap's sound mixer and output.
