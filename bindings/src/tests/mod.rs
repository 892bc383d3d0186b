//! Tests of what a spec cannot see: faults as the host gets them, the guards, and the JIT.

mod assets;
mod faults;
mod guards;
mod jit;
mod life;
#[cfg(feature = "3d")]
mod physics3d;
#[cfg(feature = "3d")]
mod space;

use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use std::sync::Arc;

use glam::DVec2;
use neap_audio::Mixer;
use neap_core::assets::{Assets, Image};
use neap_core::config::Config;
use neap_core::door::{FrameInput, MemoryDoor};
use neap_core::draw::Painter;
use neap_core::input::Event;
use neap_core::log::Log;
use neap_core::text_map::TextMap;
use neap_core::vfs::{MemorySource, Vfs};
use neap_core::visual::Text;
use neap_core::world::World;

use crate::{Fault, Host, Vm, VmOptions};

pub(crate) struct Blind;

impl Painter for Blind {
    fn measure(&mut self, _: &Text, _: &mut Assets) -> Result<DVec2, String> {
        Err("there is no renderer".into())
    }

    fn map_text(&mut self, _: &Text, _: &mut Assets) -> Result<Arc<TextMap>, String> {
        Err("there is no renderer".into())
    }

    fn picture(&mut self, _: &mut World) -> Result<Image, String> {
        Err("there is no renderer".into())
    }
}

#[derive(Clone, Default)]
struct Output(Rc<RefCell<Vec<u8>>>);

impl io::Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A game in memory, which has not started.
struct Game {
    vm: Vm,
    output: Output,
}

impl Game {
    fn new(main: &str) -> Self {
        Self::with(&[("scripts/main.lua", main)], VmOptions::default())
    }

    fn with(files: &[(&str, &str)], options: VmOptions) -> Self {
        let (vfs, source) = (Vfs::new(Arc::new(MemoryDoor::new())), MemorySource::new());
        for (path, text) in files {
            source.insert(path, *text).unwrap();
        }
        vfs.mount(source, "").unwrap();
        let world = World::new(Config::load(&vfs).unwrap(), vfs, Log::stderr()).unwrap();
        let (mut host, output) = (Host::new(world, Mixer::new(), Box::new(Blind)), Output::default());
        host.output = Box::new(output.clone());
        Self { vm: Vm::new(host, options).unwrap(), output }
    }

    fn frame(&mut self, events: &[Event]) -> Result<(), Fault> {
        self.vm.update(&FrameInput { dt: 1.0 / 60.0, events: events.to_vec(), ..FrameInput::default() })?;
        self.vm.draw()
    }

    /// Starts the game and runs `frames` frames.
    fn run(&mut self, frames: usize) -> Result<(), Fault> {
        self.vm.start()?;
        (0..frames).try_for_each(|_| self.frame(&[]))
    }

    /// What it printed since the last call.
    fn printed(&self) -> String {
        String::from_utf8(self.output.0.take()).unwrap()
    }
}
