//! The operations on a row of numbers, for arrays and for the processor's vectors.
//!
//! Each is a small function that is only `#[inline]`, so that the compiler simplifies it before it copies it some
//! hundred times. With `#[inline(always)]` the same program takes several times as long to build.

use super::{Lane, Lanes, WIDTH, lanes_where};
use crate::Scalar;

/// [`WIDTH`] numbers, as the instructions `L` hold them. The operations are those of [`Lane`].
pub(crate) trait Packing<T, L>: Copy {
    fn pack(lanes: L, numbers: [T; WIDTH]) -> Self;
    fn unpack(self) -> [T; WIDTH];
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn by(self, other: Self) -> Self;
    fn over(self, other: Self) -> Self;
    fn negated(self) -> Self;
    fn sizes(self) -> Self;
    fn roundings(self) -> Self;
    fn where_above(self, bar: Self, then: Self, otherwise: Self) -> Self;
    fn pick(self, bits: u8, otherwise: Self) -> Self;
    fn above(self, bar: Self) -> u8;
    fn up_to(self, bar: Self) -> u8;
    /// `Real::unit` in each lane, and a bit for each in which that gives an answer.
    fn units(self, y: Self) -> ([Self; 3], u8);
}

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

#[cfg(feature = "simd")]
mod vectors {
    use fearless_simd::{f32x8, f64x8, mask32x8, mask64x8, prelude::*};

    use super::{Lanes, Packing, WIDTH};

    /// Defines methods by an expression each.
    macro_rules! methods {
        ($($name:ident($($argument:tt)*) -> $result:ty = $value:expr;)*) => {$(
            #[inline]
            fn $name($($argument)*) -> $result {
                $value
            }
        )*};
    }

    macro_rules! packing {
        ($float:ident, $vector:ident, $mask:ident) => {
            impl<L: Lanes> Packing<$float, L> for $vector<L> {
                methods! {
                    pack(lanes: L, numbers: [$float; WIDTH]) -> Self = numbers.simd_into(lanes);
                    unpack(self) -> [$float; WIDTH] = self.into();
                    plus(self, other: Self) -> Self = self + other;
                    minus(self, other: Self) -> Self = self - other;
                    by(self, other: Self) -> Self = self * other;
                    over(self, other: Self) -> Self = self / other;
                    negated(self) -> Self = -self;
                    sizes(self) -> Self = self.abs();
                    roundings(self) -> Self = self * $float::EPSILON;
                    where_above(self, bar: Self, then: Self, otherwise: Self) -> Self =
                        self.simd_gt(bar).select(then, otherwise);
                    pick(self, bits: u8, otherwise: Self) -> Self =
                        $mask::from_bitmask(self.simd, bits.into()).select(self, otherwise);
                    above(self, bar: Self) -> u8 = self.simd_gt(bar).to_bitmask() as u8;
                    up_to(self, bar: Self) -> u8 = self.simd_le(bar).to_bitmask() as u8;
                }

                #[inline(always)]
                fn units(self, y: Self) -> ([Self; 3], u8) {
                    let squared = self * self + y * y;
                    let valid =
                        squared.simd_ge($float::MIN_POSITIVE) & squared.simd_le($float::MAX);
                    let length = squared.sqrt();
                    ([self / length, y / length, length], valid.to_bitmask() as u8)
                }
            }
        };
    }

    packing!(f32, f32x8, mask32x8);
    packing!(f64, f64x8, mask64x8);
}
