//! The views of a running game, which the overlay and `neap inspect` both show.
