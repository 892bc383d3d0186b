//! What a game cannot show from its scripts. The rest is tested through `--audio-out`, in tests/sound.

use std::sync::Arc;

use neap_core::config::Config;
use neap_core::door::MemoryDoor;
use neap_core::vfs::{MemorySource, Vfs};
use neap_core::world::World;

use super::*;
use crate::SoundLoader;
use crate::sound::tests::wav;

const DT: f64 = 1.0 / 60.0;
/// Enough frames for a sound to be streamed.
const LONG: usize = 500_000;

struct Rig {
    mixer: Mixer,
    world: World,
    files: MemorySource,
}

impl Rig {
    fn new() -> Self {
        let (vfs, files) = (Vfs::new(Arc::new(MemoryDoor::new())), MemorySource::new());
        vfs.mount(files.clone(), "").unwrap();
        let mut world = World::new(Config::default(), vfs, Log::new(|_, _| {})).unwrap();
        world.assets.register(SoundLoader);
        Self { mixer: Mixer::new(), world, files }
    }

    /// Writes a mono file, as a save in an editor would.
    fn save(&mut self, path: &str, rate: u32, samples: &[i16]) {
        self.files.insert(path, wav(1, rate, samples)).unwrap();
        self.world.assets.reload(path).unwrap();
    }

    fn play(&mut self, path: &str, is_music: bool, settings: Settings) -> VoiceId {
        let sound = self.world.assets.load(path).unwrap();
        let piece = Piece { sound, intro: None, loop_start: 0.0, loop_end: None, is_music };
        self.mixer.play(&mut self.world.assets, piece, PlayOptions { settings, bus: 2, ..Default::default() }).unwrap()
    }

    /// The left side of what `dts` give.
    fn record(&mut self, dts: &[f64]) -> Vec<i16> {
        let file = tempfile::NamedTempFile::new().unwrap();
        self.mixer.record(file.path()).unwrap();
        for &dt in dts {
            self.mixer.follow(&mut self.world);
            self.mixer.advance(dt);
        }
        self.mixer.finish_recording().unwrap();
        hound::WavReader::open(file.path()).unwrap().samples().step_by(2).map(Result::unwrap).collect()
    }
}

fn looping(is_looping: bool) -> Settings {
    Settings { is_looping, ..Settings::default() }
}

#[test]
fn half_a_second_ends_on_frame_30_at_any_rate() {
    for rate in [8000, 22_050, 44_100, 48_000, 96_000] {
        let mut rig = Rig::new();
        rig.save("a.wav", rate, &vec![1; rate as usize / 2]);
        let voice = rig.play("a.wav", false, looping(false));
        let last = (1..100).find(|_| {
            rig.mixer.advance(DT);
            rig.mixer.progress(voice).is_none()
        });
        assert_eq!((last, rig.mixer.next_ended()), (Some(30), Some((voice, Ending::Finished))), "at {rate} Hz");
    }
}

#[test]
fn an_empty_sound_ends_at_once_even_as_a_loop() {
    let mut rig = Rig::new();
    rig.save("a.wav", 8000, &[]);
    let voice = rig.play("a.wav", false, looping(true));
    assert_eq!((rig.record(&[DT]), rig.mixer.next_ended()), (vec![0; 800], Some((voice, Ending::Finished))));
}

#[test]
fn sounds_go_the_same_way_whether_or_not_they_are_mixed() {
    let history = |recording: Option<&Path>| {
        let (mut rig, mut random) = (Rig::new(), fastrand::Rng::with_seed(7));
        recording.inspect(|path| rig.mixer.record(path).unwrap());
        let files = [("0.wav", 1), ("1.wav", 700), ("2.wav", 3000), ("3.wav", LONG)];
        files.iter().for_each(|&(path, length)| rig.save(path, 44_100, &vec![100; length]));
        let (mut voices, mut history) = (Vec::new(), Vec::new());
        for _ in 0..600 {
            let pitch = 100_f64.powf(random.f64() * 1.5 - 0.5);
            let settings = Settings { pitch, is_paused: random.u8(..4) == 0, ..looping(random.u8(..10) == 0) };
            let (path, length) = files[random.usize(..4)];
            voices.push(rig.play(path, length == LONG, settings));
            let recent = voices[random.usize(voices.len().saturating_sub(6)..voices.len())];
            match random.u8(..5) {
                0 => rig.mixer.stop(recent),
                1 => rig.mixer.seek(recent, random.f64().powi(8) * 12.0),
                2 => rig.mixer.fade_out(recent, random.f64() / 20.0),
                _ => rig.mixer.set(recent, Settings { is_looping: random.u8(..4) == 0, ..settings }),
            }
            rig.mixer.advance(random.f64() / 100.0);
            history.extend(voices.iter().map(|&voice| rig.mixer.progress(voice)));
        }
        history
    };
    assert!(history(Some(tempfile::NamedTempFile::new().unwrap().path())) == history(None));
}

#[test]
fn a_stream_gives_the_samples_of_the_same_file_in_memory() {
    let mut random = fastrand::Rng::with_seed(3);
    let samples: Vec<i16> = (0..LONG).map(|_| random.i16(-9000..9000)).collect();
    let heard = |is_music| {
        let mut rig = Rig::new();
        rig.save("a.wav", 44_100, &samples);
        let voice = rig.play("a.wav", is_music, looping(true));
        assert_eq!(rig.mixer.mix.voices()[0].track.is_streamed, is_music);
        rig.mixer.seek(voice, 11.3);
        let mut heard = Vec::new();
        for pitch in [1.0, 0.5, 100.0, 1.3] {
            rig.mixer.set(voice, Settings { pitch, ..looping(true) });
            heard.extend(rig.record(&[DT; 4]));
        }
        heard
    };
    assert!(heard(true) == heard(false));
}

#[test]
fn loops_and_music_take_up_a_saved_file_and_other_sounds_finish_in_the_old() {
    for (is_music, is_looping, length, after) in
        [(false, true, 50, 3000), (true, false, LONG, 3000), (false, false, 9000, 1000)]
    {
        let mut rig = Rig::new();
        rig.save("a.wav", 48_000, &vec![1000; length]);
        let voice = rig.play("a.wav", is_music, looping(is_looping));
        assert_eq!(rig.record(&[DT]), [1000; 800]);

        rig.files.insert("a.wav", "broken").unwrap();
        assert!(rig.world.assets.reload("a.wav").is_err());
        assert_eq!(rig.record(&[DT]), [1000; 800]);

        rig.save("a.wav", 24_000, &vec![3000; length]);
        let heard = rig.record(&[DT]);
        assert!(heard.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 20), "there is a click");
        assert_eq!(heard[240..], [after; 560]);
        assert!(is_looping || rig.mixer.progress(voice).unwrap().0 == 3.0 * DT);
    }
}

#[test]
fn stopping_all_resets_the_buses() {
    let mut rig = Rig::new();
    rig.save("a.wav", 48_000, &[1000]);
    let old = rig.play("a.wav", true, looping(true));
    rig.mixer.set_bus(0, Bus { volume: 0.5, is_paused: false });
    rig.mixer.set_bus(2, Bus { volume: 1.0, is_paused: true });
    rig.mixer.stop_all();
    rig.play("a.wav", false, looping(true));
    assert_eq!((rig.record(&[DT]), rig.mixer.progress(old)), (vec![1000; 800], None));
}

#[test]
fn uneven_frames_do_not_drift() {
    assert_eq!(Rig::new().record(&[1.0 / 144.0; 144]).len(), 48_000);
}

#[test]
fn a_recording_that_cannot_be_made_names_its_path() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("missing/out.wav");
    let error = Mixer::new().record(&path).unwrap_err().to_string();
    assert!(error.starts_with(&format!("cannot write sound to {}: ", path.display())), "{error}");
}
