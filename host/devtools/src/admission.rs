//! The threads that accept connections, check their token, and read their requests.

use std::io::{self, BufReader, ErrorKind, Read};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::inspectors::Desk;
use crate::wire::{self, Writer};

const MAX_CONNECTIONS: usize = 8;
/// How long a connection has to present the token, and how long one may refuse to be written to.
const PATIENCE: Duration = Duration::from_secs(10);

/// A request of the attached client. The first brings the way to answer, and the last is always `disconnect`.
pub struct Arrival {
    pub request: Value,
    pub writer: Option<Writer>,
}

/// What the threads share.
pub struct Gate {
    /// That of the token. Hashes are compared in constant time.
    pub hash: blake3::Hash,
    pub arrivals: SyncSender<Arrival>,
    /// Whether a client is attached. It is locked while that changes, so two clients' requests never mix.
    pub is_taken: Mutex<bool>,
    pub is_closed: AtomicBool,
    pub inspectors: Desk,
}

/// Runs until a connection comes after the gate has closed.
pub fn accept(listener: &TcpListener, gate: &Arc<Gate>) {
    let mut threads: Vec<JoinHandle<_>> = Vec::new();
    for stream in listener.incoming().take_while(|_| !gate.is_closed.load(Ordering::SeqCst)) {
        threads.retain(|thread| !thread.is_finished());
        match stream {
            Ok(stream) if threads.len() < MAX_CONNECTIONS => {
                let gate = gate.clone();
                threads.extend(thread::Builder::new().name("neap-debug".into()).spawn(move || serve(stream, &gate)));
            }
            Ok(_) => {}
            // The process has no file to spare, and trying again at once would only spin.
            Err(_) => thread::sleep(Duration::from_millis(100)),
        }
    }
}

/// A stream that can be read until a deadline, however slowly its bytes come.
struct Timed {
    stream: TcpStream,
    deadline: Option<Instant>,
}

impl Read for Timed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A time-out of zero is an error too.
        self.stream.set_read_timeout(self.deadline.map(|end| end.saturating_duration_since(Instant::now())))?;
        self.stream.read(buffer)
    }
}

fn serve(stream: TcpStream, gate: &Gate) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let mut writer = Writer::new(stream.try_clone()?);
    let mut reader = BufReader::new(Timed { stream, deadline: Some(Instant::now() + PATIENCE) });
    let mut request = wire::read(&mut reader)?;
    let mut client = Value::Null;
    if request["command"] == "initialize" {
        writer.respond(&request, Ok(capabilities()));
        client = request["arguments"].take();
        request = wire::read(&mut reader)?;
    }
    if let Some(why) = refusal(&request, gate) {
        writer.respond(&request, Err(why));
        return Ok(());
    }
    reader.get_mut().deadline = None;
    if request["command"] == "inspect" {
        return gate.inspectors.serve(&request, &mut reader, &mut writer);
    }
    let hand_on = |request, writer| gate.arrivals.send(Arrival { request, writer }).or(Err(ErrorKind::BrokenPipe));
    let lock = || gate.is_taken.lock().unwrap_or_else(PoisonError::into_inner);

    let mut is_taken = lock();
    if *is_taken {
        drop(is_taken);
        writer.respond(&request, Err("another client is attached to this game"));
        return Ok(());
    }
    request["client"] = client;
    hand_on(request, Some(writer))?;
    *is_taken = true;
    drop(is_taken);

    loop {
        let request = wire::read(&mut reader).unwrap_or_else(|_| json!({ "command": "disconnect" }));
        if request["command"] == "disconnect" {
            let mut is_taken = lock();
            *is_taken = false;
            return Ok(hand_on(request, None)?);
        }
        hand_on(request, None)?;
    }
}

fn refusal(request: &Value, gate: &Gate) -> Option<&'static str> {
    let token = request["arguments"]["token"].as_str().unwrap_or_default();
    if request["command"] != "attach" && request["command"] != "inspect" {
        Some("attach first, with the token that `neap run --debug PORT` printed")
    } else if blake3::hash(token.trim().as_bytes()) != gate.hash {
        Some("'token' is not the one that the game printed; each run has a new one")
    } else {
        None
    }
}

/// What `std-lua/debugger` can do. A client asks before it presents the token.
fn capabilities() -> Value {
    json!({
        "supportsConfigurationDoneRequest": true,
        "supportsConditionalBreakpoints": true,
        "supportsEvaluateForHovers": true,
        "supportsSetVariable": true,
        "supportsExceptionInfoRequest": true,
        "exceptionBreakpointFilters": [{ "filter": "error", "label": "Uncaught errors", "default": true }],
    })
}
