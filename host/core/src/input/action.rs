//! Actions: the game's own names for groups of controls.

use super::Control;

/// The controls behind an action.
#[derive(Debug, Clone, PartialEq)]
pub enum Binding {
    /// Any of these.
    Button(Vec<Control>),
    /// A number from -1 to 1.
    Axis {
        /// Towards -1.
        negative: Vec<Control>,
        /// Towards 1.
        positive: Vec<Control>,
    },
    /// A direction of length at most 1, with y growing downward.
    Vector {
        /// Towards x = -1.
        left: Vec<Control>,
        /// Towards x = 1.
        right: Vec<Control>,
        /// Towards y = -1.
        up: Vec<Control>,
        /// Towards y = 1.
        down: Vec<Control>,
    },
}

impl Binding {
    pub(super) fn controls(&self) -> impl Iterator<Item = Control> {
        let groups: [&[Control]; 4] = match self {
            Binding::Button(controls) => [controls, &[], &[], &[]],
            Binding::Axis { negative, positive } => [negative, positive, &[], &[]],
            Binding::Vector { left, right, up, down } => [left, right, up, down],
        };
        groups.into_iter().flatten().copied()
    }
}

pub(super) struct Action {
    pub name: String,
    pub binding: Binding,
}
