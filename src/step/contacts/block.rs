//! A block solve for two walls that face much the same way and both carry one ball, as in a shallow dip.
//!
//! Taking the two in turn, the solver would need many steps to move the load from one to the other, and
//! would meanwhile push the ball along. So the load is shared out at once, before the solver starts from it.

use crate::state::{BallIx, Pair, PairIx, Side};
use crate::step::row::shares;
use crate::step::scene::Scene;
use crate::wall::ALIGNED;
use crate::{Scalar, Vec2};

/// Two such pairs of a ball, if it has them, and how much force to move from the second to the first. That
/// is what would stop the ball from going across the dip in a tick, as far as neither would have to pull.
pub(super) fn load_to_move<T: Scalar>(
    scene: &Scene<'_, T>,
    ball: BallIx,
) -> Option<([PairIx; 2], T)> {
    let touches = |(_, pair): &(PairIx, &Pair<T>)| {
        let still =
            pair.key().b.as_piece().is_some_and(|piece| !scene.fixtures.of(piece).is_moving());
        still && pair.is_resting() && pair.separation <= T::ZERO
    };
    let walls = || scene.pairs.side(ball, Side::A).filter(touches);
    let ((i, first), (j, second)) = walls().enumerate().find_map(|(place, first)| {
        let alike =
            |(_, second): &(_, &Pair<T>)| second.normal.dot(first.1.normal) > T::of(ALIGNED);
        Some((first, walls().skip(place + 1).find(alike)?))
    })?;

    let (across, angle) = (first.normal - second.normal).direction_and_length()?;
    let own = &scene.balls[ball];
    let pushes: Vec2<T> = scene.pairs.of(ball).map(|(_, pair)| push_on(scene, ball, pair)).sum();
    let to_stop = own.body().velocity * scene.part.per_tick + own.acceleration() + pushes;
    Some(([i, j], (to_stop.dot(across) / angle).at_most(second.force[0]).at_least(-first.force[0])))
}

/// The acceleration that a pair's last forces give one of its balls.
fn push_on<T: Scalar>(scene: &Scene<'_, T>, ball: BallIx, pair: &Pair<T>) -> Vec2<T> {
    let mass = |ball: BallIx| scene.balls[ball].body().mass;
    let partner = pair.key().partner(ball).as_ball().map_or(T::ZERO, mass);
    let push = pair.normal.rotate(pair.force) * shares([mass(ball), partner])[0];
    if pair.key().a == ball { -push } else { push }
}
