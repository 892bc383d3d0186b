//! What a host program adds to a game, and asks of it. `std-lua/core/embedding.lua` is the other half.

use std::rc::Rc;

use neap_data::value::{Key, Value};

use crate::api::values::{self, Culprit, Data};
use crate::{Fault, Vm};

const MODULE: &str = "core.embedding";

/// How many events wait for the host program at most, and how many bytes they may take.
pub(crate) const MAX_HEARD: usize = 100_000;
pub(crate) const MAX_HEARD_BYTES: usize = 256 << 20;

/// A function of the host program: from its arguments to its results, or to the message that it raises.
pub type HostFunction = Rc<dyn Fn(Vec<Value>) -> Result<Vec<Value>, String>>;

/// A host program's share of a [`Host`](crate::Host).
#[derive(Default)]
pub(crate) struct Embedding {
    pub functions: Vec<HostFunction>,
    /// The events that it listens to and has not taken, with their arguments.
    pub heard: Vec<(String, Vec<Value>)>,
    pub heard_bytes: usize,
    /// Whether one has been dropped since it last took them.
    pub has_overflowed: bool,
}

/// About how much memory a value takes.
pub(crate) fn weight(value: &Value) -> usize {
    let of_key = |key: &Key| size_of::<Key>() + if let Key::Text(bytes) = key { bytes.len() } else { 0 };
    size_of::<Value>()
        + match value {
            Value::Text(bytes) => bytes.len(),
            Value::List(items) => items.iter().map(weight).sum(),
            Value::Map(entries) => entries.iter().map(|(key, value)| of_key(key) + weight(value)).sum(),
            _ => 0,
        }
}

impl Vm {
    /// Makes a module that scripts can `require`. `description` is an `Embedded` of core/embedding.lua, whose
    /// functions are in the order of `functions`.
    pub fn add_module(&mut self, description: Value, functions: Vec<HostFunction>) -> Result<(), Fault> {
        let known = &mut self.host().embedding.functions;
        let first = known.len();
        known.extend(functions);
        self.call(MODULE, "add_module", (Data::from(description), first))
    }

    /// Runs an expression or statements among the game's globals. Gives the first result, or why it is not plain data.
    pub fn evaluate(&mut self, code: &str, arguments: Vec<Value>) -> Result<Result<Value, String>, Fault> {
        let count = arguments.len();
        let result = self.call(MODULE, "evaluate", (code, Data::from(Value::List(arguments)), count))?;
        let unfit = match values::take(result) {
            Ok(value) => return Ok(Ok(value)),
            Err(unfit) => unfit,
        };
        let what: String = match unfit.what {
            Culprit::Words(words) => words,
            itself => self.call(MODULE, "describe", itself)?,
        };
        Ok(Err(format!("'result{}' is {what}", unfit.path)))
    }

    /// Keeps each later emission of the game's `event` for [`take_heard`](Self::take_heard).
    pub fn listen(&mut self, event: &str) -> Result<(), Fault> {
        self.call(MODULE, "listen", event)
    }

    /// The events since the last call, oldest first, with their arguments.
    pub fn take_heard(&mut self) -> Vec<(String, Vec<Value>)> {
        let embedding = &mut self.host().embedding;
        (embedding.heard_bytes, embedding.has_overflowed) = (0, false);
        std::mem::take(&mut embedding.heard)
    }

    /// Loads the step that emits a frame's host events, which a game that gets none never runs.
    pub(crate) fn expect_host_events(&self) -> Result<(), Fault> {
        Ok(crate::library::require(&self.lua, MODULE).map(drop)?)
    }
}
