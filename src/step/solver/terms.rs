//! What the solver needs to know of a pair's two sides, besides their motion.

use crate::Scalar;
use crate::material::Material;
use crate::state::{Balls, Fixtures, Pair, PairKey, Which, materials_that_count};
use crate::step::row::{GRIP_SHARE, shares};

#[derive(Clone, Copy)]
pub(super) struct Terms<T> {
    /// Each side's share of a change in their relative velocity.
    pub shares: [T; 2],
    /// The same for their relative spin: zero for a side that is locked.
    pub turning: [T; 2],
    /// The share of a slip that the centres take when the two grip.
    pub grip_share: T,
    pub friction: T,
    /// The smaller one.
    pub radius: T,
}

impl<T: Scalar> Terms<T> {
    /// `any_rules` is what [`any_own_rules`](crate::state::any_own_rules) says, which a loop should ask only once.
    #[inline(always)]
    pub fn of(
        pair: &Pair<T>,
        balls: &Balls<'_, T>,
        fixtures: &Fixtures<'_, T>,
        any_rules: bool,
    ) -> Self {
        let (a, alone) = (balls[pair.key().a].body(), [T::ONE, T::ZERO]);
        let (material, radius, shares) = match pair.key().b.which() {
            Which::Ball(b) => {
                let b = balls[b].body();
                let shares = if pair.moves_both() { shares([a.mass, b.mass]) } else { alone };
                (b.material, a.radius.at_most(b.radius), shares)
            }
            Which::Piece(piece) => (fixtures.wall_of(piece).wall().material, a.radius, alone),
        };
        let (friction, turning, grip_share) = match any_rules {
            true => by_own_rules(pair.key(), balls, fixtures, [a.material, material], shares),
            false => (a.material.against(material).friction, shares, T::of(GRIP_SHARE)),
        };
        Self { shares, turning, grip_share, friction, radius }
    }
}

/// The friction, the turning shares and the grip share, where a material may win or a spin may be locked.
#[cold]
#[inline(never)]
fn by_own_rules<T: Scalar>(
    key: PairKey,
    balls: &Balls<'_, T>,
    fixtures: &Fixtures<'_, T>,
    materials: [Material<T>; 2],
    shares: [T; 2],
) -> (T, [T; 2], T) {
    let [mine, theirs] = materials_that_count(*balls, *fixtures, [key.a.into(), key.b], materials);
    let (friction, locked) = (mine.against(theirs).friction, balls.locks(key));
    if locked == [false; 2] {
        return (friction, shares, T::of(GRIP_SHARE));
    }
    let [a, b] = [0, 1].map(|side| if locked[side] { T::ZERO } else { shares[side] });
    (friction, [a, b], T::ONE / (T::ONE + (a + b) + (a + b)))
}
