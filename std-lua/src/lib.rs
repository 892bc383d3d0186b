//! The Lua half of the Neap engine.
