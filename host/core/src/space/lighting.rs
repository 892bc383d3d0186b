//! Lights, and what surrounds the scene. Colours are linear, and multiplied by their intensity.
//!
//! A matt white surface that faces a directional light of 1 shows as 1, before exposure and tone mapping.

use glam::Vec3;

/// Shines from its node, along the node's -z.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Light {
    /// For a point or a spot, as it is one metre away.
    pub color: Vec3,
    /// How it spreads.
    pub beam: Beam,
}

/// How a light spreads. Distances are in metres.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Beam {
    /// In parallel, like the sun's.
    Directional {
        /// How far from the camera things have shadows, if they do.
        shadow_distance: Option<f32>,
    },
    /// Every way, with the inverse square of the distance.
    Point {
        /// Where it has faded to nothing.
        range: f32,
    },
    /// Like a point, within a cone.
    Spot {
        /// Where it has faded to nothing.
        range: f32,
        /// From the axis, in radians, up to which it is full.
        inner: f32,
        /// The same, at which it is nothing.
        outer: f32,
    },
}

/// What surrounds the scene. The newest on a shown node is used.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Environment {
    /// The light that comes from everywhere.
    pub ambient: Vec3,
    /// Drawn behind everything. It tints the ambient light, and shows in smooth surfaces.
    pub sky: Option<Sky>,
    /// Hides what is far.
    pub fog: Option<Fog>,
    /// Multiplies all light.
    pub exposure: f32,
    /// How light becomes the screen's colours.
    pub tone_mapping: ToneMapping,
}

impl Default for Environment {
    fn default() -> Self {
        Self { ambient: Vec3::splat(0.3), sky: None, fog: None, exposure: 1.0, tone_mapping: ToneMapping::Neutral }
    }
}

/// A gradient.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sky {
    /// Straight up.
    pub top: Vec3,
    /// All round.
    pub horizon: Vec3,
    /// Straight down.
    pub ground: Vec3,
}

/// A colour that things fade into with their distance from the camera.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Fog {
    /// What is left of far things.
    pub color: Vec3,
    /// Where it begins, in metres.
    pub near: f32,
    /// Where it hides all. Beyond `near`.
    pub far: f32,
}

/// How light becomes the screen's colours.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ToneMapping {
    /// What is above 1 is cut off.
    None,
    /// Colours stay as they are, and only highlights are compressed.
    Neutral,
    /// With more contrast.
    Filmic,
}
