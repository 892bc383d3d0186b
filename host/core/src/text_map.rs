//! Where the characters of a text are drawn, for carets and selections. Lengths are in ems, from the top left of the
//! text's box, and places in the text are byte offsets.

use std::ops::Range;

/// One grapheme.
#[derive(Debug, Clone, PartialEq)]
pub struct Cell {
    /// Its part of the text.
    pub bytes: Range<usize>,
    /// Its left edge.
    pub left: f32,
    /// Its right edge.
    pub right: f32,
    /// Whether it starts at its right edge.
    pub is_rtl: bool,
}

/// One line, after wrapping.
#[derive(Debug, Clone, PartialEq)]
pub struct Line {
    /// Its part of the text, without a line end.
    pub bytes: Range<usize>,
    /// From left to right.
    pub cells: Vec<Cell>,
    /// Where it begins on the left, even if it has no cells.
    pub left: f32,
    /// Whether its paragraph runs right to left.
    pub is_rtl: bool,
}

/// The lines of a text.
#[derive(Debug, Clone, PartialEq)]
pub struct TextMap {
    /// From the top. There is at least one.
    pub lines: Vec<Line>,
    /// Of every line.
    pub line_height: f32,
}
