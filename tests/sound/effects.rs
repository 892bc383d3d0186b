//! Effects, buses, the resampler and the limiter.

use super::*;

#[test]
fn a_48_khz_stereo_file_comes_out_as_it_went_in() {
    let frames = [noise(1, 2000), vec![[i16::MIN, i16::MAX]]].concat();
    let game = game("at(1, function() audio.play('a.wav') end)").with("a.wav", wav(48_000, &frames));
    assert_same(&heard(&game, 4), &[vec![[0; 2]; TICK], frames, vec![[0; 2]; 399]].concat());
}

#[test]
fn a_loop_joins_exactly_and_plays_out_once_it_is_turned_off() {
    let frames = noise(2, 333);
    let game = game("local sound = audio.play('a.wav', { loop = true }) at(2, function() sound.loop = false end)");
    let heard = heard(&game.with("a.wav", wav(48_000, &frames)), 3);
    assert_same(&heard, &[frames.repeat(5), vec![[0; 2]; 3 * TICK - 5 * 333]].concat());
}

#[test]
fn volume_pan_pause_and_cancel_do_not_click() {
    let main = "local sound = audio.play('steady.wav', { volume = 0.5, pan = -1 })
        at(1, function() sound.pan = 0.5 end)
        at(2, function() sound.volume, sound.pan = 1, 0 end)
        at(3, function() sound:pause() end)
        at(4, function() sound:resume() end)
        at(5, function() sound:seek(0.5) end)
        at(6, function() sound:cancel() audio.play('steady.wav'):cancel() end)";
    let heard = heard(&game(main), 7);
    assert_eq!(heard[0], [4000, 0]);
    assert_eq!(levels(&heard), [[4000, 0], [2000, 4000], [8000; 2], [0; 2], [8000; 2], [8000; 2], [0; 2]]);
    assert_eq!(largest_step(&heard), 8000_u16.div_ceil(RAMP as u16));
}

#[test]
fn buses_scale_mute_and_pause_their_sounds() {
    let main = "local voices = audio.add_bus('voices')
        audio.play('steady.wav', { pan = -1 })
        audio.play('steady.wav', { pan = 1, bus = 'voices' })
        at(1, function() voices.volume = 0.5 end)
        at(2, function() audio.bus('master').volume = 0.5 end)
        at(3, function() audio.bus('sfx').muted = true end)
        at(4, function() audio.bus('sfx').muted, voices.paused = false, true end)
        at(5, function() audio.bus('master').paused, voices.paused = true, false end)";
    let heard = heard(&game(main), 6);
    assert_eq!(levels(&heard), [[8000; 2], [8000, 4000], [4000, 2000], [0, 2000], [4000, 0], [0; 2]]);
    assert!(largest_step(&heard) < 20);
}

#[test]
fn a_resampled_sine_has_its_artefacts_60_db_down() {
    let cases = [
        (44_100, 440.0, 1.0),
        (44_100, 15_000.0, 1.0),
        (8000, 2800.0, 1.0),
        (22_050, 5000.0, 0.73),
        (44_100, 9000.0, 1.21),
        (48_000, 1000.0, 2.0),
        (48_000, 8000.0, 1.41),
        (96_000, 14_000.0, 1.0),
        (192_000, 3000.0, 1.9),
    ];
    for (rate, hertz, pitch) in cases {
        // A tenth of a second, so the loop's joins are among what is measured.
        let file = wav(rate, &sine(rate, hertz, 16_000.0, rate as usize / 10));
        let game = game(&format!("audio.play('a.wav', {{ pitch = {pitch}, loop = true }})")).with("a.wav", file);
        let (amplitude, clearance) = analyse(&heard(&game, 31)[TICK..], hertz * pitch);
        assert!(
            (amplitude - 16_000.0).abs() < 50.0 && clearance > 60.0,
            "{hertz} Hz at {rate}: {amplitude}, {clearance} dB"
        );
    }
}

#[test]
fn a_tone_too_high_for_the_output_is_not_folded_back() {
    for (rate, hertz, pitch) in [(96_000, 35_000.0, 1), (48_000, 17_000.0, 2), (48_000, 9000.0, 5)] {
        let file = wav(rate, &sine(rate, hertz, 30_000.0, rate as usize));
        let game = game(&format!("audio.play('a.wav', {{ pitch = {pitch} }})")).with("a.wav", file);
        assert!(heard(&game, 5)[TICK..].iter().all(|frame| frame[0].abs() < 30), "{hertz} Hz at {rate}");
    }
}

#[test]
fn the_limiter_turns_a_loud_sum_down_without_clipping_it_and_then_lets_go() {
    let quiet = sine(48_000, 240.0, 20_000.0, 48_000);
    let main = "audio.play('a.wav')
        local loud = audio.play('a.wav', { volume = 3 })
        at(10, function() loud:cancel() end)";
    let heard = heard(&game(main).with("a.wav", wav(48_000, &quiet)), 40);
    let (amplitude, clearance) = analyse(&heard[TICK..10 * TICK], 240.0);
    assert!(amplitude > 32_700.0 && clearance > 60.0, "{amplitude}, {clearance} dB");
    assert_same(&heard[30 * TICK..], &quiet[30 * TICK..40 * TICK]);
}

#[test]
fn a_sound_finishes_on_the_same_frame_whether_or_not_it_is_mixed() {
    let main = "neap.events.on('sound_finished', function(sound) print(neap.time.frame, sound.pitch) end)
        audio.play('steady.wav', { pitch = 1.7 })
        audio.music('steady.wav', { pitch = 3, loop = false })";
    for options in [&[][..], &["--audio-out", "out.wav"]] {
        assert_eq!(game(main).run(40, options).success(), "21\t3\n37\t1.7\n");
    }
}
