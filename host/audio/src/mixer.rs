//! The game's side of sound.

use std::path::Path;

use neap_core::log::{Level, Log};

use crate::device::Device;
use crate::mix::{Command, Mix};
use crate::recording::{RecordError, Recording};
use crate::voice::{State, Voice};
use crate::{PlayOptions, SAMPLE_RATE, Sound, VoiceId};

/// The most voices that can be playing or paused at once.
pub const MAX_VOICES: usize = 256;

/// Plays sounds. Until it is given a device or a recording, it only keeps time.
#[derive(Default)]
pub struct Mixer {
    mix: Mix,
    last_id: u64,
    /// Time that has passed but is not yet mixed, in frames: between -0.5 and 0.5.
    owed_frames: f64,
    device: Option<(Device, Log)>,
    recording: Option<Recording>,
}

impl Mixer {
    /// A mixer with nothing playing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Plays on the system's default output from now on. Having none, or losing it, is a warning in `log`.
    pub fn open_device(&mut self, log: &Log) {
        match Device::open() {
            Ok(device) => self.device = Some((device, log.clone())),
            Err(why) => log.write(Level::Warn, format_args!("no sound device, so the game is silent ({why})")),
        }
    }

    /// Writes all that is mixed from now on to a WAV file: 48 kHz, stereo, 16 bits.
    pub fn record(&mut self, path: &Path) -> Result<(), RecordError> {
        self.recording = Some(Recording::create(path)?);
        Ok(())
    }

    /// Completes the recording, if there is one, and reports any failure to write it.
    pub fn finish_recording(&mut self) -> Result<(), RecordError> {
        self.recording.take().map_or(Ok(()), Recording::finish)
    }

    /// Starts `sound` at the beginning of the next [`Self::advance`]. At [`MAX_VOICES`] it takes the
    /// place of the oldest voice that does not loop or, if all do, of the oldest.
    pub fn play(&mut self, sound: &Sound, options: PlayOptions) -> VoiceId {
        let active = || self.mix.voices().iter().filter(|voice| voice.is_active());
        if active().count() >= MAX_VOICES
            && let Some(oldest) = active().min_by_key(|voice| voice.looping)
        {
            self.stop(oldest.id);
        }
        self.last_id += 1;
        let id = VoiceId(self.last_id);
        self.command(Command::Play(Voice::new(id, sound.clone(), options)));
        id
    }

    /// Ends a voice. Like `pause` and `resume`, this does nothing to one that has ended.
    pub fn stop(&mut self, voice: VoiceId) {
        self.command(Command::Set(voice, State::Stopped));
    }

    /// Ends all voices.
    pub fn stop_all(&mut self) {
        let voices: Vec<VoiceId> = self.mix.voices().iter().map(|voice| voice.id).collect();
        voices.into_iter().for_each(|voice| self.stop(voice));
    }

    /// Holds a voice where it is.
    pub fn pause(&mut self, voice: VoiceId) {
        self.command(Command::Set(voice, State::Paused));
    }

    /// Lets a paused voice go on.
    pub fn resume(&mut self, voice: VoiceId) {
        self.command(Command::Set(voice, State::Playing));
    }

    /// Whether a voice is playing or paused. This follows from the calls made here, never from the device.
    pub fn is_active(&self, voice: VoiceId) -> bool {
        self.mix.index_of(voice).is_some_and(|index| self.mix.voices()[index].is_active())
    }

    /// Lets `dt` seconds of real (unscaled) time pass. Call it once a frame, after the scripts.
    pub fn advance(&mut self, dt: f64) {
        if let Some((_, log)) = self.device.take_if(|(device, _)| device.is_lost()) {
            log.write(Level::Warn, "the sound device is gone, so the game is silent");
        }
        if let Some((device, _)) = &mut self.device {
            device.feed.flush(self.mix.voices());
        }

        let due = self.owed_frames + dt.max(0.0) * f64::from(SAMPLE_RATE);
        let frames = due.round() as u32;
        self.owed_frames = (due - f64::from(frames)).min(0.5);

        let Some(recording) = &mut self.recording else { return self.mix.skip(frames) };
        let mut buffer = [[0.0; 2]; 1024];
        for done in (0..frames as usize).step_by(buffer.len()) {
            let length = buffer.len().min(frames as usize - done);
            self.mix.render(&mut buffer[..length], drop);
            recording.write(&buffer[..length]);
        }
    }

    fn command(&mut self, command: Command) {
        if let Some((device, _)) = &mut self.device {
            device.feed.send(command.clone());
        }
        self.mix.apply(command, drop);
    }
}

#[cfg(test)]
mod tests;
