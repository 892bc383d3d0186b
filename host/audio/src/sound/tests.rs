use std::f32::consts::FRAC_1_SQRT_2;
use std::io::Cursor;

use super::*;

const SWEEP_OGG: &[u8] = include_bytes!("../../fixtures/sweep.ogg");
/// Of variable bit rate, and with no header that states its length.
const SWEEP_MP3: &[u8] = include_bytes!("../../fixtures/sweep.mp3");
const TONE_FLAC: &[u8] = include_bytes!("../../fixtures/tone.flac");

pub(crate) fn wav(channels: u16, sample_rate: u32, samples: &[i16]) -> Vec<u8> {
    let spec = hound::WavSpec { channels, sample_rate, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec).unwrap();
    samples.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    file.into_inner()
}

fn error(file: &[u8]) -> String {
    Sound::from_file(file.to_vec()).unwrap_err().to_string()
}

#[test]
fn stereo_keeps_its_sides_and_mono_has_one() {
    let stereo = Sound::from_file(wav(2, 22_050, &[16384, -8192, 0, 4096])).unwrap();
    assert_eq!((stereo.decode().unwrap(), stereo.rate()), (&[vec![0.5, 0.0], vec![-0.25, 0.125]][..], 22_050));
    assert_eq!(Sound::from_file(wav(1, 8000, &[16384])).unwrap().decode().unwrap(), [[0.5]]);
}

#[test]
fn a_centre_channel_is_shared() {
    let sound = Sound::from_file(wav(3, 8000, &[8192, 0, 16384])).unwrap();
    assert_eq!(sound.decode().unwrap(), [[0.25 + 0.5 * FRAC_1_SQRT_2], [0.5 * FRAC_1_SQRT_2]]);
}

#[test]
fn compressed_formats_decode_to_their_tone() {
    // Each is a quarter of a second of 440 Hz at half of full scale, mono at 22,050 Hz.
    let files: [&[u8]; 3] =
        [include_bytes!("../../fixtures/tone.ogg"), include_bytes!("../../fixtures/tone.mp3"), TONE_FLAC];
    for file in files {
        let sound = Sound::from_file(file.to_vec()).unwrap();
        assert_eq!((sound.length(), sound.rate()), (5512, 22_050));
        for (index, frame) in sound.decode().unwrap()[0].iter().enumerate().take(5000).skip(500) {
            let expected = 0.5 * (std::f32::consts::TAU * 440.0 * index as f32 / 22_050.0).sin();
            assert!((frame - expected).abs() < 0.05, "frame {index} is {frame:?}, not {expected}");
        }
    }
}

#[test]
fn a_wav_with_no_samples_is_silence() {
    assert_eq!(Sound::from_file(wav(1, 8000, &[])).unwrap().length(), 0);
}

#[test]
fn a_wav_written_to_a_pipe_is_read_to_its_end() {
    let mut file = wav(1, 8000, &[1; 5000]);
    file[4..8].fill(0xFF);
    file[40..44].fill(0xFF);
    assert_eq!(Sound::from_file(file).unwrap().length(), 5000);
}

#[test]
fn bad_files_say_what_is_wrong() {
    assert_eq!(error(b""), "not a WAV (PCM or float), Ogg Vorbis, MP3 or FLAC sound");
    assert_eq!(error(b"just some text"), "not a WAV (PCM or float), Ogg Vorbis, MP3 or FLAC sound");
    let cut = error(&wav(1, 8000, &[1; 5000])[..6000]);
    assert!(
        cut.starts_with("the sound is damaged: only ") && cut.ends_with(" of its 5000 frames can be read"),
        "{cut}"
    );

    let mut no_rate = wav(1, 8000, &[1]);
    no_rate[24..32].fill(0);
    assert_eq!(error(&no_rate), "the sample rate is 0 Hz; it must be from 1 to 768000");

    let not_a_number = {
        let mut file = wav(1, 8000, &[0, 0, -1, -1]);
        // The same bytes as 32-bit floats.
        (file[20], file[32], file[34]) = (3, 4, 32);
        file[28..32].copy_from_slice(&32_000_u32.to_le_bytes());
        error(&file)
    };
    assert_eq!(not_a_number, "the sound is damaged: frame 1 is not a finite number");
}

#[test]
fn a_file_that_is_cut_off_or_has_a_hole_is_refused() {
    assert_eq!(error(&SWEEP_OGG[..SWEEP_OGG.len() - 100]), "the sound is damaged: its end is missing");
    assert_eq!(error(&SWEEP_OGG[..100]), "the sound is damaged: it ends too soon");
    assert_eq!(
        error(&[SWEEP_OGG, include_bytes!("../../fixtures/tone.ogg")].concat()),
        SoundError::Chained.to_string()
    );
    for (file, at) in [(SWEEP_OGG, 5000), (TONE_FLAC, 1000)] {
        let mut file = file.to_vec();
        file[at] ^= 0x55;
        assert!(error(&file).starts_with("the sound is damaged: "), "{}", error(&file));
    }
}

#[test]
fn a_tag_at_the_end_is_no_damage() {
    assert_eq!(Sound::from_file([TONE_FLAC, b"TAG", &[b' '; 125]].concat()).unwrap().length(), 5512);
}

#[test]
fn an_mp3_that_states_no_length_is_read_to_its_end() {
    // The two seconds, and the encoder's padding.
    assert!((44_100..44_100 + 3 * 1152).contains(&Sound::from_file(SWEEP_MP3.to_vec()).unwrap().length()));
}

#[test]
fn a_seek_gives_the_very_samples_of_reading_from_the_start() {
    let mut random = fastrand::Rng::with_seed(1);
    for file in [SWEEP_OGG, SWEEP_MP3, TONE_FLAC] {
        let packets = Arc::new(Packets::read(file.to_vec()).unwrap());
        let (whole, mut reader) = (Reader::new(packets.clone()).read_all().unwrap(), Reader::new(packets));
        for start in (0..20).map(|_| random.usize(..whole[0].len())).chain([0]) {
            let expected = (start..whole[0].len()).map(|at| [whole[0][at], whole[whole.len() - 1][at]]);
            assert!(expected.zip(reader.frames_at(start)).all(|(expected, frame)| expected == *frame), "at {start}");
        }
    }
}

#[test]
fn a_long_file_is_not_decoded_until_it_is_needed_whole() {
    let sound = Sound::from_file(wav(1, 8000, &vec![16384; SHORT_FRAMES + 1])).unwrap();
    assert_eq!((sound.length(), sound.decoded()), (SHORT_FRAMES + 1, None));
    assert!(sound.decode().unwrap() == [vec![0.5; SHORT_FRAMES + 1]]);
}
