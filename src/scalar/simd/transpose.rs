//! Turning eight records of `f32`s into rows of eight, and back, by shuffles. The compiler would move the numbers
//! one by one. It does so too if any branch here does, even one that is never taken.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, u64x4};

use super::{Lanes, Records, WIDTH, each_lane};

#[inline(always)]
pub(super) fn to_rows<L: Lanes>(lanes: L, records: [&[f32; 4]; WIDTH]) -> [f32x8<L>; 4] {
    let [a, b, c, d, e, f, g, h] = records;
    transpose_halves([join(lanes, a, e), join(lanes, b, f), join(lanes, c, g), join(lanes, d, h)])
}

/// Two numbers that lie side by side load as one word.
#[inline(always)]
pub(super) fn pairs_to_rows<L: Lanes>(lanes: L, pairs: [[f32; 2]; WIDTH]) -> [f32x8<L>; 2] {
    let [a, b, c, d, e, f, g, h] = each_lane(&pairs, |&[first, second]| {
        let (low, high) =
            if cfg!(target_endian = "big") { (second, first) } else { (first, second) };
        u64::from(high.to_bits()) << 32 | u64::from(low.to_bits())
    });
    let early: f32x8<L> = u64x4::simd_from(lanes, [a, b, c, d]).bitcast();
    let late: f32x8<L> = u64x4::simd_from(lanes, [e, f, g, h]).bitcast();
    [early.unzip_low(late), early.unzip_high(late)]
}

#[inline(always)]
pub(super) fn to_records<L: Lanes>(rows: [f32x8<L>; 4], records: &mut impl Records<f32>) {
    for (lane, both) in transpose_halves(rows).into_iter().enumerate() {
        let (low, high) = both.split();
        low.store_slice(records.of_lane(lane));
        high.store_slice(records.of_lane(lane + 4));
    }
}

#[inline(always)]
fn join<L: Lanes>(lanes: L, low: &[f32; 4], high: &[f32; 4]) -> f32x8<L> {
    f32x4::from_slice(lanes, low).combine(f32x4::from_slice(lanes, high))
}

/// Transposes the lower halves of four vectors, and their upper halves.
#[inline(always)]
fn transpose_halves<L: Lanes>([a, b, c, d]: [f32x8<L>; 4]) -> [f32x8<L>; 4] {
    let ([low_ac, high_ac], [low_bd, high_bd]) = (zip_halves(a, c), zip_halves(b, d));
    let ([first, second], [third, fourth]) =
        (zip_halves(low_ac, low_bd), zip_halves(high_ac, high_bd));
    [first, second, third, fourth]
}

/// Within each half, the first two numbers of both in turn, and the last two.
#[inline(always)]
fn zip_halves<L: Lanes>(a: f32x8<L>, b: f32x8<L>) -> [f32x8<L>; 2] {
    #[cfg(target_feature = "sse2")]
    if let Some(avx2) = a.simd.level().as_avx2() {
        let [low, high] = x86::zip_halves(avx2, a.into(), b.into());
        return [low.simd_into(a.simd), high.simd_into(a.simd)];
    }
    let ((a_low, a_high), (b_low, b_high)) = (a.split(), b.split());
    [
        a_low.zip_low(b_low).combine(a_high.zip_low(b_high)),
        a_low.zip_high(b_low).combine(a_high.zip_high(b_high)),
    ]
}

#[cfg(target_feature = "sse2")]
mod x86 {
    #[cfg(target_arch = "x86")]
    use core::arch::x86 as arch;
    #[cfg(target_arch = "x86_64")]
    use core::arch::x86_64 as arch;

    fearless_simd::kernel!(
        #[inline]
        pub(super) fn zip_halves(
            _avx2: Avx2,
            a: arch::__m256,
            b: arch::__m256,
        ) -> [arch::__m256; 2] {
            [arch::_mm256_unpacklo_ps(a, b), arch::_mm256_unpackhi_ps(a, b)]
        }
    );
}
