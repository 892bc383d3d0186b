//! How loud a sound is, and on which side, from where it is.

use std::cell::OnceCell;

use glam::{DVec2, DVec3};
use neap_core::camera::views;
use neap_core::scene::{Scene, Slot};
use neap_core::screen::Screen;
use neap_core::space::camera;

/// The range of a sound in space that has none of its own, in metres.
const RANGE_IN_SPACE: f64 = 50.0;
/// The pan of a sound in space that is straight to one side. The far ear still hears some of it.
const WIDEST_PAN: f64 = 0.8;
/// Within this many metres a sound in space moves to the middle, so that it does not jump as it passes through the head.
const HEAD_ROOM: f64 = 1.0;

/// A sound's place in the world.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Emitter {
    /// The node that it follows. Its slot passes to another node, so it must be taken away before the node goes.
    pub node: Option<Slot>,
    /// Where it is while it follows none.
    pub point: DVec3,
    /// Whether it is in three dimensions. If this is absent, it is while a camera in space is on the screen.
    pub is_in_space: Option<bool>,
    /// It is at full volume up to this distance.
    pub near: f64,
    /// It is silent from this distance, and on the plane wholly on one side from half of it. By default twice the
    /// screen's width, or 50 metres.
    pub range: Option<f64>,
    /// Between the two, the volume is the part of the way that is left, to this power.
    pub falloff: f64,
}

struct Listener {
    point: DVec3,
    /// Of length 1.
    right: DVec3,
}

/// Who hears this frame's sounds: a node, or else the first view. Right is the view's right in both cases, so that a
/// listener that turns does not swap what the player sees on each side.
pub(crate) struct Audience<'a> {
    scene: &'a Scene,
    screen: &'a Screen,
    node: Option<Slot>,
    /// The first camera in space that is on the screen.
    eye: Option<Slot>,
    /// On the plane, and in space.
    listeners: [OnceCell<Listener>; 2],
}

fn first_eye(scene: &Scene) -> Option<Slot> {
    camera::working(scene).into_iter().find(|(_, camera)| camera.target.is_none()).map(|(slot, _)| slot)
}

fn point_of(scene: &Scene, node: Slot, is_in_space: bool) -> Option<DVec3> {
    scene.is_alive(node).then(|| match is_in_space {
        true => scene.exact_space_transform(node).translation,
        false => scene.exact_transform(node).translation.extend(0.0),
    })
}

impl<'a> Audience<'a> {
    pub fn new(scene: &'a Scene, screen: &'a Screen, node: Option<Slot>) -> Self {
        let node = node.filter(|&node| scene.is_alive(node));
        Self { scene, screen, node, eye: first_eye(scene), listeners: Default::default() }
    }

    fn on_plane(&self) -> Listener {
        let view = views(self.scene, self.screen.size())[0];
        let to_world = view.to_screen.inverse();
        let centre = to_world.transform_point2(view.viewport.center()).extend(0.0);
        let point = self.node.and_then(|node| point_of(self.scene, node, false)).unwrap_or(centre);
        Listener { point, right: to_world.matrix2.x_axis.normalize_or(DVec2::X).extend(0.0) }
    }

    fn in_space(&self) -> Listener {
        let point = self.node.or(self.eye).and_then(|node| point_of(self.scene, node, true)).unwrap_or_default();
        Listener { point, right: self.scene.world_orientation(self.eye.or(self.node).unwrap_or(Slot::ROOT)) * DVec3::X }
    }

    /// Moves an emitter to where its node is, and gives the factor on its volume, and its pan.
    pub fn hear(&self, emitter: &mut Emitter) -> (f64, f64) {
        let is_in_space = emitter.is_in_space.unwrap_or(self.eye.is_some());
        emitter.follow(self.scene, is_in_space);
        let (listener, usual_range) = match is_in_space {
            true => (self.listeners[1].get_or_init(|| self.in_space()), RANGE_IN_SPACE),
            false => (self.listeners[0].get_or_init(|| self.on_plane()), 2.0 * f64::from(self.screen.resolution.x)),
        };
        let (offset, range) = (emitter.point - listener.point, emitter.range.unwrap_or(usual_range));
        let (distance, aside) = (offset.length(), offset.dot(listener.right));
        if distance < range {
            let left = if distance <= emitter.near { 1.0 } else { (range - distance) / (range - emitter.near) };
            let pan = if is_in_space { WIDEST_PAN * aside / distance.max(HEAD_ROOM) } else { 2.0 * aside / range };
            (left.powf(emitter.falloff), pan)
        } else {
            (0.0, 0.0)
        }
    }
}

impl Emitter {
    fn follow(&mut self, scene: &Scene, is_in_space: bool) {
        self.point = self.node.and_then(|node| point_of(scene, node, is_in_space)).unwrap_or(self.point);
    }

    /// Stays where its node is now.
    pub(crate) fn detach(&mut self, scene: &Scene) {
        self.follow(scene, self.is_in_space.unwrap_or_else(|| first_eye(scene).is_some()));
        self.node = None;
    }
}
