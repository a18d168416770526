//! The few operations that differ between scalars.

use core::ops::Neg;

use num_traits::{ConstZero, NumOps};

use super::{Lanes, Op, WIDTH};

/// Whether [`Vectorised::touching`] gives an answer for this scalar. It folds to a constant.
#[inline(always)]
pub(crate) fn has_vectors<T: Vectorised + ConstZero>(lanes: impl Lanes) -> bool {
    T::touching(lanes, [T::ZERO; 2], T::ZERO, [&[T::ZERO; WIDTH]; 3]).is_some()
}

/// What the inner loops need of a scalar. The defaults use no vector instructions.
pub(crate) trait Vectorised: Sized {
    /// A length below which squares are lost to rounding.
    fn underflow() -> Self;

    /// The number of the unit interval that this falls in, wrapping. It never falls as the value
    /// rises. Intervals widen where a float is too coarse to resolve a sixteenth of one.
    fn interval(self) -> u32;

    /// A bit for each of the discs given as x, y and radius that touches the one disc. `None` if
    /// testing them one by one, and only those that matter, is faster.
    #[inline(always)]
    fn touching(
        _lanes: impl Lanes,
        _centre: [Self; 2],
        _radius: Self,
        _others: [&[Self; WIDTH]; 3],
    ) -> Option<u32> {
        None
    }

    /// One operation on two rows of numbers.
    #[inline(always)]
    fn apply(_lanes: impl Lanes, op: Op<Self>, a: [Self; WIDTH], b: [Self; WIDTH]) -> [Self; WIDTH]
    where
        Self: Copy + PartialOrd + NumOps + Neg<Output = Self>,
    {
        op.lane_by_lane(a, b)
    }

    /// Each field of some records as a row. `None` if there is no faster way than one by one.
    #[inline(always)]
    fn to_rows(_lanes: impl Lanes, _records: [&[Self; 4]; WIDTH]) -> Option<[[Self; WIDTH]; 4]> {
        None
    }

    /// The inverse of [`to_rows`](Self::to_rows).
    #[inline(always)]
    fn to_records(_lanes: impl Lanes, _rows: [[Self; WIDTH]; 4]) -> Option<[[Self; 4]; WIDTH]> {
        None
    }
}
