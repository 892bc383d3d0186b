//! The way to a real device, through rodio and ALSA. The default device is ALSA's file plugin, which
//! writes to a pipe; reading that at the pace of a sound card stands in for one.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::process::Command;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::*;
use crate::display::Display;
use crate::support::{PATIENCE, Running};

/// Runs a game in a window. It has a device while the folder `card` exists.
fn start(display: &Display, game: &Game) -> Running {
    let pipe = game.path("card/pipe");
    game.write(
        "alsa.conf",
        format!("pcm.default {{ type file; file {pipe:?}; format raw; slave.pcm {{ type null }} }}"),
    );
    Running::start(display.command(game, &["run"]).env("ALSA_CONFIG_PATH", game.path("alsa.conf")))
}

fn plug_in(game: &Game) -> PathBuf {
    std::fs::create_dir(game.path("new")).unwrap();
    assert!(Command::new("mkfifo").arg(game.path("new/pipe")).status().unwrap().success());
    std::fs::rename(game.path("new"), game.path("card")).unwrap();
    game.path("card/pipe")
}

/// `count` frames, from the first that is not silent. The device is then pulled out.
fn listen(pipe: PathBuf, count: usize) -> Vec<Frame> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let (mut device, mut heard, mut bytes) = (File::open(&pipe).unwrap(), Vec::new(), [0; 480 * 8]);
        while heard.len() < count {
            thread::sleep(Duration::from_millis(10));
            device.read_exact(&mut bytes).unwrap();
            let samples = bytes.as_chunks().0.iter().map(|&float| (f32::from_ne_bytes(float) * 32768.0) as i16);
            for &frame in samples.collect::<Vec<_>>().as_chunks().0 {
                heard.extend((!heard.is_empty() || frame != [0; 2]).then_some(frame));
            }
        }
        std::fs::remove_dir_all(pipe.parent().unwrap()).unwrap();
        sender.send(heard[..count].to_vec())
    });
    receiver.recv_timeout(PATIENCE).expect("nothing was heard")
}

#[test]
fn streamed_music_reaches_the_device_unchanged_and_goes_on_on_the_next_one() {
    let (display, intro, body) = (Display::start(), noise(1, 1001), noise(2, 500_000));
    let game = game("audio.music('loop.wav', { intro = 'intro.wav', loop_end = 0.1 })");
    let game = game.with("intro.wav", wav(48_000, &intro)).with("loop.wav", wav(48_000, &body));
    let (pipe, lap) = (plug_in(&game), &body[..4800]);
    let mut neap = start(&display, &game);
    // No more than a stream starts with, as a busy machine may not top it up in time.
    assert_same(&listen(pipe, 8000), &[intro, lap.repeat(2)].concat()[..8000]);

    let heard = listen(plug_in(&game), 8000).split_off(1001);
    let from = lap.iter().position(|frame| *frame == heard[0]).unwrap();
    assert_same(&heard, &lap.repeat(3)[from..][..heard.len()]);
    neap.signal("TERM");
    assert!(neap.finish().stderr.contains("sound goes on, on the default device"));
}

#[test]
fn with_no_device_the_game_runs_on() {
    let main = "neap.task.run(function() print(neap.task.await(audio.play('steady.wav'))) neap.quit() end)";
    let (display, game) = (Display::start(), game(main).with("alsa.conf", ""));
    let outcome =
        Running::start(display.command(&game, &["run"]).env("ALSA_CONFIG_PATH", game.path("alsa.conf"))).finish();
    assert_eq!(outcome.stderr.matches("no sound device, so the game is silent").count(), 1, "{}", outcome.stderr);
    assert_eq!(outcome.success(), "true\n");
}
