//! Neap's tables, config files and saves.

pub mod table;
