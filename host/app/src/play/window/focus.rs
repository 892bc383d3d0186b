//! The keyboard's focus on X11, where winit does not see to it.

use winit::event_loop::ActiveEventLoop;
use winit::platform::x11::ActiveEventLoopExtX11;
use winit::window::Window;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, GrabMode, GrabStatus, InputFocus};

/// Gives `window` the focus if no window has it, as with no window manager, in a kiosk or a test. winit passes no keys
/// on without it. A refusal leaves things as they were, so it is not an error.
pub(super) fn take_if_unclaimed(event_loop: &ActiveEventLoop, window: &Window) -> Option<()> {
    // On X11, winit's id of a window is the server's.
    let id = u32::try_from(u64::from(window.id())).ok().filter(|_| event_loop.is_x11())?;
    let (server, _) = x11rb::connect(None).ok()?;
    if server.get_input_focus().ok()?.reply().ok()?.focus == u32::from(InputFocus::POINTER_ROOT) {
        server.set_input_focus(InputFocus::POINTER_ROOT, id, x11rb::CURRENT_TIME).ok()?.check().ok()?;
    }
    Some(())
}

/// Has an X11 `window` lose the focus and get it back, if it has it and there is an input method. None if it did not.
///
/// winit makes a new input context when the input method is turned on, but focuses it only when the window gains the
/// focus. Until then, IBus shows its candidates wherever they last were. Window managers ignore a grab like this one.
pub(super) fn renew_for_input_method(window: &Window) -> Option<()> {
    std::env::var("XMODIFIERS").ok().filter(|modifiers| modifiers.contains("@im=") && modifiers != "@im=none")?;
    let (server, screen) = x11rb::connect(None).ok()?;
    let root = server.setup().roots.get(screen)?.root;
    if u64::from(server.get_input_focus().ok()?.reply().ok()?.focus) != u64::from(window.id()) {
        return None;
    }
    let grab = server.grab_keyboard(false, root, x11rb::CURRENT_TIME, GrabMode::ASYNC, GrabMode::ASYNC).ok()?;
    server.ungrab_keyboard(x11rb::CURRENT_TIME).ok()?.check().ok()?;
    (grab.reply().ok()?.status == GrabStatus::SUCCESS).then_some(())
}
