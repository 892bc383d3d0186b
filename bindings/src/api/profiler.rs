//! What `std-lua/profiler` needs from the host.

use std::borrow::Cow;

use mlua::{Table, Value};

use crate::Host;
use crate::declare::plain::Plain;
use crate::declare::{Refusal, Reply};
use crate::json::to_json;
use crate::profiler::{self, Amount, Cost, Counts, Growth, HotSpot, Profiler, Root, Snapshot, Summary};

fn profiler(host: &mut Host) -> Reply<&mut Profiler> {
    host.profiler.as_mut().ok_or_else(|| Refusal("there is no profiler".into()))
}

fn read_root(root: Table) -> mlua::Result<Root> {
    let mut objects = Vec::new();
    for value in root.sequence_values() {
        let value = value?;
        if matches!(value, Value::Table(_) | Value::Function(_) | Value::Thread(_)) {
            objects.push(value.to_pointer());
        }
    }
    let name = root.raw_get::<mlua::LuaString>("name")?.to_string_lossy();
    Ok(Root { name, is_engine: root.raw_get("is_engine")?, objects, list: root.to_pointer() })
}

natives!(
    /// Starts measuring afresh, to keep so many frames. Compiled code must then be flushed, as after `stop`.
    fn start(host: &mut Host, frames: usize) -> Reply {
        Ok(profiler(host)?.start(frames)?)
    }

    /// Stops measuring, and keeps what has been.
    fn stop(host: &mut Host) -> Reply {
        profiler(host).map(Profiler::stop)
    }

    /// While it is on, lets the JIT try again what it has given up on, so that it says why.
    fn retry_compiling(host: &mut Host) -> Reply {
        profiler(host).map(Profiler::retry_compiling)
    }

    /// The numbers of the oldest and the latest frame that are kept, or 0.
    fn kept(host: &mut Host) -> Reply<(f64, f64)> {
        let kept = &profiler(host)?.frames.kept;
        Ok([kept.front(), kept.back()].map(|frame| frame.map_or(0.0, |frame| frame.counts.frame as f64)).into())
    }

    /// The kept frames from the number `first` on.
    fn frames(host: &mut Host, first: usize) -> Reply<Plain<Vec<Summary>>> {
        Ok(Plain(profiler(host)?.frames.summaries(first as u64)))
    }

    /// What each stage and owner cost in these frames, the slowest first.
    fn costs(host: &mut Host, first: usize, last: usize) -> Reply<Plain<Vec<Cost>>> {
        Ok(Plain(profiler(host)?.frames.costs(first as u64, last as u64)))
    }

    /// The hottest lines, and how many samples there are of all.
    fn hot_spots(host: &mut Host, most: usize) -> Reply<(Plain<Vec<HotSpot>>, f64)> {
        let sampler = &profiler(host)?.watch.sampler;
        Ok((Plain(sampler.hot_spots().into_iter().take(most).collect()), sampler.total() as f64))
    }

    /// Forgets the samples.
    fn clear_samples(host: &mut Host) -> Reply {
        profiler(host)?.watch.sampler.clear();
        Ok(())
    }

    /// In one of the JIT's events: the innermost file and line of a script, and the name of what that line is calling.
    fn recorded_place(host: &mut Host) -> Reply<(Option<String>, i32, Option<String>)> {
        Ok(profiler(host)?.recorded_place())
    }

    /// LuaJIT's name for a reason to give up on a trace.
    fn abort_name(_host: &mut Host, code: u32) -> Reply<String> {
        Ok(profiler::abort_name(code))
    }

    /// LuaJIT's name for an instruction.
    fn bytecode_name(_host: &mut Host, code: u32) -> Reply<String> {
        Ok(profiler::bytecode_name(code))
    }

    /// Walks all that is alive from lists of objects, each with a `name` and perhaps `is_engine`. Gives the total,
    /// and the paths that have grown most since the last time.
    fn snapshot(host: &mut Host, roots: Table, most: usize) -> Reply<(Plain<Amount>, Plain<Vec<Growth>>)> {
        host.pulse.excuse();
        let profiler = profiler(host)?;
        let named = roots.sequence_values().map(|root| read_root(root?)).collect::<mlua::Result<_>>()?;
        // SAFETY: this is a native, and `roots` holds the objects, whose addresses are what LuaJIT gives for those types.
        let snapshot = unsafe { Snapshot::take(profiler.watch.state(), named) };
        let growth = snapshot.growth_since(&profiler.snapshot).into_iter().take(most).collect();
        profiler.snapshot = snapshot;
        Ok((Plain(profiler.snapshot.total()), Plain(growth)))
    }

    /// The kept frames as the text of a Chrome trace.
    fn trace(host: &mut Host, other_data: Value) -> Reply<mlua::BString> {
        let mut text = Vec::new();
        profiler(host)?.write_trace(&mut text, to_json(other_data)?)?;
        Ok(text.into())
    }
);

fast_natives!(
    /// The number by which a stage or an owner of hooks is known, until the next `start`.
    fn label(host: &mut Host, kind: Cow<'_, str>, name: Cow<'_, str>) -> Reply<u32> {
        Ok(profiler(host)?.frames.label(&kind, &name))
    }

    /// What follows belongs to a new frame.
    fn begin_frame(host: &mut Host) -> Reply {
        profiler(host)?.frames.begin_frame();
        Ok(())
    }

    /// A stage begins.
    fn enter(host: &mut Host, stage: u32) -> Reply {
        let Profiler { frames, watch, .. } = profiler(host)?;
        frames.enter(Some(stage), watch.allocated());
        watch.sampler.set_in_frame(true);
        Ok(())
    }

    /// The frame's scripts have come to an end, or to a failure.
    fn leave(host: &mut Host) -> Reply {
        let (frame, nodes, voices) =
            (host.world.clock.frame(), host.world.scene.node_count(), host.mixer.voice_count());
        let Profiler { frames, watch, .. } = profiler(host)?;
        watch.sampler.set_in_frame(false);
        frames.enter(None, watch.allocated());
        let counts = Counts { frame, lua_bytes: watch.used(), nodes, voices, draw_calls: None };
        frames.kept.back_mut().into_iter().for_each(|latest| latest.counts = counts);
        Ok(())
    }

    /// The hooks of so many instances of an owner begin. With none, those that ran have ended.
    fn own(host: &mut Host, owner: Option<u32>, instances: u32) -> Reply {
        let Profiler { frames, watch, .. } = profiler(host)?;
        frames.own(owner, instances, watch.allocated());
        Ok(())
    }
);
