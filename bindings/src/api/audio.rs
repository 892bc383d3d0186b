//! The mixer's voices, by ids.

use neap_audio::{PlayOptions, Sound, VoiceId};
use neap_core::assets::AssetId;

use crate::Host;
use crate::declare::Reply;

fast_natives!(
    /// Starts a sound, and returns its voice.
    fn play(host: &mut Host, sound: AssetId, volume: f64, pitch: f64) -> Reply<usize> {
        let sound = host.world.assets.get::<Sound>(sound)?;
        Ok(host.mixer.play(&sound, PlayOptions { volume, pitch, ..PlayOptions::default() }).0 as usize)
    }

    /// Ends a voice.
    fn stop(host: &mut Host, voice: usize) -> Reply {
        host.mixer.stop(VoiceId(voice as u64));
        Ok(())
    }

    /// Holds a voice where it is, or lets it go on.
    fn set_paused(host: &mut Host, voice: usize, is_paused: bool) -> Reply {
        let voice = VoiceId(voice as u64);
        if is_paused {
            host.mixer.pause(voice)
        } else {
            host.mixer.resume(voice)
        }
        Ok(())
    }

    /// Whether a voice is playing or paused.
    fn is_active(host: &mut Host, voice: usize) -> Reply<bool> {
        Ok(host.mixer.is_active(VoiceId(voice as u64)))
    }
);
