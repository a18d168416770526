//! The few operations that differ between scalars.

use num_traits::ConstZero;

use super::{Lanes, Packing, WIDTH, each_lane};

/// Whether [`Vectorised::touching`] gives an answer for this scalar. It folds to a constant.
#[inline(always)]
pub(crate) fn has_vectors<T: Vectorised + ConstZero>(lanes: impl Lanes) -> bool {
    T::touching(lanes, [T::ZERO; 2], T::ZERO, [&[T::ZERO; WIDTH]; 3]).is_some()
}

/// Whether passes over many things should take them in rows. A microcontroller has no use for that code.
#[inline(always)]
pub(crate) const fn pays_in_rows<T: Vectorised>() -> bool {
    cfg!(all(feature = "alloc", feature = "simd")) && T::IS_FLOAT
}

/// [`WIDTH`] numbers, as the instructions `L` hold them.
pub(crate) type Packed<T, L> = <T as Vectorised>::PackedLanes<L>;

/// What the inner loops need of a scalar. A `None` says that there is no faster way than one by one.
pub(crate) trait Vectorised: Copy {
    /// Whether rounding is relative to a number's size, and vector instructions may compute with it.
    const IS_FLOAT: bool = false;

    /// A vector type where there is one. The compiler would take an array apart between two operations.
    type PackedLanes<L: Lanes>: Packing<Self, L>;

    /// A length below which squares are lost to rounding.
    fn underflow() -> Self;

    /// The number of the unit interval that this falls in, wrapping. It never falls as the value
    /// rises. Intervals widen where a float is too coarse to resolve a sixteenth of one.
    fn interval(self) -> u32;

    /// A bit for each of the discs given as x, y and radius that touches the one disc.
    #[inline(always)]
    fn touching(
        _lanes: impl Lanes,
        _centre: [Self; 2],
        _radius: Self,
        _others: [&[Self; WIDTH]; 3],
    ) -> Option<u32> {
        None
    }

    /// Each field of some records as a row.
    #[inline(always)]
    fn to_rows<L: Lanes>(lanes: L, records: [&[Self; 4]; WIDTH]) -> [Packed<Self, L>; 4] {
        let row = |field: usize| Packing::pack(lanes, each_lane(&records, |record| record[field]));
        [row(0), row(1), row(2), row(3)]
    }

    /// The same for two fields, which needn't be an array where they are kept.
    #[inline(always)]
    fn pairs_to_rows<L: Lanes>(lanes: L, pairs: [[Self; 2]; WIDTH]) -> [Packed<Self, L>; 2] {
        let row = |field: usize| Packing::pack(lanes, each_lane(&pairs, |pair| pair[field]));
        [row(0), row(1)]
    }

    /// The inverse of [`to_rows`](Self::to_rows).
    #[inline(always)]
    fn to_records<L: Lanes>(rows: [Packed<Self, L>; 4], records: &mut impl Records<Self>) {
        let [a, b, c, d] = rows.map(Packing::unpack);
        for lane in 0..WIDTH {
            *records.of_lane(lane) = [a[lane], b[lane], c[lane], d[lane]];
        }
    }
}

/// Where the record of each lane goes.
pub(crate) trait Records<T> {
    fn of_lane(&mut self, lane: usize) -> &mut [T; 4];
}

impl<T> Records<T> for [[T; 4]; WIDTH] {
    #[inline(always)]
    fn of_lane(&mut self, lane: usize) -> &mut [T; 4] {
        &mut self[lane]
    }
}
