//! A row of floats in the processor's vectors.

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
                let valid = squared.simd_ge($float::MIN_POSITIVE) & squared.simd_le($float::MAX);
                let length = squared.sqrt();
                ([self / length, y / length, length], valid.to_bitmask() as u8)
            }
        }
    };
}

packing!(f32, f32x8, mask32x8);
packing!(f64, f64x8, mask64x8);
