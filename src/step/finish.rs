//! The phase that moves everything to the end of the part, and ends what was noted in it.

use super::crowd;
use super::part::Part;
use super::stillness::{count_stillness, is_motionless};
use crate::scalar::Real;
use crate::scalar::simd::{Lane, Mask, WIDTH, pays_in_rows, with_lanes};
use crate::state::{
    AwakeWalk, BallIx, BallsMut, CellsMut, FixturesMut, Flags, Pairs, PairsMut, Path, Settings,
    Trees,
};
use crate::{Body, Scalar, Vec2};

/// A ball is out of range where its position is rounded by more than this share of its radius. Much
/// beyond that, rounding alone could put its centre across a wall.
const COARSEST: f64 = 1.0 / 16.0;

/// A ball's angle loses its whole turns when it passes this. In `f32` a much larger one would round a
/// slow spin away; a smaller one would surprise more games that count turns.
const LARGEST_ANGLE: f64 = 1024.0;

/// Moves the awake balls and the walls, and puts to sleep a ball that has long lain still on nothing.
/// False if anything is out of range; the pairs change only then.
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
    while awake.remaining() > 0 {
        let (mut some, arrived) = if pays_in_rows::<T>() {
            let arrived = finish_rows(balls, &mut awake, dt);
            (awake.take(WIDTH), arrived)
        } else {
            (awake.take(usize::MAX), false)
        };
        while let Some(ball) = balls.find_path(&mut some, |path| !finish_plainly(path, dt, arrived))
        {
            if part.is_last() && balls[ball].body().is_driven() && balls.path(ball).end_errand() {
                cells.update(ball, &balls[ball], T::ZERO);
            }
            let held = finish_with_care(balls, pairs.read(), ball, settings, part);
            let body = balls[ball].body();
            in_range &= !held && is_precise(body.position.taxicab(), body.radius);
            if held {
                cells.spoil();
                forget_forces(pairs, ball);
            }
        }
    }
    // Paying for a turn of a chord, or the last of a steering, can leave a ball over its speed limit.
    if balls.read().any_rules() {
        let mut awake = balls.walk_awake();
        while let Some(ball) = awake.next(balls) {
            balls.path(ball).keep_to_rules(T::ZERO);
        }
    }
    trees.for_mobile_walls(fixtures, &mut |wall| {
        in_range &= wall.arrive(dt);
        if part.is_last() {
            wall.end_errand();
        }
    });
    in_range
}

/// Finishes rows of balls until one needs more than a move. Says whether that row has been moved.
#[inline(never)]
fn finish_rows<T: Scalar>(balls: &mut BallsMut<'_, T>, awake: &mut AwakeWalk, dt: T) -> bool {
    let mut arrived = false;
    with_lanes!(lanes => balls.take_rows(awake, #[inline(always)] |mut row| {
        if row.flags().has(Flags::TO_SETTLE) {
            return false;
        }
        row.for_each(|mut path| path.arrive(dt));
        let balls = row.read(lanes);
        let turning = balls.two(|ball| [ball.body().angle, ball.body().spin]);
        arrived = is_plain(balls.positions(), balls.velocities(), turning, balls.radii()) != Mask::ALL;
        if !arrived {
            row.for_each(|mut path| path.end_part());
        }
        !arrived
    }));
    arrived
}

/// Moves a ball to the end of the part, unless it has `arrived`. False if it needs more than that.
#[inline(always)]
fn finish_plainly<T: Scalar>(mut path: Path<'_, T>, dt: T, arrived: bool) -> bool {
    if !arrived {
        path.arrive(dt);
    }
    let Body { position, velocity, angle, spin, radius, .. } = *path.body();
    let plain = !path.is(Flags::TO_SETTLE)
        && is_plain(position.to_array(), velocity.to_array(), [angle, spin], radius);
    if plain {
        path.end_part();
    }
    plain
}

/// Whether a ball, or each of a row, is moving and well within range.
#[inline(always)]
fn is_plain<L: Lane>(
    [x, y]: [L; 2],
    velocity: [L; 2],
    [angle, spin]: [L; 2],
    radius: L,
) -> L::Mask {
    let (distance, speed) = (x.size() + y.size(), velocity[0].size() + velocity[1].size());
    (distance + speed + spin.size()).is_at_most(x.spread(L::Number::WORLD_RANGE.1))
        & is_precise(distance, radius)
        & speed.is_positive()
        & angle.size().is_at_most(x.alike(LARGEST_ANGLE))
}

#[inline(always)]
fn is_precise<L: Lane>(distance: L, radius: L) -> L::Mask {
    distance.rounding_error().is_at_most(radius.times(COARSEST))
}

/// Says whether the ball had to be held at the edge of the range.
fn finish_with_care<T: Scalar>(
    balls: &mut BallsMut<'_, T>,
    pairs: Pairs<'_, T>,
    ball: BallIx,
    settings: &Settings<T>,
    part: &Part<T>,
) -> bool {
    balls.path(ball).settle_up(part.dt);
    cool(balls, pairs, ball, part);
    let mut path = balls.path(ball);
    if path.body().angle.abs() > T::of(LARGEST_ANGLE) {
        path.unwind();
    }
    let held = !path.keep_in_range();
    let alone = is_motionless(&path) && path.chord() == Vec2::ZERO && !path.is(Flags::RESTING);
    if alone && count_stillness(balls, ball, true, settings, part) {
        balls.fall_asleep(ball);
    }
    balls.path(ball).end_part();
    held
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
