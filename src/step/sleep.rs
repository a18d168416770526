//! The phase that puts still islands to sleep. `finish` does so for a ball that is in no island, and
//! `count_stillness` has the conditions that both share.
//!
//! Only a ball that is wedged between loaded contacts, braked on a pile or buried in one may be called still while
//! it creeps. Any other has to be at rest to within rounding, so sleep never stops one that drifts or rolls.

use super::islands::{Bearing, Islands};
use super::part::Part;
use super::scene::Scene;
use super::stillness::{PATIENCE, count_stillness};
use super::tuning::{CREEP, DRIFT, SETTLING, SLOW};
use crate::geometry::{Aabb, Disc};
use crate::state::{BallIx, Balls, BallsMut, Fixtures, Flags, Nearby, Pairs, Settings, meets_wall};
use crate::{Scalar, Vec2};

/// How many of its radii above it a ball's cover may be. Less misses a small ball under large ones.
const HIGHEST_COVER: f64 = 32.0;

/// Counts how long each ball of the islands has been still, and stops the islands that have been for long
/// enough.
#[inline(never)]
pub(super) fn sleep<T: Scalar>(
    balls: &mut BallsMut<'_, T>,
    islands: &mut Islands<'_, T>,
    pairs: Pairs<'_, T>,
    fixtures: Fixtures<'_, T>,
    nearby: Nearby<'_, T>,
    settings: &Settings<T>,
    part: &Part<T>,
) {
    let (mut balls, mut any_ready) = (balls.reborrow(), false);
    for place in islands.places() {
        let ball = islands.member(place);
        let is_buried = |pull| {
            is_buried(
                Scene::new(balls.read(), pairs, fixtures, settings, part),
                &nearby,
                ball,
                pull,
            )
        };
        let still = is_still(balls.read(), islands, ball, settings, part, is_buried);
        if count_stillness(&mut balls, ball, still, settings, part) {
            any_ready = true;
        } else {
            islands.keep_awake(ball);
        }
    }
    for ball in islands.members(islands.places()).take_while(|_| any_ready) {
        if islands.may_sleep(ball) {
            balls.fall_asleep(ball);
        }
    }
}

#[inline(always)]
fn is_still<T: Scalar>(
    balls: Balls<'_, T>,
    islands: &Islands<'_, T>,
    index: BallIx,
    settings: &Settings<T>,
    part: &Part<T>,
    is_buried: impl FnOnce(Vec2<T>) -> bool,
) -> bool {
    let ball = &balls[index];
    let (body, unit) = (ball.body(), ball.body().radius * part.per_tick);
    let rim = (body.spin * body.radius).abs();
    let speed = (body.velocity.taxicab() + rim).at_least(ball.chord().taxicab());
    // The springs take up the rounding of positions, which shows as a shiver. A speed below that
    // hardly changes the position, so it may never find the bottom of a bowl and die away.
    let shiver = body.position.taxicab().rounding() * part.per_tick;
    let creep = unit * T::of(CREEP) + shiver;
    if islands.is_carried(index) || speed > creep + unit * T::of(SLOW) {
        return false;
    }
    // A ball that rides on a pile has all of that pile's creep. A real collapse shows at the walls.
    let rides = ball.is(Flags::LOSSY) & (islands.bearing(index) == Bearing::Balls);
    let settling = if rides { unit * T::of(SETTLING) + shiver } else { creep };
    let is_braked = || rides && settings.rolling_resistance > T::ZERO && body.friction() > T::ZERO;
    if speed <= settling && (islands.is_wedged(index) || is_braked()) {
        return true;
    }
    // On one contact, a ball can only be at rest if that is straight under it.
    let pull = balls.pull(index, settings.gravity);
    let sideways = pull
        .try_normalize()
        .map_or(body.velocity.taxicab(), |down| down.perp_dot(body.velocity).abs());
    let drift =
        unit * T::of(DRIFT) + (pull.taxicab() * part.tick).rounding() * T::of(16.0) + shiver;
    (sideways + rim <= drift && speed <= creep)
        || (ball.is(Flags::LOSSY)
            && (!is_due_a_look(balls.stillness(index), islands.bearing(index), part)
                || is_buried(pull)))
}

/// Whether to look for the cover of a slow ball that has been still for so long. Looking takes time, so the more
/// a ball is part of a pile, the less often that is done.
#[inline(always)]
fn is_due_a_look<T: Scalar>(stillness: T, bearing: Bearing, part: &Part<T>) -> bool {
    let is_nearly = |ticks: f64| {
        let wait = part.tick * T::of(ticks) - stillness;
        wait > T::ZERO && wait <= part.dt + part.dt
    };
    match bearing {
        Bearing::Balls => is_nearly(PATIENCE),
        // One look could be at the turn of a swing, as of a row of balls in a bowl.
        Bearing::BallsAndWalls => is_nearly(PATIENCE / 4.0) || is_nearly(PATIENCE),
        Bearing::NoBall => true,
    }
}

/// Whether a ball has one that is at rest straight above it, with no wall between. In a cave under a pile,
/// nothing else would ever stop it rolling to and fro.
#[inline(never)]
fn is_buried<T: Scalar>(
    scene: Scene<'_, T>,
    nearby: &Nearby<'_, T>,
    ball: BallIx,
    pull: Vec2<T>,
) -> bool {
    let (body, up) = (scene.balls[ball].body(), -pull.normalize_or_zero());
    let covers = |other: BallIx, reach: T| {
        let (cover, offset) =
            (&scene.balls[other], scene.balls[other].body().position - body.position);
        let (height, aside, radius) =
            (up.dot(offset), up.perp_dot(offset).abs(), cover.body().radius);
        let rests = cover.is(Flags::ASLEEP | Flags::RESTING) && !cover.body().is_driven();
        rests
            && height > T::ZERO
            && height <= reach
            && aside < radius
            && scene.layers_meet(ball, other.into())
            && !meets_wall(
                scene.fixtures,
                nearby.trees,
                scene.balls.layers(ball),
                Disc { centre: body.position, radius: T::ZERO },
                up * height,
            )
    };
    // Within a pile the cover is near, and a search that far would meet hundreds of balls.
    [T::of(HIGHEST_COVER / 8.0), T::of(HIGHEST_COVER)].into_iter().any(|reach| {
        let (reach, mut found) = (body.radius * reach, false);
        let way = Aabb::between(body.position, body.position + up * reach);
        nearby.balls(&scene, way.disc(), &mut |other| found = found || covers(other, reach));
        found
    })
}
