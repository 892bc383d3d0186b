//! What passes the tape on its way from Lua's own library, and what a spec needs to play a recording.

use std::sync::Arc;

use mlua::BString;
use neap_core::replay::{Gauge, Recording};

use crate::Host;
use crate::declare::Reply;

natives!(
    /// What the game is to see of `own`, which the machine's time zone and language have made of `subject`.
    fn calendar(host: &mut Host, subject: BString, own: BString) -> Reply<BString> {
        let recorded = host.tape().map(|tape| tape.read_calendar(&subject.to_string(), &own));
        Ok(recorded.map_or(own, BString::from))
    }

    /// What the game is to see of the size of its heap.
    fn memory(host: &mut Host, kilobytes: f64) -> Reply<f64> {
        Ok(host.tape().map_or(kilobytes, |tape| tape.read_gauge(Gauge::Memory, kilobytes)))
    }

    /// Begins to play a recording. Gives its number of frames, its seed and its arguments.
    fn begin(host: &mut Host, path: String) -> Reply<(usize, f64, Vec<String>)> {
        host.pulse.excuse();
        let recording = Recording::decode(&host.world.vfs.read(&path)?);
        let recording = recording.or_else(|why| refuse!("neap.test.replay: cannot replay '{path}': {why}"))?;
        let facts = (recording.frames as usize, recording.start.seed as f64, recording.start.args.clone());
        host.begin_replay(Arc::new(recording));
        Ok(facts)
    }

    /// Records Lua that has been run by hand among the game's globals, for a replay to run again.
    fn add_command(host: &mut Host, code: String) -> Reply {
        host.tape().inspect(|tape| tape.add_command(&code));
        Ok(())
    }

    /// Records that the game was changed in a way that a replay lacks, in words that follow "the recorded run".
    fn add_change_by_hand(host: &mut Host, words: String) -> Reply {
        host.tape().inspect(|tape| tape.add_change_by_hand(&words));
        Ok(())
    }

    /// The Lua that was run by hand after the frame that has been played.
    fn take_commands(host: &mut Host) -> Reply<Vec<String>> {
        Ok(host.take_replayed_commands())
    }

    /// Lets the recording's next input into the next frame. Gives whether it has a host program's events.
    fn advance(host: &mut Host) -> Reply<bool> {
        host.inbox = host.next_replayed_input().unwrap_or_default();
        Ok(!host.inbox.host_events.is_empty())
    }

    /// Says so if the scene is not the recorded one.
    fn check(host: &mut Host) -> Reply<Option<String>> {
        Ok(host.tape().and_then(|tape| tape.check(&host.world.scene)))
    }

    /// Hands the game back to the spec.
    fn finish(host: &mut Host) -> Reply {
        host.inbox.net = host.end_replay();
        Ok(())
    }
);
