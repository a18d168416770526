//! How one tier cuts up a part, and the numbers that follow from that.

use core::f64::consts::TAU;

use crate::scalar::simd::Lane;
use crate::state::Pair;
use crate::step::islands::Tier;
use crate::step::part::Part;
use crate::step::row::Softness;
use crate::step::stiffness::{SUBSTEPS, SWING};
use crate::{Scalar, Vec2};

/// The springs' damping ratio. Less lets piles bounce; more makes them slow to take up a load.
const DAMPING: f64 = 10.0;
/// A spring parts a pair no faster than this many radii a tick, plus what gravity adds in one. More
/// would let a deep compression throw balls.
const FASTEST_PUSH: f64 = 0.1;
/// A part may be this share of a substep too long without taking one more. With none, rounding would
/// decide how many a tick has.
const OVERRUN: f64 = 0.01;
/// A substep that is short by less than this share counts as whole.
const SHORTFALL: f64 = 0.02;

/// One time through the pairs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    /// Applies last time's forces.
    WarmStart,
    Push,
    Relax,
}

#[derive(Clone, Copy)]
pub(super) struct Substeps<T> {
    pub count: u32,
    pub length: T,
    pub spring: Softness<T>,
    /// Whether each substep starts from the last one's impulses.
    pub warm: bool,
    /// The share of a pair's old force that it keeps. A short substep says little about a force, so it
    /// changes it only in proportion.
    memory: T,
    /// A time within the last substep, or if there is no `memory`, after it.
    remembers_from: T,
    /// The fastest that a spring may push: so much for each unit of radius, and so much more.
    fastest_push: [T; 2],
}

impl<T: Scalar> Substeps<T> {
    pub fn new(tier: Tier, part: &Part<T>, gravity: Vec2<T>) -> Self {
        let Part { dt, tick, per_tick, .. } = *part;
        let fastest_push = [per_tick * T::of(FASTEST_PUSH), gravity.taxicab() * tick];
        let rate = per_tick * T::from_count(SUBSTEPS << tier.level());
        let count = (dt * rate - T::of(OVERRUN)).to_count() + 1;
        let length = dt / T::from_count(count);
        let frequency = rate * T::of(TAU / SWING);
        let damping = T::of(2.0 * DAMPING) + length * frequency;
        let spring = Softness {
            per_substep: T::ONE / length,
            rate: frequency / damping,
            give: T::ONE / (T::ONE + length * frequency * damping),
        };
        let warm = tier != Tier::Floating;
        let spring =
            if warm { spring } else { Softness { rate: T::ZERO, give: T::ZERO, ..spring } };
        let shortfall = T::ONE - length * rate;
        let memory = if shortfall > T::of(SHORTFALL) { shortfall } else { T::ZERO };
        let remembers_from = if memory > T::ZERO { dt - length * T::of(0.5) } else { dt + dt };
        Self { count, length, spring, warm, memory, remembers_from, fastest_push }
    }

    /// The fastest that a spring may part a pair whose smaller radius is this.
    #[inline(always)]
    pub fn fastest<L: Lane<Number = T>>(&self, radius: L) -> L {
        let [for_radius, for_gravity] = self.fastest_push;
        radius.scaled(for_radius) + radius.spread(for_gravity)
    }

    /// Turns a pair's last impulses into the forces that start its next solve.
    #[inline(always)]
    pub fn keep_forces(&self, pair: &mut Pair<T>, separation: T, impulse: [T; 2]) {
        pair.separation = if self.warm { separation } else { separation.at_least(T::ZERO) };
        let rate = (T::ONE - self.memory) * self.spring.per_substep;
        let normal = pair.force[0] * self.memory + impulse[0] * rate;
        pair.force = [normal, flush(impulse[1] * self.spring.per_substep, normal)];
    }

    /// The impulse along the tangent that a pair keeps from a relaxing pass at `time`, which changed it from
    /// `old` to `new`. A pair has no room for its old force there, so its memory acts in the last substep.
    #[inline(always)]
    pub fn keep_rubbing<L: Lane<Number = T>>(&self, old: L, new: L, time: T) -> L {
        if time > self.remembers_from { new + (old - new).scaled(self.memory) } else { new }
    }
}

/// Rounds to zero what is nothing beside `scale`. What the solver brings to rest would otherwise
/// shrink into the subnormal floats, on which a processor is a hundred times slower. Its zero is never negative.
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(super) fn flush<T: Scalar>(value: T, scale: T) -> T {
    let tiny = scale.rounding().rounding();
    value + tiny - tiny
}
