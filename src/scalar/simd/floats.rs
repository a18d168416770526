//! The vector operations of `f32` and `f64`.

#[cfg(feature = "simd")]
use super::Op;
#[cfg(all(feature = "simd", target_feature = "sse2"))]
use super::transpose;
use super::{Lanes, Vectorised, WIDTH};

macro_rules! vectorised_float {
    ($float:ident, $vector:ident, $underflow:expr, { $($own:item)* }) => {
        impl Vectorised for $float {
            $($own)*

            #[cfg(feature = "simd")]
            #[inline(always)]
            fn apply(lanes: impl Lanes, op: Op<Self>, a: [Self; WIDTH], b: [Self; WIDTH]) -> [Self; WIDTH] {
                use fearless_simd::{prelude::*, $vector};
                let (a, b) = ($vector::simd_from(lanes, a), $vector::simd_from(lanes, b));
                match op {
                    Op::Add => a + b,
                    Op::Sub => a - b,
                    Op::Mul => a * b,
                    Op::Neg => -a,
                    Op::IfAbove(then, otherwise) => {
                        a.simd_gt(b).select($vector::simd_from(lanes, then), $vector::simd_from(lanes, otherwise))
                    }
                }
                .into()
            }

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
                    use fearless_simd::{prelude::*, $vector};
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
    #[cfg(all(feature = "simd", target_feature = "sse2"))]
    #[inline(always)]
    fn to_rows(lanes: impl Lanes, records: [&[f32; 4]; WIDTH]) -> Option<[[f32; WIDTH]; 4]> {
        Some(transpose::to_rows(lanes.level().as_avx2()?, records))
    }

    #[cfg(all(feature = "simd", target_feature = "sse2"))]
    #[inline(always)]
    fn to_records(lanes: impl Lanes, rows: [[f32; WIDTH]; 4]) -> Option<[[f32; 4]; WIDTH]> {
        Some(transpose::to_records(lanes.level().as_avx2()?, rows))
    }
});
vectorised_float!(f64, f64x8, 1e-150, {});
