//! Circles and boxes in the world, and whether two of them overlap.

use glam::{DMat2, DVec2};
use neap_core::scene::Placement;

/// What an area covers, about its centre.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    /// By its radius.
    Circle(f64),
    /// By its width and height.
    Box(DVec2),
}

/// A shape where it stands in the world.
#[derive(Debug, Clone, Copy)]
pub struct Figure {
    pub(super) centre: DVec2,
    /// The radius of the circle that it is, or that holds it.
    pub(super) reach: f64,
    /// For a box, the ways from its centre to the middles of two sides. A parent's scale may have skewed them.
    pub(super) halves: Option<DMat2>,
}

impl Figure {
    /// A shape that is neither turned nor scaled.
    pub fn upright(shape: Shape, centre: DVec2) -> Self {
        Self::placed(shape, centre, &Placement::IDENTITY)
    }

    /// A circle stays one, and grows by the larger scale.
    #[inline]
    pub(super) fn placed(shape: Shape, offset: DVec2, placement: &Placement) -> Self {
        let axes = placement.axes.as_dmat2();
        let centre = placement.origin + axes * offset;
        let longer = |a: DVec2, b: DVec2| a.length_squared().max(b.length_squared()).sqrt();
        match shape {
            Shape::Circle(radius) => Self { centre, reach: radius * longer(axes.x_axis, axes.y_axis), halves: None },
            Shape::Box(size) => {
                let (across, down) = (axes.x_axis * size.x / 2.0, axes.y_axis * size.y / 2.0);
                let halves = Some(DMat2::from_cols(across, down));
                Self { centre, reach: longer(across + down, across - down), halves }
            }
        }
    }

    /// Figures that only share an edge do not overlap.
    #[inline(always)]
    pub(super) fn overlaps(&self, other: &Figure) -> bool {
        let gap = other.centre - self.centre;
        match (&self.halves, &other.halves) {
            (None, None) => gap.length_squared() < (self.reach + other.reach).powi(2),
            (Some(halves), None) => box_meets_circle(halves, gap, other.reach),
            (None, Some(halves)) => box_meets_circle(halves, gap, self.reach),
            (Some(first), Some(second)) => boxes_meet(first, second, gap),
        }
    }
}

/// They overlap unless the direction across some side separates them.
fn boxes_meet(first: &DMat2, second: &DMat2, gap: DVec2) -> bool {
    let sides = [first.x_axis, first.y_axis, second.x_axis, second.y_axis];
    sides
        .iter()
        .filter(|side| **side != DVec2::ZERO)
        .all(|side| side.perp_dot(gap).abs() < sides.iter().map(|half| side.perp_dot(*half).abs()).sum::<f64>())
}

/// The box is about the origin, and symmetric, so the sign of `centre` does not matter.
fn box_meets_circle(halves: &DMat2, centre: DVec2, radius: f64) -> bool {
    let (across, down) = (halves.x_axis, halves.y_axis);
    let quarter_area = across.perp_dot(down).abs();
    let is_inside = across.perp_dot(centre).abs() < quarter_area && down.perp_dot(centre).abs() < quarter_area;
    is_inside
        || [(across, down), (-across, down), (down, across), (-down, across)].into_iter().any(|(middle, half)| {
            let from_middle = centre - middle;
            let along = (from_middle.dot(half) / half.length_squared().max(f64::MIN_POSITIVE)).clamp(-1.0, 1.0);
            (from_middle - half * along).length_squared() < radius * radius
        })
}
