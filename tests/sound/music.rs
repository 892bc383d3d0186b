//! Music: joins, fades and seeking.

use super::*;

/// Enough frames for a file to be streamed.
const LONG: usize = 500_000;

#[test]
fn an_intro_and_its_loop_join_exactly() {
    let (intro, body) = (noise(1, 1001), noise(2, 777));
    let game = game("audio.music('loop.wav', { intro = 'intro.wav' })");
    let game = game.with("intro.wav", wav(48_000, &intro)).with("loop.wav", wav(48_000, &body));
    assert_same(&heard(&game, 6), &[intro, body.repeat(5)].concat()[..6 * TICK]);
}

#[test]
fn streamed_files_join_exactly_and_seek_exactly() {
    let (intro, body) = (noise(1, LONG), noise(2, LONG));
    let main = "local options = { intro = 'intro.wav', loop_start = 1234 / 48000, loop_end = 2345 / 48000 }
        local music = audio.music('loop.wav', options)
        music:seek(499000 / 48000)
        at(8, function() music:seek(123457 / 48000) end)";
    let game = game(main).with("intro.wav", wav(48_000, &intro)).with("loop.wav", wav(48_000, &body));
    let heard = heard(&game, 10);
    let expected = [&intro[499_000..], &body[..1234], &body[1234..2345].repeat(4)].concat();
    assert_same(&heard[..8 * TICK], &expected[..8 * TICK]);
    assert_same(&heard[8 * TICK + RAMP..], &intro[123_457..][RAMP..2 * TICK]);
}

#[test]
fn music_leaves_its_loop_for_the_rest_of_the_file() {
    let body: Vec<Frame> = noise(3, LONG).iter().map(|frame| frame.map(|sample| sample / 4)).collect();
    let game =
        game("local music = audio.music('a.wav', { loop_end = 0.0125 }) at(1, function() music.loop = false end)");
    assert_same(&heard(&game.with("a.wav", wav(48_000, &body)), 3), &[&body[..600], &body[..3 * TICK - 600]].concat());
}

#[test]
fn a_resampled_sine_goes_through_the_joins_unbroken() {
    // With the intro at another rate, its last frames are made without knowing the loop's first.
    for (intro_rate, least) in [(44_100, 70.0), (32_000, 60.0)] {
        let tenth = |rate| wav(rate, &sine(rate, 300.0, 16_000.0, rate as usize / 10));
        let game = game("audio.music('loop.wav', { intro = 'intro.wav' })");
        let game = game.with("intro.wav", tenth(intro_rate)).with("loop.wav", tenth(44_100));
        let (_, clearance) = analyse(&heard(&game, 21)[TICK..], 300.0);
        assert!(clearance > least, "{clearance} dB with an intro at {intro_rate} Hz");
    }
}

#[test]
fn music_fades_in_across_and_out_in_straight_lines() {
    let main = "audio.music('steady.wav', { pan = -1, fade = 0.1 })
        at(10, function() audio.music('steady.wav', { pan = 1, fade = 0.2 }) end)
        at(25, function() audio.current_music:fade_out(0.05) end)";
    for (at, frame) in heard(&game(main), 30).iter().enumerate() {
        let rise = |from: usize, ticks: usize| (at.saturating_sub(from * TICK) as f64 / (ticks * TICK) as f64).min(1.0);
        let expected = [rise(0, 6) - rise(10, 12), rise(10, 12) - rise(25, 3)];
        let is_near = |side: usize| (f64::from(frame[side]) - 8000.0 * expected[side]).abs() < 0.51;
        assert!(is_near(0) && is_near(1), "frame {at} is {frame:?}");
    }
}

#[test]
fn paused_music_goes_on_from_where_it_fell_silent() {
    let body = noise(4, LONG);
    let main = "local music = audio.music('a.wav')
        at(1, function() music:pause() end)
        at(5, function() music:resume() end)";
    let heard = heard(&game(main).with("a.wav", wav(48_000, &body)), 7);
    assert_same(&heard[TICK + RAMP..5 * TICK], &[[0; 2]; 4 * TICK - RAMP]);
    assert_same(&heard[5 * TICK + RAMP..], &body[TICK + RAMP..][RAMP..2 * TICK]);
}

#[test]
fn a_corrupt_file_is_named_and_the_music_plays_on() {
    let whole = wav(48_000, &noise(5, LONG));
    let main = "audio.music('steady.wav')
        at(1, function()
          assert(select(2, pcall(audio.music, 'cut.wav')):find([['cut.wav': the sound is damaged]]))
          assert(select(2, pcall(audio.music, 'steady.wav', { intro = 'text.ogg' })):find([['text.ogg': not a WAV]]))
        end)";
    let game = game(main).with("cut.wav", &whole[..whole.len() - 400]).with("text.ogg", "text");
    assert_same(&heard(&game, 3), &[[8000; 2]; 3 * TICK]);
}
