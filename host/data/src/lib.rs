//! Neap's tables, config files and saves.

pub mod config;
pub mod encoding;
pub mod save;
pub mod table;
pub mod value;
