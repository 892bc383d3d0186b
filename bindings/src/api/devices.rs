//! Devices, their players and their motors, and the events of virtual ones, for `std-lua/input`.

use glam::DVec2;
use neap_core::input::{DeviceId, DeviceKind, Event, Sensor, TouchPhase};

use super::input::told;
use crate::Host;
use crate::declare::Reply;

type Outcome = Reply<Result<bool, String>>;

fn inject(host: &mut Host, event: Event) -> Reply {
    Ok(host.world.input.inject(event)?)
}

natives!(
    /// The id, kind, name and player of the device at an index from 1, and whether it is connected; or nothing.
    fn describe(host: &mut Host, index: usize) -> Reply<(Option<u32>, &'static str, String, usize, bool)> {
        let device = host.world.input.devices().get(index.wrapping_sub(1));
        Ok(device
            .map(|it| (Some(it.id.0), it.kind.name(), it.name.clone(), it.player, it.is_connected))
            .unwrap_or_default())
    }

    /// Hands a device to a player.
    fn assign(host: &mut Host, device: u32, player: usize) -> Outcome {
        told(host.world.input.assign(DeviceId(device), player).map(|()| true))
    }

    /// Plugs a virtual device in.
    fn connect(host: &mut Host, device: u32, kind: String, name: String) -> Reply {
        let kind = DeviceKind::named(&kind).unwrap_or(DeviceKind::Pad);
        inject(host, Event::Connected { device: DeviceId(device), kind, name })
    }

    /// Unplugs it, for now or for good.
    fn disconnect(host: &mut Host, device: u32, is_for_good: bool) -> Reply {
        inject(host, if is_for_good { Event::Removed } else { Event::Disconnected }(DeviceId(device)))
    }

    /// Gives its control or composite a value.
    fn set(host: &mut Host, device: u32, control: String, x: f64, y: f64) -> Outcome {
        let events = Event::values(DeviceId(device), &control, DVec2::new(x, y));
        told(events.and_then(|events| events.into_iter().try_for_each(|it| host.world.input.inject(it))).map(|()| true))
    }

    /// Puts its finger on a point of screen space. With no point, lifts or cancels it.
    fn touch(host: &mut Host, device: u32, finger: u32, x: Option<f64>, y: Option<f64>, is_cancelled: bool) -> Reply {
        let phase = match x.zip(y) {
            Some(point) => TouchPhase::At(host.world.screen.to_window(point.into()).into()),
            None if is_cancelled => TouchPhase::Cancelled,
            None => TouchPhase::Lifted,
        };
        inject(host, Event::Touch { finger: u64::from(device) << 32 | u64::from(finger), phase })
    }

    /// Gives a sensor a reading of three numbers or, with none, takes it away.
    fn sense(host: &mut Host, is_gyroscope: bool, reading: Vec<f64>) -> Reply {
        let sensor = if is_gyroscope { Sensor::Gyroscope } else { Sensor::Accelerometer };
        inject(host, Event::Sensor { sensor, reading: reading.try_into().ok() })
    }

    /// Moves the pointer to a point of screen space.
    fn move_mouse(host: &mut Host, x: f64, y: f64) -> Reply {
        let DVec2 { x, y } = host.world.screen.to_window(DVec2::new(x, y));
        inject(host, Event::Pointer { x, y })
    }

    /// Types text.
    fn type_text(host: &mut Host, text: String) -> Reply {
        inject(host, Event::Text(text))
    }
);

fast_natives!(
    /// The lowest id that a virtual device may have.
    fn first_virtual_id(_host: &mut Host) -> Reply<u32> {
        Ok(DeviceId::FIRST_VIRTUAL.0)
    }

    /// Sets the speeds of the motors of a player's pads; as player 0, of all.
    fn set_rumble(host: &mut Host, player: usize, strong: f64, weak: f64) -> Reply {
        host.world.input.set_rumble(player, [strong, weak]);
        Ok(())
    }

    /// The speeds of a device's strong and weak motor.
    fn rumble(host: &mut Host, device: u32) -> Reply<[f64; 2]> {
        Ok(host.world.input.rumble(DeviceId(device)))
    }
);
