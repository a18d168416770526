//! Shifts and quotients of integers, rounded to the nearest.

/// `value` / 2^`bits`, to the nearest. Ties go to even: equal masses halve every impulse, and
/// rounding all those halves up would heat a gas.
#[inline(always)]
pub(super) const fn shift_down(value: u128, bits: u32) -> u128 {
    (value + ((1 << (bits - 1)) - 1) + ((value >> bits) & 1)) >> bits
}

/// `value` × 2^`exponent`, to the nearest, or at least 2⁶⁴ if it is that large.
#[inline(always)]
pub(super) const fn scale(value: u64, exponent: i32) -> u128 {
    match exponent {
        ..-64 => 0,
        -64..0 => shift_down(value as u128, exponent.unsigned_abs()),
        0..64 => (value as u128) << exponent,
        64.. => (value as u128) << 64,
    }
}

/// The nearest quotient, ties to even; the largest there is for a divisor of zero.
#[inline]
pub(super) const fn divide(dividend: u128, divisor: u64) -> u128 {
    let divisor = divisor as u128;
    let Some(quotient) = dividend.checked_div(divisor) else { return u128::MAX };
    let remainder = dividend - quotient * divisor;
    quotient + (2 * remainder + (quotient & 1) > divisor) as u128
}
