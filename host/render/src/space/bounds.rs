//! Boxes, and whether a view may see them.

use glam::{Affine3A, DMat4, Vec3, Vec4};

/// A box along the axes.
#[derive(Debug, Clone, Copy, Default)]
pub struct Bounds {
    pub center: Vec3,
    /// Half of its size.
    pub reach: Vec3,
}

impl Bounds {
    /// The least that holds `points`, if there are any.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let corners = points.into_iter().map(|point| (point, point));
        let (least, most) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        Some(Self { center: (least + most) / 2.0, reach: (most - least) / 2.0 })
    }

    /// The least that holds `boxes`.
    pub fn union(boxes: impl Iterator<Item = Self>) -> Self {
        Self::around(boxes.flat_map(|Self { center, reach }| [center - reach, center + reach])).unwrap_or_default()
    }

    /// The least that holds it once it is transformed.
    #[inline(always)]
    pub fn transformed(&self, transform: &Affine3A) -> Self {
        Self { center: transform.transform_point3(self.center), reach: transform.matrix3.abs() * self.reach }
    }
}

/// How much of a box a view may see.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seen {
    Nothing,
    Part,
    All,
}

/// The six planes around what a view sees, facing inward: all their x, then y, z and distance. Two more planes that
/// hide nothing let a processor test them four at a time.
pub struct Frustum {
    planes: [[f32; 8]; 4],
    /// Their x, y and z without signs.
    slopes: [[f32; 8]; 3],
}

impl Frustum {
    /// `to_clip` is from the world.
    pub fn new(to_clip: DMat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|index| to_clip.row(index));
        let planes = [w + x, w - x, w + y, w - y, z, w - z].map(|plane| (plane / plane.truncate().length()).as_vec4());
        let planes = [0, 1, 2, 3].map(|axis| std::array::from_fn(|plane| planes.get(plane).unwrap_or(&Vec4::W)[axis]));
        Self { planes, slopes: [0, 1, 2].map(|axis| planes[axis].map(f32::abs)) }
    }

    /// Whether the box's corner that is farthest inward, or with a `side` of -1 outward, lies outside some plane.
    #[inline(always)]
    fn excludes_corner(&self, Bounds { center, reach }: &Bounds, side: f32) -> bool {
        let ([x, y, z, w], [slope_x, slope_y, slope_z], mut is_outside) = (&self.planes, &self.slopes, 0);
        for plane in 0..8 {
            let inside = x[plane] * center.x + y[plane] * center.y + z[plane] * center.z + w[plane];
            let reach = slope_x[plane] * reach.x + slope_y[plane] * reach.y + slope_z[plane] * reach.z;
            is_outside |= u32::from(inside + side * reach < 0.0);
        }
        is_outside != 0
    }

    #[inline(always)]
    pub fn sees(&self, bounds: &Bounds) -> Seen {
        match (self.may_see(bounds), self.excludes_corner(bounds, -1.0)) {
            (false, _) => Seen::Nothing,
            (true, true) => Seen::Part,
            (true, false) => Seen::All,
        }
    }

    #[inline(always)]
    pub fn may_see(&self, bounds: &Bounds) -> bool {
        !self.excludes_corner(bounds, 1.0)
    }
}
