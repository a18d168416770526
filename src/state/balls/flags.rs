//! The yes-or-no facts about a ball, and two small counts, in one word.
//!
//! Anything may read them. Only the store and a [`Path`](super::Path) write them, but for the
//! [`Mark`]s, which are the phases' notes to each other within one part.

use crate::scalar::simd::{Lanes, WIDTH, each_lane, lanes_with};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flags(u32);

impl Flags {
    pub const NONE: Self = Self(0);

    pub const ALIVE: Self = Self(1);
    pub const ASLEEP: Self = Self(1 << 1);
    /// It was added or moved, and may touch things that it has no pair with.
    pub const FRESH: Self = Self(1 << 2);
    /// The game has given it a target: it is held, or is driven and has an errand.
    pub const HELD: Self = Self(1 << 3);
    /// It has a force, a gravity scale or steering of its own.
    pub const FORCED: Self = Self(1 << 4);
    /// It may have a debt, heat or steering, which the end of a part has to see to.
    pub(super) const UNSETTLED: Self = Self(1 << 5);
    /// It is in a pair.
    pub const PAIRED: Self = Self(1 << 6);
    /// Its slot is on the awake list.
    pub(super) const LISTED: Self = Self(1 << 7);
    /// It was [`LOSSY`](Self::LOSSY) in the last part.
    pub const WAS_LOSSY: Self = Self(1 << 8);
    /// Its generation, tag and layers are sure to be the defaults, so an impact needn't read them.
    pub(super) const UNLABELLED: Self = Self(1 << 9);
    /// A driven ball that stays put for the rest of the step.
    pub const STALLED: Self = Self(1 << 10);
    /// It is hot enough for the solver to take its contacts at any speed.
    pub const CROWDED: Self = Self(1 << 11);

    /// The flags that outlast a part. All below, and the counts, are cleared when it ends.
    const LASTING: Self = Self::union(&[
        Self::ALIVE,
        Self::ASLEEP,
        Self::FRESH,
        Self::HELD,
        Self::FORCED,
        Self::UNSETTLED,
        Self::PAIRED,
        Self::LISTED,
        Self::WAS_LOSSY,
        Self::UNLABELLED,
        Self::STALLED,
        Self::CROWDED,
    ]);

    /// It is losing energy, by a lossy contact or by touching a ball that is.
    pub const LOSSY: Self = Self(1 << 12);
    /// It has a pair in the solver.
    pub const RESTING: Self = Self(1 << 13);
    /// Its path is the solver's, not free flight.
    pub const SOLVED: Self = Self(1 << 14);
    /// Its path includes a move out of an overlap.
    pub const NUDGED: Self = Self(1 << 15);
    /// It has had an impact, so its path is no longer the one that it set out on.
    pub const DEFLECTED: Self = Self(1 << 16);
    /// It ran out of impacts, and waits where it is.
    pub const WAITING: Self = Self(1 << 17);
    /// Its flight ends at rest.
    pub(super) const STOPS: Self = Self(1 << 18);
    /// One of its events is waiting for room, so it must not sleep or ask again in this part.
    pub const MUTED: Self = Self(1 << 19);
    /// It is to be predicted again when the present round of impacts ends.
    pub const IN_ROUND: Self = Self(1 << 20);
    /// It has had its impact of the present round.
    pub const STRUCK: Self = Self(1 << 21);

    /// With any of these, it has to [settle up](super::Path::settle_up) when the part ends.
    pub const TO_SETTLE: Self =
        Self::union(&[Self::STOPS, Self::UNSETTLED, Self::STALLED, Self::HELD]);

    const IMPACTS: Count = Count { shift: 22, most: 63 };
    const SQUEEZES: Count = Count { shift: 28, most: 15 };

    pub const fn union(all: &[Self]) -> Self {
        match all {
            [] => Self::NONE,
            [first, rest @ ..] => Self(first.0 | Self::union(rest).0),
        }
    }

    /// Whether any of `flags` is set.
    #[inline(always)]
    pub fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    /// A bit for each of `all` that [has](Self::has) any of `flags`.
    #[inline(always)]
    pub fn lanes_with(lanes: impl Lanes, all: &[Self; WIDTH], flags: Self) -> u8 {
        lanes_with(lanes, each_lane(all, |flags| flags.0), flags.0)
    }

    /// The impacts that it has been charged for in this part.
    #[inline]
    pub fn impacts(self) -> u32 {
        self.count(Self::IMPACTS)
    }

    /// How many of its impacts in this part were with a driver that it can't get away from.
    pub fn squeezes(self) -> u32 {
        self.count(Self::SQUEEZES)
    }

    #[inline(always)]
    fn count(self, count: Count) -> u32 {
        self.0 >> count.shift & count.most
    }

    #[inline(always)]
    pub(super) fn set(&mut self, flags: Self, on: bool) {
        self.0 = if on { self.0 | flags.0 } else { self.0 & !flags.0 };
    }

    #[inline(always)]
    pub(super) fn end_part(&mut self) {
        const SHIFT: u32 = (Flags::LOSSY.0 / Flags::WAS_LOSSY.0).ilog2();
        self.0 = self.0 & Self::LASTING.0 & !Self::WAS_LOSSY.0 | (self.0 & Self::LOSSY.0) >> SHIFT;
    }

    pub(super) fn are_all_lasting(self) -> bool {
        self.0 & !Self::LASTING.0 == 0
    }

    #[inline]
    pub(super) fn count_impact(&mut self) {
        self.0 += u32::from(self.impacts() < Self::IMPACTS.most) << Self::IMPACTS.shift;
    }

    /// Counts one more, or one fewer for an impact that shows the ball to have room.
    pub(super) fn count_squeeze(&mut self, more: bool) {
        let Count { shift, most } = Self::SQUEEZES;
        let count = if more { self.squeezes() + 1 } else { self.squeezes().saturating_sub(1) };
        self.0 = self.0 & !(most << shift) | count.min(most) << shift;
    }
}

impl core::ops::BitOr for Flags {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Where in the word a count is.
#[derive(Clone, Copy)]
struct Count {
    shift: u32,
    most: u32,
}

const _: () = assert!(
    Flags::STRUCK.0 < 1 << Flags::IMPACTS.shift
        && Flags::IMPACTS.most << Flags::IMPACTS.shift < 1 << Flags::SQUEEZES.shift,
    "the flags and the counts overlap"
);

/// A flag that a phase may set. It is gone when the part ends.
#[derive(Clone, Copy)]
pub(crate) struct Mark(pub(super) Flags);

impl Mark {
    pub const LOSSY: Self = Self::of(Flags::LOSSY);
    pub const RESTING: Self = Self::of(Flags::RESTING);
    pub const NUDGED: Self = Self::of(Flags::NUDGED);
    pub const DEFLECTED: Self = Self::of(Flags::DEFLECTED);
    pub const MUTED: Self = Self::of(Flags::MUTED);
    pub const IN_ROUND: Self = Self::of(Flags::IN_ROUND);
    pub const STRUCK: Self = Self::of(Flags::STRUCK);

    const fn of(flag: Flags) -> Self {
        assert!(flag.0 & Flags::LASTING.0 == 0);
        Self(flag)
    }
}

impl core::ops::BitOr for Mark {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
