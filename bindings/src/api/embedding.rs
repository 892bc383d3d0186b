//! A host program's functions and events.

use mlua::Table;
use neap_core::log::Level;
use neap_data::config::read_message_pack;
use neap_data::value::Value;

use super::values::{self, Culprit, Data};
use crate::Host;
use crate::declare::{Refusal, Reply};
use crate::embedding::{MAX_HEARD, MAX_HEARD_BYTES, weight};

/// An argument that is not plain data: its place, the path inside it, and that thing or words for it.
type Misfit = (Option<usize>, Option<String>, Option<Culprit>);

/// The list of a call's results, their count, and a [`Misfit`].
type Called = (Data, usize, Option<usize>, Option<String>, Option<Culprit>);

fn take_arguments(arguments: &Table, count: usize) -> Result<Vec<Value>, Misfit> {
    let take = |place| values::take(arguments.raw_get(place).unwrap_or_default()).map_err(|unfit| (place, unfit));
    let taken: Result<_, _> = (1..=count).map(take).collect();
    taken.map_err(|(place, unfit)| (Some(place), Some(unfit.path), Some(unfit.what)))
}

natives!(
    /// Calls a function of the host program. Gives the list of its results and their count, or else the place of an
    /// argument that is not plain data, the path inside that, and what is there.
    fn call(host: &mut Host, index: usize, arguments: Table, count: usize) -> Reply<Called> {
        let Some(function) = host.embedding.functions.get(index) else { refuse!("there is no function {index}") };
        let (results, (place, path, culprit)) = match take_arguments(&arguments, count) {
            Ok(arguments) => (function(arguments).map_err(Refusal)?, Misfit::default()),
            Err(misfit) => (Vec::new(), misfit),
        };
        let count = results.len();
        Ok((Value::List(results).into(), count, place, path, culprit))
    }

    /// Keeps an event for the host program, unless an argument is not plain data; then it gives what `call` does.
    fn hear(host: &mut Host, event: String, arguments: Table, count: usize) -> Reply<Misfit> {
        let arguments = match take_arguments(&arguments, count) {
            Ok(arguments) => arguments,
            Err(misfit) => return Ok(misfit),
        };
        let embedding = &mut host.embedding;
        let bytes = embedding.heard_bytes + event.len() + arguments.iter().map(weight).sum::<usize>();
        if embedding.heard.len() < MAX_HEARD && bytes <= MAX_HEARD_BYTES {
            embedding.heard_bytes = bytes;
            embedding.heard.push((event, arguments));
        } else if !std::mem::replace(&mut embedding.has_overflowed, true) {
            let most = format!("at most {MAX_HEARD} events, of {} MiB in all,", MAX_HEARD_BYTES >> 20);
            let message = format_args!("{most} wait for the host program; more are dropped until it takes them");
            host.world.log.write(Level::Warn, message);
        }
        Ok(Misfit::default())
    }

    /// Takes the frame's next event from the host program: its name, the list of its arguments, and their count.
    fn next_event(host: &mut Host) -> Reply<(Option<String>, Data, usize)> {
        let Some(event) = host.inbox.host_events.pop_front() else { return Ok((None, Value::Nil.into(), 0)) };
        let arguments = event.arguments.iter().map(|bytes| read_message_pack(bytes).map_err(Refusal));
        Ok((Some(event.name), Value::List(arguments.collect::<Reply<_>>()?).into(), event.arguments.len()))
    }
);
