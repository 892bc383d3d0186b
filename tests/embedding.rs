//! The library, as a Rust program uses it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;
use std::sync::mpsc;

use neap::wgpu::{self, TextureFormat, TextureUsages};
use neap::{Engine, Entry, Error, Files, Level, Options, Run, Source};
use serde::{Deserialize, Serialize};

use crate::support::{Game, Running, repository};

/// Counts presses of the space key in a global, and quits with the count plus its argument on Escape.
const COUNTER: &str = r#"
count = count or tonumber(neap.args[1])
neap.scene.spawn({ name = "Unique" })
local Game = neap.manager("Game", {})
function Game:update()
  if neap.input.pressed("key:space") then count = count + 1 end
  if neap.input.down("key:escape") then neap.quit(count) end
end
function Game:destroyed() neap.fs.write("user/frames", tostring(neap.time.frame)) end
"#;

fn start(game: &Game, name: &str) -> Result<Engine, Error> {
    Engine::start(game.root(), Options::new().args([name]).user_dir(game.path(name)))
}

fn tap(engine: &mut Engine, control: &str) {
    engine.press(control).unwrap();
    engine.step(0.01).unwrap();
    engine.release(control).unwrap();
}

#[test]
fn two_engines_in_one_process_share_nothing() {
    let game = Game::new(COUNTER);
    let (mut first, mut second) = (start(&game, "10").unwrap(), start(&game, "20").unwrap());
    tap(&mut first, "key:space");
    tap(&mut second, "key:space");
    tap(&mut first, "key:escape");
    assert_eq!((first.exit_status(), second.exit_status()), (Some(11), None));
    first.stop().unwrap();
    tap(&mut second, "key:space");
    tap(&mut second, "key:escape");
    assert_eq!(second.exit_status(), Some(22));
    second.stop().unwrap();
    assert_eq!([game.read("10/frames"), game.read("20/frames")], ["2", "3"]);
}

#[test]
fn one_engines_endless_loop_leaves_the_other_running() {
    let stuck = Game::new("while true do end").with("game.toml", "limits.watchdog_seconds = 0.5");
    let game = Game::new(COUNTER);
    let mut engine = start(&game, "5").unwrap();
    assert!(matches!(start(&stuck, "0"), Err(Error::Game(why)) if why.contains("scripts/main.lua:1:")));
    tap(&mut engine, "key:escape");
    assert_eq!(engine.exit_status(), Some(5));
}

#[test]
fn a_screenshot_has_the_windows_size_and_the_games_pixels() {
    let game = Game::new("").with("game.toml", "window = { width = 3, height = 2 }\nscreen.background = '#102030'");
    let screenshot = start(&game, "0").unwrap().screenshot().unwrap();
    assert_eq!((screenshot.width, screenshot.height, screenshot.rgba), (3, 2, [0x10, 0x20, 0x30, 255].repeat(6)));
}

#[test]
fn a_changed_screenshot_is_saved_only_if_its_fields_agree() {
    let game = Game::new("").with("game.toml", "window = { width = 3, height = 2 }");
    let mut screenshot = start(&game, "0").unwrap().screenshot().unwrap();
    screenshot.height = 1;
    assert_eq!(message(screenshot.save_png(game.path("top.png"))), "a screenshot of 3x1 pixels cannot have 24 bytes");
    screenshot.rgba.truncate(12);
    screenshot.save_png(game.path("top.png")).unwrap();
    assert_eq!(game.image("top.png").dimensions(), (3, 1));
}

#[test]
fn wrong_use_is_an_error() {
    let game = Game::new("");
    let mut engine = start(&game, "0").unwrap();
    let message = |result: Result<(), Error>| match result {
        Err(Error::Usage(message)) => message,
        other => panic!("{other:?}"),
    };
    assert_eq!(message(engine.press("key:spce")), "unknown control 'key:spce'; did you mean 'key:space'?");
    assert_eq!(message(engine.step(f64::NAN)), "a frame lasts zero or more seconds, not NaN");
    assert!(message(Engine::start(game.path("none"), Options::new()).map(drop)).starts_with("no game at "));
}

pub fn script(main: &str) -> Files {
    Files::new().file("scripts/main.lua", main)
}

fn started(main: &str) -> Engine {
    Engine::start(script(main), Options::new()).unwrap()
}

#[track_caller]
fn message<T>(result: Result<T, Error>) -> String {
    result.map(drop).unwrap_err().to_string()
}

/// One file, `a.txt`, which holds the given text.
struct OneFile(&'static str);

impl Source for OneFile {
    fn entry(&self, path: &str) -> io::Result<Option<Entry>> {
        Ok([("", Entry::Folder), ("a.txt", Entry::File)].into_iter().find(|(own, _)| *own == path).map(|(_, is)| is))
    }

    fn read(&self, _: &str) -> io::Result<Vec<u8>> {
        Ok(self.0.into())
    }

    fn list(&self, _: &str) -> io::Result<Vec<String>> {
        Ok(vec!["a.txt".into()])
    }
}

#[test]
fn the_last_layer_that_has_a_file_serves_it() {
    let game = Game::new("").with("a.txt", "disk").with("b.txt", "disk").with("c.txt", "disk");
    let files = Files::from(game.root()).file("a.txt", "given").file("b.txt", "given");
    let files = files.mount(OneFile("source"), "").mount(OneFile("mod"), "mods");
    let mut engine = Engine::start(files, Options::new()).unwrap();
    let read = |path| engine.call::<String>("neap.fs.read", (path,)).unwrap();
    assert_eq!(["a.txt", "b.txt", "c.txt", "mods/a.txt"].map(read), ["source", "given", "disk", "mod"]);
}

#[test]
fn wrong_files_are_refused() {
    let refusal = |files: Files| message(Engine::start(files, Options::new()));
    assert!(refusal(Files::new()).contains("scripts/main.lua"));
    assert!(refusal(script("").file("../a", "")).contains("../a"));
    assert!(refusal(script("").mount(OneFile(""), "user")).contains("nothing can be mounted over the player's own"));
    assert!(refusal(script("").file("game.toml", "titel = 'a'")).starts_with("game.toml:1: unknown key 'titel'"));
}

#[test]
fn handlers_get_the_log_and_what_is_printed() {
    let ((sender, logged), printed) = (mpsc::channel(), Rc::new(RefCell::new(Vec::new())));
    let sink = printed.clone();
    let options = Options::new()
        .log(move |level, message| sender.send((level, message.to_owned())).unwrap())
        .print(move |line| sink.borrow_mut().push(line.to_owned()));
    Engine::start(script("print('a', 1) print() print('b\\n') neap.log.warn('low\\nfuel')"), options).unwrap();
    assert_eq!(*printed.borrow(), ["a\t1", "", "b\n"]);
    let [(level, text)] = &logged.try_iter().collect::<Vec<_>>()[..] else { panic!("one message is logged") };
    assert!(*level == Level::Warn && text.ends_with("low\nfuel"), "{level:?} {text}");
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Shape {
    Dot,
    Ring(f64),
    Box { width: u8 },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Everything {
    name: String,
    absent: Option<u8>,
    empty: Vec<u8>,
    by_place: BTreeMap<u32, String>,
    by_id: BTreeMap<i64, bool>,
    shapes: Vec<Shape>,
    pair: (f64, u64),
    address: std::net::Ipv4Addr,
}

#[test]
fn serde_values_come_back_from_lua_as_they_went() {
    let value = Everything {
        name: "é\0".into(),
        absent: None,
        empty: Vec::new(),
        by_place: [(1, "a".into()), (2, "b".into())].into(),
        by_id: [(-7, false)].into(),
        shapes: vec![Shape::Dot, Shape::Ring(2.0), Shape::Box { width: 3 }],
        pair: (f64::INFINITY, 1 << 53),
        address: [1, 2, 3, 4].into(),
    };
    let mut engine = started("function same(value) seen = value return value end");
    assert_eq!(engine.call::<Everything>("same", (&value,)).unwrap(), value);
    let seen =
        "{ seen.absent == nil, seen.by_id[-7] == false, seen.shapes[1] == 'Dot', seen.shapes[3].Box.width == 3 }";
    assert_eq!(engine.eval::<[bool; 4]>(seen).unwrap(), [true; 4]);
    assert_eq!(engine.eval::<u8>("math.ceil(-0.5)").unwrap(), 0);
    assert_eq!(engine.call::<u8>("select", ("#", (), None::<u8>)).unwrap(), 2);
}

#[test]
fn a_value_that_cannot_cross_is_named() {
    let mut engine = started("");
    let node = "{ list = { neap.scene.spawn({}) } }";
    assert_eq!(message(engine.eval::<u8>(node)), "'result.list[1]' is a node, which is not plain data");
    engine.eval::<()>(node).unwrap();
    assert!(message(engine.eval::<u8>("local t = {} t.t = t return t")).contains("makes a cycle"));
    assert_eq!(message(engine.eval::<u8>("256")), "the result: invalid value: integer `256`, expected u8");
    assert_eq!(
        message(engine.emit("a", (0, u64::MAX))),
        "argument 1: 18446744073709551615 has more digits than a Lua number holds; write it as a string"
    );
    assert_eq!(message(engine.emit("a", &[0; 201][..])), "there are at most 200 arguments, not 201");
}

#[test]
fn an_error_in_a_call_leaves_the_game_running() {
    let files = script("function fail() error('no') end").file("game.toml", "limits.watchdog_seconds = 0.5");
    let mut engine = Engine::start(files, Options::new()).unwrap();
    assert!(message(engine.call::<()>("fail", ())).starts_with("scripts/main.lua:1: no\nstack traceback:"));
    assert!(message(engine.eval::<()>("error('no')")).starts_with("eval:1: no"));
    assert!(message(engine.eval::<()>("neap.nothing")).starts_with("eval:1: neap has no field 'nothing'"));
    assert_eq!(message(engine.eval::<()>("return error('no')")), "eval: no");
    assert_eq!(message(engine.eval::<()>("a = = 1")), "eval:1: unexpected symbol near '='");
    assert!(message(engine.eval::<()>("while true do end")).contains("an endless loop?"));
    engine.step(0.01).unwrap();
    assert_eq!(engine.eval::<(u8, bool)>("{ neap.time.frame, io == nil } -- The sandbox holds.").unwrap(), (1, true));
    engine.eval::<()>("neap.quit(3)").unwrap();
    assert_eq!(engine.exit_status(), Some(3));
}

fn heard(engine: &mut Engine) -> Vec<(String, Option<u32>)> {
    engine.take_events().iter().map(|event| (event.name().into(), event.argument(0).unwrap())).collect()
}

#[test]
fn events_enter_with_the_next_frame_and_outlast_a_listeners_error() {
    let main = "neap.events.emit('out', 0)
        neap.events.on('in', function(n) assert(n ~= 2, 'two') neap.events.emit('out', n + neap.time.frame * 10) end)";
    let mut engine = Engine::start(script(main), Options::new().listen("out")).unwrap();
    engine.listen("out").unwrap();
    (1..=3).for_each(|number| engine.emit("in", (number,)).unwrap());
    assert_eq!(heard(&mut engine), [("out".into(), Some(0))]);
    assert!(message(engine.step(0.01)).contains("two"));
    engine.emit("in", (4,)).unwrap();
    engine.step(0.01).unwrap();
    assert_eq!(heard(&mut engine), [11, 13, 24].map(|number| ("out".into(), Some(number))));
}

#[test]
fn events_that_are_not_taken_or_not_plain_cost_the_game_nothing() {
    let (sender, logged) = mpsc::channel();
    let options = Options::new().listen("a").log(move |_, message| sender.send(message.to_owned()).unwrap());
    let main = "for _ = 1, 2 do neap.events.emit('a', print, 5) end for n = 1, 100000 do neap.events.emit('a', n) end";
    let files = script(main).file("game.toml", "limits.watchdog_seconds = 0");
    let events = Engine::start(files, options).unwrap().take_events();
    assert_eq!(events.len(), 100_000);
    assert_eq!([0, 1].map(|index| events[1].argument::<Option<u8>>(index).unwrap()), [None, Some(5)]);
    assert_eq!(
        logged.try_iter().collect::<Vec<_>>(),
        [
            "the host program gets nil for argument 1 of the event \"a\": 'argument' is a function, which is not plain data",
            "at most 100000 events, of 256 MiB in all, wait for the host program; more are dropped until it takes them"
        ]
    );
}

#[test]
fn a_run_calls_its_hook_after_each_frame() {
    let game = Game::new("neap.events.on('stop', neap.quit)");
    let run = || Run::new(game.root(), Options::new()).headless(true).frames(9);
    let hook = |engine: &mut Engine| match engine.eval("neap.time.frame")? {
        frame @ 3 => engine.emit("stop", (frame,)),
        4 | ..3u8 => Ok(()),
        _ => panic!("the game has ended"),
    };
    assert_eq!(run().on_frame(hook).play().unwrap(), 3);
    assert!(message(run().on_frame(|engine| engine.eval("error('no')")).play()).starts_with("eval:1: no"));
}

/// A host program's own GPU, with wgpu's default limits.
struct Gpu(wgpu::Device, wgpu::Queue);

impl Gpu {
    fn open() -> Self {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
        Self(device, queue)
    }

    /// A row of 64 pixels is as long as a copy's rows must be.
    fn texture(&self, format: TextureFormat, usage: TextureUsages, view_formats: &[TextureFormat]) -> wgpu::Texture {
        self.0.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: 64, height: 32, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::COPY_SRC,
            view_formats,
        })
    }

    fn read(&self, texture: &wgpu::Texture) -> Vec<u8> {
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let buffer = self.0.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 256 * 32,
            usage,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(256), ..Default::default() };
        let mut encoder = self.0.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        self.1.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        self.0.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        buffer.get_mapped_range(..).unwrap().to_vec()
    }
}

#[test]
fn a_texture_of_the_host_program_gets_the_pixels_of_a_screenshot() {
    let main = "neap.scene.spawn({ shape = { kind = 'rect', width = 128, height = 128, color = '#c08040' } })
        neap.scene.spawn({ x = 70, text = { text = 'Hi', size = 40 } })
        neap.events.on('resize', function(...) size = { ... } end)";
    let files = script(main).file("game.toml", "window = { width = 128, height = 64 }");
    let mut own = Engine::start(files.clone(), Options::new()).unwrap();
    own.resize(64, 32, 1.0).unwrap();
    let expected = own.screenshot().unwrap().rgba;
    assert_eq!(expected[..4], [0xc0, 0x80, 0x40, 255]);

    let gpu = Gpu::open();
    let mut engine = Engine::start(files, Options::new().gpu(&gpu.0, &gpu.1)).unwrap();
    let mut drawn = |format: TextureFormat| {
        let texture = gpu.texture(format, TextureUsages::RENDER_ATTACHMENT, &[format.remove_srgb_suffix()]);
        engine.draw_to(&texture).unwrap();
        gpu.read(&texture)
    };
    assert!(drawn(TextureFormat::Rgba8Unorm) == expected && drawn(TextureFormat::Rgba8UnormSrgb) == expected);
    assert_eq!(drawn(TextureFormat::Bgra8Unorm)[..4], [0x40, 0x80, 0xc0, 255]);
    assert!(engine.screenshot().unwrap().rgba == expected);
    engine.step(0.01).unwrap();
    assert_eq!(engine.eval::<[u32; 2]>("size").unwrap(), [64, 32]);
}

#[test]
fn a_game_goes_on_when_the_host_programs_device_is_lost() {
    let main = "local label = neap.scene.spawn({ text = { text = '' } })
        neap.scene.spawn({ z = 3, camera3d = {} })
        neap.manager('Game').update = function()
          label.text.text = neap.time.frame
          neap.scene.spawn({ model = { shape = neap.time.frame == 1 and 'box' or 'sphere' } })
        end";
    let gpu = Gpu::open();
    let texture = gpu.texture(TextureFormat::Rgba8Unorm, TextureUsages::RENDER_ATTACHMENT, &[]);
    let mut engine = Engine::start(script(main), Options::new().gpu(&gpu.0, &gpu.1)).unwrap();
    engine.step(0.01).unwrap();
    engine.draw_to(&texture).unwrap();
    gpu.0.destroy();
    for _ in 0..3 {
        engine.step(0.01).unwrap();
        // wgpu tells of a loss only to the program's own handler.
        assert!(matches!(engine.draw_to(&texture), Ok(()) | Err(Error::Device(_))));
        assert!(matches!(engine.screenshot(), Err(Error::Device(_))));
    }
    assert_eq!(engine.frame(), 4);
    engine.stop().unwrap();
}

#[test]
fn an_unfit_texture_is_an_error() {
    let (gpu, target) = (Gpu::open(), TextureUsages::RENDER_ATTACHMENT);
    let good = gpu.texture(TextureFormat::Rgba8Unorm, target, &[]);
    assert_eq!(message(started("").draw_to(&good)), "to draw into a texture, give its device to Options::gpu");
    let mut engine = Engine::start(script(""), Options::new().gpu(&gpu.0, &gpu.1)).unwrap();
    for (format, usage, why) in [
        (TextureFormat::Rgba16Float, target, "must be Rgba8Unorm or Bgra8Unorm, not Rgba16Float"),
        (TextureFormat::Rgba8Unorm, TextureUsages::empty(), "must have the usage RENDER_ATTACHMENT"),
        (TextureFormat::Bgra8UnormSrgb, target, "is sRGB, so its view_formats must have Bgra8Unorm"),
    ] {
        assert_eq!(message(engine.draw_to(&gpu.texture(format, usage, &[]))), format!("the texture {why}"));
    }
    engine.draw_to(&good).unwrap();
    good.destroy();
    assert!(matches!(engine.draw_to(&good), Err(Error::Device(why)) if why.contains("destroyed")));
}

/// examples/embed, which `cargo test` builds unless it is told which tests to run.
fn example() -> PathBuf {
    let name = format!("examples/embed{}", std::env::consts::EXE_SUFFIX);
    let path = Path::new(env!("CARGO_BIN_EXE_neap")).with_file_name(name);
    assert!(path.exists(), "run `cargo build --workspace --examples` first");
    path
}

#[test]
fn the_example_steps_a_game_and_has_its_definitions_saved() {
    let scratch = Game::empty();
    let run = |args: &[&str]| Running::start(Command::new(example()).args(args).current_dir(scratch.root())).finish();
    assert_eq!(run(&["step", "a.png"]).success(), "scored: 10\nscored: 20\nscored: 30\n30 points, best 30\n");
    let picture = scratch.image("a.png");
    assert_eq!((picture.dimensions(), picture.get_pixel(160, 100).0), ((320, 180), [0x40, 0xc0, 0xff, 255]));
    let saved = std::fs::read_to_string(repository().join("examples/embed/game/types/scores.lua")).unwrap();
    assert_eq!(run(&["types"]).success(), saved);
}

#[cfg(target_os = "linux")]
#[test]
fn the_example_plays_in_a_window() {
    let display = crate::display::Display::start();
    let mut running = Running::start(display.show(Command::new(example()).env_remove("WAYLAND_DISPLAY")));
    let window = display.window("^Embedded$");
    display.wait_for_pixels(window, [(320, 200)], [0xff8040]);
    display.xdotool(&format!("windowfocus --sync {window} key space"));
    assert_eq!(running.wait_for("scored"), "scored: 10");
    display.xdotool("keydown Escape");
    running.finish().success();
}
