//! What `neap.audio` puts out.

#[cfg(target_os = "linux")]
mod device;
mod effects;
mod music;
mod space;

use std::f64::consts::TAU;
use std::io::Cursor;

use crate::support::Game;

type Frame = [i16; 2];

/// Output frames in one frame of the game, and in the ramp that a change takes.
const TICK: usize = 800;
const RAMP: usize = 240;

pub fn wav(sample_rate: u32, frames: &[Frame]) -> Vec<u8> {
    let spec =
        hound::WavSpec { channels: 2, sample_rate, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
    frames.as_flattened().iter().for_each(|&sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    file.into_inner()
}

/// Frames that cover the whole range and do not repeat, so that one out of place shows.
fn noise(seed: u32, length: usize) -> Vec<Frame> {
    let states =
        std::iter::successors(Some(seed), |state| Some(state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223)));
    states.skip(1).map(|state| [(state >> 16) as i16, (state >> 8) as i16]).take(length).collect()
}

fn sine(rate: u32, hertz: f64, amplitude: f64, length: usize) -> Vec<Frame> {
    (0..length).map(|at| [(amplitude * (TAU * hertz * at as f64 / f64::from(rate)).sin()).round() as i16; 2]).collect()
}

/// A game in which `at(frame, action)` runs `action` once that many frames have been mixed, and whose
/// `steady.wav` is a second of 8000 on both sides.
fn game(main: &str) -> Game {
    let prelude = "local audio = neap.audio
        local function at(frame, action) neap.timer.after_frames(frame + 1, action) end";
    Game::new(&format!("{prelude}\n{main}")).with("steady.wav", wav(48_000, &[[8000; 2]; 48_000]))
}

fn heard(game: &Game, frames: u32) -> Vec<Frame> {
    game.run(frames, &["--audio-out", "out.wav"]).success();
    let mut reader = hound::WavReader::open(game.path("out.wav")).unwrap();
    assert_eq!((reader.spec().channels, reader.spec().sample_rate), (2, 48_000));
    reader.samples().map(Result::unwrap).collect::<Vec<i16>>().as_chunks().0.to_vec()
}

/// The last output frame of each frame of the game, which is past any ramp.
fn levels(heard: &[Frame]) -> Vec<Frame> {
    heard.chunks(TICK).map(|tick| tick[TICK - 1]).collect()
}

fn largest_step(heard: &[Frame]) -> u16 {
    heard.windows(2).flat_map(|pair| [0, 1].map(|side| pair[0][side].abs_diff(pair[1][side]))).max().unwrap()
}

/// The amplitude of the sine of `hertz` on the left, and how many decibels below it all the rest is.
/// `heard` is a whole number of its periods.
fn analyse(heard: &[Frame], hertz: f64) -> (f64, f64) {
    let samples =
        || heard.iter().enumerate().map(|(at, frame)| (TAU * hertz * at as f64 / 48_000.0, f64::from(frame[0])));
    let mean = |term: &dyn Fn((f64, f64)) -> f64| samples().map(term).sum::<f64>() / heard.len() as f64;
    let [sin, cos] = [f64::sin, f64::cos].map(|wave| 2.0 * mean(&|(phase, sample)| sample * wave(phase)));
    let rest = mean(&|(phase, sample)| (sample - sin * phase.sin() - cos * phase.cos()).powi(2));
    (sin.hypot(cos), 10.0 * ((sin * sin + cos * cos) / 2.0 / rest).log10())
}

#[track_caller]
fn assert_same(heard: &[Frame], expected: &[Frame]) {
    let wrong = heard.iter().zip(expected).enumerate().find(|(_, (heard, expected))| heard != expected);
    assert_eq!((wrong, heard.len()), (None, expected.len()));
}
