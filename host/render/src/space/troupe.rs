//! Nodes that are drawn together, sorted into the cells of a grid so that a view takes or leaves many at once.

use std::sync::Arc;

use glam::Vec3;
use neap_core::assets::AssetId;
use neap_core::space::look::{ModelLook, Overrides};
use neap_core::space::model::Sampler;
use rustc_hash::FxHashMap;

use super::bounds::{Bounds, Frustum, Seen};
use super::parts::Part;
use super::rigging::Rigging;
use crate::frame::Picture;

/// The side of a cell, in metres.
const CELL: f32 = 16.0;
/// The same for nodes on the move, which would spend more on changing small cells than those save.
const ROAMING_CELL: f32 = 128.0;
/// Adding this rounds to a whole number.
const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

/// Bits of how a node stands, which each take a draw call of their own.
pub const MIRRORED: usize = 1;
pub const FADED: usize = 2;
/// How many ways they combine.
pub const MANNERS: usize = 4;

/// What the nodes of a troupe have in common.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Role {
    pub model: AssetId,
    pub image: Option<(AssetId, Sampler)>,
    /// The bits of the overrides' numbers.
    numbers: [Option<[u32; 3]>; 4],
    switches: [Option<bool>; 2],
    pub casts_shadow: bool,
    /// Whether each has a posture of its own.
    pub is_posed: bool,
    /// Whether each has a material.
    pub is_shaded: bool,
}

impl Role {
    pub fn new(look: &ModelLook, is_posed: bool, is_shaded: bool) -> Self {
        let Overrides { image, tiling, metallic, roughness, emissive, is_unlit, is_double_sided } = look.overrides;
        let tiling = tiling.map(|[across, down]| Vec3::new(across, down, 0.0));
        let numbers = [tiling, metallic.map(Vec3::splat), roughness.map(Vec3::splat), emissive];
        Self {
            model: look.asset,
            image,
            numbers: numbers.map(|numbers| numbers.map(bytemuck::cast)),
            switches: [is_unlit, is_double_sided],
            casts_shadow: look.casts_shadow,
            is_posed,
            is_shaded,
        }
    }
}

/// A cell and a manner. The last number is the manner, plus `MANNERS` if the cell is a roaming one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Spot([u32; 4]);

impl Spot {
    #[inline(always)]
    pub fn new(center: Vec3, manner: usize, is_roaming: bool) -> Self {
        let cell = center * if is_roaming { 1.0 / ROAMING_CELL } else { 1.0 / CELL } + ROUNDER;
        Self([
            cell.x.to_bits(),
            cell.y.to_bits(),
            cell.z.to_bits(),
            (manner + MANNERS * usize::from(is_roaming)) as u32,
        ])
    }

    #[inline(always)]
    pub fn is_roaming(self) -> bool {
        self.0[3] as usize >= MANNERS
    }

    pub fn has_cell_of(self, other: Self) -> bool {
        self.0[..3] == other.0[..3]
    }

    fn manner(self) -> usize {
        self.0[3] as usize % MANNERS
    }

    /// Its cell, grown by `reach`.
    fn bounds(self, reach: f32) -> Bounds {
        let ([x, y, z, _], side) = (self.0.map(f32::from_bits), if self.is_roaming() { ROAMING_CELL } else { CELL });
        Bounds { center: (Vec3::new(x, y, z) - ROUNDER) * side, reach: Vec3::splat(side / 2.0 + reach) }
    }
}

/// The nodes of a troupe at one spot.
#[derive(Default)]
pub struct Bunch {
    pub seats: Vec<u32>,
    /// No less than any of them reaches from its centre along an axis.
    pub reach: f32,
}

/// What a troupe is drawn with.
pub struct Costume {
    pub rigging: Arc<Rigging>,
    pub image: Option<Picture>,
    pub parts: Vec<Arc<Part>>,
}

pub struct Troupe {
    pub role: Role,
    pub overrides: Overrides,
    /// Absent if its model cannot be drawn.
    pub costume: Option<Costume>,
    /// Of its model at rest.
    pub bounds: Bounds,
    /// None is empty.
    pub bunches: FxHashMap<Spot, Bunch>,
}

impl Troupe {
    pub fn seats(&self) -> impl Iterator<Item = u32> {
        self.bunches.values().flat_map(|bunch| bunch.seats.iter().copied())
    }

    pub fn roaming_seats(&self) -> impl Iterator<Item = u32> {
        let roaming = self.bunches.iter().filter(|(spot, _)| spot.is_roaming());
        roaming.flat_map(|(_, bunch)| bunch.seats.iter().copied())
    }

    /// Lists, for each manner, the seats that may be seen. `bounds` are by seat.
    #[inline(always)]
    pub fn gather(&self, frustum: &Frustum, bounds: &[Bounds], seen: &mut [Vec<u32>; MANNERS]) {
        seen.iter_mut().for_each(Vec::clear);
        for (spot, bunch) in &self.bunches {
            let seen = &mut seen[spot.manner()];
            match frustum.sees(&spot.bounds(bunch.reach)) {
                Seen::Nothing => {}
                Seen::Part => {
                    // Each is written, and kept by counting it: a branch here would often be mispredicted.
                    let mut kept = seen.len();
                    seen.resize(kept + bunch.seats.len(), 0);
                    for &seat in &bunch.seats {
                        seen[kept] = seat;
                        kept += usize::from(frustum.may_see(&bounds[seat as usize]));
                    }
                    seen.truncate(kept);
                }
                Seen::All => seen.extend(&bunch.seats),
            }
        }
    }
}
