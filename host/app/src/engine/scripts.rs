//! How a host program calls Lua, and exchanges events with it.

use neap_core::door::HostEvent;
use neap_data::value::Value;
use serde::de::DeserializeOwned;

use super::Engine;
use crate::{Arguments, Error, value};

/// How many emitted events may wait for a frame.
const MAX_WAITING: usize = 100_000;

/// An event of the game that the host program [listens](Engine::listen) to.
#[derive(Debug, Clone, PartialEq)]
pub struct GameEvent {
    name: String,
    arguments: Vec<Value>,
}

impl GameEvent {
    /// The name under which it was emitted.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many arguments it has.
    pub fn argument_count(&self) -> usize {
        self.arguments.len()
    }

    /// One of its arguments, counted from 0. Those past the last are nil, which is `None` or `()`.
    pub fn argument<T: DeserializeOwned>(&self, index: usize) -> Result<T, Error> {
        value::read(self.arguments.get(index).unwrap_or(&Value::Nil))
            .map_err(|why| Error::Value(format!("argument {index} of the event {:?}: {why}", self.name)))
    }
}

/// Values cross as copies, by serde. Structs and maps are tables, sequences are lists, and `None` and `()` are nil.
impl Engine {
    /// Runs Lua among the game's globals, now, and gives its first result. `code` is an expression or statements.
    /// To ignore the result ask for `()`, which takes any.
    pub fn eval<R: DeserializeOwned>(&mut self, code: &str) -> Result<R, Error> {
        self.evaluate(code, Vec::new())
    }

    /// Calls a Lua function now, and gives its first result. `function` is the Lua that stands before the brackets
    /// of a call, such as `require('shop').buy` or `neap.managers.get('Game'):add`.
    pub fn call<R: DeserializeOwned>(&mut self, function: &str, arguments: impl Arguments) -> Result<R, Error> {
        self.evaluate(
            &format!("{function}(...)"),
            value::pack_all(arguments)?.into_iter().map(|(_, value)| value).collect(),
        )
    }

    /// Emits one of the game's events at the start of the next frame, after the events of its input.
    pub fn emit(&mut self, event: &str, arguments: impl Arguments) -> Result<(), Error> {
        if self.host_events.len() == MAX_WAITING {
            return Err(Error::Usage(format!("at most {MAX_WAITING} events wait for a frame")));
        }
        let arguments = value::pack_all(arguments)?.into_iter().map(|(bytes, _)| bytes).collect();
        self.host_events.push_back(HostEvent { name: event.into(), arguments });
        Ok(())
    }

    /// Keeps each emission of one of the game's events for [`take_events`](Self::take_events), from now on. An
    /// argument that is not plain data, such as a node, arrives as nil, with a warning in the log.
    pub fn listen(&mut self, event: &str) -> Result<(), Error> {
        self.vm.listen(event).map_err(Error::game)
    }

    /// The events that are listened to and have been emitted since the last call, oldest first.
    pub fn take_events(&mut self) -> Vec<GameEvent> {
        self.vm.take_heard().into_iter().map(|(name, arguments)| GameEvent { name, arguments }).collect()
    }

    fn evaluate<R: DeserializeOwned>(&mut self, code: &str, arguments: Vec<Value>) -> Result<R, Error> {
        if !std::mem::replace(&mut self.has_evaluated, true) {
            self.vm.host().tape().inspect(|tape| tape.add_change_by_hand("began to run Lua for its host program"));
        }
        match self.run_scripts(|vm| vm.evaluate(code, arguments)).map_err(Error::game)? {
            Ok(result) => value::read(&result).map_err(|why| Error::Value(format!("the result: {why}"))),
            Err(why) => value::nothing().ok_or(Error::Value(why)),
        }
    }
}
