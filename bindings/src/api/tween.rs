//! Glides, by their keys, and the named easing curves.

use neap_core::scene::Slot;
use neap_core::tween::{Channel, Ease, Timing};

use crate::Host;
use crate::declare::Reply;

fast_natives!(
    /// A named curve's value at `t`.
    fn ease(_host: &mut Host, curve: u32, t: f64) -> Reply<f64> {
        Ok(Ease::numbered(curve).at(t))
    }

    /// Adds a glide that moves nothing yet.
    fn add(host: &mut Host, progress: f64, span: f64, rate: f64, is_unscaled: bool, order: f64) -> Reply<u32> {
        let timing = Timing { progress, span, rate, is_unscaled, order: order as u64 };
        Ok(host.world.tweens.add(&host.world.clock, timing))
    }

    /// Lets a glide move two numbers of a node's pose.
    fn steer(
        host: &mut Host,
        key: u32,
        node: Slot,
        curve: u32,
        is_backward: bool,
        field: usize,
        from: f64,
        by: f64,
        other_field: usize,
        other_from: f64,
        other_by: f64,
    ) -> Reply {
        let channels = [Channel { field, from, by }, Channel { field: other_field, from: other_from, by: other_by }];
        host.world.tweens.steer(key, node, Ease::numbered(curve), is_backward, channels);
        Ok(())
    }

    /// Lets a glide go round more times before it is reported.
    fn set_laps(host: &mut Host, key: u32, laps: f64, is_yoyo: bool) -> Reply {
        host.world.tweens.set_laps(key, laps, is_yoyo);
        Ok(())
    }

    /// Stops a glide from moving its node, and has it reported in every frame.
    fn hand_back(host: &mut Host, key: u32) -> Reply {
        host.world.tweens.hand_back(key);
        Ok(())
    }

    /// Changes how fast a glide's time runs.
    fn set_rate(host: &mut Host, key: u32, rate: f64) -> Reply {
        host.world.tweens.set_rate(key, rate);
        Ok(())
    }

    /// How far a glide has come.
    fn progress(host: &mut Host, key: u32) -> Reply<f64> {
        Ok(host.world.tweens.progress(key))
    }

    /// Ends a glide.
    fn remove(host: &mut Host, key: u32) -> Reply {
        host.world.tweens.remove(key);
        Ok(())
    }

    /// Lets this frame's time pass for all glides.
    fn advance(host: &mut Host) -> Reply {
        let world = &mut host.world;
        world.tweens.advance(&world.clock, &mut world.scene);
        Ok(())
    }

    /// The next glide that is due.
    fn next_due(host: &mut Host) -> Reply<Option<u32>> {
        Ok(host.world.tweens.next_due())
    }
);
