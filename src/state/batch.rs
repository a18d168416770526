//! Resting pairs laid side by side for the solver. Only a heap world has room for these copies.

use crate::Scalar;
use crate::simd::{WIDTH, Wide};

/// Up to [`WIDTH`] pairs that share no free ball. Spare lanes, like the `b` side of a pair on the
/// ground, use a node that never moves.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(crate) struct Batch<T> {
    pub nodes: [[u32; WIDTH]; 2],
    pub normal: [Wide<T>; 2],
    pub shares: [Wide<T>; 2],
    /// As it was at the start of the part, and after the last move.
    pub separation: [Wide<T>; 2],
    pub impulse: [Wide<T>; 2],
    pub friction: Wide<T>,
    pub fastest: Wide<T>,
    /// [`NONE`](super::NONE) in the spare lanes.
    pub pairs: [u32; WIDTH],
}

impl<T: Scalar> Batch<T> {
    pub const BLANK: Self = Self {
        nodes: [[0; WIDTH]; 2],
        normal: [Wide::ZERO; 2],
        shares: [Wide::ZERO; 2],
        separation: [Wide::ZERO; 2],
        impulse: [Wide::ZERO; 2],
        friction: Wide::ZERO,
        fastest: Wide::ZERO,
        pairs: [0; WIDTH],
    };
}
