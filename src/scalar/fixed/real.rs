//! [`Fixed`] as a scalar. Roots are taken of 128-bit squares, which neither overflow nor round.

use super::number::{FRACTION_BITS, Fixed};
use super::rounding::divide;
use super::series;
use crate::scalar::simd::{Lanes, Vectorised, WIDTH};
use crate::scalar::{Real, Scalar};

impl Fixed {
    /// The value without its sign.
    #[must_use]
    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// The value nearest to the square root; saturated if this one is negative or saturated.
    #[must_use]
    pub fn sqrt(self) -> Self {
        if self.0 < 0 || !self.is_finite() {
            return Self::SATURATED;
        }
        nearest_root(self.magnitude() << FRACTION_BITS)
    }
}

impl Scalar for Fixed {
    const EPSILON: Self = Self(1);

    #[inline(always)]
    fn of(value: f64) -> Self {
        Self::from_f64(value)
    }

    #[inline]
    fn as_f64(self) -> f64 {
        match self.0 {
            bits if self.is_finite() => bits as f64 / Self::ONE.0 as f64,
            ..0 => f64::NEG_INFINITY,
            0.. => f64::INFINITY,
        }
    }
}

impl Vectorised for Fixed {
    type PackedLanes<L: Lanes> = [Self; WIDTH];

    #[inline(always)]
    fn underflow() -> Self {
        Self::of(1.0 / 32768.0)
    }

    #[inline(always)]
    fn interval(self) -> u32 {
        if self < Self::ZERO { !(-self).to_count() } else { self.to_count() }
    }
}

impl Real for Fixed {
    const SIXTIETH: Self = Self::from_ratio(1, 60);
    // At either end, a mass or its inverse is down to 12 bits.
    const MASS_RANGE: (Self, Self) = (Self::from_f64(1e-6), Self::from_f64(1e6));
    // A smaller radius has under 12 bits in its square. A time of impact adds up products of as
    // much as 14 times the square of the upper limit.
    const WORLD_RANGE: (Self, Self) = (Self::from_f64(1e-3), Self::from_f64(1e4));

    #[inline]
    fn is_finite(self) -> bool {
        Fixed::is_finite(self)
    }

    #[inline]
    fn abs(self) -> Self {
        Fixed::abs(self)
    }

    fn sqrt(self) -> Self {
        Fixed::sqrt(self)
    }

    fn hypot(x: Self, y: Self) -> Self {
        nearest_root(x.magnitude().pow(2) + y.magnitude().pow(2))
    }

    fn unit(x: Self, y: Self) -> Option<(Self, Self, Self)> {
        // Scaled up to 63 bits, the shortest vector has as precise a direction as the longest.
        let shift = (x.0.unsigned_abs() | y.0.unsigned_abs()).leading_zeros() - 1;
        if !(1..63).contains(&shift) {
            return None;
        }
        let (x, y) = (Self(x.0 << shift), Self(y.0 << shift));
        let root = floor_root(x.magnitude().pow(2) + y.magnitude().pow(2));
        let share =
            |part: Self| Self::signed(part.0 < 0, divide(part.magnitude() << FRACTION_BITS, root));
        let length = ((root >> (shift - 1)) + 1) >> 1;
        Some((share(x), share(y), Self(length as i64)))
    }

    fn discriminant_root(a: Self, b: Self, c: Self) -> Option<Self> {
        if !(a.is_finite() & b.is_finite()) {
            return Some(Self::SATURATED);
        }
        let discriminant = i128::from(a.0) * i128::from(b.0) - i128::from(c.0).pow(2);
        u128::try_from(discriminant).ok().map(nearest_root)
    }

    // A result is off by up to one step, and by more in proportion if a unit vector went into it.
    #[inline]
    fn rounding(self) -> Self {
        if self.is_finite() { Self((self.0 >> FRACTION_BITS) + 1) } else { self }
    }

    #[inline]
    fn spacing(self) -> Self {
        if self.is_finite() { Self::EPSILON } else { self }
    }

    fn sin_cos(self) -> (Self, Self) {
        if self.is_finite() { series::sin_cos(self) } else { (self, Real::abs(self)) }
    }

    fn atan2(y: Self, x: Self) -> Self {
        y.spoilt(Real::abs(x)).unwrap_or_else(|| series::atan2(y, x))
    }

    fn exp(self) -> Self {
        series::exp(self)
    }

    #[inline]
    fn from_count(count: u32) -> Self {
        Self::signed(false, u128::from(count) << FRACTION_BITS)
    }

    #[inline]
    fn to_count(self) -> u32 {
        if self == Self::SATURATED { u32::MAX } else { (self.0.max(0) >> FRACTION_BITS) as u32 }
    }
}

// Never inlined: a microcontroller has room for one copy.
#[inline(never)]
fn floor_root(square: u128) -> u64 {
    square.isqrt() as u64
}

/// The value whose bits are nearest to the root of `square`.
fn nearest_root(square: u128) -> Fixed {
    let root = u128::from(floor_root(square));
    Fixed::signed(false, root + u128::from(square - root * root > root))
}

// What no public function passes on as it is. The rest is tested from outside the crate.
#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn any_size() -> impl Strategy<Value = i64> {
        (0..i64::MAX, 0..63).prop_map(|(bits, shift)| bits >> shift)
    }

    fn is_nearest_root(root: Fixed, square: i128) -> bool {
        let root = i128::from(root.0);
        square <= root * root + root && (root == 0 || square > root * root - root)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_root_is_the_nearest_value(bits in any_size()) {
            prop_assert!(is_nearest_root(Fixed(bits).sqrt(), i128::from(bits) << 32));
        }

        #[test]
        fn a_discriminant_is_exact(a in any_size(), b in any_size(), c in any_size()) {
            let exact = i128::from(a) * i128::from(b) - i128::from(c) * i128::from(c);
            match Fixed::discriminant_root(Fixed(a), Fixed(b), Fixed(-c)) {
                Some(root) => prop_assert!(exact >= 0 && is_nearest_root(root, exact)),
                None => prop_assert!(exact < 0),
            }
        }

        #[test]
        fn the_length_beside_a_direction_is_the_length(x in any_size(), y in any_size()) {
            let (x, y) = (Fixed(x / 2 + 1), Fixed(-y / 2));
            prop_assert_eq!(Fixed::unit(x, y).unwrap().2, Fixed::hypot(x, y));
        }

        #[test]
        fn an_exponential_is_within_a_step(power in -30.0..21.48) {
            let power = Fixed::of(power);
            let exact = libm::exp(power.as_f64());
            let error = (power.exp().as_f64() - exact).abs();
            prop_assert!(error <= Fixed::EPSILON.as_f64() + exact * 1e-15);
        }
    }

    #[test]
    fn results_out_of_range_saturate() {
        let huge = Fixed::SATURATED;
        let results = [Fixed::of(21.5).exp(), huge.exp(), huge.sqrt(), Fixed(-1).sqrt()];
        assert_eq!(results, [huge; 4]);
        assert_eq!((Fixed::from_count(1 << 31), huge.rounding()), (huge, huge));
        assert_eq!(Fixed::discriminant_root(huge, Fixed(1), Fixed::ONE), Some(huge));
        assert_eq!(((-huge).exp(), Fixed::ZERO.exp()), (Fixed::ZERO, Fixed::ONE));
    }

    #[test]
    fn counts_round_towards_zero_and_clamp() {
        let counts = [-3.5, 0.9, 7.9, 1e30].map(|value| Fixed::of(value).to_count());
        assert_eq!(counts, [0, 0, 7, u32::MAX]);
    }

    #[test]
    fn rounding_never_falls_below_one_step() {
        assert_eq!([0.0, 1000.0].map(|size| Fixed::of(size).rounding().0), [1, 1001]);
    }
}
