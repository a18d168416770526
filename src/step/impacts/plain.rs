//! The short way for a plain impact, which is nearly all that happens in a gas: two free balls that touch nothing
//! else bounce, lose nothing, and leave no pair. It gives what [`single`](super::single) would.

use super::budget::ALLOWANCE;
use super::chords::separate_chords;
use super::round::Round;
use crate::impulse::strike;
use crate::split::Split;
use crate::state::{BallIx, Flags, Mark, PairKey};
use crate::step::scene::Manifold;
use crate::step::tuning::TOO_FAR;
use crate::{Hit, Scalar, Vec2};

/// False if the impact isn't plain. Then the balls have at most been moved on to `now`.
#[inline(always)]
pub(super) fn impact<T: Scalar>(round: &mut Round<'_, T>, key: PairKey, b: BallIx, now: T) -> bool {
    let (settings, part, balls) = (round.settings, round.part, round.balls.read());
    let has_rules = |ball| balls.own_rules(ball).is_some();
    if round.hooks.is_some() || (balls.any_rules() && (has_rules(key.a) || has_rules(b))) {
        return false;
    }
    let [mut first, mut second] = round.balls.paths([key.a, b]);
    let busy = Flags::PAIRED
        | Flags::ASLEEP
        | Flags::HELD
        | Flags::FORCED
        | Flags::NUDGED
        | Flags::WAITING;
    let (flags, used) =
        (first.flags() | second.flags(), [first.flags().impacts(), second.flags().impacts()]);
    let still = (first.body().velocity == Vec2::ZERO) | (second.body().velocity == Vec2::ZERO);
    if flags.has(busy) | second.body().is_driven() | still | (used[0].min(used[1]) >= ALLOWANCE) {
        return false;
    }
    first.advance(now);
    second.advance(now);
    let touch = Manifold::of_balls(first.at(now), second.at(now), [key.a, b]);
    let mut contact = touch.contact();
    let touches = (-touch.noise..=touch.radius * T::of(TOO_FAR)).contains(&touch.line.gap);
    let fast =
        contact.speed > touch.speed_noise().at_least(touch.slow([settings.gravity; 2], part));
    if !(touches & fast) || touch.is_lossy(settings) {
        return false;
    }

    let (mut new_a, mut new_b, split) =
        (touch.a, touch.b, Split::by_mass(touch.a.mass, touch.b.mass));
    contact.impulse = strike(&mut new_a, &mut new_b, &split, &touch.line, contact.speed, T::ZERO);
    first.redirect(&new_a, now, part.dt, settings);
    second.redirect(&new_b, now, part.dt, settings);
    round.balls.count_impact(if used[1] < used[0] { b } else { key.a });
    for ball in [key.a, b] {
        round.enlist(ball);
        round.balls.mark(ball, Mark::DEFLECTED | Mark::STRUCK);
    }
    if contact.impulse > T::ZERO {
        let [a, b] = [round.balls.read().party(key.a), round.balls.read().party(b)];
        round.log.hit(Hit { a, b, time: part.start + now, contact });
    }
    separate_chords(&mut round.balls, key, &touch, settings, part.dt);
    true
}
