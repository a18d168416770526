//! The solver's substeps, one pair at a time.

use super::Step;
use super::row::Row;
use super::solver::{Members, Substeps, flush};
use crate::Scalar;
use crate::state::{NONE, Node, Pair, View};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    /// Applies last time's forces.
    WarmStart,
    Push,
    Relax,
}

impl<T: Scalar> Step<'_, T> {
    /// Runs the substeps of one tier. The last of `rows` lists the pairs that have no colour.
    pub(super) fn solve_rows(&mut self, rows: &[u32], members: Members, substeps: &Substeps<T>) {
        let (coloured, uncoloured) = rows.split_at(rows.len() - 1);
        // Only a heap has room for batches, and without one their code would waste flash.
        let heap = cfg!(feature = "alloc");
        let batches =
            if heap { self.fill_batches(coloured, members.len(), substeps) } else { None };
        let singles = if batches.is_some() { uncoloured } else { rows };
        let pass = |step: &mut Self, pass: Pass, time: T| {
            if let Some(count) = batches
                && cfg!(feature = "alloc")
            {
                step.pass_batches(count, pass, substeps);
            }
            step.pass(singles, pass, substeps, time);
        };

        for substep in 0..substeps.count {
            let time = substeps.length * T::from_count(substep);
            if !substeps.warm {
                let accelerated = if substep == 0 { 0..0 } else { members.clone() };
                self.start_afresh(rows, accelerated, substeps.length);
            } else if substep == 0 {
                pass(self, Pass::WarmStart, time);
                self.resist_rolling(rows, Pass::WarmStart, substeps);
            } else {
                self.repeat_impulses(members.clone());
            }
            pass(self, Pass::Push, time);
            self.for_nodes(members.clone(), |node| {
                node.set_shift(node.shift() + node.velocity() * substeps.length)
            });
            self.follow_backings(uncoloured, substeps.length, time);
            pass(self, Pass::Relax, time + substeps.length);
            // Braking a spin makes the ball slip, which friction has to pass on to its centre.
            if self.resist_rolling(rows, Pass::Relax, substeps) {
                pass(self, Pass::Relax, time + substeps.length);
            }
        }

        if let Some(count) = batches {
            self.empty_batches(count, substeps);
        }
        self.for_rows(singles, |step, index| {
            let pair = step.state.pair(index);
            let separation =
                separation(pair, &step.state.nodes[pair.a as usize], &step.backing(pair, T::ZERO));
            let impulse = pair.impulse;
            keep_forces(step.state.pair_mut(index), separation, impulse, substeps);
        });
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
    fn repeat_impulses(&mut self, members: Members) {
        self.for_nodes(members, |node| {
            let (motion, last) = (node.motion(), node.before());
            let repeated = |axis: usize| motion[axis] + (motion[axis] - last[axis]);
            node.set_before(motion);
            node.set_motion([repeated(0), repeated(1), repeated(2)]);
        });
    }

    /// Visits the members' nodes. If they are most of all the nodes it takes the rest too, which is
    /// quicker than picking: nothing reads those before it has set them.
    #[inline(always)]
    fn for_nodes(&mut self, members: Members, visit: impl Fn(&mut Node<T>)) {
        let used = self.state.core.ball_end as usize;
        if self.state.batches.is_on_heap() && members.len() * 2 > used {
            self.state.nodes[..used].iter_mut().for_each(visit);
        } else {
            self.state.entries[members]
                .iter()
                .for_each(|member| visit(&mut self.state.nodes[member.ball as usize]));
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

    #[inline(never)]
    fn pass(&mut self, rows: &[u32], pass: Pass, substeps: &Substeps<T>, time: T) {
        self.for_rows(rows, |step, index| {
            let pair = step.state.pair(index);
            let (a, b) = (step.state.nodes[pair.a as usize], step.backing(pair, time));
            let separation =
                if time == T::ZERO { pair.separation } else { separation(pair, &a, &b) };
            let normal = pair.normal.to_array();
            let mut row = Row { normal, shares: pair.shares(), separation, impulse: pair.impulse };
            let (a, b) = (&mut a.motion(), &mut b.motion());
            match pass {
                Pass::WarmStart => row.warm_start(a, b, pair.force, substeps.length),
                Pass::Push => row.push(
                    a,
                    b,
                    &substeps.spring,
                    row_limits(step.state.view(), pair, substeps).1,
                ),
                Pass::Relax => row.relax(
                    a,
                    b,
                    &substeps.spring,
                    row_limits(step.state.view(), pair, substeps).0,
                ),
            }
            let pair = step.state.pairs[index as usize].pair_mut();
            pair.impulse = row.impulse;
            step.state.nodes[pair.a as usize].set_motion(*a);
            if pair.moves_both() {
                step.state.nodes[pair.b.0 as usize].set_motion(*b);
            }
        });
    }
}

#[inline(always)]
fn separation<T: Scalar>(pair: &Pair<T>, a: &Node<T>, b: &Node<T>) -> T {
    pair.separation + (b.shift() - a.shift()).dot(pair.normal)
}

/// Turns a pair's last impulses into the forces that start its next solve.
#[inline(always)]
pub(super) fn keep_forces<T: Scalar>(
    pair: &mut Pair<T>,
    separation: T,
    impulse: [T; 2],
    substeps: &Substeps<T>,
) {
    pair.separation = if substeps.warm { separation } else { separation.at_least(T::ZERO) };
    let rate = (T::ONE - substeps.memory) * substeps.spring.per_substep;
    let force = |axis: usize| pair.force[axis] * substeps.memory + impulse[axis] * rate;
    let normal = force(0);
    pair.force = [normal, flush(force(1), normal)];
    pair.rolling = flush(pair.rolling * substeps.spring.per_substep, normal);
}

/// A pair's friction, and the fastest that its spring may part it.
#[inline(always)]
pub(super) fn row_limits<T: Scalar>(
    view: View<'_, T>,
    pair: &Pair<T>,
    substeps: &Substeps<T>,
) -> (T, T) {
    let a = &view.balls[pair.a as usize].body;
    let (friction, radius) = match pair.b.as_ball().map(|b| &view.balls[b as usize].body) {
        Some(b) => (b.material.friction, b.radius),
        None => (view.fixture_of(pair.b.index()).wall.material.friction, a.radius),
    };
    let [for_radius, for_gravity] = substeps.fastest_push;
    (a.material.friction.at_least(friction), a.radius.at_most(radius) * for_radius + for_gravity)
}
