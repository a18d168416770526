//! Reading several stores together.

use super::{BallIx, Balls, Fixtures, Other, Pair, PairIx, PairKey, Pairs, Settings, Which};
use crate::material::Material;
use crate::{Party, Scalar, Vec2};

/// Everything that a result may depend on, lent out to be read.
#[derive(Clone, Copy)]
pub(crate) struct View<'a, T> {
    pub settings: &'a Settings<T>,
    pub balls: Balls<'a, T>,
    pub pairs: Pairs<'a, T>,
    pub fixtures: Fixtures<'a, T>,
}

impl<'a, T: Scalar> View<'a, T> {
    #[inline]
    pub fn party(&self, other: Other) -> Party {
        match other.which() {
            Which::Ball(ball) => self.balls.party(ball),
            Which::Piece(piece) => self.fixtures.party(self.fixtures.owner(piece)),
        }
    }

    #[inline]
    pub fn parties(&self, key: PairKey) -> [Party; 2] {
        [self.balls.party(key.a), self.party(key.b)]
    }

    /// Whether their layers let a ball meet something.
    #[inline]
    pub fn layers_meet(&self, ball: BallIx, other: Other) -> bool {
        self.balls.layers(ball).meets(match other.which() {
            Which::Ball(other) => self.balls.layers(other),
            Which::Piece(piece) => self.fixtures.of(piece).layers(),
        })
    }

    /// The acceleration that gravity, its own force and the field give a ball: none if it is held or driven.
    #[inline]
    pub fn pull(&self, ball: BallIx) -> Vec2<T> {
        self.balls.pull(ball, self.settings.gravity)
    }

    #[inline]
    pub fn find_pair(&self, key: PairKey) -> Option<(PairIx, &'a Pair<T>)> {
        self.pairs.find(key, self.balls)
    }

    pub fn is_sensor(&self, other: Other) -> bool {
        other.as_piece().is_some_and(|piece| !self.fixtures.is_wall(piece))
    }
}

/// Whether anything has ever had a setting of its own that bears on its contacts.
#[inline(always)]
pub(crate) fn any_own_rules<T: Scalar>(balls: Balls<'_, T>, fixtures: Fixtures<'_, T>) -> bool {
    balls.any_rules() | fixtures.any_material_wins()
}

/// Whether the material of each side of a pair counts instead of the other's.
pub(crate) fn winners<T: Scalar>(
    balls: Balls<'_, T>,
    fixtures: Fixtures<'_, T>,
    sides: [Other; 2],
) -> [bool; 2] {
    sides.map(|side| match side.which() {
        Which::Ball(ball) => balls.rules(ball).material_wins,
        Which::Piece(piece) => fixtures.of(piece).material_wins(),
    })
}

/// The materials with which two things meet, given their own: if just one wins, both have that.
#[inline(always)]
pub(crate) fn materials_that_count<T: Scalar>(
    balls: Balls<'_, T>,
    fixtures: Fixtures<'_, T>,
    sides: [Other; 2],
    own: [Material<T>; 2],
) -> [Material<T>; 2] {
    match winners(balls, fixtures, sides) {
        [true, false] => [own[0]; 2],
        [false, true] => [own[1]; 2],
        _ => own,
    }
}
