//! The mixer's sounds and buses, by ids.

use glam::DVec3;
use neap_audio::{Bus, Emitter, Ending, MAX_BUSES, MAX_VOICES, Piece, PlayOptions, Settings, VoiceId};
use neap_core::assets::AssetId;
use neap_core::scene::Slot;

use crate::Host;
use crate::declare::Reply;

fn id(voice: usize) -> VoiceId {
    VoiceId(voice as u64)
}

fast_natives!(
    /// The most effects at once, and the most buses.
    fn limits(_host: &mut Host) -> Reply<[usize; 2]> {
        Ok([MAX_VOICES, MAX_BUSES])
    }

    /// Starts a sound, and returns its voice.
    fn play(
        host: &mut Host,
        sound: AssetId,
        intro: Option<AssetId>,
        is_music: bool,
        is_looping: bool,
        loop_start: f64,
        loop_end: Option<f64>,
        bus: usize,
        priority: f64,
        limit: Option<usize>,
        fade_in: f64,
    ) -> Reply<usize> {
        let piece = Piece { sound, intro, loop_start, loop_end, is_music };
        let options =
            PlayOptions { bus, priority, limit, fade_in, settings: Settings { is_looping, ..Settings::default() } };
        let voice = host.pulse.native(|| {
            // A long effect is decoded as it is first played.
            host.pulse.excuse();
            host.mixer.play(&mut host.world.assets, piece, options)
        });
        Ok(voice?.0 as usize)
    }

    /// Changes a voice's settings.
    fn set(
        host: &mut Host,
        voice: usize,
        volume: f64,
        pitch: f64,
        pan: f64,
        is_looping: bool,
        is_paused: bool,
    ) -> Reply {
        host.mixer.set(id(voice), Settings { volume, pitch, pan, is_looping, is_paused });
        Ok(())
    }

    /// Ends a voice.
    fn stop(host: &mut Host, voice: usize) -> Reply {
        host.mixer.stop(id(voice));
        Ok(())
    }

    /// Fades a voice out, after which it has finished.
    fn fade_out(host: &mut Host, voice: usize, seconds: f64) -> Reply {
        host.mixer.fade_out(id(voice), seconds);
        Ok(())
    }

    /// Moves a voice in its track.
    fn seek(host: &mut Host, voice: usize, seconds: f64) -> Reply {
        host.mixer.seek(id(voice), seconds);
        Ok(())
    }

    /// A voice's position and duration in seconds; nil once it has ended.
    fn progress(host: &mut Host, voice: usize) -> Reply<(Option<f64>, Option<f64>)> {
        Ok(host.mixer.progress(id(voice)).unzip())
    }

    /// Takes the oldest voice that has ended by itself, and says whether another took its place.
    fn next_ended(host: &mut Host) -> Reply<(Option<usize>, bool)> {
        let ended = host.mixer.next_ended();
        Ok(ended.map_or((None, false), |(voice, ending)| (Some(voice.0 as usize), ending == Ending::Stolen)))
    }

    /// Puts a voice at a node, or else at a point. `is_in_space` and `range` may be left to the cameras.
    fn place(
        host: &mut Host,
        voice: usize,
        node: Option<Slot>,
        x: f64,
        y: f64,
        near: f64,
        range: Option<f64>,
        falloff: f64,
        z: f64,
        is_in_space: Option<bool>,
    ) -> Reply {
        host.mixer.place(id(voice), Emitter { node, point: DVec3::new(x, y, z), is_in_space, near, range, falloff });
        Ok(())
    }

    /// Leaves a voice where its node is now.
    fn detach(host: &mut Host, voice: usize) -> Reply {
        host.mixer.detach(id(voice), &host.world.scene);
        Ok(())
    }

    /// Chooses the node that hears positional sounds; nil for the centre of the view.
    fn set_listener(host: &mut Host, node: Option<Slot>) -> Reply {
        host.mixer.listener = node;
        Ok(())
    }

    /// Changes a bus. Bus 0 is the master.
    fn set_bus(host: &mut Host, bus: usize, volume: f64, is_paused: bool) -> Reply {
        host.mixer.set_bus(bus, Bus { volume, is_paused });
        Ok(())
    }

    /// Sets the most effects at once.
    fn set_voice_limit(host: &mut Host, limit: usize) -> Reply {
        host.mixer.voice_limit = Some(limit);
        Ok(())
    }

    /// The number of effects that are playing or paused.
    fn voice_count(host: &mut Host) -> Reply<usize> {
        Ok(host.mixer.voice_count())
    }
);
