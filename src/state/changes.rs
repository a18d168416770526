//! The changes that span stores, for a phase of the step and for the game's edits alike.

use super::{BallIx, BallsMut, CellsMut, FixturesMut, Flags, Log, Other, Pairs, Which};
use crate::{Scalar, Vec2};

/// Wakes a ball and all that rest on it or under it, and restarts its wait for sleep.
#[inline]
pub(crate) fn wake<T: Scalar>(balls: &mut BallsMut<'_, T>, pairs: Pairs<'_, T>, ball: BallIx) {
    balls.set_stillness(ball, T::ZERO);
    if balls[ball].is(Flags::ASLEEP) {
        wake_island(balls, pairs, ball);
    }
}

#[cold]
fn wake_island<T: Scalar>(balls: &mut BallsMut<'_, T>, pairs: Pairs<'_, T>, first: BallIx) {
    balls.flood(first, |balls, ball| {
        balls.set_stillness(ball, T::ZERO);
        for (_, pair) in pairs.of(ball).filter(|(_, pair)| pair.is_resting()) {
            let partner = balls.read().free(pair.key().partner(ball));
            if let Some(partner) = partner.filter(|&partner| balls[partner].is(Flags::ASLEEP)) {
                balls.list(partner);
            }
        }
    });
}

/// Wakes a ball that may touch things it has no pair with, and has the next part look.
pub(crate) fn refresh<T: Scalar>(balls: &mut BallsMut<'_, T>, pairs: Pairs<'_, T>, ball: BallIx) {
    wake(balls, pairs, ball);
    balls.set_fresh(ball);
}

/// Puts a ball somewhere else, with no path from where it was.
pub(crate) fn teleport<T: Scalar>(
    balls: &mut BallsMut<'_, T>,
    cells: &mut CellsMut<'_, T>,
    pairs: Pairs<'_, T>,
    ball: BallIx,
    position: Vec2<T>,
) {
    balls.path(ball).teleport(position);
    cells.update(ball, &balls[ball], T::ZERO);
    refresh(balls, pairs, ball);
}

/// Stops a driven ball or a wall where it is `now`, for the rest of the step.
#[cold]
pub(crate) fn stall<T: Scalar>(
    balls: &mut BallsMut<'_, T>,
    fixtures: &mut FixturesMut<'_, T>,
    log: &mut Log<'_, T>,
    driver: Other,
    now: T,
) {
    log.report.stalled = true;
    match driver.which() {
        Which::Ball(ball) => balls.path(ball).stall(now),
        Which::Piece(piece) => {
            let wall = fixtures.read().owner(piece);
            fixtures.wall_mut(wall).into_iter().for_each(|wall| wall.stall(now));
        }
    }
}
