//! Turning eight records of four `f32`s into four rows of eight, and back, with AVX2's shuffles.
//! The compiler would move the numbers one by one.

#[cfg(target_arch = "x86")]
use core::arch::x86 as arch;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64 as arch;

use arch::{__m256, _mm256_shuffle_ps, _mm256_unpackhi_ps, _mm256_unpacklo_ps};
use fearless_simd::prelude::*;
use fearless_simd::{Avx2, f32x4, f32x8};

use super::WIDTH;

fearless_simd::kernel!(
    /// Transposes the lower halves of four vectors, and their upper halves.
    #[inline]
    fn transpose_halves(_avx2: Avx2, rows: [__m256; 4]) -> [__m256; 4] {
        let (low_ab, high_ab) =
            (_mm256_unpacklo_ps(rows[0], rows[1]), _mm256_unpackhi_ps(rows[0], rows[1]));
        let (low_cd, high_cd) =
            (_mm256_unpacklo_ps(rows[2], rows[3]), _mm256_unpackhi_ps(rows[2], rows[3]));
        [
            _mm256_shuffle_ps::<0x44>(low_ab, low_cd),
            _mm256_shuffle_ps::<0xee>(low_ab, low_cd),
            _mm256_shuffle_ps::<0x44>(high_ab, high_cd),
            _mm256_shuffle_ps::<0xee>(high_ab, high_cd),
        ]
    }
);

/// `[value(0), value(1), value(2), value(3)]`, with no closure for the compiler to leave out of line.
macro_rules! four {
    ($n:ident => $value:expr) => {
        [
            {
                let $n = 0;
                $value
            },
            {
                let $n = 1;
                $value
            },
            {
                let $n = 2;
                $value
            },
            {
                let $n = 3;
                $value
            },
        ]
    };
}

#[inline(always)]
pub(super) fn to_rows(avx2: Avx2, records: [&[f32; 4]; WIDTH]) -> [[f32; WIDTH]; 4] {
    let joined = four!(n => f32x4::from_slice(avx2, records[n]).combine(f32x4::from_slice(avx2, records[n + 4])).into());
    let rows = transpose_halves(avx2, joined);
    four!(n => f32x8::simd_from(avx2, rows[n]).into())
}

#[inline(always)]
pub(super) fn to_records(avx2: Avx2, rows: [[f32; WIDTH]; 4]) -> [[f32; 4]; WIDTH] {
    let joined = transpose_halves(avx2, four!(n => f32x8::from_slice(avx2, &rows[n]).into()));
    let mut records = [[0.0; 4]; WIDTH];
    for (n, both) in joined.into_iter().enumerate() {
        let (low, high) = f32x8::simd_from(avx2, both).split();
        (records[n], records[n + 4]) = (low.into(), high.into());
    }
    records
}
