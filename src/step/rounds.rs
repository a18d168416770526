//! Working through the queue in time order.
//!
//! Impacts that are simultaneous to within rounding form a *round*. All of them happen before any
//! that they cause, so the two halves of a symmetric break stay in step. While a ball is in a round
//! it is out of the queue, and its second mark links it to the next such ball.

use super::Step;
use super::queue::Due;
use super::schedule::WINDOW;
use super::site::Oracle;
use crate::state::{Flags, NONE, Other, Role, noise};
use crate::{Scalar, Vec2};

/// An impact that is this many times the rounding noise away is happening now. Fewer would let
/// rounding decide which of two twins is hit first; more makes impacts early in large scenes.
pub(super) const SIMULTANEOUS: f64 = 8.0;

impl<T: Scalar> Oracle<'_, T> {
    /// Whether an impact that is due at `time` may as well be at `now`.
    #[inline]
    pub(super) fn is_simultaneous(&self, ball: u32, other: Other, time: T, now: T) -> bool {
        let wait = time - now;
        if wait > self.part.dt * T::of(WINDOW) {
            return false;
        }
        let ball = &self.view.balls[ball as usize];
        let (relative, reach) = match other.as_ball().map(|other| &self.view.balls[other as usize])
        {
            Some(other) => (ball.chord - other.chord, ball.body.radius + other.body.radius),
            None => {
                let fixture = self.view.fixture_of(other.index());
                if fixture.role == Role::Sensor {
                    return wait <= T::ZERO;
                }
                (ball.chord - fixture.surface(ball.body.position, now).velocity, ball.body.radius)
            }
        };
        (wait - now.rounding() * T::of(4.0)) * relative.taxicab()
            <= noise(ball.body.position, reach) * T::of(SIMULTANEOUS)
    }
}

impl<T: Scalar> Step<'_, T> {
    #[inline(never)]
    pub(super) fn run_impacts(&mut self) {
        let mut round = None;
        loop {
            let next = self.scheduler(T::ZERO).queue.first();
            let joins = |due: &Due<T>, now: T| {
                self.oracle().is_simultaneous(due.ball, due.other, due.time, now)
            };
            match (next, round) {
                (Some(due), _) if round.is_none_or(|now| joins(&due, now)) => {
                    self.happen(due, *round.get_or_insert(due.time));
                }
                (_, Some(now)) => {
                    self.predict_round(now);
                    round = None;
                }
                (_, None) => return,
            }
        }
    }

    fn happen(&mut self, due: Due<T>, now: T) {
        self.enlist(due.ball);
        let oracle = self.oracle();
        let (a, b, mut tied) = match due.other.as_ball() {
            Some(other) => {
                let flags = oracle.view.balls[other as usize].flags;
                let holds = |time: T| time <= due.time;
                // Only an impact of the other ball can have put this one out of date.
                let stale = flags.has(Flags::HIT)
                    && !oracle.ball_impact(due.ball, other).is_some_and(holds);
                if stale || flags.has(Flags::STRUCK) {
                    return;
                }
                let (a, b) = oracle.view.ordered(due.ball, due.other);
                (a, b, due.tied || flags.has(Flags::IN_ROUND))
            }
            None if oracle.view.fixture_of(due.other.index()).role == Role::Sensor => {
                self.cross(due.ball, due.other, now);
                return;
            }
            None => (due.ball, due.other, due.tied),
        };
        if let Some(other) = due.other.as_ball() {
            let theirs = self.scheduler(now).queue.due_for(other);
            tied |=
                theirs.is_some_and(|theirs| theirs.tied || theirs.other != Other::ball(due.ball));
        }
        if !(tied && self.impact_group(a, b, now)) {
            self.impact(a, b, now);
        }
    }

    /// Takes a ball out of the queue until the round ends.
    #[inline]
    pub(super) fn enlist(&mut self, ball: u32) {
        if !self.state.balls[ball as usize].flags.has(Flags::IN_ROUND) {
            self.scheduler(T::ZERO).queue.remove(ball);
            self.state.balls[ball as usize].flags.add(Flags::IN_ROUND);
            self.state.marks[ball as usize][1] = self.round.replace(ball).unwrap_or(NONE);
        }
    }

    /// Brings a free ball to the instant of its impact.
    #[inline]
    pub(super) fn arrive(&mut self, index: u32, now: T) {
        self.enlist(index);
        // A ball in free flight has no stillness to restart, and its details are far away in memory.
        let ball = &self.state.balls[index as usize];
        if ball.flags.has(Flags::PAIRED) || ball.body.velocity == Vec2::ZERO {
            self.state.wake(index);
        }
        let ball = &mut self.state.balls[index as usize];
        ball.advance(&mut self.state.tracks[index as usize], now);
        ball.flags.add(Flags::HIT | Flags::STRUCK);
    }

    /// Predicts again for every ball of the round that has just ended.
    fn predict_round(&mut self, now: T) {
        let first = self.round.take().unwrap_or(NONE);
        let mut ball = first;
        while ball != NONE {
            if self.state.balls[ball as usize].flags.has(Flags::STRUCK) {
                self.state.update_cells(ball, self.part.dt);
            }
            ball = self.state.marks[ball as usize][1];
        }
        self.state.mend_cells(self.part.dt);

        let mut ball = first;
        while ball != NONE {
            let next = core::mem::take(&mut self.state.marks[ball as usize][1]);
            self.state.balls[ball as usize].flags.remove(Flags::IN_ROUND | Flags::STRUCK);
            let mut scheduler = self.scheduler(now);
            scheduler.check_neighbours(ball);
            scheduler.check_walls(ball);
            ball = next;
        }
    }
}
