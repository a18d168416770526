//! Arithmetic that is written once for one number and for a row of them.

use core::ops::{Add, Mul, Neg, Sub};

use super::{Lanes, Op, WIDTH};
use crate::Scalar;

/// One number, or several that are treated alike. Every width gives the same bits.
pub(crate) trait Lane:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Neg<Output = Self>
{
    /// A constant of the same width as `self`.
    fn alike(self, value: f64) -> Self;

    /// `then` where `self` is above `bar`, and `otherwise` elsewhere.
    fn if_above(self, bar: Self, then: Self, otherwise: Self) -> Self;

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
    #[inline(always)]
    fn alike(self, value: f64) -> T {
        T::of(value)
    }

    #[inline(always)]
    fn if_above(self, bar: T, then: T, otherwise: T) -> T {
        if self > bar { then } else { otherwise }
    }
}

/// A row of numbers, and the instructions to compute with them.
#[derive(Clone, Copy)]
pub(crate) struct Wide<T, L>(pub [T; WIDTH], pub L);

impl<T: Scalar, L: Lanes> Wide<T, L> {
    #[inline(always)]
    fn apply(self, op: Op<T>, other: Self) -> Self {
        Self(T::apply(self.1, op, self.0, other.0), self.1)
    }
}

macro_rules! operators {
    ($($op:ident $method:ident),*) => {$(
        impl<T: Scalar, L: Lanes> $op for Wide<T, L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.apply(Op::$op, other)
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul);

impl<T: Scalar, L: Lanes> Neg for Wide<T, L> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        self.apply(Op::Neg, self)
    }
}

impl<T: Scalar, L: Lanes> Lane for Wide<T, L> {
    #[inline(always)]
    fn alike(self, value: f64) -> Self {
        Self([T::of(value); WIDTH], self.1)
    }

    #[inline(always)]
    fn if_above(self, bar: Self, then: Self, otherwise: Self) -> Self {
        self.apply(Op::IfAbove(then.0, otherwise.0), bar)
    }
}
