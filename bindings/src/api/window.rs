//! What scripts know about the window, and what they ask of it.

use crate::Host;
use crate::declare::Reply;

natives!(
    /// The title that the game wants.
    fn title(host: &mut Host) -> Reply<String> {
        Ok(host.world.window.title.clone())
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

    /// Physical pixels per logical pixel.
    fn dpi_scale(host: &mut Host) -> Reply<f64> {
        Ok(host.world.window.dpi_scale)
    }
);
