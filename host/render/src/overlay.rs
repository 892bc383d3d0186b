//! Drawing the user interface. Its rows are kept, so a frame in which it has not changed only copies them.

use std::ops::Range;

use glam::{Mat2, UVec2};
use neap_core::draw::Figure;
use neap_core::overlay::Overlay;
use neap_core::scene::Placement;
use neap_core::screen::Screen;
use neap_core::visual::Rect;

use crate::frame::{Frame, Look, Quad, Stance, Table};
use crate::lens::Lens;
use crate::stage::Supplies;

/// Quads that are clipped alike.
struct Run {
    clip: Option<[UVec2; 2]>,
    quads: Range<usize>,
}

#[derive(Default)]
pub struct OverlayRows {
    /// The overlay's version and the screen that the rows were made for.
    made_for: Option<(u64, Screen)>,
    stances: Vec<Stance>,
    looks: Table<Look>,
    /// Their indices are into the two lists above.
    quads: Vec<Quad>,
    runs: Vec<Run>,
}

impl OverlayRows {
    /// Notes that the looks no longer hold.
    pub fn forget(&mut self) {
        self.made_for = None;
    }

    /// Draws `overlay` through the frame's lens of screen space.
    pub fn draw(&mut self, overlay: &Overlay, screen: &Screen, lens: usize, with: &mut Supplies, frame: &mut Frame) {
        if self.made_for.replace((overlay.version(), *screen)) != Some((overlay.version(), *screen)) {
            self.make_rows(overlay, screen, with);
        }
        if self.quads.is_empty() || !with.figures.has_room(frame.quads.len()) {
            return;
        }
        let first_stance = frame.stances.extend(self.stances.iter().copied()).start;
        let first_look = frame.looks.extend(self.looks.rows().iter().copied()).start;
        let moved = |quad: &Quad| Quad { stance: first_stance + quad.stance, look: first_look + quad.look };
        for run in &self.runs {
            frame.draw_clipped(lens, run.clip, self.quads[run.quads.clone()].iter().map(moved));
        }
    }

    fn make_rows(&mut self, overlay: &Overlay, screen: &Screen, Supplies { assets, figures, .. }: &mut Supplies) {
        let lens = Lens::screen(screen);
        let pixels = |clip: Rect| {
            let [start, end] = lens.scissor;
            [clip.origin, clip.origin + clip.size.abs()]
                .map(|corner| screen.to_window(corner).round().as_uvec2().clamp(start, end))
        };
        self.stances.clear();
        self.looks.truncate(0);
        self.quads.clear();
        self.runs.clear();
        for mark in overlay.marks() {
            let axes = Mat2::from_diagonal(mark.scale.as_vec2());
            let looks = match &mark.figure {
                Figure::Text(text) => figures.add_text(text, lens.scale_of(axes), assets, &mut self.looks),
                Figure::Sprite(sprite) => figures.add_sprite(sprite, assets, &mut self.looks),
                Figure::Shape(shape) => figures.add_shape(shape, &mut self.looks),
            };
            let (stance, first, clip) = (self.stances.len() as u32, self.quads.len(), mark.clip.map(pixels));
            self.stances.push(Stance::from(&Placement { origin: mark.origin, axes, alpha: mark.alpha }));
            self.quads.extend(looks.map(|look| Quad { stance, look }));
            match self.runs.last_mut().filter(|run| run.clip == clip) {
                Some(run) => run.quads.end = self.quads.len(),
                None => self.runs.push(Run { clip, quads: first..self.quads.len() }),
            }
        }
    }
}
