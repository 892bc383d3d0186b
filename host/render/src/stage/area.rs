//! Parts of the world, and the margin around the views that lets a camera move for free.

use glam::DVec2;
use neap_core::scene::Placement;

/// How far the surroundings reach past a view, as a part of its longer side.
const MARGIN: f64 = 0.1;
/// Surroundings that are this many times wider than need be, as after zooming in, are fitted again.
const SLACK: f64 = 1.5;

/// An axis-aligned rectangle.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Area {
    pub center: DVec2,
    /// Half of its size.
    pub reach: DVec2,
}

impl Area {
    /// A square around a figure that reaches `reach` from the origin of `placement`.
    #[inline]
    pub fn around(placement: &Placement, reach: f32) -> Area {
        let (x, y) = (placement.axes.x_axis.as_dvec2(), placement.axes.y_axis.as_dvec2());
        let stretch = (x * x + y * y).max_element().sqrt();
        Area { center: placement.origin, reach: DVec2::splat(stretch * f64::from(reach)) }
    }

    #[inline]
    pub fn holds(&self, point: DVec2) -> bool {
        (point - self.center).abs().cmplt(self.reach).all()
    }

    #[inline]
    pub fn overlaps(&self, other: &Area) -> bool {
        (other.center - self.center).abs().cmple(self.reach + other.reach).all()
    }

    fn covers(&self, other: &Area) -> bool {
        ((other.center - self.center).abs() + other.reach).cmple(self.reach).all()
    }

    fn with_margin(&self) -> Area {
        Area { reach: self.reach + 2.0 * MARGIN * self.reach.max_element(), ..*self }
    }
}

/// An area around each view. What overlaps one is near, and all else is far.
#[derive(Default)]
pub struct Surroundings(Vec<Area>);

impl Surroundings {
    pub fn areas(&self) -> &[Area] {
        &self.0
    }

    #[inline]
    pub fn overlap(&self, figure: &Area) -> bool {
        self.0.iter().any(|area| area.overlaps(figure))
    }

    /// Makes sure that they cover `sights`, and tells whether they had to change.
    pub fn follow(&mut self, sights: impl ExactSizeIterator<Item = Area> + Clone) -> bool {
        let suits = |(area, sight): (&Area, Area)| {
            area.covers(&sight) && area.reach.cmple(sight.with_margin().reach * SLACK).all()
        };
        let stale = self.0.len() != sights.len() || !self.0.iter().zip(sights.clone()).all(suits);
        if stale {
            self.0.clear();
            self.0.extend(sights.map(|sight| sight.with_margin()));
        }
        stale
    }
}
