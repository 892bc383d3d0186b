//! `neap run`. A [`Session`] is the frame loop; the headless and window modes only decide when to turn it, feed it
//! events, and say where its frames are drawn.

mod devices;
mod graphics;
mod headless;
mod interrupt;
mod live;
mod outputs;
mod pacer;
mod session;
mod stats;
mod window;

use std::path::Path;

pub(crate) use outputs::Outputs;
use session::Session;
pub(crate) use window::load_icon;

use crate::game::Game;
use crate::{Error, Options};

/// Where a run shows its frames.
#[derive(Clone, Copy)]
pub(crate) enum Mode {
    Window,
    Headless { render: bool },
}

/// All that the command line says about a run.
pub(crate) struct Plan {
    pub mode: Mode,
    /// Run this many frames of equal length, as fast as possible, instead of keeping real time.
    pub frames: Option<u64>,
    pub options: Options,
    pub outputs: Outputs,
}

/// Plays the game in `folder` to its end, and gives its exit status.
pub(crate) fn play(folder: &Path, plan: Plan) -> Result<u8, Error> {
    plan.outputs.check()?;
    let game = Game::open(folder)?;
    let host = game.host_to_play(plan.options.user_dir.as_deref())?;
    match plan.mode {
        Mode::Window => window::play(game, host, plan),
        Mode::Headless { render } => headless::play(Session::start(game, host, plan)?, render),
    }
}
