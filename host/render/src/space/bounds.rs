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

/// The planes around what a view sees, facing inward.
pub struct Frustum([Vec4; 6]);

/// Some of a frustum's planes, a bit for each.
pub type Planes = u8;
pub const ALL_PLANES: Planes = 0b11_1111;

impl Frustum {
    /// `to_clip` is from the world.
    pub fn new(to_clip: DMat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|index| to_clip.row(index));
        Self([w + x, w - x, w + y, w - y, z, w - z].map(|plane| (plane / plane.truncate().length()).as_vec4()))
    }

    /// Those of `planes` that cut `bounds`, unless one of them leaves it all outside.
    #[inline]
    pub fn cuts(&self, bounds: &Bounds, mut planes: Planes) -> Option<Planes> {
        let mut cutting = 0;
        while planes != 0 {
            let index = planes.trailing_zeros();
            let plane = self.0[index as usize];
            let (inside, reach) =
                (plane.truncate().dot(bounds.center) + plane.w, plane.truncate().abs().dot(bounds.reach));
            if inside < -reach {
                return None;
            }
            cutting |= Planes::from(inside < reach) << index;
            planes &= planes - 1;
        }
        Some(cutting)
    }

    #[inline]
    pub fn may_see(&self, bounds: &Bounds) -> bool {
        self.cuts(bounds, ALL_PLANES).is_some()
    }
}
