//! The immovable things that balls rest on, as the solver sees them.

use super::Step;
use crate::state::{Backing, Node, Pair};
use crate::wall::Feature;
use crate::{Body, Scalar, Vec2};

impl<T: Scalar> Step<'_, T> {
    /// The node on a pair's `b` side. An immovable's movement goes into the pair's separation.
    #[inline(always)]
    pub(super) fn backing(&self, pair: &Pair<T>, time: T) -> Node<T> {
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

    /// After a move from `time`, looks again at each moving or curved thing that a ball rests on.
    pub(super) fn follow_backings(&mut self, rows: &[u32], substep: T, time: T) {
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
