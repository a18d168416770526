//! The phase that puts still islands to sleep.
//!
//! Only a ball that is wedged between loaded contacts, or shut in under others, may be called still
//! while it creeps. Any other has to be at rest to within rounding, so sleep never stops one that
//! drifts or rolls.

use super::islands::Islands;
use super::part::Part;
use super::scene::Scene;
use super::stillness::{PATIENCE, count_stillness};
use super::tuning::{CREEP, DRIFT, RATTLE};
use crate::geometry::Disc;
use crate::state::{BallIx, BallsMut, Fixtures, Flags, Nearby, Other, Pairs, Settings};
use crate::{Body, Scalar, Vec2};

/// How many radii away the sides and roof of a cave may be. Less misses the long, low ones that form
/// along a floor.
const CAVE: f64 = 6.0;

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
        let still = is_still(
            &Scene::new(balls.read(), pairs, fixtures, settings, part),
            &nearby,
            islands,
            ball,
        );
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
    scene: &Scene<'_, T>,
    nearby: &Nearby<'_, T>,
    islands: &Islands<'_, T>,
    index: BallIx,
) -> bool {
    let (ball, part) = (&scene.balls[index], scene.part);
    let (body, unit) = (ball.body(), ball.body().radius * part.per_tick);
    let rim = (body.spin * body.radius).abs();
    let speed = (body.velocity.taxicab() + rim).at_least(ball.chord().taxicab());
    // The springs take up the rounding of positions, which shows as a shiver. A speed below that
    // hardly changes the position, so it may never find the bottom of a bowl and die away.
    let shiver = body.position.taxicab().rounding() * part.per_tick;
    let creep = unit * T::of(CREEP) + shiver;
    if islands.is_carried(index) || speed > creep + unit * T::of(RATTLE) {
        return false;
    }
    if islands.is_wedged(index) && speed <= creep {
        return true;
    }
    // On one contact, a ball can only be at rest if that is straight under it.
    let pull = scene.pull(index);
    let sideways = pull
        .try_normalize()
        .map_or(body.velocity.taxicab(), |down| down.perp_dot(body.velocity).abs());
    let drift =
        unit * T::of(DRIFT) + (pull.taxicab() * part.tick).rounding() * T::of(16.0) + shiver;
    // Looking round is slow, so it is left until the ball is about to count as still.
    let last_chance = || {
        let wait = part.tick * T::of(PATIENCE) - scene.balls.stillness(index);
        wait > T::ZERO && wait <= part.dt + part.dt
    };
    (sideways + rim <= drift && speed <= creep)
        || (ball.is(Flags::LOSSY) && (!last_chance() || is_caged(*scene, nearby, index, pull)))
}

/// Whether a ball has another above it, and something on either side, within [`CAVE`].
#[inline(never)]
fn is_caged<T: Scalar>(
    scene: Scene<'_, T>,
    nearby: &Nearby<'_, T>,
    ball: BallIx,
    pull: Vec2<T>,
) -> bool {
    let (Body { position, radius, .. }, up) =
        (*scene.balls[ball].body(), -pull.normalize_or_zero());
    let mut open = [Some(up), Some(up.perp()), Some(-up.perp())];
    let mut consider = |other: Other| {
        let line = scene.manifold_from(ball, other, T::ZERO).line;
        if line.gap < radius * T::of(CAVE) && scene.layers_meet(ball, other) {
            // A roof of wall makes a tube or a small box, where a ball may well be meant to roll.
            for way in &mut open[usize::from(other.as_piece().is_some())..] {
                *way = way.filter(|way| way.dot(line.normal) < T::of(0.5));
            }
        }
    };
    nearby.obstacles(
        &scene,
        ball,
        Disc { centre: position, radius: radius * T::of(CAVE + 1.1) },
        &mut consider,
    );
    open == [None; 3]
}
