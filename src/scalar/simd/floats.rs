//! The vector operations of `f32` and `f64`.

#[cfg(feature = "simd")]
use fearless_simd::{f32x8, f64x8, prelude::*};

use super::{Lanes, Vectorised, WIDTH};
#[cfg(feature = "simd")]
use super::{Records, transpose};

macro_rules! vectorised_float {
    ($float:ident, $vector:ident, $underflow:expr, { $($own:item)* }) => {
        impl Vectorised for $float {
            const IS_FLOAT: bool = true;

            #[cfg(feature = "simd")]
            type PackedLanes<L: Lanes> = $vector<L>;
            #[cfg(not(feature = "simd"))]
            type PackedLanes<L: Lanes> = [Self; WIDTH];

            $($own)*

            #[inline(always)]
            fn underflow() -> Self {
                $underflow
            }

            // The bits of a positive float rise with it, and the offset makes the last one worth a
            // sixteenth. Unlike a cast this vectorises and never saturates.
            #[inline(always)]
            fn interval(self) -> u32 {
                const OFFSET: $float = 1.0 / (16.0 * $float::EPSILON);
                let whole = (((self.abs() + OFFSET).to_bits() - OFFSET.to_bits()) >> 4) as u32;
                if self.is_sign_negative() { !whole } else { whole }
            }

            #[inline(always)]
            fn touching(
                _lanes: impl Lanes,
                [x, y]: [Self; 2],
                radius: Self,
                [xs, ys, radii]: [&[Self; WIDTH]; 3],
            ) -> Option<u32> {
                #[cfg(feature = "simd")]
                if !_lanes.level().is_fallback() {
                    let dx = $vector::from_slice(_lanes, xs) - x;
                    let dy = $vector::from_slice(_lanes, ys) - y;
                    let reach = $vector::from_slice(_lanes, radii) + radius;
                    return Some((dx * dx + dy * dy).simd_le(reach * reach).to_bitmask() as u32);
                }
                let bit = |n: usize| {
                    let (dx, dy, reach) = (xs[n] - x, ys[n] - y, radii[n] + radius);
                    u32::from(dx * dx + dy * dy <= reach * reach) << n
                };
                // Spare tests cost less than mispredicted branches, except on a microcontroller.
                (!cfg!(target_os = "none")).then(|| (0..WIDTH).fold(0, |bits, n| bits | bit(n)))
            }
        }
    };
}

vectorised_float!(f32, f32x8, 1e-18, {
    #[cfg(feature = "simd")]
    #[inline(always)]
    fn to_rows<L: Lanes>(lanes: L, records: [&[f32; 4]; WIDTH]) -> [f32x8<L>; 4] {
        transpose::to_rows(lanes, records)
    }

    #[cfg(feature = "simd")]
    #[inline(always)]
    fn pairs_to_rows<L: Lanes>(lanes: L, pairs: [[f32; 2]; WIDTH]) -> [f32x8<L>; 2] {
        transpose::pairs_to_rows(lanes, pairs)
    }

    #[cfg(feature = "simd")]
    #[inline(always)]
    fn to_records<L: Lanes>(rows: [f32x8<L>; 4], records: &mut impl Records<f32>) {
        transpose::to_records(rows, records);
    }
});
vectorised_float!(f64, f64x8, 1e-150, {});
