//! winit's keyboard, mouse and touch events as the engine's.

use neap_core::input::{Control, Event, TouchPhase};
use winit::event::{ElementState, Ime, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key, KeyCode, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

/// A touchpad scrolls by pixels; this many logical ones count as a notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 40.0;

macro_rules! keys {
    ($($code:ident $name:literal,)*) => { &[$((KeyCode::$code, concat!("key:", $name)),)*] };
}

const KEYS: &[(KeyCode, &str)] = keys! {
    KeyA "a", KeyB "b", KeyC "c", KeyD "d", KeyE "e", KeyF "f", KeyG "g", KeyH "h", KeyI "i", KeyJ "j", KeyK "k",
    KeyL "l", KeyM "m", KeyN "n", KeyO "o", KeyP "p", KeyQ "q", KeyR "r", KeyS "s", KeyT "t", KeyU "u", KeyV "v",
    KeyW "w", KeyX "x", KeyY "y", KeyZ "z", Digit0 "0", Digit1 "1", Digit2 "2", Digit3 "3", Digit4 "4", Digit5 "5",
    Digit6 "6", Digit7 "7", Digit8 "8", Digit9 "9", F1 "f1", F2 "f2", F3 "f3", F4 "f4", F5 "f5", F6 "f6", F7 "f7",
    F8 "f8", F9 "f9", F10 "f10", F11 "f11", F12 "f12", F13 "f13", F14 "f14", F15 "f15", F16 "f16", F17 "f17",
    F18 "f18", F19 "f19", F20 "f20", F21 "f21", F22 "f22", F23 "f23", F24 "f24", Numpad0 "numpad_0",
    Numpad1 "numpad_1", Numpad2 "numpad_2", Numpad3 "numpad_3", Numpad4 "numpad_4", Numpad5 "numpad_5",
    Numpad6 "numpad_6", Numpad7 "numpad_7", Numpad8 "numpad_8", Numpad9 "numpad_9", ArrowLeft "left",
    ArrowRight "right", ArrowUp "up", ArrowDown "down", Space "space", Enter "enter", Escape "escape", Tab "tab",
    Backspace "backspace", Insert "insert", Delete "delete", Home "home", End "end", PageUp "page_up",
    PageDown "page_down", ShiftLeft "left_shift", ShiftRight "right_shift", ControlLeft "left_ctrl",
    ControlRight "right_ctrl", AltLeft "left_alt", AltRight "right_alt", SuperLeft "left_super",
    SuperRight "right_super", CapsLock "caps_lock", NumLock "num_lock", ScrollLock "scroll_lock",
    PrintScreen "print_screen", Pause "pause", ContextMenu "menu", Backquote "backquote", Minus "minus",
    Equal "equal", BracketLeft "left_bracket", BracketRight "right_bracket", Backslash "backslash",
    Semicolon "semicolon", Quote "quote", Comma "comma", Period "period", Slash "slash",
    IntlBackslash "intl_backslash", IntlRo "intl_ro", IntlYen "intl_yen", NumpadAdd "numpad_add",
    NumpadSubtract "numpad_subtract", NumpadMultiply "numpad_multiply", NumpadDivide "numpad_divide",
    NumpadDecimal "numpad_decimal", NumpadEnter "numpad_enter", NumpadEqual "numpad_equal",
    NumpadComma "numpad_comma",
};

/// Sends on what `event` says about the keyboard, mouse or touch screen, if anything.
pub(super) fn translate(event: &WindowEvent, dpi_scale: f64, mut send: impl FnMut(Event)) {
    match event {
        // Synthetic presses are keys that were held when focus came, such as the Tab of Alt-Tab.
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
            if let (Some(control), false) = (key(event.physical_key), event.repeat) {
                if let (Key::Character(text), ElementState::Pressed) = (event.key_without_modifiers(), event.state) {
                    send(Event::Label { control, text: text.to_string() });
                }
                send(edge(control, event.state));
            }
            if let (Some(text), ElementState::Pressed) = (&event.text, event.state)
                && !text.chars().any(char::is_control)
            {
                send(Event::Text(text.to_string()));
            }
        }
        WindowEvent::Ime(Ime::Commit(text)) => send(Event::Text(text.clone())),
        WindowEvent::Ime(Ime::Preedit(text, part)) => {
            send(Event::Composition { text: text.clone(), caret: part.map_or(text.len(), |(_, end)| end) });
        }
        WindowEvent::Ime(Ime::Disabled) => send(Event::Composition { text: String::new(), caret: 0 }),
        WindowEvent::Touch(touch) => {
            let phase = match touch.phase {
                winit::event::TouchPhase::Ended => TouchPhase::Lifted,
                winit::event::TouchPhase::Cancelled => TouchPhase::Cancelled,
                _ => TouchPhase::At(touch.location.into()),
            };
            send(Event::Touch { finger: touch.id, phase });
        }
        WindowEvent::MouseInput { state, button, .. } => {
            if let Some(control) = mouse_button(*button) {
                send(edge(control, *state));
            }
        }
        WindowEvent::CursorMoved { position, .. } => send(Event::Pointer { x: position.x, y: position.y }),
        WindowEvent::MouseWheel { delta, .. } => {
            let (x, y) = match *delta {
                MouseScrollDelta::LineDelta(x, y) => (f64::from(x), f64::from(y)),
                MouseScrollDelta::PixelDelta(pixels) => {
                    let notch = PIXELS_PER_NOTCH * dpi_scale;
                    (pixels.x / notch, pixels.y / notch)
                }
            };
            // winit's x is the way that the content moves, which is against the wheel. Subtracting makes no -0.
            send(Event::Wheel { x: 0.0 - x, y });
        }
        _ => {}
    }
}

fn edge(control: Control, state: ElementState) -> Event {
    if state.is_pressed() { Event::Press(control) } else { Event::Release(control) }
}

/// Each key that has a name.
#[cfg(target_os = "linux")]
pub(super) fn keys() -> impl Iterator<Item = (KeyCode, Control)> {
    KEYS.iter().filter_map(|&(code, name)| Some((code, name.parse().ok()?)))
}

fn key(key: PhysicalKey) -> Option<Control> {
    KEYS.iter().find(|&&(code, _)| key == code)?.1.parse().ok()
}

fn mouse_button(button: MouseButton) -> Option<Control> {
    let name = match button {
        MouseButton::Left => "mouse:left",
        MouseButton::Right => "mouse:right",
        MouseButton::Middle => "mouse:middle",
        MouseButton::Back => "mouse:back",
        MouseButton::Forward => "mouse:forward",
        MouseButton::Other(_) => return None,
    };
    name.parse().ok()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_named_key_has_one_position() {
        let mapped: BTreeSet<_> = KEYS.iter().map(|&(code, _)| key(code.into()).unwrap().name()).collect();
        let named: BTreeSet<_> = Control::all().map(Control::name).filter(|name| name.starts_with("key:")).collect();
        assert_eq!(mapped, named);
        assert_eq!(mapped.len(), KEYS.len());
    }
}
