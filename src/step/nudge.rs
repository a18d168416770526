//! Easing apart the overlaps that no spring made, such as a spawn's. This changes chords and not
//! velocities, so nothing is launched.

use super::Step;
use super::islands::{Islands, TO_NUDGE};
use crate::impulse::Split;
use crate::state::{Flags, PairFlags};
use crate::{Scalar, Vec2};

/// The overlap, in radii, that is left alone. With none, rounding would keep a pile from sleeping.
const SLOP: f64 = 0.005;
/// The share of an overlap that goes in one tick. More shoves neighbours into new overlaps.
const RATE: f64 = 0.3;
/// Passes over the pairs, each of which carries a nudge on by about one ball.
const SWEEPS: u32 = 2;

impl<T: Scalar> Step<'_, T> {
    #[inline(never)]
    pub(super) fn nudge_out_of_overlaps(&mut self, islands: &Islands) {
        if !islands.any_embedded || !self.part_is_solvable() {
            return;
        }
        for member in &self.state.entries[..islands.members] {
            self.state.nodes[member.ball as usize].set_shift(Vec2::ZERO);
        }
        for _ in 0..SWEEPS {
            for entry in 0..islands.members {
                let ball = self.state.entries[entry].ball;
                if self.state.marks[ball as usize][1] & TO_NUDGE != 0 {
                    self.nudge_pairs_of(ball);
                }
            }
        }

        let per_dt = T::ONE / self.part.dt;
        for member in &self.state.entries[..islands.members] {
            self.state.balls[member.ball as usize].chord +=
                self.state.nodes[member.ball as usize].shift() * per_dt;
        }
    }

    /// Nudges each resting pair of a ball, but for those that the ball on the other side sees to.
    fn nudge_pairs_of(&mut self, ball: u32) {
        let mut walk = self.state.walk(ball);
        while let Some(index) = walk.next(&self.state) {
            let pair = self.state.pair(index);
            let theirs = pair.a != ball && self.state.marks[pair.a as usize][1] & TO_NUDGE != 0;
            if pair.is_resting() && !theirs {
                self.nudge(index);
            }
        }
    }

    fn nudge(&mut self, index: u32) {
        let (oracle, pair) = (self.oracle(), self.state.pair(index));
        if !pair.flags.has(PairFlags::EMBEDDED)
            && !oracle.flags_of(pair.a, pair.b).has(Flags::NUDGED)
        {
            return;
        }
        let (a, b, normal, free) = (pair.a, pair.b, pair.normal, oracle.free_ball(pair.b));
        let site = oracle.site(a, b, self.part.dt);
        let mut shifts = [Some(a), free]
            .map(|ball| ball.map_or(Vec2::ZERO, |ball| self.state.nodes[ball as usize].shift()));
        let unaccounted = pair.separation.at_most(T::ZERO) - site.line.gap;
        let slop = site.radius * T::of(SLOP);
        let staying = T::ONE - self.part.ticks * T::of(RATE);
        let allowed = slop + (unaccounted - slop).at_least(T::ZERO) * staying;
        let excess = unaccounted + (shifts[0] - shifts[1]).dot(normal) - allowed;
        if excess > T::ZERO {
            let [shift_a, shift_b] = &mut shifts;
            Split::by_mass(site.a.mass, site.b.mass).part(shift_a, shift_b, normal * excess);
            self.state.nodes[a as usize].set_shift(shifts[0]);
            if let Some(b) = free {
                self.state.nodes[b as usize].set_shift(shifts[1]);
            }
            self.flag(a, b, Flags::NUDGED);
            for ball in [Some(a), free].into_iter().flatten() {
                self.state.marks[ball as usize][1] |= TO_NUDGE;
            }
        }
    }
}
