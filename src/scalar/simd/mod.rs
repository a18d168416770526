//! Vector instructions: picking them, and the few operations that differ between scalars.
//!
//! Every vector operation here does in each lane just what its scalar twin does, so the choice of
//! instructions never changes a result.

#[cfg(all(feature = "simd", target_feature = "sse2"))]
mod transpose;
mod wide;

pub(crate) use wide::{Lane, Op, Wide};

use super::Scalar;

/// How many values a vector operation takes at once, whatever the hardware's own width.
pub(crate) const WIDTH: usize = 8;

/// Proof that some instruction set is there. [`with_lanes`] hands one out.
#[cfg(feature = "simd")]
pub(crate) use fearless_simd::Simd as Lanes;

/// Stands in for the proof of an instruction set.
#[cfg(not(feature = "simd"))]
pub(crate) trait Lanes: Copy {}

#[cfg(not(feature = "simd"))]
impl Lanes for () {}

/// `with_lanes!(lanes => work)` compiles `work` for AVX2 and for the target's baseline, and runs the
/// better one that the processor has. More levels would cost build time and gain little.
///
/// Only code inlined into `work` gets the instructions, so mark its functions and closures
/// `#[inline(always)]`. Plain loops in them are vectorised too, with no use of `lanes`.
macro_rules! with_lanes {
    ($lanes:pat => $work:expr) => {{
        #[cfg(not(feature = "simd"))]
        let result = {
            let $lanes = ();
            $work
        };
        #[cfg(all(feature = "simd", not(target_feature = "sse2")))]
        let result = fearless_simd::dispatch!(fearless_simd::Level::baseline(), $lanes => $work);
        #[cfg(all(feature = "simd", target_feature = "sse2"))]
        let result = match $crate::scalar::simd::best_x86() {
            Ok(avx2) => $crate::scalar::simd::enter(avx2, #[inline(always)] |$lanes| $work),
            Err(sse2) => $crate::scalar::simd::enter(sse2, #[inline(always)] |$lanes| $work),
        };
        result
    }};
}
pub(crate) use with_lanes;

/// AVX2, or failing that SSE2. Without `std` only the build's own target features count.
#[cfg(all(feature = "simd", target_feature = "sse2"))]
#[inline]
pub(crate) fn best_x86() -> Result<fearless_simd::Avx2, fearless_simd::Sse2> {
    use fearless_simd::Level;
    let level = Level::try_detect().unwrap_or(Level::baseline());
    level.as_avx2().ok_or_else(|| level.as_sse2().expect("the build's target has SSE2"))
}

#[cfg(all(feature = "simd", target_feature = "sse2"))]
#[inline(always)]
pub(crate) fn enter<L: Lanes, R>(lanes: L, work: impl FnOnce(L) -> R) -> R {
    lanes.vectorize(
        #[inline(always)]
        || work(lanes),
    )
}

/// Whether [`Vectorised::touching`] gives an answer for this scalar. It folds to a constant.
#[inline(always)]
pub(crate) fn has_vectors<T: Scalar>(lanes: impl Lanes) -> bool {
    T::touching(lanes, [T::ZERO; 2], T::ZERO, [&[T::ZERO; WIDTH]; 3]).is_some()
}

/// What the inner loops need of a scalar. The defaults suit fixed point.
pub(crate) trait Vectorised: Sized {
    /// A length below which squares are lost to rounding.
    #[inline(always)]
    fn underflow() -> Self
    where
        Self: Scalar,
    {
        Self::of(1.0 / 32768.0)
    }

    /// The number of the unit interval that this falls in, wrapping. It never falls as the value
    /// rises. Intervals widen where a float is too coarse to resolve a sixteenth of one.
    #[inline(always)]
    fn interval(self) -> u32
    where
        Self: Scalar,
    {
        if self < Self::ZERO { !(-self).to_count() } else { self.to_count() }
    }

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
        Self: Scalar,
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

#[cfg(feature = "fixed")]
impl Vectorised for crate::Fixed {}
