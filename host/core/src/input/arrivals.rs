//! What each kind of event does.

use glam::DVec2;

use super::flow::LARGEST_VALUE;
use super::{Control, DeviceId, DeviceKind, Event, Input, Sensor, TouchPhase, WHEEL, composite};
use crate::screen::Screen;
use crate::window::WindowState;

/// How far the mouse must move at once to count as used, in logical pixels. A bumped desk moves it less.
pub(super) const DELIBERATE_MOTION: f64 = 4.0;

/// Whether the releases of such a device go to the window that has the keyboard.
pub(super) fn needs_focus(kind: DeviceKind) -> bool {
    matches!(kind, DeviceKind::Keyboard | DeviceKind::Mouse | DeviceKind::Touch)
}

pub(super) fn is_sane(numbers: &[f64]) -> bool {
    numbers.iter().all(|number| number.abs() <= LARGEST_VALUE)
}

impl Input {
    pub(super) fn take_event(&mut self, event: &Event, screen: &Screen, window: &WindowState) {
        match *event {
            Event::Press(control) => self.feed(0, control, 1.0),
            Event::Release(control) => self.feed(0, control, 0.0),
            Event::Value { device, control, value } => {
                if let Some(index) = self.connected(device) {
                    self.feed(index, control, value);
                }
            }
            Event::Connected { device, kind, ref name } => self.connect(device, kind, name),
            Event::Disconnected(device) => self.disconnect(device),
            Event::Removed(id) if id != DeviceId::BUILT_IN => {
                self.disconnect(id);
                self.devices.retain(|device| device.id != id);
            }
            Event::Label { control, ref text } => self.learn_label(control, text),
            Event::Touch { finger, phase: TouchPhase::At(point) } if is_sane(&point) => {
                self.touch(finger, TouchPhase::At(screen.from_window(point.into()).into()));
            }
            Event::Touch { finger, phase: phase @ (TouchPhase::Lifted | TouchPhase::Cancelled) } => {
                self.touch(finger, phase)
            }
            Event::Sensor { sensor, reading } if reading.is_none_or(|reading| is_sane(&reading)) => {
                self.sense(sensor, reading);
            }
            Event::Pointer { x, y } if is_sane(&[x, y]) => {
                let to = DVec2::new(x, y);
                let from = self.pointer.replace(to);
                // A captured pointer stops at the window's edge, so the mouse's own reports are used instead.
                if from != Some(to) && !window.mouse_captured {
                    let way = to - from.unwrap_or(to);
                    self.move_mouse(way / screen.scale(), way.length() / window.dpi_scale, screen);
                }
            }
            Event::Motion { x, y } if is_sane(&[x, y]) => self.move_mouse(DVec2::new(x, y), x.hypot(y), screen),
            Event::Wheel { x, y } if is_sane(&[x, y]) => {
                self.tell("mouse_wheel", None, &[x, y]);
                for (name, notches) in WHEEL.into_iter().zip([-x, x, y, -y]) {
                    self.feed(0, Control::named(name), notches);
                }
            }
            Event::Text(ref text) => {
                self.text.push_str(text);
                self.tell("text_typed", Some(text), &[]);
            }
            // Their releases will go to another program.
            Event::Focus(false) => {
                self.cancel_touches();
                Control::all().filter(|control| needs_focus(control.kind())).for_each(|it| self.feed(0, it, 0.0));
            }
            _ => {}
        }
    }

    /// Gives a composite of the built-in device a value.
    pub(super) fn feed_composite(&mut self, name: &str, value: DVec2) {
        for &(towards, control) in composite::find(name).into_iter().flat_map(|composite| &composite.parts) {
            self.feed(0, control, towards.unit().dot(value));
        }
    }

    pub(super) fn note_use(&mut self, kind: DeviceKind, player: usize) {
        if std::mem::replace(&mut self.last_used, (kind, player)) != (kind, player) {
            self.tell("last_device_changed", Some(kind.name()), &[player as f64]);
        }
    }

    fn move_mouse(&mut self, way: DVec2, logical_pixels: f64, screen: &Screen) {
        if logical_pixels >= DELIBERATE_MOTION {
            self.note_use(DeviceKind::Mouse, self.devices[0].player);
        }
        let point = screen.from_window(self.pointer());
        self.tell("mouse_moved", None, &[point.x, point.y, way.x, way.y]);
        self.feed_composite("mouse:motion", way);
    }

    fn sense(&mut self, sensor: Sensor, reading: Option<[f64; 3]>) {
        if std::mem::replace(&mut self.sensors[sensor as usize], reading) == reading {
            return;
        }
        self.tell("sensor_changed", Some(sensor.name()), reading.as_ref().map_or(&[], |reading| reading));
        for (axis, value) in ["x", "y", "z"].into_iter().zip(reading.unwrap_or_default()) {
            self.feed_composite(&format!("{}:{axis}", sensor.name()), DVec2::X * value);
        }
    }
}
