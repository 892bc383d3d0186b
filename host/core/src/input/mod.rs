//! The state of the keyboard, mouse and other controls, and the actions bound to them.
//!
//! Each edge (a press or a release) is stamped with its frame, and a reader sees the stamps later than
//! `Input::seen_until`. For the frame's own hooks that is the previous frame. For a fixed step it is the frame of the
//! previous fixed step, so an edge waits through frames that have no step, and a frame's second step sees none.

mod action;
mod control;
mod event;
#[cfg(test)]
mod tests;

use glam::DVec2;

use crate::suggest;
use action::Action;
pub use action::Binding;
pub use control::Control;
pub use event::Event;

/// The most actions that one game can bind.
pub const MAX_ACTIONS: usize = 1024;
/// The most controls behind one action.
pub const MAX_CONTROLS_PER_ACTION: usize = 256;
/// The longest action name, in bytes.
pub const MAX_ACTION_NAME: usize = 128;

/// A name or a binding was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum InputError {
    #[error("unknown control '{name}'{hint}")]
    UnknownControl { name: String, hint: String },
    #[error("unknown action '{name}'{hint}")]
    UnknownAction { name: String, hint: String },
    #[error("an action's name must be 1 to {MAX_ACTION_NAME} bytes long and have no ':', which marks a control")]
    BadActionName,
    #[error("a game can bind at most {MAX_ACTIONS} actions")]
    TooManyActions,
    #[error("an action can have at most {MAX_CONTROLS_PER_ACTION} controls")]
    TooManyControls,
}

/// A control or an action, looked up once by [`Input::find`] so that polling needs no name. It stays valid when
/// the action is bound again. A number that `find` never gave reads as nothing held.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SourceId(pub u32);

impl From<Control> for SourceId {
    fn from(control: Control) -> Self {
        SourceId(control.index() as u32)
    }
}

#[derive(Debug, Clone, Copy, Default)]
struct Button {
    down: bool,
    /// The frames of the latest edges; 0 is never.
    pressed_at: u64,
    released_at: u64,
}

impl Button {
    fn set(&mut self, down: bool, frame: u64) {
        if down != self.down {
            self.down = down;
            *(if down { &mut self.pressed_at } else { &mut self.released_at }) = frame;
        }
    }
}

/// What the player holds, and what changed.
pub struct Input {
    /// By `SourceId`: the controls, then `actions`.
    buttons: Vec<Button>,
    actions: Vec<Action>,
    frame: u64,
    seen_until: u64,
    last_fixed_frame: u64,
    pointer: DVec2,
    frame_wheel: DVec2,
    /// Turned since the last fixed step.
    waiting_wheel: DVec2,
    /// What the running fixed step sees.
    step_wheel: Option<DVec2>,
    text: String,
}

impl Default for Input {
    fn default() -> Self {
        Self {
            buttons: vec![Button::default(); Control::COUNT],
            actions: Vec::new(),
            frame: 0,
            seen_until: 0,
            last_fixed_frame: 0,
            pointer: DVec2::ZERO,
            frame_wheel: DVec2::ZERO,
            waiting_wheel: DVec2::ZERO,
            step_wheel: None,
            text: String::new(),
        }
    }
}

impl Input {
    /// Starts a frame with the events since the last one. Call it once per frame, with or without events.
    pub fn apply(&mut self, events: &[Event]) {
        self.frame += 1;
        self.end_fixed_steps();
        self.frame_wheel = DVec2::ZERO;
        self.text.clear();
        for event in events {
            match *event {
                Event::Press(control) => self.set(control, true),
                Event::Release(control) => self.set(control, false),
                Event::Pointer { x, y } if x.is_finite() && y.is_finite() => self.pointer = DVec2::new(x, y),
                Event::Wheel { x, y } if x.is_finite() && y.is_finite() => self.turn_wheel(DVec2::new(x, y)),
                Event::Text(ref text) => self.text.push_str(text),
                Event::Focus(false) => {
                    Control::all().filter(|control| control.needs_focus()).for_each(|control| self.set(control, false));
                }
                _ => {}
            }
        }
    }

    /// Shows the edges that no fixed step has seen. Call it before each step.
    pub fn begin_fixed_step(&mut self) {
        self.seen_until = std::mem::replace(&mut self.last_fixed_frame, self.frame);
        self.step_wheel = Some(std::mem::take(&mut self.waiting_wheel));
    }

    /// Shows this frame's edges again. Call it after the frame's last fixed step.
    pub fn end_fixed_steps(&mut self) {
        self.seen_until = self.frame.saturating_sub(1);
        self.step_wheel = None;
    }

    /// Makes `binding` the controls of the action `name`, in place of any it had. A control that is already held
    /// holds the action without pressing it, and an action that loses its held controls is released.
    pub fn bind(&mut self, name: &str, binding: Binding) -> Result<SourceId, InputError> {
        if name.is_empty() || name.len() > MAX_ACTION_NAME || name.contains(':') {
            return Err(InputError::BadActionName);
        }
        if binding.controls().count() > MAX_CONTROLS_PER_ACTION {
            return Err(InputError::TooManyControls);
        }
        let down = self.any_down(binding.controls());
        let index = self.actions.iter().position(|action| action.name == name).unwrap_or(self.actions.len());
        match self.actions.get_mut(index) {
            Some(action) => action.binding = binding,
            None if index == MAX_ACTIONS => return Err(InputError::TooManyActions),
            None => {
                self.actions.push(Action { name: name.to_owned(), binding });
                self.buttons.push(Button::default());
            }
        }
        let button = &mut self.buttons[Control::COUNT + index];
        if button.down && !down {
            // Hooks that already ran would miss an edge stamped with this frame.
            button.released_at = self.frame + 1;
        }
        button.down = down;
        Ok(SourceId((Control::COUNT + index) as u32))
    }

    /// The control (`key:space`) or action (`jump`) of that name.
    pub fn find(&self, name: &str) -> Result<SourceId, InputError> {
        if name.contains(':') {
            return name.parse::<Control>().map(SourceId::from);
        }
        if let Some(index) = self.actions.iter().position(|action| action.name == name) {
            return Ok(SourceId((Control::COUNT + index) as u32));
        }
        let actions = || self.actions.iter().map(|action| action.name.as_str());
        let hint = match suggest::nearest(name, actions()).or_else(|| Control::nearest(name)) {
            Some(nearest) => format!("; did you mean '{nearest}'?"),
            None if self.actions.is_empty() => "; no action is bound yet".to_owned(),
            None => suggest::hint(name, actions()),
        };
        Err(InputError::UnknownAction { name: name.to_owned(), hint })
    }

    /// Whether it is held. An action is held while any of its controls is.
    pub fn down(&self, source: SourceId) -> bool {
        self.button(source).down
    }

    /// Whether it went down in this frame or, in a fixed step, since the step before.
    pub fn pressed(&self, source: SourceId) -> bool {
        self.is_news(self.button(source).pressed_at)
    }

    /// Whether it came up in this frame or, in a fixed step, since the step before.
    pub fn released(&self, source: SourceId) -> bool {
        self.is_news(self.button(source).released_at)
    }

    /// From -1 to 1 for an axis, and 0 or 1 for a button or control. A vector has no single number.
    pub fn axis(&self, source: SourceId) -> Option<f64> {
        match self.binding(source) {
            Some(Binding::Axis { negative, positive }) => Some(self.balance(negative, positive)),
            Some(Binding::Vector { .. }) => None,
            Some(Binding::Button(_)) | None => Some(f64::from(self.down(source))),
        }
    }

    /// The direction of a vector action, no longer than 1. Nothing else has one.
    pub fn vector(&self, source: SourceId) -> Option<DVec2> {
        let Binding::Vector { left, right, up, down } = self.binding(source)? else { return None };
        Some(DVec2::new(self.balance(left, right), self.balance(up, down)).clamp_length_max(1.0))
    }

    /// Where the pointer was last seen, in the window's physical pixels.
    pub fn pointer(&self) -> DVec2 {
        self.pointer
    }

    /// Notches turned, right and up, in this frame or, in a fixed step, since the step before.
    pub fn wheel(&self) -> DVec2 {
        self.step_wheel.unwrap_or(self.frame_wheel)
    }

    /// What was typed in this frame.
    pub fn text(&self) -> &str {
        &self.text
    }

    fn is_news(&self, stamp: u64) -> bool {
        self.seen_until < stamp && stamp <= self.frame
    }

    fn button(&self, source: SourceId) -> Button {
        self.buttons.get(source.0 as usize).copied().unwrap_or_default()
    }

    fn binding(&self, source: SourceId) -> Option<&Binding> {
        Some(&self.actions.get((source.0 as usize).checked_sub(Control::COUNT)?)?.binding)
    }

    fn any_down(&self, controls: impl IntoIterator<Item = Control>) -> bool {
        controls.into_iter().any(|control| self.buttons[control.index()].down)
    }

    fn balance(&self, negative: &[Control], positive: &[Control]) -> f64 {
        f64::from(self.any_down(positive.iter().copied())) - f64::from(self.any_down(negative.iter().copied()))
    }

    fn set(&mut self, control: Control, down: bool) {
        if self.buttons[control.index()].down == down {
            return;
        }
        self.buttons[control.index()].set(down, self.frame);
        for index in 0..self.actions.len() {
            let down = self.any_down(self.actions[index].binding.controls());
            self.buttons[Control::COUNT + index].set(down, self.frame);
        }
    }

    fn turn_wheel(&mut self, notches: DVec2) {
        self.frame_wheel += notches;
        self.waiting_wheel += notches;
        let name = if notches.y > 0.0 { "mouse:wheel_up" } else { "mouse:wheel_down" };
        if let (true, Ok(control)) = (notches.y != 0.0, name.parse()) {
            self.set(control, true);
            self.set(control, false);
        }
    }
}
