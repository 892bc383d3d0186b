//! Pads and joysticks, through gilrs.

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{Axis, Button, EventType, Gamepad, GamepadId, Gilrs, GilrsBuilder, MappingSource};
use glam::DVec2;
use neap_core::input::{DeviceId, DeviceKind, Event, JOYSTICK_AXES, JOYSTICK_BUTTONS};

const BUTTONS: [(Button, &str); 17] = [
    (Button::South, "pad:south"),
    (Button::East, "pad:east"),
    (Button::West, "pad:west"),
    (Button::North, "pad:north"),
    (Button::Select, "pad:select"),
    (Button::Start, "pad:start"),
    (Button::Mode, "pad:home"),
    (Button::LeftTrigger, "pad:left_bumper"),
    (Button::RightTrigger, "pad:right_bumper"),
    (Button::LeftTrigger2, "pad:left_trigger"),
    (Button::RightTrigger2, "pad:right_trigger"),
    (Button::LeftThumb, "pad:left_stick_press"),
    (Button::RightThumb, "pad:right_stick_press"),
    (Button::DPadLeft, "pad:dpad_left"),
    (Button::DPadRight, "pad:dpad_right"),
    (Button::DPadUp, "pad:dpad_up"),
    (Button::DPadDown, "pad:dpad_down"),
];

/// With the sign that makes y grow downward.
const AXES: [(Axis, &str, f32); 6] = [
    (Axis::LeftStickX, "pad:left_stick_x", 1.0),
    (Axis::LeftStickY, "pad:left_stick_y", -1.0),
    (Axis::RightStickX, "pad:right_stick_x", 1.0),
    (Axis::RightStickY, "pad:right_stick_y", -1.0),
    (Axis::DPadX, "pad:dpad_x", 1.0),
    (Axis::DPadY, "pad:dpad_y", -1.0),
];

pub(super) struct Pads {
    gilrs: Gilrs,
    /// gilrs has no event for the pads that were there before it.
    found: Vec<Event>,
    /// The speeds of the motors that turn. An effect repeats until it is dropped.
    shaking: Vec<(GamepadId, [f64; 2], Option<Effect>)>,
}

impl Pads {
    pub fn open() -> Result<Self, String> {
        // Its own dead zone would be added to the bindings'.
        let gilrs = GilrsBuilder::new().with_default_filters(false).build().map_err(|error| error.to_string())?;
        let found = gilrs.gamepads().map(|(_, pad)| connected(&pad)).collect();
        Ok(Self { gilrs, found, shaking: Vec::new() })
    }

    pub fn poll(&mut self, events: &mut Vec<Event>) {
        events.append(&mut self.found);
        while let Some(mut event) = self.gilrs.next_event() {
            let is_pad = is_pad(&self.gilrs.gamepad(event.id));
            if is_pad && let Some(filtered) = Some(event).filter_ev(&axis_dpad_to_button, &mut self.gilrs) {
                // The filter releases only what gilrs knows to be held.
                event = filtered;
                self.gilrs.update(&event);
            }
            let (pad, device) = (self.gilrs.gamepad(event.id), device_id(event.id));
            let (change, code) = match event.event {
                EventType::ButtonChanged(button, value, code) => (Change::Button(button, value), code),
                EventType::AxisChanged(axis, value, code) => (Change::Axis(axis, value), code),
                EventType::Connected => {
                    events.push(connected(&pad));
                    continue;
                }
                EventType::Disconnected => {
                    events.push(Event::Disconnected(device));
                    continue;
                }
                _ => continue,
            };
            // Only an axis has a dead zone.
            let named = if is_pad {
                change.on_pad()
            } else {
                change.on_joystick(code.into_u32(), pad.deadzone(code).is_some())
            };
            let values = named.and_then(|(name, value)| Event::values(device, &name, DVec2::X * f64::from(value)).ok());
            events.extend(values.into_iter().flatten());
        }
    }

    pub fn rumble(&mut self, wish: impl Fn(DeviceId) -> [f64; 2]) {
        self.shaking.retain(|(id, speeds, _)| wish(device_id(*id)) == *speeds);
        let is_new = |id| wish(device_id(id)) != [0.0; 2] && self.shaking.iter().all(|shaking| shaking.0 != id);
        let new: Vec<GamepadId> = self.gilrs.gamepads().map(|(id, _)| id).filter(|&id| is_new(id)).collect();
        for id in new {
            let speeds = wish(device_id(id));
            let [strong, weak] = speeds.map(|speed| (speed * f64::from(u16::MAX)) as u16);
            let mut effect = EffectBuilder::new();
            for kind in [BaseEffectType::Strong { magnitude: strong }, BaseEffectType::Weak { magnitude: weak }] {
                effect.add_effect(BaseEffect { kind, ..BaseEffect::default() });
            }
            // A pad with no motors refuses, and is not asked again until the wish changes.
            let effect = effect.gamepads(&[id]).finish(&mut self.gilrs).ok().filter(|effect| effect.play().is_ok());
            self.shaking.push((id, speeds, effect));
        }
    }
}

fn device_id(id: GamepadId) -> DeviceId {
    DeviceId(usize::from(id) as u32 + 1)
}

/// Whether its controls have known places: from the database of mappings, or by a driver that names them.
fn is_pad(pad: &Gamepad) -> bool {
    pad.mapping_source() == MappingSource::SdlMappings || pad.button_code(Button::South).is_some()
}

fn connected(pad: &Gamepad) -> Event {
    let kind = if is_pad(pad) { DeviceKind::Pad } else { DeviceKind::Joystick };
    Event::Connected { device: device_id(pad.id()), kind, name: pad.name().to_owned() }
}

/// What gilrs made of an event. It applies a pad's names and ranges to a joystick too.
#[derive(Clone, Copy)]
enum Change {
    /// From 0 to 1.
    Button(Button, f32),
    /// From -1 to 1, with a stick's y growing upward.
    Axis(Axis, f32),
}

impl Change {
    fn on_pad(self) -> Option<(String, f32)> {
        let (name, value) = match self {
            Change::Button(button, value) => (BUTTONS.iter().find(|known| known.0 == button)?.1, value),
            // Linux drivers report triggers as these.
            Change::Axis(Axis::LeftZ, value) => ("pad:left_trigger", value.midpoint(1.0)),
            Change::Axis(Axis::RightZ, value) => ("pad:right_trigger", value.midpoint(1.0)),
            Change::Axis(axis, value) => AXES.iter().find(|known| known.0 == axis).map(|it| (it.1, value * it.2))?,
        };
        Some((name.to_owned(), value))
    }

    /// Numbers come from the system's code for a control, so they are the same in every run.
    fn on_joystick(self, code: u32, is_axis: bool) -> Option<(String, f32)> {
        let value = match self {
            Change::Button(_, value) if is_axis => value * 2.0 - 1.0,
            Change::Axis(Axis::LeftStickY | Axis::RightStickY | Axis::DPadY, value) if is_axis => -value,
            Change::Button(_, value) | Change::Axis(_, value) => value,
        };
        // The upper half is the sort of control.
        let code = code & 0xffff;
        let index = match code {
            _ if !cfg!(target_os = "linux") => code % if is_axis { JOYSTICK_AXES } else { JOYSTICK_BUTTONS },
            _ if is_axis => code,
            // Linux's BTN_JOYSTICK, BTN_TRIGGER_HAPPY, which continues it, BTN_GAMEPAD and BTN_MISC.
            0x120..0x130 => code - 0x120,
            0x2c0..0x300 => code - 0x2c0 + 16,
            0x130..0x150 => code - 0x130 + 80,
            0x100..0x110 => code - 0x100 + 112,
            _ => return None,
        };
        Some((format!("joystick:{}_{}", if is_axis { "axis" } else { "button" }, index + 1), value))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use neap_core::input::Control;

    use super::*;

    fn moved((name, value): (String, f32)) -> Vec<(&'static str, f64)> {
        let events = Event::values(DeviceId(1), &name, DVec2::X * f64::from(value)).unwrap();
        let pushed = |event| match event {
            Event::Value { control, value, .. } if value > 0.0 => Some((control.name(), value)),
            _ => None,
        };
        events.into_iter().filter_map(pushed).collect()
    }

    #[test]
    fn every_control_of_a_pad_can_be_reached() {
        let buttons = BUTTONS.map(|(button, _)| Change::Button(button, 1.0));
        let axes = AXES.iter().flat_map(|&(axis, ..)| [-1.0, 1.0].map(|value| Change::Axis(axis, value)));
        let changes = buttons.into_iter().chain(axes);
        let reached: BTreeSet<_> = changes.flat_map(|change| moved(change.on_pad().unwrap())).map(|it| it.0).collect();
        assert_eq!(reached, Control::all().filter(|it| it.kind() == DeviceKind::Pad).map(Control::name).collect());
    }

    #[test]
    fn a_pads_names_and_directions_become_the_engines() {
        let on_pad = |change: Change| moved(change.on_pad().unwrap());
        assert_eq!(on_pad(Change::Button(Button::LeftTrigger, 1.0)), [("pad:left_bumper", 1.0)]);
        assert_eq!(on_pad(Change::Button(Button::LeftTrigger2, 0.25)), [("pad:left_trigger", 0.25)]);
        assert_eq!(on_pad(Change::Axis(Axis::LeftStickY, 0.5)), [("pad:left_stick_up", 0.5)]);
        assert_eq!(on_pad(Change::Axis(Axis::RightZ, -1.0)), []);
        assert_eq!(Change::Button(Button::Unknown, 1.0).on_pad(), None);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_joysticks_codes_become_numbers_with_raw_values() {
        let button = |code: u32| Change::Button(Button::Unknown, 1.0).on_joystick(0x1_0000 | code, false).map(moved);
        assert_eq!(button(0x120), Some(vec![("joystick:button_1", 1.0)]));
        assert_eq!(button(0x2c0), Some(vec![("joystick:button_17", 1.0)]));
        assert_eq!(button(0x10f), Some(vec![("joystick:button_128", 1.0)]));
        assert_eq!(button(0x1e), None);
        let axis = |change: Change, code: u32| moved(change.on_joystick(0x3_0000 | code, true).unwrap());
        assert_eq!(axis(Change::Axis(Axis::LeftStickY, 0.5), 1), [("joystick:axis_2_negative", 0.5)]);
        assert_eq!(axis(Change::Button(Button::RightTrigger, 0.25), 0x12), [("joystick:axis_19_negative", 0.5)]);
    }
}
