//! The keyboard on an X server with no window manager, as in a kiosk or a test. Nobody there gives a new window the
//! focus, and winit passes no keys on to a window without it.

use winit::event_loop::ActiveEventLoop;
use winit::platform::x11::ActiveEventLoopExtX11;
use winit::window::Window;
use x11rb::protocol::xproto::{ConnectionExt, InputFocus};

/// Gives `window` the focus if no window has it. A refusal leaves things as they were, so it is not an error.
pub(super) fn take_if_unclaimed(event_loop: &ActiveEventLoop, window: &Window) -> Option<()> {
    // On X11, winit's id of a window is the server's.
    let id = u32::try_from(u64::from(window.id())).ok().filter(|_| event_loop.is_x11())?;
    let (server, _) = x11rb::connect(None).ok()?;
    if server.get_input_focus().ok()?.reply().ok()?.focus == u32::from(InputFocus::POINTER_ROOT) {
        server.set_input_focus(InputFocus::POINTER_ROOT, id, x11rb::CURRENT_TIME).ok()?.check().ok()?;
    }
    Some(())
}
