//! What the window and the input devices tell a frame.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Control, DeviceId, DeviceKind, InputError, composite};

/// One thing that happened outside the game. A window, a test and a host program all speak in these.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A control of the built-in device went down. Pressing one that is held does nothing.
    Press(Control),
    /// A control of the built-in device came up. Releasing one that is not held does nothing.
    Release(Control),
    /// A control of some device has a new value. For one that adds up, such as the wheel's, it is an amount.
    Value {
        /// It is ignored unless this is connected.
        device: DeviceId,
        /// Which of its controls.
        control: Control,
        /// From 0, at rest, to 1.
        value: f64,
    },
    /// A device was plugged in.
    Connected {
        /// What its events are marked with.
        device: DeviceId,
        /// A pad or a joystick gets a player of its own.
        kind: DeviceKind,
        /// Its model, by which it is known if it comes back under another id.
        name: String,
    },
    /// A device was unplugged, and may come back.
    Disconnected(DeviceId),
    /// A device is gone for good, and its player is free.
    Removed(DeviceId),
    /// The keyboard's layout has this on a key.
    Label {
        /// The key.
        control: Control,
        /// What it types with no modifier.
        text: String,
    },
    /// A finger landed, moved or left.
    Touch {
        /// Tells it from the other fingers.
        finger: u64,
        /// What it did.
        phase: TouchPhase,
    },
    /// A motion sensor was read.
    Sensor {
        /// Which one.
        sensor: Sensor,
        /// Along or around x, y and z. None if the sensor is gone.
        reading: Option<[f64; 3]>,
    },
    /// The mouse moved while it was captured.
    Motion {
        /// To the right, in the mouse's own units.
        x: f64,
        /// Towards the player.
        y: f64,
    },
    /// The pointer moved.
    Pointer {
        /// Physical pixels from the window's left edge.
        x: f64,
        /// Physical pixels from the window's top edge.
        y: f64,
    },
    /// The wheel turned.
    Wheel {
        /// Notches to the right.
        x: f64,
        /// Notches away from the player, which scrolls up.
        y: f64,
    },
    /// Text was typed, in the player's keyboard layout.
    Text(String),
    /// The input method's unfinished text changed. It is empty when that ends, and [`Event::Text`] brings the result.
    Composition {
        /// To be shown at the caret.
        text: String,
        /// The byte of it before which the input method has its own caret.
        caret: usize,
    },
    /// The window gained or lost the keyboard.
    Focus(bool),
    /// The window changed size, or moved to a display of another density.
    Resize {
        /// In physical pixels.
        width: u32,
        /// In physical pixels.
        height: u32,
        /// Physical pixels per logical pixel.
        scale: f64,
    },
    /// The player asked to close the window.
    QuitRequested,
}

/// What a finger did.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TouchPhase {
    /// It is at this point, in the window's physical pixels.
    At([f64; 2]),
    /// The player lifted it.
    Lifted,
    /// The system took it away, so it completes no gesture.
    Cancelled,
}

/// A motion sensor.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sensor {
    /// In multiples of gravity, which is included.
    Accelerometer,
    /// In radians per second.
    Gyroscope,
}

impl Sensor {
    /// As in the names of its controls.
    pub fn name(self) -> &'static str {
        match self {
            Sensor::Accelerometer => "accelerometer",
            Sensor::Gyroscope => "gyroscope",
        }
    }
}

impl Event {
    /// The events that give the control or composite `name` a value. Only a vector uses `value.y`.
    pub fn values(device: DeviceId, name: &str, value: DVec2) -> Result<Vec<Event>, InputError> {
        let mut values: Vec<(Control, f64)> = match composite::find(name) {
            Some(set) => set.parts.iter().map(|&(towards, control)| (control, towards.unit().dot(value))).collect(),
            None => vec![(name.parse()?, value.x)],
        };
        // A stick leaves one side before it reaches the other.
        values.sort_by_key(|&(_, value)| value > 0.0);
        Ok(values.into_iter().map(|(control, value)| Event::Value { device, control, value: value.max(0.0) }).collect())
    }

    /// The control that it presses, if that is something which a player does on purpose.
    pub fn deliberate_press(&self) -> Option<Control> {
        match *self {
            Event::Press(control) => Some(control),
            Event::Value { control, value, .. } if value >= super::flow::PRESS_AT => Some(control),
            _ => None,
        }
        .filter(|control| control.is_deliberate())
    }

    /// Adds itself to the events that wait for a frame. A gaming mouse reports thousands of times a second, and a
    /// window that is being resized nearly as often, so such news replaces the last of its kind.
    pub fn join(mut self, waiting: &mut Vec<Event>) {
        let is_stream = |event: &Event| {
            matches!(event, Event::Pointer { .. } | Event::Motion { .. } | Event::Resize { .. } | Event::Sensor { .. })
        };
        let streams = waiting.iter().rev().take_while(|event| is_stream(event)).count();
        let replaced = (waiting.len() - streams..waiting.len()).find(|&index| match (&waiting[index], &mut self) {
            (Event::Pointer { .. }, Event::Pointer { .. }) | (Event::Resize { .. }, Event::Resize { .. }) => true,
            (Event::Sensor { sensor: old, .. }, Event::Sensor { sensor, .. }) => old == sensor,
            (Event::Motion { x: old_x, y: old_y }, Event::Motion { x, y }) => {
                (*x, *y) = (*x + old_x, *y + old_y);
                true
            }
            _ => false,
        });
        if let Some(index) = replaced {
            waiting.remove(index);
        }
        waiting.push(self);
    }
}

/// Something that scripts can subscribe to.
#[derive(Debug, Clone, PartialEq)]
pub struct Notice {
    /// The name of the game's event.
    pub event: &'static str,
    /// Its first argument, if that is text.
    pub subject: Option<String>,
    /// Its other arguments.
    pub numbers: Vec<f64>,
}
