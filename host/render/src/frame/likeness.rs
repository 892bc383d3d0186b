//! Telling that a frame would come out the same as an earlier one.

use glam::UVec2;
use neap_core::color::Color;

use super::{Batch, Frame};
use crate::lens::Lens;

/// A larger frame is never taken for the same, since copying it would slow down a busy game.
const MOST_BYTES: usize = 1 << 20;

/// A copy of all that decides a frame's pixels, but for the atlas.
pub struct Likeness {
    size: UVec2,
    background: Color,
    lenses: Vec<Lens>,
    batches: Vec<Batch>,
    tables: [Vec<u8>; 3],
}

fn tables(frame: &Frame) -> [&[u8]; 3] {
    use bytemuck::cast_slice;
    [cast_slice(frame.stances.rows()), cast_slice(frame.looks.rows()), cast_slice(frame.quads.rows())]
}

impl Likeness {
    pub fn of(frame: &Frame) -> Option<Self> {
        (tables(frame).iter().map(|table| table.len()).sum::<usize>() <= MOST_BYTES).then(|| Self {
            size: frame.size,
            background: frame.background,
            lenses: frame.lenses.clone(),
            batches: frame.batches.clone(),
            tables: tables(frame).map(Vec::from),
        })
    }

    pub fn matches(&self, frame: &Frame) -> bool {
        (self.size, self.background, &self.lenses) == (frame.size, frame.background, &frame.lenses)
            && self.batches == frame.batches
            && self.tables == tables(frame)
    }
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;

    use super::*;
    use crate::frame::{Quad, Stance};

    fn frame() -> Frame {
        let mut frame = Frame::default();
        frame.quads.push(Quad { stance: 0, look: 0 });
        frame
    }

    #[test]
    fn matches_only_a_frame_with_the_same_contents() {
        let likeness = Likeness::of(&frame()).unwrap();
        assert!(likeness.matches(&frame()));
        let changes: [fn(&mut Frame); 4] = [
            |frame| frame.size.x += 1,
            |frame| frame.background.0[0] = 1.0,
            |frame| frame.quads.set(0, Quad { stance: 0, look: 1 }),
            |frame| _ = frame.stances.push(Stance::zeroed()),
        ];
        for change in changes {
            let mut changed = frame();
            change(&mut changed);
            assert!(!likeness.matches(&changed));
        }
    }
}
