//! Clocks and alarms.

use neap_core::schedule::{Line, MAX_ALARMS};

use crate::Host;
use crate::declare::Reply;

fast_natives!(
    /// Seconds on the system's steady clock, from an arbitrary start. It moves within a frame, and never goes back.
    pub fn real(host: &mut Host) -> Reply<f64> {
        Ok(host.world.vfs.door().real_time())
    }

    /// Seconds since 1970.
    fn unix(host: &mut Host) -> Reply<f64> {
        Ok(host.world.vfs.door().unix_time())
    }

    /// Seconds of processor time.
    fn cpu(host: &mut Host) -> Reply<f64> {
        Ok(host.world.vfs.door().cpu_time())
    }

    /// Now, unscaled now, frame, dt, unscaled dt, fixed dt, and this frame's number of fixed steps.
    fn read(host: &mut Host) -> Reply<([f64; 2], usize, [f64; 3], u32)> {
        let clock = &host.world.clock;
        let lengths = [clock.dt(), clock.unscaled_dt(), clock.fixed_dt()];
        Ok(([clock.now(), clock.unscaled_now()], clock.frame() as usize, lengths, clock.fixed_steps()))
    }

    /// Sets the scale of the frames to come.
    fn set_scale(host: &mut Host, scale: f64) -> Reply {
        host.world.clock.scale = scale;
        Ok(())
    }

    /// Sets an alarm on line 1 (scaled time), 2 (unscaled time) or 3 (frames).
    fn set_alarm(host: &mut Host, id: u32, line: u32, due: f64, order: f64, catch_up: bool) -> Reply {
        if id >= MAX_ALARMS {
            refuse!("a game has at most {} timers and waiting tasks", MAX_ALARMS - 1);
        }
        let line = match line {
            1 => Line::Scaled,
            2 => Line::Unscaled,
            _ => Line::Frames,
        };
        host.world.schedule.set(id, line, due, order as u64, catch_up);
        Ok(())
    }

    /// Stops an alarm.
    fn clear_alarm(host: &mut Host, id: u32) -> Reply {
        host.world.schedule.clear(id);
        Ok(())
    }

    /// Begins a pass over the alarms that are due.
    fn begin_alarms(host: &mut Host) -> Reply {
        host.world.schedule.begin_pass(&host.world.clock);
        Ok(())
    }

    /// The next alarm of the pass.
    fn next_alarm(host: &mut Host) -> Reply<Option<u32>> {
        Ok(host.world.schedule.next_ringing())
    }
);
