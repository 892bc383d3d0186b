//! A game engine: a Rust host for games written in Lua.
