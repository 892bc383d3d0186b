//! The names of everything that can be pressed or pushed.
//!
//! Every control has one value that is never negative, so a stick is four controls. [`super::composite`] names such sets.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{DeviceKind, InputError, composite};
use crate::suggest;

/// How many buttons of a joystick have names.
pub const JOYSTICK_BUTTONS: u32 = 128;
/// How many of its axes have.
pub const JOYSTICK_AXES: u32 = 32;

/// Keys are named after what a US keyboard has in that position.
const KEYS: &str = "
    a b c d e f g h i j k l m n o p q r s t u v w x y z
    0 1 2 3 4 5 6 7 8 9
    f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12
    f13 f14 f15 f16 f17 f18 f19 f20 f21 f22 f23 f24
    left right up down space enter escape tab backspace
    insert delete home end page_up page_down
    left_shift right_shift left_ctrl right_ctrl left_alt right_alt left_super right_super
    caps_lock num_lock scroll_lock print_screen pause menu
    backquote minus equal left_bracket right_bracket backslash semicolon quote
    comma period slash intl_backslash intl_ro intl_yen
    numpad_0 numpad_1 numpad_2 numpad_3 numpad_4 numpad_5 numpad_6 numpad_7 numpad_8 numpad_9
    numpad_add numpad_subtract numpad_multiply numpad_divide numpad_decimal numpad_enter
    numpad_equal numpad_comma";

const PAD_BUTTONS: &str = "
    south east west north select start home left_bumper right_bumper left_stick_press right_stick_press
    dpad_left dpad_right dpad_up dpad_down";

const PAD_ANALOG: &str = "
    left_trigger right_trigger left_stick_left left_stick_right left_stick_up left_stick_down
    right_stick_left right_stick_right right_stick_up right_stick_down";

const GESTURES: &str = "contact tap double_tap long_press swipe_left swipe_right swipe_up swipe_down";
const FINGER_MOTION: &str = "drag_left drag_right drag_up drag_down pinch_in pinch_out rotate_left rotate_right";
const SENSOR_AXES: &str = "x_negative x_positive y_negative y_positive z_negative z_positive";

/// How a control's value behaves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Nature {
    /// 0 or 1.
    Button,
    /// From 0 to 1, and never quite at rest, so it needs a dead zone.
    Analog,
    /// A speed, with no upper end.
    Rate,
    /// Amounts that add up over a frame. Each is a press and a release that the player means as one.
    Notch,
    /// The same, but nobody thinks of it as a press.
    Travel,
}

impl Nature {
    pub fn adds_up(self) -> bool {
        matches!(self, Nature::Notch | Nature::Travel)
    }
}

struct Table {
    controls: Vec<(String, DeviceKind, Nature)>,
    by_name: FxHashMap<String, Control>,
}

/// Only names are ever stored, so the order is free.
static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let buttons: String = (1..=JOYSTICK_BUTTONS).map(|number| format!("button_{number} ")).collect();
    let axes: String = (1..=JOYSTICK_AXES).map(|n| format!("axis_{n}_negative axis_{n}_positive ")).collect();
    let groups = [
        ("key", DeviceKind::Keyboard, Nature::Button, KEYS),
        ("mouse", DeviceKind::Mouse, Nature::Button, "left right middle back forward"),
        ("mouse", DeviceKind::Mouse, Nature::Notch, "wheel_left wheel_right wheel_up wheel_down"),
        ("mouse", DeviceKind::Mouse, Nature::Travel, "motion_left motion_right motion_up motion_down"),
        ("pad", DeviceKind::Pad, Nature::Button, PAD_BUTTONS),
        ("pad", DeviceKind::Pad, Nature::Analog, PAD_ANALOG),
        ("touch", DeviceKind::Touch, Nature::Button, GESTURES),
        ("touch", DeviceKind::Touch, Nature::Travel, FINGER_MOTION),
        ("joystick", DeviceKind::Joystick, Nature::Button, &buttons),
        ("joystick", DeviceKind::Joystick, Nature::Analog, &axes),
        ("accelerometer", DeviceKind::Sensor, Nature::Analog, SENSOR_AXES),
        ("gyroscope", DeviceKind::Sensor, Nature::Rate, SENSOR_AXES),
    ];
    let mut controls = Vec::new();
    for (prefix, kind, nature, names) in groups {
        controls.extend(names.split_whitespace().map(|name| (format!("{prefix}:{name}"), kind, nature)));
    }
    Table { by_name: controls.iter().map(|entry| entry.0.clone()).zip((0..).map(Control)).collect(), controls }
});

/// Names that people bring from elsewhere and that are spelt nothing like ours. They are hints, not aliases.
const KNOWN_ELSEWHERE: &[(&str, &str)] = &[
    ("key:return", "key:enter"),
    ("key:shift", "key:left_shift"),
    ("key:lshift", "key:left_shift"),
    ("key:rshift", "key:right_shift"),
    ("key:ctrl", "key:left_ctrl"),
    ("key:lctrl", "key:left_ctrl"),
    ("key:rctrl", "key:right_ctrl"),
    ("key:alt", "key:left_alt"),
    ("key:lalt", "key:left_alt"),
    ("key:ralt", "key:right_alt"),
    ("pad:a", "pad:south"),
    ("pad:b", "pad:east"),
    ("pad:x", "pad:west"),
    ("pad:y", "pad:north"),
];

/// One key, button, stick direction or gesture. It is parsed from, and serialised as, a name like `key:space`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Control(u16);

impl Control {
    /// Every control there is.
    pub fn all() -> impl ExactSizeIterator<Item = Control> {
        (0..TABLE.controls.len() as u16).map(Control)
    }

    /// The name, with its device: `key:space`.
    pub fn name(self) -> &'static str {
        &TABLE.controls[self.index()].0
    }

    /// What it is a part of.
    pub fn kind(self) -> DeviceKind {
        TABLE.controls[self.index()].1
    }

    pub(super) fn nature(self) -> Nature {
        TABLE.controls[self.index()].2
    }

    /// Whether pressing it is something that a player does on purpose.
    pub(super) fn is_deliberate(self) -> bool {
        self.nature() != Nature::Travel && self.kind() != DeviceKind::Sensor
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.0)
    }

    pub(super) fn at(index: usize) -> Option<Control> {
        (index < TABLE.controls.len()).then_some(Control(index as u16))
    }

    /// For the names that the engine itself spells.
    pub(super) fn named(name: &str) -> Control {
        TABLE.by_name[name]
    }

    /// The control or composite that `name` most likely stands for, with or without its device.
    pub(super) fn nearest(name: &str) -> Option<&'static str> {
        let all = || Self::all().map(Control::name).chain(composite::all().iter().map(|set| set.name.as_str()));
        let name = name.to_lowercase();
        let (device, part) = name.split_once(':').unwrap_or(("key", &name));
        let device = suggest::nearest(device, all().filter_map(|full| full.split(':').next())).unwrap_or(device);
        let on_device = |full: &'static str| full.strip_prefix(device)?.strip_prefix(':');
        if let Some(&(_, ours)) = KNOWN_ELSEWHERE.iter().find(|(theirs, _)| on_device(theirs) == Some(part)) {
            return Some(ours);
        }
        match suggest::nearest(part, all().filter_map(on_device)) {
            Some(part) => all().find(|&full| on_device(full) == Some(part)),
            None => all().find(|full| full.split_once(':').is_some_and(|(_, other)| other == part)),
        }
    }
}

impl FromStr for Control {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        if let Some(&control) = TABLE.by_name.get(name) {
            return Ok(control);
        }
        if let Some(set) = composite::find(name) {
            return Err(InputError::NotOneControl { name: name.to_owned(), part: set.parts[0].1.name() });
        }
        let hint = match Self::nearest(name) {
            _ if name.contains('+') => "; a chord works only in a binding".to_owned(),
            Some(nearest) => format!("; did you mean '{nearest}'?"),
            None => "; controls look like 'key:space', 'mouse:left', 'pad:south' or 'touch:tap'".to_owned(),
        };
        Err(InputError::UnknownControl { name: name.to_owned(), hint })
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl Serialize for Control {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Control {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_parses_to_its_own_control() {
        for control in Control::all() {
            assert_eq!(control.name().parse(), Ok(control));
        }
        for (theirs, ours) in KNOWN_ELSEWHERE {
            assert!(theirs.parse::<Control>().is_err() && ours.parse::<Control>().is_ok(), "{theirs}");
        }
    }

    #[test]
    fn a_wrong_name_gives_the_nearest() {
        for (wrong, right) in [
            ("key:spcae", "key:space"),
            ("key:A", "key:a"),
            ("key:esc", "key:escape"),
            ("key:return", "key:enter"),
            ("space", "key:space"),
            ("south", "pad:south"),
            ("gamepad:south", "pad:south"),
            ("mose:left", "mouse:left"),
            ("joy:button1", "joystick:button_1"),
            ("pad:leftstick", "pad:left_stick"),
        ] {
            let message = wrong.parse::<Control>().unwrap_err().to_string();
            assert_eq!(message, format!("unknown control '{wrong}'; did you mean '{right}'?"));
        }
        assert!("banana".parse::<Control>().unwrap_err().to_string().contains("controls look like 'key:space'"));
    }
}
