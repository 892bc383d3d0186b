//! The game's actions: who bound them, and which of their controls the stack of contexts lets through.

use std::collections::BTreeSet;

use super::binding::{Chord, Shape};
use super::signal::{Cause, Signal};
use super::{Binding, Control, Input, InputError, MAX_ACTIONS, MAX_NAME, SourceId, composite};
use crate::suggest;

/// Who made a binding, so that it can be taken back when a script or a file is edited.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Origin {
    /// The number of a script's top-level statement; 0 for play.
    pub statement: u32,
    /// The file that it loaded, if the binding is from one.
    pub file: Option<String>,
}

/// An entry of the stack of contexts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Context {
    /// As bindings give it.
    pub name: String,
    /// Whether it keeps everything from those below it, and not only the controls that it binds.
    pub is_exclusive: bool,
}

/// An action, or a composite, which is polled like one but is in no context.
#[derive(Default)]
pub(super) struct Action {
    pub name: String,
    /// The last one counts.
    pub layers: Vec<(Origin, Binding)>,
    /// That one with the player's choices. None once all have been taken back.
    pub binding: Option<Binding>,
    /// 0 with no context, else how high its context is on the stack.
    pub height: usize,
    /// The indices of the binding's parts that the contexts let through.
    pub open: Vec<usize>,
}

impl Action {
    pub fn open_parts(&self) -> impl Iterator<Item = &(super::Direction, Chord)> {
        self.binding.iter().flat_map(|binding| self.open.iter().map(|&index| &binding.parts[index]))
    }

    pub fn is_button(&self) -> bool {
        self.binding.as_ref().is_some_and(|binding| binding.shape == Shape::Button)
    }
}

/// Whether the action at this index is the game's own, and no composite.
pub(super) fn is_games(action: usize) -> bool {
    action >= composite::all().len()
}

pub(super) fn check_name(name: &str) -> Result<(), InputError> {
    let is_good = (1..=MAX_NAME).contains(&name.len()) && !name.contains(':');
    is_good.then_some(()).ok_or(InputError::BadActionName)
}

impl Input {
    /// Gives the action `name` a binding, over any that it has. A control that is already held holds the action
    /// without pressing it, and an action that loses its held controls is released.
    pub fn bind(&mut self, name: &str, binding: Binding, origin: Origin) -> Result<(), InputError> {
        check_name(name)?;
        self.check_room([name])?;
        let index = self.slot(name);
        self.actions[index].layers.retain(|layer| layer.0 != origin);
        self.actions[index].layers.push((origin, binding));
        self.resolve(index);
        self.rewire(false);
        Ok(())
    }

    /// Takes back what a top-level statement bound or loaded.
    pub fn withdraw(&mut self, statement: u32) {
        self.files.retain(|origin| origin.statement != statement);
        for index in composite::all().len()..self.actions.len() {
            if self.actions[index].layers.extract_if(.., |layer| layer.0.statement == statement).count() > 0 {
                self.resolve(index);
            }
        }
        self.rewire(false);
    }

    /// The names of the bound actions, in the order in which they first were.
    pub fn actions(&self) -> impl Iterator<Item = &str> + Clone {
        let games = self.actions[composite::all().len()..].iter();
        games.filter(|action| action.binding.is_some()).map(|action| action.name.as_str())
    }

    /// The control (`key:space`), composite (`key:wasd`) or action (`jump`) of that name.
    pub fn find(&self, name: &str) -> Result<SourceId, InputError> {
        let index = match composite::all().iter().position(|composite| composite.name == name) {
            Some(index) => index,
            None if name.contains(':') => return name.parse::<Control>().map(SourceId::from),
            None => self.action(name)?,
        };
        Ok(SourceId((Control::all().len() + index) as u32))
    }

    /// What [`find`](Self::find) took for it.
    pub fn name(&self, source: SourceId) -> &str {
        let index = source.0 as usize;
        let action = || Some(self.actions.get(index - Control::all().len())?.name.as_str());
        Control::at(index).map(Control::name).or_else(action).unwrap_or_default()
    }

    /// Fails unless some action is bound in this context.
    pub fn check_context(&self, name: &str) -> Result<(), InputError> {
        let known = || self.actions.iter().filter_map(|action| action.binding.as_ref()?.context.as_deref());
        if known().any(|context| context == name) {
            return Ok(());
        }
        Err(InputError::UnknownContext { name: name.to_owned(), hint: suggest::hint(name, known()) })
    }

    /// Replaces the stack of contexts, whose last is its top.
    pub fn set_contexts(&mut self, contexts: Vec<Context>) {
        self.contexts = contexts;
        self.rewire(true);
    }

    pub(super) fn action(&self, name: &str) -> Result<usize, InputError> {
        let index = self.actions.iter().position(|action| action.name == name && action.binding.is_some());
        index.filter(|&index| is_games(index)).ok_or_else(|| {
            let hint = match suggest::nearest(name, self.actions()).or_else(|| Control::nearest(name)) {
                _ if name.contains(':') => "; that is a control".to_owned(),
                Some(nearest) => format!("; did you mean '{nearest}'?"),
                None if self.actions().next().is_none() => "; no action is bound yet".to_owned(),
                None => suggest::hint(name, self.actions()),
            };
            InputError::UnknownAction { name: name.to_owned(), hint }
        })
    }

    pub(super) fn check_room<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Result<(), InputError> {
        let new = names.into_iter().filter(|&name| self.actions.iter().all(|action| action.name != name)).count();
        let fits = self.actions.len() - composite::all().len() + new <= MAX_ACTIONS;
        fits.then_some(()).ok_or(InputError::TooManyActions)
    }

    /// The index that an action has for good, since scripts remember it.
    pub(super) fn slot(&mut self, name: &str) -> usize {
        self.actions.iter().position(|action| action.name == name).unwrap_or_else(|| {
            self.actions.push(Action { name: name.to_owned(), ..Action::default() });
            self.seats.iter_mut().for_each(|seat| seat.actions.push(Signal::default()));
            self.actions.len() - 1
        })
    }

    /// Works out an action's binding from its layers and the player's choices. `rewire` must follow.
    pub(super) fn resolve(&mut self, index: usize) {
        let action = &mut self.actions[index];
        action.open.clear();
        action.binding = action.layers.last().map(|(_, binding)| self.choices.apply(&action.name, binding.clone()));
    }

    /// Finds which controls reach which actions, and brings the actions up to date.
    pub(super) fn rewire(&mut self, is_new_stack: bool) {
        let height_of = |binding: &Binding| match &binding.context {
            Some(name) => self.contexts.iter().rposition(|context| context.name == *name).map(|index| index + 1),
            None => Some(0),
        };
        let floor = self.contexts.iter().rposition(|context| context.is_exclusive).map_or(0, |index| index + 1);
        // By control: the height of the highest context that binds it alone. A chord takes only the press that ends it.
        let mut taken_at = vec![floor; Control::all().len()];
        for binding in self.actions.iter().filter_map(|action| action.binding.as_ref()) {
            for (_, chord) in binding.parts.iter().filter(|(_, chord)| chord.modifiers.is_empty()) {
                let taken = &mut taken_at[chord.main.index()];
                *taken = height_of(binding).unwrap_or(0).max(*taken);
            }
        }
        let mut users = vec![Vec::new(); Control::all().len()];
        for (index, action) in self.actions.iter_mut().enumerate() {
            action.open.clear();
            let Some((binding, height)) = action.binding.as_ref().and_then(|it| Some((it, height_of(it)?))) else {
                continue;
            };
            action.height = height;
            for (part, (_, chord)) in binding.parts.iter().enumerate() {
                if !is_games(index) || chord.controls().all(|control| taken_at[control.index()] <= height) {
                    action.open.push(part);
                    chord.controls().for_each(|control| users[control.index()].push(index));
                }
            }
        }
        users.iter_mut().for_each(Vec::dedup);
        let old_users = std::mem::replace(&mut self.users, users);
        for player in 1..self.seats.len() {
            if is_new_stack {
                self.mute_handed_over(player, &old_users);
            }
            // An action that is at rest, with all its controls, stays so.
            let seat = &self.seats[player];
            let pushed = seat.controls.iter().zip(&self.users).filter(|(control, _)| !control.is_at_rest());
            let moving = (0..seat.actions.len()).filter(|&action| !seat.actions[action].is_at_rest());
            let stale: BTreeSet<usize> = pushed.flat_map(|(_, users)| users).copied().chain(moving).collect();
            stale.into_iter().for_each(|action| self.refresh(player, action, Cause::Game));
        }
    }

    /// The key that closed a menu is still down, and must not fire the gun. A direction that the menu merely held
    /// back may steer at once, though.
    fn mute_handed_over(&mut self, player: usize, old_users: &[Vec<usize>]) {
        let seat = &mut self.seats[player];
        for control in Control::all().filter(|control| seat.controls[control.index()].down && control.is_deliberate()) {
            let old = &old_users[control.index()];
            let was_used = old.iter().any(|&action| is_games(action));
            let new = self.users[control.index()].iter().filter(|action| old.binary_search(action).is_err());
            let muted = new.filter(|&&action| was_used || self.actions[action].is_button());
            seat.muted.extend(muted.map(|&action| (action, control)));
        }
    }
}
