//! How stiff the solver's springs are, and how stiff a pair needs them to be.
//!
//! Each level of stiffness halves the substep, which makes the springs four times as stiff.

use core::f64::consts::TAU;

use super::part::Part;
use super::row::shares;
use super::scene::Manifold;
use super::tuning::SAG_FROM_WEIGHT;
use crate::state::Pair;
use crate::{Scalar, Vec2};

/// With fewer levels, a light ball couldn't carry a very heavy one; one more would double the worst
/// case's cost.
pub const LEVELS: usize = 4;
/// Substeps in a tick at the lowest level. With 3, a pile 50 balls deep sways for minutes.
pub const SUBSTEPS: u32 = 4;
/// A spring swings once in this many substeps. Fewer is stiffer, but shivers.
pub const SWING: f64 = 4.0;
/// A pair goes down a level only if that would carry it with this share of the sag allowed. Otherwise
/// an island at the boundary would change in every step.
const MARGIN: f64 = 0.5;
/// The radians of a swing in a bowl that the lowest level may take in a tick. With more, its energy wavers.
const PHASE_IN_A_TICK: f64 = 0.05;

/// How far a spring of each level is compressed by `count` times this weight.
pub fn sags<T: Scalar>(weight: T, count: u32, tick: T) -> [T; LEVELS] {
    let swing = tick * T::of(SWING / (TAU * SUBSTEPS as f64));
    let softest = weight * swing * swing * T::from_count(count);
    core::array::from_fn(|level| softest / T::from_count(1 << (2 * level)))
}

/// The level that a pair asks for, given its balls' accelerations in free flight, and how far in radii its
/// force may compress it.
#[inline(always)]
pub fn level_for<T: Scalar>(
    pair: &Pair<T>,
    touch: &Manifold<T>,
    pulls: [Vec2<T>; 2],
    sag_from_force: T,
    part: &Part<T>,
) -> u32 {
    let for_load = level_for_load(pair, touch, pulls, sag_from_force, part.per_tick);
    if touch.room > T::ZERO {
        for_load.max(level_for_bowl(touch.room, pulls[0], part.tick))
    } else {
        for_load
    }
}

/// The lowest level at which `amount` is at most 1, if each level divides it by `factor`.
pub fn level_that_brings<T: Scalar>(mut amount: T, factor: T) -> u32 {
    let too_much = |_: &u32| {
        let over = amount > T::ONE;
        amount /= factor;
        over
    };
    (0..LEVELS as u32 - 1).take_while(too_much).count() as u32
}

/// A ball swings in a bowl as a pendulum does. The level doesn't depend on its speed, because a change of
/// substep in every swing would drain it.
fn level_for_bowl<T: Scalar>(room: T, pull: Vec2<T>, tick: T) -> u32 {
    let phase_squared = pull.taxicab() * tick * tick / room;
    level_that_brings(phase_squared / T::of(PHASE_IN_A_TICK * PHASE_IN_A_TICK), T::of(4.0))
}

#[inline(always)]
fn level_for_load<T: Scalar>(
    pair: &Pair<T>,
    touch: &Manifold<T>,
    pulls: [Vec2<T>; 2],
    sag_from_force: T,
    per_tick: T,
) -> u32 {
    let weight = |pull: Vec2<T>| pull.dot(pair.normal).abs();
    let weights = [weight(pulls[0]), if pair.moves_both() { weight(pulls[1]) } else { T::ZERO }];
    let (radius, rate) = (touch.radius, per_tick * T::of(TAU * SUBSTEPS as f64 / SWING));
    let mut stiffness = radius * rate * rate;
    // Nearly every pair is well within the lowest level.
    let easy = stiffness * T::of(MARGIN * SAG_FROM_WEIGHT);
    let shares = shares([touch.a.mass, touch.b.mass]);
    let least_share = if pair.moves_both() { shares[0].at_most(shares[1]) } else { T::ONE };
    if (pair.force[0] <= stiffness * (T::of(MARGIN) * sag_from_force))
        & (weights[0] + weights[1] <= easy * least_share)
    {
        return 0;
    }
    for level in 0..LEVELS as u32 - 1 {
        let held =
            if level < u32::from(pair.stiffness) { stiffness * T::of(MARGIN) } else { stiffness };
        let weight_held = held * T::of(SAG_FROM_WEIGHT);
        if (pair.force[0] <= held * sag_from_force)
            & (weights[0] <= weight_held * shares[0])
            & (weights[1] <= weight_held * shares[1])
        {
            return level;
        }
        stiffness *= T::of(4.0);
    }
    LEVELS as u32 - 1
}
