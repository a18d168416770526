//! The operations on a row of numbers. `in_arrays` and `in_vectors` implement them.
//!
//! Each is a small function that is only `#[inline]`, so that the compiler simplifies it before it copies it some
//! hundred times. With `#[inline(always)]` the same program takes several times as long to build.

use super::WIDTH;

/// [`WIDTH`] numbers, as the instructions `L` hold them. The operations are those of [`Lane`](super::Lane).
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
