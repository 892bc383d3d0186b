//! The order in which frames are played: an intro, then a sound, of which a part may repeat.
//!
//! A *position* counts frames from the start of the intro. An *index* counts the frames that have been
//! played, so it keeps growing as the loop goes round. Reading by index makes every join exact, also
//! under the resampler.

use std::ops::Range;

use neap_core::assets::{AssetError, AssetId, Assets};

use crate::{MAX_FRAMES, Sound, SoundError, resample};

/// What to play.
#[derive(Debug, Clone, Copy)]
pub struct Piece {
    /// The file.
    pub sound: AssetId,
    /// A file that is played once before it.
    pub intro: Option<AssetId>,
    /// Where a loop goes back to, in seconds of `sound`.
    pub loop_start: f64,
    /// Where it turns back, if that is before the end.
    pub loop_end: Option<f64>,
    /// Music is streamed, and no effect takes its place.
    pub is_music: bool,
}

/// Why a piece cannot be played.
#[derive(Debug, thiserror::Error)]
pub enum PieceError {
    /// One of its files cannot be had.
    #[error(transparent)]
    Asset(#[from] AssetError),
    /// Its loop is empty, or not within the sound.
    #[error("cannot loop '{path}' from {start} to {end} seconds: a loop goes forward, within its {duration} seconds")]
    Loop {
        /// The file.
        path: String,
        /// The loop's start.
        start: f64,
        /// Its end.
        end: f64,
        /// The length of the file.
        duration: f64,
    },
}

impl Piece {
    pub(crate) fn assets(&self) -> impl Iterator<Item = AssetId> + use<> {
        self.intro.into_iter().chain([self.sound])
    }

    /// A number that changes when one of its files is reloaded.
    pub(crate) fn version(&self, assets: &Assets) -> u32 {
        self.assets().map(|asset| assets.version(asset)).fold(0, u32::wrapping_add)
    }

    pub(crate) fn load(&self, assets: &mut Assets, is_looping: bool) -> Result<Track, PieceError> {
        let sound = Sound::clone(&*assets.get::<Sound>(self.sound)?);
        if !self.is_music {
            sound.decode().map_err(|why| undecodable(assets, self.sound, why))?;
        }
        let intro = self.intro.map(|id| {
            let intro = assets.get::<Sound>(id)?;
            at_rate(&intro, sound.rate()).map_err(|why| undecodable(assets, id, why))
        });
        let intro = intro.transpose()?;

        let (rate, length) = (f64::from(sound.rate()), sound.length() as u64);
        let frame = |seconds: f64| (seconds * rate).round() as u64;
        let (start, end) = (frame(self.loop_start), self.loop_end.map_or(length, frame));
        if (start, end) != (0, length) && (start >= end || end > length) {
            let (path, duration) = (assets.path(self.sound).into(), length as f64 / rate);
            let (start, end) = (self.loop_start, self.loop_end.unwrap_or(duration));
            return Err(PieceError::Loop { path, start, end, duration });
        }
        Ok(Track { is_looping, ..Track::new(intro, sound, start..end) })
    }
}

fn undecodable(assets: &Assets, id: AssetId, why: SoundError) -> AssetError {
    AssetError::Undecodable { path: assets.path(id).into(), cause: why.to_string() }
}

/// A track has one rate, so an intro that has another is converted, which takes all of it.
fn at_rate(sound: &Sound, rate: u32) -> Result<Sound, SoundError> {
    if sound.rate() == rate {
        return Ok(sound.clone());
    }
    if sound.length() as f64 * f64::from(rate) / f64::from(sound.rate()) > MAX_FRAMES as f64 {
        return Err(SoundError::TooLong);
    }
    let sides = sound.decode()?.iter().map(|side| resample::convert(side, sound.rate(), rate));
    Ok(Sound::from_sides(sides.collect(), rate))
}

#[derive(Debug, Clone)]
pub(crate) struct Track {
    pub intro: Option<Sound>,
    pub sound: Sound,
    pub is_looping: bool,
    /// Whether some of it was not in memory when it was made.
    pub is_streamed: bool,
    /// Positions.
    repeated: Range<u64>,
}

/// Frames that follow each other both in a track and in one of its sounds.
pub(crate) struct Stretch<'a> {
    pub sound: &'a Sound,
    pub is_intro: bool,
    pub frames: Range<usize>,
}

impl Track {
    /// `repeated` is in frames of `sound`.
    pub fn new(intro: Option<Sound>, sound: Sound, repeated: Range<u64>) -> Self {
        let before = intro.as_ref().map_or(0, Sound::length) as u64;
        let is_streamed = intro.iter().chain([&sound]).any(|sound| sound.decoded().is_none());
        Self { intro, sound, is_looping: false, is_streamed, repeated: before + repeated.start..before + repeated.end }
    }

    pub fn rate(&self) -> f64 {
        self.sound.rate().into()
    }

    /// In frames, without repeats.
    pub fn length(&self) -> u64 {
        self.intro_length() + self.sound.length() as u64
    }

    fn intro_length(&self) -> u64 {
        self.intro.as_ref().map_or(0, Sound::length) as u64
    }

    fn repeats(&self) -> bool {
        self.is_looping && !self.repeated.is_empty()
    }

    /// The index at which it is over, if it ever is.
    pub fn end(&self) -> Option<u64> {
        (!self.repeats()).then(|| self.length())
    }

    pub fn position(&self, index: u64) -> u64 {
        let Range { start, end } = self.repeated;
        if self.repeats() && index >= end { start + (index - start) % (end - start) } else { index }
    }

    /// What is played from `index` up to the next join. Before the start and after the end there is nothing.
    pub fn stretch(&self, index: i64) -> Option<Stretch<'_>> {
        let (position, before) = (self.position(index.try_into().ok()?), self.intro_length());
        let (sound, frames) = match &self.intro {
            Some(intro) if position < before => (intro, position..before),
            _ => (&self.sound, position - before..self.end().unwrap_or(self.repeated.end) - before),
        };
        let is_intro = position < before;
        (!frames.is_empty()).then_some(Stretch { sound, is_intro, frames: frames.start as usize..frames.end as usize })
    }

    /// The left and right samples from `index` on, as many as `spare` has room for, of a track that is not
    /// streamed. They are copied there only if they span a join.
    pub fn samples<'a>(&'a self, index: i64, [left, right]: [&'a mut [f32]; 2]) -> [&'a [f32]; 2] {
        let mut done = 0;
        while done < left.len() {
            let Some(sides) = self.stretch(index + done as i64).and_then(|stretch| stretch.decoded()) else {
                (left[done], right[done]) = (0.0, 0.0);
                done += 1;
                continue;
            };
            let count = sides[0].len().min(left.len() - done);
            if count == left.len() {
                return sides.map(|side| &side[..count]);
            }
            left[done..done + count].copy_from_slice(&sides[0][..count]);
            right[done..done + count].copy_from_slice(&sides[1][..count]);
            done += count;
        }
        [left, right]
    }
}

impl<'a> Stretch<'a> {
    /// Its left and right samples, if they are in memory.
    pub fn decoded(&self) -> Option<[&'a [f32]; 2]> {
        let sides = self.sound.decoded()?;
        Some([sides.first()?, sides.last()?].map(|side| &side[self.frames.clone()]))
    }
}
