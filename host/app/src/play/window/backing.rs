//! Keeping a window's picture on X11 while the game draws none, as at a breakpoint.

use winit::event_loop::ActiveEventLoop;
use winit::platform::x11::ActiveEventLoopExtX11;
use winit::window::Window;
use x11rb::protocol::xproto::{BackingStore, ChangeWindowAttributesAux, ConnectionExt};

/// Has the server restore what other windows uncover. Every other system does that anyway, and so does X11 with a
/// compositor. A refusal leaves things as they were, so it is not an error.
pub(super) fn keep_picture(event_loop: &ActiveEventLoop, window: &Window) -> Option<()> {
    let id = u32::try_from(u64::from(window.id())).ok().filter(|_| event_loop.is_x11())?;
    let (server, _) = x11rb::connect(None).ok()?;
    let kept = ChangeWindowAttributesAux::new().backing_store(BackingStore::WHEN_MAPPED);
    server.change_window_attributes(id, &kept).ok()?.check().ok()
}
