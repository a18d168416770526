//! Going from lanes to a bit for each, and back.

use super::{Lanes, WIDTH};

/// `items.map(convert)`, but sure to be inlined, and so to get the vector instructions of its caller.
#[inline(always)]
pub(crate) fn each_lane<'a, X, Y>(
    items: &'a [X; WIDTH],
    convert: impl Fn(&'a X) -> Y,
) -> [Y; WIDTH] {
    let [a, b, c, d, e, f, g, h] = items;
    [convert(a), convert(b), convert(c), convert(d), convert(e), convert(f), convert(g), convert(h)]
}

/// A bit for each lane that passes.
#[inline(always)]
pub(crate) fn lanes_where(passes: impl Fn(usize) -> bool) -> u8 {
    (0..WIDTH).fold(0, |bits, lane| bits | u8::from(passes(lane)) << lane)
}

/// A bit for each word that has any of the `wanted` bits.
#[inline(always)]
pub(crate) fn lanes_with(_lanes: impl Lanes, words: [u32; WIDTH], wanted: u32) -> u8 {
    #[cfg(not(feature = "simd"))]
    return lanes_where(|lane| words[lane] & wanted != 0);
    #[cfg(feature = "simd")]
    {
        use fearless_simd::{prelude::*, u32x8};
        !((u32x8::simd_from(_lanes, words) & wanted).simd_eq(0).to_bitmask() as u8)
    }
}

/// The bits that are set, lowest first.
#[inline(always)]
pub(crate) fn bits_of(mut bits: u64) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let bit = (bits != 0).then_some(bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(bit)
    })
}

/// The lanes that have a bit, lowest first.
#[inline(always)]
pub(crate) fn lanes_of(bits: u8) -> impl Iterator<Item = usize> {
    bits_of(bits.into()).map(|lane| lane as usize % WIDTH)
}
