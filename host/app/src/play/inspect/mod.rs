//! Answers the inspector's requests. Those that only the host can answer have a module here, and the rest go to
//! `std-lua/inspector`.

mod by_hand;
pub(super) mod log;
mod picking;
pub(super) mod play;
#[cfg(feature = "3d")]
mod space_picking;
mod timeline;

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
    /// Where `neap inspect` attaches.
    pub server: Option<std::rc::Rc<neap_devtools::Server>>,
    /// How many engines have been asked something.
    engines: u64,
}

impl Session {
    /// Answers what inspectors in other processes have asked.
    pub fn answer_inspectors(&mut self) {
        if let Some(server) = self.inspection.server.clone() {
            server.answer_inspectors(|request, arguments| self.ask(request, arguments));
        }
    }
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
            ("timeline", name) => timeline::answer(self, name, arguments),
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
