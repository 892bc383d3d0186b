//! What a game can say about how a sound is played.

/// What can be changed while a sound plays. A value out of range counts as the nearest in range, and NaN as the lowest.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Settings {
    /// A factor on the samples, from 0 to 100.
    pub volume: f64,
    /// A factor on the speed, from 0.01 to 100: 2 is an octave up.
    pub pitch: f64,
    /// From -1 (left only) to 1 (right only). The far side is turned down; the near side stays.
    pub pan: f64,
    /// Whether to go back at the end of the loop, until stopped.
    pub is_looping: bool,
    /// Whether it is held where it is.
    pub is_paused: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { volume: 1.0, pitch: 1.0, pan: 0.0, is_looping: false, is_paused: false }
    }
}

/// How to start a sound.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct PlayOptions {
    /// Its first settings.
    pub settings: Settings,
    /// The index of its bus. Bus 0 is the master, through which all others go.
    pub bus: usize,
    /// At a limit, a sound takes the place of one whose priority is no higher.
    pub priority: f64,
    /// The most voices of this file at once, this one included.
    pub limit: Option<usize>,
    /// Seconds over which it rises from silence.
    pub fade_in: f64,
}

/// What applies to a group of sounds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bus {
    /// A factor on their volumes, from 0 to 100.
    pub volume: f64,
    /// Whether they are held where they are.
    pub is_paused: bool,
}

impl Default for Bus {
    fn default() -> Self {
        Self { volume: 1.0, is_paused: false }
    }
}
