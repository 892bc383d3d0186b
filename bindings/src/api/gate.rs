//! The frame's input, offered to `std-lua/ui/router.lua` before the game sees it.

use std::borrow::Cow;

use glam::DVec2;
use neap_core::input::{Offer, SourceId};

use crate::Host;
use crate::declare::Reply;

fn coordinates(point: Option<DVec2>) -> [Option<f64>; 2] {
    [point.map(|point| point.x), point.map(|point| point.y)]
}

natives!(
    /// The name of the control with this number.
    fn control_name(host: &mut Host, control: u32) -> Reply<String> {
        Ok(host.world.input.name(SourceId(control)).to_owned())
    }

    /// The text that is on offer.
    fn text(host: &mut Host) -> Reply<String> {
        Ok(host.world.input.offered_text().to_owned())
    }
);

fast_natives!(
    /// Makes each frame's events wait for `next_offer`, from now on.
    fn watch(host: &mut Host) -> Reply {
        host.world.input.watch_gate();
        Ok(())
    }

    /// The next offer's kind, from 1 in the order of `Offer`, or 0 for none; its control or finger; and its x and y.
    fn next_offer(host: &mut Host) -> Reply<(u32, usize, [Option<f64>; 2])> {
        let world = &mut host.world;
        let (kind, subject, point) = match world.input.next_offer(&world.screen, &world.window) {
            None => (0, 0, None),
            Some(Offer::Press(control)) => (1, control.0 as usize, None),
            Some(Offer::Release(control)) => (2, control.0 as usize, None),
            Some(Offer::Tilt(control)) => (3, control.0 as usize, None),
            Some(Offer::Pointer(point)) => (4, 0, point),
            Some(Offer::Wheel(notches)) => (5, 0, Some(notches)),
            Some(Offer::Text) => (6, 0, None),
            Some(Offer::Landed(finger, point)) => (7, finger, Some(point)),
            Some(Offer::Slid(finger, point)) => (8, finger, Some(point)),
            Some(Offer::Lifted(finger)) => (9, finger, None),
            Some(Offer::Cancelled(finger)) => (10, finger, None),
            Some(Offer::Lost) => (11, 0, None),
        };
        Ok((kind, subject, coordinates(point)))
    }

    /// Hides what is on offer from the game, or lets the game have it.
    fn answer(host: &mut Host, is_taken: bool) -> Reply {
        let world = &mut host.world;
        world.input.answer_offer(is_taken, &world.screen, &world.window);
        Ok(())
    }

    /// Takes all that is held from the game.
    fn seize(host: &mut Host) -> Reply {
        host.world.input.seize_held();
        Ok(())
    }

    /// Whether anybody holds a control, taken or not.
    fn is_held(host: &mut Host, control: u32) -> Reply<bool> {
        Ok(host.world.input.is_held(SourceId(control)))
    }

    /// The length of the action's longest chord that a press of the control completes, or 0. Nil if it is not bound.
    fn chord_length(host: &mut Host, action: Cow<'_, str>, control: u32) -> Reply<Option<usize>> {
        Ok(host.world.input.chord_length(&action, SourceId(control)))
    }

    /// Where the pointer is, unless it is captured or has not been seen.
    fn pointer(host: &mut Host) -> Reply<[Option<f64>; 2]> {
        let world = &host.world;
        Ok(coordinates(world.input.free_pointer(&world.screen, &world.window)))
    }
);
