//! A row of numbers as a plain array, for any scalar.

use super::{Lane, Lanes, Packing, WIDTH, lanes_where};
use crate::Scalar;

/// Defines methods that do in each lane what the expression says.
macro_rules! lane_by_lane {
    ($($name:ident($($row:ident),*) = |$own:ident| $value:expr;)*) => {$(
        #[inline]
        fn $name(self, $($row: Self),*) -> Self {
            core::array::from_fn(|lane| {
                let ($own, [$($row),*]): (T, [T; _]) = (self[lane], [$($row[lane]),*]);
                $value
            })
        }
    )*};
}

impl<T: Scalar, L: Lanes> Packing<T, L> for [T; WIDTH] {
    #[inline(always)]
    fn pack(_: L, numbers: Self) -> Self {
        numbers
    }

    #[inline(always)]
    fn unpack(self) -> Self {
        self
    }

    lane_by_lane! {
        plus(b) = |a| a + b;
        minus(b) = |a| a - b;
        by(b) = |a| a * b;
        over(b) = |a| a / b;
        negated() = |a| -a;
        sizes() = |a| a.size();
        roundings() = |a| a.rounding_error();
        where_above(bar, then, otherwise) = |a| a.if_above(bar, then, otherwise);
    }

    #[inline]
    fn pick(self, bits: u8, otherwise: Self) -> Self {
        core::array::from_fn(|lane| self[lane].or_else(bits >> lane & 1 != 0, otherwise[lane]))
    }

    #[inline]
    fn above(self, bar: Self) -> u8 {
        lanes_where(|lane| self[lane] > bar[lane])
    }

    #[inline]
    fn up_to(self, bar: Self) -> u8 {
        lanes_where(|lane| self[lane] <= bar[lane])
    }

    #[inline]
    fn units(self, y: Self) -> ([Self; 3], u8) {
        let (mut rows, mut valid) = ([[T::ZERO; WIDTH]; 3], 0);
        for (lane, (x, y)) in self.into_iter().zip(y).enumerate() {
            if let Some(unit) = T::unit(x, y) {
                (rows[0][lane], rows[1][lane], rows[2][lane]) = unit;
                valid |= 1 << lane;
            }
        }
        (rows, valid)
    }
}
