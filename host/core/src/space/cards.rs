//! Flat pictures and lines in space: billboards, particles and debug drawing.

use glam::Vec3;

use crate::assets::AssetId;
use crate::color::Color;
use crate::scene::{Scene, Slot};
use crate::visual::{Blend, Filter, Rect, Sprite};
use crate::world::World;

/// The most lines that scripts draw in space in one frame.
pub const MAX_LINES: usize = 1 << 20;

/// An unlit rectangle that faces the camera.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Card {
    /// In the world.
    pub center: Vec3,
    /// In metres. A negative side mirrors it.
    pub size: [f32; 2],
    /// Anticlockwise as the camera sees it, in radians.
    pub rotation: f32,
    /// Unless it is zero, `rotation` counts from this direction of the world as the camera sees it.
    pub heading: Vec3,
    /// In sRGB, with straight alpha.
    pub color: [u8; 4],
}

/// What some cards have in common.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CardStyle {
    /// A disc if absent.
    pub image: Option<AssetId>,
    /// In the image's pixels.
    pub region: Option<Rect>,
    /// How the image is read.
    pub filter: Filter,
    /// How they mix with what is behind.
    pub blend: Blend,
    /// Whether they turn only about the world's y, like trees.
    pub is_upright: bool,
}

impl CardStyle {
    pub(crate) fn of(sprite: &Sprite, is_upright: bool) -> Self {
        let Sprite { image, region, filter, blend, .. } = *sprite;
        Self { image: Some(image), region, filter, blend, is_upright }
    }
}

/// A node's picture that faces the camera. The node's scale along x and y and its `rotation` apply.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Billboard {
    /// Its pivot and trim are not used.
    pub sprite: Sprite,
    /// In metres.
    pub size: [f32; 2],
    /// Whether it turns only about the world's y.
    pub is_upright: bool,
}

impl Billboard {
    fn card(&self, scene: &Scene, slot: Slot) -> Card {
        let (transform, pose, Color(mut color)) = (scene.space_transform(slot), scene.pose(slot), self.sprite.color);
        let side = |axis: usize, is_mirrored: bool| {
            self.size[axis] * transform.matrix3.col(axis).length() * if is_mirrored { -1.0 } else { 1.0 }
        };
        color[3] *= f64::from(scene.placement(slot).alpha);
        Card {
            center: transform.translation.into(),
            size: [
                side(0, self.sprite.flip_x != (pose.scale_x < 0.0)),
                side(1, self.sprite.flip_y != (pose.scale_y < 0.0)),
            ],
            rotation: pose.rotation as f32,
            heading: Vec3::ZERO,
            color: Color(color).to_bytes(),
        }
    }
}

impl World {
    /// Shows `visit` the billboards and particles of the nodes that are shown, as of the scene's last flush. A style
    /// may come more than once, and no list is empty.
    pub fn each_cards(&self, mut visit: impl FnMut(&CardStyle, &[Card])) {
        let (scene, mut cards) = (&self.scene, Vec::new());
        let style_of = |billboard: &Billboard| CardStyle::of(&billboard.sprite, billboard.is_upright);
        let mut billboards = scene.billboards().filter(|(slot, _)| scene.inherited(*slot).shown).peekable();
        while let Some((slot, billboard)) = billboards.next() {
            cards.push(billboard.card(scene, slot));
            if billboards.peek().is_none_or(|(_, next)| style_of(next) != style_of(billboard)) {
                visit(&style_of(billboard), &cards);
                cards.clear();
            }
        }
        for (slot, emitter) in self.particles3d.emitters() {
            if emitter.count() > 0 && scene.inherited(slot).shown {
                emitter.add_cards(scene.space_transform(slot), scene.placement(slot).alpha, &mut cards);
                visit(&emitter.card_style(), &cards);
                cards.clear();
            }
        }
    }
}

/// One pixel wide, and drawn over the models.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Line {
    /// In the world.
    pub ends: [Vec3; 2],
    /// In sRGB, with straight alpha.
    pub color: [u8; 4],
}
