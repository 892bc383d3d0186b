//! The host's share of a frame, which `std-lua/core/frame.lua` drives.

use neap_core::input::Event;

use crate::Host;
use crate::declare::Reply;

natives!(
    /// Ends the game after this frame. The first status given stands.
    fn quit(host: &mut Host, status: u8) -> Reply {
        host.world.exit_code.get_or_insert(status);
        Ok(())
    }
);

fast_natives!(
    /// Lets the outside world in. Returns whether the focus changed, and whether the player asked to quit.
    fn begin(host: &mut Host) -> Reply<[bool; 2]> {
        let world = &mut host.world;
        let focused = world.window.focused;
        host.pulse.beat();
        world.begin_frame(&host.inbox);
        world.follow_mounts();
        let is_asked = host.inbox.events.drain(..).any(|event| event == Event::QuitRequested);
        Ok([world.window.focused != focused, is_asked])
    }

    /// Whether the frame's input has left events to emit.
    fn has_input_notices(host: &mut Host) -> Reply<bool> {
        Ok(!host.world.input.notices().is_empty())
    }

    /// Whether the window has the keyboard, and its size in logical pixels.
    fn window(host: &mut Host) -> Reply<(bool, glam::DVec2)> {
        let world = &host.world;
        Ok((world.window.focused, (world.screen.window().as_dvec2() / world.window.dpi_scale).round()))
    }

    /// Begins a fixed step.
    fn begin_fixed_step(host: &mut Host) -> Reply {
        host.world.input.begin_fixed_step();
        host.world.scene.begin_fixed_step();
        Ok(())
    }

    /// Ends a fixed step.
    fn end_fixed_step(host: &mut Host) -> Reply {
        host.world.scene.end_fixed_step();
        host.world.input.end_fixed_steps();
        Ok(())
    }

    /// Mixes the frame's sound, and tidies up.
    fn finish(host: &mut Host) -> Reply {
        host.mixer.follow(&mut host.world);
        host.mixer.advance(host.world.clock.unscaled_dt());
        host.world.end_frame();
        Ok(())
    }

    /// Forgets the last frame's drawings.
    fn begin_drawing(host: &mut Host) -> Reply {
        host.world.drawings.clear();
        host.world.lines.clear();
        host.world.scene.rest_freed_slots();
        Ok(())
    }

    /// Starts the watchdog's clock afresh.
    fn beat(host: &mut Host) -> Reply {
        host.pulse.beat();
        Ok(())
    }
);
