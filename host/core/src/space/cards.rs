//! Flat pictures and lines in space: billboards, particles and debug drawing.

use glam::Vec3;

use crate::assets::AssetId;
use crate::visual::{Blend, Filter, Rect};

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

/// One pixel wide, and drawn over the models.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Line {
    /// In the world.
    pub ends: [Vec3; 2],
    /// In sRGB, with straight alpha.
    pub color: [u8; 4],
}
