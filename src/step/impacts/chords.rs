//! Turning chords that still approach after an impact, and paying for the energy that adds.
//!
//! Turning a chord upwards lifts a ball without slowing it. Unless that energy is taken back, a ball that
//! barely bounces gains height.

use crate::split::Split;
use crate::state::{BallIx, Balls, BallsMut, Flags, PairKey, Settings};
use crate::step::scene::Manifold;
use crate::{Scalar, Vec2};

/// Sees that two balls that have just had an impact move apart for the rest of a part that lasts until `end`.
#[inline(always)]
pub(super) fn separate_chords<T: Scalar>(
    balls: &mut BallsMut<'_, T>,
    key: PairKey,
    touch: &Manifold<T>,
    settings: &Settings<T>,
    end: T,
) {
    let chord = |ball: BallIx| balls[ball].chord();
    let approach =
        (chord(key.a) - key.b.as_ball().map_or(touch.b.velocity, chord)).dot(touch.line.normal);
    let leave =
        if touch.skims { touch.clearing_speed() * T::of(0.5) } else { touch.clearing_speed() };
    let change = approach + leave;
    if change > T::ZERO {
        // A little extra, so that rounding leaves them parting.
        turn_apart(balls, key, touch, change + change.rounding() * T::of(16.0), settings, end);
    }
}

/// Adds `change` to the speed at which the chords part.
fn turn_apart<T: Scalar>(
    balls: &mut BallsMut<'_, T>,
    key: PairKey,
    touch: &Manifold<T>,
    change: T,
    settings: &Settings<T>,
    end: T,
) {
    let (normal, left) = (touch.line.normal, end - balls[key.a].since());
    let free = [Some(key.a), balls.read().free(key.b)];
    let mut movable = free.map(|ball| ball.filter(|&ball| !balls[ball].is(Flags::WAITING)));
    if balls.read().any_rules() {
        movable = spare_the_limited(balls.read(), movable, normal * change);
    }
    let mass = |ball: Option<BallIx>| ball.map_or(T::ZERO, |ball| balls[ball].body().mass);
    let split = Split::by_mass(mass(movable[0]), mass(movable[1]));
    let shares = [-split.a, split.b];

    let mut pulls = [Vec2::ZERO; 2];
    for side in 0..2 {
        if let Some(mut path) = movable[side].map(|ball| balls.path(ball)) {
            pulls[side] = path.felt_pull(settings);
            path.turn_chord(normal * (change * shares[side]), end, settings);
        }
    }
    // The energy added, for each unit of reduced mass.
    let mut owed = (pulls[0] - pulls[1]).dot(normal) * change * left;
    if owed == T::ZERO {
        return;
    }

    // It is taken from their speed along the normal, which keeps momentum.
    if movable == free {
        let at_end = |ball: BallIx| balls[ball].velocity_at(end);
        let parting = (free[1].map_or(touch.b.velocity, at_end) - at_end(key.a)).dot(normal);
        let squared = parting * parting - (owed + owed);
        let paid = squared.at_least(T::ZERO).sqrt();
        let difference = if parting < T::ZERO { -paid - parting } else { paid - parting };
        for (ball, share) in movable.into_iter().zip(shares) {
            if let Some(ball) = ball {
                balls.path(ball).pay(normal * (difference * share));
            }
        }
        owed = T::ZERO.at_least(-squared) * T::of(0.5);
    }
    let each = if split.a > T::ZERO && split.b > T::ZERO { owed * split.a * split.b } else { owed };
    for ball in movable.into_iter().flatten() {
        balls.path(ball).owe(each);
    }
}

/// Leaves all of a `turn` to one of two balls, if it would take only the other over its speed limit.
#[cold]
fn spare_the_limited<T: Scalar>(
    balls: Balls<'_, T>,
    movable: [Option<BallIx>; 2],
    turn: Vec2<T>,
) -> [Option<BallIx>; 2] {
    let [Some(a), Some(b)] = movable else { return movable };
    let is_too_fast = |ball: BallIx, turn: Vec2<T>| {
        balls.rules(ball).max_speed.is_some_and(|most| (balls[ball].chord() + turn).length() > most)
    };
    match (is_too_fast(a, -turn), is_too_fast(b, turn)) {
        (true, false) => [None, Some(b)],
        (false, true) => [Some(a), None],
        _ => movable,
    }
}
