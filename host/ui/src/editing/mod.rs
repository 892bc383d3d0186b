//! What a text field needs to know of Unicode and of where its characters are drawn. Places are byte offsets.

pub mod caret;
pub mod units;
