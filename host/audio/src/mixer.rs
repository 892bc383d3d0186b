//! The game's side of sound.

mod follow;
mod playing;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::Path;

use neap_core::assets::Assets;
use neap_core::log::Log;
use neap_core::scene::Slot;

use crate::device::Device;
use crate::mix::{BLOCK_FRAMES, Command, Mix};
use crate::recording::{RecordError, Recording};
use crate::track::Track;
use crate::voice::{Change, Serial, Voice};
use crate::{Bus, Piece, PieceError, PlayOptions, SAMPLE_RATE, Settings};
use playing::Playing;

/// The most effects that can be playing or paused at once.
pub const MAX_VOICES: usize = 256;
/// The most buses, the master included.
pub const MAX_BUSES: usize = 256;
/// The most pieces of music at once, which is one and those that are still fading out.
const MAX_MUSIC: usize = 8;

/// Names a playing sound for good: no later one gets the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VoiceId(pub u64);

/// How a sound ended, if it was not by [`Mixer::stop`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// It reached its end, or that of its fade.
    Finished,
    /// It gave way to another at a limit, or found no place.
    Stolen,
}

/// Plays sounds. Until it is given a device or a recording, it only keeps time.
///
/// What is done to a sound that has ended has no effect. Changes are heard from the next [`Mixer::advance`].
#[derive(Default)]
pub struct Mixer {
    /// The node that hears positional sounds, in place of the view's centre. See [`crate::Emitter::node`].
    pub listener: Option<Slot>,
    /// A limit on effects that is lower than [`MAX_VOICES`].
    pub voice_limit: Option<usize>,
    /// The active sounds, in order of id. Each has one voice in `mix`.
    playing: Vec<Playing>,
    /// Those that are missing are at their defaults.
    buses: Vec<Bus>,
    ended: BTreeMap<VoiceId, Ending>,
    last_serial: Serial,
    /// `Assets::changes`, as of the last look for reloaded files.
    asset_changes: u64,
    mix: Mix,
    /// Time that has passed but is not yet mixed, in frames: between -0.5 and 0.5.
    owed_frames: f64,
    device: Option<Device>,
    recording: Option<Recording>,
}

impl Mixer {
    /// A mixer with nothing playing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Plays on the system's default output from now on. That is opened in the background when the first
    /// sound plays, and again whenever it is lost. Having none is a warning in `log`.
    pub fn open_device(&mut self, log: &Log) {
        self.device = Some(Device::new(log.clone()));
    }

    /// Goes on with the recording of a mixer that is ending, and opens a device if that had one.
    pub fn take_outputs(&mut self, old: &mut Mixer, log: &Log) {
        self.recording = old.recording.take();
        if old.device.take().is_some() {
            self.open_device(log);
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

    /// Starts a piece. An error leaves everything as it was.
    pub fn play(&mut self, assets: &mut Assets, piece: Piece, options: PlayOptions) -> Result<VoiceId, PieceError> {
        let track = piece.load(assets, options.settings.is_looping)?;
        self.last_serial += 1;
        let playing = Playing::new(self.last_serial, piece, options, &track, piece.version(assets));
        let id = playing.id;
        if self.make_room(&playing) {
            let voice = Voice::new(playing.serial, track, playing.controls(&self.buses), frames_in(options.fade_in));
            self.start(voice);
            self.playing.push(playing);
        } else {
            self.ended.insert(id, Ending::Stolen);
        }
        Ok(id)
    }

    /// Ends as many of its rivals as the limits on `new` take, or none if one of those would outrank it.
    fn make_room(&mut self, new: &Playing) -> bool {
        let all = if new.piece.is_music { MAX_MUSIC } else { self.voice_limit.unwrap_or(MAX_VOICES).min(MAX_VOICES) };
        let mut losers = Vec::new();
        for (limit, is_per_file) in [(new.options.limit.unwrap_or(all), true), (all, false)] {
            let is_rival = |old: &&Playing| {
                old.piece.is_music == new.piece.is_music && (!is_per_file || old.piece.sound == new.piece.sound)
            };
            let rivals = || self.playing.iter().filter(is_rival);
            let count = if self.playing.len() < limit { 0 } else { rivals().count() - losers.len() };
            for _ in limit.max(1)..=count {
                match rivals().filter(|old| !losers.contains(&old.id)).min_by(|a, b| a.compare_worth(b)) {
                    Some(old) if old.options.priority <= new.options.priority => losers.push(old.id),
                    _ => return false,
                }
            }
        }
        for id in losers {
            self.stop(id);
            self.ended.insert(id, Ending::Stolen);
        }
        true
    }

    /// Ends a sound.
    pub fn stop(&mut self, id: VoiceId) {
        if let Some(index) = self.index_of(id) {
            let serial = self.playing.remove(index).serial;
            self.change(serial, Change::Stop);
        }
    }

    /// Ends all sounds, and puts the buses, the listener and the limit back as they were at first.
    pub fn stop_all(&mut self) {
        std::mem::take(&mut self.playing).iter().for_each(|playing| self.change(playing.serial, Change::Stop));
        (self.buses, self.ended, self.listener, self.voice_limit, self.asset_changes) = Default::default();
        self.owed_frames = 0.0;
    }

    /// Lets a sound fall silent over `seconds`, after which it has finished. A paused one finishes at once.
    pub fn fade_out(&mut self, id: VoiceId, seconds: f64) {
        if let Some(index) = self.index_of(id) {
            self.update_controls(index);
            self.change(self.playing[index].serial, Change::FadeOut(frames_in(seconds)));
        }
    }

    /// Changes a sound's settings.
    pub fn set(&mut self, id: VoiceId, settings: Settings) {
        let Some((index, voice)) = self.find(id) else { return };
        let (serial, mut track) = (voice.serial, voice.track.clone());
        self.playing[index].options.settings = settings;
        if std::mem::replace(&mut track.is_looping, settings.is_looping) == settings.is_looping {
            return;
        }
        if track.is_streamed {
            self.replace(id, track, None);
        } else {
            self.change(serial, Change::Loop(settings.is_looping));
        }
    }

    /// Goes on from the frame nearest to `seconds`, counted from the start of the intro.
    pub fn seek(&mut self, id: VoiceId, seconds: f64) {
        if let Some((_, voice)) = self.find(id) {
            self.replace(id, voice.track.clone(), Some(seconds));
        }
    }

    /// Cross-fades a sound to a new voice.
    fn replace(&mut self, id: VoiceId, track: Track, seconds: Option<f64>) {
        self.last_serial += 1;
        let Some((index, old)) = self.find(id) else { return };
        let (old, new) = (old.serial, old.successor(self.last_serial, track, seconds));
        (self.playing[index].serial, self.playing[index].rate) = (new.serial, new.track.rate());
        self.change(old, Change::Stop);
        self.start(new);
    }

    /// Changes the bus with this index, which is below [`MAX_BUSES`].
    pub fn set_bus(&mut self, index: usize, bus: Bus) {
        if index < MAX_BUSES {
            self.buses.resize(self.buses.len().max(index + 1), Bus::default());
            self.buses[index] = bus;
        }
    }

    /// The position and the length of a sound that is playing or paused, in seconds at pitch 1. Like all
    /// that can be asked here, this follows from the calls that were made, and never from the device.
    pub fn progress(&self, id: VoiceId) -> Option<(f64, f64)> {
        let (_, voice) = self.find(id)?;
        Some((voice.seconds(), voice.track.length() as f64 / voice.track.rate()))
    }

    /// The number of effects that are playing or paused.
    pub fn voice_count(&self) -> usize {
        self.playing.iter().filter(|playing| !playing.piece.is_music).count()
    }

    /// Takes the oldest of the sounds that have finished or been stolen.
    pub fn next_ended(&mut self) -> Option<(VoiceId, Ending)> {
        self.ended.pop_first()
    }

    /// Lets `dt` seconds of real (unscaled) time pass. Call it once a frame, after the scripts.
    pub fn advance(&mut self, dt: f64) {
        (0..self.playing.len()).for_each(|index| self.update_controls(index));
        if let Some(device) = &mut self.device {
            device.flush(&self.mix);
        }

        let due = self.owed_frames + dt.max(0.0) * f64::from(SAMPLE_RATE);
        let frames = due.round() as u32;
        self.owed_frames = (due - f64::from(frames)).min(0.5);
        if let Some(recording) = &mut self.recording {
            let mut block = [[0.0; 2]; BLOCK_FRAMES];
            for done in (0..frames as usize).step_by(BLOCK_FRAMES) {
                let block = &mut block[..BLOCK_FRAMES.min(frames as usize - done)];
                self.mix.render(block, drop);
                recording.write(block);
            }
        } else {
            self.mix.skip(frames);
        }

        let is_over = |playing: &mut Playing| !self.mix.voice(playing.serial).is_some_and(Voice::is_active);
        self.ended.extend(self.playing.extract_if(.., is_over).map(|playing| (playing.id, Ending::Finished)));
    }

    fn update_controls(&mut self, index: usize) {
        let (serial, controls) = (self.playing[index].serial, self.playing[index].controls(&self.buses));
        if self.mix.voice(serial).is_some_and(|voice| voice.controls() != controls) {
            self.change(serial, Change::Control(controls, controls.kernel()));
        }
    }

    fn index_of(&self, id: VoiceId) -> Option<usize> {
        self.playing.binary_search_by_key(&id, |playing| playing.id).ok()
    }

    fn find(&self, id: VoiceId) -> Option<(usize, &Voice)> {
        let index = self.index_of(id)?;
        Some((index, self.mix.voice(self.playing[index].serial).filter(|voice| voice.is_active())?))
    }

    fn start(&mut self, voice: Voice) {
        if let Some(device) = &mut self.device {
            device.send(Command::Play(voice.copy()));
        }
        self.mix.apply(Command::Play(voice), drop);
    }

    fn change(&mut self, serial: Serial, change: Change) {
        if let Some(device) = &mut self.device {
            device.send(Command::Change(serial, change));
        }
        self.mix.apply(Command::Change(serial, change), drop);
    }
}

fn frames_in(seconds: f64) -> u32 {
    (seconds * f64::from(SAMPLE_RATE)).round() as u32
}
