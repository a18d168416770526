//! What the table keeps for the rosters of `pairs/rosters.rs`. Without `alloc` that takes no room.

#[cfg(feature = "alloc")]
use super::{Content, Pairs, Side};
use super::{PairsMut, RosterLink};
use crate::Scalar;
use crate::state::PairIx;

impl<T: Scalar> PairsMut<'_, T> {
    /// The link that a slot has to keep when it is emptied.
    #[inline(always)]
    #[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
    pub(super) fn roster_link(&self, index: PairIx) -> RosterLink {
        RosterLink(
            #[cfg(feature = "alloc")]
            self.read().on_roster(index).1,
        )
    }

    #[cfg(feature = "alloc")]
    pub(in crate::state::pairs) fn set_on_rosters(&mut self, on: bool) {
        self.counts.on_rosters = on;
    }
}

#[cfg(feature = "alloc")]
impl<T> Pairs<'_, T> {
    pub(in crate::state::pairs) fn are_on_rosters(&self) -> bool {
        self.counts.on_rosters
    }

    /// Whether a slot on a roster still holds its pair, and the slot after it.
    pub(in crate::state) fn on_roster(&self, index: PairIx) -> (bool, Option<PairIx>) {
        match &self.slots[index.slot()].0 {
            Content::Pair(pair) => (true, pair.next[Side::B as usize]),
            Content::Spare(spare) => (false, spare.roster.0),
        }
    }
}
