//! Cameras in space, and the views that they give.

use glam::{DAffine3, DVec2};

use crate::assets::AssetId;
use crate::color::Color;
use crate::scene::{Scene, Slot};
use crate::visual::Rect;

/// Looks along its node's -z, with its y up. The node's scale is ignored.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SpaceCamera {
    /// A camera that is off gives no view.
    pub enabled: bool,
    /// How it flattens the world.
    pub projection: Projection,
    /// The least distance that it draws, in metres. Above 0.
    pub near: f64,
    /// The greatest. Above `near`.
    pub far: f64,
    /// The part of the screen that it fills, in fractions of the screen's size.
    pub viewport: Rect,
    /// Shifts the picture, in screen units.
    pub shake: DVec2,
    /// The render target that it fills, in place of a viewport of the screen.
    pub target: Option<AssetId>,
    /// What shows where there is no sky; the screen's background if absent.
    pub background: Option<Color>,
    /// Whether edges are smoothed, with four samples a pixel.
    pub is_antialiased: bool,
}

/// How a camera flattens the world.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Projection {
    /// With the angle from the view's top to its bottom, in radians.
    Perspective(f64),
    /// With the height of the view, in metres.
    Orthographic(f64),
}

/// A part of the screen, or a render target, and what it shows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SpaceView {
    /// The camera's node.
    pub node: Slot,
    /// Its settings.
    pub camera: SpaceCamera,
    /// In screen units, or the target's pixels.
    pub viewport: Rect,
    /// From the camera's space to the world's. It does not scale.
    pub eye: DAffine3,
}

impl SpaceCamera {
    /// The view from the node `slot`, on a screen, or a target, of `screen` units.
    pub fn view(&self, scene: &Scene, slot: Slot, screen: DVec2) -> SpaceView {
        let viewport = match self.target {
            Some(_) => Rect { origin: DVec2::ZERO, size: screen },
            None => Rect { origin: self.viewport.origin * screen, size: self.viewport.size * screen },
        };
        let position = scene.exact_space_transform(slot).translation;
        let eye = DAffine3::from_rotation_translation(scene.world_orientation(slot), position);
        SpaceView { node: slot, camera: *self, viewport, eye }
    }
}

/// The cameras that give a view, oldest first. A camera hides older ones with the same target, or else viewport.
pub fn working(scene: &Scene) -> Vec<(Slot, SpaceCamera)> {
    let mut cameras: Vec<(Slot, SpaceCamera)> = Vec::new();
    for (slot, camera) in scene.space_cameras().filter(|&(slot, camera)| camera.enabled && scene.is_active(slot)) {
        cameras.retain(|(_, older)| {
            older.target != camera.target || camera.target.is_none() && older.viewport != camera.viewport
        });
        cameras.push((slot, *camera));
    }
    cameras
}
