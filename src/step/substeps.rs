//! The solver's substeps, one pair at a time.

use super::Step;
use super::row::Row;
use super::solver::{Members, Substeps};
use crate::state::{Backing, NONE, Node, Pair};
use crate::wall::Feature;
use crate::{Body, Scalar, Vec2};

/// A spring parts a pair no faster than this many radii a tick, plus what gravity adds in one. More
/// would let a deep compression throw balls.
const FASTEST_PUSH: f64 = 0.1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    /// Applies last time's forces.
    WarmStart,
    Push,
    Relax,
}

impl<T: Scalar> Step<'_, T> {
    pub(super) fn solve_rows(&mut self, rows: &[u32], members: Members, substeps: &Substeps<T>) {
        if substeps.warm {
            self.pass(rows, Pass::WarmStart, substeps, T::ZERO);
        } else {
            self.start_afresh(rows, 0..0, T::ZERO);
        }
        for substep in 0..substeps.count {
            let time = substeps.length * T::from_count(substep);
            if substep > 0 && substeps.warm {
                self.repeat_impulses(members.clone());
            } else if substep > 0 {
                self.start_afresh(rows, members.clone(), substeps.length);
            }
            self.pass(rows, Pass::Push, substeps, time);
            self.move_nodes(members.clone(), substeps.length);
            self.follow_backings(rows[rows.len() - 1], substeps.length, time);
            self.pass(rows, Pass::Relax, substeps, time + substeps.length);
        }
        self.for_rows(rows, |step, index| step.keep_forces(index, substeps));
    }

    #[inline(always)]
    pub(super) fn for_rows(&mut self, rows: &[u32], mut visit: impl FnMut(&mut Self, u32)) {
        for &first in rows {
            let mut index = first;
            while index != NONE {
                visit(self, index);
                index = self.state.pair(index).next_row;
            }
        }
    }

    /// Starts a substep with the last one's acceleration and impulses. Together they are all that
    /// changed each ball's motion, so this needs no pass over the pairs.
    #[inline(always)]
    pub(super) fn repeat_impulses(&mut self, members: Members) {
        for member in &self.state.entries[members] {
            let Node { motion, before, .. } = &mut self.state.nodes[member.ball as usize];
            let last = core::mem::replace(before, *motion);
            *motion = core::array::from_fn(|axis| motion[axis] + (motion[axis] - last[axis]));
        }
    }

    /// Starts a substep with the balls' accelerations and no impulses.
    fn start_afresh(&mut self, rows: &[u32], members: Members, substep: T) {
        for member in &self.state.entries[members] {
            let acceleration = self.state.balls[member.ball as usize].acceleration;
            self.state.nodes[member.ball as usize].accelerate(acceleration * substep);
        }
        self.for_rows(rows, |step, index| {
            let pair = step.state.pair_mut(index);
            (pair.impulse, pair.rolling) = ([T::ZERO; 2], T::ZERO);
        });
    }

    #[inline(always)]
    pub(super) fn move_nodes(&mut self, members: Members, substep: T) {
        for member in &self.state.entries[members] {
            let node = &mut self.state.nodes[member.ball as usize];
            node.shift += node.velocity() * substep;
        }
    }

    /// A pair's friction, and the fastest that its spring may part it.
    #[inline(always)]
    pub(super) fn row_limits(&self, pair: &Pair<T>) -> (T, T) {
        let a = &self.state.balls[pair.a as usize].body;
        let (friction, radius) = match pair.b.as_ball().map(|b| &self.state.balls[b as usize].body)
        {
            Some(b) => (b.material.friction, b.radius),
            None => (self.state.view().fixture_of(pair.b.index()).wall.material.friction, a.radius),
        };
        let fall = self.state.core.settings.gravity.taxicab() * self.part.tick;
        let fastest = a.radius.at_most(radius) * (self.part.per_tick * T::of(FASTEST_PUSH)) + fall;
        (a.material.friction.at_least(friction), fastest)
    }

    /// The node on a pair's `b` side. An immovable's movement goes into the pair's separation.
    #[inline(always)]
    fn backing(&self, pair: &Pair<T>, time: T) -> Node<T> {
        let body = match (pair.backing, pair.b.as_ball()) {
            (Backing::Heavier | Backing::Lighter, _) => return self.state.nodes[pair.b.0 as usize],
            (Backing::Ground | Backing::Absent, _) => return Node::BLANK,
            (Backing::Shifting, Some(b)) => self.state.balls[b as usize].at(time),
            (Backing::Shifting, None) => {
                let (a, shift) = (
                    &self.state.balls[pair.a as usize].body,
                    self.state.nodes[pair.a as usize].shift,
                );
                self.state
                    .view()
                    .fixture_of(pair.b.index())
                    .surface(a.position + shift + pair.normal * a.radius, time)
            }
        };
        Node { motion: [body.velocity.x, body.velocity.y, body.spin * body.radius], ..Node::BLANK }
    }

    #[inline(never)]
    pub(super) fn pass(&mut self, rows: &[u32], pass: Pass, substeps: &Substeps<T>, time: T) {
        let rolling_resistance = self.state.core.settings.rolling_resistance;
        self.for_rows(rows, |step, index| {
            let pair = step.state.pair(index);
            let (mut a, mut b) = (step.state.nodes[pair.a as usize], step.backing(pair, time));
            let separation = pair.separation + (b.shift - a.shift).dot(pair.normal);
            let (normal, mut rolling) = (pair.normal.to_array(), pair.rolling);
            let mut row = Row { normal, shares: pair.shares(), separation, impulse: pair.impulse };
            let (a, b) = (&mut a.motion, &mut b.motion);
            match pass {
                Pass::WarmStart => {
                    row.impulse = pair.force.map(|force| force * substeps.length);
                    row.press(a, b, row.impulse[0]);
                    row.rub(a, b, row.impulse[1]);
                }
                Pass::Push => row.push(a, b, &substeps.spring, step.row_limits(pair).1),
                Pass::Relax => row.relax(a, b, &substeps.spring, step.row_limits(pair).0),
            }
            if rolling_resistance > T::ZERO && pass != Pass::Push {
                let warm = (pass == Pass::WarmStart).then(|| rolling * substeps.length);
                rolling = step.resist_rolling(pair, &row, [&mut a[2], &mut b[2]], warm);
            }
            let pair = step.state.pairs[index as usize].pair_mut();
            (pair.impulse, pair.rolling) = (row.impulse, rolling);
            step.state.nodes[pair.a as usize].motion = *a;
            if pair.moves_both() {
                step.state.nodes[pair.b.0 as usize].motion = *b;
            }
        });
    }

    /// Applies equal and opposite torques against a pair's relative spin, or the `warm` ones from
    /// last time, and gives the total so far.
    fn resist_rolling(
        &self,
        pair: &Pair<T>,
        row: &Row<T>,
        rims: [&mut T; 2],
        warm: Option<T>,
    ) -> T {
        let view = self.state.view();
        let radius = view.balls[pair.a as usize].body.radius;
        let (arms, wall_roll) = match pair.b.as_ball().map(|b| view.balls[b as usize].body.radius) {
            Some(other) => ([radius, other].map(|own| radius.at_most(other) / own), T::ZERO),
            None => ([T::ONE, T::ZERO], view.fixture_of(pair.b.index()).spin() * radius),
        };
        let (total, change) = warm.map_or_else(
            || {
                let roll = *rims[0] * arms[0] - *rims[1] * arms[1] - wall_roll;
                let give = row.shares[0] * arms[0] * arms[0] + row.shares[1] * arms[1] * arms[1];
                // A rolling solid disc slows at a third of the rate at which its rim is braked.
                let most = T::of(3.0) * view.core.settings.rolling_resistance * row.impulse[0];
                let total = (pair.rolling + roll / give).at_most(most).at_least(-most);
                (total, total - pair.rolling)
            },
            |warm| (warm, warm),
        );
        *rims[0] -= change * row.shares[0] * arms[0];
        *rims[1] += change * row.shares[1] * arms[1];
        total
    }

    /// After a move from `time`, looks again at each moving or curved thing that a ball rests on.
    pub(super) fn follow_backings(&mut self, first: u32, substep: T, time: T) {
        self.for_rows(&[first], |step, index| {
            let pair = *step.state.pair(index);
            if pair.backing != Backing::Shifting {
                return;
            }
            let (body, mut node) =
                (step.state.balls[pair.a as usize].body, step.state.nodes[pair.a as usize]);
            let site = |shift: Vec2<T>, time: T| {
                let body = Body { position: body.position + shift, ..body };
                step.oracle().site_of(body, Vec2::ZERO, pair.a, pair.b, time)
            };
            let (old, new) = (
                site(node.shift - node.velocity() * substep, time),
                site(node.shift, time + substep),
            );
            let (normal, turn) = (new.line.normal, new.line.normal - pair.normal);
            if normal.dot(pair.normal) <= T::ZERO {
                return;
            }
            let own = node.velocity().dot(pair.normal) * substep;
            let before = node.velocity();
            node.accelerate(-(turn * pair.impulse[0] + turn.perp() * pair.impulse[1]));
            if new.feature == Feature::Concave && pair.impulse[0] > T::ZERO {
                // Going round a bend costs no speed, but projecting on each new tangent would.
                let drift = step.state.view().fixture_of(pair.b.index()).velocity();
                let kept = pair.normal.perp_dot(before - drift);
                let lost = normal.perp() * (kept - normal.perp_dot(node.velocity() - drift));
                node.accelerate(lost);
                node.before = [node.before[0] + lost.x, node.before[1] + lost.y, node.before[2]];
            }
            step.state.nodes[pair.a as usize] = node;

            let moved = new.line.gap - old.line.gap + node.shift.dot(turn);
            let pair = step.state.pair_mut(index);
            (pair.normal, pair.separation) = (normal, pair.separation + moved + own);
        });
    }

    /// Turns a pair's last impulses into the forces that start its next solve.
    #[inline(always)]
    pub(super) fn keep_forces(&mut self, index: u32, substeps: &Substeps<T>) {
        let pair = self.state.pairs[index as usize].pair_mut();
        let free = pair.moves_both();
        let shift = if free { self.state.nodes[pair.b.0 as usize].shift } else { Vec2::ZERO };
        pair.separation += (shift - self.state.nodes[pair.a as usize].shift).dot(pair.normal);
        if !substeps.warm {
            pair.separation = pair.separation.at_least(T::ZERO);
        }
        // A short substep says little about a force, so it changes it only in proportion.
        let kept = T::ONE - substeps.length * substeps.rate;
        let kept = if kept > T::of(0.02) { kept } else { T::ZERO };
        let rate = (T::ONE - kept) * substeps.spring.per_substep;
        let force = |axis: usize| pair.force[axis] * kept + pair.impulse[axis] * rate;
        pair.force = [force(0), force(1)];
        pair.rolling *= substeps.spring.per_substep;
    }
}
