//! The state of every input device, and the actions bound to them.
//!
//! [`Event`]s set the values of a [`Device`]'s controls. `flow` carries those to the device's player and to that
//! player's actions, as far as the contexts in `actions` let them. Each is then a `signal`, which polling reads, and
//! each change leaves a [`Notice`] for the scripts that subscribe. Before all that, the UI may take an event at the
//! `gate`.

mod actions;
mod arrivals;
mod binding;
mod composite;
mod control;
mod devices;
mod error;
mod event;
mod file;
mod flow;
mod gate;
mod label;
mod rebinding;
mod signal;
#[cfg(test)]
mod tests;
mod touch;

use std::collections::VecDeque;

use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::screen::Screen;
use crate::window::WindowState;
use actions::Action;
pub use actions::{Context, Origin};
use binding::Direction;
pub use binding::{Binding, Setting, Shape};
use control::Nature;
pub use control::{Control, JOYSTICK_AXES, JOYSTICK_BUTTONS};
pub use devices::{Device, DeviceId, DeviceKind};
pub use error::*;
pub use event::{Event, Notice, Sensor, TouchPhase};
pub use file::{is_bindings_file, read_bindings};
use flow::Seat;
use gate::Gate;
pub use gate::Offer;
use rebinding::Choices;
pub use rebinding::Listener;
use signal::Moment;
use touch::Touches;
pub use touch::{Finger, MAX_FINGERS};

/// Left, right, up and down.
const WHEEL: [&str; 4] = ["mouse:wheel_left", "mouse:wheel_right", "mouse:wheel_up", "mouse:wheel_down"];

/// A control or an action, looked up once by [`Input::find`] so that polling needs no name. It stays valid when
/// the action is bound again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SourceId(pub u32);

impl From<Control> for SourceId {
    fn from(control: Control) -> Self {
        SourceId(control.index() as u32)
    }
}

/// A control or an action, as the running frame or fixed step sees it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Reading {
    /// Whether it is held. An action is held while any of its controls is.
    pub down: bool,
    /// Whether it went down in this frame or, in a fixed step, since the step before.
    pub pressed: bool,
    /// Whether it came up in that time.
    pub released: bool,
    /// A control is a button.
    pub shape: Shape,
    /// All but a vector use only x.
    pub value: DVec2,
}

/// What the players hold, and what changed.
pub struct Input {
    now: Moment,
    devices: Vec<Device>,
    /// The players of virtual devices that have yet to arrive.
    promised: Vec<(DeviceId, usize)>,
    /// By player.
    seats: Vec<Seat>,
    rumble: [[f64; 2]; MAX_PLAYERS + 1],
    /// The composites, then the game's.
    actions: Vec<Action>,
    /// By control: the actions that it reaches, in order.
    users: Vec<Vec<usize>>,
    contexts: Vec<Context>,
    files: Vec<Origin>,
    choices: Choices,
    listener: Option<Listener>,
    heard: Option<Control>,
    pointer: Option<DVec2>,
    text: String,
    labels: FxHashMap<Control, String>,
    touches: Touches,
    sensors: [Option<[f64; 3]>; 2],
    last_used: (DeviceKind, usize),
    injected: Vec<Event>,
    gate: Gate,
    /// This frame's, and those that wait for the next.
    notices: VecDeque<Notice>,
    new_notices: Vec<Notice>,
}

impl Default for Input {
    /// Nothing held and nothing bound, with only the built-in device.
    fn default() -> Self {
        let mut input = Self {
            now: Moment::default(),
            devices: vec![Device::new(DeviceId::BUILT_IN, DeviceKind::Keyboard, "Keyboard", 1)],
            promised: Vec::new(),
            seats: Vec::new(),
            rumble: Default::default(),
            actions: Vec::new(),
            users: Vec::new(),
            contexts: Vec::new(),
            files: Vec::new(),
            choices: Choices::default(),
            listener: None,
            heard: None,
            pointer: None,
            text: String::new(),
            labels: FxHashMap::default(),
            touches: Touches::default(),
            sensors: [None; 2],
            last_used: (DeviceKind::Keyboard, 1),
            injected: Vec::new(),
            gate: Gate::default(),
            notices: VecDeque::new(),
            new_notices: Vec::new(),
        };
        input.make_seats(1);
        for composite in composite::all() {
            let index = input.slot(&composite.name);
            let binding = Binding::new(&[("controls".into(), Setting::List(vec![composite.name.clone()]))]);
            input.actions[index].layers.extend(binding.map(|binding| (Origin::default(), binding)));
            input.resolve(index);
        }
        input.rewire(false);
        input
    }
}

impl Input {
    /// Starts the frame at unscaled game time `time`, with the events since the last one. Call it once per frame.
    pub fn apply(&mut self, events: &[Event], time: f64, screen: &Screen, window: &WindowState) {
        self.now.begin_frame();
        self.text.clear();
        self.time_touches(time, window.dpi_scale / screen.scale());
        self.queue_events(events, screen, window);
    }

    /// Comes after the frame's last event.
    fn finish_events(&mut self) {
        self.find_long_press();
        // A widget's callback may have made a device, which arrives in the next frame.
        let promised = std::mem::take(&mut self.promised);
        self.promised = promised.into_iter().filter(|&(device, _)| self.is_arriving(device)).collect();
        self.notices.clear();
        self.notices.extend(self.new_notices.drain(..));
    }

    /// Queues a script's event for the next frame. It is kept apart from the frame's own, which a recording would
    /// hold, because the script makes it again in a replay.
    pub fn inject(&mut self, event: Event) -> Result<(), InputError> {
        if self.injected.len() >= MAX_INJECTED {
            return Err(InputError::TooManyEvents);
        }
        self.injected.push(event);
        Ok(())
    }

    /// The events that tell a new game what this one knows of the machine's devices.
    pub fn standing_events(&self) -> Vec<Event> {
        let real = self.devices[1..].iter().filter(|device| device.is_connected && !device.id.is_virtual());
        let devices = real.map(|it| Event::Connected { device: it.id, kind: it.kind, name: it.name.clone() });
        let labels = self.labels.iter().map(|(&control, text)| Event::Label { control, text: text.clone() });
        devices.chain(labels).chain(self.pointer.map(|DVec2 { x, y }| Event::Pointer { x, y })).collect()
    }

    /// Shows the edges that no fixed step has seen. Call it before each step.
    pub fn begin_fixed_step(&mut self) {
        self.now.begin_step();
    }

    /// Shows this frame's edges again. Call it after the frame's last fixed step.
    pub fn end_fixed_steps(&mut self) {
        self.now.end_step();
    }

    /// The state of a source for one player, or for anybody as player 0. None if it is no longer bound.
    #[inline]
    pub fn read(&self, source: SourceId, player: usize) -> Option<Reading> {
        let (index, seat) = (source.0 as usize, self.seats.get(player));
        let (shape, signal) = match index.checked_sub(self.users.len()) {
            Some(index) => (self.actions.get(index)?.binding.as_ref()?.shape, seat.map(|seat| &seat.actions[index])),
            None => (Shape::Button, seat.map(|seat| &seat.controls[index])),
        };
        let Some(signal) = signal else { return Some(Reading { shape, ..Reading::default() }) };
        let mut value = signal.value(&self.now);
        if value.x != 0.0 && Control::at(index).is_some_and(|control| control.nature() == Nature::Analog) {
            value.x = binding::beyond(value.x, binding::DEAD_ZONE);
        }
        let (pressed, released) = (self.now.is_news(signal.pressed_at), self.now.is_news(signal.released_at));
        Some(Reading { down: signal.down, pressed, released, shape, value })
    }

    /// Where the pointer was last seen, in the window's physical pixels.
    pub fn pointer(&self) -> DVec2 {
        self.pointer.unwrap_or_default()
    }

    /// Notches turned, right and up, in this frame or, in a fixed step, since the step before.
    pub fn wheel(&self) -> DVec2 {
        let [left, right, up, down] = WHEEL.map(|name| self.seats[0].controls[Control::named(name).index()]);
        let amount = |signal: signal::Signal| signal.value(&self.now).x;
        DVec2::new(amount(right) - amount(left), amount(up) - amount(down))
    }

    /// What was typed in this frame.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A sensor's last reading, unless there is no such sensor.
    pub fn sensor(&self, sensor: Sensor) -> Option<[f64; 3]> {
        self.sensors[sensor as usize]
    }

    /// The sort of device that was last used on purpose, and its player.
    pub fn last_used(&self) -> (DeviceKind, usize) {
        self.last_used
    }

    /// This frame's notices that have not been taken yet, oldest first.
    pub fn notices(&mut self) -> &mut VecDeque<Notice> {
        &mut self.notices
    }

    fn tell(&mut self, event: &'static str, subject: Option<&str>, numbers: &[f64]) {
        self.new_notices.push(Notice { event, subject: subject.map(str::to_owned), numbers: numbers.to_vec() });
    }
}
