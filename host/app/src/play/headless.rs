//! Playing with no window.

use std::time::Instant;

use super::graphics::Target;
use super::pacer::FRAMES_PER_SECOND;
use super::session::Session;
use crate::Error;

pub(super) fn play(mut session: Session, render: bool) -> Result<u8, Error> {
    while !session.is_over() {
        session.frame(if render { Target::OffScreen } else { Target::Nowhere }, FRAMES_PER_SECOND);
        if !session.is_over() {
            std::thread::sleep(session.next_frame_due().saturating_duration_since(Instant::now()));
        }
    }
    session.finish()
}
