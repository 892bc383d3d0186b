//! Cameras, and the views of the world that they give.

use glam::{DAffine2, DVec2};

use crate::assets::{AssetId, Assets};
use crate::color::Color;
use crate::scene::{Scene, Slot};
use crate::target;
use crate::visual::Rect;

/// Makes its node the centre of a view. The node's rotation turns the view; its scale is ignored.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Camera {
    /// A camera that is off gives no view.
    pub enabled: bool,
    /// Screen units per world unit. Greater than 0.
    pub zoom: f64,
    /// The part of the screen that it fills, in fractions of the screen's size.
    pub viewport: Rect,
    /// The part of the world that the view stays inside.
    pub bounds: Option<Rect>,
    /// Shifts the picture, in screen units, after `bounds` has had its say.
    pub shake: DVec2,
    /// The render target that it fills, in place of a viewport of the screen.
    pub target: Option<AssetId>,
    /// What its view is filled with first; the screen's background if absent.
    pub background: Option<Color>,
}

/// A part of the screen and what it shows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct View {
    /// In screen units.
    pub viewport: Rect,
    /// From world space to screen space.
    pub to_screen: DAffine2,
    /// The node whose camera gives it, if one does.
    pub camera: Option<Slot>,
    /// That camera's own background.
    pub background: Option<Color>,
}

impl View {
    /// All of a screen of `size` units, on which world space is screen space.
    pub fn whole(size: DVec2) -> Self {
        let viewport = Rect { origin: DVec2::ZERO, size };
        Self { viewport, to_screen: DAffine2::IDENTITY, camera: None, background: None }
    }
}

impl Camera {
    /// The view from the node `slot`, on a screen, or a target, of `screen` units.
    pub fn view(&self, scene: &Scene, slot: Slot, screen: DVec2) -> View {
        let viewport = match self.target {
            Some(_) => Rect { origin: DVec2::ZERO, size: screen },
            None => Rect { origin: self.viewport.origin * screen, size: self.viewport.size * screen },
        };
        let turn = DAffine2::from_angle(-scene.world_rotation(slot));
        let mut center = scene.exact_transform(slot).translation;
        if let Some(bounds) = self.bounds {
            let reach = turn.matrix2.abs() * viewport.size / (2.0 * self.zoom);
            // Where the view is larger than the bounds, it is centred on them.
            let freedom = (bounds.size / 2.0 - reach).max(DVec2::ZERO);
            center = center.max(bounds.center() - freedom).min(bounds.center() + freedom);
        }
        let to_screen = DAffine2::from_translation(viewport.center() + self.shake)
            * DAffine2::from_scale(DVec2::splat(self.zoom))
            * turn
            * DAffine2::from_translation(-center);
        View { viewport, to_screen, camera: Some(slot), background: self.background }
    }
}

fn working(scene: &Scene) -> impl Iterator<Item = (Slot, &Camera)> {
    scene.cameras().filter(|&(slot, camera)| camera.enabled && scene.is_active(slot))
}

/// The render targets to draw, in order, each with the view of its newest camera.
pub fn target_views(scene: &Scene, assets: &mut Assets) -> Vec<(AssetId, View)> {
    let mut views: Vec<(AssetId, View)> = Vec::new();
    for (slot, camera) in working(scene) {
        let Some((id, Ok(size))) = camera.target.map(|id| (id, target::size(assets, id))) else { continue };
        views.retain(|&(older, _)| older != id);
        views.push((id, camera.view(scene, slot, size.as_dvec2())));
    }
    views
}

/// The views to draw on the screen, bottom first. A camera hides older ones with the same viewport,
/// and with no camera world space is screen space.
pub fn views(scene: &Scene, screen: DVec2) -> Vec<View> {
    let mut views: Vec<View> = Vec::new();
    for (slot, camera) in working(scene).filter(|(_, camera)| camera.target.is_none()) {
        let view = camera.view(scene, slot, screen);
        views.retain(|older| older.viewport != view.viewport);
        views.push(view);
    }
    if views.is_empty() {
        views.push(View::whole(screen));
    }
    views
}
