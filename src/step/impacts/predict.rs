//! When two balls next have an impact.
//!
//! A prediction depends only on the two paths and their pair, not on when it is made. So one that
//! is out of date can be told by making it again, and no cache can change a result.

use crate::geometry::noise;
use crate::impulse::speed_noise;
use crate::state::{Ball, BallIx, Flags, Pair};
use crate::step::part::Part;
use crate::step::scene::{Manifold, Scene};
use crate::step::tuning::{DEEPEST_ABSORBED, GUARD, LEAST_CALM, NEAR, SHALLOW};
use crate::sweep::enter_circle;
use crate::{Scalar, Vec2};

#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn ball_impact<T: Scalar>(scene: &Scene<'_, T>, i: BallIx, j: BallIx) -> Option<T> {
    let (a, b) = (&scene.balls[i], &scene.balls[j]);
    let start = a.since().at_least(b.since());
    may_meet(a, b, b.position_at(start) - a.position_at(start), scene.part.dt - start, scene.part)
        .then(|| judge(scene, i, j))
        .flatten()
}

/// Rules out most neighbours, with no branch. They are `offset` apart with `time` left.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn may_meet<T: Scalar>(
    a: &Ball<T>,
    b: &Ball<T>,
    offset: Vec2<T>,
    time: T,
    part: &Part<T>,
) -> bool {
    let (first, second) = (a.body(), b.body());
    let (reach, closing) = (first.radius + second.radius, offset.dot(a.chord() - b.chord()));
    // The squared distance falls no faster than it does at first.
    let excess = offset.length_squared() - reach * reach;
    let in_time = (closing > T::ZERO) & (excess <= (closing + closing) * time);
    if !(a.flags() | b.flags()).has(Flags::LOSSY) {
        return in_time;
    }
    let scale = reach * first.radius.at_most(second.radius);
    let creeps = (a.is(Flags::LOSSY) & b.is(Flags::LOSSY))
        & (closing <= scale * (part.per_tick * T::of(LEAST_CALM)))
        & (excess < -noise(first.position + second.position, reach) * reach)
        & (excess > -scale * T::of(2.0 * SHALLOW));
    in_time & !creeps
}

/// When two balls that [may meet](may_meet) have an impact.
#[inline(never)]
pub(super) fn judge<T: Scalar>(scene: &Scene<'_, T>, i: BallIx, j: BallIx) -> Option<T> {
    let key = scene.balls.key(i, j.into());
    let (a, b) = (&scene.balls[key.a], &scene.balls[if key.a == i { j } else { i }]);
    let (reach, radius) =
        (a.body().radius + b.body().radius, a.body().radius.at_most(b.body().radius));
    let (time, either) = (touch_time(a, b, reach, scene.part.dt)?, a.flags() | b.flags());
    if let Some((_, pair)) = scene.find_pair(key) {
        if !is_undisturbed(pair, either) && !absorbs(scene, pair, &scene.manifold(key, time)) {
            return Some(time);
        }
        let eased = either.has(Flags::NUDGED) && !b.body().is_driven();
        return if eased {
            None
        } else {
            touch_time(a, b, reach - radius * T::of(GUARD), scene.part.dt)
        };
    }
    // Balls in a heap that have had no room for a pair yet must not jam those that have.
    let unadmitted = either.has(Flags::FRESH)
        && a.position_at(time).distance(b.position_at(time)) < reach - radius * T::of(NEAR);
    let meet = !a.body().is_driven() && b.is(Flags::ALIVE) && scene.layers_meet(key.a, key.b);
    (meet && !unadmitted).then_some(time)
}

/// When the centres of two balls come within `reach`, if they do by `end`.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn touch_time<T: Scalar>(a: &Ball<T>, b: &Ball<T>, reach: T, end: T) -> Option<T> {
    let start = a.since().at_least(b.since());
    let (offset, relative) = (b.position_at(start) - a.position_at(start), a.chord() - b.chord());
    if offset.dot(relative) <= speed_noise(a.chord(), b.chord()) * reach {
        return None;
    }
    Some(start + enter_circle(offset, relative, reach)?).filter(|&time| time <= end)
}

/// Whether a pair, whose balls have these flags, is going just as the solver left it.
#[inline(always)]
pub(super) fn is_undisturbed<T: Scalar>(pair: &Pair<T>, flags: Flags) -> bool {
    pair.is_resting() && !flags.has(Flags::DEFLECTED)
}

/// Whether a pair takes this approach without an impact.
#[inline]
pub(super) fn absorbs<T: Scalar>(
    scene: &Scene<'_, T>,
    pair: &Pair<T>,
    touch: &Manifold<T>,
) -> bool {
    let (limit, tick) = (pair.limit(scene.part.tick), scene.part.tick);
    // Springs push the overlap out again against the load, which adds energy, so a pair under a
    // heavy one takes less. Otherwise a deep pile would feed its own shaking.
    let load = T::ONE + pair.force[0] * tick * tick / touch.radius;
    // A wall that bends into the ball's path will be approaching faster by the end of the part.
    limit > T::ZERO
        && touch.may_rest()
        && touch.approach() + touch.bend * tick <= limit
        && touch.chord_approach * tick * load < touch.radius * T::of(DEEPEST_ABSORBED)
        && !scene.balls.flags_of(pair.key()).has(Flags::ASLEEP)
}
