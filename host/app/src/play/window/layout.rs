//! What the keyboard's layout has on each key. winit tells that only of a key that is pressed, so X11 is asked too.

use neap_core::input::Event;
use winit::platform::scancode::PhysicalKeyExtScancode;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt;

use super::events;

/// X11's key codes are the kernel's plus this.
const KEY_CODE_OFFSET: u32 = 8;

/// None if there is no X server to ask.
pub(super) fn labels() -> Option<Vec<Event>> {
    let xkb = xkbcommon_dl::xkbcommon_option()?;
    let (server, screen) = x11rb::connect(None).ok()?;
    let (first, last) = (server.setup().min_keycode, server.setup().max_keycode);
    let mapping = server.get_keyboard_mapping(first, last - first + 1).ok()?.reply().ok()?;
    let state = server.query_pointer(server.setup().roots[screen].root).ok()?.reply().ok()?.mask;
    // Bits 13 and 14 say which of the player's layouts is on. A key lists two symbols for each of the first two.
    let column = if u16::from(state) >> 13 & 3 == 1 { 2 } else { 0 };
    let label = |(code, control)| {
        let row =
            (winit::keyboard::PhysicalKey::Code(code).to_scancode()? + KEY_CODE_OFFSET).checked_sub(first.into())?;
        let symbol = *mapping.keysyms.get(row as usize * usize::from(mapping.keysyms_per_keycode) + column)?;
        // SAFETY: it is a pure function of a number, and gives 0 for any that stands for no character.
        let character = char::from_u32(unsafe { (xkb.xkb_keysym_to_utf32)(symbol) })?;
        Some(Event::Label { control, text: character.to_string() })
    };
    Some(events::keys().filter_map(label).collect())
}
