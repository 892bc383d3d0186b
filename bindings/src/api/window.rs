//! What scripts know about the window, and what they ask of it.

use crate::Host;
use crate::declare::Reply;

natives!(
    /// The title that the game wants.
    fn title(host: &mut Host) -> Reply<String> {
        Ok(host.world.window.title.clone())
    }

    /// The shape that the game wants the cursor to have.
    fn cursor(host: &mut Host) -> Reply<&'static str> {
        Ok(host.world.window.cursor)
    }

    /// Asks for another shape.
    fn set_cursor(host: &mut Host, wanted: String) -> Reply {
        let Some(shape) = neap_core::window::CURSORS.into_iter().find(|&shape| shape == wanted) else {
            refuse!("there is no cursor '{wanted}'")
        };
        host.world.window.cursor = shape;
        Ok(())
    }

    /// Asks for another title. Gives what is wrong with it, if anything.
    fn set_title(host: &mut Host, wanted: mlua::LuaString) -> Reply<Option<String>> {
        let Ok(wanted) = wanted.to_str() else { return Ok(Some("is not valid UTF-8".into())) };
        if let Some(problem) = neap_core::window::why_not_a_title(&wanted) {
            return Ok(Some(problem));
        }
        host.world.window.title = wanted.to_owned();
        Ok(None)
    }
);

fast_natives!(
    /// Whether the game wants to fill the display.
    fn fullscreen(host: &mut Host) -> Reply<bool> {
        Ok(host.world.window.fullscreen)
    }

    /// Asks to fill the display, or not to.
    fn set_fullscreen(host: &mut Host, wanted: bool) -> Reply {
        host.world.window.fullscreen = wanted;
        Ok(())
    }

    /// Whether the game wants to hold the mouse.
    fn mouse_captured(host: &mut Host) -> Reply<bool> {
        Ok(host.world.window.mouse_captured)
    }

    /// Asks to hold the mouse, or to let it go.
    fn set_mouse_captured(host: &mut Host, wanted: bool) -> Reply {
        host.world.window.mouse_captured = wanted;
        Ok(())
    }

    /// Whether the game or a text field wants the system's input method.
    fn ime(host: &mut Host) -> Reply<bool> {
        Ok(host.world.window.wants_ime())
    }

    /// Turns the input method on or off.
    fn set_ime(host: &mut Host, wanted: bool) -> Reply {
        host.world.window.ime = wanted;
        Ok(())
    }

    /// Physical pixels per logical pixel.
    fn dpi_scale(host: &mut Host) -> Reply<f64> {
        Ok(host.world.window.dpi_scale)
    }
);
