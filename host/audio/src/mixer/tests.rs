use super::*;
use crate::voice::FADE_FRAMES;

const DT: f64 = 1.0 / 60.0;
const LOOP: PlayOptions = PlayOptions { volume: 1.0, pitch: 1.0, pan: 0.0, looping: true };

/// What `play` makes a mixer record.
fn recorded(play: impl FnOnce(&mut Mixer)) -> Vec<[i16; 2]> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.wav");
    let mut mixer = Mixer::new();
    mixer.record(&path).unwrap();
    play(&mut mixer);
    mixer.finish_recording().unwrap();
    let mut reader = hound::WavReader::open(path).unwrap();
    assert_eq!((reader.spec().channels, reader.spec().sample_rate), (2, 48_000));
    let samples: Vec<i16> = reader.samples().map(Result::unwrap).collect();
    samples.as_chunks().0.to_vec()
}

fn one_frame_of(sound: &Sound, options: PlayOptions) -> Vec<[i16; 2]> {
    recorded(|mixer| {
        mixer.play(sound, options);
        mixer.advance(DT);
    })
}

fn sound(frames: impl IntoIterator<Item = [i16; 2]>, rate: u32) -> Sound {
    Sound::from_frames(frames.into_iter().map(|frame| frame.map(|s| f32::from(s) / 32768.0)).collect(), rate).unwrap()
}

fn ramp(length: i16) -> Sound {
    sound((0..length).map(|index| [index; 2]), SAMPLE_RATE)
}

#[test]
fn a_48_khz_stereo_sound_comes_out_as_it_went_in() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut frames: Vec<_> = (0..2000).map(|_| [random.i16(..), random.i16(..)]).collect();
    frames.push([i16::MIN, i16::MAX]);
    let out = recorded(|mixer| {
        mixer.advance(DT);
        mixer.play(&sound(frames.clone(), SAMPLE_RATE), PlayOptions::default());
        (0..3).for_each(|_| mixer.advance(DT));
    });
    assert_eq!(out, [vec![[0; 2]; 800], frames, vec![[0; 2]; 399]].concat());
}

#[test]
fn volume_and_pan_scale_the_sides() {
    let steady = sound([[8000; 2]], SAMPLE_RATE);
    let first = |volume, pan| one_frame_of(&steady, PlayOptions { volume, pan, ..LOOP })[0];
    assert_eq!(first(0.5, 0.0), [4000, 4000]);
    assert_eq!(first(1.0, -1.0), [8000, 0]);
    assert_eq!(first(2.0, 0.5), [8000, 16000]);
    assert_eq!(first(50.0, 0.0), [i16::MAX; 2]);
    assert_eq!(first(f64::NAN, 0.0), [0, 0]);
}

#[test]
fn a_loop_joins_without_a_gap_and_pitch_changes_the_step() {
    let left = |pitch| one_frame_of(&ramp(3), PlayOptions { pitch, ..LOOP }).into_iter().map(|frame| frame[0]);
    assert!(left(1.0).eq([0, 1, 2].into_iter().cycle().take(800)));
    assert!(left(2.0).eq([0, 2, 1].into_iter().cycle().take(800)));
}

#[test]
fn a_resampled_looping_sine_stays_a_sine() {
    let sine = |index: usize, rate: f64| 30_000.0 * (std::f64::consts::TAU * 441.0 * index as f64 / rate).sin();
    let period = sound((0..100).map(|index| [sine(index, 44_100.0).round() as i16; 2]), 44_100);
    for (index, frame) in one_frame_of(&period, LOOP).iter().enumerate() {
        assert!((f64::from(frame[0]) - sine(index, 48_000.0)).abs() < 2.0, "frame {index} is {frame:?}");
    }
}

#[test]
fn half_a_second_ends_on_frame_30_at_any_rate() {
    for rate in [8000, 22_050, 44_100, 48_000, 96_000] {
        let mut mixer = Mixer::new();
        let voice = mixer.play(&sound(vec![[1; 2]; rate as usize / 2], rate), PlayOptions::default());
        let last = (1..100).find(|_| {
            mixer.advance(DT);
            !mixer.is_active(voice)
        });
        assert_eq!(last, Some(30), "at {rate} Hz");
    }
}

#[test]
fn pausing_fades_out_and_resuming_carries_on() {
    let out = recorded(|mixer| {
        let voice = mixer.play(&ramp(4000), PlayOptions::default());
        mixer.advance(DT);
        mixer.pause(voice);
        (0..10).for_each(|_| mixer.advance(DT));
        assert!(mixer.is_active(voice));
        mixer.resume(voice);
        mixer.advance(DT);
    });
    let fade = FADE_FRAMES as usize;
    assert!(out.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 10), "there is a click");
    assert!(out[800 + fade..8800].iter().all(|frame| *frame == [0; 2]));
    assert_eq!(out[8800 + 500], [(800 + fade + 500) as i16; 2]);
}

#[test]
fn a_stopped_voice_stays_stopped_and_is_unheard_if_it_never_began() {
    let out = recorded(|mixer| {
        let voice = mixer.play(&ramp(100), LOOP);
        mixer.stop(voice);
        mixer.resume(voice);
        assert!(!mixer.is_active(voice));
        mixer.advance(DT);
    });
    assert_eq!(out, [[0; 2]; 800]);
}

#[test]
fn an_empty_sound_ends_at_once_even_as_a_loop() {
    let mut mixer = Mixer::new();
    let voice = mixer.play(&ramp(0), LOOP);
    mixer.advance(DT);
    assert!(!mixer.is_active(voice));
}

#[test]
fn at_the_limit_the_oldest_effect_gives_way_and_loops_stay() {
    let (mut mixer, long) = (Mixer::new(), ramp(4000));
    let music = mixer.play(&long, LOOP);
    let effects: Vec<_> = (0..1000).map(|_| mixer.play(&long, PlayOptions::default())).collect();
    let (old, new) = effects.split_at(1000 - (MAX_VOICES - 1));
    assert!(mixer.is_active(music));
    assert!(old.iter().all(|&voice| !mixer.is_active(voice)) && new.iter().all(|&voice| mixer.is_active(voice)));
    assert_eq!(mixer.mix.voices().len(), MAX_VOICES);
}

#[test]
fn voices_end_on_the_same_frame_whether_or_not_they_are_mixed() {
    let history = |mixer: &mut Mixer| {
        let mut random = fastrand::Rng::with_seed(7);
        let (mut voices, mut history) = (Vec::new(), Vec::new());
        for _ in 0..300 {
            let options = PlayOptions { pitch: 0.3 + 3.0 * random.f64(), looping: random.u8(..20) == 0, ..LOOP };
            voices.push(mixer.play(&ramp(random.i16(0..3000)), options));
            let recent = voices[random.usize(voices.len().saturating_sub(6)..voices.len())];
            [Mixer::pause, Mixer::resume, Mixer::resume, Mixer::stop][random.usize(..4)](mixer, recent);
            mixer.advance(random.f64() / 100.0);
            history.extend(voices.iter().map(|&voice| mixer.is_active(voice)));
        }
        history
    };
    recorded(|mixer| assert_eq!(history(mixer), history(&mut Mixer::new())));
}

#[test]
fn uneven_frames_do_not_drift() {
    assert_eq!(recorded(|mixer| (0..144).for_each(|_| mixer.advance(1.0 / 144.0))).len(), 48_000);
}

#[test]
fn a_recording_that_cannot_be_made_names_its_path() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("missing/out.wav");
    let error = Mixer::new().record(&path).unwrap_err().to_string();
    assert!(error.starts_with(&format!("cannot write sound to {}: ", path.display())), "{error}");
}
