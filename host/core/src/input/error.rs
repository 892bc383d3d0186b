//! What input refuses, and its limits.

/// The most actions that one game can bind.
pub const MAX_ACTIONS: usize = 1024;
/// The most controls and chords behind one action.
pub const MAX_CONTROLS_PER_ACTION: usize = 256;
/// The most controls in a chord.
pub const MAX_CHORD: usize = 4;
/// The longest name of an action or a context, in bytes.
pub const MAX_NAME: usize = 128;
/// The highest number of a player.
pub const MAX_PLAYERS: usize = 16;
/// The most devices that are known at once.
pub const MAX_DEVICES: usize = 64;
/// The most events of virtual devices that can wait for a frame.
pub const MAX_INJECTED: usize = 65_536;

/// A name or a binding was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum InputError {
    #[error("unknown control '{}'{hint}", name.escape_debug())]
    UnknownControl { name: String, hint: String },
    #[error("unknown action '{}'{hint}", name.escape_debug())]
    UnknownAction { name: String, hint: String },
    #[error("no action is bound in the context '{}'{hint}", name.escape_debug())]
    UnknownContext { name: String, hint: String },
    #[error("unknown key '{}'{hint}", name.escape_debug())]
    UnknownSetting { name: String, hint: String },
    #[error("no device has the id {0}")]
    UnknownDevice(u32),
    #[error("'{name}' is several controls; here one is needed, such as '{part}'")]
    NotOneControl { name: String, part: &'static str },
    #[error("'{name}' must be {expected}")]
    BadSetting { name: String, expected: &'static str },
    #[error("'{}' is for {wanted}, but this action is {shape}", name.escape_debug())]
    WrongShape { name: String, wanted: &'static str, shape: &'static str },
    #[error("'{action}' is {shape}, so a 'direction' is needed")]
    NoDirection { action: String, shape: &'static str },
    #[error("an action's name must be 1 to {MAX_NAME} bytes long and have no ':', which marks a control")]
    BadActionName,
    #[error("a game can bind at most {MAX_ACTIONS} actions")]
    TooManyActions,
    #[error("an action can have at most {MAX_CONTROLS_PER_ACTION} controls")]
    TooManyControls,
    #[error("a chord can have at most {MAX_CHORD} controls")]
    ChordTooLong,
    #[error("virtual devices can send at most {MAX_INJECTED} events to one frame")]
    TooManyEvents,
    /// Each is a line like `assets/input.toml:3: unknown control 'key:spcae'`.
    #[error("{}", .0.join("\n"))]
    BadFile(Vec<String>),
}
