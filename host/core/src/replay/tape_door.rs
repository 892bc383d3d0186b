//! Each of a door's questions, as a [`Tape`] puts it.

use std::io;

use super::entry::{Gauge, Look, Question, Reply};
use super::lock;
use super::mirror::Mirror;
use super::tape::Tape;
use crate::clipboard::Clipboard;
use crate::door::Door;
use crate::net::Reach;
use crate::vfs::Entry;

fn done(result: io::Result<()>) -> Reply {
    Reply::of(result, |()| Reply::Nothing)
}

impl Door for Tape {
    fn tape(&self) -> Option<&Tape> {
        Some(self)
    }

    fn real_time(&self) -> f64 {
        self.read_gauge(Gauge::Real, self.outside.real_time())
    }

    fn unix_time(&self) -> f64 {
        self.read_gauge(Gauge::Unix, self.outside.unix_time())
    }

    fn cpu_time(&self) -> f64 {
        self.read_gauge(Gauge::Cpu, self.outside.cpu_time())
    }

    fn clipboard(&self) -> Option<&dyn Clipboard> {
        Some(self)
    }

    fn entry(&self, path: &str) -> io::Result<Option<Entry>> {
        if !self.is_running() {
            return self.outside.entry(path);
        }
        let wrap = |entry| match entry {
            None => Reply::Nothing,
            Some(Entry::File) => Reply::File,
            Some(Entry::Folder) => Reply::Folder,
        };
        match self.look(Look::Entry, path, || Reply::of(self.outside.entry(path), wrap)) {
            Reply::Nothing => Ok(None),
            Reply::File => Ok(Some(Entry::File)),
            Reply::Folder => Ok(Some(Entry::Folder)),
            other => Err(other.into_error()),
        }
    }

    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        if !self.is_running() {
            return self.outside.read(path);
        }
        match self.look(Look::Read, path, || Reply::of(self.outside.read(path), Reply::Bytes)) {
            Reply::Bytes(bytes) => Ok(bytes),
            other => Err(other.into_error()),
        }
    }

    fn list(&self, path: &str) -> io::Result<Vec<String>> {
        if !self.is_running() {
            return self.outside.list(path);
        }
        let sort = |mut names: Vec<String>| {
            names.sort_unstable();
            Reply::Names(names)
        };
        match self.look(Look::List, path, || Reply::of(self.outside.list(path), sort)) {
            Reply::Names(names) => Ok(names),
            other => Err(other.into_error()),
        }
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        if !self.is_running() {
            return self.outside.write(path, bytes);
        }
        let reflect = |mirror: &mut Mirror| mirror.write(path, Some(Reply::Bytes(bytes.into())));
        self.change(Question::Write, path, || done(self.outside.write(path, bytes)), reflect).map(drop)
    }

    fn append(&self, path: &str, bytes: &[u8]) -> io::Result<u64> {
        if !self.is_running() {
            return self.outside.append(path, bytes);
        }
        let append = || Reply::of(self.outside.append(path, bytes), Reply::Number);
        self.change(Question::Append, path, append, |mirror| mirror.write(path, None))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        if !self.is_running() {
            return self.outside.rename(from, to);
        }
        let reflect = |mirror: &mut Mirror| {
            let contents = mirror.remove(from);
            mirror.write(to, contents);
        };
        self.change(Question::Rename, from, || done(self.outside.rename(from, to)), reflect).map(drop)
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        if !self.is_running() {
            return self.outside.remove(path);
        }
        self.change(Question::Remove, path, || done(self.outside.remove(path)), |mirror| _ = mirror.remove(path))
            .map(drop)
    }

    fn reach(&self) -> Reach {
        self.outside.reach()
    }

    fn listen(&self, bind: &mut dyn FnMut() -> Result<u16, String>) -> Result<u16, String> {
        let listen = || self.outside.listen(bind).map_or_else(Reply::Failed, |port| Reply::Number(port.into()));
        match self.ask(Question::Listen, "", listen, || Reply::Failed("a replay opens no server".into())) {
            Reply::Number(port) => u16::try_from(port).map_err(|error| error.to_string()),
            other => Err(other.into_error().to_string()),
        }
    }
}

impl Clipboard for Tape {
    fn text(&self) -> String {
        let paste = || Reply::Text(self.outside.clipboard().map(|clipboard| clipboard.text()).unwrap_or_default());
        match self.ask(Question::Clipboard, "", paste, || Reply::Text(lock(&self.reel).copied.clone())) {
            Reply::Text(text) => text,
            _ => String::new(),
        }
    }

    fn set_text(&self, text: &str) {
        let is_sealed = lock(&self.reel).is_sealed;
        if is_sealed {
            text.clone_into(&mut lock(&self.reel).copied);
        } else if let Some(clipboard) = self.outside.clipboard() {
            clipboard.set_text(text);
        }
    }
}
