//! What a slot of the pair table holds.

use super::Pair;
use crate::state::PairIx;
use crate::{Party, Scalar};

/// A slot of the table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PairSlot<T>(pub(super) Content<T>);

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "alloc"), expect(dead_code))]
pub(super) enum Content<T> {
    Pair(Pair<T>),
    /// The end of a contact whose party was removed, waiting for the next step to tell of it.
    Owed {
        parties: Parties,
        next: Option<PairIx>,
        roster: RosterLink,
    },
    Vacant {
        next: Option<PairIx>,
        roster: RosterLink,
    },
}

/// In a slot that has lost its pair, the next slot on the roster that the pair was on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RosterLink(#[cfg(feature = "alloc")] pub Option<PairIx>);

/// Packed, so that a slot is no larger than a pair.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
pub(super) struct Parties(pub [Party; 2]);

impl<T: Scalar> PairSlot<T> {
    pub const BLANK: Self = Self(Content::Pair(Pair::BLANK));

    #[inline(always)]
    pub(super) fn pair(&self) -> Option<&Pair<T>> {
        if let Content::Pair(pair) = &self.0 { Some(pair) } else { None }
    }
}

/// The lists link only pairs.
#[inline(always)]
pub(super) fn pair_in<T>(slots: &[PairSlot<T>], index: PairIx) -> &Pair<T> {
    let Content::Pair(pair) = &slots[index.slot()].0 else { unreachable!() };
    pair
}

#[inline(always)]
pub(super) fn pair_in_mut<T>(slots: &mut [PairSlot<T>], index: PairIx) -> &mut Pair<T> {
    let Content::Pair(pair) = &mut slots[index.slot()].0 else { unreachable!() };
    pair
}
