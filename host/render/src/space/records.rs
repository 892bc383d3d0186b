//! The three-dimensional part of a frame, as the GPU takes it. gpu/space/view.wgsl declares the same layouts.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, UVec2, Vec3, Vec4};
use neap_core::color::Color;
use neap_core::visual::Blend;

use super::parts::Part;
use crate::atlas::TextureId;
use crate::frame::Table;

/// The most lights that shine in one view.
pub const MAX_LIGHTS: usize = 64;
/// How many shadow maps a view has, each for a farther stretch than the last.
pub const CASCADES: usize = 3;
/// The width and height of each.
pub const SHADOW_SIDE: u32 = 2048;

/// The rows of a transform.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct Rows(pub [[f32; 4]; 3]);

impl Rows {
    #[inline(always)]
    pub fn of(transform: &Affine3A) -> Self {
        let [x, y, z, w] = transform.to_cols_array_2d();
        Self([[x[0], y[0], z[0], w[0]], [x[1], y[1], z[1], w[1]], [x[2], y[2], z[2], w[2]]])
    }

    #[inline]
    pub fn transform(&self) -> Affine3A {
        Affine3A::from_cols_array_2d(&[0, 1, 2, 3].map(|column| self.0.map(|row| row[column])))
    }
}

/// A node that shows a model.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct Instance {
    /// From the model's space to the world's.
    pub rows: Rows,
    /// Linear. The node's alpha is in it.
    pub tint: [f32; 4],
}

/// One copy of a mesh to draw.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct Pick {
    pub instance: u32,
    /// The row of its bone, or of its skin's first joint. Its morph weights are in the rows before.
    pub bone: u32,
}

/// A card or a line. `cards.rs` lays out both.
pub type Flat = [u32; 8];

/// A light. Places are from the view's origin.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct Lamp {
    /// With the inverse square of its range, or -1 if it is directional.
    pub place: Vec4,
    /// With what multiplies the cosine of the angle from its axis.
    pub color: Vec4,
    /// Its axis, with what is added to that product.
    pub aim: Vec4,
}

/// All that shaders know of a view, or of one of its shadow maps.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct ViewRecord {
    /// From the world, less `origin`.
    pub to_clip: Mat4,
    /// From there to each shadow map's uv and depth.
    pub to_shadows: [Mat4; CASCADES],
    pub origin: Vec3,
    pub is_orthographic: u32,
    pub right: Vec3,
    pub lamp_count: u32,
    pub up: Vec3,
    /// 0 for none, 1 for neutral and 2 for filmic.
    pub tone_mapping: u32,
    pub back: Vec3,
    pub exposure: f32,
    /// The right of upright cards.
    pub level_right: Vec3,
    pub has_sky: u32,
    pub ambient: Vec3,
    /// Of the sky as a whole. Never zero.
    pub sky_brightness: f32,
    pub sky_top: Vec3,
    pub fog_start: f32,
    pub sky_horizon: Vec3,
    /// How much of the colour each further metre hides.
    pub fog_rate: f32,
    pub sky_ground: Vec3,
    /// How far the first lamp's shadows go; 0 if it has none.
    pub shadow_distance: f32,
    pub fog_color: Vec4,
    /// From a point in clip space to its ray through the sky: a factor, and what is then added.
    pub to_ray: Vec4,
    /// The width of a texel of each shadow map, in metres.
    pub shadow_texels: Vec4,
    pub lamps: [Lamp; MAX_LIGHTS],
    /// Up to a multiple of 256 bytes, which every GPU takes as the step between offsets.
    pub padding: [Vec4; 4],
}

const _: () = assert!(size_of::<ViewRecord>().is_multiple_of(256));

/// How a mesh meets what was drawn before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Layer {
    /// It has only a depth.
    Shadow,
    Opaque,
    /// It is blended, and hides what is later drawn behind it.
    Covering,
    /// It is blended, and hides nothing.
    Clear,
}

/// All that copies of a mesh must share to be drawn together.
#[derive(Debug, Clone)]
pub struct Coat {
    pub part: Arc<Part>,
    pub layer: Layer,
    /// Whether its triangles' fronts are clockwise.
    pub is_mirrored: bool,
    /// Index into the frame's shadings.
    pub shading: Option<u32>,
}

/// One draw call.
#[derive(Debug, Clone)]
pub enum Draw {
    Meshes {
        coat: Coat,
        picks: Range<u32>,
    },
    Sky,
    /// `blend` is never `Add`, and `texture` is absent if all are discs.
    Cards {
        flats: Range<u32>,
        blend: Blend,
        texture: Option<TextureId>,
    },
    Lines {
        flats: Range<u32>,
    },
}

/// The picture of one camera.
pub struct View {
    /// In pixels. Never zero.
    pub size: UVec2,
    pub background: Color,
    pub is_antialiased: bool,
    /// Index into [`SpaceFrame::records`]. Those of its shadow maps follow.
    pub record: usize,
    /// What is drawn into each shadow map, if it has them.
    pub shadows: Vec<Vec<Draw>>,
    pub draws: Vec<Draw>,
}

/// `instances` last from frame to frame, and the rest is made anew.
#[derive(Default)]
pub struct SpaceFrame {
    pub instances: Table<Instance>,
    pub bones: Table<Rows>,
    pub picks: Table<Pick>,
    pub flats: Table<Flat>,
    pub records: Vec<ViewRecord>,
    pub views: Vec<View>,
}

impl SpaceFrame {
    /// Drops all that does not last.
    pub fn begin(&mut self) {
        self.bones.truncate(0);
        self.picks.truncate(0);
        self.flats.truncate(0);
        self.records.clear();
        self.views.clear();
    }

    /// Those of all views and their shadows.
    pub fn draws(&self) -> impl Iterator<Item = &Draw> {
        self.views.iter().flat_map(|view| view.shadows.iter().flatten().chain(&view.draws))
    }
}
