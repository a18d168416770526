//! The first few of the things that a search finds for a ball, in an order that no cache decides.

use crate::state::{BallIx, Other, Which};

/// Walls go first, then the balls that follow this one, so that a heap forms a chain.
pub(super) struct Shortlist<const N: usize> {
    ball: BallIx,
    chosen: [Option<Other>; N],
}

impl<const N: usize> Shortlist<N> {
    pub fn new(ball: BallIx) -> Self {
        Self { ball, chosen: [None; N] }
    }

    /// False if this, or one that it displaced, had to be left out.
    pub fn offer(&mut self, other: Other) -> bool {
        let ball = self.ball;
        let rank = |other: Other| match other.which() {
            Which::Piece(piece) => (0, piece.number()),
            Which::Ball(other) => (1, other.number().wrapping_sub(ball.number())),
        };
        let mut carried = Some(other);
        for place in &mut self.chosen {
            if carried.is_some_and(|new| place.is_none_or(|old| rank(new) < rank(old))) {
                core::mem::swap(place, &mut carried);
            }
        }
        carried.is_none()
    }

    pub fn iter(self) -> impl Iterator<Item = Other> {
        self.chosen.into_iter().flatten()
    }
}
