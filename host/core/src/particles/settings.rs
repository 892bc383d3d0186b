//! What a game says of an emitter. Lengths are in its node's units, and pairs are ranges to pick from.

use serde::Deserialize;

/// Where particles live once they are born.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Space {
    /// They stay behind when the node moves.
    #[default]
    World,
    /// They move, turn and scale with the node.
    Local,
}

/// Where particles are born, about the node.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Area {
    /// Makes it a circle. Without one it is a rectangle.
    pub radius: Option<f32>,
    /// Of a rectangle.
    pub width: f32,
    /// Of a rectangle.
    pub height: f32,
    /// Whether they are born only on the outline.
    pub edge: bool,
}

/// What only an emitter in space has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
pub struct Solid {
    /// Whether the [`Area`] lies flat, with its height along z. If not, it is a sphere or a box.
    pub is_flat: bool,
    /// Of a box.
    pub depth: f32,
    /// The middle of the cone in which they leave, of any length.
    pub direction: [f32; 3],
    /// Along z.
    pub gravity: f32,
    /// The figure's height over its width.
    pub aspect: f32,
}

/// An emitter's settings. A curve is a list of stops, each a share of the life and a value, in order.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
pub struct Settings {
    /// Particles a second.
    pub rate: f64,
    /// Particles at once, at the start and after each `interval`.
    pub burst: [u32; 2],
    /// Seconds between bursts.
    pub interval: Option<f64>,
    /// Seconds after which it stops emitting.
    pub duration: Option<f64>,
    /// Seconds that have already passed when it starts.
    pub prewarm: f64,
    /// The most particles alive.
    pub limit: usize,
    /// With the emitter's serial number, unless `is_seed_own`, this decides all that is random.
    pub seed: f64,
    /// Whether the game chose the seed for this emitter.
    pub is_seed_own: bool,
    /// Where they are born.
    pub area: Area,
    /// Not used on the plane.
    #[serde(default)]
    pub solid: Solid,
    /// Where they live.
    pub space: Space,
    /// In seconds.
    pub life: [f32; 2],
    /// In units a second.
    pub speed: [f32; 2],
    /// The middle of the fan in which they leave.
    pub direction: f32,
    /// The whole angle of that fan.
    pub spread: f32,
    /// Whether `direction` is counted from the way out of the area's middle.
    pub outward: bool,
    /// Their width.
    pub size: [f32; 2],
    /// The width of the figure that shows one.
    pub figure_width: f32,
    /// Multiplies their length along their own x.
    pub stretch: f32,
    /// At birth.
    pub rotation: [f32; 2],
    /// In radians a second.
    pub spin: [f32; 2],
    /// Whether `rotation` is counted from the way that each is moving.
    pub orient: bool,
    /// In units a second squared, in their space.
    pub gravity: [f32; 2],
    /// Their velocity falls by a factor of e in `1 / drag` seconds.
    pub drag: f32,
    /// Multiplies their size.
    pub size_over_life: Vec<(f32, [f32; 1])>,
    /// Multiplies their speed.
    pub speed_over_life: Vec<(f32, [f32; 1])>,
    /// Multiplies the figure's colour.
    pub color_over_life: Vec<(f32, [f32; 4])>,
}
