//! The end of a connection that `neap inspect` holds.

use std::io::{self, BufReader, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::time::Duration;

use serde_json::{Value, json};

use crate::Note;
use crate::wire::{self, Writer};

/// A game answers the greeting from a thread of its own, however busy it is.
const PATIENCE: Duration = Duration::from_secs(5);
const MAX_ANSWER_BYTES: u64 = 256 << 20;

/// An inspector's way to a game in another process.
pub struct Remote {
    reader: BufReader<TcpStream>,
    writer: Writer,
}

impl Remote {
    /// Connects and presents the token. The error is text to show.
    pub fn attach(note: &Note) -> Result<Self, String> {
        let address = SocketAddr::from((Ipv4Addr::LOCALHOST, note.port));
        let stream = TcpStream::connect_timeout(&address, PATIENCE).map_err(|error| match error.kind() {
            ErrorKind::ConnectionRefused => {
                format!("no game listens on {address}; start one with `neap run --debug PORT`")
            }
            _ => format!("cannot reach {address}: {error}"),
        })?;
        let greeted = Self::greet(stream, &note.token);
        let greeted = greeted.map_err(|_| format!("what listens on {address} does not answer as a Neap game does"))?;
        greeted.map_err(|why| format!("the game on {address} refused: {why}"))
    }

    /// Waits for the game's answer or its refusal. The outer error is the end of the connection.
    pub fn ask(&mut self, request: &str, arguments: Value) -> io::Result<Result<Value, String>> {
        let question = json!({ "request": request, "arguments": arguments });
        // The rest is room for what goes around it.
        if question.to_string().len() as u64 > wire::MAX_REQUEST_BYTES - 256 {
            return Ok(Err(format!("a request to another process has at most {} MiB", wire::MAX_REQUEST_BYTES >> 20)));
        }
        self.exchange("ask", question)
    }

    fn greet(stream: TcpStream, token: &str) -> io::Result<Result<Self, String>> {
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        let mut remote = Self { writer: Writer::new(stream.try_clone()?), reader: BufReader::new(stream) };
        let answer = remote.exchange("inspect", json!({ "token": token, "version": env!("CARGO_PKG_VERSION") }))?;
        remote.reader.get_ref().set_read_timeout(None)?;
        Ok(answer.map(|_| remote))
    }

    fn exchange(&mut self, command: &str, arguments: Value) -> io::Result<Result<Value, String>> {
        self.writer.send(json!({ "type": "request", "command": command, "arguments": arguments }));
        let mut response = wire::read_up_to(&mut self.reader, MAX_ANSWER_BYTES)?;
        Ok(match response["message"].as_str() {
            Some(why) => Err(why.into()),
            None => Ok(response["body"].take()),
        })
    }
}
