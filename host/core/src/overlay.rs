//! What the user interface draws: a list that lasts from frame to frame, above all else in screen space.

use glam::DVec2;

use crate::draw::Figure;
use crate::visual::Rect;

/// One figure of the overlay.
#[derive(Debug, Clone, PartialEq)]
pub struct Mark {
    /// What is drawn.
    pub figure: Figure,
    /// Where the figure's origin is, in screen space.
    pub origin: DVec2,
    /// Screen units for each of the figure's.
    pub scale: DVec2,
    /// From 0 to 1.
    pub alpha: f32,
    /// Nothing is drawn outside this. Each change from one mark to the next takes a draw call.
    pub clip: Option<Rect>,
}

/// The marks, bottom to top.
#[derive(Debug, Default)]
pub struct Overlay {
    marks: Vec<Mark>,
    version: u64,
}

impl Overlay {
    /// The marks, bottom to top.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// Goes up whenever the marks may have changed.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// The marks, to be changed.
    pub fn edit(&mut self) -> &mut Vec<Mark> {
        self.version += 1;
        &mut self.marks
    }

    /// Drops the marks, and gives the list for the new ones.
    pub fn rewrite(&mut self) -> &mut Vec<Mark> {
        self.marks.clear();
        self.edit()
    }
}
