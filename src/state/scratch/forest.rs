//! A union-find forest of balls, with some bits for each ball and a list of its members.

use core::ops::{BitAnd, BitOr, Range};

use super::IndexScratch;
use super::memory::Entry;
use crate::state::BallIx;

/// A word of bits that the forest keeps for a ball. Their meanings are its user's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Traits(pub u32);

impl Traits {
    pub const NONE: Self = Self(0);

    /// Whether any of `traits` is set.
    #[inline(always)]
    pub fn has(self, traits: Self) -> bool {
        self.0 & traits.0 != 0
    }

    /// These if `on`, and otherwise none.
    #[inline(always)]
    pub fn when(self, on: bool) -> Self {
        if on { self } else { Self::NONE }
    }
}

impl BitOr for Traits {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Traits {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// Every ball that is joined or given traits has to be [enrolled](Self::enrol) before this is dropped.
pub(crate) struct Forest<'a, T> {
    /// For each ball, its parent's number plus one, and its traits. A parent has the lower number.
    words: &'a mut [[u32; 2]],
    entries: &'a mut [Entry<T>],
    members: usize,
}

impl<'a, T> Forest<'a, T> {
    pub fn new(scratch: &'a mut IndexScratch<'_, T>) -> Self {
        Self { words: scratch.words, entries: scratch.entries, members: 0 }
    }

    #[inline(always)]
    pub fn traits(&self, ball: BallIx) -> Traits {
        Traits(self.words[ball.slot()][1])
    }

    #[inline(always)]
    pub fn add_traits(&mut self, ball: BallIx, traits: Traits) {
        self.words[ball.slot()][1] |= traits.0;
    }

    /// Takes them away, and says whether it had any.
    #[inline(always)]
    pub fn take_traits(&mut self, ball: BallIx, traits: Traits) -> bool {
        let had = self.traits(ball).has(traits);
        if had {
            self.words[ball.slot()][1] &= !traits.0;
        }
        had
    }

    #[inline(always)]
    fn parent(&self, ball: BallIx) -> Option<BallIx> {
        self.words[ball.slot()][0].checked_sub(1).map(BallIx::new)
    }

    #[inline(always)]
    fn set_parent(&mut self, ball: BallIx, parent: BallIx) {
        debug_assert!(parent < ball, "a parent has the higher number");
        self.words[ball.slot()][0] = parent.number() + 1;
    }

    /// Puts two balls in one tree. `a` has the lower number.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn join(&mut self, a: BallIx, b: BallIx) {
        // A root, or a sibling, can go straight under `a`'s parent.
        let above = self.parent(a).unwrap_or(a);
        if self.parent(b).is_none_or(|parent| parent == above) {
            return self.set_parent(b, above);
        }
        let (root_a, root_b) = (self.find_root(a), self.find_root(b));
        let (low, high) = (root_a.min(root_b), root_a.max(root_b));
        if low != high {
            self.set_parent(high, low);
        }
        self.set_parent(b, low);
    }

    /// Halves the path as it goes.
    #[inline]
    fn find_root(&mut self, mut ball: BallIx) -> BallIx {
        while let Some(parent) = self.parent(ball) {
            if let Some(grandparent) = self.parent(parent) {
                self.set_parent(ball, grandparent);
            }
            ball = parent;
        }
        ball
    }

    /// Makes a ball a member, and gives its root. Once all are joined, they are enrolled in order.
    #[inline(always)]
    pub fn enrol(&mut self, ball: BallIx) -> BallIx {
        debug_assert!(self.entries[..self.members].last().is_none_or(|last| last.ball < ball));
        self.entries[self.members].ball = ball;
        self.members += 1;
        // Parents come first, so a parent is already straight under its root.
        let Some(parent) = self.parent(ball) else { return ball };
        let root = self.root(parent);
        self.set_parent(ball, root);
        root
    }

    /// The lowest member of a member's tree.
    #[inline(always)]
    pub fn root(&self, member: BallIx) -> BallIx {
        self.parent(member).unwrap_or(member)
    }

    /// The places in the list of members.
    pub fn places(&self) -> Range<usize> {
        0..self.members
    }

    #[inline(always)]
    pub fn member(&self, place: usize) -> BallIx {
        self.entries[place].ball
    }

    #[inline(always)]
    pub fn members(&self, places: Range<usize>) -> impl Iterator<Item = BallIx> {
        self.entries[places].iter().map(|entry| entry.ball)
    }

    /// Moves the members whose traits `wanted` picks to the front of `places`, and splits them off.
    pub fn split_off(
        &mut self,
        places: &mut Range<usize>,
        wanted: impl Fn(Traits) -> bool,
    ) -> Range<usize> {
        let first = places.start;
        for place in places.clone() {
            if wanted(self.traits(self.member(place))) {
                self.entries.swap(place, places.start);
                places.start += 1;
            }
        }
        first..places.start
    }
}

impl<T> Drop for Forest<'_, T> {
    fn drop(&mut self) {
        for member in &self.entries[..self.members] {
            self.words[member.ball.slot()] = [0; 2];
        }
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;
    use crate::state::ScratchArrays;

    fn roots(joins: &[(u32, u32)]) -> Vec<u32> {
        let mut memory = ScratchArrays::<f32, 8, 8>::EMPTY;
        let (mut scratch, _) = memory.lend();
        let mut forest = Forest::new(&mut scratch);
        for &(a, b) in joins {
            forest.join(BallIx::new(a), BallIx::new(b));
            forest.add_traits(BallIx::new(b), Traits(1));
        }
        let roots = (0..8).map(|ball| forest.enrol(BallIx::new(ball)).number()).collect();
        drop(forest);
        scratch.validate();
        roots
    }

    #[test]
    fn each_ball_ends_under_the_lowest_of_its_tree_in_any_order_of_joining() {
        let mut joins = [(0, 5), (2, 4), (4, 7), (5, 7), (1, 6), (2, 7)];
        for turn in 0..2 * joins.len() {
            assert_eq!(roots(&joins), [0, 1, 0, 3, 0, 0, 1, 0], "{joins:?}");
            if turn == joins.len() { joins.reverse() } else { joins.rotate_left(1) }
        }
    }

    #[test]
    fn a_chain_that_is_joined_from_its_far_end_is_one_tree() {
        let joins: Vec<_> = (0..7).rev().map(|a| (a, a + 1)).collect();
        assert_eq!(roots(&joins), [0; 8]);
    }
}
