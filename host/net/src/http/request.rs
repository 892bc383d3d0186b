//! A request, checked so that no text in it can become a part of the protocol.

use ureq::http::{self, HeaderName, HeaderValue, Method, Uri};

use super::Mistake;

/// The most that is sent or received in one piece.
pub const MAX_BODY_BYTES: usize = 256 << 20;
const MAX_URL_BYTES: usize = 16 << 10;
const MAX_HEADER_BYTES: usize = 32 << 10;
const MAX_HEADERS: usize = 100;

const METHODS: [Method; 7] =
    [Method::GET, Method::HEAD, Method::POST, Method::PUT, Method::PATCH, Method::DELETE, Method::OPTIONS];
/// These say where a message ends, so a wrong one would turn a body into a second request.
const FRAMING_HEADERS: [&str; 2] = ["content-length", "transfer-encoding"];

/// What is sent to a server.
#[derive(Debug, Clone)]
pub struct Request {
    pub(super) head: http::Request<()>,
    pub(super) body: Option<Vec<u8>>,
}

impl Request {
    /// A request with no headers and no body. `url` has been percent-encoded.
    pub fn new(method: &str, url: &str) -> Result<Self, Mistake> {
        let method = METHODS.into_iter().find(|known| known == method);
        let method = method.ok_or_else(|| Mistake("the method is not one of HTTP's".into()))?;
        let body = [Method::POST, Method::PUT, Method::PATCH].contains(&method).then(Vec::new);
        let mut head = http::Request::new(());
        (*head.method_mut(), *head.uri_mut()) = (method, parse_url(url)?);
        Ok(Self { head, body })
    }

    /// Sets a header.
    pub fn header(mut self, name: &str, value: &[u8]) -> Result<Self, Mistake> {
        let refuse = |why: &str| Mistake(format!("the header {name:?} {why}"));
        let key = HeaderName::try_from(name).map_err(|_| refuse("has a name that HTTP does not allow"))?;
        if FRAMING_HEADERS.contains(&key.as_str()) {
            return Err(refuse("is set by the engine"));
        }
        if [http::header::AUTHORIZATION, http::header::HOST].contains(&key) && !value.is_ascii() {
            return Err(refuse("must be ASCII"));
        }
        let value = HeaderValue::from_bytes(value);
        let value = value.map_err(|_| refuse("has a line break or another control character in its value"))?;
        let headers = self.head.headers_mut();
        headers.insert(key, value);
        let bytes: usize = headers.iter().map(|(name, value)| name.as_str().len() + value.len()).sum();
        if headers.len() > MAX_HEADERS || bytes > MAX_HEADER_BYTES {
            return Err(Mistake(format!(
                "there are at most {MAX_HEADERS} headers, of {MAX_HEADER_BYTES} bytes in all"
            )));
        }
        Ok(self)
    }

    /// Sets the body.
    pub fn body(self, body: &[u8]) -> Result<Self, Mistake> {
        if [Method::GET, Method::HEAD].contains(self.head.method()) {
            return Err(Mistake(format!("a {} request has no body", self.head.method())));
        }
        if body.len() > MAX_BODY_BYTES {
            return Err(Mistake(format!("a body has at most {MAX_BODY_BYTES} bytes, not {}", body.len())));
        }
        Ok(Self { body: Some(body.into()), ..self })
    }
}

fn parse_url(url: &str) -> Result<Uri, Mistake> {
    if url.len() > MAX_URL_BYTES {
        return Err(Mistake(format!("a URL has at most {MAX_URL_BYTES} bytes, not {}", url.len())));
    }
    let refuse = |why: &str| Mistake(format!("{url:?} is not a URL: {why}"));
    let scheme = url.split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
    if !matches!(scheme.as_deref(), Some("http" | "https")) {
        return Err(refuse("it must start with https:// or http://"));
    }
    let parsed = url.parse::<Uri>().map_err(|error| refuse(&error.to_string()))?;
    let host = parsed.host().filter(|host| !host.is_empty()).ok_or_else(|| refuse("it has no host"))?;
    // A port that does not read would be taken for none, and the request would go to the usual one.
    if parsed.port().is_none() && parsed.authority().is_some_and(|authority| !authority.as_str().ends_with(host)) {
        return Err(refuse("its port must be a number up to 65535"));
    }
    Ok(parsed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_that_could_reach_another_server_than_was_meant_is_refused() {
        for url in ["http://a:99999/", "http://a:8o/", "http://a b/", "http://:80/", "a.test/b", "ftp://a/"] {
            assert!(Request::new("GET", url).unwrap_err().0.contains("is not a URL"), "{url}");
        }
        for url in ["http://a", "HTTPS://a:1/b?c", "http://[::1]/", "http://[::1]:8/", "http://me:secret@a/"] {
            assert!(Request::new("GET", url).is_ok(), "{url}");
        }
    }
}
