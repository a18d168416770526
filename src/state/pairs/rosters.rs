//! Each fixture's pairs, in order of ball, for a game that edits many fixtures.
//!
//! A step has no use for these lists, so it doesn't keep them up. They are made in one pass when edits
//! have paid for it, and hold until a pair is added. A slot that loses its pair stays on its list.
//!
//! A pair with a piece is on no list of side `B`, so that link is the one they use.

use alloc::vec::Vec;

use super::{Pairs, PairsMut, Side};
use crate::Scalar;
use crate::state::{Balls, FixtureIx, Fixtures, PairIx, extend};

#[derive(Debug)]
pub(crate) struct Rosters {
    /// The first slot on each fixture's list.
    firsts: Vec<Option<PairIx>>,
    /// How many balls have been looked through for want of the lists, since they were last made.
    waste: u32,
}

impl Rosters {
    pub const EMPTY: Self = Self { firsts: Vec::new(), waste: 0 };

    pub fn forget(&mut self) {
        self.firsts.clear();
    }

    fn are_made<T>(&self, pairs: Pairs<'_, T>) -> bool {
        pairs.are_on_rosters() && !self.firsts.is_empty()
    }

    /// Counts a ball that was looked at to find a fixture's pairs.
    #[inline]
    pub fn count_waste(&mut self) {
        self.waste = self.waste.saturating_add(1);
    }

    /// The first slot on the list of a fixture that has pairs, unless lists aren't worth making yet.
    pub fn first<T: Scalar>(
        &mut self,
        pairs: &mut PairsMut<'_, T>,
        balls: Balls<'_, T>,
        fixtures: Fixtures<'_, T>,
        fixture: FixtureIx,
    ) -> Option<PairIx> {
        if !self.are_made(pairs.read()) {
            let count = fixtures.fixture_slots().used() as usize;
            if self.waste < balls.end() || !extend(&mut self.firsts, count, None) {
                return None;
            }
            self.link(pairs, balls, fixtures);
        }
        self.firsts[fixture.slot()]
    }

    fn link<T: Scalar>(
        &mut self,
        pairs: &mut PairsMut<'_, T>,
        balls: Balls<'_, T>,
        fixtures: Fixtures<'_, T>,
    ) {
        self.firsts.fill(None);
        for ball in balls.slots().rev() {
            // A ball's pairs with one fixture go before those of later balls, in their own order.
            let mut next = pairs.first(ball, Side::A);
            while let Some(index) = next {
                next = pairs.after(index, Side::A);
                let Some(piece) = pairs[index].key().b.as_piece() else { continue };
                let first = &mut self.firsts[fixtures.owner(piece).slot()];
                let (mut before, mut after) = (None, *first);
                while let Some(own) = after.filter(|&own| pairs[own].key().a == ball) {
                    (before, after) = (Some(own), pairs[own].next[Side::B as usize]);
                }
                pairs[index].next[Side::B as usize] = after;
                match before {
                    Some(before) => pairs[before].next[Side::B as usize] = Some(index),
                    None => *first = Some(index),
                }
            }
        }
        pairs.set_on_rosters(true);
        self.waste = 0;
    }

    pub fn validate<T: Scalar>(
        &self,
        pairs: Pairs<'_, T>,
        balls: Balls<'_, T>,
        fixtures: Fixtures<'_, T>,
    ) {
        if !self.are_made(pairs) {
            return;
        }
        let mut listed = 0;
        for (fixture, &first) in (0..).map(FixtureIx::new).zip(&self.firsts) {
            let slots = core::iter::successors(first, |&index| pairs.on_roster(index).1);
            let keys = slots.filter(|&index| pairs.on_roster(index).0).map(|i| pairs[i].key());
            assert!(keys.clone().is_sorted_by(|a, b| a < b), "a roster is out of order");
            for key in keys {
                assert_eq!(key.b.as_piece().map(|piece| fixtures.owner(piece)), Some(fixture));
                listed += 1;
            }
        }
        let all = balls.slots().flat_map(|ball| pairs.side(ball, Side::A));
        let wanted = all.filter(|(_, pair)| pair.key().b.as_piece().is_some()).count();
        assert_eq!(listed, wanted, "a pair is on no roster");
    }
}
