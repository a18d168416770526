//! Resting pairs laid side by side for the solver. Only a heap world has room for these copies.

use crate::Scalar;
use crate::scalar::simd::WIDTH;
use crate::state::{BallIx, PairIx};

/// Up to [`WIDTH`] pairs that share no free ball. Spare lanes, like the `b` side of a pair on the
/// ground, use a solver body that never moves.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(crate) struct Batch<T> {
    pub bodies: [[BallIx; WIDTH]; 2],
    pub normal: [[T; WIDTH]; 2],
    pub shares: [[T; WIDTH]; 2],
    /// As it was at the start of the part, and after the last move.
    pub separation: [[T; WIDTH]; 2],
    pub impulse: [[T; WIDTH]; 2],
    pub friction: [T; WIDTH],
    pub fastest: [T; WIDTH],
    /// `None` in the spare lanes.
    pub pairs: [Option<PairIx>; WIDTH],
}

impl<T: Scalar> Batch<T> {
    pub const BLANK: Self = Self {
        bodies: [[BallIx::new(0); WIDTH]; 2],
        normal: [[T::ZERO; WIDTH]; 2],
        shares: [[T::ZERO; WIDTH]; 2],
        separation: [[T::ZERO; WIDTH]; 2],
        impulse: [[T::ZERO; WIDTH]; 2],
        friction: [T::ZERO; WIDTH],
        fastest: [T::ZERO; WIDTH],
        pairs: [None; WIDTH],
    };
}
