//! Making and ending each kind of thing, over and over, leaves no memory behind in Lua or in the host.
//! `tests/engine/scripts/fixtures/lifetimes.lua` has the kinds. For a closer look, set `LIVES`, and perhaps `KIND`.

use std::alloc::{GlobalAlloc, Layout, System};
use std::process::Command;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

use neap::{Engine, Files, Options};

use crate::support::{Game, Running, repository};

/// The bytes that the process has taken and not given back.
static HELD: AtomicIsize = AtomicIsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: it hands every call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.fetch_add(layout.size() as isize, Relaxed);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        HELD.fetch_add(layout.size() as isize, Relaxed);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size() as isize, Relaxed);
        // SAFETY: the caller's promises are the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

const MOST_ROUNDS: usize = 8;

const MAIN: &str = r#"
local lifetimes = require("fixtures.lifetimes")
local Holder = neap.component("Holder")
local count, node = 0, nil

function kinds()
  local names = {}
  for name in pairs(lifetimes) do table.insert(names, name) end
  table.sort(names)
  return names
end

function begin(kind)
  count, node = count + 1, neap.scene.spawn({ components = { Holder } })
  lifetimes[kind](node:get(Holder), count)
end

function finish() node:destroy() end

function heap()
  collectgarbage()
  collectgarbage()
  return collectgarbage("count") * 1024
end

-- Compiled code is in the heap too.
debug.getregistry()._LOADED.jit.off()
"#;

/// Whether the test has the process to itself. If not, this runs it in one that it does.
fn is_alone() -> bool {
    const MARK: &str = "NEAP_TEST_ALONE";
    if std::env::var_os(MARK).is_some() {
        return true;
    }
    let mut alone = Command::new(std::env::current_exe().unwrap());
    alone.args(["--exact", std::thread::current().name().unwrap(), "--nocapture"]).env(MARK, "");
    let report = Running::start(&mut alone).finish().success();
    assert!(report.contains(" 1 passed"), "{report}");
    print!("{report}");
    false
}

/// Lives through `count` of a kind, and gives the bytes that Lua and the host then hold.
fn live(engine: &mut Engine, kind: &str, count: usize) -> [f64; 2] {
    let step = |engine: &mut Engine, frames| (0..frames).for_each(|_| engine.step(0.05).unwrap());
    for life in 0..count {
        engine.call::<()>("begin", (kind,)).unwrap();
        step(engine, 2);
        if life.is_multiple_of(4) {
            engine.screenshot().unwrap();
        }
        engine.call::<()>("finish", ()).unwrap();
        step(engine, 1);
    }
    engine.call::<f64>("heap", ()).unwrap();
    step(engine, 10);
    engine.screenshot().unwrap();
    [engine.call("heap", ()).unwrap(), HELD.load(Relaxed) as f64]
}

/// The engine, and the kinds that are wanted.
fn start(scratch: &Game) -> (Engine, Vec<String>) {
    let settings = "trusted = true\nwindow = { width = 32, height = 32 }";
    let files =
        Files::from(repository().join("tests/engine")).file("game.toml", settings).file("scripts/main.lua", MAIN);
    let mut engine = Engine::start(files, Options::new().seed(1).user_dir(scratch.home())).unwrap();
    let mut kinds: Vec<String> = engine.call("kinds", ()).unwrap();
    kinds.retain(|kind| std::env::var("KIND").ok().is_none_or(|wanted| wanted == *kind));
    (engine, kinds)
}

/// As at a restart or a rewind.
#[test]
fn an_engine_that_is_dropped_gives_all_back() {
    if !is_alone() {
        return;
    }
    let scratch = Game::empty();
    let held = [(); 4].map(|()| {
        let (mut engine, kinds) = start(&scratch);
        kinds.iter().for_each(|kind| engine.call("begin", (kind,)).unwrap());
        engine.step(0.05).unwrap();
        drop((engine, kinds));
        HELD.load(Relaxed)
    });
    // Its threads end a little after it, with what they hold.
    assert!(held.windows(2).any(|pair| pair[1] - pair[0] < 1024), "{held:?}");
}

#[test]
fn no_kind_of_thing_leaves_memory_behind() {
    if !is_alone() {
        return;
    }
    let (scratch, lives) = (Game::empty(), std::env::var("LIVES").map_or(8, |lives| lives.parse().unwrap()));
    let (mut engine, kinds) = start(&scratch);
    let mut leaks = Vec::new();
    for kind in &kinds {
        // An id is valid for good, so each mesh leaves its record.
        let allowed = [32.0, if kind == "meshes" { 1500.0 } else { 64.0 }];
        // A list that doubles, a cache that fills or a driver that lags grows in some rounds, and a leak in all.
        let (mut held, mut keeps_growing) = (live(&mut engine, kind, lives), [true; 2]);
        for _ in 0..MOST_ROUNDS {
            let before = std::mem::replace(&mut held, live(&mut engine, kind, lives));
            let growth @ [lua, host] = [0, 1].map(|side| (held[side] - before[side]) / lives as f64);
            println!("{kind}: {lua:.0} bytes a life in Lua, and {host:.0} in the host");
            keeps_growing = [0, 1].map(|side| keeps_growing[side] && growth[side] > allowed[side]);
            if !keeps_growing.contains(&true) {
                break;
            }
        }
        if keeps_growing.contains(&true) {
            leaks.push(kind);
        }
    }
    assert!(!kinds.is_empty() && leaks.is_empty(), "{leaks:?}");
}
