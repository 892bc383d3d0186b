//! The names of everything that can be pressed.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::InputError;
use crate::suggest;

macro_rules! names {
    ($($device:literal: $($name:literal)*;)*) => { &[$($(concat!($device, ":", $name),)*)*] };
}

/// Keys are named after what a US keyboard has in that position. Only names are ever stored, so the order is free.
const NAMES: &[&str] = names! {
    "key": "a" "b" "c" "d" "e" "f" "g" "h" "i" "j" "k" "l" "m" "n" "o" "p" "q" "r" "s" "t" "u" "v" "w" "x" "y" "z"
        "0" "1" "2" "3" "4" "5" "6" "7" "8" "9"
        "f1" "f2" "f3" "f4" "f5" "f6" "f7" "f8" "f9" "f10" "f11" "f12"
        "f13" "f14" "f15" "f16" "f17" "f18" "f19" "f20" "f21" "f22" "f23" "f24"
        "left" "right" "up" "down" "space" "enter" "escape" "tab" "backspace"
        "insert" "delete" "home" "end" "page_up" "page_down"
        "left_shift" "right_shift" "left_ctrl" "right_ctrl" "left_alt" "right_alt" "left_super" "right_super"
        "caps_lock" "num_lock" "scroll_lock" "print_screen" "pause" "menu"
        "backquote" "minus" "equal" "left_bracket" "right_bracket" "backslash" "semicolon" "quote"
        "comma" "period" "slash" "intl_backslash" "intl_ro" "intl_yen"
        "numpad_0" "numpad_1" "numpad_2" "numpad_3" "numpad_4" "numpad_5" "numpad_6" "numpad_7" "numpad_8" "numpad_9"
        "numpad_add" "numpad_subtract" "numpad_multiply" "numpad_divide" "numpad_decimal" "numpad_enter"
        "numpad_equal" "numpad_comma";
    "mouse": "left" "right" "middle" "back" "forward" "wheel_up" "wheel_down";
    "pad": "south" "east" "west" "north" "select" "start" "home"
        "left_bumper" "right_bumper" "left_trigger" "right_trigger"
        "dpad_left" "dpad_right" "dpad_up" "dpad_down"
        "left_stick_press" "left_stick_left" "left_stick_right" "left_stick_up" "left_stick_down"
        "right_stick_press" "right_stick_left" "right_stick_right" "right_stick_up" "right_stick_down";
    "touch": "tap" "double_tap" "long_press" "swipe_left" "swipe_right" "swipe_up" "swipe_down";
};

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
    pub(super) const COUNT: usize = NAMES.len();

    /// Every control there is.
    pub fn all() -> impl Iterator<Item = Control> {
        (0..Self::COUNT as u16).map(Control)
    }

    /// The name, with its device: `key:space`.
    pub fn name(self) -> &'static str {
        NAMES[self.index()]
    }

    pub(super) fn index(self) -> usize {
        usize::from(self.0)
    }

    /// Whether its release goes to another program when the window is not focused.
    pub(super) fn needs_focus(self) -> bool {
        !self.name().starts_with("pad:")
    }

    /// The control that `name` most likely stands for, with or without its device.
    pub(super) fn nearest(name: &str) -> Option<&'static str> {
        let name = name.to_lowercase();
        let (device, part) = name.split_once(':').unwrap_or(("key", &name));
        let device = suggest::nearest(device, ["key", "mouse", "pad", "touch"]).unwrap_or(device);
        let on_device = |full: &'static str| full.strip_prefix(device)?.strip_prefix(':');
        if let Some(&(_, ours)) = KNOWN_ELSEWHERE.iter().find(|(theirs, _)| on_device(theirs) == Some(part)) {
            return Some(ours);
        }
        let all = || NAMES.iter().copied();
        match suggest::nearest(part, all().filter_map(on_device)) {
            Some(part) => all().find(|&full| on_device(full) == Some(part)),
            None => all().find(|full| full.split_once(':').is_some_and(|(_, other)| other == part)),
        }
    }
}

impl FromStr for Control {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        Self::all().find(|control| control.name() == name).ok_or_else(|| InputError::UnknownControl {
            name: name.to_owned(),
            hint: match Self::nearest(name) {
                Some(nearest) => format!("; did you mean '{nearest}'?"),
                None => "; controls look like 'key:space', 'mouse:left', 'pad:south' or 'touch:tap'".to_owned(),
            },
        })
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
        ] {
            let message = wrong.parse::<Control>().unwrap_err().to_string();
            assert_eq!(message, format!("unknown control '{wrong}'; did you mean '{right}'?"));
        }
        assert!("banana".parse::<Control>().unwrap_err().to_string().contains("controls look like 'key:space'"));
    }
}
