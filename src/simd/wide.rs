//! Arithmetic that is written once for one number and for a row of them.

use core::ops::{Add, Mul, Neg, Sub};

use super::WIDTH;
use crate::Scalar;

/// One number, or several that are treated alike. Every width gives the same bits.
pub(crate) trait Lane:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Neg<Output = Self>
{
    /// `self` unless `floor` is larger.
    fn floor_at(self, floor: Self) -> Self;
    /// `self` unless `cap` is smaller.
    fn cap_at(self, cap: Self) -> Self;
    /// `then` where `self` is above `bar`, and `otherwise` elsewhere.
    fn if_above(self, bar: Self, then: Self, otherwise: Self) -> Self;
}

impl<T: Scalar> Lane for T {
    #[inline(always)]
    fn floor_at(self, floor: T) -> T {
        self.at_least(floor)
    }

    #[inline(always)]
    fn cap_at(self, cap: T) -> T {
        self.at_most(cap)
    }

    #[inline(always)]
    fn if_above(self, bar: T, then: T, otherwise: T) -> T {
        if self > bar { then } else { otherwise }
    }
}

/// A row of numbers. Inside [`with_lanes`](super::with_lanes) each operation on one compiles to a
/// vector instruction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wide<T>(pub [T; WIDTH]);

impl<T: Scalar> Wide<T> {
    pub const ZERO: Self = Self([T::ZERO; WIDTH]);

    #[inline(always)]
    pub fn splat(value: T) -> Self {
        Self([value; WIDTH])
    }

    // A plain loop, because `array::from_fn` is not always inlined.
    #[inline(always)]
    pub fn from_fn(lane: impl Fn(usize) -> T) -> Self {
        let mut row = Self::ZERO;
        for (n, value) in row.0.iter_mut().enumerate() {
            *value = lane(n);
        }
        row
    }
}

macro_rules! lane_by_lane {
    ($($op:ident $method:ident),*) => {$(
        impl<T: Scalar> $op for Wide<T> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_fn(|n| self.0[n].$method(other.0[n]))
            }
        }
    )*};
}

lane_by_lane!(Add add, Sub sub, Mul mul);

impl<T: Scalar> Neg for Wide<T> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::from_fn(|n| -self.0[n])
    }
}

impl<T: Scalar> Lane for Wide<T> {
    #[inline(always)]
    fn floor_at(self, floor: Self) -> Self {
        Self::from_fn(|n| self.0[n].floor_at(floor.0[n]))
    }

    #[inline(always)]
    fn cap_at(self, cap: Self) -> Self {
        Self::from_fn(|n| self.0[n].cap_at(cap.0[n]))
    }

    #[inline(always)]
    fn if_above(self, bar: Self, then: Self, otherwise: Self) -> Self {
        Self::from_fn(|n| self.0[n].if_above(bar.0[n], then.0[n], otherwise.0[n]))
    }
}
