//! The passes over the pairs, one at a time.

use super::substeps::{Pass, Substeps};
use super::terms::Terms;
use crate::Scalar;
use crate::state::{
    Balls, Fixtures, Pair, PairIx, PairsMut, SolverBodies, SolverBody, Support, Which,
};
use crate::step::row::Row;

/// What the substeps work on. They change the pairs and the solver bodies, and no ball.
pub(super) struct Rows<'a, T> {
    pub pairs: PairsMut<'a, T>,
    pub bodies: SolverBodies<'a, T>,
    pub balls: Balls<'a, T>,
    pub fixtures: Fixtures<'a, T>,
    pub substeps: &'a Substeps<T>,
    /// Whether anything has rules of its own.
    pub any_rules: bool,
}

impl<T: Scalar> Rows<'_, T> {
    /// Visits the pairs of some of the islands' lists.
    #[inline(always)]
    pub fn for_each(&mut self, lists: &[Option<PairIx>], mut visit: impl FnMut(&mut Self, PairIx)) {
        for &first in lists {
            let mut next = first;
            while let Some(index) = next {
                visit(self, index);
                next = self.pairs[index].next_row();
            }
        }
    }

    /// The body on a pair's `b` side. An immovable's movement goes into the pair's separation.
    #[inline(always)]
    pub fn support(&self, pair: &Pair<T>, time: T) -> SolverBody<T> {
        match pair.moved_b() {
            Some(b) => self.bodies.get(b),
            None if pair.support() == Support::Ground => SolverBody::STILL,
            None => self.moving_support(pair, time),
        }
    }

    #[inline(never)]
    fn moving_support(&self, pair: &Pair<T>, time: T) -> SolverBody<T> {
        let a = pair.key().a;
        match pair.key().b.which() {
            Which::Ball(b) => SolverBody::of(&self.balls[b].at(time)),
            Which::Piece(piece) => {
                let (body, shift) = (self.balls[a].body(), self.bodies.get(a).shift);
                let point = body.position + shift + pair.normal * body.radius;
                let placed = self.fixtures.wall_of(piece);
                let mut wall = SolverBody::of(&placed.surface(point, time));
                if placed.surface_speed() != T::ZERO {
                    // To friction, a belt is the rim of a wheel.
                    let piece = placed.place(self.fixtures.shape(piece), time);
                    wall.motion[2] = -piece.belt_at(placed.surface_speed(), point, pair.normal);
                }
                wall
            }
        }
    }

    #[inline(always)]
    pub fn terms(&self, pair: &Pair<T>) -> Terms<T> {
        Terms::of(pair, &self.balls, &self.fixtures, self.any_rules)
    }

    #[inline(always)]
    pub fn set_motions(&mut self, index: PairIx, a: [T; 3], b: [T; 3]) {
        let pair = &self.pairs[index];
        self.bodies.set_motion(pair.key().a, a);
        if let Some(ball) = pair.moved_b() {
            self.bodies.set_motion(ball, b);
        }
    }

    #[inline(never)]
    pub fn pass(&mut self, lists: &[Option<PairIx>], pass: Pass, time: T) {
        self.for_each(lists, |rows, index| {
            let (pair, substeps) = (&rows.pairs[index], rows.substeps);
            let (a, b) = (rows.bodies.get(pair.key().a), rows.support(pair, time));
            let separation =
                if time == T::ZERO { pair.separation } else { separation(pair, &a, &b) };
            let (mut a, mut b, per_substep) = (a.motion, b.motion, substeps.spring.per_substep);
            if pass != Pass::WarmStart && stays_open(pair, separation, [a, b], per_substep) {
                return;
            }
            let Terms { shares, turning, grip_share, friction, radius } = rows.terms(pair);
            let (normal, impulse) = (pair.normal.to_array(), pair.impulses());
            let mut row = Row { normal, shares, turning, separation, impulse };
            match pass {
                Pass::WarmStart => row.warm_start(&mut a, &mut b, pair.force, substeps.length),
                Pass::Push => row.push(&mut a, &mut b, &substeps.spring, substeps.fastest(radius)),
                Pass::Relax => {
                    row.relax(&mut a, &mut b, &substeps.spring, [friction, grip_share]);
                    row.impulse[1] = substeps.keep_rubbing(impulse[1], row.impulse[1], time);
                }
            }
            rows.pairs[index].set_impulses(row.impulse);
            rows.set_motions(index, a, b);
        });
    }

    pub fn forget_impulses(&mut self, lists: &[Option<PairIx>]) {
        self.for_each(lists, |rows, index| {
            rows.pairs[index].set_impulses([T::ZERO; 2]);
            rows.pairs[index].rolling = T::ZERO;
        });
    }

    /// Keeps what the last substep found, for the next part.
    pub fn finish(&mut self, lists: &[Option<PairIx>]) {
        self.for_each(lists, |rows, index| {
            let pair = &rows.pairs[index];
            let separation =
                separation(pair, &rows.bodies.get(pair.key().a), &rows.support(pair, T::ZERO));
            let impulse = pair.impulses();
            let pair = &mut rows.pairs[index];
            rows.substeps.keep_forces(pair, separation, impulse);
        });
    }
}

#[inline(always)]
fn separation<T: Scalar>(pair: &Pair<T>, a: &SolverBody<T>, b: &SolverBody<T>) -> T {
    pair.separation + (b.shift - a.shift).dot(pair.normal)
}

/// Whether a pair has no impulses, and a gap that a substep won't close. A pass would then change nothing
/// but the signs of zeros, which [`flush`](super::substeps::flush) drops.
#[inline(always)]
fn stays_open<T: Scalar>(
    pair: &Pair<T>,
    separation: T,
    [a, b]: [[T; 3]; 2],
    per_substep: T,
) -> bool {
    let parting = || (b[0] - a[0]) * pair.normal.x + (b[1] - a[1]) * pair.normal.y;
    separation > T::ZERO
        && pair.impulses() == [T::ZERO; 2]
        && parting() + separation * per_substep > T::ZERO
}
