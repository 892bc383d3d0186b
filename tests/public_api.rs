//! Every public item of the `neap` crate, as a program may rely on it. Lines are added here, and never changed.

#![allow(clippy::type_complexity, reason = "signatures are the subject")]

use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use neap::pack::{BundleReader, FolderReader, Pack};
use neap::{
    Arguments, Controller, Engine, Entry, Error, Field, Files, Function, FunctionError, GameEvent, Level, LuaType,
    Module, Options, Returns, Run, Screenshot, Source, Type, wgpu,
};

use crate::embedding::script;
use crate::examples::files_under;
use crate::support::repository;

type Outcome<T = ()> = Result<T, Error>;

// Generic parameters take their borrowed forms here, and their owned ones below.
const _: fn() = || {
    let _: fn(Files, Options) -> Outcome<Engine> = Engine::start;
    let _: fn(&mut Engine, f64) -> Outcome = Engine::step;
    let _: fn(Engine) -> Outcome = Engine::stop;
    let _: fn(&Engine) -> Option<u8> = Engine::exit_status;
    let _: fn(&mut Engine) -> u64 = Engine::frame;
    let _: fn(&mut Engine, u64) -> Outcome = Engine::rewind;
    let _: [fn(&mut Engine); 3] = [Engine::load_in_real_time, Engine::open_sound_device, Engine::request_quit];
    let _: [fn(&mut Engine, &str) -> Outcome; 3] = [Engine::press, Engine::release, Engine::listen];
    let _: fn(&mut Engine, &str) = Engine::type_text;
    let _: [fn(&mut Engine, f64, f64); 2] = [Engine::move_mouse, Engine::turn_wheel];
    let _: fn(&mut Engine, bool) = Engine::set_focus;
    let _: fn(&mut Engine, u64, f64, f64) = Engine::touch;
    let _: fn(&mut Engine, u64) = Engine::lift;
    let _: fn(&mut Engine, &str, Option<[f64; 3]>) -> Outcome = Engine::sense;
    let _: [fn(&mut Engine, &str) -> Controller; 2] = [Engine::connect_pad, Engine::connect_joystick];
    let _: fn(&mut Engine, Controller) = Engine::disconnect;
    let _: fn(&mut Engine, Controller, &str, f64) -> Outcome = Engine::set_control;
    let _: fn(&mut Engine, Controller) -> [f64; 2] = Engine::motors;
    let _: fn(&mut Engine, u32, u32, f64) -> Outcome = Engine::resize;
    let _: fn(&mut Engine) -> Outcome<Screenshot> = Engine::screenshot;
    let _: fn(&mut Engine, &wgpu::Texture) -> Outcome = Engine::draw_to;
    let _: fn(&mut Engine, &str) -> Outcome<String> = Engine::eval::<String>;
    let _: fn(&mut Engine, &str, (u8, String)) -> Outcome<bool> = Engine::call::<bool>;
    let _: fn(&mut Engine, &str, ()) -> Outcome = Engine::emit;
    let _: fn(&mut Engine) -> Vec<GameEvent> = Engine::take_events;

    let _: fn(&GameEvent) -> &str = GameEvent::name;
    let _: fn(&GameEvent) -> usize = GameEvent::argument_count;
    let _: fn(&GameEvent, usize) -> Outcome<f32> = GameEvent::argument::<f32>;
    // Screenshot::width, Screenshot::height and Screenshot::rgba.
    let _: fn(Screenshot) -> (u32, u32, Vec<u8>) = |Screenshot { width, height, rgba, .. }| (width, height, rgba);
    let _: fn(&Screenshot, &'static str) -> Outcome = Screenshot::save_png;

    let _: [fn() -> Files; 2] = [Files::new, Files::default];
    let _: fn(&'static Path) -> Files = Files::from;
    let _: fn(Pack) -> Files = Files::from_pack;
    let _: fn(Files, &'static str, &'static str) -> Files = Files::file;
    let _: fn(Files, Nothing, &'static str) -> Files = Files::mount;
    let _: fn(Files, Pack, &'static str) -> Files = Files::mount;

    let _: [fn() -> Options; 2] = [Options::new, Options::default];
    let _: fn(Options, [&'static str; 1]) -> Options = Options::args;
    let _: fn(Options, u64) -> Options = Options::seed;
    let _: [fn(Options, &'static str) -> Options; 3] = [Options::user_dir, Options::record, Options::listen];
    let _: fn(Options, bool) -> Options = Options::shipped;
    let _: fn(Options, Module) -> Options = Options::module;
    let _: fn(Options, Box<dyn Fn(Level, &str) + Send + Sync>) -> Options = Options::log;
    let _: fn(Options, Box<dyn Fn(&str)>) -> Options = Options::print;
    let _: fn(Options, &wgpu::Device, &wgpu::Queue) -> Options = Options::gpu;

    let _: fn(&'static str, Options) -> Run = Run::new;
    let _: [fn(Run, bool) -> Run; 4] = [Run::headless, Run::render, Run::owns_process, Run::debug_wait];
    let _: fn(Run, u64) -> Run = Run::frames;
    let _: fn(Run, u16) -> Run = Run::debug;
    let _: [fn(Run, &'static str) -> Run; 5] = [Run::replay, Run::screenshot, Run::audio_out, Run::stats, Run::profile];
    let _: fn(Run, Box<dyn FnMut(&mut Engine) -> Outcome>) -> Run = Run::on_frame;
    let _: fn(Run) -> Outcome<u8> = Run::play;

    let _: fn(&'static str, &'static str) -> Module = Module::new;
    let _: fn(Module, bool) -> Module = Module::record_results;
    let _: fn(Module, &'static str, &'static str, [&str; 1], Closure) -> Module = Module::function;
    let _: fn(&Module) -> Outcome<String> = Module::definitions;
    let _: fn(FunctionError) -> Box<dyn std::error::Error> = |error| error;
    // The second is LuaType::lua_type.
    let _: [fn() -> Type; 2] = [Type::any, Nothing::lua_type];
    let _: fn([&'static str; 2]) -> Type = Type::words;
    let _: fn(&'static str, &'static str, [Field; 1]) -> Type = Type::record;
    let _: fn(&'static str, &'static str) -> Field = Field::of::<str>;

    let _: fn(Vec<Arc<dyn BundleReader>>, Option<&str>) -> Outcome<Pack> = Pack::open;
    let _: fn(&[&'static str], Option<&str>) -> Outcome<Pack> = Pack::open_folders;
    let _: fn(&Pack) -> Outcome = Pack::check;
    let _: fn(&'static str) -> FolderReader = FolderReader::new;
    let _: [Arc<dyn BundleReader>; 2] = [Arc::new(Nothing), Arc::new(FolderReader::new(PathBuf::new()))];
    let _: fn(&Nothing, &str) -> io::Result<Option<u64>> = BundleReader::size;
    let _: fn(&Nothing, &str, u64, &mut [u8]) -> io::Result<()> = BundleReader::read_at;
    let _: Box<dyn Source> = Box::new(Nothing);
    let _: fn(&Pack, &str) -> io::Result<Option<Entry>> = Source::entry;
    let _: fn(&Pack, &str) -> io::Result<Vec<u8>> = Source::read;
    let _: fn(&Pack, &str) -> io::Result<Vec<String>> = Source::list;

    let _: [fn(String) -> Error; 5] = [Error::Usage, Error::Game, Error::Device, Error::Write, Error::Value];
    let _: fn(Error) -> Box<dyn std::error::Error + Send + Sync> = Box::from;
    // Programs match these two with no wildcard, so they cannot grow.
    let _: fn(Level) = |(Level::Debug | Level::Info | Level::Warn | Level::Error | Level::Fatal)| ();
    let _: fn(Entry) = |(Entry::File | Entry::Folder)| ();
    let _: fn(Level) -> &'static str = Level::name;
};

// Owned arguments.
const _: fn(String, PathBuf) -> Run = |text, path| {
    let files = Files::from(path.clone()).file(text.clone(), vec![0]).mount(Nothing, text.clone());
    let options = Options::new().args(vec![text.clone()]).user_dir(path.clone()).record(path.clone());
    Run::new(files, options.listen(text.clone()).module(Module::new(text.clone(), text))).replay(path)
};

/// Compiles if each type has the bounds.
macro_rules! have {
    ($([$($bounds:tt)*] $($type:ty),+;)*) => {
        $(const _: fn() = || {
            fn has<T: $($bounds)*>() {}
            $(has::<$type>();)+
        };)*
    };
}

have! {
    [Debug] Engine, Error, FolderReader, Run;
    [Debug + Clone] Field, Files, GameEvent, Module, Options, Pack, Type;
    [Debug + Clone + Eq] Screenshot;
    [Debug + Copy + Eq] Entry;
    [Debug + Copy + Eq + Hash] Controller, Level;
    [Ord] Level;
    [PartialEq] GameEvent;
    [Send + Sync] Controller, Entry, Error, Field, Files, FolderReader, GameEvent, Level, Pack, Screenshot, Type;
    [Arguments] (), (u8,), (u8, u8, u8, u8, u8, u8, u8, &'static str), &'static [f64];
    [Returns] (), u8, (u8, u8), (u8, u8, u8, u8), Result<u8, String>;
    [Function<fn(u8) -> u8, 1>] Closure;
    [LuaType] bool, i8, i16, i32, i64, isize, u8, u16, u32, u64, usize, f32, f64, char, String, serde_json::Value;
    [LuaType] &'static str, Box<[u8]>, Option<u8>, Vec<u8>, [u8; 2], BTreeMap<u8, u8>, HashMap<String, u8>;
}

type Closure = Box<dyn FnMut(u8) -> Result<u8, FunctionError>>;

/// Implements each trait that a program may, with only the methods that it must.
struct Nothing;

impl Source for Nothing {
    fn entry(&self, _: &str) -> io::Result<Option<Entry>> {
        Ok(None)
    }

    fn read(&self, _: &str) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn list(&self, _: &str) -> io::Result<Vec<String>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

impl BundleReader for Nothing {
    fn size(&self, _: &str) -> io::Result<Option<u64>> {
        Ok(None)
    }

    fn read_at(&self, _: &str, _: u64, _: &mut [u8]) -> io::Result<()> {
        Err(io::ErrorKind::NotFound.into())
    }
}

impl LuaType for Nothing {
    fn lua_type() -> Type {
        Type::any()
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty())
}

/// The names that `pub use` and `pub mod` give at the margin, and the types that are declared there.
fn exports(source: &str) -> Vec<&str> {
    let items = source.split("\npub ").skip(1).map(|item| match item.strip_prefix("use ") {
        Some(path) => words(path.split(';').next().unwrap().rsplit("::").next().unwrap()).collect(),
        None => Vec::from_iter(words(item).nth(1)),
    });
    items.flatten().collect()
}

/// Each public function, constant, field and variant that `source` gives to one of `types`, as `Type::name`.
fn members(source: &str, types: &[&str]) -> Vec<String> {
    const KEYWORDS: [&str; 5] = ["pub", "const", "async", "unsafe", "fn"];
    let (mut owner, mut found) = (None, Vec::new());
    for line in source.lines().filter(|line| !line.is_empty()) {
        if let Some(inner) = line.strip_prefix("    ") {
            let Some((name, is_all_public)) = owner else { continue };
            if inner.starts_with("pub ") || is_all_public && inner.starts_with(char::is_alphabetic) {
                found.extend(words(inner).find(|word| !KEYWORDS.contains(word)).map(|own| format!("{name}::{own}")));
            }
            continue;
        }
        let kinds = [("impl ", false), ("pub struct ", false), ("pub enum ", true), ("pub trait ", true)];
        owner = kinds.into_iter().find_map(|(start, is_all_public)| {
            let name = words(line.strip_prefix(start)?).next().filter(|name| types.contains(name))?;
            (!line.contains(" for ")).then_some((name, is_all_public))
        });
    }
    found
}

#[test]
fn nothing_is_public_that_is_not_listed_here() {
    let here = include_str!("public_api.rs").split("\n/// Implements each trait").next().unwrap();
    let modules = [include_str!("../host/app/src/lib.rs"), include_str!("../host/app/src/pack.rs")];
    let types: Vec<_> = modules.into_iter().flat_map(exports).filter(|name| *name != "internal").collect();
    let mut missing: Vec<_> = types.iter().map(|name| name.to_string()).collect();
    missing.retain(|name| !words(here).any(|word| word == name));

    let mut paths = Vec::new();
    for (folder, types) in [
        ("host/app/src", &types[..]),
        ("host/core/src/log", &["Level"][..]),
        ("host/core/src/vfs", &["Entry"][..]),
        ("host/pack/src", &["BundleReader", "FolderReader"][..]),
    ] {
        let sources = files_under(&repository().join(folder)).into_iter().map(|file| fs::read_to_string(file).unwrap());
        paths.extend(sources.flat_map(|source| members(&source, types)));
    }
    for known in ["Engine::step", "Screenshot::rgba", "Error::Game", "BundleReader::size", "Pack::open", "Level::name"]
    {
        assert!(paths.iter().any(|path| path == known), "{known} was not found");
    }
    let is_listed = |path: &String| here.split(path.as_str()).skip(1).any(|rest| !rest.starts_with(is_in_word));
    missing.extend(paths.into_iter().filter(|path| !is_listed(path)));
    assert_eq!(missing, [""; 0]);
}

#[test]
fn the_windows_focus_and_its_closing_reach_the_game() {
    let mut engine = Engine::start(script(""), Options::new()).unwrap();
    engine.set_focus(false);
    engine.step(0.01).unwrap();
    assert!(!engine.eval::<bool>("neap.window.focused").unwrap());
    engine.request_quit();
    engine.step(0.01).unwrap();
    assert_eq!(engine.exit_status(), Some(0));
}

#[test]
fn waiting_for_a_debugger_that_cannot_come_is_refused() {
    let run = Run::new(script(""), Options::new()).headless(true).frames(1).debug_wait(true);
    assert_eq!(run.play().unwrap_err().to_string(), "Run::debug_wait needs Run::debug");
}
