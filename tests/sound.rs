//! What `neap.audio` puts out.

use crate::support::{Game, repository};

/// The left channel of a third of a second, in a game that has a quarter second of 440 Hz at half of full scale.
fn heard(main: &str) -> Vec<f64> {
    let tone = std::fs::read(repository().join("tests/engine/assets/tone.wav")).unwrap();
    let game = Game::new(main).with("tone.wav", tone);
    game.run(20, &["--audio-out", "out.wav"]).success();
    let samples = hound::WavReader::open(game.path("out.wav")).unwrap().into_samples::<i16>();
    samples.step_by(2).map(|sample| f64::from(sample.unwrap()) / 32768.0).collect()
}

fn peak(samples: &[f64]) -> f64 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn volume_and_pitch_reach_the_output() {
    let samples = heard("neap.audio.play('tone.wav', { volume = 0.5, pitch = 2 })");
    let cycles = samples[..4800].windows(2).filter(|pair| pair[0] >= 0.0 && pair[1] < 0.0).count();
    assert_eq!(((peak(&samples) * 100.0).round(), cycles), (25.0, 88));
    assert_eq!(peak(&samples[6100..]), 0.0);
}

#[test]
fn a_pause_and_a_cancel_are_silent() {
    let samples = heard(
        "local sound = neap.audio.play('tone.wav')
         for frame, method in pairs({ [3] = sound.pause, [5] = sound.resume, [7] = sound.cancel }) do
           neap.timer.after_frames(frame, function() method(sound) end)
         end",
    );
    // The second half of each frame, which is past any fade.
    let heard = samples.chunks(800).take(8).map(|frame| peak(&frame[400..]) > 0.0);
    assert_eq!(heard.collect::<Vec<_>>(), [true, true, false, false, true, true, false, false]);
}
