//! The places of things in their stores. Each kind has a type, so none is taken for another.

use core::num::NonZeroU32;

use crate::ids::MAX_SLOTS;

/// A `usize` may have only 16 bits, and then a cast would turn a large limit or a foreign id into a small one.
#[inline(always)]
pub(crate) const fn saturating_usize(count: u32) -> usize {
    if count as u64 > usize::MAX as u64 { usize::MAX } else { count as usize }
}

/// The slot of a ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BallIx(u32);

impl BallIx {
    #[inline(always)]
    pub const fn new(number: u32) -> Self {
        Self(number)
    }

    #[inline(always)]
    pub const fn number(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub(super) const fn slot(self) -> usize {
        saturating_usize(self.0)
    }
}

/// These keep their number plus one, so that an `Option` of one is no larger, and `None` is all zeros.
macro_rules! optional_index {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) struct $name(NonZeroU32);

        impl $name {
            #[inline(always)]
            pub const fn new(number: u32) -> Self {
                Self(NonZeroU32::MIN.saturating_add(number))
            }

            #[inline(always)]
            pub const fn number(self) -> u32 {
                self.0.get() - 1
            }

            #[inline(always)]
            pub(super) const fn slot(self) -> usize {
                saturating_usize(self.number())
            }
        }
    };
}

optional_index!(
    /// The slot of a pair.
    PairIx
);
optional_index!(
    /// The slot of a wall or a sensor.
    FixtureIx
);
optional_index!(
    /// The slot of a piece of a wall or a sensor.
    PieceIx
);

/// What a ball meets: another ball, or a piece of a wall or sensor. Balls order before pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Other(u32);

/// An [`Other`], unpacked for a `match`.
#[derive(Clone, Copy)]
pub(crate) enum Which {
    Ball(BallIx),
    Piece(PieceIx),
}

impl From<BallIx> for Other {
    #[inline(always)]
    fn from(ball: BallIx) -> Self {
        Self(ball.0)
    }
}

impl From<PieceIx> for Other {
    #[inline(always)]
    fn from(piece: PieceIx) -> Self {
        Self(piece.number() | MAX_SLOTS)
    }
}

impl Other {
    /// No `Other` uses these bits of its word.
    pub(super) const SPARE_BITS: u32 = !(2 * MAX_SLOTS - 1);

    #[inline(always)]
    pub fn which(self) -> Which {
        match self.0 {
            ..MAX_SLOTS => Which::Ball(BallIx(self.0)),
            MAX_SLOTS.. => Which::Piece(PieceIx::new(self.0 % MAX_SLOTS)),
        }
    }

    #[inline(always)]
    pub fn as_ball(self) -> Option<BallIx> {
        if let Which::Ball(ball) = self.which() { Some(ball) } else { None }
    }

    #[inline(always)]
    pub fn as_piece(self) -> Option<PieceIx> {
        if let Which::Piece(piece) = self.which() { Some(piece) } else { None }
    }

    #[inline(always)]
    pub(super) fn to_word(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub(super) fn from_word(word: u32) -> Self {
        Self(word & !Self::SPARE_BITS)
    }
}

/// Two things that may meet, in the one order that everything uses: a free ball before a driven one,
/// a ball before a piece, and otherwise the lower slot first. [`Balls::key`](super::Balls::key) makes
/// one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PairKey {
    pub a: BallIx,
    pub b: Other,
    in_order: (),
}

impl PairKey {
    #[inline(always)]
    pub fn with_piece(ball: BallIx, piece: PieceIx) -> Self {
        Self::in_order(ball, piece.into())
    }

    #[inline(always)]
    pub(super) const fn in_order(a: BallIx, b: Other) -> Self {
        Self { a, b, in_order: () }
    }

    /// The side that isn't `ball`.
    #[inline]
    pub fn partner(self, ball: BallIx) -> Other {
        if self.a == ball { self.b } else { self.a.into() }
    }

    /// `a`, and `b` if that is a ball.
    #[inline]
    pub fn balls(self) -> impl Iterator<Item = BallIx> {
        core::iter::once(self.a).chain(self.b.as_ball())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ball_orders_before_every_piece_and_both_unpack() {
        let (ball, piece) = (BallIx::new(MAX_SLOTS - 1), PieceIx::new(0));
        let (first, second) = (Other::from(ball), Other::from(piece));
        assert!(first < second);
        assert_eq!((first.as_ball(), first.as_piece()), (Some(ball), None));
        assert_eq!((second.as_ball(), second.as_piece()), (None, Some(piece)));
    }
}
