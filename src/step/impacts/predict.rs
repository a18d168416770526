//! When two balls next have an impact.
//!
//! A prediction depends only on the two paths and their pair, not on when it is made. So one that
//! is out of date can be told by making it again, and no cache can change a result.

use crate::impulse::speed_noise;
use crate::scalar::simd::Lane;
use crate::state::{Ball, BallIx, Flags, Pair, PairFlags};
use crate::step::absorb::absorbs;
use crate::step::scene::{Manifold, Scene, waivers};
use crate::step::tuning::{GUARD, NEAR, PUT_TOGETHER};
use crate::sweep::enter_circle;
use crate::{Scalar, Vec2};

#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn ball_impact<T: Scalar>(scene: &Scene<'_, T>, i: BallIx, j: BallIx) -> Option<T> {
    may_meet_by(&scene.balls[i], &scene.balls[j], scene.part.dt)
        .then(|| judge(scene, i, j))
        .flatten()
}

/// Whether two balls [may meet](may_meet) on what is left of their paths.
#[inline(always)]
pub(super) fn may_meet_by<T: Scalar>(a: &Ball<T>, b: &Ball<T>, end: T) -> bool {
    let start = a.since().at_least(b.since());
    may_meet(a, b, b.position_at(start) - a.position_at(start), end - start)
}

/// Rules out most neighbours, with no branch. They are `offset` apart with `time` left.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn may_meet<T: Scalar>(a: &Ball<T>, b: &Ball<T>, offset: Vec2<T>, time: T) -> bool {
    let (relative, reach) = (a.chord() - b.chord(), a.body().radius + b.body().radius);
    may_close(offset.to_array(), relative.to_array(), reach, time)
}

/// The same in numbers, for two balls or for a row of twos.
#[inline(always)]
pub(super) fn may_close<L: Lane>([x, y]: [L; 2], relative: [L; 2], reach: L, time: L) -> L::Mask {
    let closing = x * relative[0] + y * relative[1];
    // The squared distance falls no faster than it does at first.
    let excess = x * x + y * y - reach * reach;
    closing.is_positive() & excess.is_at_most((closing + closing) * time)
}

/// When two balls that [may meet](may_meet) have an impact.
#[inline(never)]
pub(super) fn judge<T: Scalar>(scene: &Scene<'_, T>, i: BallIx, j: BallIx) -> Option<T> {
    let key = scene.balls.key(i, j.into());
    let (a, b) = (&scene.balls[key.a], &scene.balls[if key.a == i { j } else { i }]);
    let (reach, radius) =
        (a.body().radius + b.body().radius, a.body().radius.at_most(b.body().radius));
    let (time, either) = (touch_time(a, b, reach, scene.part.dt)?, a.flags() | b.flags());
    let is_deeper =
        |depth: T| a.position_at(time).distance(b.position_at(time)) < reach - radius * depth;
    if let Some((_, pair)) = scene.find_pair(key) {
        if pair.is_waived() {
            let start = a.since().at_least(b.since());
            return (!waivers::holds(scene, key, start, time)).then_some(time);
        }
        if !is_undisturbed(pair, either) && !absorbs_touch(scene, pair, &scene.manifold(key, time))
        {
            return Some(time);
        }
        let eased =
            either.has(Flags::NUDGED) && !b.body().is_driven() && is_deeper(T::of(PUT_TOGETHER));
        return if eased {
            None
        } else {
            touch_time(a, b, reach - radius * T::of(GUARD), scene.part.dt)
        };
    }
    // Balls in a heap that have had no room for a pair yet must not jam those that have.
    let unadmitted = either.has(Flags::FRESH) && is_deeper(T::of(NEAR));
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

/// Whether a pair, whose balls have these flags, is going just as the solver left it, or is a crowd's.
#[inline(always)]
pub(super) fn is_undisturbed<T: Scalar>(pair: &Pair<T>, flags: Flags) -> bool {
    pair.is_resting()
        && (!flags.has(Flags::DEFLECTED)
            || (pair.is(PairFlags::CLAIMED) && flags.has(Flags::CROWDED)))
}

/// Whether a pair [`absorbs`] the touch that has been predicted for it.
#[inline]
pub(super) fn absorbs_touch<T: Scalar>(
    scene: &Scene<'_, T>,
    pair: &Pair<T>,
    touch: &Manifold<T>,
) -> bool {
    // A wall that bends into the ball's path will be approaching faster by the end of the part.
    let approach = touch.approach() + touch.bend * scene.part.tick;
    absorbs(
        pair,
        touch,
        [approach, touch.chord_approach],
        scene.balls.flags_of(pair.key()),
        scene.part,
    )
}
