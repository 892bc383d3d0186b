//! What `neap.test` needs to stand in for the player and the window.

use glam::DVec2;
use neap_core::assets::Image;
use neap_core::camera::{self, View};
use neap_core::input::Event;
use neap_core::material::Role;
use neap_core::scene::{Cursor, Slot};
use neap_core::space::lighting::{Environment, Light};
use neap_core::space::{self, camera::SpaceCamera};

use crate::Host;
use crate::declare::Reply;
use crate::spec::KeptLog;

/// The host's part of a running test.
#[derive(Default)]
pub struct Rig {
    pub log: KeptLog,
    /// The last picture, so that reading many pixels draws once, and what it was drawn from.
    picture: Option<(Image, Sources)>,
    cursor: Cursor,
}

/// What a picture depends on beside the nodes: the frame, the views, and the versions of assets, particles,
/// materials and the overlay.
type Sources = ([u64; 5], Vec<View>, InSpace);
type InSpace = (u64, Vec<(Slot, SpaceCamera)>, Vec<(Slot, Light)>, Environment);

/// The world as it stands now.
fn picture(host: &mut Host) -> Reply<&Image> {
    let world = &mut host.world;
    let (changes, scene) = world.scene.read_changes(&host.rig.cursor);
    let lists = [changes.destroyed, changes.reordered, changes.restyled, changes.moved];
    let is_still = !changes.start_over && lists.iter().all(|list| list.is_empty());
    let mut views = camera::views(scene, world.screen.size());
    views.extend(camera::target_views(scene, &mut world.assets).into_iter().map(|(_, view)| view));
    let materials = scene.material_changes(Role::Surface) + scene.material_changes(Role::PostEffect);
    let versions =
        [world.clock.frame(), world.assets.changes(), world.particles.changes(), materials, world.overlay.version()];
    let in_space = (world.particles3d.changes(), space::camera::working(scene), scene.lights(), scene.environment());
    let sources = (versions, views, in_space);
    let image = match host.rig.picture.take().filter(|(_, old)| is_still && *old == sources) {
        Some((image, _)) => image,
        None => host.painter.picture(world).or_else(|why| refuse!("{why}"))?,
    };
    Ok(&host.rig.picture.insert((image, sources)).0)
}

natives!(
    /// Sets the length of the next frame, in seconds.
    fn set_frame_length(host: &mut Host, seconds: f64) -> Reply {
        host.inbox.dt = seconds;
        Ok(())
    }

    /// Lets what has become of HTTP requests and patch jobs into the next frame.
    fn gather_transfers(host: &mut Host) -> Reply {
        host.inbox.transfers.extend(host.transfers.gather());
        Ok(())
    }

    /// Presses or releases a control in the next frame.
    fn set_control(host: &mut Host, control: String, is_down: bool) -> Reply {
        let control = control.parse()?;
        host.inbox.events.push(if is_down { Event::Press(control) } else { Event::Release(control) });
        Ok(())
    }

    /// Moves the pointer to a point of the screen in the next frame.
    fn move_mouse(host: &mut Host, x: f64, y: f64) -> Reply {
        let DVec2 { x, y } = host.world.screen.to_window(DVec2::new(x, y));
        host.inbox.events.push(Event::Pointer { x, y });
        Ok(())
    }

    /// Turns the wheel in the next frame.
    fn turn_wheel(host: &mut Host, x: f64, y: f64) -> Reply {
        host.inbox.events.push(Event::Wheel { x, y });
        Ok(())
    }

    /// Types text in the next frame.
    fn type_text(host: &mut Host, text: String) -> Reply {
        host.inbox.events.push(Event::Text(text));
        Ok(())
    }

    /// Red, green, blue and alpha at a point of the screen, from 0 to 1.
    fn pixel(host: &mut Host, x: f64, y: f64) -> Reply<(f64, f64, f64, f64)> {
        let (screen, point) = (host.world.screen, DVec2::new(x, y));
        let size = screen.size();
        if point.min_element() < 0.0 || point.cmpge(size).any() {
            refuse!("neap.test.pixel: {x}, {y} is outside the screen, which is {} by {}", size.x, size.y);
        }
        host.pulse.excuse();
        let image = picture(host)?;
        // A point at a pixel's very corner belongs to it, whatever the rounding of the scale.
        let pixel = (screen.to_window(point) + 1e-6).as_uvec2().min(screen.window() - 1);
        let start = 4 * (pixel.y as usize * image.width as usize + pixel.x as usize);
        let channel = |index: usize| f64::from(image.rgba[start + index]) / 255.0;
        Ok((channel(0), channel(1), channel(2), channel(3)))
    }

    /// The levels and the messages of what has been logged.
    fn log(host: &mut Host) -> Reply<(Vec<String>, Vec<String>)> {
        Ok(host.rig.log.entries().into_iter().map(|(level, message)| (level.name().into(), message)).unzip())
    }

    /// The status that the game has asked to end with.
    fn exit_status(host: &mut Host) -> Reply<Option<u8>> {
        Ok(host.world.exit_code)
    }
);
