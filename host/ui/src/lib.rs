//! Neap's widget layout and text editing.

pub mod editing;
pub mod widgets;
