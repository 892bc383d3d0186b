//! The named easing curves. Each family is defined by how it eases in; the other two ways mirror that.

use std::f64::consts::{FRAC_PI_2, TAU};

/// A curve from (0, 0) to (1, 1).
///
/// Number 0 is the straight line. Then come "in", "out" and "in-out" for each of sine, quad, cubic,
/// quart, quint, expo, circ, back, elastic and bounce.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Ease(u8);

impl Ease {
    /// The number of curves.
    pub const COUNT: u32 = 31;

    /// The curve with this number, or else the straight line.
    pub fn numbered(number: u32) -> Self {
        Self(if number < Self::COUNT { number as u8 } else { 0 })
    }

    /// How far the value has come when the share `t` of the time, from 0 to 1, has passed.
    #[inline]
    pub fn at(self, t: f64) -> f64 {
        let Some(number) = self.0.checked_sub(1) else { return t };
        let (family, way) = (number / 3, number % 3);
        let (x, origin, scale) = match way {
            0 => (t, 0.0, 1.0),
            1 => (1.0 - t, 1.0, -1.0),
            _ if t < 0.5 => (2.0 * t, 0.0, 0.5),
            _ => (2.0 - 2.0 * t, 1.0, -0.5),
        };
        origin + scale * ease_in(family, x, way == 2)
    }
}

#[inline]
fn ease_in(family: u8, x: f64, is_half: bool) -> f64 {
    match family {
        1 => x * x,
        2 => x * x * x,
        3 => (x * x) * (x * x),
        4 => (x * x) * (x * x) * x,
        _ if x <= 0.0 => 0.0,
        _ if x >= 1.0 => 1.0,
        0 => 1.0 - (x * FRAC_PI_2).cos(),
        5 => (10.0 * (x - 1.0)).exp2(),
        6 => 1.0 - (1.0 - x * x).sqrt(),
        7 => {
            // Both overshoot by a tenth of the whole way.
            let pull = if is_half { 1.70158 * 1.525 } else { 1.70158 };
            x * x * ((pull + 1.0) * x - pull)
        }
        8 => {
            let period = if is_half { 0.45 } else { 0.3 };
            (10.0 * (x - 1.0)).exp2() * ((x - 1.0) * TAU / period).cos()
        }
        _ => bounce_height(1.0 - x),
    }
}

/// The height of a ball that is dropped from 1, and keeps half of its speed in each of three bounces.
fn bounce_height(t: f64) -> f64 {
    // In units of the time of the first fall.
    let time = t * 2.75;
    let (top_time, top) = match time {
        ..1.0 => (0.0, 1.0),
        ..2.0 => (1.5, 1.0 / 4.0),
        ..2.5 => (2.25, 1.0 / 16.0),
        _ => (2.625, 1.0 / 64.0),
    };
    top - (time - top_time).powi(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_curve_goes_from_zero_to_one_without_a_jump() {
        for ease in (0..Ease::COUNT).map(Ease::numbered) {
            assert_eq!([ease.at(0.0), ease.at(1.0)], [0.0, 1.0], "{ease:?}");
            let values: Vec<f64> = (0..=10_000).map(|step| ease.at(f64::from(step) / 10_000.0)).collect();
            assert!(values.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.015), "{ease:?}");
        }
    }
}
