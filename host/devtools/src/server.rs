//! The game's side of the debug server.

use std::cell::{OnceCell, RefCell};
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use neap_bindings::DebugLink;
use serde_json::{Value, json};

use crate::admission::{self, Arrival, Gate};
use crate::inspectors::{self, Questions};
use crate::note::Note;
use crate::wire::Writer;

/// Past this many, the client's next request is not read.
const MAX_WAITING_REQUESTS: usize = 64;
/// How often a stopped game looks whether it has been asked to end.
const GLANCE: Duration = Duration::from_millis(50);

/// Listens on loopback for as long as it lives, and serves one debugger at a time, and some inspectors.
pub struct Server {
    address: SocketAddr,
    note: Note,
    folder: Option<PathBuf>,
    gate: Arc<Gate>,
    arrivals: Receiver<Arrival>,
    questions: Questions,
    /// One that has been taken from `arrivals` to see whether there is any.
    next: RefCell<Option<Arrival>>,
    client: RefCell<Option<Writer>>,
    kept: RefCell<Value>,
    interrupted: OnceCell<Arc<AtomicBool>>,
    on_stop: OnceCell<Box<dyn Fn()>>,
}

impl Server {
    /// Listens on `port`, or for 0 on a free one. A packed game has no `folder`.
    pub fn listen(port: u16, folder: Option<&Path>) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let (address, folder) = (listener.local_addr()?, folder.map(std::path::absolute).transpose()?);
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).map_err(|error| io::Error::other(error.to_string()))?;
        let token = hex::encode(secret);
        let (sender, arrivals) = mpsc::sync_channel(MAX_WAITING_REQUESTS);
        let hash = blake3::hash(token.as_bytes());
        let (note, (inspectors, questions)) = (Note { port: address.port(), token }, inspectors::open());
        let gate =
            Arc::new(Gate { hash, arrivals: sender, is_taken: false.into(), is_closed: false.into(), inspectors });
        let shared = gate.clone();
        std::thread::Builder::new().name("neap-debug".into()).spawn(move || admission::accept(&listener, &shared))?;
        let (next, client, kept, interrupted, on_stop) = Default::default();
        Ok(Self { address, note, folder, gate, arrivals, questions, next, client, kept, interrupted, on_stop })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// What a client must present.
    pub fn token(&self) -> &str {
        &self.note.token
    }

    /// Leaves the port and the token in the game's folder, for this user alone, until the server is dropped.
    pub fn leave_note(&self) -> io::Result<()> {
        self.folder.as_ref().map_or(Ok(()), |folder| self.note.leave(folder))
    }

    /// Has `answer` answer what inspectors have asked. Call it between frames.
    pub fn answer_inspectors(&self, answer: impl FnMut(&str, Value) -> Result<Value, String>) {
        self.gate.inspectors.is_stopped.store(false, Ordering::SeqCst);
        self.questions.answer(answer);
    }

    /// Makes a stopped game go on once `flag` is set, so that it can end.
    pub fn give_way_to(&self, flag: Arc<AtomicBool>) {
        _ = self.interrupted.set(flag);
    }

    /// Calls `action` whenever the game waits for the client.
    pub fn on_stop(&self, action: impl Fn() + 'static) {
        _ = self.on_stop.set(Box::new(action));
    }

    fn wait(&self) -> Option<Arrival> {
        self.on_stop.get().into_iter().for_each(|action| action());
        self.gate.inspectors.is_stopped.store(true, Ordering::SeqCst);
        while !self.interrupted.get().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            match self.arrivals.recv_timeout(GLANCE) {
                Err(RecvTimeoutError::Timeout) => {}
                arrival => return arrival.ok(),
            }
        }
        None
    }
}

impl DebugLink for Server {
    fn is_in_use(&self) -> bool {
        let mut next = self.next.borrow_mut();
        *next = next.take().or_else(|| self.arrivals.try_recv().ok());
        next.is_some() || self.client.borrow().is_some()
    }

    fn receive(&self, waits: bool) -> Option<Value> {
        let fresh = || if waits { self.wait() } else { self.arrivals.try_recv().ok() };
        let Arrival { request, writer } = self.next.take().or_else(fresh)?;
        if writer.is_some() {
            self.client.replace(writer);
        } else if request["command"] == "disconnect"
            && let Some(mut client) = self.client.take()
            && request["seq"].is_number()
        {
            client.respond(&request, Ok(json!({})));
        }
        Some(request)
    }

    fn send(&self, message: Value) {
        if let Some(client) = &mut *self.client.borrow_mut() {
            client.send(message);
        }
    }

    fn folder(&self) -> Option<String> {
        self.folder.as_ref().map(|folder| folder.display().to_string())
    }

    fn path_in_game(&self, file: &str) -> Option<String> {
        let (file, folder) = (Path::new(file), self.folder.as_ref()?.canonicalize().ok()?);
        let root = file.ancestors().find(|ancestor| ancestor.canonicalize().is_ok_and(|real| real == folder))?;
        let steps = file.strip_prefix(root).ok()?.iter().map(|step| step.to_string_lossy());
        Some(steps.collect::<Vec<_>>().join("/"))
    }

    fn kept(&self) -> &RefCell<Value> {
        &self.kept
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.send(json!({ "type": "event", "event": "terminated" }));
        self.folder.iter().for_each(|folder| self.note.take_away(folder));
        // Only a connection wakes the thread that accepts them.
        self.gate.is_closed.store(true, Ordering::SeqCst);
        _ = TcpStream::connect_timeout(&self.address, GLANCE);
    }
}
