//! How stiff the solver's springs are, and how stiff a pair needs them to be.
//!
//! Each level of stiffness halves the substep, which makes the springs four times as stiff.

use core::f64::consts::TAU;

use super::tuning::{SAG_FROM_FORCE, SAG_FROM_WEIGHT};
use crate::Scalar;
use crate::state::Pair;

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

/// How far a spring of each level is compressed by `count` times this weight.
pub fn sags<T: Scalar>(weight: T, count: u32, tick: T) -> [T; LEVELS] {
    let swing = tick * T::of(SWING / (TAU * SUBSTEPS as f64));
    let softest = weight * swing * swing * T::from_count(count);
    core::array::from_fn(|level| softest / T::from_count(1 << (2 * level)))
}

/// The level that a pair asks for, given its balls' accelerations along its normal.
#[inline(always)]
pub fn level_for<T: Scalar>(pair: &Pair<T>, weights: [T; 2], radius: T, per_tick: T) -> u32 {
    let rate = per_tick * T::of(TAU * SUBSTEPS as f64 / SWING);
    let mut stiffness = radius * rate * rate;
    // Nearly every pair is well within the lowest level.
    let easy = stiffness * T::of(MARGIN * SAG_FROM_WEIGHT);
    let least_share = if pair.moves_both() { pair.share } else { T::ONE };
    if (pair.force[0] <= stiffness * T::of(MARGIN * SAG_FROM_FORCE))
        & (weights[0] + weights[1] <= easy * least_share)
    {
        return 0;
    }
    let shares = pair.shares();
    for level in 0..LEVELS as u32 - 1 {
        let held =
            if level < u32::from(pair.stiffness) { stiffness * T::of(MARGIN) } else { stiffness };
        let weight_held = held * T::of(SAG_FROM_WEIGHT);
        if (pair.force[0] <= held * T::of(SAG_FROM_FORCE))
            & (weights[0] <= weight_held * shares[0])
            & (weights[1] <= weight_held * shares[1])
        {
            return level;
        }
        stiffness *= T::of(4.0);
    }
    LEVELS as u32 - 1
}
