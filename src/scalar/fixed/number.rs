//! The representation of a [`Fixed`], and its arithmetic.

use core::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

use super::rounding::{divide, scale, shift_down};

pub(super) const FRACTION_BITS: u32 = 32;

/// A fixed-point [`Scalar`](crate::Scalar) with 32 bits either side of the point, which computes
/// with integers alone. Needs the feature `fixed`.
///
/// ```
/// use carom::{Body, Fixed, Vec2, resolve_collision};
///
/// const RADIUS: Fixed = Fixed::from_f64(0.5);
/// let speed = Fixed::from_ratio(3, 2);
/// let mut cue = Body::new(Vec2::ZERO, RADIUS).with_velocity(speed * Vec2::X);
/// let mut red = Body::new(Vec2::X, RADIUS);
/// resolve_collision(&mut cue, &mut red);
/// assert_eq!(red.velocity.x.to_string(), "1.5");
/// ```
///
/// # Rounding and overflow
/// Values are multiples of 2⁻³² (2.3e-10) within ±2³¹ (2.1e9). Sums are exact. Products, quotients
/// and lengths go to the nearest value, ties to even, so a mirrored scene stays mirrored.
///
/// Nothing panics or wraps, in debug or release. An overflow or a division by zero *saturates*: it
/// gives the highest or lowest value, which is not [finite](Self::is_finite) and prints as `inf` or
/// `-inf`. All arithmetic on a saturated value is saturated too, so an overflow can't be mistaken
/// for a result, and carom treats it as it does a float's infinity.
///
/// # Choosing units
/// The formulas square lengths and speeds, so these have a smaller [range](crate::Scalar#ranges). Both
/// pixels and metres fit.
///
/// A square below 2⁻³² is lost: a time of impact has about four good digits at a relative speed of
/// 0.001, and none at 0.00001. Impulses, momenta and energies scale with mass and can saturate
/// while the motion is still right. A ball of radius 20 and the default mass has too much kinetic
/// energy at a speed of 2,000: give it a smaller mass, or add up in `f64`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed(
    /// Never `i64::MIN`, so every value has a negative.
    pub(super) i64,
);

impl Fixed {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(1 << FRACTION_BITS);
    pub(super) const SATURATED: Self = Self(i64::MAX);

    /// `bits` × 2⁻³². `i64::MAX` and its negative are saturated; `i64::MIN` becomes the latter.
    #[must_use]
    #[inline]
    pub const fn from_bits(bits: i64) -> Self {
        Self(if bits == i64::MIN { -i64::MAX } else { bits })
    }

    /// The value × 2³². This is also what serde stores.
    #[must_use]
    #[inline]
    pub const fn to_bits(self) -> i64 {
        self.0
    }

    /// A whole number. Only `i32::MIN` saturates.
    #[must_use]
    #[inline]
    pub const fn from_int(value: i32) -> Self {
        Self::from_bits((value as i64) << FRACTION_BITS)
    }

    /// The value nearest to `numerator / denominator`; saturated if the denominator is zero.
    #[must_use]
    #[inline]
    pub const fn from_ratio(numerator: i32, denominator: i32) -> Self {
        Self::quotient(numerator as i64, denominator as i64)
    }

    /// The value nearest to `value`; saturated if that is out of range or NaN.
    // Always inlined, so that a constant folds away; and by bits, so that nothing needs soft floats.
    #[must_use]
    #[inline(always)]
    pub const fn from_f64(value: f64) -> Self {
        const STORED_BITS: u32 = f64::MANTISSA_DIGITS - 1;
        const BIAS: u32 = f64::MAX_EXP as u32 - 1;
        let bits = value.abs().to_bits();
        if bits > f64::INFINITY.to_bits() {
            // The sign of a NaN differs between targets.
            return Self::SATURATED;
        }
        let mantissa = (1 << STORED_BITS) | (bits & ((1 << STORED_BITS) - 1));
        let exponent = (bits >> STORED_BITS) as i32 - (BIAS + STORED_BITS - FRACTION_BITS) as i32;
        Self::signed(value.is_sign_negative(), scale(mantissa, exponent))
    }

    /// False if it is saturated.
    #[must_use]
    #[inline]
    pub const fn is_finite(self) -> bool {
        self.0.unsigned_abs() < i64::MAX as u64
    }

    #[inline(always)]
    pub(super) const fn signed(negative: bool, magnitude: u128) -> Self {
        let bits = if magnitude < i64::MAX as u128 { magnitude as i64 } else { i64::MAX };
        Self(if negative { -bits } else { bits })
    }

    #[inline(always)]
    pub(super) const fn magnitude(self) -> u128 {
        self.0.unsigned_abs() as u128
    }

    /// The ratio of two integers.
    #[inline]
    const fn quotient(numerator: i64, denominator: i64) -> Self {
        let scaled = (numerator.unsigned_abs() as u128) << FRACTION_BITS;
        Self::signed((numerator ^ denominator) < 0, divide(scaled, denominator.unsigned_abs()))
    }

    /// What a product or quotient gives if either side is saturated.
    #[inline(always)]
    pub(super) fn spoilt(self, other: Self) -> Option<Self> {
        (!(self.is_finite() & other.is_finite()))
            .then(|| Self::signed((self.0 ^ other.0) < 0, u128::MAX))
    }
}

impl Neg for Fixed {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

macro_rules! operator {
    ($op:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident| $result:expr) => {
        impl $op for Fixed {
            type Output = Self;

            // On a 32-bit core each is dozens of instructions, and a step has thousands of them.
            #[cfg_attr(target_os = "none", inline(never))]
            #[cfg_attr(not(target_os = "none"), inline)]
            fn $method(self, $b: Self) -> Self {
                let $a = self;
                $result
            }
        }

        impl $assign for Fixed {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(Add add, AddAssign add_assign, |a, b| match (a.is_finite(), b.is_finite()) {
    (true, true) => Self::from_bits(a.0.saturating_add(b.0)),
    (true, false) => b,
    (false, _) => a,
});
operator!(Sub sub, SubAssign sub_assign, |a, b| a.add(-b));
operator!(Mul mul, MulAssign mul_assign, |a, b| a.spoilt(b).unwrap_or_else(|| {
    Self::signed((a.0 < 0) != (b.0 < 0), shift_down(a.magnitude() * b.magnitude(), FRACTION_BITS))
}));
operator!(Div div, DivAssign div_assign, |a, b| {
    a.spoilt(b).unwrap_or_else(|| Self::quotient(a.0, b.0))
});
operator!(Rem rem, RemAssign rem_assign, |a, b| match a.0.checked_rem(b.0) {
    Some(bits) if a.is_finite() & b.is_finite() => Self(bits),
    _ => Self::signed(a.0 < 0, u128::MAX),
});
