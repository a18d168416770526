//! Parting chords that still approach after an impact, and paying for the energy that adds.
//!
//! Turning a chord upwards lifts a ball without slowing it. Unpaid, a tiny bounce would grow.

use super::Step;
use super::site::Site;
use crate::impulse::Split;
use crate::state::{Flags, Other};
use crate::{Scalar, Vec2};

impl<T: Scalar> Step<'_, T> {
    #[inline(always)]
    pub(super) fn part_chords(&mut self, a: u32, b: Other, site: &Site<T>, now: T) {
        let chord = |ball: u32| self.state.balls[ball as usize].chord;
        let approach =
            (chord(a) - b.as_ball().map_or(site.b.velocity, chord)).dot(site.line.normal);
        let leave = if site.swift { site.glance() * T::of(0.5) } else { site.glance() };
        if approach + leave > T::ZERO {
            // A little extra, so that rounding leaves them parting.
            let change = approach + leave;
            self.cancel(a, b, site, change + change.rounding() * T::of(16.0), now);
        }
    }

    /// Adds `change` to the speed at which the chords part.
    fn cancel(&mut self, a: u32, b: Other, site: &Site<T>, change: T, now: T) {
        let (normal, left) = (site.line.normal, self.part.dt - now);
        let unfrozen = |&ball: &u32| !self.state.balls[ball as usize].flags.has(Flags::FROZEN);
        let free = [Some(a), self.oracle().free_ball(b)];
        let movable = free.map(|ball| ball.filter(unfrozen));
        let mass = |ball: Option<u32>| {
            ball.map_or(T::ZERO, |ball| self.state.balls[ball as usize].body.mass)
        };
        let split = Split::by_mass(mass(movable[0]), mass(movable[1]));
        let shares = [-split.a, split.b];

        // The energy added, for each unit of reduced mass.
        let pulls = movable.map(|ball| ball.map_or(Vec2::ZERO, |ball| self.pull_on_path(ball)));
        let mut owed = (pulls[0] - pulls[1]).dot(normal) * change * left;
        for (ball, share) in movable.into_iter().zip(shares) {
            if let Some(ball) = ball {
                self.state.balls[ball as usize].chord += normal * (change * share);
                self.charge_for_lift(ball, normal * (change * share), now);
            }
        }
        if owed == T::ZERO {
            return;
        }

        // It is taken from their speed along the normal, which keeps momentum.
        if movable == free {
            let end = |ball: u32| self.state.balls[ball as usize].velocity_at(self.part.dt);
            let parting = (free[1].map_or(site.b.velocity, end) - end(a)).dot(normal);
            let squared = parting * parting - (owed + owed);
            let paid = squared.at_least(T::ZERO).sqrt();
            let difference = if parting < T::ZERO { -paid - parting } else { paid - parting };
            for (ball, share) in movable.into_iter().zip(shares) {
                if let Some(ball) = ball {
                    self.state.balls[ball as usize].body.velocity += normal * (difference * share);
                }
            }
            owed = T::ZERO.at_least(-squared) * T::of(0.5);
        }
        let each =
            if split.a > T::ZERO && split.b > T::ZERO { owed * split.a * split.b } else { owed };
        for ball in movable.into_iter().flatten() {
            self.add_debt(ball, each);
        }
    }

    /// The part of a ball's acceleration that does work on it as gravity does.
    fn pull_on_path(&self, index: u32) -> Vec2<T> {
        let ball = &self.state.balls[index as usize];
        let resisted =
            self.state.core.settings.resists() && !ball.flags.has(Flags::SOLVED | Flags::HELD);
        if resisted { self.state.view().pull(index) } else { ball.acceleration }
    }

    /// A supported ball has no acceleration for the rest of the part, so a change to its chord lifts
    /// it for free. This notes the cost.
    pub(super) fn charge_for_lift(&mut self, index: u32, change: Vec2<T>, now: T) {
        let ball = &self.state.balls[index as usize];
        if ball.flags.has(Flags::SOLVED) {
            let unfelt = self.state.view().pull(index) - ball.acceleration;
            self.add_debt(index, -unfelt.dot(change) * (self.part.dt - now));
        }
    }

    pub(super) fn add_debt(&mut self, index: u32, debt: T) {
        if debt != T::ZERO {
            self.state.details[index as usize].debt += debt;
            self.state.balls[index as usize].flags.add(Flags::INDEBTED);
        }
    }
}
