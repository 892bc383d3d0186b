//! A module's functions whose results pass the door, as MessagePack.

use std::rc::Rc;
use std::sync::Arc;

use neap_bindings::HostFunction;
use neap_core::door::Door;
use neap_data::config::read_message_pack;
use neap_data::value::Value;

pub(super) fn wrap(door: Arc<dyn Door>, title: String, function: HostFunction) -> HostFunction {
    Rc::new(move |arguments| {
        let Some(tape) = door.tape() else { return function(arguments) };
        let call = || rmp_serde::to_vec(&function(arguments)?).map_err(|error| format!("{title}: {error}"));
        match read_message_pack(&tape.call(&title, call)?) {
            Ok(Value::List(results)) => Ok(results),
            _ => Err(format!("{title}: its recorded results cannot be read")),
        }
    })
}
