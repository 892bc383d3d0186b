use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use super::*;
use crate::Sound;
use crate::sound::tests::wav;
use crate::track::Track;
use crate::voice::{Change, Controls, Serial};

thread_local!(static HEAP_CALLS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: it hands every call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HEAP_CALLS.set(HEAP_CALLS.get() + 1);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HEAP_CALLS.set(HEAP_CALLS.get() + 1);
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const PLAIN: Controls = Controls { gain: [1.0; 2], rate: 48_000.0, is_paused: false };

/// Both ends of a feed, with the game's copy of the mix.
struct Rig {
    mix: Mix,
    feed: Feed,
    output: Output,
    pumps: Vec<Pump>,
}

impl Rig {
    fn new() -> Self {
        let (feed, output) = connect();
        Self { mix: Mix::default(), feed, output, pumps: Vec::new() }
    }

    fn play(&mut self, serial: Serial, sound: Sound, is_looping: bool) {
        let mut track = Track::new(None, sound.clone(), 0..sound.length() as u64);
        track.is_looping = is_looping;
        let voice = Voice::new(serial, track, PLAIN, 0);
        self.feed.send(Command::Play(voice.copy()));
        self.mix.apply(Command::Play(voice), drop);
    }

    fn change(&mut self, serial: Serial, change: Change) {
        self.feed.send(Command::Change(serial, change));
        self.mix.apply(Command::Change(serial, change), drop);
    }

    fn flush(&mut self) {
        self.feed.flush(&self.mix, |pump| self.pumps.push(pump));
    }

    fn next_block(&mut self) -> Vec<f32> {
        self.output.by_ref().take(2 * BLOCK_FRAMES).collect()
    }
}

fn one_frame([left, right]: Frame) -> Sound {
    Sound::from_sides(vec![vec![left], vec![right]], SAMPLE_RATE)
}

/// Long enough to be streamed. Each sample is its index, modulo 30,000.
fn long_count() -> Sound {
    let samples: Vec<i16> = (0..500_000).map(|index| (index % 30_000) as i16).collect();
    Sound::from_file(wav(1, SAMPLE_RATE, &samples)).unwrap()
}

#[test]
fn a_frames_commands_arrive_together_and_spent_voices_come_back() {
    let mut rig = Rig::new();
    rig.flush();
    rig.play(1, one_frame([0.25, 0.0]), false);
    assert_eq!(rig.next_block()[..2], [0.0, 0.0]);
    rig.play(2, one_frame([0.25, -0.5]), false);
    rig.flush();
    assert_eq!(rig.next_block()[..4], [0.5, -0.5, 0.0, 0.0]);
    assert_eq!(rig.feed.retired.slots(), 2);
}

#[test]
fn a_stalled_device_comes_back_to_what_is_playing_now() {
    let mut rig = Rig::new();
    rig.play(1, one_frame([0.5; 2]), true);
    for _ in 0..3 * QUEUE_LENGTH {
        rig.change(7, Change::Stop);
        rig.flush();
    }
    rig.change(1, Change::Stop);
    rig.play(2, one_frame([0.125; 2]), true);
    rig.flush();
    assert_eq!(rig.next_block()[0], 0.5);
    rig.flush();
    assert_eq!(rig.next_block()[0], 0.125);
}

#[test]
fn a_stream_that_runs_dry_is_silent_and_keeps_time() {
    let mut rig = Rig::new();
    rig.play(1, long_count(), false);
    rig.flush();
    let firsts: Vec<f32> = (0..40).map(|_| rig.next_block()[0] * 32768.0).collect();
    assert_eq!((firsts[10], firsts[39]), (10.0 * BLOCK_FRAMES as f32, 0.0));
    rig.pumps[0].fill(usize::MAX);
    assert_eq!(rig.next_block()[0] * 32768.0, 40.0 * BLOCK_FRAMES as f32);
}

#[test]
fn the_audio_thread_neither_allocates_nor_frees() {
    let (mut rig, mut loudest) = (Rig::new(), 0.0);
    rig.play(0, long_count(), true);
    for round in 0..8 {
        for serial in round * 200 + 1..=round * 200 + 200 {
            rig.play(serial, one_frame([0.1; 2]), serial % 4 > 0);
            let controls = Controls { rate: 30_000.0 + 50.0 * serial as f64, ..PLAIN };
            rig.change(serial, Change::Control(controls, controls.kernel()));
        }
        rig.change(round, if round % 2 == 0 { Change::FadeOut(300) } else { Change::Stop });
        rig.feed.in_step &= round != 6;
        rig.flush();
        let before = HEAP_CALLS.get();
        loudest = rig.output.by_ref().take(2 * BLOCK_FRAMES).fold(loudest, f32::max);
        assert_eq!(HEAP_CALLS.get(), before);
    }
    assert!(loudest > 0.99 && rig.pumps[0].is_abandoned());
}
