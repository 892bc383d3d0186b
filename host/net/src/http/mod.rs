//! The HTTP(S) client. Its calls block, so they belong on a thread of their own, which [`Client::cancel`] frees.

mod error;
mod request;

use std::io::{self, Read};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

pub use error::{Cause, Failure, Mistake};
use neap_core::transfer::Response;
pub use request::{MAX_BODY_BYTES, Request};
use ureq::config::RedirectAuthHeaders;
use ureq::http::{HeaderMap, Uri};
use ureq::tls::{PemItem, RootCerts, TlsConfig};
use ureq::{Agent, BodyReader, Proxy, ResponseExt};

/// The authorities whose certificates a client believes.
#[derive(Clone)]
pub struct Trust(RootCerts);

impl Trust {
    /// Mozilla's list, which is built in.
    pub fn public() -> Self {
        Self(RootCerts::WebPki)
    }

    /// The certificates in a PEM file, and no others.
    pub fn only(pem: &[u8]) -> Result<Self, Mistake> {
        let text = neap_core::text::decode(pem).unwrap_or_default();
        let mut certificates = Vec::new();
        for item in ureq::tls::parse_pem(text.as_bytes()) {
            match item {
                Ok(PemItem::Certificate(certificate)) => certificates.push(certificate),
                Ok(_) => return Err(Mistake("it holds a private key, which must not be shipped".into())),
                Err(error) => return Err(Mistake(format!("it is damaged: {error}"))),
            }
        }
        if certificates.is_empty() {
            return Err(Mistake("it has no '-----BEGIN CERTIFICATE-----'; save it as PEM".into()));
        }
        Ok(Self(RootCerts::new_with_certs(&certificates)))
    }
}

/// How a client behaves.
#[derive(Clone)]
pub struct Settings {
    /// How long a server may be silent.
    pub patience: Duration,
    /// How many redirects are followed. With 0, a redirect is an answer like any other.
    pub redirects: u32,
    /// Whom to believe.
    pub trust: Trust,
}

/// Sends requests, and keeps their connections for the next ones. Clones share them.
#[derive(Clone)]
pub struct Client(Agent);

/// An answer whose body is still to be read. Reading fails with a [`Failure`] inside the error.
pub struct Stream {
    /// Such as 200.
    pub status: u16,
    url: Uri,
    headers: HeaderMap,
    body: BodyReader<'static>,
}

impl Client {
    /// A client with no connection yet.
    pub fn new(settings: Settings) -> Self {
        #[allow(deprecated, reason = "ring has no post-quantum key exchange, which docs/http.md states")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider).root_certs(settings.trust.0);
        let patience = Some(settings.patience);
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(concat!("Neap/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .max_redirects(settings.redirects)
            .redirect_auth_headers(RedirectAuthHeaders::SameHost)
            .max_idle_connections_per_host(8)
            .timeout_resolve(patience)
            .timeout_connect(patience)
            .timeout_recv_response(patience)
            .timeout_per_read(patience)
            .timeout_per_write(patience);
        Self(config.build().new_agent())
    }

    /// Sends a request and reads the head of its answer. With a `limit`, all must be over in that time.
    pub fn open(&self, request: &Request, limit: Option<Duration>) -> Result<Stream, Failure> {
        let head = request.head.clone();
        let answer = match &request.body {
            Some(body) => self.run(head.map(|()| &body[..]), limit),
            None => self.run(head, limit),
        };
        let answer = answer.map_err(|error| Failure::of(error, request.head.uri()))?;
        let url = answer.get_uri().clone();
        let (head, body) = answer.into_parts();
        Ok(Stream { status: head.status.as_u16(), url, headers: head.headers, body: body.into_reader() })
    }

    fn run(
        &self,
        request: ureq::http::Request<impl ureq::AsSendBody>,
        limit: Option<Duration>,
    ) -> Result<ureq::http::Response<ureq::Body>, ureq::Error> {
        let is_secure = request.uri().scheme_str() == Some("https");
        let proxy = if is_loopback(request.uri()) { None } else { Proxy::try_from_env() };
        let request = self.0.configure_request(request).timeout_global(limit).https_only(is_secure).proxy(proxy);
        self.0.run(request.build())
    }

    /// Sends a request and reads its whole answer, within `limit`.
    pub fn fetch(&self, request: &Request, limit: Duration, max_bytes: u64) -> Result<Response, Failure> {
        let Stream { status, url, headers, body: reader } = self.open(request, Some(limit))?;
        let mut body = Vec::new();
        reader.take(max_bytes + 1).read_to_end(&mut body).map_err(|error| Failure::of(error.into(), &url))?;
        if body.len() as u64 > max_bytes {
            return Err(Failure::of(ureq::Error::BodyExceedsLimit(max_bytes), &url));
        }
        let as_text = |value: &[u8]| String::from_utf8_lossy(value).into_owned();
        let headers = headers.iter().map(|(name, value)| (name.to_string(), as_text(value.as_bytes()))).collect();
        Ok(Response { status, url: url.to_string(), headers, body })
    }

    /// Closes all its connections, which fails the calls in progress and all later ones.
    pub fn cancel(self) {
        self.0.shutdown();
    }
}

impl Stream {
    /// Which byte of the file the body begins with, if the status says that it is the file or a part of it.
    pub fn first_byte(&self) -> Option<u64> {
        let range = || self.headers.get("content-range")?.to_str().ok()?.strip_prefix("bytes ");
        match self.status {
            200 => Some(0),
            206 => range()?.split('-').next()?.trim().parse().ok(),
            _ => None,
        }
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.body.read(buffer).map_err(|error| io::Error::other(Failure::of(error.into(), &self.url)))
    }
}

/// A proxy has a loopback of its own, which is never the one that is meant.
fn is_loopback(url: &Uri) -> bool {
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}
