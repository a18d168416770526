//! The contact solver: substeps of stiff, heavily damped springs, started from last time's forces.

use core::f64::consts::TAU;

use super::islands::{GROUNDED, Islands, root, tier};
use super::row::Spring;
use super::{Part, Step};
use crate::impulse::speed_noise;
use crate::state::{Flags, NONE, Node, Pair};
use crate::{Scalar, Vec2};

/// Each level halves the substep, which makes the springs four times as stiff. With fewer, a
/// light ball couldn't carry a very heavy one; one more would double the worst case's cost.
pub(super) const LEVELS: usize = 4;
/// The tier of islands that nothing presses together. Their impulses are one-off, so springs, or
/// starting from the last impulses, would make dead balls bounce. They take level 0's substeps.
pub(super) const FLOATING: usize = LEVELS;
/// Substeps in a tick at the lowest level. With 3, a pile 50 balls deep sways for minutes.
const SUBSTEPS: u32 = 4;
/// A spring swings once in this many substeps. Fewer is stiffer, but shivers.
const SWING: f64 = 4.0;
/// The springs' damping ratio. Less lets piles bounce; more makes them slow to take up a load.
const DAMPING: f64 = 10.0;
/// A pair asks for the lowest level at which a ball's own weight compresses it by at most this many
/// radii. More lets a heavy ball sink before it is caught, and then catapults it.
const SAG_FROM_WEIGHT: f64 = 0.05;
/// The same for the force that it carries. Each change of level jolts the whole island, so with less
/// a deep pile keeps changing level and never settles.
const SAG_FROM_FORCE: f64 = 0.2;
/// A spring parts a pair no faster than this many radii a tick, plus what gravity adds in one. More
/// would let a deep compression throw balls.
const FASTEST_PUSH: f64 = 0.1;
/// Parts shorter than this many ticks skip the solver: their forces would be rounding noise.
const SHORTEST_PART: f64 = 1e-5;

/// How far a spring of each level is compressed by `count` times this weight.
pub(super) fn sags<T: Scalar>(weight: T, count: u32, tick: T) -> [T; LEVELS] {
    let swing = tick * T::of(SWING / (TAU * SUBSTEPS as f64));
    let softest = weight * swing * swing * T::from_count(count);
    core::array::from_fn(|level| softest / T::from_count(1 << (2 * level)))
}

/// The level that a pair asks for, given its balls' accelerations along its normal.
#[inline(always)]
pub(super) fn level_for<T: Scalar>(pair: &Pair<T>, weights: [T; 2], radius: T, per_tick: T) -> u32 {
    let rate = per_tick * T::of(TAU * SUBSTEPS as f64 / SWING);
    let mut stiffness = radius * rate * rate;
    // Nearly every pair is well within the lowest level.
    let easy = stiffness * T::of(0.5 * SAG_FROM_WEIGHT);
    let least_share = if pair.moves_both() { pair.share } else { T::ONE };
    if (pair.force[0] <= stiffness * T::of(0.5 * SAG_FROM_FORCE))
        & (weights[0] + weights[1] <= easy * least_share)
    {
        return 0;
    }
    let shares = pair.shares();
    for level in 0..LEVELS as u32 - 1 {
        // Going down takes a margin, or an island at the boundary would change level every step.
        let held = if level < u32::from(pair.level) { stiffness * T::of(0.5) } else { stiffness };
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

/// How one level cuts up the part.
pub(super) struct Substeps<T> {
    pub count: u32,
    pub length: T,
    /// The share of a pair's old force that it keeps. A short substep says little about a force, so it
    /// changes it only in proportion.
    pub memory: T,
    pub spring: Spring<T>,
    /// The fastest that a spring may push: so much for each unit of radius, and so much more.
    pub fastest_push: [T; 2],
    /// Whether each substep starts from the last one's impulses.
    pub warm: bool,
}

impl<T: Scalar> Substeps<T> {
    fn new(tier: usize, part: &Part<T>, gravity: Vec2<T>) -> Self {
        let Part { dt, tick, per_tick, .. } = *part;
        let fastest_push = [per_tick * T::of(FASTEST_PUSH), gravity.taxicab() * tick];
        let rate = per_tick * T::from_count(SUBSTEPS << (tier % FLOATING));
        let count = (dt * rate - T::of(0.01)).to_count() + 1;
        let length = dt / T::from_count(count);
        let frequency = rate * T::of(TAU / SWING);
        let damping = T::of(2.0 * DAMPING) + length * frequency;
        let spring = Spring {
            zero: T::ZERO,
            third: T::of(1.0 / 3.0),
            per_substep: T::ONE / length,
            rate: frequency / damping,
            give: T::ONE / (T::ONE + length * frequency * damping),
        };
        let warm = tier != FLOATING;
        let spring = if warm { spring } else { Spring { rate: T::ZERO, give: T::ZERO, ..spring } };
        let shortfall = T::ONE - length * rate;
        let memory = if shortfall > T::of(0.02) { shortfall } else { T::ZERO };
        Self { count, length, memory, spring, fastest_push, warm }
    }
}

impl<T: Scalar> Step<'_, T> {
    /// Replaces the free flight of resting balls by what their contacts allow.
    #[inline(never)]
    pub(super) fn solve(&mut self, islands: &Islands) {
        if !self.part_is_solvable() {
            return;
        }
        let mut unsolved = 0..islands.members;
        for (tier, rows) in islands.rows.iter().enumerate() {
            if rows.iter().all(|&first| first == NONE) {
                continue;
            }
            let members = if islands.mixed {
                self.gather_tier(&mut unsolved, tier)
            } else {
                unsolved.clone()
            };
            let substeps = Substeps::new(tier, &self.part, self.state.core.settings.gravity);
            self.load_nodes(members.clone(), substeps.length);
            self.solve_rows(rows, members.clone(), &substeps);
            self.store_nodes(members, &substeps);
        }
    }

    pub(super) fn part_is_solvable(&self) -> bool {
        self.part.dt >= self.part.tick * T::of(SHORTEST_PART)
    }

    /// Moves the members in this tier to the front of `unsolved`, and splits them off.
    fn gather_tier(&mut self, unsolved: &mut Members, wanted: usize) -> Members {
        let first = unsolved.start;
        for entry in unsolved.clone() {
            if tier(self.state.marks[self.state.entries[entry].ball as usize]) == wanted {
                self.state.entries.swap(entry, unsolved.start);
                unsolved.start += 1;
            }
        }
        first..unsolved.start
    }

    fn load_nodes(&mut self, members: Members, substep: T) {
        for member in &self.state.entries[members] {
            let ball = &self.state.balls[member.ball as usize];
            let node = &mut self.state.nodes[member.ball as usize];
            *node = Node::of(&ball.body);
            node.accelerate(ball.acceleration * substep);
        }
    }

    fn store_nodes(&mut self, members: Members, substeps: &Substeps<T>) {
        let (state, dt, half) = (&mut self.state, self.part.dt, T::of(0.5));
        let (per_dt, roundings) = (T::ONE / dt, T::from_count(substeps.count));
        for member in &state.entries[members] {
            let index = member.ball as usize;
            let (node, ball) = (&state.nodes[index], &mut state.balls[index]);
            let unit = ball.body.radius * self.part.per_tick;
            let [x, y, new_rim] = node.motion();
            let (velocity, mean) =
                (Vec2::new(flush(x, unit), flush(y, unit)), node.shift() * per_dt);
            let (start, gain) = (ball.body.velocity, ball.acceleration * dt);
            let free_mean = start + (gain + ball.acceleration * substeps.length) * half;
            let rim = ball.body.spin * ball.body.radius;
            let change = (velocity - start - gain).taxicab() + (mean - free_mean).taxicab();
            if new_rim == rim && change <= speed_noise(start, gain) * roundings {
                continue;
            }

            // An island that rests on nothing is still in free fall, and its impacts must know that.
            let grounded = state.marks[index][1] & GROUNDED != 0;
            ball.acceleration = if grounded {
                Vec2::ZERO
            } else {
                state.core.settings.gravity
                    * state.details[root(state.marks, member.ball) as usize].gravity_scale
            };
            ball.body.velocity = velocity - ball.acceleration * dt;
            ball.chord = mean - ball.acceleration * (substeps.length * half);
            // A ball that gravity speeds up gains that speed over the part, or an early bounce would
            // add energy. A shove comes at once: spread out, it would go on pushing after a bounce.
            let by_gravity =
                (velocity - start).length_squared() <= gain.length_squared() * T::of(2.0);
            if grounded & by_gravity & (velocity.length_squared() > start.length_squared()) {
                (ball.body.velocity, ball.acceleration) = (start, (velocity - start) * per_dt);
            }
            ball.body.spin = flush(new_rim, unit) / ball.body.radius;
            ball.flags.add(Flags::SOLVED);
            ball.flags.remove(Flags::STOPS);
            if grounded && ball.flags.has(Flags::INDEBTED) {
                state.details[index].debt = T::ZERO;
            }
        }
    }
}

/// Rounds to zero what is nothing beside `scale`. What the solver brings to rest would otherwise
/// shrink into the subnormal floats, on which a processor is a hundred times slower.
#[inline(always)]
pub(super) fn flush<T: Scalar>(value: T, scale: T) -> T {
    let tiny = scale.rounding().rounding();
    value + tiny - tiny
}

/// A run of entries that list balls.
pub(super) type Members = core::ops::Range<usize>;
