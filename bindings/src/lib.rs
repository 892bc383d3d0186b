//! Neap's Lua VM, sandbox and script API.
