//! Arithmetic that is written once for one number and for a row of them.

use core::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use crate::Scalar;

/// A yes or no for each lane: a `bool`, or a bit each.
pub(crate) trait Mask:
    Copy + PartialEq + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    const NONE: Self;
    const ALL: Self;
}

impl Mask for bool {
    const NONE: Self = false;
    const ALL: Self = true;
}

impl Mask for u8 {
    const NONE: Self = 0;
    const ALL: Self = Self::MAX;
}

/// One number, or several that are treated alike. Every width gives the same bits.
pub(crate) trait Lane:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    type Number: Scalar;
    type Mask: Mask;

    /// A number in as many lanes as `self` has.
    fn spread(self, value: Self::Number) -> Self;

    /// `then` where `self` is above `bar`, and `otherwise` elsewhere.
    fn if_above(self, bar: Self, then: Self, otherwise: Self) -> Self;

    /// `self` where `mask` says yes, and `otherwise` elsewhere.
    fn or_else(self, mask: Self::Mask, otherwise: Self) -> Self;

    fn is_above(self, bar: Self) -> Self::Mask;

    fn is_at_most(self, bar: Self) -> Self::Mask;

    /// The absolute value.
    fn size(self) -> Self;

    /// A bound on the error of one rounding of a result of this size.
    fn rounding_error(self) -> Self;

    /// A constant in as many lanes as `self` has.
    #[inline(always)]
    fn alike(self, value: f64) -> Self {
        self.spread(Self::Number::of(value))
    }

    #[inline(always)]
    fn times(self, factor: f64) -> Self {
        self * self.alike(factor)
    }

    #[inline(always)]
    fn scaled(self, factor: Self::Number) -> Self {
        self * self.spread(factor)
    }

    /// `self` where `mask` says yes, and zero elsewhere.
    #[inline(always)]
    fn only(self, mask: Self::Mask) -> Self {
        self.or_else(mask, self.alike(0.0))
    }

    #[inline(always)]
    fn is_positive(self) -> Self::Mask {
        self.is_above(self.alike(0.0))
    }

    /// `self` unless `floor` is larger.
    #[inline(always)]
    fn floor_at(self, floor: Self) -> Self {
        floor.if_above(self, floor, self)
    }

    /// `self` unless `cap` is smaller.
    #[inline(always)]
    fn cap_at(self, cap: Self) -> Self {
        self.if_above(cap, cap, self)
    }
}

impl<T: Scalar> Lane for T {
    type Number = T;
    type Mask = bool;

    #[inline(always)]
    fn spread(self, value: T) -> T {
        value
    }

    #[inline(always)]
    fn if_above(self, bar: T, then: T, otherwise: T) -> T {
        if self > bar { then } else { otherwise }
    }

    #[inline(always)]
    fn or_else(self, mask: bool, otherwise: T) -> T {
        core::hint::select_unpredictable(mask, self, otherwise)
    }

    #[inline(always)]
    fn is_above(self, bar: T) -> bool {
        self > bar
    }

    #[inline(always)]
    fn is_at_most(self, bar: T) -> bool {
        self <= bar
    }

    #[inline(always)]
    fn size(self) -> T {
        self.abs()
    }

    #[inline(always)]
    fn rounding_error(self) -> T {
        self.rounding()
    }
}
