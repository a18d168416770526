//! One impact between a ball and another ball or a wall.
//!
//! The impulse comes from the true velocities and is added to the chords too. That keeps energy
//! exact under gravity, although the chord is not the parabola.

use super::budget::{count_squeeze, is_jammed};
use super::chords::separate_chords;
use super::round::Round;
use super::say::{Say, ask};
use super::skim::skim;
use crate::split::Split;
use crate::state::{Flags, Other, PairKey, stall};
use crate::step::limits::keep_to_limits;
use crate::step::scene::Manifold;
use crate::{Body, Contact, Scalar};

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
    let say = if round.hooks.is_some() { ask_first(round, key, now) } else { Say::Bounce };
    if say == Say::Passed {
        return None;
    }
    let crushed = free.is_none()
        && count_squeeze(&mut round.balls, round.pairs.read(), round.fixtures.read(), key, &touch);
    if crushed {
        touch = stall_driver(round, key, now);
    }
    if touch.line.gap > touch.reach(now) {
        return crushed.then_some(key.b);
    }

    let dead = crushed || (free.is_none() && is_jammed(&round.scene(), key, &touch));
    let (mut new, mut contact) = rebound(round, key, &touch, dead);
    if let Say::Leave(velocity) = say {
        new[0].velocity = velocity;
    }
    let slowed = round.balls.read().any_rules()
        && keep_to_limits(round.balls.read(), (a, key.b), &touch, &mut new);
    if slowed || say != Say::Bounce {
        contact = touch.felt(contact, new[0].velocity);
    }
    round.redirect(a, &new[0], now);
    if let Some(b) = free {
        round.redirect(b, &new[1], now);
    }
    round.record(key, &touch, contact, now);
    let outrun = touch.outruns;
    if outrun {
        touch = stall_driver(round, key, now);
    }
    separate_chords(&mut round.balls, key, &touch, round.settings, round.part.dt);
    (crushed || outrun).then_some(key.b)
}

/// The two bodies as their materials would leave them, or with no bounce if it is `dead`.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn rebound<T: Scalar>(
    round: &Round<'_, T>,
    key: PairKey,
    touch: &Manifold<T>,
    dead: bool,
) -> ([Body<T>; 2], Contact<T>) {
    let (mut a, mut b, mut contact) = (touch.a, touch.b, touch.contact());
    if dead || round.balls.read().flags_of(key).has(Flags::HELD) {
        a.material.restitution = T::ZERO;
    }
    let split = Split::by_mass(touch.a.mass, touch.b.mass);
    let bent = touch.follows_bend(round.part.tick);
    if touch.skims || bent {
        let pull =
            if bent { touch.bend } else { round.scene().pull(key.a).dot(touch.line.normal).abs() };
        contact.impulse = skim(&mut a, touch, &split, pull * round.part.tick);
    } else if contact.speed > touch.speed_noise()
        || (touch.kick > T::ZERO && contact.speed >= T::ZERO)
    {
        contact.impulse = touch.strike(&mut a, &mut b, &split, contact.speed);
    }
    ([a, b], contact)
}

/// Tells the hooks of the hit that is about to be.
#[inline(never)]
fn ask_first<T: Scalar>(round: &mut Round<'_, T>, key: PairKey, now: T) -> Say<T> {
    let touch = round.manifold(key, now);
    if touch.line.gap > touch.reach(now) {
        return Say::Bounce;
    }
    ask(round, key, &touch, rebound(round, key, &touch, false).1, now)
}

/// Stops the immovable side of a pair, and gives their manifold after that.
#[cold]
fn stall_driver<T: Scalar>(round: &mut Round<'_, T>, key: PairKey, now: T) -> Manifold<T> {
    stall(&mut round.balls, &mut round.fixtures, &mut round.log, key.b, now);
    key.b.as_ball().into_iter().for_each(|driver| round.arrive(driver, now));
    round.manifold(key, now)
}
