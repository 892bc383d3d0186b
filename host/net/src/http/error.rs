//! Why a request cannot be made, or has no answer.

use std::io::ErrorKind;

use rustls::CertificateError;
use ureq::Error;
use ureq::http::Uri;

/// What is wrong with a request, found before anything is sent.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Mistake(pub String);

/// The kinds of [`Failure`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// No connection, one that was cut, or an answer that is not HTTP.
    Network,
    /// The server took too long.
    Timeout,
    /// No encrypted connection to a server that could be trusted.
    Tls,
    /// A redirect that is not followed.
    Redirect,
    /// The answer is past a limit.
    TooLarge,
}

impl Cause {
    /// What scripts call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Network => "network",
            Self::Timeout => "timeout",
            Self::Tls => "tls",
            Self::Redirect => "redirect",
            Self::TooLarge => "too_large",
        }
    }
}

/// Why a request has no answer. The message names the server, and not the rest of the URL, which may hold secrets.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    /// Its kind.
    pub cause: Cause,
    /// For people.
    pub message: String,
}

impl Failure {
    pub(super) fn of(error: Error, url: &Uri) -> Self {
        let (cause, why) = match error {
            Error::Timeout(_) => (Cause::Timeout, "the server did not answer in time".into()),
            Error::HostNotFound => (Cause::Network, "there is no such host".into()),
            Error::BodyExceedsLimit(limit) => (Cause::TooLarge, format!("the answer has more than {limit} bytes")),
            Error::LargeResponseHeader(_, limit) => {
                (Cause::TooLarge, format!("the answer's headers have more than {limit} bytes"))
            }
            Error::TooManyRedirects => (Cause::Redirect, "there are too many redirects".into()),
            Error::RequireHttpsOnly(_) => (Cause::Redirect, "it redirects from HTTPS to plain HTTP".into()),
            Error::RedirectFailed => {
                (Cause::Redirect, "it asks to send the request again elsewhere; use the new address".into())
            }
            Error::Rustls(error) => (Cause::Tls, explain_tls(&error)),
            Error::Tls(why) => (Cause::Tls, why.into()),
            Error::Io(error) => match (error.get_ref().and_then(|inner| inner.downcast_ref()), error.kind()) {
                (Some(inner), _) => (Cause::Tls, explain_tls(inner)),
                (None, ErrorKind::ConnectionRefused) => (Cause::Network, "the connection was refused".into()),
                (None, ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset | ErrorKind::BrokenPipe) => {
                    (Cause::Network, "the connection was cut".into())
                }
                (None, _) => (Cause::Network, error.to_string()),
            },
            other => (Cause::Network, other.to_string()),
        };
        let server = url.authority().and_then(|authority| authority.as_str().rsplit('@').next()).unwrap_or_default();
        Self { cause, message: format!("{server}: {}", why.replace(char::is_control, " ")) }
    }
}

fn explain_tls(error: &rustls::Error) -> String {
    match error {
        rustls::Error::InvalidCertificate(CertificateError::UnknownIssuer) => {
            "its certificate is not from a trusted authority".into()
        }
        // rustls has no variant for this, which is what `openssl req -x509` makes unless it is told otherwise.
        _ if error.to_string().contains("CaUsedAsEndEntity") => {
            "its certificate is an authority's; make it with basicConstraints=CA:FALSE".into()
        }
        _ => error.to_string(),
    }
}
