//! A row of numbers that is computed with as one, and the way from records to rows and back.

use core::ops::{Add, Div, Mul, Neg, Sub};

use super::{Lane, Lanes, Packed, Packing, Records, WIDTH, each_lane};
use crate::Scalar;

/// A row of numbers, and the instructions to compute with them.
#[derive(Clone, Copy)]
pub(crate) struct Wide<T: Scalar, L: Lanes>(Packed<T, L>, L);

impl<T: Scalar, L: Lanes> Wide<T, L> {
    #[inline(always)]
    pub fn new(lanes: L, numbers: [T; WIDTH]) -> Self {
        Self(Packing::pack(lanes, numbers), lanes)
    }

    #[inline(always)]
    pub fn numbers(self) -> [T; WIDTH] {
        self.0.unpack()
    }

    /// A row for each of the two numbers that `read` finds in an item.
    #[inline(always)]
    pub fn gather_two<X>(lanes: L, items: &[X; WIDTH], read: impl Fn(&X) -> [T; 2]) -> [Self; 2] {
        let [a, b] = T::pairs_to_rows(lanes, each_lane(items, read));
        [Self(a, lanes), Self(b, lanes)]
    }

    /// A row for each of the four numbers that `find` finds for an item.
    #[inline(always)]
    pub fn gather<'a, X>(
        lanes: L,
        items: &'a [X; WIDTH],
        find: impl Fn(&'a X) -> &'a [T; 4],
    ) -> [Self; 4] {
        let [a, b, c, d] = T::to_rows(lanes, each_lane(items, find));
        [Self(a, lanes), Self(b, lanes), Self(c, lanes), Self(d, lanes)]
    }

    /// The inverse of [`gather`](Self::gather).
    #[inline(always)]
    pub fn scatter([a, b, c, d]: [Self; 4], records: &mut impl Records<T>) {
        T::to_records([a.0, b.0, c.0, d.0], records);
    }

    /// The x and y of the direction of a vector, its length, and the lanes in which it has a direction.
    #[inline(always)]
    pub fn unit(x: Self, y: Self) -> ([Self; 3], u8) {
        let (lanes, ([x, y, length], valid)) = (x.1, x.0.units(y.0));
        ([Self(x, lanes), Self(y, lanes), Self(length, lanes)], valid)
    }
}

macro_rules! operators {
    ($($op:ident $method:ident $packed:ident),*) => {$(
        impl<T: Scalar, L: Lanes> $op for Wide<T, L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$packed(other.0), self.1)
            }
        }
    )*};
}

operators!(Add add plus, Sub sub minus, Mul mul by, Div div over);

impl<T: Scalar, L: Lanes> Neg for Wide<T, L> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0.negated(), self.1)
    }
}

impl<T: Scalar, L: Lanes> Lane for Wide<T, L> {
    type Number = T;
    type Mask = u8;

    #[inline(always)]
    fn spread(self, value: T) -> Self {
        Self::new(self.1, [value; WIDTH])
    }

    #[inline(always)]
    fn if_above(self, bar: Self, then: Self, otherwise: Self) -> Self {
        Self(self.0.where_above(bar.0, then.0, otherwise.0), self.1)
    }

    #[inline(always)]
    fn or_else(self, mask: u8, otherwise: Self) -> Self {
        Self(self.0.pick(mask, otherwise.0), self.1)
    }

    #[inline(always)]
    fn is_above(self, bar: Self) -> u8 {
        self.0.above(bar.0)
    }

    #[inline(always)]
    fn is_at_most(self, bar: Self) -> u8 {
        self.0.up_to(bar.0)
    }

    #[inline(always)]
    fn size(self) -> Self {
        Self(self.0.sizes(), self.1)
    }

    #[inline(always)]
    fn rounding_error(self) -> Self {
        Self(self.0.roundings(), self.1)
    }
}
