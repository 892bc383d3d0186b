//! The gate between the player and the game, at which the UI takes what is meant for it.
//!
//! While the gate is watched, a frame's events wait at it, and each that may concern the UI is offered in turn. One that
//! is taken is never applied, so no control, action, gesture or notice knows of it, in a frame or in a fixed step. The
//! gate remembers what is held, watched or not, so that a taken press or finger stays hidden until it is let go.

use std::collections::VecDeque;

use glam::DVec2;

use super::arrivals::{DELIBERATE_MOTION, is_sane, needs_focus};
use super::control::Nature;
use super::flow::{PRESS_AT, RELEASE_AT};
use super::{Control, DeviceId, DeviceKind, Event, Input, MAX_FINGERS, SourceId, TouchPhase, WHEEL};
use crate::screen::Screen;
use crate::window::WindowState;

/// Something that the player did, which the game has yet to see. Points are in screen space.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Offer {
    /// A control went down.
    Press(SourceId),
    /// A control came up. The game that saw the press sees this too, taken or not.
    Release(SourceId),
    /// A stick or trigger moved, short of a press.
    Tilt(SourceId),
    /// The pointer moved, or a captured mouse did. The game knows where the pointer is, taken or not.
    Pointer(Option<DVec2>),
    /// The wheel turned by these notches, right and up.
    Wheel(DVec2),
    /// Text was typed: see [`Input::offered_text`].
    Text,
    /// The finger of this number, from 1, landed.
    Landed(usize, DVec2),
    /// A finger that was taken moved.
    Slid(usize, DVec2),
    /// It was lifted.
    Lifted(usize),
    /// The system took it away.
    Cancelled(usize),
    /// The window lost the keyboard or a device went, so that releases will not come. It cannot be taken.
    Lost,
}

enum Verdict {
    Pass,
    Hide,
    Ask(Offer),
}

struct Hold {
    device: DeviceId,
    control: Control,
    is_taken: bool,
}

#[derive(Clone, Copy)]
struct Contact {
    finger: u64,
    is_taken: bool,
}

#[derive(Default)]
pub(super) struct Gate {
    is_watched: bool,
    /// Whether this frame's events have yet to be finished with.
    is_busy: bool,
    waiting: VecDeque<Event>,
    offered: Option<Event>,
    holds: Vec<Hold>,
    contacts: [Option<Contact>; MAX_FINGERS],
}

/// The device, control and value of an event that has them.
fn value_of(event: &Event) -> Option<(DeviceId, Control, f64)> {
    match *event {
        Event::Press(control) => Some((DeviceId::BUILT_IN, control, 1.0)),
        Event::Release(control) => Some((DeviceId::BUILT_IN, control, 0.0)),
        Event::Value { device, control, value } => Some((device, control, value)),
        _ => None,
    }
}

impl Input {
    /// From the next frame on, events wait until [`next_offer`](Self::next_offer) has gone through them.
    pub fn watch_gate(&mut self) {
        self.gate.is_watched = true;
    }

    /// Applies events up to the next that the UI may take. None once the frame has no more.
    pub fn next_offer(&mut self, screen: &Screen, window: &WindowState) -> Option<Offer> {
        self.answer_offer(false, screen, window);
        while let Some(event) = self.gate.waiting.pop_front() {
            match self.inspect(&event, screen, window) {
                Verdict::Ask(offer) if self.gate.is_watched => {
                    self.gate.offered = Some(event);
                    return Some(offer);
                }
                Verdict::Hide => self.hide(&event, screen, window),
                Verdict::Pass | Verdict::Ask(_) => self.take_event(&event, screen, window),
            }
        }
        if std::mem::take(&mut self.gate.is_busy) {
            self.finish_events();
        }
        None
    }

    /// Hides the event that is on offer from the game, or applies it.
    pub fn answer_offer(&mut self, is_taken: bool, screen: &Screen, window: &WindowState) {
        match self.gate.offered.take() {
            Some(event) if is_taken => self.hide(&event, screen, window),
            Some(event) => self.take_event(&event, screen, window),
            None => {}
        }
    }

    /// The text of an [`Offer::Text`].
    pub fn offered_text(&self) -> &str {
        if let Some(Event::Text(text)) = &self.gate.offered { text } else { "" }
    }

    /// Takes all that is held. The game sees it released, and nothing more of it until it is pressed again.
    pub fn seize_held(&mut self) {
        self.gate.holds.iter_mut().for_each(|hold| hold.is_taken = true);
        self.gate.contacts.iter_mut().flatten().for_each(|contact| contact.is_taken = true);
        self.cancel_touches();
        for device in 0..self.devices.len() {
            Control::all().filter(|control| control.is_deliberate()).for_each(|it| self.feed(device, it, 0.0));
        }
    }

    /// The events that let go of all that the machine's own devices hold, and lift all fingers.
    pub fn releases(&self) -> Vec<Event> {
        let devices = self.devices.iter().filter(|device| !device.id.is_virtual());
        let tilted = devices.flat_map(|device| {
            let is_tilted =
                |control: &Control| control.nature() == Nature::Analog && device.values[control.index()] > 0.0;
            Control::all().filter(is_tilted).map(|control| (device.id, control))
        });
        let held = self.gate.holds.iter().filter(|hold| !hold.device.is_virtual());
        let controls = held.map(|hold| (hold.device, hold.control)).chain(tilted);
        let cancel = |contact: &Contact| Event::Touch { finger: contact.finger, phase: TouchPhase::Cancelled };
        let fingers = self.gate.contacts.iter().flatten().map(cancel);
        controls.map(|(device, control)| Event::Value { device, control, value: 0.0 }).chain(fingers).collect()
    }

    /// Whether anybody holds this control, taken or not.
    pub fn is_held(&self, source: SourceId) -> bool {
        self.gate.holds.iter().any(|hold| SourceId::from(hold.control) == source)
    }

    /// The length of the action's longest chord that ends in this control and whose others are held, whatever the
    /// contexts: 0 if there is none, and None if no such action is bound.
    pub fn chord_length(&self, action: &str, source: SourceId) -> Option<usize> {
        let binding = self.actions.iter().find(|it| it.name == action)?.binding.as_ref()?;
        let chords = binding.parts.iter().map(|(_, chord)| chord).filter(|chord| SourceId::from(chord.main) == source);
        let ready = chords.filter(|chord| chord.modifiers.iter().all(|&modifier| self.is_held(modifier.into())));
        Some(ready.map(|chord| chord.modifiers.len() + 1).max().unwrap_or(0))
    }

    /// Where the pointer is in screen space, unless it has not been seen yet or is captured.
    pub fn free_pointer(&self, screen: &Screen, window: &WindowState) -> Option<DVec2> {
        self.pointer.filter(|_| !window.mouse_captured).map(|point| screen.from_window(point))
    }

    /// Brings a frame's events to the gate, and through it unless it is watched.
    pub(super) fn queue_events(&mut self, events: &[Event], screen: &Screen, window: &WindowState) {
        self.gate.waiting.extend(self.injected.drain(..).chain(events.iter().cloned()));
        self.gate.is_busy = true;
        if !self.gate.is_watched {
            self.next_offer(screen, window);
        }
    }

    fn inspect(&mut self, event: &Event, screen: &Screen, window: &WindowState) -> Verdict {
        if let Some((device, control, value)) = value_of(event) {
            return self.inspect_value(device, control, value);
        }
        match *event {
            Event::Pointer { x, y } if is_sane(&[x, y]) => {
                Verdict::Ask(Offer::Pointer((!window.mouse_captured).then(|| screen.from_window(DVec2::new(x, y)))))
            }
            Event::Motion { .. } => Verdict::Ask(Offer::Pointer(None)),
            Event::Wheel { x, y } if is_sane(&[x, y]) && !self.is_listening_to(DeviceKind::Mouse) => {
                Verdict::Ask(Offer::Wheel(DVec2::new(x, y)))
            }
            Event::Text(_) => Verdict::Ask(Offer::Text),
            Event::Touch { finger, phase } => self.inspect_touch(finger, phase, screen),
            Event::Focus(false) => {
                self.gate.holds.retain(|hold| hold.device != DeviceId::BUILT_IN || !needs_focus(hold.control.kind()));
                self.gate.contacts = Default::default();
                Verdict::Ask(Offer::Lost)
            }
            Event::Disconnected(device) | Event::Removed(device) if device != DeviceId::BUILT_IN => {
                self.gate.holds.retain(|hold| hold.device != device);
                Verdict::Ask(Offer::Lost)
            }
            _ => Verdict::Pass,
        }
    }

    fn inspect_value(&mut self, device: DeviceId, control: Control, value: f64) -> Verdict {
        let (nature, source) = (control.nature(), SourceId::from(control));
        let Some(index) = self.connected(device).filter(|_| control.kind() != DeviceKind::Sensor) else {
            return Verdict::Pass;
        };
        if nature.adds_up() {
            let ways = [DVec2::NEG_X, DVec2::X, DVec2::Y, DVec2::NEG_Y];
            return match WHEEL.iter().position(|&name| name == control.name()) {
                _ if value <= 0.0 || !is_sane(&[value]) || self.is_listening_to(control.kind()) => Verdict::Pass,
                Some(way) => Verdict::Ask(Offer::Wheel(ways[way] * value)),
                None => Verdict::Ask(Offer::Pointer(None)),
            };
        }
        let holds = &mut self.gate.holds;
        match holds.iter().position(|hold| hold.device == device && hold.control == control) {
            Some(at) if value >= if nature == Nature::Analog { RELEASE_AT } else { PRESS_AT } => {
                if holds[at].is_taken {
                    Verdict::Hide
                } else {
                    Verdict::Pass
                }
            }
            Some(at) => {
                holds.remove(at);
                Verdict::Ask(Offer::Release(source))
            }
            None if value >= PRESS_AT => {
                holds.push(Hold { device, control, is_taken: false });
                let is_answer = self.gate.is_watched && self.offer_to_listener(self.devices[index].player, control);
                if is_answer { Verdict::Hide } else { Verdict::Ask(Offer::Press(source)) }
            }
            None if nature == Nature::Analog => Verdict::Ask(Offer::Tilt(source)),
            None => Verdict::Pass,
        }
    }

    fn inspect_touch(&mut self, finger: u64, phase: TouchPhase, screen: &Screen) -> Verdict {
        let is_listening = self.is_listening_to(DeviceKind::Touch);
        let contacts = &mut self.gate.contacts;
        let known = contacts.iter().position(|contact| contact.is_some_and(|contact| contact.finger == finger));
        let (at, offer) = match (known, phase) {
            (_, TouchPhase::At(point)) if !is_sane(&point) => return Verdict::Pass,
            (None, TouchPhase::At(point)) => {
                let Some(at) = contacts.iter().position(Option::is_none) else { return Verdict::Hide };
                contacts[at] = Some(Contact { finger, is_taken: false });
                let offer = Offer::Landed(at + 1, screen.from_window(point.into()));
                return if is_listening { Verdict::Pass } else { Verdict::Ask(offer) };
            }
            (None, _) => return Verdict::Pass,
            (Some(at), TouchPhase::At(point)) => (at, Offer::Slid(at + 1, screen.from_window(point.into()))),
            (Some(at), TouchPhase::Lifted) => (at, Offer::Lifted(at + 1)),
            (Some(at), TouchPhase::Cancelled) => (at, Offer::Cancelled(at + 1)),
        };
        let is_taken = contacts[at].is_some_and(|contact| contact.is_taken);
        contacts[at].take_if(|_| !matches!(phase, TouchPhase::At(_)));
        if is_taken { Verdict::Ask(offer) } else { Verdict::Pass }
    }

    /// Does what must be done of an event that the game is not to see.
    fn hide(&mut self, event: &Event, screen: &Screen, window: &WindowState) {
        let own_player = self.devices[0].player;
        if let Some((device, control, _)) = value_of(event) {
            let Some(index) = self.connected(device) else { return };
            let hold = self.gate.holds.iter_mut().find(|hold| hold.device == device && hold.control == control);
            if hold.is_some_and(|hold| !std::mem::replace(&mut hold.is_taken, true)) {
                self.note_use(control.kind(), self.devices[index].player);
            }
            return self.feed(index, control, 0.0);
        }
        match *event {
            Event::Pointer { x, y } => {
                let to = DVec2::new(x, y);
                let way = self.pointer.replace(to).map_or(0.0, |from| from.distance(to));
                if way / window.dpi_scale >= DELIBERATE_MOTION {
                    self.note_use(DeviceKind::Mouse, own_player);
                }
            }
            Event::Wheel { .. } => self.note_use(DeviceKind::Mouse, own_player),
            Event::Touch { finger, .. } => {
                let contact = self.gate.contacts.iter_mut().flatten().find(|contact| contact.finger == finger);
                if contact.is_some_and(|contact| !std::mem::replace(&mut contact.is_taken, true)) {
                    self.note_use(DeviceKind::Touch, own_player);
                }
            }
            Event::Motion { .. } | Event::Text(_) => {}
            _ => self.take_event(event, screen, window),
        }
    }
}
