//! Answers the inspector's requests. Those that only the host can answer have a module here, and the rest go to
//! `std-lua/inspector`.

mod by_hand;
pub(super) mod log;
mod picking;
pub(super) mod play;

use neap_inspector::Link;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::session::Session;
pub use by_hand::Inspected;

/// What a session keeps for the inspector. It outlasts restarts and rewinds.
#[derive(Default)]
pub(super) struct Inspection {
    pub log: log::Transcript,
    pub controls: play::Controls,
    /// How many engines have been asked something.
    engines: u64,
}

impl Link for Session {
    fn ask(&mut self, request: &str, arguments: Json) -> Result<Json, String> {
        if !std::mem::replace(&mut self.engine.is_inspected, true) {
            self.inspection.engines += 1;
        }
        match request.split_once('.').unwrap_or_default() {
            ("log", name) => log::answer(self, name, arguments),
            ("play", name) => play::answer(self, name, arguments),
            ("picking", name) => picking::answer(self.engine.vm.host(), name, arguments),
            _ => self.engine.run_scripts(|vm| vm.inspect(request, &arguments)).map_err(|fault| fault.message),
        }
    }
}

/// The arguments of a request. Null stands for none.
fn read<T: DeserializeOwned>(arguments: Json) -> Result<T, String> {
    let arguments = if arguments.is_null() { Json::Object(Default::default()) } else { arguments };
    serde_json::from_value(arguments).map_err(|error| format!("bad arguments: {error}"))
}

fn unknown(module: &str, name: &str) -> Result<Json, String> {
    Err(format!("there is no request \"{module}.{name}\""))
}
