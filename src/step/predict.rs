//! When two balls next have an impact.
//!
//! A prediction depends only on the two paths and their pair, not on when it is made. So one that
//! is out of date can be told by making it again, and no cache can change a result.

use super::resting::LEAST_CALM;
use super::site::{NEAR, Oracle, Site};
use crate::impulse::speed_noise;
use crate::state::{Ball, Flags, Other, Pair, noise};
use crate::sweep::enter_circle;
use crate::{Scalar, Vec2};

/// A pair absorbs an approach only if its chords close by less than this many radii in a tick.
/// More lets piles sink into each other; less turns their settling into impacts.
const DEEPEST_ABSORBED: f64 = 0.1;
/// No overlap is allowed past this many radii, whatever the pair would absorb. This is what keeps a
/// crushed ball on its own side of a wall.
pub(super) const GUARD: f64 = 0.5;

/// Two balls of a pile that overlap by less than this many radii, and only creep, are the solver's
/// business without looking their pair up. Deeper, the guard must get its say.
const SHALLOW: f64 = 0.1;

/// When the centres of two balls come within `reach`, if they do by `end`.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn touch_time<T: Scalar>(a: &Ball<T>, b: &Ball<T>, reach: T, end: T) -> Option<T> {
    let start = a.since.at_least(b.since);
    let (offset, relative) = (b.position_at(start) - a.position_at(start), a.chord - b.chord);
    if offset.dot(relative) <= speed_noise(a.chord, b.chord) * reach {
        return None;
    }
    Some(start + enter_circle(offset, relative, reach)?).filter(|&time| time <= end)
}

impl<T: Scalar> Oracle<'_, T> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn ball_impact(&self, i: u32, j: u32) -> Option<T> {
        let (a, b) = (&self.view.balls[i as usize], &self.view.balls[j as usize]);
        let start = a.since.at_least(b.since);
        self.may_meet(a, b, b.position_at(start) - a.position_at(start), self.part.dt - start)
            .then(|| self.judge(i, j))
            .flatten()
    }

    /// Rules out most neighbours, with no branch. They are `offset` apart with `time` left.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn may_meet(&self, a: &Ball<T>, b: &Ball<T>, offset: Vec2<T>, time: T) -> bool {
        let (reach, closing) = (a.body.radius + b.body.radius, offset.dot(a.chord - b.chord));
        // The squared distance falls no faster than it does at first.
        let excess = offset.length_squared() - reach * reach;
        let in_time = (closing > T::ZERO) & (excess <= (closing + closing) * time);
        if !(a.flags | b.flags).has(Flags::LOSSY) {
            return in_time;
        }
        let scale = reach * a.body.radius.at_most(b.body.radius);
        let creeps = (a.flags.has(Flags::LOSSY) & b.flags.has(Flags::LOSSY))
            & (closing <= scale * (self.part.per_tick * T::of(LEAST_CALM)))
            & (excess < -noise(a.body.position + b.body.position, reach) * reach)
            & (excess > -scale * T::of(2.0 * SHALLOW));
        in_time & !creeps
    }

    /// When two balls that [may meet](Self::may_meet) have an impact.
    #[inline(never)]
    pub(super) fn judge(&self, i: u32, j: u32) -> Option<T> {
        let (a, b) = self.view.ordered(i, Other::ball(j));
        let (first, second) = (&self.view.balls[a as usize], &self.view.balls[b.0 as usize]);
        let (reach, radius) =
            (first.body.radius + second.body.radius, first.body.radius.at_most(second.body.radius));
        let time = touch_time(first, second, reach, self.part.dt)?;
        if let Some((_, pair)) = self.view.find_pair(a, b) {
            if !self.is_undisturbed(pair) && !self.absorbs(pair, &self.site(a, b, time)) {
                return Some(time);
            }
            let eased = (first.flags | second.flags).has(Flags::NUDGED) && !second.body.is_driven();
            return if eased {
                None
            } else {
                touch_time(first, second, reach - radius * T::of(GUARD), self.part.dt)
            };
        }
        // Balls in a heap that have had no room for a pair yet must not jam those that have.
        let waiting = (first.flags | second.flags).has(Flags::FRESH)
            && first.position_at(time).distance(second.position_at(time))
                < reach - radius * T::of(NEAR);
        let meet = !first.body.is_driven()
            && second.flags.has(Flags::ALIVE)
            && self.view.layers_meet(a, b);
        (meet && !waiting).then_some(time)
    }

    /// Whether a pair is going just as the solver left it.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn is_undisturbed(&self, pair: &Pair<T>) -> bool {
        let flags = |ball: u32| self.view.balls[ball as usize].flags;
        let either = flags(pair.a) | pair.b.as_ball().map_or(Flags::NONE, flags);
        pair.is_resting() && !either.has(Flags::HIT)
    }

    /// Whether a pair takes this approach without an impact.
    #[inline]
    pub(super) fn absorbs(&self, pair: &Pair<T>, site: &Site<T>) -> bool {
        let (limit, tick) = (pair.limit(self.part.tick), self.part.tick);
        // Springs push the overlap out again against the load, which adds energy, so a pair under a
        // heavy one takes less. Otherwise a deep pile would feed its own shaking.
        let load = T::ONE + pair.force[0] * tick * tick / site.radius;
        // A wall that bends into the ball's path will be approaching faster by the end of the part.
        limit > T::ZERO
            && site.may_rest()
            && site.approach() + site.bend * tick <= limit
            && site.chord_approach * tick * load < site.radius * T::of(DEEPEST_ABSORBED)
            && !self.flags_of(pair.a, pair.b).has(Flags::ASLEEP)
    }

    /// When a ball next has an impact with another ball or a piece of wall.
    pub(super) fn impact_time(&self, ball: u32, other: Other, now: T) -> Option<T> {
        match other.as_ball() {
            Some(other) => self.ball_impact(ball, other),
            None => self.wall_impact(ball, other, now),
        }
    }
}
