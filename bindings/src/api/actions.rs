//! Bindings, contexts and the player's own choices, for `std-lua/input`.

use mlua::{Table, Value};
use neap_core::input::{Binding, Context, DeviceKind, InputError, Listener, Origin, Setting};
use neap_core::log::Level;

use super::input::told;
use crate::Host;
use crate::declare::Reply;

type Outcome = Reply<Result<bool, String>>;

fn setting(value: Value) -> Setting {
    match value {
        Value::Table(list) => list.sequence_values().collect::<Result<_, _>>().map_or(Setting::Other, Setting::List),
        Value::String(text) => Setting::Text(text.to_string_lossy()),
        Value::Boolean(flag) => Setting::Flag(flag),
        Value::Integer(number) => Setting::Number(number as f64),
        Value::Number(number) => Setting::Number(number),
        _ => Setting::Other,
    }
}

/// A game that binds nothing never looks for the file. Whatever is in it, the game must start.
fn read_choices(host: &mut Host) {
    let world = &mut host.world;
    if let Err(error) = world.input.read_choices(&world.vfs) {
        world.log.write(Level::Warn, format_args!("{error}\nThe game's own bindings are used instead."));
    }
}

/// Stores a change that has been made. If that fails, the change still holds for this run.
fn save(host: &mut Host, changed: Result<(), InputError>) -> Outcome {
    let world = &mut host.world;
    if changed.is_ok()
        && let Err(error) = world.input.save_choices(&world.vfs)
    {
        world.log.write(Level::Warn, format_args!("the player's bindings were not saved: {error}"));
    }
    told(changed.map(|()| true))
}

natives!(
    /// Binds an action for a top-level statement, or for play as statement 0. The keys are those of a file.
    fn bind(host: &mut Host, statement: u32, action: String, keys: Vec<String>, values: Table) -> Outcome {
        read_choices(host);
        let settings = keys.into_iter().map(|key| values.raw_get(key.as_str()).map(|value| (key, setting(value))));
        let binding = Binding::new(&settings.collect::<Result<Vec<_>, _>>()?).map_err(|(_, error)| error);
        let origin = Origin { statement, file: None };
        told(binding.and_then(|binding| host.world.input.bind(&action, binding, origin)).map(|()| true))
    }

    /// Binds the actions of a file.
    fn load(host: &mut Host, statement: u32, path: String) -> Outcome {
        read_choices(host);
        told(host.world.input.load(&host.world.vfs, &path, statement).map(|()| true))
    }

    /// Takes back what a statement has bound and loaded.
    fn withdraw(host: &mut Host, statement: u32) -> Reply {
        host.world.input.withdraw(statement);
        Ok(())
    }

    /// The names of the bound actions.
    fn names(host: &mut Host) -> Reply<Vec<String>> {
        Ok(host.world.input.actions().map(str::to_owned).collect())
    }

    /// Whether some action is bound in this context.
    fn check_context(host: &mut Host, name: String) -> Outcome {
        told(host.world.input.check_context(&name).map(|()| true))
    }

    /// Replaces the stack of contexts, from the bottom up.
    fn set_contexts(host: &mut Host, names: Vec<String>, exclusives: Vec<bool>) -> Reply {
        let contexts = names.into_iter().zip(exclusives).map(|(name, is_exclusive)| Context { name, is_exclusive });
        host.world.input.set_contexts(contexts.collect());
        Ok(())
    }

    /// The controls of an action, or of one of its directions.
    fn controls(host: &mut Host, action: String, direction: Option<String>) -> Reply<Result<Vec<String>, String>> {
        told(host.world.input.controls(&action, direction.as_deref()))
    }

    /// Stores these as the player's choice.
    fn choose(host: &mut Host, action: String, direction: Option<String>, list: Vec<String>) -> Outcome {
        let changed = host.world.input.choose(&action, direction.as_deref(), list);
        save(host, changed)
    }

    /// Stores a control as the player's choice, in place of those of its sort of device.
    fn substitute(host: &mut Host, action: String, direction: Option<String>, control: String) -> Outcome {
        let changed = host.world.input.substitute(&action, direction.as_deref(), control.parse()?);
        save(host, changed)
    }

    /// Forgets the player's choices for an action, or for all.
    fn reset(host: &mut Host, action: Option<String>) -> Outcome {
        read_choices(host);
        let changed = host.world.input.reset(action.as_deref());
        save(host, changed)
    }

    /// Waits for a press.
    fn listen(host: &mut Host, kind: Option<String>, player: Option<usize>, cancel: Vec<String>) -> Outcome {
        let kind = kind.as_deref().and_then(DeviceKind::named);
        let cancel = cancel.iter().map(|name| name.parse()).collect::<Result<_, _>>();
        told(cancel.map(|cancel| host.world.input.listen(Some(Listener { kind, player, cancel }))).map(|()| true))
    }

    /// Stops waiting.
    fn stop_listening(host: &mut Host) -> Reply {
        host.world.input.listen(None);
        Ok(())
    }

    /// The press that was waited for, once it has come.
    fn take_heard(host: &mut Host) -> Reply<Option<&'static str>> {
        Ok(host.world.input.take_heard().map(|control| control.name()))
    }
);
