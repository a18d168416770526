//! Picking an instruction set.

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
