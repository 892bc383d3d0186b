//! Linux's accelerometers and gyroscopes, through evdev. They are in some laptops and handhelds, and in some pads.

use evdev::raw_stream::{self, RawDevice};
use evdev::{AbsoluteAxisCode, PropType};
use neap_core::input::{Event, Sensor};

use super::Search;

/// Each with the first of its three axes, and the engine's units in one of the kernel's (g, and degrees per second).
const SENSORS: [(Sensor, AbsoluteAxisCode, f64); 2] = [
    (Sensor::Accelerometer, AbsoluteAxisCode::ABS_X, 1.0),
    (Sensor::Gyroscope, AbsoluteAxisCode::ABS_RX, std::f64::consts::PI / 180.0),
];

pub(super) struct Motion {
    search: Search<Vec<RawDevice>>,
    devices: Vec<RawDevice>,
    readings: [Option<[f64; 3]>; 2],
}

impl Motion {
    pub fn open() -> Self {
        Self { search: Search::start(find), devices: Vec::new(), readings: [None; 2] }
    }

    /// Adds the present readings to the frame's `events`.
    pub fn poll(&mut self, events: &mut Vec<Event>) {
        if events.iter().any(|event| matches!(event, Event::Connected { .. })) {
            self.search = Search::start(find);
        }
        if let Some(devices) = self.search.take() {
            self.devices = devices;
        }
        let mut readings = [None; 2];
        // Asking for the state, and not reading the stream, costs one call however fast the sensor reports.
        self.devices.retain(|device| {
            let Ok(axes) = device.get_abs_state() else { return false };
            for (found, (_, first, unit)) in readings.iter_mut().zip(SENSORS) {
                let axes = [0, 1, 2].map(|index| axes[usize::from(first.0) + index]);
                *found = found.or(reading(axes.map(|axis| (axis.value, axis.resolution)), unit));
            }
            true
        });
        for (((sensor, ..), reading), old) in SENSORS.into_iter().zip(readings).zip(self.readings) {
            if reading.or(old).is_some() {
                events.push(Event::Sensor { sensor, reading });
            }
        }
        self.readings = readings;
    }
}

fn find() -> Vec<RawDevice> {
    let devices = raw_stream::enumerate().map(|(_, device)| device);
    devices.filter(|device| device.properties().contains(PropType::ACCELEROMETER)).collect()
}

/// From each axis's value and its steps per unit. A device has no steps for an axis that it lacks.
fn reading(axes: [(i32, i32); 3], unit: f64) -> Option<[f64; 3]> {
    axes.iter().all(|axis| axis.1 > 0).then(|| axes.map(|(value, steps)| f64::from(value) / f64::from(steps) * unit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn readings_are_in_gravities_and_radians() {
        assert_eq!(reading([(0, 8192), (8192, 8192), (-4096, 8192)], SENSORS[0].2), Some([0.0, 1.0, -0.5]));
        let turning = reading([(180 * 1024, 1024), (0, 1024), (0, 1024)], SENSORS[1].2);
        assert_eq!(turning, Some([std::f64::consts::PI, 0.0, 0.0]));
        assert_eq!(reading([(0, 0); 3], 1.0), None);
    }
}
