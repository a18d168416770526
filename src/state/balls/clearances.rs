//! The cache that keeps a ball from looking for fixed walls in every part.

use super::path::Track;
use super::{Ball, BallRow};
use crate::Scalar;
use crate::scalar::simd::Lanes;
use crate::state::BallIx;

/// How far each ball can travel before it needs to look for fixed walls again.
pub(crate) struct Clearances<'a, T>(pub(super) &'a mut [Track<T>]);

impl<T: Scalar> Clearances<'_, T> {
    /// Each whole row of slots from `first` on.
    #[inline(always)]
    pub fn rows<'a, L: Lanes>(
        &'a self,
        lanes: L,
        balls: &'a [Ball<T>],
        first: u32,
    ) -> impl Iterator<Item = BallRow<'a, T, L>> {
        let (balls, tracks) =
            (balls[first as usize..].as_chunks().0, self.0[first as usize..].as_chunks().0);
        balls.iter().zip(tracks).map(move |(balls, tracks)| BallRow { lanes, balls, tracks })
    }

    #[inline(always)]
    pub fn of(&self, ball: BallIx) -> T {
        self.0[ball.slot()].clearance
    }

    #[inline(always)]
    pub fn set(&mut self, ball: BallIx, clearance: T) {
        self.0[ball.slot()].clearance = clearance;
    }
}
