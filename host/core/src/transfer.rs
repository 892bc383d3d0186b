//! What HTTP requests and patch jobs, which run on threads of their own, tell a frame.

use serde::{Deserialize, Serialize};

/// News of one request or job.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// The number that the job got when a script started it.
    pub job: u32,
    /// All but [`News::Progress`] end the job.
    pub news: News,
}

/// What became of a request or job.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum News {
    /// How many of a download's bytes are on the disk.
    Progress(u64),
    /// A server's answer, whatever its status.
    Response(Response),
    /// There is a newer version of the game.
    Update(Update),
    /// There is none, for this reason.
    NoUpdate(String),
    /// A patch was installed or rolled back, and the next start plays this version.
    NextVersion(String),
    /// It came to nothing.
    Failed {
        /// For people.
        message: String,
        /// One word, for scripts.
        cause: String,
    },
}

/// An answer to an HTTP request.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Response {
    /// Such as 200.
    pub status: u16,
    /// Where it came from, after any redirects.
    pub url: String,
    /// With names in lower case. A name can come more than once.
    pub headers: Vec<(String, String)>,
    /// As it came.
    pub body: Vec<u8>,
}

/// A release that the game could download.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Update {
    /// The `version` in its game.toml.
    pub version: String,
    /// What its publisher says of it.
    pub notes: String,
    /// The bytes that are still to be downloaded.
    pub size: u64,
    /// How many bundles this machine lacks.
    pub bundles: usize,
    /// The signed text that names it.
    pub release: String,
}
