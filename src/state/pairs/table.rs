//! The table of pairs. Each ball has two lists through it, both in order of the other party, so the
//! order in which a step meets pairs doesn't depend on where in the table they are.

mod roster_links;

use core::ops::{Index, IndexMut};

use super::slot::{Content, Parties, RosterLink, Spare, pair_in, pair_in_mut};
use super::{Colour, MOST_PAIRS, Pair, PairFlags, PairSlot, order};
use crate::state::columns::columns;
use crate::state::{BallIx, Balls, BallsMut, Buffer, Flags, Other, PairIx, PairKey, PieceIx};
use crate::{Party, Scalar};

/// The pairs a heap world keeps for each ball. Balls that don't overlap need at most 3 and those
/// with walls; more would only let a heap spawned at one point take more time and memory.
const MOST_PAIRS_PER_BALL: usize = 8;
/// Room for the walls and sensors of a world with few balls.
const SPARE_PAIRS: usize = 1024;
const _: () =
    assert!(crate::ids::MAX_SLOTS * MOST_PAIRS_PER_BALL as u32 + SPARE_PAIRS as u32 <= MOST_PAIRS);
/// A ball with under a quarter of another's radius surely has the shorter list of the two.
const MUCH_SMALLER: f64 = 4.0;

/// Which of a ball's two lists: that of the pairs in which it is `a`, or `b`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    A,
    B,
}

/// The part of the store whose size doesn't depend on its capacity.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PairCounts {
    /// How many slots have ever been taken.
    used: u32,
    /// How many hold a pair.
    live: u32,
    first_vacant: Option<PairIx>,
    first_owed: Option<PairIx>,
    overflowed: bool,
    /// Whether any pair has ever been waived.
    any_waived: bool,
    /// Whether no slot has been filled since the rosters were made.
    #[cfg(feature = "alloc")]
    on_rosters: bool,
}

impl PairCounts {
    pub const EMPTY: Self = Self {
        used: 0,
        live: 0,
        first_vacant: None,
        first_owed: None,
        overflowed: false,
        any_waived: false,
        #[cfg(feature = "alloc")]
        on_rosters: false,
    };
}

columns! {
    PairListArrays<BALLS, PIECES> or PairListHeap {
        firsts: [[Option<PairIx>; 2]; BALLS] = [None; 2],
        on_piece: [u32; PIECES] = 0,
    }
    impl {
        pub fn read<'a>(&'a self, counts: &'a PairCounts, slots: &'a [PairSlot<T>]) -> Pairs<'a, T> {
            Pairs { counts, slots, firsts: &self.firsts }
        }

        pub fn write<'a>(
            &'a mut self,
            counts: &'a mut PairCounts,
            slots: Buffer<'a, PairSlot<T>>,
        ) -> PairsMut<'a, T> {
            PairsMut { counts, slots, firsts: &mut self.firsts, on_piece: &mut self.on_piece }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Pairs<'a, T> {
    counts: &'a PairCounts,
    slots: &'a [PairSlot<T>],
    firsts: &'a [[Option<PairIx>; 2]],
}

impl<T> Index<PairIx> for Pairs<'_, T> {
    type Output = Pair<T>;

    #[inline(always)]
    fn index(&self, index: PairIx) -> &Pair<T> {
        pair_in(self.slots, index)
    }
}

impl<'a, T: Scalar> Pairs<'a, T> {
    pub fn is_empty(&self) -> bool {
        self.counts.live == 0
    }

    pub fn len(&self) -> u32 {
        self.counts.live
    }

    /// False if no pair is waived.
    #[inline(always)]
    pub fn any_waived(&self) -> bool {
        self.counts.any_waived
    }

    /// The numbers of the slots in which there may be a pair. Their order means nothing.
    pub fn slots(&self) -> core::ops::Range<u32> {
        0..self.counts.used
    }

    #[inline(always)]
    pub fn in_slot(&self, slot: u32) -> Option<&'a Pair<T>> {
        self.slots[slot as usize].pair()
    }

    /// The first colour that no pair of these free balls has.
    pub fn free_colour(&self, a: BallIx, b: Option<BallIx>) -> Colour {
        let mut taken = 0;
        for ball in [Some(a), b].into_iter().flatten() {
            self.of(ball).for_each(|(_, pair)| taken |= Colour::bit(pair.colour()));
        }
        Colour::first_free(taken)
    }

    /// Whether no free ball has two pairs of one colour, and only resting pairs have any.
    pub fn are_well_coloured(&self, balls: Balls<'_, T>) -> bool {
        balls.slots().filter(|&ball| !balls[ball].body().is_driven()).all(|ball| {
            let mut taken = 0;
            self.of(ball).all(|(_, pair)| {
                let bit = Colour::bit(pair.colour());
                taken ^= bit;
                taken & bit == bit && (pair.is_resting() || pair.colour().is_none())
            })
        })
    }

    /// One of a ball's lists. On side `A`, its pairs with walls and sensors come last.
    #[inline]
    pub fn side(
        &self,
        ball: BallIx,
        side: Side,
    ) -> impl Iterator<Item = (PairIx, &'a Pair<T>)> + use<'a, T> {
        let (slots, mut next) = (self.slots, self.firsts[ball.slot()][side as usize]);
        core::iter::from_fn(move || {
            let index = next?;
            let pair = pair_in(slots, index);
            next = pair.next[side as usize];
            Some((index, pair))
        })
    }

    /// Both of a ball's lists.
    pub fn of(&self, ball: BallIx) -> impl Iterator<Item = (PairIx, &'a Pair<T>)> + use<'a, T> {
        self.side(ball, Side::A).chain(self.side(ball, Side::B))
    }

    #[inline]
    pub fn find(&self, key: PairKey, balls: Balls<'_, T>) -> Option<(PairIx, &'a Pair<T>)> {
        let a = &balls[key.a];
        if !a.is(Flags::PAIRED) {
            return None;
        }
        let smaller = |&b: &BallIx| balls[b].body().radius * T::of(MUCH_SMALLER) < a.body().radius;
        match key.b.as_ball().filter(smaller) {
            Some(b) => self.side(b, Side::B).find(|(_, pair)| pair.key().a == key.a),
            None => self.side(key.a, Side::A).find(|(_, pair)| pair.key().b == key.b),
        }
    }

    /// The pair in which `a` is the first ball and `b` the second.
    #[cfg(feature = "alloc")]
    #[inline]
    pub fn between(&self, a: BallIx, b: BallIx) -> Option<PairIx> {
        self.side(a, Side::A).find(|(_, pair)| pair.key().b == b.into()).map(|(index, _)| index)
    }

    /// Whether a guess at that pair, which may be of any age, is right, and the pair rests.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub fn rests_at(&self, guess: Option<PairIx>, balls: [BallIx; 2]) -> bool {
        let pair = guess.and_then(|guess| self.slots.get(guess.slot())?.pair());
        pair.is_some_and(|pair| pair.rests_between(balls))
    }

    /// The parties of each end that the next step will tell of, in the order in which it will.
    pub fn owed_ends(&self) -> impl Iterator<Item = [Party; 2]> + use<'a, T> {
        let (slots, mut index) = (self.slots, self.counts.first_owed);
        core::iter::from_fn(move || {
            let Spare { parties, next, .. } = slots[index?.slot()].spare();
            index = next;
            Some(parties.0)
        })
    }
}

pub(crate) struct PairsMut<'a, T> {
    counts: &'a mut PairCounts,
    slots: Buffer<'a, PairSlot<T>>,
    firsts: &'a mut [[Option<PairIx>; 2]],
    /// How many pairs each piece is in.
    on_piece: &'a mut [u32],
}

impl<T> Index<PairIx> for PairsMut<'_, T> {
    type Output = Pair<T>;

    #[inline(always)]
    fn index(&self, index: PairIx) -> &Pair<T> {
        pair_in(&self.slots, index)
    }
}

impl<T> IndexMut<PairIx> for PairsMut<'_, T> {
    #[inline(always)]
    fn index_mut(&mut self, index: PairIx) -> &mut Pair<T> {
        pair_in_mut(&mut self.slots, index)
    }
}

/// A place on a ball's lists. It borrows nothing, so the pair that it gave last may be removed.
#[derive(Clone, Copy)]
pub(crate) struct Walk([Option<PairIx>; 2]);

impl Walk {
    #[inline(always)]
    pub fn next<T>(&mut self, pairs: &PairsMut<'_, T>) -> Option<PairIx> {
        let side = usize::from(self.0[0].is_none());
        let index = self.0[side]?;
        self.0[side] = pairs[index].next[side];
        Some(index)
    }
}

impl<T: Scalar> PairsMut<'_, T> {
    #[inline(always)]
    pub fn read(&self) -> Pairs<'_, T> {
        Pairs { counts: self.counts, slots: &self.slots, firsts: self.firsts }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn reborrow(&mut self) -> PairsMut<'_, T> {
        let Self { counts, slots, firsts, on_piece } = self;
        PairsMut { counts, slots: slots.reborrow(), firsts, on_piece }
    }

    /// Whether the world has the heap, and so the room for the fast paths.
    #[inline(always)]
    pub fn is_on_heap(&self) -> bool {
        cfg!(feature = "alloc") && self.slots.is_on_heap()
    }

    /// Starts through a ball's pairs, in the order of [`Pairs::of`].
    #[inline]
    pub fn walk(&self, ball: BallIx) -> Walk {
        Walk(self.firsts[ball.slot()])
    }

    /// The first pair on one of a ball's lists.
    #[inline(always)]
    pub fn first(&self, ball: BallIx, side: Side) -> Option<PairIx> {
        self.firsts[ball.slot()][side as usize]
    }

    /// The pair after this one on the list of its ball on that side.
    #[inline(always)]
    pub fn after(&self, index: PairIx, side: Side) -> Option<PairIx> {
        self[index].next[side as usize]
    }

    /// How many pairs a piece is in.
    pub fn count_on(&self, piece: PieceIx) -> u32 {
        self.on_piece[piece.slot()]
    }

    /// Adds a pair that the table doesn't have, unless that is full.
    pub fn add(&mut self, key: PairKey, balls: &mut BallsMut<'_, T>) -> Option<PairIx> {
        let used = balls.read().used() as usize;
        let limit = used * MOST_PAIRS_PER_BALL + SPARE_PAIRS;
        let index = self.store(Content::Pair(Pair::new(key)), used, limit)?;
        self.count(key, 1);
        for (ball, side) in ends(key) {
            let next = self.link_to(ball, side, key.partner(ball)).replace(index);
            self[index].next[side as usize] = next;
            balls.set_paired(ball, true);
        }
        Some(index)
    }

    pub fn find_or_add(&mut self, key: PairKey, balls: &mut BallsMut<'_, T>) -> Option<PairIx> {
        let known = self.read().find(key, balls.read()).map(|(index, _)| index);
        known.or_else(|| self.add(key, balls))
    }

    /// Has the two of a pair ignore each other, which ends their contact, or has them stop that.
    pub fn set_waived(&mut self, index: PairIx, waived: bool) {
        let pair = &mut self[index];
        if waived {
            pair.leave_solver();
            pair.set(PairFlags::TOUCHING | PairFlags::HIT | PairFlags::WAS_HIT, false);
        }
        pair.set_waived(waived);
        self.counts.any_waived |= waived;
    }

    /// Removes a pair whose end the game is not owed.
    pub fn remove(&mut self, index: PairIx, balls: &mut BallsMut<'_, T>) {
        self.unlink(index, balls);
        self.vacate(index);
    }

    /// Removes a pair between steps, and keeps its end for the next step to tell of.
    pub fn remove_owing(
        &mut self,
        index: PairIx,
        parties: [Party; 2],
        balls: &mut BallsMut<'_, T>,
    ) {
        self.unlink(index, balls);
        let next = self.counts.first_owed.replace(index);
        let roster = self.roster_link(index);
        self.slots[index.slot()].0 =
            Content::Spare(Spare { parties: Parties(parties), next, roster });
    }

    /// Hands the owed ends to `tell`, and forgets them, until it refuses one.
    pub fn tell_owed_ends(&mut self, mut tell: impl FnMut([Party; 2]) -> bool) {
        while let Some(index) = self.counts.first_owed {
            let Spare { parties, next, .. } = self.slots[index.slot()].spare();
            if !tell(parties.0) {
                return;
            }
            self.counts.first_owed = next;
            self.vacate(index);
        }
    }

    /// Puts the slots of a large table in the order of the lists, if they are far from it. No
    /// [`PairIx`] from before is of use afterwards.
    pub fn sort_if_scattered(&mut self, balls: Balls<'_, T>) {
        let may_move = self.is_on_heap() && self.counts.first_owed.is_none();
        let slots = &mut self.slots[..self.counts.used as usize];
        if may_move && order::is_scattered(slots) {
            order::sort(slots, &mut self.firsts[..balls.end() as usize]);
            (self.counts.used, self.counts.first_vacant) = (self.counts.live, None);
            #[cfg(feature = "alloc")]
            self.set_on_rosters(false);
        }
    }

    /// Whether a pair has been refused for want of room since this was last asked.
    pub fn take_overflow(&mut self) -> bool {
        core::mem::take(&mut self.counts.overflowed)
    }

    /// Fills a slot, unless the table is full, or is on the heap and has `limit` of them.
    fn store(&mut self, content: Content<T>, balls: usize, limit: usize) -> Option<PairIx> {
        let index = if let Some(index) = self.counts.first_vacant {
            self.counts.first_vacant = self.slots[index.slot()].spare().next;
            index
        } else {
            let used = self.counts.used as usize;
            // A pile goes straight to the size it will need, so that it doesn't allocate again.
            let wanted =
                if used > balls / 2 { balls * 11 / 4 } else { used * 2 }.max(used + used / 8);
            if !self.slots.make_room(used, wanted, limit, PairSlot::BLANK) {
                self.counts.overflowed = true;
                return None;
            }
            self.counts.used += 1;
            PairIx::new(used as u32)
        };
        self.slots[index.slot()].0 = content;
        #[cfg(feature = "alloc")]
        self.set_on_rosters(false);
        Some(index)
    }

    fn vacate(&mut self, index: PairIx) {
        let next = self.counts.first_vacant.replace(index);
        let roster = self.roster_link(index);
        self.slots[index.slot()].0 = Content::Spare(Spare { next, roster, ..Spare::BLANK });
    }

    /// The link on `ball`'s list that does or would lead to its pair with `partner`.
    fn link_to(&mut self, ball: BallIx, side: Side, partner: Other) -> &mut Option<PairIx> {
        let list = self.read().side(ball, side);
        match list.take_while(|(_, pair)| pair.key().partner(ball) < partner).last() {
            Some((index, _)) => &mut self[index].next[side as usize],
            None => &mut self.firsts[ball.slot()][side as usize],
        }
    }

    fn unlink(&mut self, index: PairIx, balls: &mut BallsMut<'_, T>) {
        let (key, next) = (self[index].key(), self[index].next);
        self.count(key, -1);
        for (ball, side) in ends(key) {
            *self.link_to(ball, side, key.partner(ball)) = next[side as usize];
            balls.set_paired(ball, self.firsts[ball.slot()] != [None; 2]);
        }
    }

    fn count(&mut self, key: PairKey, change: i32) {
        self.counts.live = self.counts.live.wrapping_add_signed(change);
        if let Some(piece) = key.b.as_piece() {
            let count = &mut self.on_piece[piece.slot()];
            *count = count.wrapping_add_signed(change);
        }
    }

    pub fn validate(&self, balls: Balls<'_, T>) {
        let (pairs, mut listed, mut with_balls) = (self.read(), [0; 2], 0);
        for ball in (0..balls.used()).map(BallIx::new) {
            assert_eq!(balls[ball].is(Flags::PAIRED), pairs.of(ball).next().is_some());
            for side in [Side::A, Side::B] {
                let partners = || pairs.side(ball, side).map(|(_, pair)| pair.key().partner(ball));
                assert!(partners().is_sorted_by(|a, b| a < b), "a list is out of order");
                for key in pairs.side(ball, side).map(|(_, pair)| pair.key()) {
                    assert!(ends(key).any(|end| end == (ball, side)), "a pair is on a wrong list");
                    assert!(balls[ball].is(Flags::ALIVE), "a pair has outlived its ball");
                    assert_eq!(key, balls.key(key.a, key.b), "a pair has the wrong ball first");
                    listed[side as usize] += 1;
                    with_balls += u32::from(side == Side::A && key.b.as_ball().is_some());
                }
            }
        }
        assert!(pairs.are_well_coloured(balls));
        assert!(
            !pairs
                .slots()
                .filter_map(|slot| pairs.in_slot(slot))
                .any(|pair| pair.is(PairFlags::BATCHED))
        );
        assert_eq!(listed, [self.counts.live, with_balls]);
        assert_eq!(self.on_piece.iter().sum::<u32>(), self.counts.live - with_balls);
        let vacant = core::iter::successors(self.counts.first_vacant, |index| {
            self.slots[index.slot()].spare().next
        });
        let others = vacant.count() + pairs.owed_ends().count();
        assert_eq!(others as u32 + self.counts.live, self.counts.used, "a slot is lost");
    }
}

/// Loading a snapshot. Its pairs may come before its balls, so they are linked afterwards.
#[cfg(feature = "serde")]
impl<T: Scalar> PairsMut<'_, T> {
    pub fn slots_used(&self) -> usize {
        self.counts.used as usize
    }

    /// Stores a pair whose order has yet to be checked, unless the table is full.
    pub fn append(&mut self, a: BallIx, b: Other, waived: bool) -> Option<&mut Pair<T>> {
        let mut pair = Pair::new(PairKey::in_order(a, b));
        pair.set_waived(waived);
        self.counts.any_waived |= waived;
        self.store(Content::Pair(pair), 0, MOST_PAIRS as usize).map(|index| &mut self[index])
    }

    /// Stores an end that is to be told after the one in `last`, unless the table is full.
    pub fn append_owed(&mut self, parties: [Party; 2], last: Option<PairIx>) -> Option<PairIx> {
        let index = self.store(
            Content::Spare(Spare { parties: Parties(parties), ..Spare::BLANK }),
            0,
            MOST_PAIRS as usize,
        )?;
        match last.map(|last| &mut self.slots[last.slot()].0) {
            Some(Content::Spare(last)) => last.next = Some(index),
            _ => self.counts.first_owed = Some(index),
        }
        Some(index)
    }

    /// The pairs that have been appended.
    pub fn unlinked(&self) -> impl Iterator<Item = &Pair<T>> {
        self.slots[..self.counts.used as usize].iter().filter_map(PairSlot::pair)
    }

    /// They were appended in order, so going backwards keeps every list in order at no cost.
    pub fn link_appended(&mut self, balls: &mut BallsMut<'_, T>) {
        for index in (0..self.counts.used).rev().map(PairIx::new) {
            let Some(key) = self.slots[index.slot()].pair().map(|pair| pair.key()) else {
                continue;
            };
            self.count(key, 1);
            for (ball, side) in ends(key) {
                let next = self.firsts[ball.slot()][side as usize].replace(index);
                self[index].next[side as usize] = next;
                balls.set_paired(ball, true);
            }
        }
    }
}

/// Each ball of a pair, and the list of that ball's which the pair is on.
fn ends(key: PairKey) -> impl Iterator<Item = (BallIx, Side)> {
    key.balls().zip([Side::A, Side::B])
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;
    use crate::Body;
    use crate::state::{BallArrays, BallCounts};

    /// Runs a test on a table of four slots, for four balls and two pieces.
    fn with_table(test: impl FnOnce(&mut PairsMut<'_, f32>, &mut BallsMut<'_, f32>)) {
        let (mut arrays, mut counts) = (BallArrays::<f32, 4, 4>::EMPTY, BallCounts::EMPTY);
        let mut balls = arrays.write(&mut counts);
        (0..4).for_each(|n| balls.insert(BallIx::new(n), Body::new([0.0, 0.0], 1.0)));
        let (mut lists, mut counts) = (PairListArrays::<f32, 4, 2>::EMPTY, PairCounts::EMPTY);
        let mut slots = [PairSlot::BLANK; 4];
        let mut pairs = lists.write(&mut counts, Buffer::Array(&mut slots));
        test(&mut pairs, &mut balls);
        pairs.validate(balls.read());
    }

    fn key(a: u32, b: u32) -> PairKey {
        PairKey::in_order(BallIx::new(a), BallIx::new(b).into())
    }

    #[test]
    fn a_balls_pairs_come_in_order_however_they_were_added() {
        with_table(|pairs, balls| {
            let wall = PairKey::with_piece(BallIx::new(1), PieceIx::new(0));
            for key in [wall, key(0, 1), key(1, 3), key(1, 2)] {
                pairs.add(key, balls).unwrap();
            }
            let keys: Vec<_> =
                pairs.read().of(BallIx::new(1)).map(|(_, pair)| pair.key()).collect();
            assert_eq!(keys, [key(1, 2), key(1, 3), wall, key(0, 1)]);
            assert_eq!(pairs.count_on(PieceIx::new(0)), 1);
            assert!(pairs.read().find(key(0, 2), balls.read()).is_none());
        });
    }

    #[test]
    fn a_full_table_says_so_once_and_reuses_what_is_removed() {
        with_table(|pairs, balls| {
            let added =
                [key(0, 1), key(0, 2), key(1, 2), key(0, 3)].map(|key| pairs.add(key, balls));
            assert_eq!(pairs.add(key(2, 3), balls), None);
            assert_eq!([pairs.take_overflow(), pairs.take_overflow()], [true, false]);
            pairs.remove(added[3].unwrap(), balls);
            assert!(!balls[BallIx::new(3)].is(Flags::PAIRED));
            assert_eq!(pairs.add(key(2, 3), balls), added[3]);
        });
    }

    #[test]
    fn sorting_puts_the_pairs_in_order_and_keeps_every_list() {
        with_table(|pairs, balls| {
            let wall = PairKey::with_piece(BallIx::new(1), PieceIx::new(0));
            for key in [key(2, 3), wall, key(1, 3), key(0, 1)] {
                pairs.add(key, balls).unwrap();
            }
            let lists = |pairs: Pairs<'_, f32>| -> [Vec<_>; 4] {
                [0, 1, 2, 3].map(|n| pairs.of(BallIx::new(n)).map(|(_, pair)| pair.key()).collect())
            };
            let before = lists(pairs.read());
            order::sort(&mut pairs.slots, pairs.firsts);
            assert_eq!(lists(pairs.read()), before);
            let keys = [0, 1, 2, 3].map(|slot| pairs.read().in_slot(slot).unwrap().key());
            assert_eq!(keys, [key(0, 1), key(1, 3), wall, key(2, 3)]);
        });
    }

    #[test]
    fn an_owed_end_keeps_its_slot_until_it_is_told() {
        with_table(|pairs, balls| {
            let index = pairs.add(key(0, 1), balls).unwrap();
            let parties = [0, 1].map(|n| balls.read().party(BallIx::new(n)));
            pairs.remove_owing(index, parties, balls);
            pairs.tell_owed_ends(|_| false);
            assert_eq!(pairs.read().owed_ends().collect::<Vec<_>>(), [parties]);
            assert_ne!(pairs.add(key(0, 1), balls), Some(index));
            pairs.tell_owed_ends(|_| true);
            assert_eq!(pairs.add(key(0, 2), balls), Some(index));
        });
    }

    #[test]
    #[should_panic = "wrong ball first"]
    fn validation_finds_a_pair_that_is_out_of_order() {
        with_table(|pairs, balls| _ = pairs.add(key(2, 1), balls));
    }
}
