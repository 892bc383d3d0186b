//! How loud a sound is, and on which side, from where it is.
//!
//! Points have three dimensions. Only [`Listener::in_2d`] and [`point_of`] know that the scene is flat.

use glam::{DVec2, DVec3};
use neap_core::camera::views;
use neap_core::scene::{Scene, Slot};

/// A sound's place in the world.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Emitter {
    /// The node that it follows. Its slot passes to another node, so it must be taken away before the node goes.
    pub node: Option<Slot>,
    /// Where it is while it follows none.
    pub point: DVec3,
    /// It is at full volume up to this distance.
    pub near: f64,
    /// It is silent from this distance, and wholly on one side from half of it.
    pub range: f64,
    /// Between the two, the volume is the part of the way that is left, to this power.
    pub falloff: f64,
}

pub(crate) struct Listener {
    point: DVec3,
    /// Of length 1.
    right: DVec3,
}

impl Listener {
    /// At `node`, or else at the centre of the first view. Right is the view's right in both cases, so
    /// that a listener that turns does not swap what the player sees on each side.
    pub fn in_2d(scene: &Scene, node: Option<Slot>, screen: DVec2) -> Self {
        let view = views(scene, screen)[0];
        let to_world = view.to_screen.inverse();
        let centre = to_world.transform_point2(view.viewport.center()).extend(0.0);
        let point = node.and_then(|node| point_of(scene, node)).unwrap_or(centre);
        Self { point, right: to_world.matrix2.x_axis.normalize_or(DVec2::X).extend(0.0) }
    }
}

fn point_of(scene: &Scene, node: Slot) -> Option<DVec3> {
    scene.is_alive(node).then(|| scene.exact_transform(node).translation.extend(0.0))
}

impl Emitter {
    /// Moves to where its node is.
    pub(crate) fn follow(&mut self, scene: &Scene) {
        self.point = self.node.and_then(|node| point_of(scene, node)).unwrap_or(self.point);
    }

    /// The factor on its volume, and its pan.
    pub(crate) fn heard_by(&self, listener: &Listener) -> (f64, f64) {
        let offset = self.point - listener.point;
        let distance = offset.length();
        if distance < self.range {
            let left = if distance <= self.near { 1.0 } else { (self.range - distance) / (self.range - self.near) };
            (left.powf(self.falloff), 2.0 * offset.dot(listener.right) / self.range)
        } else {
            (0.0, 0.0)
        }
    }
}
