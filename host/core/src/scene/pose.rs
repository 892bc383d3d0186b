//! A node's own transform, and transforms as the renderer takes them.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

use bytemuck::{Pod, Zeroable};
use glam::{DAffine2, DVec2, Mat2, Vec2};

/// Where a node is in its parent's space, and how opaque. Scripts write these numbers directly.
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct Pose {
    /// Rightward.
    pub x: f64,
    /// Downward.
    pub y: f64,
    /// Radians, clockwise on screen.
    pub rotation: f64,
    /// Along its own x axis.
    pub scale_x: f64,
    /// Along its own y axis.
    pub scale_y: f64,
    /// Multiplies the alpha of all that the subtree draws. Counts as clamped to 0..1.
    pub alpha: f64,
}

impl Pose {
    /// At the parent's origin, unturned, unscaled and opaque.
    pub const IDENTITY: Pose = Pose { x: 0.0, y: 0.0, rotation: 0.0, scale_x: 1.0, scale_y: 1.0, alpha: 1.0 };

    /// From this pose's space to its parent's, in full precision.
    pub fn to_affine(&self) -> DAffine2 {
        let (scale, position) = (DVec2::new(self.scale_x, self.scale_y), DVec2::new(self.x, self.y));
        DAffine2::from_scale_angle_translation(scale, self.rotation, position)
    }
}

/// A transform with an alpha. The origin is in doubles, so that sprites far out do not jitter.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Placement {
    /// Where the origin lands.
    pub origin: DVec2,
    /// Where the unit x and y vectors land.
    pub axes: Mat2,
    /// From 0 to 1.
    pub alpha: f32,
}

impl Placement {
    /// Changes nothing.
    pub const IDENTITY: Placement = Placement { origin: DVec2::ZERO, axes: Mat2::IDENTITY, alpha: 1.0 };

    /// The placement of `pose` in its parent's space.
    #[inline]
    pub fn of(pose: &Pose) -> Placement {
        Placement::turned(pose, direction(pose.rotation))
    }

    /// `turn` is the [`direction`] of the pose's rotation.
    #[inline]
    pub(super) fn turned(pose: &Pose, turn: Vec2) -> Placement {
        Placement {
            origin: DVec2::new(pose.x, pose.y),
            axes: Mat2::from_cols(turn * pose.scale_x as f32, turn.perp() * pose.scale_y as f32),
            alpha: (pose.alpha as f32).clamp(0.0, 1.0),
        }
    }

    /// The placement of a child that has `pose` in this one's space.
    #[inline]
    pub fn then(&self, pose: &Pose) -> Placement {
        self.holding(&Placement::of(pose))
    }

    #[inline]
    pub(super) fn holding(&self, local: &Placement) -> Placement {
        Placement {
            origin: self.origin + self.axes.as_dmat2() * local.origin,
            axes: self.axes * local.axes,
            alpha: self.alpha * local.alpha,
        }
    }
}

/// The cosine and sine of `angle`, to the precision of `f32` and exact at right angles. The
/// standard library's would be most of the cost of preparing a moving sprite.
#[inline]
pub(crate) fn direction(angle: f64) -> Vec2 {
    // Adding this rounds to a whole number, and leaves that number in the low bits.
    const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
    let shifted = angle * FRAC_2_PI + ROUNDER;
    let quarter_turns = shifted.to_bits() as u32;
    let x = (angle - (shifted - ROUNDER) * FRAC_PI_2) as f32;
    let square = x * x;
    // Taylor series, for x within an eighth of a turn.
    let sin = x + x * square * (-1.0 / 6.0 + square * (1.0 / 120.0 + square * (-1.0 / 5040.0)));
    let cos = 1.0 + square * (-0.5 + square * (1.0 / 24.0 + square * (-1.0 / 720.0 + square * (1.0 / 40320.0))));
    // Swapped and negated by bit operations: the quadrant is too random for a branch to predict.
    let (cos, sin) = (cos.to_bits(), sin.to_bits());
    let swap = (cos ^ sin) & (quarter_turns & 1).wrapping_neg();
    let sign = |turns: u32| (turns & 2) << 30;
    Vec2::new(
        f32::from_bits(cos ^ swap ^ sign(quarter_turns.wrapping_add(1))),
        f32::from_bits(sin ^ swap ^ sign(quarter_turns)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn direction_agrees_with_the_standard_library() {
        for step in -100_000..100_000 {
            let angle = f64::from(step) * 0.0137;
            assert!(direction(angle).as_dvec2().abs_diff_eq(DVec2::from_angle(angle), 5e-7), "{angle}");
        }
        assert_eq!(direction(FRAC_PI_2), Vec2::Y);
    }
}
