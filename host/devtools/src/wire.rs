//! Messages as the Debug Adapter Protocol frames them: a `Content-Length` header, an empty line, and JSON.

use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};

use serde_json::{Value, json};

pub const MAX_REQUEST_BYTES: u64 = 1 << 20;
const MAX_LINE_BYTES: u64 = 64;

/// The next request. Any other header is an error, so HTTP, which is all that a web page can send, ends at its first line.
pub fn read(from: &mut impl BufRead) -> io::Result<Value> {
    read_up_to(from, MAX_REQUEST_BYTES)
}

/// The next request or response, which has at most `most_bytes`.
pub fn read_up_to(from: &mut impl BufRead, most_bytes: u64) -> io::Result<Value> {
    let header = line(from)?;
    let length = header.strip_prefix("Content-Length:").and_then(|number| number.trim().parse().ok());
    let length = length.filter(|&length| length <= most_bytes).ok_or(ErrorKind::InvalidData)?;
    if !line(from)?.is_empty() {
        return Err(ErrorKind::InvalidData.into());
    }
    let message: Value = serde_json::from_reader(from.take(length))?;
    let is_message = message["command"].is_string() && message["seq"].is_number();
    if is_message { Ok(message) } else { Err(ErrorKind::InvalidData.into()) }
}

fn line(from: &mut impl BufRead) -> io::Result<String> {
    let mut line = String::new();
    from.take(MAX_LINE_BYTES).read_line(&mut line)?;
    Ok(line.strip_suffix("\r\n").ok_or(ErrorKind::InvalidData)?.into())
}

/// The sending half of a connection, which ends when this is dropped.
pub struct Writer {
    stream: TcpStream,
    sent: u64,
}

impl Writer {
    pub fn new(stream: TcpStream) -> Self {
        Self { stream, sent: 0 }
    }

    /// Numbers a message and sends it. If that fails, the connection ends, which its reader notices.
    pub fn send(&mut self, mut message: Value) {
        let Some(fields) = message.as_object_mut() else { return };
        self.sent += 1;
        fields.insert("seq".into(), self.sent.into());
        let text = message.to_string();
        if self.stream.write_all(format!("Content-Length: {}\r\n\r\n{text}", text.len()).as_bytes()).is_err() {
            _ = self.stream.shutdown(Shutdown::Both);
        }
    }

    /// Answers a request with a body, or with why it failed.
    pub fn respond(&mut self, request: &Value, outcome: Result<Value, &str>) {
        let mut response = json!({
            "type": "response",
            "request_seq": request["seq"],
            "command": request["command"],
            "success": outcome.is_ok(),
        });
        response["body"] = outcome.unwrap_or_else(|why| {
            response["message"] = why.into();
            json!({})
        });
        self.send(response);
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        _ = self.stream.shutdown(Shutdown::Both);
    }
}
