//! One impact between a ball and another ball or a wall.
//!
//! The impulse comes from the true velocities and is added to the chords too. That keeps energy
//! exact under gravity, although the chord is not the parabola.

use super::budget::{count_squeeze, is_jammed};
use super::chords::separate_chords;
use super::round::Round;
use super::skim::skim;
use super::ties::SIMULTANEOUS;
use crate::Scalar;
use crate::impulse::strike;
use crate::split::Split;
use crate::state::{Flags, Other, PairKey, stall};
use crate::step::tuning::TOO_FAR;

/// Gives the driver that had to stall for it, if one did.
#[inline(never)]
pub(super) fn impact<T: Scalar>(round: &mut Round<'_, T>, key: PairKey, now: T) -> Option<Other> {
    let (a, free) = (key.a, round.balls.read().free(key.b));
    round.arrive(a, now);
    if let Some(b) = free {
        round.arrive(b, now);
    }
    round.charge(a, free);
    let mut touch = round.manifold(key, now);
    let crushed = free.is_none()
        && count_squeeze(&mut round.balls, round.pairs.read(), round.fixtures.read(), key, &touch);
    if crushed {
        stall(&mut round.balls, &mut round.fixtures, &mut round.log, key.b, now);
        key.b.as_ball().into_iter().for_each(|driver| round.arrive(driver, now));
        touch = round.manifold(key, now);
    }
    let stalled = crushed.then_some(key.b);
    let late = touch.chord_approach.abs() * now.rounding() * T::of(8.0);
    if touch.line.gap
        > touch.radius * T::of(TOO_FAR) + touch.noise * T::of(2.0 * SIMULTANEOUS) + late
    {
        return stalled;
    }

    let mut contact = touch.contact();
    let (mut new_a, mut new_b) = (touch.a, touch.b);
    let jammed = free.is_none() && is_jammed(&round.scene(), key, &touch);
    if crushed || jammed || round.balls.read().flags_of(key).has(Flags::HELD) {
        new_a.material.restitution = T::ZERO;
    }
    let split = Split::by_mass(touch.a.mass, touch.b.mass);
    let bent = touch.follows_bend(round.part.tick);
    if touch.skims || bent {
        let pull =
            if bent { touch.bend } else { round.scene().pull(a).dot(touch.line.normal).abs() };
        contact.impulse = skim(&mut new_a, &touch, &split, pull * round.part.tick);
    } else if contact.speed > touch.speed_noise()
        || (touch.kick > T::ZERO && contact.speed >= T::ZERO)
    {
        contact.impulse =
            strike(&mut new_a, &mut new_b, &split, &touch.line, contact.speed, touch.kick);
    }
    round.redirect(a, &new_a, now);
    if let Some(b) = free {
        round.redirect(b, &new_b, now);
    }
    round.record(key, &touch, contact, now);
    separate_chords(&mut round.balls, key, &touch, round.settings, round.part.dt);
    stalled
}
