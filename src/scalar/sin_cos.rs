//! The sine and cosine of an `f32`, computed in `f32`.
//!
//! libm computes them in `f64`, which on a microcontroller brings in 7 KB of software arithmetic.

use core::f32::consts::FRAC_2_PI;

/// π/2 as a sum. The first two have so few bits that their products with a count of quarter turns are exact.
const QUARTER_TURN: [f32; 3] = [201.0 / 128.0, 2029.0 / 4_194_304.0, 7.549_79e-8];
/// An angle beyond this is rounded by half a radian or more, so it names no direction.
const LARGEST: f32 = (1 << 22) as f32;
/// Adding this rounds a smaller number to a whole one, which is then in the sum's lowest bits.
const ROUNDER: f32 = (3 << 22) as f32;

/// Within 1e-7 up to 10,000 radians, and beyond that within the rounding of the angle itself.
pub(super) fn sin_cos(angle: f32) -> (f32, f32) {
    if !angle.is_finite() {
        return (f32::NAN, f32::NAN);
    }
    let angle = angle.clamp(-LARGEST, LARGEST);
    let rounded = angle * FRAC_2_PI + ROUNDER;
    let quarters = rounded - ROUNDER;
    let x = QUARTER_TURN.iter().fold(angle, |rest, part| rest - quarters * part).clamp(-1.0, 1.0);

    // Taylor's series, from the last term that an `f32` can tell.
    let square = x * x;
    let series = |terms: &[f32]| terms.iter().fold(0.0, |sum, term| (sum + term) * square);
    let sin = x + x * series(&[1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0]);
    let cos = 1.0 + series(&[-1.0 / 3_628_800.0, 1.0 / 40_320.0, -1.0 / 720.0, 1.0 / 24.0, -0.5]);
    match rounded.to_bits() % 4 {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    }
}

#[cfg(test)]
mod tests {
    use super::sin_cos;

    fn error(angle: f32) -> f64 {
        let ((sin, cos), exact) = (sin_cos(angle), libm::sincos(angle.into()));
        (f64::from(sin) - exact.0).abs().max((f64::from(cos) - exact.1).abs())
    }

    #[test]
    fn it_is_as_exact_as_it_says() {
        for n in -500_000..500_000 {
            let share = n as f32 / 500_000.0;
            assert!(error(share * 7.0) < 1e-7 && error(share * 1e4) < 1e-7, "at {share}");
            assert!(error(share * 4e6) <= 1e-7 + f64::from(share.abs() * 4e6 * f32::EPSILON));
        }
    }

    #[test]
    fn it_is_symmetric_and_gives_a_unit_vector_for_any_finite_angle() {
        for angle in (0..f32::INFINITY.to_bits()).step_by(9973).map(f32::from_bits) {
            let (sin, cos) = sin_cos(angle);
            assert_eq!(sin_cos(-angle), (-sin, cos));
            assert!((sin * sin + cos * cos - 1.0).abs() < 3e-7, "at {angle}");
        }
        assert!(sin_cos(0.0) == (0.0, 1.0) && sin_cos(f32::INFINITY).0.is_nan());
    }
}
