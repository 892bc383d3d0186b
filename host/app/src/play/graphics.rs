//! Handing a frame to the renderer.

use std::any::Any;
use std::time::{Duration, Instant};

use neap_bindings::Host;
use neap_core::draw::Painter;
use neap_render::{RenderError, Renderer};

use crate::Error;

/// Where a frame is drawn.
pub(super) enum Target<'a> {
    /// No GPU is touched.
    Nowhere,
    OffScreen,
    /// Shows the frame that the renderer has prepared.
    Window(&'a mut dyn FnMut(&mut Renderer) -> Result<(), RenderError>),
}

/// What drawing a frame took.
pub(super) struct Drawn {
    pub started: Instant,
    pub prepare: Duration,
    pub draw_calls: usize,
}

pub(crate) fn renderer(painter: &mut Box<dyn Painter>) -> &mut Renderer {
    (&mut **painter as &mut dyn Any).downcast_mut().expect("`Game::host` paints with a `Renderer`")
}

/// Draws the world as it stands, unless `target` is nowhere.
pub(super) fn draw(host: &mut Host, target: Target) -> Result<Option<Drawn>, Error> {
    let show = match target {
        Target::Nowhere => return Ok(None),
        Target::OffScreen => &mut Renderer::submit_offscreen,
        Target::Window(show) => show,
    };
    let (renderer, started) = (renderer(&mut host.painter), Instant::now());
    host.world.as_drawn(|world| renderer.prepare(world));
    let drawn = Drawn { started, prepare: started.elapsed(), draw_calls: renderer.draw_calls() };
    show(renderer).map(|()| Some(drawn)).map_err(Error::device)
}

/// Waits until all frames have been drawn.
pub(super) fn wait(host: &mut Host) -> Result<(), Error> {
    renderer(&mut host.painter).wait().map_err(Error::device)
}
