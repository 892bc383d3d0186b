//! Telling that a frame would come out the same as an earlier one.

use glam::UVec2;

use super::{Batch, Frame, Pass, Shading};
use crate::lens::Lens;

/// A larger frame is never taken for the same, since copying it would slow down a busy game.
const MOST_BYTES: usize = 1 << 20;

/// A copy of all that decides a frame's pixels, but for the atlas.
pub struct Likeness {
    size: UVec2,
    lenses: Vec<Lens>,
    batches: Vec<Batch>,
    shadings: Vec<Shading>,
    passes: Vec<Pass>,
    /// Absent if no shader heeds the time.
    seconds: Option<f32>,
    tables: [Vec<u8>; 3],
}

fn tables(frame: &Frame) -> [&[u8]; 3] {
    use bytemuck::cast_slice;
    [cast_slice(frame.stances.rows()), cast_slice(frame.looks.rows()), cast_slice(frame.quads.rows())]
}

impl Likeness {
    pub fn of(frame: &Frame) -> Option<Self> {
        let is_small = tables(frame).iter().map(|table| table.len()).sum::<usize>() <= MOST_BYTES;
        // One render target may show what another had in the frame before.
        let shows_past = frame.targets().zip(frame.targets().skip(1)).any(|(earlier, later)| earlier != later);
        let shows_space =
            frame.passes.iter().any(|pass| pass.effect.as_ref().is_some_and(|effect| effect.view.is_some()));
        (is_small && !shows_past && !shows_space).then(|| Self {
            size: frame.size,
            lenses: frame.lenses.clone(),
            batches: frame.batches.clone(),
            shadings: frame.shadings.clone(),
            passes: frame.passes.clone(),
            seconds: frame.all_shadings().any(|shading| shading.shader.0.may_use_time).then_some(frame.seconds),
            tables: tables(frame).map(Vec::from),
        })
    }

    pub fn matches(&self, frame: &Frame) -> bool {
        (self.size, &self.lenses, &self.passes) == (frame.size, &frame.lenses, &frame.passes)
            && (&self.batches, &self.shadings) == (&frame.batches, &frame.shadings)
            && self.seconds.is_none_or(|seconds| seconds == frame.seconds)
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
            |frame| frame.passes[0].clear = None,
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
