//! How stiff the solver's springs are, and how stiff a pair needs them to be.
//!
//! Each level of stiffness halves the substep, which makes the springs four times as stiff.

use core::f64::consts::TAU;

use super::part::Part;
use super::row::shares;
use super::scene::Manifold;
use super::tuning::{SAG_FROM_FORCE, SAG_FROM_STEERING, SAG_FROM_WEIGHT};
use crate::scalar::simd::{Lane, Mask};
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

/// For each level but the last, whether it and all below it are too soft for a pair, or for each of a row.
pub type TooSoft<M> = [M; LEVELS - 1];

/// The lowest level that isn't too soft.
#[inline(always)]
pub fn level_above([first, second, third]: TooSoft<bool>) -> u32 {
    u32::from(first) + u32::from(second) + u32::from(third)
}

/// How far a spring of each level is compressed by `count` times this weight.
pub fn sags<T: Scalar>(weight: T, count: u32, tick: T) -> [T; LEVELS] {
    let swing = tick * T::of(SWING / (TAU * SUBSTEPS as f64));
    let softest = weight * swing * swing * T::from_count(count);
    core::array::from_fn(|level| softest / T::from_count(1 << (2 * level)))
}

/// The level that a pair asks for, given its balls' accelerations in free flight, and whether steering
/// presses it.
#[inline(always)]
pub fn level_for<T: Scalar>(
    pair: &Pair<T>,
    touch: &Manifold<T>,
    pulls: [Vec2<T>; 2],
    steered: bool,
    part: &Part<T>,
) -> u32 {
    let weight = |pull: Vec2<T>| pull.dot(pair.normal).abs();
    let weights = [weight(pulls[0]), if pair.moves_both() { weight(pulls[1]) } else { T::ZERO }];
    let shares = shares([touch.a.mass, touch.b.mass]);
    let least_share = if pair.moves_both() { shares[0].at_most(shares[1]) } else { T::ONE };
    let load = Load { force: pair.force[0], radius: touch.radius, weights, shares, least_share };
    let for_load = level_above(load.levels_too_soft(pair.stiffness(), steered, part.per_tick));
    if touch.room > T::ZERO {
        for_load.max(level_for_bowl(touch.room, pulls[0], part.tick))
    } else {
        for_load
    }
}

/// A ball swings in a bowl as a pendulum does. The level doesn't depend on its speed, because a change of
/// substep in every swing would drain it.
fn level_for_bowl<T: Scalar>(room: T, pull: Vec2<T>, tick: T) -> u32 {
    let phase_squared = pull.taxicab() * tick * tick / room;
    let too_much = |halvings: f64| {
        phase_squared > T::of(PHASE_IN_A_TICK * PHASE_IN_A_TICK * halvings * halvings)
    };
    level_above([too_much(1.0), too_much(2.0), too_much(4.0)])
}

/// What presses on a pair, or on each of a row of them.
pub struct Load<L> {
    pub force: L,
    pub radius: L,
    /// Each side's acceleration in free flight, along the normal.
    pub weights: [L; 2],
    pub shares: [L; 2],
    /// The smaller share of those sides that move.
    pub least_share: L,
}

impl<T: Scalar, L: Lane<Number = T>> Load<L> {
    /// The levels that sag too far. `present` is the pair's level now.
    #[inline(always)]
    pub fn levels_too_soft(&self, present: u8, steered: L::Mask, per_tick: T) -> TooSoft<L::Mask> {
        let Self { force, radius, weights, shares, least_share } = *self;
        let sag = force.alike(SAG_FROM_STEERING).or_else(steered, force.alike(SAG_FROM_FORCE));
        let rate = per_tick * T::of(TAU * SUBSTEPS as f64 / SWING);
        let mut stiffness = radius.scaled(rate).scaled(rate);
        // Nearly every pair is well within the lowest level.
        let easy = force.is_at_most(stiffness * sag.times(MARGIN))
            & (weights[0] + weights[1])
                .is_at_most(stiffness.times(MARGIN * SAG_FROM_WEIGHT) * least_share);
        let (mut levels, mut too_soft) = ([Mask::NONE; LEVELS - 1], !easy);
        for (level, verdict) in (0..).zip(&mut levels) {
            if too_soft == Mask::NONE {
                break;
            }
            let held = if level < present { stiffness.times(MARGIN) } else { stiffness };
            let weight_held = held.times(SAG_FROM_WEIGHT);
            let holds = force.is_at_most(held * sag)
                & weights[0].is_at_most(weight_held * shares[0])
                & weights[1].is_at_most(weight_held * shares[1]);
            too_soft = too_soft & !holds;
            (*verdict, stiffness) = (too_soft, stiffness.times(4.0));
        }
        levels
    }
}
