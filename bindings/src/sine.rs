//! The sine and cosine behind `math.sin` and `math.cos`, in the interpreter and in compiled code alike.
//!
//! The C library's functions branch on the angle, which a loop over a crowd's headings makes unpredictable.
//! These do not. They are within one unit in the last place, and give the same bits on every system.

use std::cell::Cell;
use std::f64::consts::FRAC_2_PI;
use std::ops::Range;

/// Other sizes go to the C library: above, the reduction would lose bits; below, a zero would lose its sign.
const SIZES: Range<f64> = 1e-9..1e5;

/// A quarter turn, in three parts. The first two have 33 bits, so their multiples up to 2^20 are exact.
const QUARTER_TURN: [f64; 3] = [1.5707963267341256, 6.077100506303966e-11, 2.0222662487959506e-21];

/// The coefficients of a Taylor series from the power `first` on, which are negative in turn.
const fn series(first: u32) -> [f64; 8] {
    let (mut terms, mut factorial, mut power) = ([0.0; 8], 1.0, 1);
    while power < first + 16 {
        factorial *= power as f64;
        if power >= first && (power - first).is_multiple_of(2) {
            terms[(power - first) as usize / 2] = if power / 2 % 2 == 1 { -1.0 } else { 1.0 } / factorial;
        }
        power += 1;
    }
    terms
}

/// A polynomial in `z`, summed in pairs so that few steps wait for each other.
#[inline(always)]
fn polynomial([a, b, c, d, e, f, g, h]: [f64; 8], z: f64) -> f64 {
    let square = z * z;
    ((a + b * z) + square * (c + d * z)) + (square * square) * ((e + f * z) + square * (g + h * z))
}

/// The sine and cosine of an angle whose size is in [`SIZES`].
#[inline(always)]
fn both(angle: f64) -> (f64, f64) {
    // Adding this rounds to a whole number, and leaves that number in the low bits.
    const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
    let shifted = angle * FRAC_2_PI + ROUNDER;
    let (count, quadrant) = (shifted - ROUNDER, shifted.to_bits());
    // What is left of the angle is `x + rest`, within an eighth of a turn.
    let (coarse, fine) = (angle - count * QUARTER_TURN[0], count * QUARTER_TURN[1]);
    let x = coarse - fine;
    let (rest, z) = (((coarse - x) - fine) - count * QUARTER_TURN[2], x * x);

    let near_cos = 1.0 - 0.5 * z;
    let sin = x + (x * z * polynomial(const { series(3) }, z) + rest * near_cos);
    let cos = near_cos + (z * z * polynomial(const { series(4) }, z) + (((1.0 - near_cos) - 0.5 * z) - x * rest));
    let (sin, cos) = (sin.to_bits(), cos.to_bits());
    let swap = (sin ^ cos) & (quadrant & 1).wrapping_neg();
    let signed = |bits: u64, quadrant: u64| f64::from_bits(bits ^ swap ^ (quadrant & 2) << 62);
    (signed(sin, quadrant), signed(cos, quadrant.wrapping_add(1)))
}

/// As [`both`], but a script that asks for one mostly asks for the other next, which then costs nothing.
#[inline(always)]
fn remembered(angle: f64) -> (f64, f64) {
    thread_local!(static LAST: Cell<(f64, (f64, f64))> = const { Cell::new((0.0, (0.0, 1.0))) });
    let (last, result) = LAST.get();
    if last == angle {
        return result;
    }
    let result = both(angle);
    LAST.set((angle, result));
    result
}

// SAFETY: nothing else has this name, by which build.rs has LuaJIT call it.
#[unsafe(no_mangle)]
extern "C" fn neap_sin(angle: f64) -> f64 {
    if SIZES.contains(&angle.abs()) { remembered(angle).0 } else { angle.sin() }
}

// SAFETY: as for `neap_sin`.
#[unsafe(no_mangle)]
extern "C" fn neap_cos(angle: f64) -> f64 {
    if SIZES.contains(&angle.abs()) { remembered(angle).1 } else { angle.cos() }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::{FRAC_PI_2, PI};

    use super::*;

    #[test]
    fn they_are_at_most_one_step_from_the_c_library() {
        let mut random = fastrand::Rng::with_seed(1);
        let spread = (0..400_000).map(|index| (random.f64() - 0.5) * 10f64.powi(index % 17 - 10));
        let right_angles = (-20_000..20_000).map(|count| f64::from(count) * FRAC_PI_2);
        for angle in spread.chain(right_angles) {
            assert!(neap_sin(angle).to_bits().abs_diff(angle.sin().to_bits()) <= 1, "sin {angle}");
            assert!(neap_cos(angle).to_bits().abs_diff(angle.cos().to_bits()) <= 1, "cos {angle}");
        }
    }

    #[test]
    fn the_values_that_people_know_are_exact() {
        assert_eq!([neap_sin(FRAC_PI_2), neap_cos(0.0), neap_cos(PI)], [1.0, 1.0, -1.0]);
        assert_eq!([neap_sin(PI), neap_sin(PI / 6.0)], [1.2246467991473532e-16, 0.49999999999999994]);
        assert_eq!(neap_sin(-0.0).to_bits(), (-0.0f64).to_bits());
        assert!(neap_sin(f64::INFINITY).is_nan() && neap_cos(f64::NAN).is_nan());
    }
}
