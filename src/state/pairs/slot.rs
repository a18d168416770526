//! What a slot of the pair table holds.

use super::Pair;
use crate::state::PairIx;
use crate::{Party, Scalar};

/// A slot of the table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PairSlot<T>(pub(super) Content<T>);

#[derive(Clone, Copy, Debug)]
pub(super) enum Content<T> {
    Pair(Pair<T>),
    Spare(Spare),
}

/// A slot with no pair. It is on the list of vacant ones, or on that of owed ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spare {
    pub next: Option<PairIx>,
    #[cfg_attr(not(feature = "alloc"), expect(dead_code))]
    pub roster: RosterLink,
    /// On the second list, those of a contact whose party was removed, for the next step to tell of its end.
    pub parties: Parties,
}

/// In a slot that has lost its pair, the next slot on the roster that the pair was on.
#[derive(Clone, Copy, Debug)]
pub(super) struct RosterLink(#[cfg(feature = "alloc")] pub Option<PairIx>);

/// Packed, so that a slot is no larger than a pair.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
pub(super) struct Parties(pub [Party; 2]);

impl Spare {
    pub const BLANK: Self = Self {
        next: None,
        roster: RosterLink(
            #[cfg(feature = "alloc")]
            None,
        ),
        parties: Parties([Party::BLANK; 2]),
    };
}

impl<T: Scalar> PairSlot<T> {
    pub const BLANK: Self = Self(Content::Spare(Spare::BLANK));

    /// The lists of spare slots link only those.
    pub(super) fn spare(&self) -> Spare {
        let Content::Spare(spare) = self.0 else { unreachable!() };
        spare
    }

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
