//! An HTTP server on loopback, which answers as badly as a test likes.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};

/// Self-signed, for 127.0.0.1 alone.
pub const CERTIFICATE: &str = include_str!("fixtures/tls/server.pem");
/// The same, but marked as an authority's.
pub const AUTHORITY: &str = include_str!("fixtures/tls/authority.pem");
/// The key of both. It guards nothing.
pub const KEY: &str = include_str!("fixtures/tls/key.pem");

#[derive(Debug, Clone)]
pub struct Request {
    pub method: String,
    /// With its query.
    pub path: String,
    pub headers: Vec<(String, String)>,
    pub body: String,
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(other, _)| other == name).map(|(_, value)| value.as_str())
    }
}

/// The bytes that a request gets, and what then becomes of the connection.
pub enum Reply {
    Close(Vec<u8>),
    /// It stays open and silent until the client leaves.
    Stall(Vec<u8>),
}

/// A whole answer. Each of `headers` ends in a line break.
pub fn answer(status: u16, headers: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let length = body.as_ref().len();
    let head = format!("HTTP/1.1 {status} Status\r\nConnection: close\r\nContent-Length: {length}\r\n{headers}\r\n");
    [head.as_bytes(), body.as_ref()].concat()
}

type Handler = dyn Fn(&Request) -> Reply + Send + Sync;

struct Shared {
    handler: Mutex<Arc<Handler>>,
    requests: Mutex<Vec<Request>>,
    /// The paths of the stalled requests whose client has left.
    abandoned: Mutex<Vec<String>>,
    has_stopped: AtomicBool,
}

/// It stops listening when it is dropped.
pub struct Server {
    pub url: String,
    address: SocketAddr,
    shared: Arc<Shared>,
}

impl Server {
    /// Speaks HTTPS if it has a certificate.
    pub fn start(certificate: Option<&str>, handler: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        let (listener, tls) = (TcpListener::bind("127.0.0.1:0").unwrap(), certificate.map(tls_config));
        let address = listener.local_addr().unwrap();
        let url = format!("{}://{address}", if tls.is_some() { "https" } else { "http" });
        let shared = Arc::new(Shared {
            handler: Mutex::new(Arc::new(handler)),
            requests: Mutex::default(),
            abandoned: Mutex::default(),
            has_stopped: AtomicBool::new(false),
        });
        let server = Self { url, address, shared: shared.clone() };
        thread::spawn(move || {
            for socket in listener.incoming().flatten().take_while(|_| !shared.has_stopped.load(Ordering::SeqCst)) {
                let (shared, tls) = (shared.clone(), tls.clone());
                thread::spawn(move || match tls.map(|tls| rustls::ServerConnection::new(tls).unwrap()) {
                    Some(connection) => serve(rustls::StreamOwned::new(connection, socket), &shared),
                    None => serve(socket, &shared),
                });
            }
        });
        server
    }

    pub fn behave(&self, handler: impl Fn(&Request) -> Reply + Send + Sync + 'static) {
        *self.shared.handler.lock().unwrap() = Arc::new(handler);
    }

    /// What has been asked since the last call.
    pub fn take_requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.shared.requests.lock().unwrap())
    }

    /// Returns once a client has hung up on a stalled request for `path`.
    pub fn wait_until_abandoned(&self, path: &str) {
        let began = std::time::Instant::now();
        while !self.shared.abandoned.lock().unwrap().iter().any(|other| other.starts_with(path)) {
            assert!(began.elapsed() < crate::support::PATIENCE, "the connection for {path} stays open");
            thread::sleep(std::time::Duration::from_millis(5));
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.shared.has_stopped.store(true, Ordering::SeqCst);
        let _ = TcpStream::connect(self.address);
    }
}

fn tls_config(certificate: &str) -> Arc<rustls::ServerConfig> {
    #[allow(deprecated, reason = "it is the provider of the client")]
    let builder = rustls::ServerConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let builder = builder.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let chain = vec![CertificateDer::from_pem_slice(certificate.as_bytes()).unwrap()];
    Arc::new(builder.with_single_cert(chain, PrivateKeyDer::from_pem_slice(KEY.as_bytes()).unwrap()).unwrap())
}

/// None if the client leaves early, as a killed one does.
fn serve(socket: impl Read + Write, shared: &Shared) -> Option<()> {
    let mut socket = BufReader::new(socket);
    let lines: Vec<_> = socket.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let mut words = lines.first()?.split(' ').map(String::from);
    let headers = lines[1..].iter().filter_map(|line| line.split_once(": "));
    let headers = headers.map(|(name, value)| (name.to_lowercase(), value.into())).collect();
    let mut request = Request { method: words.next()?, path: words.next()?, headers, body: String::new() };
    let length = request.header("content-length").map_or(0, |length| length.parse().unwrap());
    socket.by_ref().take(length).read_to_string(&mut request.body).ok()?;
    shared.requests.lock().unwrap().push(request.clone());
    let handler = shared.handler.lock().unwrap().clone();
    let reply = handler(&request);
    let (Reply::Close(bytes) | Reply::Stall(bytes)) = &reply;
    socket.get_mut().write_all(bytes).and_then(|()| socket.get_mut().flush()).ok()?;
    if let Reply::Stall(_) = reply {
        let _ = socket.read(&mut [0]);
        shared.abandoned.lock().unwrap().push(request.path);
    }
    Some(())
}
