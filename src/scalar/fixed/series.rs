//! Sine, cosine, arctangent and exponential, each within one step: the argument is brought near
//! zero, and a Taylor series summed with 60 bits after the point.

use super::number::{FRACTION_BITS, Fixed};
use super::rounding::{divide, scale, shift_down};

const WIDE_BITS: u32 = 60;
const ONE: i64 = 1 << WIDE_BITS;
const PI: i64 = 0x3243_f6a8_885a_308d;
const LN_2: i64 = 0x0b17_217f_7d1c_f79b;
const LOG2_E: i64 = 0x1715_4765_2b82_fe17;
/// 2/π with 64 bits after the point, which the largest angles need.
const QUARTER_TURNS_PER_RADIAN: u128 = 0xa2f9_836e_4e44_152a;

/// With fewer, the largest exponentials lose digits; more only cost time.
const TERMS: usize = 14;

/// 1/n! and 1/(2n + 1).
static COEFFICIENTS: ([i64; TERMS], [i64; TERMS]) = {
    let (mut factorials, mut odds) = ([ONE; TERMS], [ONE; TERMS]);
    let mut n = 1;
    while n < TERMS {
        factorials[n] = factorials[n - 1] / n as i64;
        odds[n] = ONE / (2 * n as i64 + 1);
        n += 1;
    }
    (factorials, odds)
};

pub fn sin_cos(angle: Fixed) -> (Fixed, Fixed) {
    let quarter_turns = (angle.magnitude() * QUARTER_TURNS_PER_RADIAN) >> FRACTION_BITS;
    let (quadrant, rest) = whole_and_rest(quarter_turns as i128);
    let x = times(rest, PI / 2);
    let sin = times(x, polynomial(&COEFFICIENTS.0[1..], 2, -times(x, x)));
    let cos = polynomial(&COEFFICIENTS.0, 2, -times(x, x));
    let (sin, cos) = match quadrant & 3 {
        0 => (sin, cos),
        1 => (cos, -sin),
        2 => (-sin, -cos),
        _ => (-cos, sin),
    };
    (narrow(if angle.0 < 0 { -sin } else { sin }), narrow(cos))
}

pub fn atan2(y: Fixed, x: Fixed) -> Fixed {
    let (rise, run) = (y.0.unsigned_abs(), x.0.unsigned_abs());
    let (short, long) = (rise.min(run), rise.max(run));
    let atan = |rise: u64, run: u64| {
        let slope = divide(u128::from(rise) << WIDE_BITS, run.max(1)) as i64;
        times(slope, polynomial(&COEFFICIENTS.1, 1, -times(slope, slope)))
    };
    // The series is slow near the diagonal, so past a slope of 7/16 it measures from there.
    let near_axis = 16 * u128::from(short) <= 7 * u128::from(long);
    let octant =
        if near_axis { atan(short, long) } else { PI / 4 - atan(long - short, long + short) };
    let quadrant = if rise > run { PI / 2 - octant } else { octant };
    let half = if x.0 < 0 { PI - quadrant } else { quadrant };
    narrow(if y.0 < 0 { -half } else { half })
}

pub fn exp(power: Fixed) -> Fixed {
    let doublings = (i128::from(power.0) * i128::from(LOG2_E)) >> (FRACTION_BITS + WIDE_BITS - 64);
    let (whole, rest) = whole_and_rest(doublings);
    let mantissa = polynomial(&COEFFICIENTS.0, 1, times(rest, LN_2));
    let exponent = whole.clamp(-128, 128) as i32 - (WIDE_BITS - FRACTION_BITS) as i32;
    Fixed::signed(false, scale(mantissa.unsigned_abs(), exponent))
}

/// Splits a number with 64 bits after the point into the nearest integer and a rest within ±½.
fn whole_and_rest(number: i128) -> (i64, i64) {
    (((number + (1 << 63)) >> 64) as i64, number as i64 >> (64 - WIDE_BITS))
}

/// The polynomial in `x` made of every `stride`th coefficient.
fn polynomial(coefficients: &[i64], stride: usize, x: i64) -> i64 {
    coefficients.iter().step_by(stride).rfold(0, |sum, coefficient| times(sum, x) + coefficient)
}

fn times(a: i64, b: i64) -> i64 {
    ((i128::from(a) * i128::from(b)) >> WIDE_BITS) as i64
}

fn narrow(wide: i64) -> Fixed {
    Fixed::signed(wide < 0, shift_down(wide.unsigned_abs().into(), WIDE_BITS - FRACTION_BITS))
}
