//! The solver's substeps, one pair at a time.

use super::Step;
use super::row::Row;
use super::solver::{Members, Substeps};
use crate::state::{Backing, NONE, Node, Pair, View};
use crate::wall::Feature;
use crate::{Body, Scalar, Vec2};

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
            } else {
                self.repeat_impulses(members.clone());
            }
            pass(self, Pass::Push, time);
            self.for_nodes(members.clone(), |node| {
                node.set_shift(node.shift() + node.velocity() * substeps.length)
            });
            self.follow_backings(uncoloured, substeps.length, time);
            pass(self, Pass::Relax, time + substeps.length);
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
        let used = self.state.core.ball_slots.used as usize;
        if self.state.batches.can_grow() && members.len() * 2 > used {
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
                    self.state.nodes[pair.a as usize].shift(),
                );
                self.state
                    .view()
                    .fixture_of(pair.b.index())
                    .surface(a.position + shift + pair.normal * a.radius, time)
            }
        };
        Node::of(&body)
    }

    #[inline(never)]
    fn pass(&mut self, rows: &[u32], pass: Pass, substeps: &Substeps<T>, time: T) {
        let rolling_resistance = self.state.core.settings.rolling_resistance;
        self.for_rows(rows, |step, index| {
            let pair = step.state.pair(index);
            let (a, b) = (step.state.nodes[pair.a as usize], step.backing(pair, time));
            let separation =
                if time == T::ZERO { pair.separation } else { separation(pair, &a, &b) };
            let (normal, mut rolling) = (pair.normal.to_array(), pair.rolling);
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
            if rolling_resistance > T::ZERO && pass != Pass::Push {
                let warm = (pass == Pass::WarmStart).then(|| rolling * substeps.length);
                rolling = step.resist_rolling(pair, &row, [&mut a[2], &mut b[2]], warm);
            }
            let pair = step.state.pairs[index as usize].pair_mut();
            (pair.impulse, pair.rolling) = (row.impulse, rolling);
            step.state.nodes[pair.a as usize].set_motion(*a);
            if pair.moves_both() {
                step.state.nodes[pair.b.0 as usize].set_motion(*b);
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
    fn follow_backings(&mut self, rows: &[u32], substep: T, time: T) {
        self.for_rows(rows, |step, index| {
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
                site(node.shift() - node.velocity() * substep, time),
                site(node.shift(), time + substep),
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
                let [x, y, rim] = node.before();
                node.set_before([x + lost.x, y + lost.y, rim]);
            }
            step.state.nodes[pair.a as usize] = node;

            let moved = new.line.gap - old.line.gap + node.shift().dot(turn);
            let pair = step.state.pair_mut(index);
            (pair.normal, pair.separation) = (normal, pair.separation + moved + own);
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
    pair.force = [force(0), force(1)];
    pair.rolling *= substeps.spring.per_substep;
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
