//! The phase that moves everything to the end of the part, and ends what was noted in it.

use super::crowd;
use super::part::Part;
use super::stillness::{count_stillness, is_motionless};
use crate::state::{
    BallIx, BallsMut, CellsMut, FixturesMut, Flags, Pairs, PairsMut, Path, Settings, Trees,
};
use crate::{Scalar, Vec2};

/// A ball is out of range where its position is rounded by more than this share of its radius. Much
/// beyond that, rounding alone could put its centre across a wall.
const COARSEST: f64 = 1.0 / 16.0;

/// A ball's angle loses its whole turns when it passes this. In `f32` a much larger one would round a
/// slow spin away; a smaller one would surprise more games that count turns.
const LARGEST_ANGLE: f64 = 1024.0;

/// Moves the awake balls and the walls, and puts to sleep a ball that has long lain still on nothing.
/// False if anything is out of range; the pairs and the cells change only then.
#[inline(never)]
pub(super) fn finish<T: Scalar>(
    balls: &mut BallsMut<'_, T>,
    pairs: &mut PairsMut<'_, T>,
    fixtures: &mut FixturesMut<'_, T>,
    cells: &mut CellsMut<'_, T>,
    trees: Trees<'_, T>,
    settings: &Settings<T>,
    part: &Part<T>,
) -> bool {
    let (mut awake, dt, mut in_range) = (balls.walk_awake(), part.dt, true);
    while let Some(ball) = balls.find_path(&mut awake, |path| !finish_plainly(path, dt)) {
        balls.path(ball).settle_up(dt);
        cool(balls, pairs.read(), ball, part);
        let mut path = balls.path(ball);
        if path.body().angle.abs() > T::of(LARGEST_ANGLE) {
            path.unwind();
        }
        let held = !path.keep_in_range();
        in_range &= !held
            && path.body().position.taxicab().rounding() <= path.body().radius * T::of(COARSEST);
        if held {
            cells.spoil();
            forget_forces(pairs, ball);
        }
        let alone = is_motionless(&path) && path.chord() == Vec2::ZERO && !path.is(Flags::RESTING);
        if alone && count_stillness(balls, ball, true, settings, part) {
            balls.fall_asleep(ball);
        }
        balls.path(ball).end_part();
    }
    trees.for_mobile_walls(fixtures, &mut |wall| in_range &= wall.arrive(dt));
    in_range
}

/// Moves a ball to the end of the part. False if it needs more than that.
#[inline(always)]
fn finish_plainly<T: Scalar>(mut path: Path<'_, T>, dt: T) -> bool {
    let settled = path.arrive(dt);
    let body = path.body();
    let (distance, speed) = (body.position.taxicab(), body.velocity.taxicab());
    let plain = distance + speed + body.spin.abs() <= T::WORLD_RANGE.1
        && distance.rounding() <= body.radius * T::of(COARSEST)
        && speed > T::ZERO
        && body.angle.abs() <= T::of(LARGEST_ANGLE)
        && settled;
    if plain {
        path.end_part();
    }
    plain
}

/// Takes a part's worth from a ball's heat and its steering.
fn cool<T: Scalar>(balls: &mut BallsMut<'_, T>, pairs: Pairs<'_, T>, ball: BallIx, part: &Part<T>) {
    let (heat, was_crowded) = (balls.read().heat(ball), balls[ball].is(Flags::CROWDED));
    let (heat, crowded) =
        crowd::cool(heat, was_crowded, || crowd::has_company(balls.read(), pairs, ball), part);
    balls.set_heat(ball, heat, crowded);
    // A ball that wasn't crowded had all of it at once.
    let left = if was_crowded { T::ONE - part.dt / part.steering_time() } else { T::ZERO };
    balls.path(ball).carry_steering(left, crowded);
}

/// Forces that overflowed would throw a ball out of range again in every step.
fn forget_forces<T: Scalar>(pairs: &mut PairsMut<'_, T>, ball: BallIx) {
    let mut walk = pairs.walk(ball);
    while let Some(index) = walk.next(pairs) {
        pairs[index].leave_solver();
    }
}
