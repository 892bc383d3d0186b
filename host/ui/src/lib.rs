//! Neap's widget layout and text editing.
