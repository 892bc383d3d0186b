//! Neap's tables, config files and saves.
