//! The table of pairs. Each ball has two lists through it, both in order of the other party, so the
//! order in which a step meets pairs doesn't depend on where in the table they are.

use super::log::touch_event;
use super::pair::follow;
use super::{Flags, NONE, Other, Pair, PairFlags, Record, State, View};
use crate::Scalar;

/// The pairs a heap world keeps for each ball. Balls that don't overlap need at most 3 and those
/// with walls; more would only let a heap spawned at one point take more time and memory.
const MOST_PAIRS_PER_BALL: usize = 8;
/// Room for the walls and sensors of a world with few balls.
const SPARE_PAIRS: usize = 1024;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Table {
    /// How many slots have ever been taken.
    pub used: u32,
    /// How many hold a pair.
    pub live: u32,
    vacant: Option<u32>,
    pub owed: Option<u32>,
}

impl Table {
    pub const EMPTY: Self = Self { used: 0, live: 0, vacant: None, owed: None };
}

impl<'a, T: Scalar> View<'a, T> {
    /// A ball and something else, in the order that their pair has them.
    #[inline]
    pub fn ordered(&self, ball: u32, other: Other) -> (u32, Other) {
        let rank = |ball: u32| (self.balls[ball as usize].body.is_driven(), ball);
        match other.as_ball() {
            Some(other) if rank(other) < rank(ball) => (other, Other::ball(ball)),
            _ => (ball, other),
        }
    }

    /// The pairs in which `ball` is `a` (side 0) or `b` (side 1).
    #[inline]
    pub fn side(
        &self,
        ball: u32,
        side: usize,
    ) -> impl Iterator<Item = (u32, &'a Pair<T>)> + use<'a, T> {
        follow(self.pairs, self.details[ball as usize].first_pair[side], move |pair| {
            pair.next[side]
        })
    }

    pub fn pairs_of(&self, ball: u32) -> impl Iterator<Item = (u32, &'a Pair<T>)> + use<'a, T> {
        self.side(ball, 0).chain(self.side(ball, 1))
    }

    /// The pair of `a` and `b`, which must be [in order](Self::ordered).
    #[inline]
    pub fn find_pair(&self, a: u32, b: Other) -> Option<(u32, &'a Pair<T>)> {
        let ball = &self.balls[a as usize];
        if !ball.flags.has(Flags::PAIRED) {
            return None;
        }
        // A much smaller ball has the shorter list.
        let smaller = |&b: &u32| self.balls[b as usize].body.radius * T::of(4.0) < ball.body.radius;
        match b.as_ball().filter(smaller) {
            Some(b) => self.side(b, 1).find(|(_, pair)| pair.a == a),
            None => self.side(a, 0).find(|(_, pair)| pair.b == b),
        }
    }
}

/// A place on a ball's two lists. It borrows nothing, so the pair that it gave last may be removed.
pub(crate) struct Walk([u32; 2]);

impl Walk {
    #[inline]
    pub fn next<T: Scalar>(&mut self, state: &State<'_, T>) -> Option<u32> {
        let side = usize::from(self.0[0] == NONE);
        let index = Some(self.0[side]).filter(|&index| index != NONE)?;
        self.0[side] = state.pair(index).next[side];
        Some(index)
    }
}

impl<T: Scalar> State<'_, T> {
    /// Starts through a ball's pairs, in the order of [`View::pairs_of`].
    #[inline]
    pub fn walk(&self, ball: u32) -> Walk {
        Walk(self.details[ball as usize].first_pair)
    }

    #[inline(always)]
    pub fn pair(&self, index: u32) -> &Pair<T> {
        self.pairs[index as usize].pair()
    }

    #[inline(always)]
    pub fn pair_mut(&mut self, index: u32) -> &mut Pair<T> {
        self.pairs[index as usize].pair_mut()
    }

    /// Puts a record in the table, unless that is full or on the heap and has `limit` slots.
    pub fn store(&mut self, record: Record<T>, limit: usize) -> Option<u32> {
        let index = if let Some(index) = self.core.table.vacant {
            let Record::Vacant { next } = self.pairs[index as usize] else { unreachable!() };
            self.core.table.vacant = next;
            index
        } else {
            let (used, balls) = (self.core.table.used as usize, self.core.ball_slots.used as usize);
            // A pile goes straight to the size it will need, so that it doesn't allocate again.
            let wanted =
                if used > balls / 2 { balls * 11 / 4 } else { used * 2 }.max(used + used / 8);
            if !self.pairs.make_room(used, wanted, limit, Record::BLANK) {
                self.core.report.pairs_full = true;
                return None;
            }
            self.core.table.used += 1;
            used as u32
        };
        self.pairs[index as usize] = record;
        Some(index)
    }

    fn vacate(&mut self, index: u32) {
        self.pairs[index as usize] = Record::Vacant { next: self.core.table.vacant.replace(index) };
    }

    /// Adds a pair that the table doesn't have, unless that is full.
    pub fn add_pair(&mut self, pair: Pair<T>) -> Option<u32> {
        let limit = self.core.ball_slots.used as usize * MOST_PAIRS_PER_BALL + SPARE_PAIRS;
        let index = self.store(Record::Pair(pair), limit)?;
        self.link(index);
        Some(index)
    }

    pub fn remove_pair(&mut self, index: u32) {
        self.unlink(index);
        self.vacate(index);
    }

    /// The link on `ball`'s list that does or would lead to its pair with `partner`.
    fn link_to(&mut self, ball: u32, side: usize, partner: Other) -> &mut u32 {
        let earlier =
            self.view().side(ball, side).take_while(|(_, pair)| pair.partner(ball) < partner);
        match earlier.last() {
            Some((index, _)) => &mut self.pair_mut(index).next[side],
            None => &mut self.details[ball as usize].first_pair[side],
        }
    }

    /// Each ball of a pair, its side, and its partner.
    fn ends(&self, index: u32) -> impl Iterator<Item = (u32, usize, Other)> + use<T> {
        let Pair { a, b, .. } = *self.pair(index);
        core::iter::once((a, 0, b)).chain(b.as_ball().map(|b| (b, 1, Other::ball(a))))
    }

    /// Counts a pair in or out, for the table and for its fixture.
    pub fn count_pair(&mut self, index: u32, change: i32) {
        self.core.table.live = self.core.table.live.wrapping_add_signed(change);
        if let Some(piece) = self.pair(index).b.as_piece() {
            let fixture = &mut self.fixtures[self.pieces[piece as usize].fixture as usize];
            fixture.pairs = fixture.pairs.wrapping_add_signed(change);
        }
    }

    fn link(&mut self, index: u32) {
        self.count_pair(index, 1);
        for (ball, side, partner) in self.ends(index) {
            let next = core::mem::replace(self.link_to(ball, side, partner), index);
            self.pair_mut(index).next[side] = next;
            self.balls[ball as usize].flags.add(Flags::PAIRED);
        }
    }

    fn unlink(&mut self, index: u32) {
        self.count_pair(index, -1);
        for (ball, side, partner) in self.ends(index) {
            *self.link_to(ball, side, partner) = self.pair(index).next[side];
            let paired = self.details[ball as usize].first_pair != [NONE; 2];
            self.balls[ball as usize].flags.set(Flags::PAIRED, paired);
        }
    }

    /// Removes a pair between steps, and wakes its balls. Its end, if owed, comes in the next step.
    pub fn sever(&mut self, index: u32) {
        let pair = *self.pair(index);
        self.unlink(index);
        for (ball, ..) in self.ends(index) {
            self.wake(ball);
        }
        if pair.flags.has(PairFlags::ANNOUNCED) {
            let (a, b) = (self.view().party(Other::ball(pair.a)), self.view().party(pair.b));
            self.pairs[index as usize] =
                Record::Owed { a, b, next: self.core.table.owed.replace(index) };
        } else {
            self.vacate(index);
        }
    }

    /// Tells of the ends that [`sever`](Self::sever) left, as far as there is room.
    pub fn log_owed_ends(&mut self) {
        while let Some(index) = self.core.table.owed {
            let Record::Owed { a, b, next } = self.pairs[index as usize] else { unreachable!() };
            if !self.log_change(touch_event(a, b, false, T::ZERO)) {
                return;
            }
            self.core.table.owed = next;
            self.vacate(index);
        }
    }
}
